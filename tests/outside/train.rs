//! The training pipeline from end to end, on a few games.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::{ladya, run, text};

const GAME: &str = "[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n[TimeControl \"600+0\"]\n[Result \"1-0\"]\n\n\
    1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 { [%eval 0.3] } 4. Ba4 { [%eval 0.3] } Nf6 { [%eval 0.2] } 5. O-O { [%eval 0.3] } \
    Be7 { [%eval 0.3] } 6. Re1 { [%eval 0.3] } b5 { [%eval 0.4] } 7. Bb3 { [%eval 0.3] } d6 1-0\n\n";
const RECORD_BYTES: usize = 32;

struct Folder(TempDir);

impl Folder {
    /// `games.pgn` gives 21 positions, and `other.pgn` 7.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pgn", GAME.repeat(3));
        folder.write("other.pgn", GAME.replace("1500", "1600"));
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    fn attempt(&self, arguments: &str, input: &str) -> (bool, String) {
        let output = run(ladya(&["train"]).args(arguments.split(' ')).current_dir(self.path()), input);
        (output.status.success(), text(&output.stderr).to_owned())
    }

    fn train(&self, arguments: &str) -> String {
        let (succeeded, log) = self.attempt(arguments, "");
        assert!(succeeded, "{arguments}: {log}");
        log
    }

    fn refuses(&self, arguments: &str, cause: &str) {
        let (succeeded, log) = self.attempt(arguments, "");
        assert!(!succeeded && log.contains(cause), "{arguments}: {log}");
    }
}

#[test]
fn data_is_made_resumed_and_learnt_from() {
    let folder = Folder::new();
    folder.train("extract games.pgn --out evals.bin");
    folder.train("generate games.pgn --out own.bin --positions 300");
    let first_part = folder.read("own.bin");
    folder.write("own.bin", [&first_part[..], b"torn"].concat());
    folder.train("generate games.pgn --out own.bin --positions 1000");
    assert!(folder.read("own.bin").starts_with(&first_part));
    assert_eq!(folder.read("own.bin").len(), 1000 * RECORD_BYTES);

    let log = folder.train("fit evals.bin own.bin --out net.bin --epochs 12 --threads 2");
    let errors: Vec<f32> = log.lines().filter_map(|line| line.split_once(": error ")?.1[..8].parse().ok()).collect();
    assert!(errors[11] < errors[0] / 2.0, "{log}");
    assert_eq!(folder.read("net.bin").len(), include_bytes!("../../src/eval/weights.bin").len());
    assert!(folder.train("fit evals.bin own.bin --out net.bin --epochs 13").starts_with("resuming after epoch 12"));

    let before = folder.read("net.bin");
    assert!(folder.train("fit own.bin --out net.bin --epochs 1").contains("a new run starts"));
    assert!(folder.read("net.bin") != before);
}

#[test]
fn a_stream_learns_and_goes_on_from_its_checkpoint_or_from_its_weights_alone() {
    let folder = Folder::new();
    let stream = "stream games.pgn --positions 4000 --uses 128 --rate 0.03";
    let log = folder.train(&format!("{stream} --out net.bin"));
    let held_out = |line: &str| line.strip_suffix(" held out")?.rsplit(' ').next()?.parse().ok();
    let errors: Vec<f32> = log.lines().filter_map(held_out).collect();
    assert!(errors[1] < errors[0], "{log}");

    let weights = folder.read("net.bin");
    assert!(folder.train(&format!("{stream} --out net.bin")).starts_with("from 4096 positions"));
    assert!(folder.read("net.bin") == weights);
    let log = folder.train(&format!("{stream} --out more.bin --start-from net.bin --done 3900"));
    assert!(log.starts_with(&format!("from 3072 positions: error {:.6}", errors[1])), "{log}");
    assert!(folder.read("more.bin") != weights);
}

#[test]
fn training_goes_on_from_the_shipped_weights_without_spoiling_them() {
    let folder = Folder::new();
    let shipped = include_bytes!("../../src/eval/weights.bin");
    folder.write("shipped.bin", shipped);
    folder.train("extract games.pgn --out evals.bin");
    folder.train("fit evals.bin --out net.bin --epochs 1 --rate 0 --start-from shipped.bin");
    assert!(folder.read("net.bin") == shipped);
}

#[test]
fn networks_are_averaged_only_if_one_grew_from_the_other() {
    let folder = Folder::new();
    let shipped = include_bytes!("../../src/eval/weights.bin");
    folder.write("shipped.bin", shipped);
    folder.train("extract games.pgn --out evals.bin");
    folder.train("fit evals.bin --out next.bin --epochs 2 --rate 0.003 --start-from shipped.bin");
    folder.train("average shipped.bin next.bin.checkpoint --out mean.bin");
    let mean = folder.read("mean.bin");
    assert!(mean != shipped && mean != folder.read("next.bin"));
    folder.train("average next.bin shipped.bin --out again.bin");
    assert!(folder.read("again.bin") == mean);

    folder.train("fit evals.bin --out new.bin --epochs 1");
    folder.refuses("average shipped.bin new.bin --out mean.bin", "shipped.bin and new.bin are too far apart");
    folder.refuses("average shipped.bin games.pgn --out mean.bin", "games.pgn: it is neither");
    folder.refuses("average shipped.bin mean.bin --out mean.bin", "it is also an input");
    assert!(folder.read("mean.bin") == mean);
}

#[test]
fn extract_takes_each_game_once_wherever_it_was_cut() {
    let folder = Folder::new();
    for _ in 0..2 {
        assert!(folder.train("extract games.pgn --out evals.bin").contains("holds 21 positions"));
    }
    assert!(folder.train("extract other.pgn games.pgn --out evals.bin").contains("holds 28 positions"));
    folder.train("extract games.pgn --out cut.bin");
    folder.train("extract other.pgn --out cut.bin");
    let whole = folder.read("cut.bin");
    assert!(whole == folder.read("evals.bin"));
    folder.write("cut.bin", &whole[..24 * RECORD_BYTES + 5]);
    folder.train("extract games.pgn other.pgn --out cut.bin");
    assert!(folder.read("cut.bin") == whole);
}

#[test]
fn extract_resumes_after_a_pipe_was_cut_between_two_moves() {
    let folder = Folder::new();
    let games = GAME.repeat(3);
    folder.attempt("extract - --out piped.bin", &games[..games.rfind("6. Re1").unwrap()]);
    assert!(folder.attempt("extract - --out piped.bin", &games).0);
    folder.train("extract games.pgn --out whole.bin");
    assert!(folder.read("piped.bin") == folder.read("whole.bin"));
}

#[test]
fn games_come_compressed_or_piped_and_other_variants_are_left_out() {
    let folder = Folder::new();
    let games = format!("[Variant \"Atomic\"]\n{GAME}{GAME}[Variant \"Crazyhouse\"]\n{GAME}");
    folder.write("month.pgn.zst", zstd::encode_all(games.as_bytes(), 0).unwrap());
    assert!(folder.train("extract month.pgn.zst --out packed.bin").contains("holds 7 positions"));
    assert!(folder.attempt("extract - --out piped.bin", &games).0);
    assert!(folder.read("piped.bin") == folder.read("packed.bin"));
}

#[test]
fn the_move_model_learns_a_game_by_heart_and_resumes() {
    let folder = Folder::new();
    let command = "imitate games.pgn --test games.pgn --out model.bin --epochs 10";
    let log = folder.train(command);
    assert!(log.contains("test, 12 moves near 1500: top choice 100.0%"), "{log}");
    let model = folder.read("model.bin");
    assert_eq!(model.len(), include_bytes!("../../src/skill/model.bin").len());
    assert!(folder.train(command).contains("resuming after batch 70"));
    assert!(folder.read("model.bin") == model);
}

#[test]
fn training_on_from_the_built_in_model_takes_nothing_from_another_runs_checkpoint() {
    let folder = Folder::new();
    let command = "imitate games.pgn --epochs 1 --out";
    folder.train(&format!("{command} used.bin"));
    let from_random = folder.read("used.bin");
    for out in ["used.bin", "fresh.bin"] {
        folder.train(&format!("{command} {out} --from-built-in"));
    }
    assert!(folder.read("used.bin") == folder.read("fresh.bin") && folder.read("used.bin") != from_random);
}

#[test]
fn the_memory_of_openings_has_only_the_positions_that_several_games_reached() {
    let folder = Folder::new();
    folder.write("short.pgn", GAME.replace(" d6 1-0", " 1-0"));
    assert!(folder.train("openings games.pgn --out memory.bin").contains(": 0 moves of 0 positions"));
    assert!(folder.train("openings games.pgn short.pgn --out memory.bin").contains(" moves of 13 positions"));
    let memory = folder.read("memory.bin");
    let (played, only_best): (Vec<&[u8]>, _) = memory.chunks(11).partition(|record| record[6] > 0);
    assert_eq!(played.len(), 13);
    assert!(only_best.iter().all(|record| record[10] == 0));
}

#[test]
fn positions_for_the_patterns_lead_back_to_the_start_and_hold_the_moves_played() {
    let folder = Folder::new();
    folder.write("one.pgn", GAME);
    assert!(folder.train("positions one.pgn --out people.bin --own-plies 0").contains(": 14 positions"));
    folder.train("positions games.pgn --out all.bin --threads 2");
    let word = |record: &[u8], at: usize| usize::from(u16::from_le_bytes([record[at], record[at + 1]]));
    let played = |record: &[u8]| word(record, 448 + 2 * usize::from(record[582]));
    let people = folder.read("people.bin");
    // From e2 to e4.
    assert_eq!(played(&people[..584]), 12 + 64 * 28);

    let file = folder.read("all.bin");
    let records: Vec<&[u8]> = file.chunks(584).collect();
    assert!(records.iter().any(|record| record[581] == 3), "some positions are of Ladya's own play");
    for (index, record) in records.iter().enumerate() {
        let is_black_to_move = |record: &[u8]| record[14 * 8] != 0;
        match word(record, 576) {
            0 => assert_eq!(record[..96], people[..96]),
            back => assert_ne!(is_black_to_move(record), is_black_to_move(records[index - back])),
        }
    }
}

#[test]
fn a_wrong_file_is_named_and_left_alone() {
    let folder = Folder::new();
    folder.write("notes.txt", GAME);
    folder.refuses("fit notes.txt --out net.bin", "notes.txt: record 1 is not bulletformat");
    folder.refuses("extract games.pgn --out notes.txt", "notes.txt: it is not bulletformat");
    for command in ["extract", "fit", "imitate", "openings", "positions"] {
        folder.refuses(&format!("{command} notes.txt --out ./notes.txt"), "it is also an input");
        folder.refuses(&format!("{command} notes.txt --out missing/out.bin"), "missing/out.bin");
    }
    assert_eq!(folder.read("notes.txt"), GAME.as_bytes());
}

#[cfg(unix)]
#[test]
fn a_silent_teacher_is_given_up() {
    // It repeats the commands, and so never says `readyok`.
    Folder::new().refuses("extract games.pgn --out evals.bin --engine cat --patience 1", "did not say readyok");
}

#[test]
fn the_rule_is_fitted_at_the_ratings_asked_for_and_kept_at_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let fit = |only| {
        let mut command = ladya(&["train", "rule", "--games-each=2", "--out=rule.json", "--only", only]);
        run(command.current_dir(&folder), "")
    };
    assert!(text(&fit("1500").stderr).contains("the ratings that can be fitted are [1100, 700, 400, 1900"));
    assert!(fit("400").status.success());

    let rules = |json: &str| serde_json::from_str::<Vec<serde_json::Value>>(json).unwrap();
    let before = rules(include_str!("../../src/skill/rule.json"));
    let after = rules(&fs::read_to_string(folder.path().join("rule.json")).unwrap());
    assert_ne!(after[0], before[0]);
    assert_eq!(after[1..], before[1..]);
}

#[test]
fn a_characters_cost_is_fitted_from_games_that_are_kept_and_the_others_stay() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--games-each=2", "--only=trader", "--out=costs.json", "--pgn=games.pgn"];
    let output = run(ladya(&["train", "styles"]).args(flags).current_dir(&folder), "");
    assert!(text(&output.stderr).contains("Trader at 2200: "), "{output:?}");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("games.pgn").matches("\"Trader\"").count(), 6);
    let costs = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap();
    assert_eq!(costs(&read("costs.json"))["solid"], costs(include_str!("../../src/skill/style_costs.json"))["solid"]);
}
