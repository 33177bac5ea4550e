//! Mates, motifs and material.

use super::Case;
use crate::coach::{Theme, Themes};
use crate::language::Language::{English, Russian};
use crate::search::score::mate_in;

#[test]
fn a_threat_that_stood_before_the_move_is_told_as_ignored() {
    let fen = "r4rk1/2pn1ppp/p1np1b2/1p2p3/4P3/P1PPB1PP/BP1N1P2/R4RK1 b - - 0 16";
    let case = Case::new(fen, ("g6 Bd5 Ndb8 a4 Kg7", -700), ("Rab8 b4 a5 h4", -120));
    assert!(case.told(English).starts_with("This allows 17. Bd5: the bishop on d5 pins"), "{}", case.told(English));
    let case = Case { searched: "Bd5", ..case };
    assert!(case.told(English).starts_with("This ignores the threat of 17. Bd5: the"), "{}", case.told(English));
    assert!(case.told(Russian).starts_with("Этот ход не отражает угрозу 17. Сd5: слон"), "{}", case.told(Russian));
}

#[test]
fn two_pieces_for_a_rook_and_a_pawn_are_a_gain() {
    let fen = "rn1qk2r/3nbpp1/b3p2p/p1PpP3/N7/1B1NB3/PP3PPP/R2Q1RK1 b kq - 0 14";
    let played = ("Nxe5 Nxe5 Bxf1 Qxf1 Bf6 Qb5+ Kf8 Ng4 Be7 Nb6 Ra6", -600);
    let told = Case::new(fen, played, ("O-O f4 Nc6 Rc1 Bh4 Kh1 Qe8", -130)).told(English);
    assert!(told.contains("White wins a bishop and a knight for a rook and a pawn"), "{told}");
}

#[test]
fn a_back_rank_mate() {
    Case::new("3r2k1/p4ppp/8/8/8/8/1P3PPP/R5K1 w - - 0 28", ("Rxa7 Rd1#", -mate_in(1)), ("Kf1 Rd7", 0)).assert(
        Theme::Mate | Theme::BackRankMate,
        "This allows mate in one: 28... Rd1#. The king on g1 is shut in on the back rank.",
        "Теперь чёрные ставят мат в один ход: 28... Лd1#. Король на g1 заперт на последней горизонтали.",
    );
}

#[test]
fn a_hanging_piece_allowed_and_missed() {
    let fen = "rnbqkbnr/ppp2ppp/4p3/3p4/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 3";
    Case::new(fen, ("Bg5 Qxg5 Nf3 Qd8", -600), ("Nc3 Nf6", 30)).assert(
        Theme::HangingPiece,
        "This leaves the bishop on g5 undefended, and 3... Qxg5 takes it.",
        "Слон на g5 остаётся без защиты, и соперник его забирает: 3... Фxg5.",
    );
    let fen = "rnbqkbnr/ppp2ppp/4p3/3p2B1/3PP3/8/PPP2PPP/RN1QKBNR b KQkq - 1 3";
    Case::new(fen, ("Be7 Bxe7 Qxe7 e5", -20), ("Qxg5 Nf3 Qd8", 600)).assert(
        Theme::HangingPiece,
        "Black could have played 3... Qxg5: the bishop on g5 is undefended.",
        "Можно было сыграть 3... Фxg5: слон на g5 не защищён.",
    );
}

#[test]
fn a_fork() {
    let fen = "6k1/pp1q1pp1/n6p/3N4/8/1Q5P/PP3PP1/6K1 b - - 0 25";
    Case::new(fen, ("Qc6 Ne7+ Kf8 Nxc6 bxc6 Kh2", -900), ("Nc5 Qc4", 0)).assert(
        Theme::Fork,
        "This allows 26. Ne7+: the knight on e7 forks the king and the queen on c6. White wins the queen for a knight.",
        "Теперь следует 26. Кe7+: вилка — конь на e7 нападает сразу на короля и ферзя на c6. \
        Белые выигрывают ферзя за коня.",
    );
}

#[test]
fn a_pin_even_if_a_rook_is_given_to_end_it() {
    let fen = "2rr2k1/5ppp/1p2p3/pP1qP3/Pb3P2/3Q3P/1B4P1/R1R3K1 w - - 0 26";
    Case::new(fen, ("Qe3 Bc5 Rxc5 Rxc5 Qf2", -480), ("Qxd5 exd5 Bd4", 140)).assert(
        Theme::Pin,
        "This allows 26... Bc5: the bishop on c5 pins the queen on e3 to the king. Black wins the exchange.",
        "Теперь следует 26... Сc5: слон на c5 связывает ферзя на e3, за которым стоит король. \
        Чёрные выигрывают качество.",
    );
}

#[test]
fn a_skewer() {
    Case::new("8/8/8/3k3r/8/8/8/R3K3 w - - 0 55", ("Kf2 Rf5+ Ke3", 0), ("Ra5+ Ke4 Rxh5 Kf3", 2000)).assert(
        Theme::Skewer,
        "White could have played 55. Ra5+: the rook on a5 skewers the king and the rook on h5. White would win a rook.",
        "Можно было сыграть 55. Лa5+: сквозной удар — ладья на a5 нападает на короля, за которым стоит ладья на h5. \
        Белые выигрывали ладью.",
    );
}

#[test]
fn a_discovered_attack() {
    let fen = "r4rk1/p2n1pp1/4qn1p/8/2PpN2B/8/P1Q2PPP/1R2R1K1 b - - 4 20";
    Case::new(fen, ("Rac8 Nxf6+ Nxf6 Rxe6 fxe6 f3", -680), ("Rfe8 f3", 0)).assert(
        Theme::DiscoveredAttack,
        "This allows 21. Nxf6+: the rook on e1 makes a discovered attack on the queen on e6. \
        White wins the queen for a rook.",
        "Теперь следует 21. Кxf6+: вскрытое нападение — ладья на e1 атакует ферзя на e6. \
        Белые выигрывают ферзя за ладью.",
    );
}

#[test]
fn a_trapped_piece() {
    let fen = "r1bqk2r/ppppppbp/2n3p1/1P6/2PPn3/8/PB3PPP/RN1QKBNR b KQkq - 0 6";
    Case::new(fen, ("Nb4 a3 Nc6 bxc6 bxc6 Bd3", -190), ("Na5 Nf3", 140)).assert(
        Theme::TrappedPiece,
        "This allows 7. a3: the knight on b4 is trapped. White wins a knight.",
        "Теперь следует 7. a3: конь на b4 в ловушке. Белые выигрывают коня.",
    );
}

#[test]
fn a_deflection() {
    let fen = "2kr3r/pp1n1pp1/2p1pn1p/2b2q2/2B2B2/2N2Q1P/PPP4P/R4R1K b - - 6 17";
    Case::new(fen, ("g5 Qxc6+ bxc6 Ba6#", -mate_in(3)), ("Nb6 Bd3", 300)).assert(
        Theme::Mate,
        "This allows mate in two: 18. Qxc6+ bxc6 19. Ba6#. The pawn on b7 is deflected from guarding a6.",
        "Теперь белые ставят мат в два хода: 18. Фxc6+ bxc6 19. Сa6#. Пешка на b7 отвлекается от защиты поля a6.",
    );
}

#[test]
fn the_removal_of_a_defender() {
    let fen = "r2qkb1r/ppp2p2/4pn2/4B1Np/3Pb1p1/8/PPP2PPP/R2Q1RK1 b kq - 0 15";
    Case::new(fen, ("Rg8 Bxf6 Qxf6 Nxe4 Qf5", 90), ("Bc6 f4", 400)).assert(
        Theme::CapturingDefender,
        "This allows 16. Bxf6: it removes the knight on f6, the defender of the bishop on e4. White wins a knight.",
        "Теперь следует 16. Сxf6: уничтожение защиты — без коня на f6 слона на e4 не удержать. Белые выигрывают коня.",
    );
}

#[test]
fn a_promotion() {
    Case::new("8/8/8/7k/8/8/p7/2R3K1 w - - 0 60", ("Rc5+ Kg4 Kg2 a1=Q Rc4+", -900), ("Ra1 Kg4", 900)).assert(
        Theme::Promotion,
        "This allows 60... Kg4 61. Kg2 a1=Q: the pawn promotes on a1.",
        "Теперь следует 60... Крg4 61. Крg2 a1=Ф: пешка превращается на a1.",
    );
}

#[test]
fn a_perpetual_check() {
    let fen = "4r1k1/p4p1p/6p1/3p4/1Q6/2P2q2/P4P1P/R1B3K1 w - - 0 21";
    Case::new(fen, ("Be3 Rxe3 fxe3 Qxe3+ Kg2 Qe2+ Kh1 Qf3+ Kg1 Qe3+ Kf1", 0), ("Bh6 Qh3", 280)).assert(
        Themes::new(),
        "This allows 21... Rxe3 22. fxe3 Qxe3+: the king on g1 cannot escape perpetual check, which is a draw.",
        "Теперь следует 21... Лxe3 22. fxe3 Фxe3+: королю на g1 не уйти от вечного шаха, и это ничья.",
    );
}

#[test]
fn a_capture_that_best_play_declines_is_answered() {
    let fen = "6k1/pp1q2bp/2pp1rp1/4n3/2P3P1/3PB2P/PP1Q2BK/3R4 w - - 0 22";
    let case = Case::new(fen, ("Rf1 Rxf1 Qe2 Rf8", -640), ("Kh1 b6", 0));
    Case { searched: "Nf3+ Kg2 Nxd2 Bxd2 a6", ..case }.assert(
        Theme::Fork,
        "This allows 22... Rxf1: Black wins a rook. \
        If 23. Bxf1, then 23... Nf3+: the knight on f3 forks the king and the queen on d2.",
        "Теперь следует 22... Лxf1: чёрные выигрывают ладью. \
        На 23. Сxf1 следует 23... Кf3+: вилка — конь на f3 нападает сразу на короля и ферзя на d2.",
    );
}

#[test]
fn a_skewer_is_named_even_if_the_loser_gives_up_the_queen() {
    let fen = "r2q1rk1/pp2bpp1/6bp/3p4/8/P2Q1P1P/1PBP1P2/R1B2RK1 w - - 0 17";
    let told = Case::new(fen, ("Qc3 Rc8 Bxg6 Rxc3 dxc3 fxg6 Be3 Qd7", -900), ("Qb3 Bxc2 Qxc2 Qd7", -400)).told(English);
    assert!(told.contains("the rook on c8 skewers the queen on c3 and the bishop on c2"), "{told}");
}

#[test]
fn a_rook_that_hangs_is_told_before_a_later_skewer() {
    let fen = "8/p4Rp1/1kp1K1b1/3rP1Bp/3r4/P5P1/7P/R7 w - - 0 37";
    let played = ("Rb1+ Bxb1 Be3 c5 Bxd4 cxd4 Kxd5 Ba2+ Kxd4 Bxf7 g4", -750);
    let told = Case::new(fen, played, ("Rxg7 Re4 Bf4 Be8", 470)).told(English);
    assert!(told.starts_with("This allows 37... Bxb1: the rook on b1 is undefended. Black wins material."), "{told}");
}

#[test]
fn what_is_taken_is_said_even_if_the_line_wins_nothing_for_good() {
    let fen = "2rq1rk1/p1p2pp1/1pB1p2p/4Q3/1P6/P2P4/2P2PPP/4R1K1 b - - 0 18";
    let told = Case::new(fen, ("f6 Qxe6+ Kh8 Qe7", -70), ("Qd6 b5 Rcd8 g3", 370)).told(English);
    assert!(told.starts_with("This allows 19. Qxe6+: the pawn on e6 is undefended."), "{told}");
}

#[test]
fn a_trap_is_named_even_if_the_loser_gives_up_another_piece() {
    let fen = "4bnk1/5ppp/4p3/3pN3/pr1P2P1/3B1N2/R4PPK/8 b - - 0 26";
    let told = Case::new(fen, ("Ng6 Bxg6 hxg6 Kg3", -320), ("f6 Bxh7+ Kxh7 Nd3", 280)).told(English);
    assert!(told.contains("26... f6: the knight on e5 is trapped"), "{told}");
}
