//! What is told of one game, and how it is written into the PGN, the page and the table.

use super::{LOST_QUEEN, OPERA, Written, assert_has, in_round, played_twice, read, review, review_in};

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
