//! The review's verdicts, on games where the right one is not in doubt.

use regex_lite::Regex;

use crate::support::{ladya, run, text};

const QUEEN_CHECKS: &str = "40. Qd3+ Kg8 41. Qd8+ Kh7 42. Qd3+ Kg8 43. Qd8+ Kh7";

fn set_up(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves}")
}

/// The output, on one line.
fn review(game: &str, more: &[&str]) -> String {
    let output = run(ladya(&["review", "--lang=en", "--elo=1300", "--threads=1"]).args(more), game);
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The glyph and the comment of a move of the main line, such as `3. Bg5`.
fn verdict(game: &str, numbered_move: &str) -> String {
    let annotated = review(game, &["--out=-"]);
    let main_line = Regex::new(r" \( [^()]* \)").unwrap().replace_all(&annotated, "");
    let pattern = format!(r"[\]}}] {} ([^{{]*\{{[^}}]*\}})", regex_lite::escape(numbered_move));
    Regex::new(&pattern).unwrap().captures(&main_line).expect(&annotated)[1].to_owned()
}

#[track_caller]
fn assert_blunder(game: &str, numbered_move: &str, reason: &str) {
    let verdict = verdict(game, numbered_move);
    assert!(verdict.starts_with("$4") && verdict.contains(reason), "{verdict}");
}

#[track_caller]
fn assert_not_blamed(game: &str, numbered_move: &str) {
    let verdict = verdict(game, numbered_move);
    assert!(!["$2", "$4", "$6"].iter().any(|glyph| verdict.contains(glyph)), "{game}: {verdict}");
}

#[test]
fn a_winner_who_allows_or_makes_a_third_repetition_blunders() {
    let allowed = set_up("3Q4/5ppk/4r2p/8/8/P6P/5PP1/6K1 w - - 0 40", QUEEN_CHECKS);
    assert_blunder(&allowed, "43. Qd8+", "draw by repetition");
    assert!(verdict(&allowed, "43... Kh7").contains("[%eval 0.00]"));
    let made = set_up("8/5ppk/4r2p/8/8/P6P/5PP1/3Q2K1 w - - 0 40", &format!("{QUEEN_CHECKS} 44. Qd3+"));
    assert_blunder(&made, "44. Qd3+", "draw by repetition");
}

#[test]
fn each_other_kind_of_draw_is_named() {
    assert_blunder(&set_up("8/8/4k3/8/8/3K4/P7/7R w - - 98 90", "90. Rh5 Kd6"), "90. Rh5", "fifty moves");
    assert_blunder(&set_up("7k/5K2/8/6Q1/8/8/8/8 w - - 0 60", "60. Qg6"), "60. Qg6", "stalemate");
    assert_blunder(&set_up("8/4P3/8/8/8/2k5/8/4K3 w - - 0 60", "60. e8=B"), "60. e8=B", "Neither side can mate");
}

#[test]
fn a_move_that_keeps_a_slower_mate_is_not_blamed() {
    for (fen, played) in [
        ("8/8/8/4K3/4Q3/8/3k4/8 w - - 0 1", "1. Qf3"),
        ("2Q2Q2/8/8/p6p/4k2P/P4pP1/5P2/6K1 w - - 0 1", "1. Qce8+"),
        ("r6r/pp4pp/3QR3/nk4q1/1b6/8/PP1P1PPP/R1BK4 w - - 0 1", "1. Re5+"),
        ("8/5p2/4k3/3n2P1/2KP4/5q2/8/8 b - - 0 1", "1... Qf5"),
    ] {
        let verdict = verdict(&set_up(fen, played), played);
        assert!(!verdict.contains('$') && !verdict.contains("forced mate"), "{fen}: {verdict}");
    }
}

#[test]
fn a_side_that_is_being_mated_gets_no_marks() {
    let moves = "48... hxg6 49. g5 a3 50. Kb3 Rb6 51. Ka2 b3+ 52. Ka1 b2+ 53. Ka2 b1=Q+ 54. Kxa3 Qb3#";
    let said = review(&set_up("2k1r3/5p1p/3rp1P1/3p4/pp4P1/8/2K5/8 b - - 0 48", moves), &["--player=White"]);
    assert!(said.contains("Inaccuracies: 0 Mistakes: 0 Blunders: 0"), "{said}");
}

#[test]
fn a_move_that_holds_a_drawn_ending_is_no_mistake() {
    for (fen, moves, played) in [
        ("6k1/6p1/5r2/8/3QK3/8/8/8 w - - 0 1", "1. Qd8+ Kh7 2. Ke5 Rh6 3. Kf5 Rf6+ 4. Qxf6 gxf6 5. Kxf6", "4. Qxf6"),
        ("8/5Pk1/4K1P1/p7/Pb6/3B4/8/8 b - - 0 1", "1... Bc5 2. Kd7 Bb4 3. Ke8 Bc5 4. f8=Q+ Bxf8 5. Kd7", "4. f8=Q+"),
        ("8/8/2P5/8/4K2k/8/8/6r1 w - - 0 1", "1. Kd4", "1. Kd4"),
        ("8/8/1p6/3k4/8/4P3/8/7K w - - 0 1", "1. Kg1", "1. Kg1"),
    ] {
        let verdict = verdict(&set_up(fen, moves), played);
        assert!(!verdict.contains("$2") && !verdict.contains("$4"), "{fen}: {verdict}");
    }
}

#[test]
fn theory_is_named_and_excused_unless_it_loses() {
    let scandinavian = "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qd8 4. d4 Nf6";
    assert_not_blamed(scandinavian, "1... d5");
    assert!(review(scandinavian, &[]).contains("B01 Scandinavian Defense"));
    assert_blunder("1. f3 e5 2. g4 Qh4#", "2. g4", "This allows mate in one: 2... Qh4#.");
}

#[test]
fn a_sound_gambit_has_no_mark_and_an_unsound_one_has() {
    assert_not_blamed("1. e4 e5 2. f4 exf4", "2. f4");
    assert!(verdict("1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5", "3. Nxe5").starts_with("$4"));
}

#[test]
fn an_opening_is_known_by_its_position_in_any_order_of_moves() {
    for moves in ["1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Rb1", "1. c4 e6 2. Nc3 Bb4 3. d4 Nf6 4. Rb1"] {
        let said = review(moves, &["--effort=1"]);
        assert!(said.contains("E20 Nimzo-Indian Defense. The game left theory with 4. Rb1."), "{said}");
    }
}

#[test]
fn a_sound_sacrifice_is_not_blamed_and_taking_it_is() {
    let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#";
    assert_not_blamed(legal, "5. Nxe5");
    assert!(verdict(legal, "5... Bxd1").contains("mate in two: 6. Bxf7+ Ke7 7. Nd5#."));
}

#[test]
fn no_win_is_thrown_away_where_the_fifty_moves_run_out_first() {
    let moves = "135. Kf5 Kf7 136. Rd7+ Ke8 137. Rg7 Kf8 138. Rd7";
    assert_not_blamed(&set_up("8/4k3/8/4K3/8/8/8/3R4 w - - 93 135", moves), "135. Kf5");
}

#[test]
fn a_blunder_is_told_by_its_pieces_and_squares() {
    let fork = set_up("6k1/pp1q1pp1/n6p/3N4/8/1Q5P/PP3PP1/6K1 b - - 0 25", "25... Qc6");
    assert_blunder(&fork, "25... Qc6", "the knight on e7 forks the king and the queen on c6");
    assert_blunder("1. e4 e6 2. d4 d5 3. Bg5", "3. Bg5", "This leaves the bishop on g5 undefended");
    assert_blunder(&set_up("3r2k1/p4ppp/8/8/8/8/1P3PPP/R5K1 w - - 0 28", "28. Rxa7"), "28. Rxa7", "back rank");
    let skewer = set_up("8/8/8/3k3r/8/8/8/R3K3 w - - 0 55", "55. Kf2");
    assert_blunder(&skewer, "55. Kf2", "the rook on a5 skewers the king and the rook on h5");
}

#[test]
fn one_move_in_a_repeated_position_is_one_lesson() {
    let said = review("1. e4 e5 2. Nf3 Qh4 3. Ng1 Qd8 4. Nf3 Qh4 5. Ng1 Qd8 6. Nf3 Nc6", &["--player=White"]);
    assert!(said.contains("3. Ng1??, 5. Ng1??") && said.matches("Lesson:").count() == 1, "{said}");
}
