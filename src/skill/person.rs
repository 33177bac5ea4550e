//! The human-like player. It draws its move by people's chances, so it errs by not seeing, never on purpose.

use std::cmp::Reverse;
use std::time::Duration;

use super::ideas::{Ideas, is_worth_underpromoting, queening};
use super::model::Model;
use super::profile::Profile;
use super::sight::Sight;
use super::worth::worth;
use super::{Appraisal, Dice, Rating, pace, technique};
use crate::board::{Game, Move};
use crate::search::{Limits, Line, Report, Searcher, Signals};

const TABLE_KILOBYTES: usize = 1024;
/// After rejecting this many ideas it plays the best move that it has found.
const MOST_IDEAS: usize = 3;
/// One who checks a move is this much stricter with a loss that takes no calculation to see.
const PLAIN_LOSS_WEIGHT: i32 = 6;
/// Enough to give a move a score that can be shown.
const SCORING_NODES: u64 = 600;

/// Has a table of its own and one thread, so that no option or earlier search changes its play.
pub struct Person {
    searcher: Searcher,
}

pub struct Decision {
    pub report: Report,
    /// How long a person would have thought.
    pub thinking_time: Duration,
}

impl Person {
    pub fn new() -> Option<Self> {
        Some(Self { searcher: Searcher::new(TABLE_KILOBYTES)? })
    }

    pub fn appraise(&mut self, game: &Game) -> Appraisal {
        self.appraise_with(Model::embedded(), game)
    }

    pub(crate) fn appraise_with(&mut self, model: &Model, game: &Game) -> Appraisal {
        Appraisal::new(model, &mut Sight::new(&mut self.searcher, game, &Limits::default(), &Signals::starting_now()))
    }

    /// Reports `lines` lines, or one for each move if those are fewer. The first is the move played, whatever `lines` is.
    pub fn decide(
        &mut self,
        rating: Rating,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        lines: usize,
        mut dice: Dice,
    ) -> Decision {
        let (mut sight, profile) = (Sight::new(&mut self.searcher, game, limits, signals), Profile::of(rating));
        let appraisal = Appraisal::new(Model::embedded(), &mut sight);
        let untaught = technique::untaught_rating(game.board(), rating);
        let mut ideas = Ideas::new(&appraisal, game, untaught, &Profile::of(untaught));
        let chosen = by_technique(&mut sight, &appraisal, rating, &profile, &mut dice)
            .or_else(|| by_ideas(&mut sight, &appraisal, &mut ideas, &profile, &mut dice));
        let Some(chosen) = chosen else {
            return Decision { report: Report::game_over(game), thinking_time: Duration::ZERO };
        };
        let thinking_time = pace::thinking_time(game, ideas.doubt, limits, &mut dice);
        let others = other_lines(&mut sight, &appraisal, rating, chosen.moves[0], lines - 1);
        let mut report = Report::of_one_line(chosen, sight.nodes, signals.elapsed());
        report.lines.extend(others);
        Decision { report, thinking_time }
    }
}

fn by_technique(
    sight: &mut Sight,
    appraisal: &Appraisal,
    rating: Rating,
    profile: &Profile,
    dice: &mut Dice,
) -> Option<Line> {
    let mate = appraisal.lines().rfind(|line| line.mates_within(1));
    let searched = appraisal.lines().max_by_key(|line| (line.depth > 0, line.score))?;
    let seen = mate.unwrap_or(searched);
    let nodes = technique::nodes(sight.game.board(), seen.score, rating, profile.study_nodes as u64, dice)?;
    if seen.mates_within(3) {
        // With a slower mate in hand, it passes over one on the board as often as people do.
        let overlooks =
            mate.is_some() && searched.mates_within(3) && !dice.happens(chance_of_mating(appraisal, rating));
        return Some(prefer_queen(sight, if overlooks { searched } else { seen }.clone(), SCORING_NODES));
    }
    sight.best_of(&[], nodes, None).map(|best| prefer_queen(sight, best, nodes))
}

fn chance_of_mating(appraisal: &Appraisal, rating: Rating) -> f32 {
    let mates = |played| appraisal.lines().any(|line| line.moves[0] == played && line.mates_within(1));
    appraisal.chances(rating).into_iter().filter(|&(played, _)| mates(played)).map(|(_, chance)| chance).sum()
}

/// Plays the first idea, or at the top ratings the first that survives a check.
fn by_ideas(
    sight: &mut Sight,
    appraisal: &Appraisal,
    ideas: &mut Ideas,
    profile: &Profile,
    dice: &mut Dice,
) -> Option<Line> {
    let mut drawn = ideas.draw(dice)?;
    let idea = appraisal.findings[drawn].line.clone();
    let nodes = profile.checking_nodes as u64;
    let is_checked = profile.strictness > 0 && appraisal.findings.len() > 1 && !idea.mates_within(1);
    let Some(best) = is_checked.then(|| sight.best_of(&[], nodes, None)).flatten() else {
        return Some(if idea.depth > 0 {
            idea
        } else {
            sight.best_of(&idea.moves, SCORING_NODES, None).unwrap_or(idea)
        });
    };
    for _ in 0..MOST_IDEAS {
        let played = appraisal.choice.prospects[drawn].played;
        let is_another = played != best.moves[0];
        let Some(checked) = is_another.then(|| sight.best_of(&[played], nodes / 2, Some(best.depth))).flatten() else {
            break;
        };
        let plainness = if hangs_material(appraisal, drawn) { PLAIN_LOSS_WEIGHT } else { 1 };
        let loss = plainness * (worth(best.score) - worth(checked.score));
        if dice.happens(libm::expf(-(profile.strictness * loss) as f32 / 100_000.0)) {
            return Some(checked);
        }
        let Some(next) = ideas.draw(dice) else { break };
        drawn = next;
    }
    Some(prefer_queen(sight, best, nodes))
}

/// Whether the obvious captures after a move leave it about a piece short of another.
fn hangs_material(appraisal: &Appraisal, index: usize) -> bool {
    const PIECE: i32 = 400;
    let prospects = &appraisal.choice.prospects;
    prospects.iter().any(|other| other.glance.settled - prospects[index].glance.settled >= PIECE)
}

/// A search sees no difference between two promotions that both win. A person does.
fn prefer_queen(sight: &mut Sight, best: Line, nodes: u64) -> Line {
    let allowed = sight.limits.allowed_moves(sight.game.board());
    let queening = queening(best.moves[0]).filter(|queening| allowed.contains(queening));
    let queen = queening.and_then(|queening| sight.best_of(&[queening], nodes, None));
    queen.filter(|queen| !is_worth_underpromoting(best.score, queen.score)).unwrap_or(best)
}

/// Lines for the moves that are likeliest after the one played, best first.
fn other_lines(sight: &mut Sight, appraisal: &Appraisal, rating: Rating, played: Move, count: usize) -> Vec<Line> {
    if count == 0 {
        return Vec::new();
    }
    let others = appraisal.chances(rating).into_iter().filter(|&(other, _)| other != played).take(count);
    let line_of = |(other, _)| {
        let known = appraisal.lines().find(|line| line.moves[0] == other)?;
        (known.depth == 0).then(|| sight.best_of(&[other], SCORING_NODES, None)).flatten().or(Some(known.clone()))
    };
    let mut lines: Vec<Line> = others.filter_map(line_of).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;
    use crate::board::tests::game_from;

    #[test]
    fn a_knight_left_to_a_pawn_hangs_and_one_that_steps_away_does_not() {
        let game = game_from("r1bqkbnr/ppp1pppp/2np4/3P4/4P3/8/PPP2PPP/RNBQKBNR b KQkq - 0 3", "");
        let appraisal = Person::new().unwrap().appraise(&game);
        let hangs = |target| {
            let index = appraisal.choice.prospects.iter().position(|prospect| prospect.played.target() == target);
            hangs_material(&appraisal, index.unwrap())
        };
        assert!(hangs(Square::H5) && !hangs(Square::B8));
    }
}
