//! Imitation, the characters, time trouble and opening practice, in UCI and in `ladya play`.

use std::fs;

use tempfile::TempDir;

use crate::support::{best_moves, replies};

/// Anna always answers 1. e4 with a5, and her opponents answer it with h5.
fn annas_games() -> (TempDir, String) {
    let as_black =
        "[White \"Boris\"]\n[Black \"Anna\"]\n[BlackElo \"1420\"]\n[WhiteElo \"900\"]\n\n1. e4 a5 2. d4 Ra6 0-1\n\n";
    let as_white = "[White \"Anna\"]\n[Black \"Vera\"]\n[WhiteElo \"1420\"]\n\n1. e4 h5 1-0\n\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("партии.pgn");
    fs::write(&path, [as_black.repeat(30), as_white.repeat(40)].concat()).unwrap();
    (folder, path.to_str().unwrap().to_owned())
}

fn script(options: &[(&str, &str)], rest: &str) -> Vec<String> {
    let options = options.iter().map(|(name, value)| format!("setoption name {name} value {value}\n"));
    replies(String::from_iter(options) + rest)
}

/// In 30 seeds.
fn times_played(options: &[(&str, &str)], moves: &str, wanted: &str) -> usize {
    let tries = String::from_iter((1..=30).map(|seed| format!("setoption name Seed value {seed}\ngo depth 2\n")));
    let session = script(options, &format!("position startpos moves {moves}\n{tries}"));
    best_moves(&session).into_iter().filter(|&played| played == wanted).count()
}

#[test]
fn the_commonest_players_own_moves_are_played_and_not_their_opponents() {
    let (_folder, path) = annas_games();
    let options = [("Imitate File", &*path)];
    assert!(times_played(&options, "e2e4", "a7a5") >= 26);
    let policy = script(&options, "position startpos moves e2e4\npolicy").pop().unwrap();
    assert!(policy.starts_with("policy a7a5 0.97"), "{policy}");
    assert!(times_played(&[("Imitate Player", "vera"), options[0]], "e2e4", "h7h5") >= 26);
}

#[test]
fn the_imitated_rating_wins_over_the_level_and_loses_to_a_limited_strength() {
    let (_folder, path) = annas_games();
    let session = script(
        &[("Imitate File", &path), ("Skill Level", "1"), ("Imitate Player", "Boris"), ("UCI_LimitStrength", "true")],
        "setoption name UCI_LimitStrength value false\nsetoption name Imitate File value <empty>",
    );
    let manners = Vec::from_iter(session.iter().skip(1).filter_map(|line| line.rsplit(' ').next()));
    assert_eq!(manners, ["1420", "1420", "900", "1500", "900", "moves"], "{session:#?}");
}

#[test]
fn an_unknown_name_lists_the_players_a_bad_file_is_named_and_play_goes_on() {
    let (folder, path) = annas_games();
    let session = script(&[("Imitate File", &path), ("Imitate Player", "Ann")], "go depth 1");
    let notice = &session[2];
    assert!(notice.contains("'Anna' (70), 'Vera' (40), 'Boris' (30)") && notice.ends_with("full strength"), "{notice}");
    assert_eq!(best_moves(&session).len(), 1);
    fs::write(&path, "1. e4 e5 *").unwrap();
    for path in [&*path, "no such file", folder.path().to_str().unwrap()] {
        let session = script(&[("Imitate File", path)], "go depth 1");
        assert!(session[0].contains("so nobody is imitated") && best_moves(&session).len() == 1, "{session:?}");
    }
}

#[test]
fn a_character_has_its_repertoire_and_its_likings_but_not_at_levels_1_2_and_20() {
    assert!(times_played(&[("Skill Level", "9"), ("Style", "solid")], "e2e4", "c7c6") >= 26);
    let trade = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 d2d3 h7h6";
    let trades = |style| times_played(&[("Skill Level", "11"), ("Style", style)], trade, "a4c6");
    assert!(trades("Trader") > trades("Usual") + 4);
    for level in ["1", "2", "20"] {
        let session = |style| script(&[("Skill Level", level), ("Seed", "1"), ("Style", style)], "go depth 3");
        assert!(session("Pusher")[1].ends_with("levels 1, 2 and 20 have no Style"));
        assert_eq!(best_moves(&session("Pusher")), best_moves(&session("Usual")));
    }
    assert!(script(&[("Style", "Tal")], "")[0].contains("it takes Usual, Attacker"));
}

#[test]
fn with_a_seed_a_short_clock_changes_no_move_even_at_a_human_pace() {
    let moves = |pace, clock| {
        let go = |seed| format!("setoption name Seed value {seed}\ngo wtime {clock} btime {clock}\nstop\n");
        let position = "position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6\n";
        let rest = position.to_owned() + &String::from_iter((1..=20).map(go));
        best_moves(&script(&[("Skill Level", "13"), ("Human Pace", pace)], &rest)).join(" ")
    };
    assert_eq!(moves("true", 29_000), moves("false", 600_000));
}

#[cfg(feature = "coach")]
#[test]
fn an_opening_is_steered_for_and_then_kept_to_at_any_level() {
    let options = [("Skill Level", "1"), ("Opening", "каро-канн")];
    assert_eq!(times_played(&options, "e2e4", "c7c6"), 30);
    assert!(times_played(&options, "e2e4 c7c6 d2d4", "d7d5") >= 26);
    assert!(script(&[("Opening", "Najdorff")], "")[0].contains("the nearest are: Sicilian Defense: Najdorf Variation"));
}

#[cfg(feature = "play")]
mod in_a_terminal {
    use super::*;
    use crate::play::{arguments, file_with, play, saved};
    use crate::support::{ladya, run, text};

    #[test]
    fn an_imitation_and_a_style_outlast_a_restart_a_new_game_and_their_file() {
        let (_folder, path) = file_with(b"");
        let (source, games) = annas_games();
        play(&path, &["--imitate", &games, "--style", "trader"], "");
        drop(source);
        let visit = play(&path, &[], "resign\nyes\nyes\ne4\nlevel 20\n");
        assert_eq!(visit.matches("rating 1420.\nI play like Anna.\nI play as Magpie.").count(), 2, "{visit}");
        assert!(visit.contains("Ladya: pawn from a7 to a5") && visit.contains("20 have no style"), "{visit}");
        let visit = play(&path, &["--imitate", "none", "--style", "usual", "--skill", "5"], "");
        assert!(!visit.contains("Anna") && !visit.contains("Magpie"), "{visit}");
    }

    #[test]
    fn an_imitation_stored_in_version_1_opens_and_a_lost_one_is_told_of() {
        let (_folder, path) = file_with(b"[Ladya \"player=white rating=1420 imitate=7\"]\n\n*\n");
        assert!(play(&path, &[], "").contains("is lost, so I play without it"));
        let shelf = path.with_extension("opponents");
        fs::create_dir(&shelf).unwrap();
        fs::write(shelf.join("7.json"), include_str!("../cases/imitation-1.json")).unwrap();
        assert!(play(&path, &[], "").contains("I play like Анна."));
    }

    #[test]
    fn a_wrong_name_is_told_and_play_goes_on() {
        let (_folder, path) = file_with(b"");
        let (_source, games) = annas_games();
        let flags = ["--imitate", &games, "--player", "Ann", "--opening", "Sicillian", "--book", "no such file"];
        let output = run(ladya(&arguments(&path)).args(flags), "e4\n");
        let faults = text(&output.stderr);
        assert!(
            ["'Anna' (70)", "Sicilian Defense", "no such file"].iter().all(|part| faults.contains(part)),
            "{faults}"
        );
        assert!(output.status.success() && saved(&path).contains("1. e4"));
    }

    #[test]
    fn an_exercise_outlasts_take_backs_starting_over_and_a_restart_and_leaving_theory_is_told() {
        let (_folder, path) = file_with(b"");
        let visit =
            play(&path, &["--opening", "Scotch", "--color", "black"], "rook b8\nundo move\nundo move\nstart over\n");
        assert_eq!(visit.matches("Opening practice: Scotch Game.").count(), 2, "{visit}");
        assert!(visit.contains("You have left theory, which has pawn takes d4"), "{visit}");
        assert!(visit.contains("There is no move to take back."), "{visit}");
        let visit = play(&path, &[], "e takes d4\n");
        assert!(visit.contains("Opening practice") && !visit.contains("left theory"), "{visit}");
        assert!(saved(&path).contains("1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. "));
        assert!(play(&path, &["--opening", "scotch game"], "").contains("We go on with our game"));
        assert!(!play(&path, &[], "new game\n").contains("Opening practice"));
    }

    #[test]
    fn a_repertoire_is_kept_to_after_a_restart_and_its_end_is_told() {
        let (folder, path) = file_with(b"");
        let book = folder.path().join("mine.pgn");
        fs::write(&book, "1. a3 h6 2. Ra2 *").unwrap();
        play(&path, &["--book", book.to_str().unwrap()], "");
        let visit = play(&path, &[], "a3\nrook a2\nstart over\ne4\n");
        assert!(visit.contains("Ladya: pawn from h7 to h6"), "{visit}");
        assert!(visit.contains("I have left your repertoire, which ends there."), "{visit}");
        assert!(visit.contains("You have left your repertoire, which has a3."), "{visit}");
    }
}
