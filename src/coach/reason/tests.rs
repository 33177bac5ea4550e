//! Reasons for given lines, so that no search has a say.

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Move};

use super::{Blame, Charge, Stance, Variation};
use crate::board::Game;
use crate::coach::{Score, Theme, Themes};
use crate::language::Language::{self, English, Russian};
use crate::search::score::mate_in;

/// A move with its two lines. The scores are the mover's, in centipawns or as a mate.
#[derive(Clone, Copy)]
struct Case {
    fen: &'static str,
    /// The move played, and its punishment.
    played: (&'static str, i32),
    better: (&'static str, i32),
    /// What a search would find in any other position that it is asked about.
    searched: &'static str,
}

fn line(game: &Game, text: &str) -> Option<Vec<Move>> {
    let mut game = game.clone();
    let play = |word: &str| {
        let legal = word.parse::<SanPlus>().unwrap().san.to_move(game.position()).ok()?;
        game.play(legal);
        Some(legal)
    };
    text.split_whitespace().map(play).collect()
}

impl Case {
    fn new(fen: &'static str, played: (&'static str, i32), better: (&'static str, i32)) -> Self {
        Self { fen, played, better, searched: "" }
    }

    fn blame(self) -> Blame {
        let game = Game::new(self.fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap());
        let played = line(&game, self.played.0).expect(self.played.0);
        let punishment = Variation { moves: played[1..].to_vec(), score: Score(-self.played.1) };
        let better = Variation { moves: line(&game, self.better.0).expect(self.better.0), score: Score(self.better.1) };
        let mut search = |game: &Game| Some(Variation { moves: line(game, self.searched)?, score: Score(900) });
        Blame::new(&game, played[0], &better, &punishment, Charge::Error, &mut search)
    }

    fn told(self, language: Language) -> String {
        let Blame { allowed, missed, .. } = self.blame();
        let allowed = allowed.map(|reason| reason.told(Stance::Allowed, &language));
        let missed = missed.map(|reason| reason.told(Stance::Missed, &language));
        allowed.into_iter().chain(missed).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn assert(self, themes: impl Into<Themes>, english: &str, russian: &str) {
        let Blame { allowed, missed, .. } = self.blame();
        assert_eq!([self.told(English), self.told(Russian)], [english, russian]);
        assert_eq!(allowed.or(missed).unwrap().themes(), themes.into());
    }
}

#[test]
fn a_draw_that_stood_before_the_move_is_not_told_as_its_result() {
    let played = ("Kf8 Kf6 Kg8 Kg6 Kf8 Re5 Kg8 Re8#", -mate_in(7));
    let case = Case::new("8/4R1k1/8/5K2/8/8/8/8 b - - 100 92", played, ("Kh6", 0));
    assert!(case.told(English).contains("Black could have claimed a draw instead"), "{}", case.told(English));
    assert!(case.told(Russian).contains("можно было потребовать ничью"), "{}", case.told(Russian));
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
fn a_threat_that_stood_before_the_move_is_told_as_ignored() {
    let fen = "r4rk1/2pn1ppp/p1np1b2/1p2p3/4P3/P1PPB1PP/BP1N1P2/R4RK1 b - - 0 16";
    let case = Case::new(fen, ("g6 Bd5 Ndb8 a4 Kg7", -700), ("Rab8 b4 a5 h4", -120));
    assert!(case.told(English).starts_with("This allows 17. Bd5: the bishop on d5 pins"), "{}", case.told(English));
    let case = Case { searched: "Bd5", ..case };
    assert!(case.told(English).starts_with("This ignores the threat of 17. Bd5: the"), "{}", case.told(English));
    assert!(case.told(Russian).starts_with("Этот ход не отражает угрозу 17. Сd5: слон"), "{}", case.told(Russian));
}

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
fn two_pieces_for_a_rook_and_a_pawn_are_a_gain() {
    let fen = "rn1qk2r/3nbpp1/b3p2p/p1PpP3/N7/1B1NB3/PP3PPP/R2Q1RK1 b kq - 0 14";
    let played = ("Nxe5 Nxe5 Bxf1 Qxf1 Bf6 Qb5+ Kf8 Ng4 Be7 Nb6 Ra6", -600);
    let told = Case::new(fen, played, ("O-O f4 Nc6 Rc1 Bh4 Kh1 Qe8", -130)).told(English);
    assert!(told.contains("White wins a bishop and a knight for a rook and a pawn"), "{told}");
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
fn nothing_is_invented_for_a_quiet_move() {
    let fen = "r4rk1/pp3ppp/2p5/8/8/2P5/PP3PPP/R4RK1 w - - 0 20";
    Case::new(fen, ("a3 h6 h3 a6", -110), ("h3 h6 a3 a6", 30)).assert(
        Themes::new(),
        "The strongest reply is 20... h6. The position goes from level to slightly better for Black.",
        "Сильнейший ответ — 20... h6. Игра была равной, а теперь у чёрных небольшой перевес.",
    );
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
fn a_skewer_is_named_even_if_the_loser_gives_up_the_queen() {
    let fen = "r2q1rk1/pp2bpp1/6bp/3p4/8/P2Q1P1P/1PBP1P2/R1B2RK1 w - - 0 17";
    let told = Case::new(fen, ("Qc3 Rc8 Bxg6 Rxc3 dxc3 fxg6 Be3 Qd7", -900), ("Qb3 Bxc2 Qxc2 Qd7", -400)).told(English);
    assert!(told.contains("the rook on c8 skewers the queen on c3 and the bishop on c2"), "{told}");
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
fn a_rook_that_hangs_is_told_before_a_later_skewer() {
    let fen = "8/p4Rp1/1kp1K1b1/3rP1Bp/3r4/P5P1/7P/R7 w - - 0 37";
    let played = ("Rb1+ Bxb1 Be3 c5 Bxd4 cxd4 Kxd5 Ba2+ Kxd4 Bxf7 g4", -750);
    let told = Case::new(fen, played, ("Rxg7 Re4 Bf4 Be8", 470)).told(English);
    assert!(told.starts_with("This allows 37... Bxb1: the rook on b1 is undefended. Black wins material."), "{told}");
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
fn what_is_taken_is_said_even_if_the_line_wins_nothing_for_good() {
    let fen = "2rq1rk1/p1p2pp1/1pB1p2p/4Q3/1P6/P2P4/2P2PPP/4R1K1 b - - 0 18";
    let told = Case::new(fen, ("f6 Qxe6+ Kh8 Qe7", -70), ("Qd6 b5 Rcd8 g3", 370)).told(English);
    assert!(told.starts_with("This allows 19. Qxe6+: the pawn on e6 is undefended."), "{told}");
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
fn a_trap_is_named_even_if_the_loser_gives_up_another_piece() {
    let fen = "4bnk1/5ppp/4p3/3pN3/pr1P2P1/3B1N2/R4PPK/8 b - - 0 26";
    let told = Case::new(fen, ("Ng6 Bxg6 hxg6 Kg3", -320), ("f6 Bxh7+ Kxh7 Nd3", 280)).told(English);
    assert!(told.contains("26... f6: the knight on e5 is trapped"), "{told}");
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
