//! The report over a player's games, and the exercises made from them.

use regex_lite::Regex;

use super::{LOST_QUEEN, Written, assert_has, game_of, one_line, played_twice, read, review, review_in};

#[test]
fn a_habit_is_named_from_five_games_and_links_to_its_positions() {
    let lost = "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0";
    let sound = "1. e4 c5 2. Nf3 d6 0-1";
    // The newest game is first, as Lichess exports them.
    let games = |count: usize, lost_until: usize| -> String {
        let game = |day| game_of("Bob", &format!("Guest {day}"), day, if day <= lost_until { lost } else { sound });
        (1..=count).rev().map(game).collect()
    };
    let Written { said, page, .. } = review(&games(12, 6), &["--lang=en"]);
    assert_has(&said, &["Bob: accuracy .* in 12 games\n +As Black: \\+6 =0 −6", "a real rise", r"rating of \d+ ± \d+"]);
    assert_has(
        &said,
        &[
            r"Leaving pieces to be taken\n +In 6 games of 12, against about \d for people rated 1500\. Before .*\n +Game 7, 2\.\.\. Qh4",
        ],
    );
    assert!(said.matches("What to work on").count() == 1, "{said}");
    assert_has(
        &page,
        &[r#"(?s)What to work on.*Sicilian Defense.*2025\.01\.01 – 2025\.01\.06.*id="games".*id="game-1""#],
    );
    assert_has(&page, &["Black&#39;s winning chances"]);
    for link in Regex::new("href=\"#([^\"]+)\"").unwrap().captures_iter(&page) {
        assert_eq!(page.matches(&format!("id=\"{}\"", &link[1])).count(), 1, "{}", &link[1]);
    }
    assert_has(
        &review(&games(5, 2), &["--lang=en"]).said,
        &[r"taken\n +In 2 games of 5\. Before .*\n +Game 4, 2\.\.\. Qh4"],
    );
    assert_has(&review(&games(4, 4), &["--lang=en"]).said, &["It takes at least 5 games"]);
    assert_has(&review(&games(12, 1), &["--lang=en"]).said, &["No kind of mistake comes up in more than one"]);
}

#[test]
fn each_pupil_of_a_class_has_a_summary_and_their_opponents_have_none() {
    let game =
        |pupil: usize, day| game_of(&format!("Pupil {pupil}"), &format!("Guest {pupil} {day}"), day, "1. e4 e5 *");
    let games: String = (1..=12).flat_map(|pupil| (0..2 + 7 * (pupil / 12)).map(move |day| game(pupil, day))).collect();
    let Written { said, page, .. } = review(&games, &["--lang=en"]);
    let report = said.split("Games reviewed").nth(1).unwrap();
    assert!(report.matches("Pupil").count() == 12 && !report.contains("Guest"), "{report}");
    assert_eq!(page.matches("<section id=\"player-").count(), 12);

    let Written { said, errors, .. } =
        review(&games, &["--lang=en", "--player=pupil 1", "--player=Pupil 2", "--player=X"]);
    assert_has(&said, &["Games reviewed: 4\n"]);
    assert_has(&errors, &["'X' has no move"]);
}

#[test]
fn mistakes_are_set_against_the_clock() {
    let moves = "1. e4 e5 {[%clk 0:10:00]} 2. Nf3 Qh4 {[%clk 0:00:30.5]} 3. Nxh4 1-0";
    let page = review(&played_twice(&game_of("Bob", "Ann", 1, moves)), &["--lang=en", "--player=Bob"]).page;
    assert_has(&page, &[r"Over half</th><td>2</td><td>0 \(0%\)", r"Under 10%</th><td>2</td><td>2 \(100%\)"]);
}

#[test]
fn missed_chances_become_exercises_once_each() {
    let folder = tempfile::tempdir().unwrap();
    let games = played_twice(&game_of("Bob", "Ann", 1, "1. e4 e5 2. Nf3 Qh4 3. d3 Qe7 *"));
    let arguments = ["--lang=en", "--player=Ann", "--exercises=e.pgn", "--exercises=e.HTML"];
    assert_has(&review_in(&folder, &games, &arguments).said, &["Exercises: 1\n"]);
    let fen = r"rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
    let solution = r"\{ White to move\. Find the best move\. \} 3\. Nxh4 \$1 \{ .*The game went 3\. d3\?\? \}";
    assert_has(&one_line(&read(&folder, "e.pgn")), &[r#"\[SetUp "1"\]"#, fen, solution]);
    let worksheet = read(&folder, "e.HTML");
    let (tasks, answers) = worksheet.split_once(": answers").unwrap();
    assert!(tasks.contains(fen) && !tasks.contains("Nxh4") && answers.contains("Nxh4"), "{worksheet}");
    // Earlier exercises are replaced, until someone writes in them.
    review_in(&folder, &games, &arguments);
    let with_hint = read(&folder, "e.pgn").replace("best move.", "best move. Look at the queen!");
    std::fs::write(folder.path().join("e.pgn"), &with_hint).unwrap();
    let output =
        crate::support::run(crate::support::ladya(&["review", "--exercises=e.pgn"]).current_dir(&folder), &games);
    assert!(!output.status.success() && read(&folder, "e.pgn") == with_hint, "{output:?}");
}

#[test]
fn a_blunder_check_opens_as_a_lesson_of_a_study_on_the_side_that_strikes() {
    let folder = tempfile::tempdir().unwrap();
    review_in(&folder, LOST_QUEEN, &["--lang=en", "--player=Bob", "--exercises=e.pgn", "--exercises=e.html"]);
    let pgn = one_line(&read(&folder, "e.pgn"));
    let moves =
        r"about to play 2\.\.\. Qh4\. What does it allow\? \} 2\.\.\. Qh4 3\. Nxh4 \$1 \{ [^}]*Better was [^}]*\} \*$";
    assert_has(
        &pgn,
        &[r#"ChapterName "Exercise 1: Bob""#, r#"ChapterMode "gamebook""#, r#"Orientation "white""#, moves],
    );
    assert!(!pgn.contains("[Black \"Bob"), "{pgn}");
    let worksheet = read(&folder, "e.html");
    let (tasks, _) = worksheet.split_once(": answers").unwrap();
    assert!(tasks.contains("What does it allow?") && !tasks.contains("Nxh4"), "{tasks}");
}

#[test]
fn each_named_player_has_a_summary_and_exercises_though_they_met() {
    let missed = "1. e4 Nf6 2. Qh5 d6 3. Qe2 *";
    let anns = (1..=3).map(|day| game_of("Ann", "Guest", day, "1. e4 e5 *"));
    let games: String = anns.chain([game_of("Bob", "Ann", 4, missed)]).collect();
    let folder = tempfile::tempdir().unwrap();
    let said = review_in(&folder, &games, &["--lang=en", "--player=Ann", "--player=Bob", "--exercises=e.pgn"]).said;
    assert_has(&said, &[r"\n  Ann: accuracy \d+% in 4 games", r"\n  Bob: accuracy \d+% in 1 game"]);
    assert_has(&read(&folder, "e.pgn"), &[r"2\.\.\. Nxh5"]);
}
