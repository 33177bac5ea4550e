//! Which moves a tutor stops.
//!
//! The review's marks go by winning chances, which say nothing once a game is far from level, and too much of a quiet
//! move near it. A pupil wants to be stopped for what can be pointed at.

use shakmaty::{Move, Position};

use super::reason::{Blame, Charge, ScoredLine};
use super::score::UNITS_PER_PAWN;
use super::{Coach, Judgement, Reason, Score, Verdict};
use crate::board::{Game, exchange_value};

/// The least that a capture must win, in exchange values, for a piece to count as hung: about the exchange, or a minor
/// piece for a pawn.
const LEAST_HUNG: i32 = 180;
/// A move that lowers the score by less than this is a sound sacrifice, or gives up what was lost anyway.
const LEAST_FALL: i32 = UNITS_PER_PAWN;
/// A mate this near is stopped however bad the game is, if another move avoids it.
const NEAR_MATE_MOVES: i32 = 2;

impl Coach {
    /// The verdict on a legal move, with its reason, if the move hangs a piece, walks into mate, or is a blunder that
    /// has a concrete reason or loses the game.
    pub fn warn(&mut self, game: &Game, played: Move) -> Option<Verdict> {
        let analysis = self.analyse_move(game, played);
        let ply = game.moves().len();
        let best = analysis.best_score(ply);
        let got = analysis.played_score(ply);
        let capture = capture_of_hung_piece(game, played);
        let is_costly = best.0 - got.0 >= LEAST_FALL;
        // In a game that is as good as decided the scores hardly see a piece, so the board must tell.
        let is_needless = || {
            best.is_certain() && capture.is_some() && capture_of_hung_piece(game, analysis.best_line(ply)[0]).is_none()
        };
        if got.is_win() || (-best).is_win() || !(is_costly || is_needless()) {
            return None;
        }
        let verdict = self.verdict_on_charge(&analysis, ply, Charge::Error);
        let is_concrete = |reason: &Option<Reason>| reason.as_ref().is_some_and(Reason::is_concrete);
        if let Some(capture) = capture {
            if is_concrete(&verdict.allowed) {
                return Some(verdict);
            } else if let Some(Blame { allowed, missed, punishment, .. }) =
                self.blame_for_capture(game, played, capture, best)
            {
                return Some(Verdict { allowed, missed, punishment, ..verdict });
            }
        }
        let is_grave = is_concrete(&verdict.allowed) || is_concrete(&verdict.missed) || got.is_lost();
        let is_blunder = verdict.judgement == Some(Judgement::Blunder) && is_grave;
        (is_blunder || (-got).mates_within(NEAR_MATE_MOVES)).then_some(verdict)
    }

    /// Best play may ignore a hung piece when it is winning anyway, so this plays the capture out. `None` if the
    /// capture wins no more than a pawn.
    fn blame_for_capture(&mut self, game: &Game, played: Move, capture: Move, best: Score) -> Option<Blame> {
        let mut answer = self.best_play(&game.after(played).after(capture))?;
        // In a decided game the winner goes on taking things in any line, so only the exchange itself counts.
        if best.is_certain() {
            answer.moves.truncate(answer.moves.iter().take_while(|next| next.to() == capture.to()).count());
        }
        let line = ScoredLine { moves: [vec![capture], answer.moves].concat(), score: -answer.score };
        Blame::for_loss_in(game, played, &line)
    }
}

/// The dearest capture that takes more than the move did, once the exchanges on its square are over.
fn capture_of_hung_piece(game: &Game, played: Move) -> Option<Move> {
    let taken = exchange_value(game.board().victim(played.into()));
    let after = game.after(played);
    let captures = after.position().capture_moves().into_iter();
    let winning = captures.filter(|&capture| after.board().see_at_least(capture.into(), taken + LEAST_HUNG));
    winning.max_by_key(|capture| (capture.capture(), std::cmp::Reverse(capture.role())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;
    use crate::coach::USUAL_NODES;
    use crate::language::Language;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    fn reason_to_stop(fen: &str, moves: &str) -> Option<String> {
        let game = game_from(fen, moves);
        let (&last, earlier) = game.moves().split_last().unwrap();
        let verdict = Coach::new(USUAL_NODES).unwrap().warn(&game.truncated(earlier.len()), last)?;
        Some(verdict.reason(&Language::English).unwrap())
    }

    #[test]
    fn a_hung_piece_is_stopped_however_the_game_stands() {
        for (fen, moves, capture) in [
            (START, "e2e4 e7e5 f1a6", "xa6"),
            (START, "e2e4 e7e5 f1a6 b7a6 d1f3 f7f6 f3f6", "xf6"),
            ("r1b1k1nr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 1", "f1a6", "xa6"),
            ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/4KB1R w Kkq - 0 1", "f1a6", "xa6"),
        ] {
            let reason = reason_to_stop(fen, moves);
            assert!(reason.as_ref().is_some_and(|reason| reason.contains(capture)), "{moves}: {reason:?}");
        }
    }

    #[test]
    fn a_dubious_move_a_trade_and_a_sound_sacrifice_pass() {
        for moves in
            ["e2e3 e7e5 d1h5", "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6", "e2e4 e7e5 g1f3 f7f6 f3e5", "e2e4 e7e5 f2f4"]
        {
            assert_eq!(reason_to_stop(START, moves), None, "{moves}");
        }
    }
}
