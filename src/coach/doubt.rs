//! A mark stands only when the positions that it rests on have been searched hard enough for its kind.

use std::collections::BTreeMap;
use std::ops::Range;

use shakmaty::Position;

use super::look::{Alternative, Effort, is_over};
use super::{Analysis, Coach, Judgement, Score};
use crate::board::Game;

/// With this lead in winning chances, a mate may lie just beyond a short search.
const MATING_CHANCES: f32 = 75.0;
/// An error that loses fewer points than this is seldom a plain loss of material, and a short search often misjudges
/// the error or its cause.
const SUBTLE_LOSS: f32 = 25.0;
/// An ending has at most this many men, or at most `ENDING_PIECES` pieces besides the kings and pawns.
const ENDING_MEN: usize = 7;
const ENDING_PIECES: usize = 2;
/// A score within so many points of even is taken for a draw.
const DRAWISH_POINTS: f32 = 5.0;
/// A lead that has grown by so many points in a play-out is real.
const GROWTH_POINTS: f32 = 8.0;
/// The lead must stay grown for this many plies, as the play-out's short searches at first overrate a lead that a deep
/// search saw fade.
const LASTING_PLIES: usize = 10;
/// A lead that has not grown within this many plies is not real.
const PLAY_OUT_PLIES: usize = 60;
/// From this value of the halfmove clock on, any mate that beats the fifty-move rule is short enough to be found.
const LATE_HALFMOVES: u8 = 88;

#[derive(Clone, Copy)]
pub enum Doubt {
    /// The position with this index needs a harder search.
    Position(usize, Effort),
    /// This move of an ending seems to turn a win into a draw, or a draw into a loss.
    Ending(usize),
}

pub enum Answer {
    Position(usize, Option<Alternative>),
    Ending { ply: usize, holds_draw: bool },
}

fn is_drawish(score: Score) -> bool {
    (score.percent() - 50.0).abs() < DRAWISH_POINTS
}

/// Near the fifty-move limit the search still counts a lead that there is no time to use.
fn is_decided(score: Score, game: &Game) -> bool {
    score.is_mate() || score.is_certain() && game.board().halfmoves() < LATE_HALFMOVES
}

impl Analysis {
    /// The searches still needed to confirm the marks of these moves. Answers change scores, so ask again until none is
    /// left.
    pub(super) fn doubts(&self, plies: Range<usize>) -> Vec<Doubt> {
        let mut efforts = BTreeMap::new();
        let mut endings = Vec::new();
        for ply in plies {
            let judgement = self.judgement(ply);
            if judgement.is_none() && !self.overlooks_mate(ply) {
                continue;
            }
            let is_draw_at_stake = self.is_draw_at_stake(ply);
            let mut wanted = self.efforts(ply, judgement, is_draw_at_stake).to_vec();
            wanted.retain(|&(position, effort)| {
                self.alternatives[position].as_ref().is_some_and(|known| known.effort < effort)
            });
            if wanted.is_empty() && is_draw_at_stake && !self.holds_draw.contains_key(&ply) {
                endings.push(Doubt::Ending(ply));
            }
            for (position, effort) in wanted {
                efforts.entry(position).and_modify(|most| *most = effort.max(*most)).or_insert(effort);
            }
        }
        efforts.into_iter().map(|(position, effort)| Doubt::Position(position, effort)).chain(endings).collect()
    }

    /// The positions that a mark rests on, each with the effort that it needs.
    fn efforts(&self, ply: usize, judgement: Option<Judgement>, is_draw_at_stake: bool) -> [(usize, Effort); 3] {
        let best = self.best_score(ply);
        let played = self.played_score(ply);
        let is_error = judgement > Some(Judgement::Inaccuracy);
        let may_be_mated_anyway = is_error && (-played).is_win() && (-best).percent() > MATING_CHANCES;
        let may_still_mate = is_error && best.is_win() && played.percent() > MATING_CHANCES;
        let usual = match () {
            () if is_error && is_draw_at_stake => Effort::Deep,
            () if is_error && self.loss(ply) < SUBTLE_LOSS && !best.is_mate() && !played.is_mate() => Effort::Third,
            () => Effort::Second,
        };
        let before = if may_be_mated_anyway { Effort::Deep } else { usual };
        let after = match () {
            () if may_still_mate || usual == Effort::Deep => Effort::Deep,
            () if is_error && !played.is_mate() => usual,
            () => Effort::First,
        };
        [(ply, before), (ply + 1, after), (self.parting(ply + 1), after)]
    }

    /// Whether the move is made in an ending, the best or the played score is drawish, and neither score is decisive.
    fn is_draw_at_stake(&self, ply: usize) -> bool {
        let scores = [self.best_score(ply), self.played_score(ply)];
        let game = self.moves.before(ply);
        let board = game.position().board();
        let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
        (board.occupied().count() <= ENDING_MEN || pieces <= ENDING_PIECES)
            && scores.into_iter().any(is_drawish)
            && !scores.into_iter().any(|score| is_decided(score, &game))
    }

    pub(super) fn learn(&mut self, answers: Vec<Answer>) {
        for answer in answers {
            match answer {
                Answer::Position(position, alternative) => self.alternatives[position] = alternative,
                Answer::Ending { ply, holds_draw } => drop(self.holds_draw.insert(ply, holds_draw)),
            }
        }
        self.rescore();
    }
}

impl Coach {
    pub(super) fn answer(&mut self, analysis: &Analysis, doubt: Doubt) -> Answer {
        self.searcher.clear();
        match doubt {
            Doubt::Position(ply, effort) => {
                let played = analysis.moves.played.get(ply).copied();
                Answer::Position(ply, self.alternative(&analysis.moves.before(ply), played, effort))
            }
            Doubt::Ending(ply) => {
                let best = analysis.best_score(ply);
                let punishment = -analysis.played_score(ply);
                let leaders_turn = if best > punishment { ply } else { ply + 1 };
                let holds_draw = self.is_barren(analysis, leaders_turn, best.max(punishment));
                Answer::Ending { ply, holds_draw }
            }
        }
    }

    /// Answers all doubts about these moves on the calling thread.
    pub(super) fn settle(&mut self, analysis: &mut Analysis, plies: Range<usize>) {
        while let doubts = analysis.doubts(plies.clone())
            && !doubts.is_empty()
        {
            let answers = doubts.into_iter().map(|doubt| self.answer(analysis, doubt)).collect();
            analysis.learn(answers);
        }
    }

    /// Whether the lead of the side to move comes to nothing when the engine plays both sides. No depth of search
    /// sees through a fortress, but in play a real lead grows and an empty one does not.
    fn is_barren(&mut self, analysis: &Analysis, ply: usize, lead: Score) -> bool {
        let mut game = analysis.moves.before(ply);
        let leader = game.position().turn();
        let Some(&first) = analysis.best_line(ply).first() else { return false };
        game.play(first);
        let mut plies_grown = 0;
        for _ in 0..PLAY_OUT_PLIES {
            if is_over(&game) {
                break;
            }
            // To a short search every defence looks lost, and it walks into a mate that there was time to avoid.
            let effort = if game.board().halfmoves() < LATE_HALFMOVES { Effort::First } else { Effort::Deep };
            let Some(best) = self.alternative(&game, None, effort) else { break };
            let score = if game.position().turn() == leader { best.score } else { -best.score };
            log::trace!("play-out: {} at {:.0}%", best.line[0], score.percent());
            plies_grown = if score.percent() > lead.percent() + GROWTH_POINTS { plies_grown + 1 } else { 0 };
            if is_decided(score, &game) || plies_grown == LASTING_PLIES {
                return false;
            }
            game.play(best.line[0]);
        }
        plies_grown == 0 && !game.position().is_checkmate()
    }
}
