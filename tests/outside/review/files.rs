//! Inputs and outputs, and what is refused.

use std::fs::{self, File};
use std::io::Write;
use std::time::Instant;

use super::{LOST_QUEEN, OPERA, OTHER_VARIANT, Written, assert_has, in_round, one_line, read, review, review_in};
use crate::support::{PATIENCE, ladya, run, text};

#[test]
fn a_game_that_cannot_be_reviewed_is_named_and_copied_and_the_others_go_on() {
    let illegal = "[Event \"a\"]\n\n1. e4 Ke7 *\n\n";
    let endless = format!("[Event \"c\"]\n\n{}*\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(501));
    let odd = "[Event \"no moves\"]\n\n*\n\n[Variant \"Chess960\"]\n[FEN \"rk2r3/4p3/8/8/8/8/8/RK6 b Qkq -\"]\n\nO-O *";
    let folder = tempfile::tempdir().unwrap();
    let games = [illegal, LOST_QUEEN, &endless, OTHER_VARIANT, odd].concat();
    let Written { said, errors, page, .. } = review_in(&folder, &games, &["--lang=en"]);
    assert_has(&errors, &["game 1, line 3: 'Ke7' is not a legal move", "game 3: it has more than 1000 moves"]);
    assert_has(&said, &["Game 2: Ann", "Game 6: White – Black, Chess960, unfinished\n", "reviewed: 2, passed over: 3"]);
    assert_has(&page, &["<mark>Chess960</mark> <mark>unfinished</mark>"]);
    let pgn = read(&folder, "out.pgn");
    assert!(pgn.starts_with(illegal) && pgn.contains(&(endless + OTHER_VARIANT)), "{pgn}");
}

#[test]
fn several_files_plain_or_compressed_are_one_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), [LOST_QUEEN, OTHER_VARIANT].concat()).unwrap();
    fs::write(folder.path().join("empty.pgn"), "").unwrap();
    let mut packed = flate2::write::GzEncoder::new(File::create(folder.path().join("b")).unwrap(), Default::default());
    packed.write_all([OTHER_VARIANT, &in_round(2, LOST_QUEEN)].concat().as_bytes()).unwrap();
    packed.finish().unwrap();
    let Written { said, errors, .. } =
        review_in(&folder, &in_round(3, LOST_QUEEN), &["a.pgn", "empty.pgn", "b", "-", "--lang=en"]);
    assert_has(&said, &["Game 1: Ann", "Game 4: Ann", "Game 5: Ann", r"Bob: accuracy \d+% in 3 games"]);
    assert_has(&errors, &[r"a\.pgn: game 2", "b: game 1"]);
}

#[test]
fn standard_output_can_carry_the_games_alone() {
    let folder = tempfile::tempdir().unwrap();
    let output = run(ladya(&["review", "--effort=2", "--lang=en", "--out", "-"]).current_dir(&folder), LOST_QUEEN);
    assert_eq!(one_line(text(&output.stdout)), review(LOST_QUEEN, &["--lang=en"]).pgn);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_last_input_that_cannot_be_read_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("first.pgn"), LOST_QUEEN).unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(OPERA.repeat(100).as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let zstd = zstd::encode_all(OPERA.as_bytes(), 0).unwrap();
    for (content, cause) in [
        (&gzip[..gzip.len() - 10], "last: the gzip data is cut short"),
        (&zstd[..zstd.len() - 10], "last: the zstd data is cut short"),
        (b"PK\x03\x04\x14\0\0\0", "last: it is compressed or archived as zip"),
        (b"{\"id\":\"a\",\"clock\":{\"initial\":600},\"moves\":\"e4 e6\"}\n", "last: it is JSON"),
    ] {
        fs::write(folder.path().join("last"), content).unwrap();
        let output = run(ladya(&["review", "first.pgn", "last"]).current_dir(&folder), "");
        assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
        assert_has(text(&output.stderr), &[cause]);
    }
}

#[test]
fn a_page_of_too_many_comments_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let game = format!("1. e4 {{{}}} *\n\n", "word ".repeat(700_000));
    let games: String = (1..=6).map(|round| in_round(round, &game)).collect();
    let output = run(ladya(&["review", "--effort=1", "--html=out.html"]).current_dir(&folder), &games);
    assert!(!output.status.success() && !folder.path().join("out.html").exists());
    assert_has(text(&output.stderr), &["more than 16 MB of comments"]);
}

/// If the time grew with the square of a comment's length, this would take hours.
#[test]
fn a_comment_full_of_commands_is_reviewed_in_time() {
    let commands = "[%cal Ga1b2] ".repeat(150_000) + &format!("[%cal {}] Mine.", "Ga1b2,".repeat(250_000));
    let started = Instant::now();
    let Written { pgn, page, .. } = review(&format!("1. e4 {{{commands}}} *"), &[]);
    assert!(started.elapsed() < PATIENCE && page.contains("Mine.") && !page.contains("%cal"));
    assert_eq!(pgn.matches("[%cal ").count(), 150_001);
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("named", "[White \"Petrov, Boris\"] 1. e4 *"),
        ("games.pgn", LOST_QUEEN),
        ("old.txt", "Dear diary"),
        ("more", OTHER_VARIANT),
        ("bare.txt", "1. e4 *"),
    ];
    files.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
    fs::hard_link(folder.path().join("games.pgn"), folder.path().join("link.pgn")).unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    let mut cases = vec![
        ("games.pgn --out games.pgn", "it is the input"),
        ("more games.pgn --html ./link.pgn", "it is the input"),
        ("--out games.pgn", "it is the input"),
        ("games.pgn --out new --html ./new", "two outputs"),
        ("games.pgn --out new --table inner/../new", "two outputs"),
        ("games.pgn --out - --table -", "two outputs"),
        ("more --html games.pgn", "it is not this output"),
        ("more --exercises games.pgn", "it is not this output"),
        ("games.pgn --table more", "it is not this output"),
        ("games.pgn --html bare.txt", "it is not this output"),
        ("games.pgn --html old.txt", "it is not this output"),
        ("games.pgn --exercises old.txt", "it is not this output"),
        ("games.pgn --out old.txt", "old.txt: it holds text that the input lacks"),
        ("--out more games.pgn", "more: it holds a game that the input lacks"),
        ("--out bare.txt", "bare.txt: it holds a game that the input lacks"),
        ("games.pgn inner --html new", "inner: it is a folder"),
        ("games.pgn --out nowhere/new", "nowhere"),
        ("games.pgn --out new --player Carl", "'Carl' has no move in these games; the first is 'Ann (1500)"),
        ("named --player petrov", "give the whole name, such as 'Petrov, Boris'"),
        ("old.txt --out new", "no game that can be read"),
        ("games.pgn missing.pgn", "missing.pgn"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("../new", folder.path().join("inner/link")).unwrap();
    if cfg!(unix) {
        cases.push(("games.pgn --out new --html inner/link", "two outputs"));
    }
    if folder.path().join("OLD.TXT").exists() {
        cases.push(("games.pgn --html New.txt --out NEW.TXT", "two outputs"));
    }
    for (arguments, cause) in cases {
        let mut command = ladya(&["review", "--lang=en"]);
        command.args(arguments.split(' ')).current_dir(&folder);
        let output = command.stdin(File::open(folder.path().join("games.pgn")).unwrap()).output().unwrap();
        assert!(!output.status.success() && text(&output.stderr).contains(cause), "{arguments}: {output:?}");
        files.iter().for_each(|(name, content)| assert_eq!(read(&folder, name), *content));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 7, "{arguments}");
    }
}
