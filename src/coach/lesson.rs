//! Picks the moves to talk about: mistakes that this player could have avoided, and good moves that few find.

use std::time::Duration;

use shakmaty::{Chess, Color, Move, Position};

use super::{Analysis, Coach, Judgement, Moves, Odds, Verdict};
use crate::skill::Rating;

const MOST_LESSONS: usize = 3;
const MOST_FINDS: usize = 2;
/// "Few" people, as a share.
const FEW: f32 = 1.0 / 3.0;
/// What a position costs on average, in first looks: the second looks and the odds come on top.
const LOOKS_A_POSITION: u64 = 3;

/// A costly move where people a little stronger mostly find a good one.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// It always has a judgement.
    pub verdict: Verdict,
    /// The move's index in the game.
    pub ply: usize,
    /// The position before it.
    pub position: Chess,
    pub played: Move,
    pub judgement: Judgement,
    /// The better move, and what follows it. Never empty.
    pub better: Vec<Move>,
    /// Best play after the move that was played. Empty if that move ended the game.
    pub punishment: Vec<Move>,
    pub odds: Odds,
}

/// The best move, where few people of the player's rating find a good one.
#[derive(Clone, Debug)]
pub struct Find {
    pub ply: usize,
    pub position: Chess,
    pub played: Move,
    pub odds: Odds,
}

impl Analysis {
    /// Whether a move's odds are worth working out for a lesson.
    pub fn is_costly(&self, ply: usize) -> bool {
        self.loss(ply) >= Judgement::Mistake.least_loss()
    }

    /// Whether a move that this share of people play could be a find.
    pub fn may_be_find(&self, ply: usize, share: f32) -> bool {
        share <= FEW && self.played_score(ply) == self.best_score(ply)
    }

    /// Those where the most was lost and a good move is easiest to find, in the game's order.
    pub fn lessons(&self, odds: &[(usize, Odds)]) -> Vec<Lesson> {
        let mut chosen = odds.to_vec();
        chosen.retain(|(ply, odds)| self.is_costly(*ply) && odds.stronger_share > 0.5);
        let worth = |(ply, odds): &(usize, Odds)| self.loss(*ply) * odds.stronger_share;
        let lesson = |(ply, odds)| {
            Some(Lesson {
                verdict: self.verdict(ply),
                ply,
                position: self.moves.before(ply).position().clone(),
                played: self.moves.played[ply],
                judgement: self.judgement(ply)?,
                better: self.best_line(ply),
                punishment: self.best_line(ply + 1),
                odds,
            })
        };
        top(chosen, MOST_LESSONS, worth).into_iter().filter_map(lesson).collect()
    }

    /// The rarest, in the game's order.
    pub fn finds(&self, odds: &[(usize, Odds)]) -> Vec<Find> {
        let mut chosen = odds.to_vec();
        chosen.retain(|(ply, odds)| self.may_be_find(*ply, odds.share));
        let position = |ply| self.moves.before(ply).position().clone();
        let find = |(ply, odds)| Find { ply, position: position(ply), played: self.moves.played[ply], odds };
        top(chosen, MOST_FINDS, |(_, odds)| -odds.share).into_iter().map(find).collect()
    }
}

fn top(mut moves: Vec<(usize, Odds)>, count: usize, worth: impl Fn(&(usize, Odds)) -> f32) -> Vec<(usize, Odds)> {
    moves.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
    moves.truncate(count);
    moves.sort_by_key(|&(ply, _)| ply);
    moves
}

/// The work for a whole game.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// About this many are searched, and the result is the same each time.
    pub nodes: u64,
    /// On a machine too slow for that, what is left after this long gets only a glance.
    pub time: Duration,
}

/// Up to three lessons of one side, in the game's order. `None` if the memory cannot be had.
///
/// It searches on the calling thread, which needs a search's stack.
pub fn lessons(start: &Chess, played: &[Move], side: Color, rating: Rating, budget: Budget) -> Option<Vec<Lesson>> {
    let nodes = (budget.nodes / LOOKS_A_POSITION / (played.len() as u64 + 1)).max(1);
    let mut coach = Coach::new(nodes)?.hurried_after(budget.time);
    let moves = Moves { start: start.clone(), played: played.to_vec() };
    let stretches = moves.stretches().into_iter().map(|stretch| coach.search_stretch(&moves, stretch)).collect();
    let analysis = Analysis::new(moves, stretches);
    let costly = analysis.moves.plies_of(side).filter(|&ply| analysis.is_costly(ply));
    Some(analysis.lessons(&costly.map(|ply| (ply, coach.odds(&analysis, ply, rating))).collect::<Vec<_>>()))
}

impl Lesson {
    /// Where the punishment starts.
    pub fn position_after(&self) -> Chess {
        let mut position = self.position.clone();
        position.play_unchecked(self.played);
        position
    }
}
