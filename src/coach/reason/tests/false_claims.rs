//! What a line seems to show, and a reason must not say.

use super::Case;
use crate::coach::Themes;
use crate::language::Language::{English, Russian};
use crate::search::score::mate_in;

#[test]
fn a_draw_that_stood_before_the_move_is_not_told_as_its_result() {
    let played = ("Kf8 Kf6 Kg8 Kg6 Kf8 Re5 Kg8 Re8#", -mate_in(7));
    let case = Case::new("8/4R1k1/8/5K2/8/8/8/8 b - - 100 92", played, ("Kh6", 0));
    assert!(case.told(English).contains("Black could have claimed a draw instead"), "{}", case.told(English));
    assert!(case.told(Russian).contains("можно было потребовать ничью"), "{}", case.told(Russian));
}

#[test]
fn the_trade_that_ends_a_level_game_is_not_why_a_missed_win_was_bad() {
    let played = ("Kf2 Kc6 Rc1+ Rc5 Rxc5+ Kxc5", 0);
    let told = Case::new("8/8/8/3k3r/8/8/8/R3K3 w - - 0 55", played, ("Ra5+ Kd6 Rxh5 Ke6", 900)).told(English);
    assert!(told.contains("skewers") && !told.contains("allows"), "{told}");
}

#[test]
fn an_even_trade_is_not_told_as_a_piece_lost_because_the_better_line_trades_it_too() {
    let played = ("Rxf4 axb4 cxb4 c5 h5 Kg2", 254);
    let better = ("Bxd2 Bxd2 Nxd2 Nxd2 Rxd2 Kg3 Kf7", 600);
    let told = Case::new("6k1/p5pp/8/2p5/1bP1nB2/PN1p3K/3P1r1P/R7 b - - 1 28", played, better).told(English);
    assert!(!told.contains("White wins a bishop") && told.contains("Bxd2"), "{told}");
}

#[test]
fn a_square_that_a_knight_leaves_at_once_is_no_post() {
    let better = ("Nh6+ Kh8 Nf7+ Kg7 Ng5+ Kg6 Nxh3 gxh3", 0);
    let told =
        Case::new("6k1/3R4/8/5N1p/1p3np1/7r/2KP4/8 w - - 2 41", ("Rb7 b3+ Kb2 Nd3+", -300), better).told(English);
    assert!(!told.contains("post on h6"), "{told}");
}

#[test]
fn nothing_is_invented_for_a_quiet_move() {
    let fen = "r4rk1/pp3ppp/2p5/8/8/2P5/PP3PPP/R4RK1 w - - 0 20";
    Case::new(fen, ("a3 h6 h3 a6", -110), ("h3 h6 a3 a6", 30)).assert(
        Themes::new(),
        "The strongest reply is 20... h6. The position goes from level to slightly better for Black.",
        "Сильнейший ответ — 20... h6. Игра была равной, а теперь у чёрных небольшой перевес.",
    );
}

#[test]
fn a_piece_is_not_won_because_the_loser_declines_to_take_back() {
    let fen = "2kr1b1r/1pq1ppp1/pQ1p2p1/3P4/2P1P1b1/5NN1/3B2PP/5RK1 w - - 0 22";
    let case = Case::new(fen, ("Qa7 Bxf3 Be3 Qb8 Qb6 Bg4 Qb3 Qc7", -400), ("Qxc7+ Kxc7 Ng5 Rc8", -100));
    let told = Case { searched: "Qc5+ Qxc5+ dxc5 e5 e6", ..case }.told(English);
    assert!(!told.contains("wins a knight"), "{told}");
}

#[test]
fn a_piece_that_was_traded_does_not_go_back() {
    let fen = "r2qk2r/pppbbpp1/3p3p/3PP2n/2B5/2N1QN2/PPP2PPP/R4RK1 b kq - 0 13";
    let told = Case::new(fen, ("Bg5 Nxg5 Qxg5 f4 Qe7 Be2", -500), ("dxe5 Qxe5 Nf6 Rfe1", -250)).told(English);
    assert!(!told.contains("the bishop has to go back"), "{told}");
}

#[test]
fn a_pawn_that_is_taken_en_passant_is_not_called_undefended() {
    let fen = "8/4b1p1/7p/1ppk1P2/5P2/2P2K2/PP5P/3N4 b - - 0 28";
    let told = Case::new(fen, ("g5 fxg6 Ke6 Ne3 Bf8 Ke4", -900), ("c4 Ne3+ Kd6 Ke4", -500)).told(English);
    assert!(told.contains("the pawn on g5 is taken en passant"), "{told}");
}

#[test]
fn a_pawn_that_the_loser_offers_is_not_won() {
    let fen = "rnbqkbnr/pp1p1ppp/2p5/4p3/3PP3/2N5/PPP2PPP/R1BQKBNR b KQkq - 1 3";
    let told = Case::new(fen, ("exd4 Qxd4 d5 exd5 Nf6 Bg5 Be7", -250), ("d6 Nf3 Qc7 a4", -80)).told(English);
    assert!(!told.contains("wins a pawn"), "{told}");
}

#[test]
fn a_pawn_that_promotes_and_is_taken_at_once_does_not_go_on_to_promote() {
    let told =
        Case::new("1r4k1/P7/8/8/8/8/6K1/8 w - - 0 50", ("Kg3 Ra8 Kg4", -900), ("a8=Q Rxa8 Kg3", -400)).told(English);
    assert!(!told.is_empty() && !told.contains("goes on to promote"), "{told}");
}

#[test]
fn a_drawn_pawn_ending_suits_no_one() {
    let played = ("Ne5 Bxe5 dxe5 Kxe5 Ke3 Kd5 Kd3 b5", 0);
    let told = Case::new("8/8/1p1b4/p4k2/3P4/1P1N1K2/P7/8 w - - 3 50", played, ("Nb2 b5 Ke3 Ke6", 150)).told(English);
    assert!(told.contains("only a draw") && !told.contains("suits"), "{told}");
}

#[test]
fn a_piece_that_can_be_shielded_is_not_trapped() {
    let fen = "r1bqkb1r/ppp2ppp/2np1n2/8/2NPp3/4P3/PPP2PPP/RNBQKB1R w KQkq - 0 6";
    let told = Case::new(fen, ("Nbd2 d5 Na3 Bg4 Be2 Bxe2 Qxe2", -120), ("Ncd2 d5 c4 Bb4", 0)).told(English);
    assert!(!told.contains("trapped"), "{told}");
}

#[test]
fn a_cause_that_both_lines_have_is_not_told() {
    let fen = "r2q1rk1/pp3ppp/2n2n2/3p2B1/8/2P2N2/PP3PPP/R2Q1RK1 b - - 0 12";
    let told = Case::new(fen, ("Qd7 Bxf6 gxf6 Re1", -120), ("Qc7 Bxf6 gxf6 Re1", 0)).told(English);
    assert!(!told.contains("doubled") && !told.contains("cover"), "{told}");
}

#[test]
fn a_piece_that_comes_back_after_a_check_between_the_captures_is_not_won() {
    let fen = "r1b1kb1r/pp3ppp/2p2q2/4n3/2p1N3/4P1P1/PP3PBP/R2QK1NR b KQkq - 1 10";
    let told = Case::new(fen, ("Nd3+ Qxd3 Bb4+ Kf1 cxd3 Nxf6+ gxf6 a3 Ba5", 120), ("Qe7 Kf1 Bf5", 450)).told(English);
    assert!(!told.contains("wins a knight"), "{told}");
}

#[test]
fn no_piece_is_said_to_be_won_in_a_level_position() {
    let fen = "rn2k2r/pp3ppp/3bpn2/2p1N3/3qPB2/2NP4/PPP2PPP/R2QK2R w KQkq - 5 12";
    let told =
        Case::new(fen, ("Nb5 Qb4+ Nc3 Qxb2 Nc4 Qxc3+ Bd2 Qd4", 0), ("Nf3 Bxf4 Nxd4 cxd4 Ne2", 870)).told(English);
    assert!(!told.contains("Black wins") && told.contains("12. Nf3"), "{told}");
}

#[test]
fn a_man_that_both_lines_take_was_not_missed() {
    let fen = "3rb2r/ppk3p1/3bn3/nP1P3p/2p3P1/N1P4P/P4P2/R2Q2K1 w - - 0 24";
    let told = Case::new(fen, ("dxe6 Bxa3 Qe2", -550), ("Qa4 b6 dxe6 a6", -240)).told(English);
    assert!(told.starts_with("This leaves the knight on a3 undefended") && !told.contains("would win"), "{told}");
}

#[test]
fn a_gain_that_the_score_does_not_bear_out_is_not_claimed() {
    let fen = "rnb1kbnr/pp3ppp/2pqp3/3P4/3P4/5N2/PPP2PPP/RNBQKB1R w KQkq - 0 5";
    let told = Case::new(fen, ("Ne5 exd5 Bd3 Nd7 O-O Nxe5 Re1 Qd8", 80), ("Nc3 Nf6", 200)).told(English);
    assert!(!told.contains("knight"), "{told}");
}

#[test]
fn a_man_who_has_just_come_by_a_capture_is_no_defender_that_is_removed() {
    let fen = "2r2rk1/p2p1ppp/bp1B2n1/5q2/3Q4/2P3P1/PP3PBP/R3R1K1 b - - 0 20";
    let case = Case::new(fen, ("Rc4 Qd5 Qxd5 Bxd5 Rfc8 Bxc4 Bxc4 b3", -900), ("Rfe8 c4 Re6 b3", -400));
    let told = case.told(English);
    assert!(told.contains("wins the exchange") && !told.contains("defender"), "{told}");
}

#[test]
fn a_piece_that_is_given_back_after_some_checks_is_counted() {
    let fen = "8/2bQ2pp/4p1k1/3pqp2/5R2/P5P1/3r1P1P/1R4K1 w - - 0 30";
    let played = ("Rb7 Qa1+ Kg2 Bxf4 Qf7+ Kh6 Qxe6+ Qf6 Qxf6+ gxf6 gxf4", 0);
    let told = Case::new(fen, played, ("Rfb4 h6 Rc1 Ba5", 370)).told(English);
    assert!(told.contains("30... Qa1+") && !told.contains("wins a rook."), "{told}");
}

#[test]
fn a_bishops_check_that_is_blocked_catches_no_king_in_the_centre() {
    let fen = "rnbqkbnr/ppp2ppp/4p3/3P4/8/5N2/PPPP1PPP/RNBQKB1R b KQkq - 0 3";
    let told = Case::new(fen, ("exd5 Bb5+ c6 Ba4 Nf6 O-O", -200), ("Qxd5 Nc3 Qd8 d4", -20)).told(English);
    assert!(!told.contains("caught in the centre"), "{told}");
}

#[test]
fn a_piece_that_the_other_side_sacrifices_for_pawns_is_not_won() {
    let fen = "r1b1r1k1/pp2ppb1/2qp1npp/2p2P2/4P1P1/2NP1N1P/PPP5/R1B1QRK1 b - - 0 12";
    let case = Case::new(fen, ("e6 fxg6 fxg6 Qh4 Nh7", -560), ("b5 Bxh6 Bxh6 fxg6 Bf4 Ne2 Be5", -100));
    assert!(!case.told(English).contains("win a bishop"), "{}", case.told(English));
}
