//! `Follow Opponent`, `UCI_Opponent` and `ladya play --follow`.

use std::fs;
use std::path::Path;

use crate::lines::word_after;
use crate::support::{best_moves, ladya, replies, run, text};

const ON: &str = "setoption name Follow Opponent value true";
/// White gives a rook away and walks the king out.
const WEAK_PLAY: &str = "position startpos moves h2h4 e7e5 h1h3 d7d5 f2f3 c8h3 e1f2 h3e6 f2g3";
const LOST_GAME: &str = "position fen r5k1/8/8/8/8/7Q/5PPP/6K1 w\ngo searchmoves h3h4\nucinewgame";
const WON_GAME: &str = "position fen 7k/5K2/8/8/8/8/8/6Q1 w\ngo searchmoves g1g7\nucinewgame";

/// The rating that the last `go` says it plays at.
fn rating_after(script: &[&str]) -> i32 {
    let session = replies(script.join("\n"));
    let said = session.iter().rfind(|line| line.starts_with("info string Follow Opponent plays"));
    word_after(said.unwrap(), "rated").parse().unwrap()
}

fn file_option(path: &Path) -> String {
    format!("setoption name Follow File value {}", path.display())
}

fn opponent(description: &str) -> String {
    format!("setoption name UCI_Opponent value {description}")
}

#[test]
fn it_starts_from_the_opponents_rating_or_else_from_the_one_in_force() {
    let anna = opponent("WGM 2310 human Anna Ivanova");
    assert_eq!(rating_after(&[ON, "go"]), 1500);
    assert_eq!(rating_after(&[ON, "setoption name Skill Level value 7", "go"]), 1000);
    assert_eq!(rating_after(&[ON, &opponent("none none computer Shredder"), "go"]), 1500);
    assert_eq!(rating_after(&[ON, &opponent("none 3600 computer Stockfish"), "go"]), 2800);
    assert_eq!(rating_after(&[ON, &anna, "go"]), 2310);
    assert_eq!(rating_after(&[&anna, "setoption name Skill Level value 1", ON, "go"]), 2310);
    assert!(replies([ON, &opponent("Anna")].join("\n"))[1].contains("UCI_Opponent takes"));
}

#[test]
fn while_it_is_off_the_opponent_changes_nothing() {
    let level = "setoption name Seed value 3\nsetoption name Skill Level value 6";
    let plain = replies(format!("{level}\n{WEAK_PLAY}\npolicy\ngo"));
    let told = replies(format!("{level}\n{}\n{WEAK_PLAY}\npolicy\ngo", opponent("GM 2800 human Garry")));
    assert_eq!((&plain[..2], best_moves(&plain), plain.len()), (&told[..2], best_moves(&told), told.len()));
    let turned_off = replies(format!("{level}\n{ON}\n{LOST_GAME}\nsetoption name Follow Opponent value false"));
    assert_eq!(turned_off.last(), plain.first());
}

#[test]
fn weak_moves_and_wins_lower_the_rating_and_losses_raise_it() {
    assert!(rating_after(&[ON, WEAK_PLAY, "go"]) < 1500);
    assert!(rating_after(&[ON, WON_GAME, "position startpos", "go"]) < 1500);
    assert!(rating_after(&[ON, LOST_GAME, "position startpos", "go"]) > 1500);
    let without_ucinewgame = LOST_GAME.replace("ucinewgame", "");
    assert!(rating_after(&[ON, &without_ucinewgame, "position startpos", "go"]) > 1500);
}

#[test]
fn a_game_that_is_given_up_early_never_raises_the_rating() {
    let level = "setoption name Skill Level value 7";
    let game = "position startpos moves d2d4 g8f6 c2c4 e7e6 b1c3\ngo";
    assert!(rating_after(&[level, ON, game]) > 1000, "these are the moves of stronger players");
    assert_eq!(
        rating_after(&[level, ON, &[game; 3].join("\nucinewgame\n"), "ucinewgame\nposition startpos\ngo"]),
        1000
    );
}

#[test]
fn analysis_and_a_wrong_guess_in_pondering_teach_it_nothing() {
    let guess = "position startpos moves f2f3";
    let after = |search| rating_after(&[ON, guess, search, "ucinewgame", "position startpos", "go"]);
    assert_eq!(["go infinite\nstop", "go mate 1", "go ponder\nstop"].map(after), [1500; 3]);
    assert!(after("go ponder\nponderhit") < 1500);
}

#[test]
fn what_it_has_learnt_lasts_as_long_as_the_opponent_does() {
    let before_next_game = |description| {
        rating_after(&[
            ON,
            &opponent("none 1200 human Bob"),
            LOST_GAME,
            ON,
            &opponent(description),
            "position startpos",
            "go",
        ])
    };
    assert!(before_next_game("none 1200 human Bob") > 1200);
    assert_eq!(before_next_game("none 1208 human Bob"), before_next_game("none 1200 human Bob"));
    assert_eq!(before_next_game("none 1200 human Carol"), 1200);
    assert_eq!(before_next_game("none 1900 human Bob"), 1900);
}

#[test]
fn analysis_mode_teaches_it_nothing_and_leaves_the_rating_in_force() {
    let learnt = rating_after(&[ON, LOST_GAME, "position startpos", "go"]);
    let analyse = "setoption name UCI_AnalyseMode value true";
    assert_eq!(rating_after(&[ON, LOST_GAME, analyse, WEAK_PLAY, "go", WON_GAME, "position startpos", "go"]), learnt);
}

#[test]
fn the_file_carries_each_opponents_rating_to_the_next_process() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_option(&folder.path().join("follow.json"));
    let visit =
        |description, more: &str| rating_after(&[ON, &file, &opponent(description), more, "position startpos", "go"]);
    let bob = visit("none 1200 human Bob", LOST_GAME);
    // The process ends with no word of the result.
    rating_after(&[ON, &file, WON_GAME.trim_end_matches("ucinewgame")]);
    assert!(bob > 1200);
    assert_eq!(visit("none 1210 human Bob", ""), bob);
    assert_eq!(visit("", ""), 1450);
    assert_eq!(visit("none 1200 human Carol", ""), 1200);
    assert_eq!(visit("", "setoption name Skill Level value 7"), 1000);
    for forgetful in ["setoption name Seed value 1", "setoption name Follow File value none"] {
        assert_eq!(visit("", &format!("{forgetful}\n{LOST_GAME}")), 1550);
    }
    assert_eq!(visit("", ""), 1450);
}

#[test]
fn a_stored_file_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("follow.json");
    fs::write(&path, include_str!("../cases/follow-1.json")).unwrap();
    let visit = |description| rating_after(&[ON, &file_option(&path), &opponent(description), "go"]);
    assert_eq!(["", "none 1200 human Анна"].map(visit), [1600, 1100]);
}

#[test]
fn the_file_of_release_83ca50c_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("follow.json");
    fs::write(&path, include_str!("../cases/stored-83ca50c/follow.json")).unwrap();
    assert_eq!(rating_after(&[ON, &file_option(&path), &opponent("none 1350 human Ann"), "go"]), 1249);
}

#[test]
fn a_game_that_goes_on_in_another_process_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_option(&folder.path().join("follow.json"));
    let first = format!("{WEAK_PLAY}\ngo searchmoves d8g5");
    let second = format!("{WEAK_PLAY} d8g5 g3f2\ngo");
    rating_after(&[ON, &file, &first]);
    assert_eq!(rating_after(&[ON, &file, "ucinewgame", &second]), rating_after(&[ON, &first, &second]));
}

#[test]
fn a_file_that_holds_something_else_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("follow.json");
    for content in ["1. e4 e5 *", r#"{"version": 2, "opponents": []}"#] {
        fs::write(&path, content).unwrap();
        let session = replies([ON, &file_option(&path), LOST_GAME, "position startpos", "go"].join("\n")).concat();
        assert!(session.matches("without its file").count() == 1 && session.contains("rated 1550"), "{session}");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn processes_that_save_at_once_lose_no_opponent() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_option(&folder.path().join("follow.json"));
    let names = ["A", "B", "C", "D"].map(|name| opponent(&format!("none 1200 human {name}")));
    let games = [LOST_GAME; 5].join("\n");
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(|| run(&mut ladya(&[]), &[&file, ON, name, &games].join("\n")));
        }
    });
    let right = rating_after(&[ON, &names[0], &games, "position startpos", "go"]);
    assert_eq!(names.map(|name| rating_after(&[ON, &file, &name, "go"])), [right; 4]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_binary_keeps_the_rating_in_the_state_folder() {
    let folder = tempfile::tempdir().unwrap();
    let visit = |script| run(ladya(&[]).env("XDG_STATE_HOME", folder.path()), &format!("{ON}\n{script}")).stdout;
    visit(LOST_GAME);
    assert!(text(&visit("go")).contains("plays like a person rated 1550"));
    assert!(folder.path().join("ladya/follow.json").is_file());
}

#[cfg(feature = "play")]
#[test]
fn play_follows_results_and_goes_on_from_there_in_the_next_visit() {
    let folder = tempfile::tempdir().unwrap();
    let visit = |more: &[&str], input| {
        let mut command = ladya(&["play", "--follow", "--lang", "en", "--seed", "1", "--pgn"]);
        let output = run(command.arg(folder.path().join("games.pgn")).args(more), input);
        let numbers = text(&output.stdout).split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
        numbers.filter(|&number| number >= 400).collect::<Vec<i32>>()
    };
    let first = visit(&["--skill", "9"], "resign\nyes\nyes\nresign\nyes\n");
    assert!(first[0] == 1300 && first[1] < 1300, "{first:?}");
    let second = visit(&[], "rating 2000\nresign\nyes\nyes\n");
    assert!(second[0] < first[1] && second[1..] == [2000, 2000], "{second:?}");
    assert_eq!(visit(&[], "")[0], second[0], "a game at a fixed strength teaches it nothing");
}
