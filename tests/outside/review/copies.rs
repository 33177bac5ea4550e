//! Games that come twice, and files that hold another copy of them.

use std::fs;
use std::io::Write;

use super::{LOST_QUEEN, OPERA, OTHER_VARIANT, Written, assert_has, in_round, one_line, read, review, review_in};
use crate::support::{ladya, run, text};

#[test]
fn a_game_in_two_exports_counts_once() {
    let annotated = LOST_QUEEN.replace("Qh4", "Qh4 { Tired. }");
    let clocked = LOST_QUEEN.replace("Qh4", "Qh4 { [%clk 0:01:00] }").replace("Bob", "BOB");
    let games = [OPERA, LOST_QUEEN, &clocked, &in_round(2, LOST_QUEEN), OPERA, &annotated].concat();
    let Written { said, pgn, .. } = review(&games, &["--lang=en"]);
    assert_has(&said, &["Game 4: Ann", "Games reviewed: 3, repeated: 3\n", r"Bob: accuracy \d+% in 2 games"]);
    assert_eq!((pgn.matches("[White ").count(), pgn.matches("Tired.").count()), (4, 1), "{pgn}");
}

#[test]
fn annotated_games_replace_only_a_file_whose_games_the_input_has() {
    let folder = tempfile::tempdir().unwrap();
    let begun = LOST_QUEEN.replace("d6 4. Nf3 1-0", "*");
    review_in(&folder, &[&begun, OTHER_VARIANT].concat(), &[]);
    let pgn = review_in(&folder, &[OTHER_VARIANT, OPERA, LOST_QUEEN].concat(), &[]).pgn;
    assert_has(&pgn, &["Atomic.*Morphy.*Ann.*1-0$"]);

    // The file gains a game while its games are piped in.
    let games = read(&folder, "out.pgn");
    let mut command = ladya(&["review", "--effort=1", "--threads=1", "--out=out.pgn", "--html=late.html"]);
    let mut process = command.current_dir(&folder).spawn().unwrap();
    let mut pipe = process.stdin.take().unwrap();
    // No pipe holds this much, so the review has begun to read when the write ends.
    pipe.write_all((games.clone() + &"\n".repeat(1 << 20)).as_bytes()).unwrap();
    let grown = games + &in_round(2, LOST_QUEEN);
    fs::write(folder.path().join("out.pgn"), &grown).unwrap();
    drop(pipe);
    let output = process.wait_with_output().unwrap();
    assert!(!output.status.success(), "{output:?}");
    assert_has(text(&output.stderr), &["out.pgn: it holds a game that the input lacks"]);
    assert_eq!(read(&folder, "out.pgn"), grown);
    assert_has(&read(&folder, "late.html"), &["Morphy"]);
}

#[test]
fn annotated_games_do_not_replace_notes_that_were_written_into_them() {
    let folder = tempfile::tempdir().unwrap();
    let noted = LOST_QUEEN.replace("d6", "d6!? {Solid; or\nis it?} (3... d5 {Sharp.})");
    let pgn = review_in(&folder, &noted, &[]).pgn;
    assert_eq!(review_in(&folder, &noted, &[]).pgn, pgn);
    for (old, new) in [
        ("Sharp.", "Sharp. Ask Ann."),
        ("1. e4", "1. e4 $1"),
        ("1. e4", "1. e4 (1. h4)"),
        ("Sharp.", "Sharp. [%cal Ge2e4]"),
        ("[Black ", "[Coach \"Cy\"]\n[Black "),
    ] {
        let edited = pgn.replacen(old, new, 1);
        fs::write(folder.path().join("out.pgn"), &edited).unwrap();
        let output = run(ladya(&["review", "--effort=1", "--out=out.pgn"]).current_dir(&folder), &noted);
        assert_has(text(&output.stderr), &["out.pgn: it holds notes to game 1 that the input lacks"]);
        assert_eq!(read(&folder, "out.pgn"), edited);
    }
}

#[test]
fn a_game_that_another_export_has_finished_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let begun = LOST_QUEEN.replace("d6 4. Nf3 1-0", "*").replace("1-0", "*");
    for games in [[&begun, LOST_QUEEN], [LOST_QUEEN, &begun]] {
        fs::write(folder.path().join("games.pgn"), games.concat()).unwrap();
        let output = run(ladya(&["review", "games.pgn", "--effort=1"]).current_dir(&folder), "");
        assert_has(text(&output.stdout), &["Bob \\(1200\\), 1-0", "Games reviewed: 1, repeated: 1"]);
    }
}

#[test]
fn a_copy_that_was_cut_off_gives_way_to_the_whole_game() {
    let folder = tempfile::tempdir().unwrap();
    let whole = format!("[Result \"1-0\"]\n{LOST_QUEEN}");
    fs::write(folder.path().join("cut.pgn"), whole.split(" d6").next().unwrap()).unwrap();
    fs::write(folder.path().join("whole.pgn"), &whole).unwrap();
    for [first, second] in [["cut.pgn", "whole.pgn"], ["whole.pgn", "cut.pgn"]] {
        let output = run(ladya(&["review", first, second, "--effort=1", "--out=out.pgn"]).current_dir(&folder), "");
        assert_has(text(&output.stdout), &["Games reviewed: 1, repeated: 1"]);
        assert_has(&one_line(&read(&folder, "out.pgn")), &[r"4\. Nf3"]);
    }
}

#[test]
fn a_result_that_is_in_doubt_is_named() {
    let corrected = LOST_QUEEN.replace("1-0", "0-1");
    for (games, doubt) in [
        (format!("{LOST_QUEEN}{corrected}"), "game 2: it repeats an earlier game with another result"),
        ("1. f3 e5 2. g4 Qh4# 1-0".into(), "the result is not the one that the mate gives"),
        ("[Result \"0-1\"]\n\n1. f3 e5 2. g4".into(), "the input ends before this game's result"),
    ] {
        let output = run(&mut ladya(&["review", "--effort=1"]), &games);
        assert!(output.status.success(), "{output:?}");
        assert_has(text(&output.stderr), &[doubt]);
    }
}
