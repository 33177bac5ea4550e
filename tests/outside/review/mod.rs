//! `ladya review`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use regex_lite::Regex;

use crate::support::{PATIENCE, ladya, run, text};

/// Black puts the queen where a knight takes her.
const LOST_QUEEN: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[WhiteElo \"1500\"]\n[BlackElo \"1200?\"]\n\n\
    1. e4 e5 2. Nf3 Qh4 3. Nxh4 d6 4. Nf3 1-0\n\n";
/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "[White \"Morphy\"]\n[Black \"Allies\"]\n\n1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 \
    6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n\n";
const OTHER_VARIANT: &str = "[Event \"x\"]\n[Variant \"Atomic\"]\n\n1. e4   e5 {as it was} *\n\n";

struct Written {
    said: String,
    errors: String,
    /// On one line.
    pgn: String,
    page: String,
}

fn read(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn review_in(folder: impl AsRef<Path>, games: &str, more: &[&str]) -> Written {
    let mut command = ladya(&["review", "--effort", "2", "--out", "out.pgn", "--html", "out.html"]);
    let output = run(command.args(more).current_dir(&folder).env("LANGUAGE", "en"), games);
    assert!(output.status.success(), "{output:?}");
    Written {
        said: text(&output.stdout).to_owned(),
        errors: text(&output.stderr).to_owned(),
        pgn: one_line(&read(&folder, "out.pgn")),
        page: read(&folder, "out.html").replace('\u{a0}', " "),
    }
}

fn review(games: &str, more: &[&str]) -> Written {
    review_in(tempfile::tempdir().unwrap(), games, more)
}

#[track_caller]
fn assert_has(text: &str, patterns: &[&str]) {
    for pattern in patterns {
        assert!(Regex::new(pattern).unwrap().is_match(text), "{pattern} in {text}");
    }
}

/// A short game of Black's, who is rated 1500.
fn game_of(black: &str, white: &str, day: usize, moves: &str) -> String {
    format!("[Date \"2025.01.{day:02}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[BlackElo \"1500\"]\n\n{moves}\n\n")
}

/// Another game with the same players and moves.
fn in_round(round: usize, game: &str) -> String {
    format!("[Round \"{round}\"]\n{game}")
}

fn played_twice(game: &str) -> String {
    in_round(1, game) + &in_round(2, game)
}

#[test]
fn a_lesson_is_told_written_and_drawn() {
    let Written { said, errors, pgn, page } = review(LOST_QUEEN, &["--lang", "en"]);
    let lesson = [
        r"winning chances fall from \d\d% to \d%",
        r"queen on h4",
        r"punished by 3\. Nxh4",
        r"Better was 2\.\.\. \w",
        r"by \d\d% of people rated 1200\.",
    ];
    [&said, &pgn, &page].into_iter().for_each(|output| assert_has(output, &lesson));
    assert_has(&said, &[r"C40 King's Knight Opening\. The game left theory with 2\.\.\. Qh4", r"Lesson: 2\.\.\. Qh4"]);
    assert!(!said.contains('±'), "one game suggests no rating: {said}");
    assert_has(&pgn, &[r"Qh4 \$4 \{ \[%eval \d+\.\d\d\] \[Ladya: Blunder \(\?\?\): [^{}]*\] \} \( 2\.\.\. \w", "1-0$"]);
    assert_eq!(pgn.matches("[%eval ").count(), 7);
    assert_eq!(errors, "");
    assert_has(
        &page,
        &["class=\"graph\"", "id=\"move-1-3\"><svg class=\"board\"", "White: king e1; queen d1; rooks a1, h1"],
    );
    assert_has(&page, &["<code>rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2</code>"]);
    assert!(!page.contains("href=\"http") && !page.contains("src="));
}

#[test]
fn the_player_the_rating_and_the_language_can_be_chosen() {
    let games = [OPERA, LOST_QUEEN].concat();
    let Written { said, pgn, page, .. } = review(&games, &["--player=bob", "--elo=900", "--lang=ru"]);
    assert_has(&said, &["^Партия 2: Ann", r"Урок: 2\.\.\. Фh4\?\?", r"В ответ следует 3\. Кxh4", r"рейтингом 900\."]);
    assert!(!said.contains("Белые,") && !said.contains("Morphy"), "{said}");
    assert_has(&pgn, &[r"16\. Qb8\+ Nxb8 17\. Rd8# 1-0 "]);
    assert_has(&page, &["<html lang=\"ru\">", "Шансы чёрных на победу"]);
}

#[test]
fn a_name_matches_however_its_accents_and_spaces_are_written() {
    let game = LOST_QUEEN.replace("Bob", "Jose\u{301}\u{a0}Li");
    assert_has(&review(&game, &["--player= JOS\u{c9} li", "--lang=en"]).said, &["Black, Jos"]);
}

#[test]
fn a_move_that_few_find_is_praised() {
    let said = review(OPERA, &["--lang=en", "--player=Morphy", "--elo=600"]).said;
    assert_has(&said, &[r"Well found: \d+\. \S+!\n +Just \d+% of people rated 600"]);
}

#[test]
fn the_result_depends_on_neither_threads_nor_other_games_nor_comments() {
    let games = [OPERA, LOST_QUEEN, &in_round(2, OPERA)].concat();
    let [one, three] = ["--threads=1", "--threads=3"].map(|threads| review(&games, &["--lang=en", threads]));
    assert_eq!([&one.said, &one.pgn, &one.page], [&three.said, &three.pgn, &three.page]);
    let misled = review(&LOST_QUEEN.replace("Qh4", "Qh4 { [%eval -9.5] }"), &["--lang=en"]).said;
    let of_game = misled.split("\n\n").next().unwrap().replace("Game 1", "Game 2");
    assert!(one.said.contains(&of_game), "{of_game} in {}", one.said);
}

#[test]
fn all_that_a_game_had_is_kept_in_one_comment_with_the_verdict() {
    let game = LOST_QUEEN.replace("e5 2.", "e5!? { [%clk 0:09:58] [%eval 0.66] } (1... c5 { Sicilian } 2. Nf3) 2.");
    let game = format!("[Opening \"Open Game\"]\n{}", game.replace("Qh4", "Qh4? {Tired.}"));
    let once = review(&game, &["--lang=en"]).pgn;
    assert_has(&once, &[r#"\[Opening "Open Game"\]"#, r"e5 \$5 \{ \[%clk 0:09:58\] \[%eval 0\.66\] \}"]);
    assert_has(&once, &[r"\( 1\.\.\. c5 \{ Sicilian \} 2\. Nf3 \)", r"Qh4 \$2 \{ \S+ \S+ Tired\. \[Ladya: Blunder: "]);
    assert_eq!(review(&once, &["--lang=en"]).pgn, once);
}

#[test]
fn a_second_review_replaces_the_first_and_spares_what_people_added() {
    let first = review(LOST_QUEEN, &["--lang=ru", "--elo=2200"]).pgn;
    assert_eq!(review(&first, &["--lang=en"]).pgn, review(LOST_QUEEN, &["--lang=en"]).pgn);

    let judged = "[LadyaReview \"version=1 evals=own\"]\n\n1. e4 $4 { [%eval -9.00] Before. [Ladya: Blunder (??).] After. } \
        ( 1. d4 { [Ladya: 0.20] } ) ( 1. c4 { [Ladya: 0.10] } e5 ) e5 $4 { [Ladya: Blunder.] } *";
    let second = review(judged, &["--lang=en"]).pgn;
    assert_has(
        &second,
        &[r"1\. e4 \{ \[%eval -?0\.\d\d\] Before\. After\. \} \( 1\. c4 [^()]* e5 \) 1\.\.\. e5 \$4 \{ \S+ \S+ \} \*"],
    );
    assert_has(&review(judged, &["--lang=en", "--player=Black"]).pgn, &[r"e4 \$4 .*Blunder \(\?\?\)"]);
}

#[test]
fn the_verdicts_of_release_4fb37a2_are_replaced() {
    let released = "[Annotator \"Ladya 0.1.0\"]\n\n1. e4 $1 { [%eval 0.31] } { Only 20% of people rated 600 find a good \
        move here. } 1... e5 $6 { [%eval 0.90] } { Mine. Inaccuracy: winning chances fall from 47% to\n41%. Better was \
        1... c5. Mine too. } ( 1... c5 2. Nf3 d6 ) ( 1... e6 ) 2. Nf3 $4 { [%eval 0.30] } { Зевок: упущен форсированный \
        мат. Лучше было 2. Сc4. Сделанный ход опровергает 2... Кc6 3. Сb5. Хороший ход здесь находят 54% игроков с \
        рейтингом 974 и 58% — с рейтингом 1174. } ( 2. Bc4 Nf6 ) 2... Nc6 $6 { [%eval 0.30] } { Inaccuracy. Nf6 was \
        best. } { Inaccuracy: it allows a forced mate. Better was 2... Nf6. } ( 2... Nf6 ) *";
    let pgn = review(released, &["--lang=en", "--elo=1500"]).pgn;
    let kept = "1. e4 { [%eval 0.31] } 1... e5 { [%eval 0.90] Mine. Mine too. } ( 1... e6 ) 2. Nf3 { [%eval 0.30] } \
        2... Nc6 $6 { [%eval 0.30] Inaccuracy. Nf6 was best. } ( 2... Nf6 ) *";
    assert!(pgn.ends_with(kept), "{pgn}");
}

#[test]
fn names_and_comments_stay_text() {
    let name = "<b onclick=\\\"x\\\">&\x1b[2J\u{202e}";
    let game = LOST_QUEEN.replace("Bob", name).replace("Qh4", "Qh4 { </details><script> }");
    let Written { said, page, .. } = review(&played_twice(&format!("[Event \"<img>\"]\n{game}")), &["--lang=en"]);
    assert_has(&page, &["<bdi>&#60;b onclick=&#34;x&#34;&#62;&#38;", "&#60;/details&#62;&#60;script&#62;", "&#60;img"]);
    assert!(!["<script", "<img", "<b onclick", "\u{202e}"].iter().any(|tag| page.contains(tag)));
    assert!(!said.contains('\x1b'));
}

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
fn the_table_has_a_row_for_each_move_and_changes_no_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        [OPERA, &LOST_QUEEN.replace("e5", "e5 {[%clk 0:05:00]}").replace("Qh4", "Qh4 {[%clk 0:00:15]}")].concat();
    let said = review_in(&folder, &games, &["--lang=en", "--table=t"]).said;
    assert_eq!(said, review(&games, &["--lang=en"]).said);
    let table = read(&folder, "t");
    assert!(table.lines().count() == 41 && table.lines().all(|row| row.split('\t').count() == 15), "{table}");
    assert_has(
        &table,
        &["^game\tply\tmove\teval\tloss\tmark\trating\tshare\tstronger_rating\tstronger_share\tthemes\t"],
    );
    assert_has(
        &table,
        &[
            "\n1\t31\tQb8\\+\t#1\t0\\.0\t\t",
            "\n2\t4\tQh4\t.*\t\\?\\?\t.*\thangingPiece\t\topening\t5\\.0\thangsPieces\n",
        ],
    );
}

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
    // Earlier exercises are the one kind of PGN that new ones may replace.
    review_in(&folder, &games, &arguments);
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
fn a_game_in_two_exports_counts_once() {
    let annotated = LOST_QUEEN.replace("Qh4", "Qh4 { Tired. }");
    let clocked = LOST_QUEEN.replace("Qh4", "Qh4 { [%clk 0:01:00] }").replace("Bob", "BOB");
    let games = [OPERA, LOST_QUEEN, &clocked, &in_round(2, LOST_QUEEN), OPERA, &annotated].concat();
    let Written { said, pgn, .. } = review(&games, &["--lang=en"]);
    assert_has(&said, &["Game 4: Ann", "Games reviewed: 3, repeated: 3\n", r"Bob: accuracy \d+% in 2 games"]);
    assert_eq!((pgn.matches("[White ").count(), pgn.matches("Tired.").count()), (4, 1), "{pgn}");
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
    let files =
        [("games.pgn", LOST_QUEEN), ("old.txt", "Dear diary"), ("more", OTHER_VARIANT), ("bare.txt", "1. e4 *")];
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
        ("more --html games.pgn", "it is a PGN file"),
        ("more --exercises games.pgn", "it is a PGN file"),
        ("games.pgn --table more", "it is a PGN file"),
        ("games.pgn --html bare.txt", "it is a PGN file"),
        ("--out more games.pgn", "more: it holds a game that the input lacks"),
        ("--out bare.txt", "bare.txt: it holds a game that the input lacks"),
        ("games.pgn inner --html new", "inner: it is a folder"),
        ("games.pgn --out nowhere/new", "nowhere"),
        ("games.pgn --out old.txt --player Carl", "'Carl' has no move in these games; the first is 'Ann (1500)"),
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
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 6, "{arguments}");
    }
}
