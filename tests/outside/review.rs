//! `ladya review`.

use std::fs::{self, File};

use regex_lite::Regex;

use crate::play::{file_with, saved};
use crate::support::{ladya, run, text};

/// Black puts the queen where a knight takes her.
const LOST_QUEEN: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[WhiteElo \"1500\"]\n[BlackElo \"1200?\"]\n\n\
    1. e4 e5 2. Nf3 Qh4 3. Nxh4 d6 4. Nf3 1-0\n\n";
/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "[White \"Morphy\"]\n[Black \"Allies\"]\n\n1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 \
    6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n\n";

struct Written {
    said: String,
    errors: String,
    pgn: String,
    page: String,
}

fn review(games: &str, more: &[&str]) -> Written {
    let folder = tempfile::tempdir().unwrap();
    let mut command = ladya(&["review", "--effort", "2", "--out", "out.pgn", "--html", "out.html"]);
    let output = run(command.args(more).current_dir(&folder).env_clear(), games);
    assert!(output.status.success(), "{output:?}");
    let file = |name| saved(&folder.path().join(name));
    let (said, errors) = (text(&output.stdout).to_owned(), text(&output.stderr).to_owned());
    Written { said, errors, pgn: file("out.pgn").replace('\n', " "), page: file("out.html").replace('\u{a0}', " ") }
}

#[track_caller]
fn assert_has(text: &str, patterns: &[&str]) {
    for pattern in patterns {
        assert!(Regex::new(pattern).unwrap().is_match(text), "{pattern} in {text}");
    }
}

#[test]
fn a_lesson_is_told_written_and_drawn() {
    let Written { said, errors, pgn, page } = review(LOST_QUEEN, &["--lang", "en"]);
    let lesson = [
        r"Blunder: winning chances fall from \d\d% to \d%",
        r"punished by 3\. Nxh4",
        r"Better was 2\.\.\. \w",
        r"by \d\d% of people rated 1200 and \d\d% of those rated 1400",
    ];
    [&said, &pgn, &page].into_iter().for_each(|output| assert_has(output, &lesson));
    assert_has(
        &said,
        &[r"Blunders: 1 \(2\.\.\. Qh4\?\?\)", r"Bob: accuracy \d\d% in 1 game\n", r"rating of \d+ ± \d+"],
    );
    assert_has(&said, &["Most is lost in the opening"]);
    assert_has(&pgn, &[r"Qh4 \$4 \{ \[%eval \d+\.\d\d\] \}", r"\( 2\.\.\. \w", "1-0  $"]);
    assert_eq!((pgn.matches("[%eval ").count(), errors.as_str()), (7, ""));
    assert_has(&page, &["class=\"graph\"", "<figure id=\"move-1-3\"><svg class=\"board\"", "</html>\n$"]);
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("src="));
}

#[test]
fn the_player_the_rating_and_the_language_can_be_chosen() {
    let Written { said, pgn, .. } = review(&[OPERA, LOST_QUEEN].concat(), &["--player=bob", "--elo=900", "--lang=ru"]);
    assert_has(
        &said,
        &["^Партия 2: Ann", r"Урок: 2\.\.\. Фh4\?\?", r"опровергает 3\. Кxh4", "рейтингом 900 и .* 1100"],
    );
    assert!(!said.contains("Белые") && !said.contains("Morphy"), "{said}");
    assert_has(&pgn, &[r"16\. Qb8\+ Nxb8 17\. Rd8# 1-0 "]);
}

#[test]
fn a_move_that_few_find_is_praised() {
    let said = review(OPERA, &["--lang=en", "--player=Morphy", "--elo=600"]).said;
    assert_has(&said, &[r"Well found: \d+\. \S+!\n +Only \d+% of people rated 600"]);
}

#[test]
fn the_result_depends_on_neither_threads_nor_other_games_nor_comments() {
    let games = [OPERA, LOST_QUEEN, OPERA].concat();
    let [one, three] = ["--threads=1", "--threads=3"].map(|threads| review(&games, &["--lang=en", threads]));
    assert_eq!((&one.said, &one.pgn, &one.page), (&three.said, &three.pgn, &three.page));
    let misled = review(&LOST_QUEEN.replace("Qh4", "Qh4 { [%eval -9.5] }"), &["--lang=en"]).said;
    let of_game = misled.split("\n\n").next().unwrap().replace("Game 1", "Game 2");
    assert!(one.said.contains(&of_game), "{of_game} in {}", one.said);
}

#[test]
fn all_that_a_game_had_is_kept_and_a_second_review_adds_nothing() {
    let game = LOST_QUEEN.replace("e5 2.", "e5!? { [%clk 0:09:58] [%eval 0.66] } (1... c5 { Sicilian } 2. Nf3) 2.");
    let once = review(&format!("[Opening \"Open Game\"]\n{game}"), &["--lang=en"]).pgn;
    assert_has(&once, &[r#"\[Opening "Open Game"\]"#, r"e5 \$5 \{ \[%clk 0:09:58\] \[%eval 0\.66\] \}"]);
    assert_has(&once, &[r"\( 1\.\.\. c5 \{ Sicilian \} 2\. Nf3 \)"]);
    assert_eq!(review(&once, &["--lang=en"]).pgn, once);
}

#[test]
fn names_and_comments_stay_text() {
    let game = LOST_QUEEN.replace("Bob", "<b onclick=\\\"x\\\">&\x1b[2J").replace("Qh4", "Qh4 { </details><script> }");
    let Written { said, page, .. } = review(&format!("[Event \"<img>\"]\n{game}"), &["--lang=en"]);
    assert_has(&page, &["&lt;b onclick=&quot;x&quot;&gt;&amp;", "&lt;/details&gt;&lt;script&gt;", "&lt;img&gt;"]);
    assert!(!["<script", "<img", "<b onclick"].iter().any(|tag| page.contains(tag)) && !said.contains('\x1b'));
}

#[test]
fn a_game_that_cannot_be_reviewed_is_named_and_the_others_go_on() {
    let endless = format!("[Event \"c\"]\n\n{}*\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(501));
    let odd = "[Event \"no moves\"]\n\n*\n\n[Variant \"Chess960\"]\n[FEN \"rk2r3/4p3/8/8/8/8/8/RK6 b Qkq -\"]\n\nO-O *";
    let games = ["[Event \"a\"]\n\n1. e4 Ke7 *\n\n", LOST_QUEEN, &endless, odd].concat();
    let Written { said, errors, .. } = review(&games, &["--lang=en"]);
    assert_has(&errors, &["game 1, line 3: 'Ke7' is not a legal move", "game 3: it has more than 1000 moves"]);
    assert_has(&said, &["Game 2: Ann", "Game 5: White – Black\n  Black", "Games reviewed: 2, passed over: 2"]);
}

#[test]
fn the_table_has_a_row_for_each_move_and_changes_no_verdict() {
    let (_folder, path) = file_with(b"");
    let said = review(OPERA, &["--lang=en", "--table", path.to_str().unwrap()]).said;
    assert_eq!(said, review(OPERA, &["--lang=en"]).said);
    let table = saved(&path);
    assert!(table.lines().count() == 34 && table.lines().all(|row| row.split('\t').count() == 10), "{table}");
    assert_has(&table, &["\n1\t31\tQb8\\+\t#1\t0\\.0\t\t", "\n1\t32\tNxb8\t#1\t0\\.0\t\t\\d+\t100\\.0\t"]);
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_file() {
    let (folder, path) = file_with(LOST_QUEEN.as_bytes());
    fs::hard_link(&path, folder.path().join("link.pgn")).unwrap();
    fs::write(folder.path().join("old.txt"), "Dear diary").unwrap();
    for (arguments, cause) in [
        ("games.pgn --out games.pgn", "it is the input"),
        ("games.pgn --html ./link.pgn", "it is the input"),
        ("--out games.pgn", "it is the input"),
        ("games.pgn --out new --html ./new", "two outputs"),
        ("games.pgn --out nowhere/new", "nowhere"),
        ("games.pgn --out old.txt --player Carl", "'Carl' has no move in these games; the first is 'Ann (1500)"),
        ("old.txt --out new", "no game that can be read"),
        ("missing.pgn", "missing.pgn"),
        ("games.pgn.zst", "compressed"),
    ] {
        let mut command = ladya(&["review", "--lang=en"]);
        command.args(arguments.split(' ')).current_dir(&folder).stdin(File::open(&path).unwrap());
        let output = command.output().unwrap();
        assert!(!output.status.success() && text(&output.stderr).contains(cause), "{arguments}: {output:?}");
        let content = |name: &str| saved(&folder.path().join(name));
        assert_eq!([content("games.pgn"), content("old.txt")], [LOST_QUEEN, "Dear diary"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}
