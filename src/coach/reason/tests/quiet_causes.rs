//! What a move spoils where nothing is won at once.

use super::Case;
use crate::coach::Themes;
use crate::language::Language::{English, Russian};

#[test]
fn the_better_move_is_told_by_how_it_meets_the_punishment() {
    let fen = "r4rk1/2pn1ppp/p1np1b2/1p2p3/4P3/P1PPB1PP/BP1N1P2/R4RK1 b - - 0 16";
    let case = Case { searched: "Ne7", ..Case::new(fen, ("g6 Bd5 Ndb8 a4 Kg7", -700), ("Rab8 b4 a5 h4", -120)) };
    let [english, russian] = [English, Russian].map(|language| case.told(language));
    assert!(english.ends_with("Stronger was 16... Rab8, to meet 17. Bd5 with 17... Ne7."), "{english}");
    assert!(russian.ends_with("Сильнее было 16... Лab8, чтобы на 17. Сd5 ответить 17... Кe7."), "{russian}");
}

#[test]
fn an_attack_on_a_piece_is_told_before_what_it_leads_to() {
    let fen = "r1bqk1nr/pp1pppbp/2n3p1/8/3p4/5NP1/PPP1PPBP/RNBQ1RK1 w kq - 0 6";
    let played = ("Bf4 e5 Bg5 f6 Bc1 d5 c3 dxc3 Nxc3 Be6", -220);
    let told = Case::new(fen, played, ("c3 dxc3 Nxc3 Nf6 Qa4 O-O Nd4 Nxd4 Qxd4 d6", -100)).told(English);
    assert!(told.starts_with("This allows 6... e5: the pawn on e5 drives away the bishop on f4"), "{told}");
}

#[test]
fn a_rook_cuts_the_king_off() {
    let case = Case::new("7R/6rp/2k5/7K/6P1/8/8/8 w - - 0 52", ("g5 Kd7 Kh6 Re7", 10), ("Rd8 Kc5 g5 Kc6 Kh6", 200));
    assert!(case.told(English).contains("the rook on d8 cuts Black's king off"), "{}", case.told(English));
    assert!(case.told(Russian).contains("ладья на d8 отрезает короля чёрных"), "{}", case.told(Russian));
}

#[test]
fn two_pieces_put_pressure_on_a_pawn() {
    let fen = "rq3rk1/4ppnp/2pp1npQ/p7/1p1PP3/5NNP/PPP2PP1/R4RK1 b - - 0 16";
    let case = Case::new(fen, ("e5 Ng5 Qc7 f4 Rae8", -320), ("Kh8 e5 Ng8 Qd2 dxe5 Nxe5", -130));
    assert!(case.told(English).contains("put pressure on the pawn on h7"), "{}", case.told(English));
    assert!(case.told(Russian).contains("давят на пешку на h7"), "{}", case.told(Russian));
}

#[test]
fn a_king_that_can_no_longer_castle() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    Case::new(fen, ("Ke2 Nf6 d3 d5", -110), ("Nf3 Nc6", 30)).assert(
        Themes::new(),
        "White's king can no longer castle. This allows 2... Nf6: the knight on f6 attacks the pawn on e4.",
        "Король белых теряет рокировку. Теперь следует 2... Кf6: конь на f6 нападает на пешку на e4.",
    );
}

#[test]
fn each_family_of_quiet_causes_is_told() {
    let cases = [
        (
            "r2qk2r/ppp2ppp/3p1b2/4p3/2P1P3/5Q1P/PP3PP1/RN2K2R b KQkq - 0 12",
            "c5 Nc3 O-O Nd5 Bg5",
            "c6 Nc3 O-O O-O Qb6",
            "No pawn can guard d5 any more, and White's knight will go there.",
        ),
        (
            "r1bqkbnr/pp1ppppp/2n5/2p5/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3",
            "Qh5 e6 Nf3 Nf6 Qh4 Be7",
            "Nf3 e6 O-O Nf6 Nc3 Be7",
            "The queen on h5 is out too early",
        ),
        (
            "r1bq1rk1/ppp2ppp/2n5/8/8/3B1N2/PPP2PPP/R2Q1RK1 b - - 0 12",
            "g5 Qd2 f6 Rad1",
            "h6 Qd2 Qf6 Rad1",
            "The king on g8 loses part of its pawn cover.",
        ),
        (
            "rnbqkbnr/pp2pppp/2p5/3p4/3PP3/2N5/PPP2PPP/R1BQKBNR b KQkq - 1 3",
            "Nf6 e5 Ng8 Bd3",
            "dxe4 Nxe4 Bf5 Ng3",
            "the pawn on e5 drives the knight on f6 back to g8",
        ),
        (
            "r7/bpp3p1/p1n1kn2/4p2r/1P1pP2P/P1PP4/5P2/RN2KB1R w KQ - 0 17",
            "Be2 Rh7 Rg1 dxc3 Nxc3",
            "c4 Rah8 Nd2 Ke7 Be2",
            "the bishop on a7 is shut out of play",
        ),
        (
            "r2q1rk1/pp3ppp/2n2n2/3p2B1/8/2P2N2/PP3PPP/R2Q1RK1 b - - 0 12",
            "Qd7 Bxf6 gxf6 Re1",
            "h6 Bh4 Re8 Re1",
            "Black is left with doubled pawns on f6 and f7",
        ),
        (
            "4r1k1/5ppp/8/8/8/P7/5PPP/3R1K2 b - - 0 30",
            "h6 a4 Kf8 a5",
            "Ra8 Ra1 Ra4 Ke2",
            "the passed pawn advances to a4",
        ),
        (
            "4r1k1/5ppp/8/8/8/P7/5PPP/4RK2 b - - 0 30",
            "Rxe1+ Kxe1 Kf8 Kd2",
            "Ra8 Ra1 Ra4 Ke2",
            "the pawn ending suits White",
        ),
        (
            "6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/6K1 w - - 0 30",
            "a3 Kf8 h3 Ke7 b3 Ke6",
            "Kf1 Kf8 Ke2 Ke7 Ke3 Ke6",
            "White's king becomes active, and gets to e2",
        ),
    ];
    let told =
        cases.map(|(fen, played, better, cause)| (Case::new(fen, (played, -120), (better, 120)).told(English), cause));
    let untold = Vec::from_iter(told.iter().filter(|(told, cause)| !told.contains(cause)));
    assert!(untold.is_empty(), "{untold:#?}");
}

#[test]
fn a_tempo_is_told_with_what_it_wins() {
    let fen = "r3k3/1p3p2/1Pp1p3/P1QrP3/3P3p/4q2P/6P1/R2R3K w - - 3 33";
    let played = ("Qb4 Rb5 Qc4 Rbxa5 Rxa5 Rxa5 Qc2 Qh6 Rf1 Qg6 Qf2", 100);
    let told = Case::new(fen, played, ("Qc2 Rad8 Qb2 Kf8 Qb4+ Kg7 Ra3 Qe2 Raa1", 300)).told(English);
    assert!(told.contains("Rbxa5") && told.contains("the pawn on a5 falls"), "{told}");
}

#[test]
fn what_the_move_itself_spoils_is_told_in_both_languages() {
    let cases = [
        (
            "r3k2r/pbpq3p/1pnppnp1/5p2/2PN3P/BPPBP1Q1/P4PP1/R3K2R b KQkq - 1 12",
            "Nxd4 cxd4 O-O-O Bb2",
            "Ne5 Be2 O-O-O f3",
            ["undoubles White's pawns", "избавляет белых от сдвоенных пешек"],
        ),
        (
            "r4b1r/pp3p1p/2k1p1p1/2p4n/2N1P3/4BP2/PPP3PP/R2R2K1 b - - 0 16",
            "Bg7 g4 Nf6 e5",
            "f6 g4 Ng7 g5",
            [
                "the bishop on g7 blocks the retreat of the knight on h5",
                "слон на g7 отнимает поле отступления у коня на h5",
            ],
        ),
        (
            "rnbqkbnr/pppp1ppp/8/4p3/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2",
            "f6 Bc4 Nc6 Nf3 d6",
            "exd4 Qxd4 Nc6 Qe3",
            ["keeps Black's king from castling", "не даёт королю чёрных рокировать"],
        ),
        (
            "r2q1rk1/4bpp1/p2p3p/1p1np3/4P3/4QN1P/PPP2PP1/3R1RK1 w - - 0 21",
            "exd5 Qd7 Qe2 f5",
            "Rxd5 Qa5 a3 Rfc8",
            ["The pawn blocks d5", "Пешка закрывает поле d5"],
        ),
        (
            "r5k1/p1Q2pp1/1p2p1qp/3b4/8/2P3N1/P4PPP/3R2K1 w - - 0 21",
            "c4 Qc2 Rd4 Qc1+ Nf1 b5",
            "h3 Bxa2 Qb7 Rf8",
            ["the king on g1 has no escape square", "у короля на g1 нет форточки"],
        ),
        (
            "8/5p2/8/p4k1p/1p1P1P1P/1P3K2/P7/8 w - - 0 43",
            "Ke3 Ke6 Kd3 Kd5 Ke3",
            "d5 Kf6 Ke4 Ke7",
            ["blockades the passed pawn on d4", "блокирует проходную пешку на d4"],
        ),
    ];
    let mut untold = Vec::new();
    for (fen, played, better, causes) in cases {
        let told = [English, Russian].map(|language| Case::new(fen, (played, -120), (better, 120)).told(language));
        untold.extend(told.into_iter().zip(causes).filter(|(told, cause)| !told.contains(cause)));
    }
    assert!(untold.is_empty(), "{untold:#?}");
}

#[test]
fn a_knights_goal_is_told_only_if_it_is_one_more_step_away() {
    let fen = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQ1RK1 w - - 0 7";
    let told = |better| Case::new(fen, ("a3 a6 h3 h6 Kh1 Kh8 Kh2 Kg8", -120), (better, 120)).told(English);
    let [near, far] = ["Nh4 a6 Nf5 h6 Kh1 Kh8 a3 Kg8", "Ne1 a6 Nc2 h6 Ne3 Kh8 Nf5 Kg8"].map(told);
    assert!(near.contains("on its way to f5") && !far.contains("on its way"), "{near}\n{far}");
}
