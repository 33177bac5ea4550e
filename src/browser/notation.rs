//! Positions and moves as the page takes and sends them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shakmaty::uci::UciMove;
use shakmaty::{Board, Chess, Move, Piece, Position, Square};

use crate::board::{Game, parse_fen, to_fen};
use crate::coach::{LONGEST_GAME_PLIES, Notation, Score};
use crate::language::Language;

pub const CHESS960_POSITIONS: u32 = 960;

#[derive(Serialize)]
pub struct Diagram {
    pieces: BTreeMap<String, String>,
    turn: String,
    check: Option<String>,
}

impl Diagram {
    pub fn new(position: &Chess) -> Self {
        let king = position.board().king_of(position.turn());
        Self {
            pieces: position.board().iter().map(|(square, piece)| (square.to_string(), symbol(piece))).collect(),
            turn: position.turn().to_string(),
            check: king.filter(|_| position.is_check()).map(|square| square.to_string()),
        }
    }
}

/// Its id in pieces.svg.
fn symbol(piece: Piece) -> String {
    format!("{}{}", piece.color.char(), piece.role.upper_char())
}

/// A move with the position after it, so that the page can show it without asking.
#[derive(Serialize)]
pub struct Step {
    uci: String,
    san: String,
    number: u32,
    piece: String,
    from: String,
    to: String,
    targets: Vec<String>,
    promotion: Option<String>,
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
            piece: symbol(legal.role().of(mover)),
            from: legal.from().unwrap_or(landing).to_string(),
            to: landing.to_string(),
            targets: targets.iter().flatten().map(Square::to_string).collect(),
            promotion: legal.promotion().map(|role| symbol(role.of(mover))),
            after: Diagram::new(&after),
        }
    }
}

/// Castling is the king's move onto its rook, and also onto its new square where no plain king's move looks the same.
fn landing(position: &Chess, legal: Move) -> Square {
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

pub fn line(start: &Chess, moves: &[Move], language: Language) -> Value {
    json!({ "fen": to_fen(start), "start": Diagram::new(start), "steps": steps(start, moves, language) })
}

/// `+0.35`, `−1.20` or `#3`, and nothing once the game has ended in mate.
pub fn score_text(for_white: Score) -> String {
    let sign = if for_white.0 > 0 && !for_white.is_mate() { "+" } else { "" };
    if for_white.is_checkmate() { String::new() } else { format!("{sign}{for_white}").replace('-', "−") }
}

/// Reads back what [`to_fen`] wrote, Chess960 included.
pub fn position(fen: &str) -> Result<Chess> {
    parse_fen(fen, true).context("bad FEN")
}

/// A FEN from elsewhere. Most programs write `KQkq` for a start of Chess960, and there it can mean nothing else.
pub fn foreign_position(fen: &str, language: Language) -> Result<Chess> {
    let bad = language.pick("Bad FEN", "Неверный FEN");
    let read = |chess960| parse_fen(fen, chess960).map_err(|cause| anyhow!("{bad}: {cause}"));
    let usual = read(false)?;
    let is_start = (0..CHESS960_POSITIONS).any(|number| Board::chess960(number) == *usual.board());
    if is_start { read(true) } else { Ok(usual) }
}

pub fn uci(legal: Move) -> String {
    UciMove::from_chess960(legal).to_string()
}

pub fn legal_move(position: &Chess, uci: &str) -> Result<Move> {
    uci.parse::<UciMove>().ok().and_then(|parsed| parsed.to_move(position).ok()).context("that move is not legal")
}

/// How the page names a position.
#[derive(Deserialize)]
pub struct Line {
    fen: String,
    moves: Vec<String>,
}

impl Line {
    pub fn game(&self) -> Result<Game> {
        ensure!(self.moves.len() <= LONGEST_GAME_PLIES, "the line is longer than {LONGEST_GAME_PLIES} plies");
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
        let rights = |fen| foreign_position(fen, Language::English).unwrap().castles().castling_rights().count();
        assert_eq!(rights("bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1"), 4);
        assert_eq!(rights("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1"), 0);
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
            assert_eq!(step.targets, targets, "{fen}");
        }
    }
}
