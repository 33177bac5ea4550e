//! The training pipeline from end to end, on a few games.

use std::fs;
use std::path::Path;

use crate::support::{ladya, run, text};

const GAME: &str = "[WhiteElo \"1400\"]\n[BlackElo \"1400\"]\n[Result \"1-0\"]\n\n\
    1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 { [%eval 0.3] } 4. Ba4 { [%eval 0.3] } Nf6 { [%eval 0.2] } 5. O-O { [%eval 0.3] } \
    Be7 { [%eval 0.3] } 6. Re1 { [%eval 0.3] } b5 { [%eval 0.4] } 7. Bb3 { [%eval 0.3] } d6 1-0\n\n";

fn train(folder: &Path, arguments: &str) -> String {
    let output = run(ladya(&["train"]).args(arguments.split(' ')).current_dir(folder), "");
    assert!(output.status.success(), "{output:?}");
    text(&output.stderr).to_owned()
}

#[test]
fn data_is_made_resumed_and_learnt_from() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, size) = (folder.path(), |name| fs::metadata(folder.path().join(name)).unwrap().len());
    fs::write(folder.join("games.pgn"), GAME.repeat(3)).unwrap();
    for _ in 0..2 {
        assert!(train(folder, "extract games.pgn --out evals.bin").contains("holds 21 positions"));
    }
    train(folder, "generate games.pgn --out own.bin --positions 300");
    let first_part = fs::read(folder.join("own.bin")).unwrap();
    fs::write(folder.join("own.bin"), [&first_part[..], b"torn"].concat()).unwrap();
    train(folder, "generate games.pgn --out own.bin --positions 1000");
    assert!(fs::read(folder.join("own.bin")).unwrap().starts_with(&first_part));
    assert!(size("own.bin") >= 32_000 && size("own.bin") % 32 == 0);

    let log = train(folder, "fit evals.bin own.bin --out net.bin --epochs 12 --threads 2");
    let errors: Vec<f32> = log.lines().filter_map(|line| line.split_once(": error ")?.1[..8].parse().ok()).collect();
    assert!(errors[11] < errors[0] / 2.0, "{log}");
    assert_eq!(size("net.bin"), include_bytes!("../../src/eval/weights.bin").len() as u64);
    assert!(train(folder, "fit evals.bin own.bin --out net.bin --epochs 13").starts_with("resuming after epoch 12"));
}

#[test]
fn the_move_model_learns_a_game_by_heart() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAME).unwrap();
    let log = train(folder.path(), "imitate games.pgn --test games.pgn --out model.bin --epochs 40");
    assert!(log.contains("rating 1400: the top choice matches 100.0% of 4 moves"), "{log}");
}

#[test]
fn a_file_that_is_not_training_data_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), GAME).unwrap();
    for (arguments, cause) in [
        ("fit notes.txt --out net.bin", "notes.txt: record 1 is not bulletformat"),
        ("extract notes.txt --out notes.txt", "notes.txt: it is not bulletformat"),
    ] {
        let output = run(ladya(&["train"]).args(arguments.split(' ')).current_dir(folder.path()), "");
        assert!(!output.status.success() && text(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), GAME);
}
