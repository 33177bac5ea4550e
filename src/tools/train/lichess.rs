//! Reads games in the PGN form of the Lichess database, plain or gzipped.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use pgn_reader::{RawComment, RawTag, Reader, SanPlus, Visitor};
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::{Context, Result};

/// A game from the usual starting position, up to its first illegal move.
#[derive(Default)]
pub struct RecordedGame {
    pub ratings: ByColor<Option<u16>>,
    pub winner: Option<Color>,
    pub moves: Vec<Move>,
    /// White's advantage in centipawns after each move; `None` for a mate score or no `[%eval]`.
    pub evals: Vec<Option<i16>>,
}

/// Calls `visit` with each game of the file. Games from a set-up position are passed over.
pub fn read_games(path: &Path, mut visit: impl FnMut(RecordedGame) -> Result<()>) -> Result<()> {
    let file = File::open(path).about(path)?;
    let gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let mut reader =
        Reader::<Box<dyn Read>>::new(if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) });
    let mut any = false;
    while let Some(game) = reader.read_game(&mut Recorder).about(path)? {
        if !game.moves.is_empty() {
            any = true;
            visit(game)?;
        }
    }
    if any { Ok(()) } else { Err("it holds no games").about(path) }
}

struct Recorder;

impl Visitor for Recorder {
    type Tags = RecordedGame;
    type Movetext = (RecordedGame, Chess);
    type Output = RecordedGame;

    fn begin_tags(&mut self) -> ControlFlow<RecordedGame, RecordedGame> {
        ControlFlow::Continue(RecordedGame::default())
    }

    fn tag(&mut self, game: &mut RecordedGame, name: &[u8], value: RawTag<'_>) -> ControlFlow<RecordedGame> {
        let value = value.decode_utf8_lossy();
        match (name, &*value) {
            (b"WhiteElo", rating) => game.ratings.white = rating.parse().ok(),
            (b"BlackElo", rating) => game.ratings.black = rating.parse().ok(),
            (b"Result", "1-0") => game.winner = Some(Color::White),
            (b"Result", "0-1") => game.winner = Some(Color::Black),
            (b"FEN", _) => return ControlFlow::Break(RecordedGame::default()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, game: RecordedGame) -> ControlFlow<RecordedGame, Self::Movetext> {
        ControlFlow::Continue((game, Chess::default()))
    }

    fn san(&mut self, (game, position): &mut Self::Movetext, san: SanPlus) -> ControlFlow<RecordedGame> {
        let Ok(played) = san.san.to_move(position) else {
            return ControlFlow::Break(std::mem::take(game));
        };
        position.play_unchecked(played);
        game.moves.push(played);
        game.evals.push(None);
        ControlFlow::Continue(())
    }

    fn comment(&mut self, (game, _): &mut Self::Movetext, comment: RawComment<'_>) -> ControlFlow<RecordedGame> {
        if let Some(eval) = game.evals.last_mut() {
            *eval = eval.or(parse_eval(&String::from_utf8_lossy(comment.as_bytes())));
        }
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (game, _): Self::Movetext) -> RecordedGame {
        game
    }
}

fn parse_eval(comment: &str) -> Option<i16> {
    let pawns: f32 = comment.split_once("[%eval")?.1.split([']', ',']).next()?.trim().parse().ok()?;
    Some((pawns * 100.0).round() as i16)
}

#[cfg(test)]
mod tests {
    use super::parse_eval;

    #[test]
    fn evals_are_read_among_other_commands_and_mates_are_left_out() {
        assert_eq!(parse_eval(" [%clk 0:10:00] [%eval -0.26] "), Some(-26));
        assert_eq!(parse_eval("[%eval 1.5,22]"), Some(150));
        assert_eq!(parse_eval("[%eval #3]"), None);
        assert_eq!(parse_eval("a fine move"), None);
    }
}
