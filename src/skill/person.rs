//! The human-like player: it draws its move by the rule, or plays an ending that it knows by heart.

use std::time::Duration;

use shakmaty::{Position, Role};

use super::lookahead::Lookahead;
use super::model::Model;
use super::opening_memory::OpeningMemory;
use super::worth::worth;
use super::{Appraisal, Dice, Persona, Rule, Style, form, pace, technique};
use crate::board::{Game, Move};
use crate::search::{Limits, Line, Report, Searcher, Signals, score};

const TABLE_KILOBYTES: usize = 1024;
/// Enough to give a move a score that can be shown.
const SCORING_NODES: u64 = 600;
/// Up to this move a level asks for its own rating, so that openings come in people's proportions.
const LAST_REMEMBERED_MOVE: u32 = 4;
/// The factor on the chance of a move that is known to be refuted. It is not 0, as `searchmoves` may allow no other.
const REJECTED_SHARE: f32 = 1e-5;
/// If queening keeps this lead, the game is won without an underpromotion.
const WON_ANYWAY: i32 = 600;
/// In points of winning chances.
const LEAST_GAIN_BY_UNDERPROMOTION: f32 = 9.0;

/// Has a TT of its own and one thread, so that no option or earlier search changes its play.
pub struct Person {
    searcher: Searcher,
}

pub struct Decision {
    pub report: Report,
    /// How long a person would have thought.
    pub thinking_time: Duration,
    /// The first move of each of the report's lines, with the chance that a person plays it.
    pub shares: Vec<(Move, f32)>,
}

impl Person {
    pub fn new() -> Option<Self> {
        Some(Self { searcher: Searcher::new(TABLE_KILOBYTES)? })
    }

    pub fn appraise(&mut self, game: &Game) -> Appraisal {
        self.appraise_with(Model::embedded(), game)
    }

    pub(crate) fn appraise_with(&mut self, model: &Model, game: &Game) -> Appraisal {
        Appraisal::new(
            model,
            &mut Lookahead::new(&mut self.searcher, game, &Limits::default(), &Signals::starting_now()),
        )
    }

    /// Reports `lines` lines, or one for each move if those are fewer. The first is the move played, whatever `lines` is,
    /// and the others are people's likeliest moves in order.
    pub fn decide(
        &mut self,
        persona: Persona,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        lines: usize,
        mut dice: Dice,
    ) -> Decision {
        let mut lookahead = Lookahead::new(&mut self.searcher, game, limits, signals);
        let appraisal = Appraisal::new(Model::embedded(), &mut lookahead);
        let rule = Rule::of(persona.playing_rating(limits));
        let Some(chosen) = choose(&mut lookahead, &appraisal, rule, persona, &mut dice) else {
            return Decision { report: Report::game_over(game), thinking_time: Duration::ZERO, shares: Vec::new() };
        };
        let chances = appraisal.chances(persona.rating);
        let thinking_time = pace::thinking_time(game, pace::doubt(&chances), limits, &mut dice);

        let others = chances.iter().map(|&(other, _)| other).filter(|&other| other != chosen.moves[0]);
        let known = others.take(lines - 1).filter_map(|other| appraisal.lines().find(|line| line.moves[0] == other));
        let others: Vec<Line> = known.map(|line| searched(&mut lookahead, line)).collect();
        let mut report = Report::of_one_line(chosen, lookahead.nodes, signals.elapsed());
        report.lines.extend(others);
        let share = |line: &Line| chances.iter().copied().find(|&(legal, _)| legal == line.moves[0]);
        let shares = report.lines.iter().filter_map(share).collect();
        Decision { report, thinking_time, shares }
    }

    /// The move by a rule under test, which must already include the style's cost. `None` if there is no legal move.
    #[cfg(feature = "train")]
    pub(crate) fn try_rule(&mut self, rule: Rule, style: Style, game: &Game, dice: &mut Dice) -> Option<Move> {
        let persona = Persona { style, ..Persona::usual(super::Rating::clamped(rule.rating.into())) };
        let limits = Limits::default();
        let mut lookahead = Lookahead::new(&mut self.searcher, game, &limits, &Signals::starting_now());
        let appraisal = Appraisal::new(Model::embedded(), &mut lookahead);
        Some(choose(&mut lookahead, &appraisal, rule, persona, dice)?.moves[0])
    }
}

fn choose(
    lookahead: &mut Lookahead,
    appraisal: &Appraisal,
    rule: Rule,
    persona: Persona,
    dice: &mut Dice,
) -> Option<Line> {
    if let Some(habit) = persona.by_habit(lookahead.game, lookahead.limits, dice) {
        return Some(searched(lookahead, appraisal.lines().find(|line| line.moves[0] == habit)?));
    }
    let rule = Rule { asked: rule.asked + form::of(lookahead.game), ..rule };
    let by_heart = technique::by_heart(lookahead, appraisal, rule, dice);
    let line = by_heart.or_else(|| by_rule(lookahead, appraisal, rule, persona.style, dice))?;
    Some(prefer_queen(lookahead, line))
}

fn by_rule(
    lookahead: &mut Lookahead,
    appraisal: &Appraisal,
    rule: Rule,
    style: Style,
    dice: &mut Dice,
) -> Option<Line> {
    let is_opening = lookahead.game.position().fullmoves().get() <= LAST_REMEMBERED_MOVE;
    let manner = if is_opening { Rule { asked: rule.rating as f32, ..rule } } else { rule };
    let memory = OpeningMemory::of(lookahead.game.board());
    let moves = appraisal.lines().map(|line| line.moves[0]);
    let chances = Vec::from_iter(moves.zip(appraisal.chances_in_order(manner.imitated())));
    let refuting_loss = technique::known_refuting_loss(rule, dice);
    let logit = |(&(played, chance), tilt): (&(Move, f32), f32)| {
        let share = if memory.loss(played) >= refuting_loss { REJECTED_SHARE } else { 1.0 };
        manner.lean(share * chance, memory.has(played)) + tilt
    };
    let logits: Vec<f32> = chances.iter().zip(style.tilts(lookahead.game, appraisal, &chances)).map(logit).collect();
    let mut lines: Vec<Line> = appraisal.lines().cloned().collect();
    let has_choice = rule.care() > 0.0 && lines.len() > 1;
    let best = has_choice.then(|| lookahead.best_of(&[], rule.nodes(), None)).flatten();
    // With no care, or if the client's limits leave no search, no move is shown to lose anything.
    let loss = |index: usize| {
        let Some(best) = &best else { return 0.0 };
        let played = lines[index].moves[0];
        let is_best = played == best.moves[0];
        let own =
            if is_best { Some(best.clone()) } else { lookahead.best_of(&[played], rule.nodes(), Some(best.depth)) };
        let Some(own) = own else { return 0.0 };
        lines[index] = own;
        // A trap lies too deep for the search, but what it loses is remembered.
        (worth(best.score) - worth(lines[index].score)).max(memory.loss(played))
    };
    let drawn = rule.draw(&logits, dice, loss)?;
    Some(searched(lookahead, &lines[drawn]))
}

/// A move that has had only a glance gets a short search.
fn searched(lookahead: &mut Lookahead, line: &Line) -> Line {
    (line.depth == 0)
        .then(|| lookahead.best_of(&line.moves, SCORING_NODES, None))
        .flatten()
        .unwrap_or_else(|| line.clone())
}

/// Replaces a needless underpromotion: people play those as a joke, and a search cannot tell two that both win apart.
fn prefer_queen(lookahead: &mut Lookahead, line: Line) -> Line {
    let played = line.moves[0];
    if played.promotion().is_none_or(|role| role == Role::Queen) {
        return line;
    }
    let queening = Move::promoting(played.origin(), played.target(), Role::Queen);
    let is_allowed = lookahead.limits.allowed_moves(lookahead.game.board()).contains(&queening);
    let queen = is_allowed.then(|| lookahead.best_of(&[queening], SCORING_NODES, None)).flatten();
    let falls_short = |queen: &Line| {
        let misses_mate = line.score == score::mate_in(1) && queen.score < line.score;
        misses_mate || queen.score < WON_ANYWAY && worth(line.score) - worth(queen.score) > LEAST_GAIN_BY_UNDERPROMOTION
    };
    queen.filter(|queen| !falls_short(queen)).unwrap_or(line)
}
