//! Positions and moves as the page takes and sends them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, CastlingSide, Chess, Color, Move, Position, Role, attacks};

use super::refusal::Refusal;
use crate::board::{Game, parse_fen, parse_pasted_fen, to_fen};
use crate::coach::{LONGEST_GAME_PLIES, Notation, Score};
use crate::language::Language;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Color"))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::from_white(matches!(side, Side::White))
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = r#"`${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`"#))]
pub struct Square(String);

impl From<shakmaty::Square> for Square {
    fn from(square: shakmaty::Square) -> Self {
        Self(square.to_string())
    }
}

/// A piece's id in pieces.svg.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = r#"`${"w" | "b"}${"K" | "Q" | "R" | "B" | "N" | "P"}`"#))]
pub struct Piece(String);

impl From<shakmaty::Piece> for Piece {
    fn from(piece: shakmaty::Piece) -> Self {
        Self(format!("{}{}", piece.color.char(), piece.role.upper_char()))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagram {
    #[cfg_attr(test, ts(type = "Partial<Record<Square, Piece>>"))]
    pieces: BTreeMap<Square, Piece>,
    turn: Side,
    check: Option<Square>,
}

impl Diagram {
    pub fn new(position: &Chess) -> Self {
        let king = position.board().king_of(position.turn());
        Self {
            pieces: position.board().iter().map(|(square, piece)| (square.into(), piece.into())).collect(),
            turn: position.turn().into(),
            check: king.filter(|_| position.is_check()).map(Square::from),
        }
    }
}

/// A move with the position after it, so that the page can show it without asking.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    uci: String,
    san: String,
    number: u32,
    piece: Piece,
    from: Square,
    to: Square,
    /// The squares that the piece may be put on to make the move: castling can have two.
    targets: Vec<Square>,
    promotion: Option<Piece>,
    captures: bool,
    after: Diagram,
}

impl Step {
    pub fn new(position: &Chess, legal: Move, language: Language) -> Self {
        let mover = position.turn();
        let landing = landing(position, legal);
        let mut after = position.clone();
        after.play_unchecked(legal);
        let targets = [Some(legal.to()), (landing != legal.to()).then_some(landing)];
        Self {
            uci: uci(legal),
            san: language.move_name(position, legal),
            number: position.fullmoves().get(),
            piece: legal.role().of(mover).into(),
            from: legal.from().unwrap_or(landing).into(),
            to: landing.into(),
            targets: targets.into_iter().flatten().map(Square::from).collect(),
            promotion: legal.promotion().map(|role| role.of(mover).into()),
            captures: legal.is_capture(),
            after: Diagram::new(&after),
        }
    }
}

/// The square on which the piece is shown to land. For castling it is the king's new square, unless a plain king's move
/// would look the same: then it is the rook's square.
fn landing(position: &Chess, legal: Move) -> shakmaty::Square {
    let king_to = legal.castling_side().map(|wing| wing.king_to(position.turn()));
    king_to.filter(|&to| legal.from().is_some_and(|from| from.distance(to) > 1)).unwrap_or(legal.to())
}

pub fn steps(start: &Chess, moves: &[Move], language: Language) -> Vec<Step> {
    let mut position = start.clone();
    let step = |&played: &Move| {
        let step = Step::new(&position, played, language);
        position.play_unchecked(played);
        step
    };
    moves.iter().map(step).collect()
}

pub fn legal_steps(position: &Chess, language: Language) -> Vec<Step> {
    position.legal_moves().into_iter().map(|legal| Step::new(position, legal, language)).collect()
}

/// The squares that each piece of the side not to move might go to. Blockers are ignored, as the other side's move may
/// clear them.
pub fn premoves(position: &Chess) -> BTreeMap<Square, Vec<Square>> {
    let side = !position.turn();
    let targets = |from: shakmaty::Square, role: Role| {
        let mut targets = attacks::attacks(from, role.of(side), Bitboard::EMPTY);
        if role == Role::Pawn {
            let ranks = if side.relative_rank(from.rank()) == shakmaty::Rank::Second { 2 } else { 1 };
            targets.extend((1..=ranks).filter_map(|ranks| from.offset(side.fold_wb(8, -8) * ranks)));
        }
        for wing in CastlingSide::ALL.into_iter().filter(|_| role == Role::King) {
            let rook = position.castles().rook(side, wing);
            targets.extend(rook.into_iter().flat_map(|rook| [rook, wing.king_to(side)]));
        }
        targets.without(from).into_iter().map(Square::from).collect()
    };
    let own = position.board().iter().filter(|(_, piece)| piece.color == side);
    own.map(|(from, piece)| (from.into(), targets(from, piece.role))).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playback {
    fen: String,
    start: Diagram,
    steps: Vec<Step>,
}

impl Playback {
    pub fn new(start: &Chess, moves: &[Move], language: Language) -> Self {
        Self { fen: to_fen(start), start: Diagram::new(start), steps: steps(start, moves, language) }
    }
}

/// `+0.35`, `−1.20` or `#3`, and nothing once the game has ended in mate.
pub fn score_text(for_white: Score) -> String {
    let sign = if for_white.0 > 0 && !for_white.is_mate() { "+" } else { "" };
    if for_white.is_checkmate() { String::new() } else { format!("{sign}{for_white}").replace('-', "−") }
}

/// Reads back what [`to_fen`] wrote, Chess960 included.
pub fn position(fen: &str) -> Result<Chess> {
    Ok(parse_fen(fen, true).map_err(Refusal::BadFen)?)
}

pub fn foreign_position(fen: &str) -> Result<Chess> {
    Ok(parse_pasted_fen(fen).map_err(Refusal::BadFen)?)
}

pub fn uci(legal: Move) -> String {
    UciMove::from_chess960(legal).to_string()
}

pub fn legal_move(position: &Chess, uci: &str) -> Result<Move> {
    Ok(uci.parse::<UciMove>().ok().and_then(|parsed| parsed.to_move(position).ok()).ok_or(Refusal::IllegalMove)?)
}

/// How the page names a position.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MovesFrom {
    fen: String,
    moves: Vec<String>,
}

impl MovesFrom {
    pub fn new(start: &Chess, moves: &[Move]) -> Self {
        Self { fen: to_fen(start), moves: moves.iter().copied().map(uci).collect() }
    }

    pub fn game(&self) -> Result<Game> {
        ensure!(self.moves.len() <= LONGEST_GAME_PLIES, Refusal::LongGame);
        let mut game = Game::new(position(&self.fen)?);
        for uci in &self.moves {
            game.play(legal_move(game.position(), uci)?);
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foreign_fen_keeps_the_castling_of_a_chess960_start_and_gives_none_to_a_king_that_has_moved() {
        let rights = |fen| foreign_position(fen).unwrap().castles().castling_rights().count();
        assert_eq!(rights("bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1"), 4);
        assert_eq!(rights("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1"), 0);
    }

    #[test]
    fn a_premove_may_recapture_castle_or_pass_what_is_in_the_way_now() {
        let all = premoves(&position("4k3/8/8/8/8/4p3/4P3/4K2R b K").unwrap());
        let targets = |from: &str| Vec::from_iter(all[&Square(from.into())].iter().map(|target| target.0.as_str()));
        assert_eq!(targets("e2"), ["d3", "e3", "f3", "e4"]);
        assert_eq!(targets("e1"), ["d1", "f1", "g1", "h1", "d2", "e2", "f2"]);
        assert_eq!(all.len(), 3);
    }

    #[test]
    fn castling_never_shares_a_target_with_another_move() {
        for (fen, castling, targets) in [
            ("4k3/8/8/8/8/8/8/4K2R w K", "e1h1", &["h1", "g1"][..]),
            ("4k3/8/8/8/8/8/8/5K1R w H", "f1h1", &["h1"]),
            ("4k3/8/8/8/8/8/8/6KR w H", "g1h1", &["h1"]),
            ("4k3/8/8/8/8/8/8/1K4R1 w G", "b1g1", &["g1"]),
        ] {
            let position = position(fen).unwrap();
            let step = Step::new(&position, legal_move(&position, castling).unwrap(), Language::English);
            assert_eq!(step.san, "O-O");
            assert_eq!(Vec::from_iter(step.targets.iter().map(|target| &target.0)), targets, "{fen}");
        }
    }
}
