//! The review's sentences, in either language. They are plain text: each output escapes them in its own way.

mod english;
mod phrases;
mod russian;

use shakmaty::{Chess, Color, Move};

use super::game::{is_chess960, is_set_up, is_unfinished, player};
use crate::coach::{Find, Judgement, Notation, Odds, Reason, Review, Side, Verdict, tagged_rating};
use crate::language::Language;
use crate::pgn::Record;
use phrases::Phrases;

#[derive(Clone, Copy)]
pub struct Words(pub Language);

pub fn mark(verdict: &Verdict) -> &'static str {
    verdict.judgement.map_or("", |judgement| ["?!", "?", "??"][judgement as usize])
}

/// From 1 to 99, as an estimate cannot promise that nobody or everybody finds a move.
fn percent(share: f32) -> f32 {
    (100.0 * share).round().clamp(1.0, 99.0)
}

impl Words {
    pub fn phrases(self) -> &'static Phrases {
        self.0.pick(&english::PHRASES, &russian::PHRASES)
    }

    pub fn color(self, color: Color) -> &'static str {
        color.fold_wb(self.phrases().white, self.phrases().black)
    }

    pub fn to_move(self, color: Color) -> &'static str {
        color.fold_wb(self.phrases().white_to_move, self.phrases().black_to_move)
    }

    pub fn judgement(self, judgement: Judgement) -> &'static str {
        self.phrases().judgement[judgement as usize]
    }

    pub fn judgements(self, judgement: Judgement) -> &'static str {
        self.phrases().judgements[judgement as usize]
    }

    /// `12... Nf6??`.
    pub fn marked_move(self, verdict: &Verdict) -> String {
        self.0.line(&verdict.position, &[verdict.played]) + mark(verdict)
    }

    pub fn game_went(self, marked_move: &str) -> String {
        format!("{} {marked_move}", self.phrases().the_game_went)
    }

    pub fn blunder_check(self, verdict: &Verdict) -> String {
        let played = self.0.line(&verdict.position, &[verdict.played]);
        (self.phrases().blunder_check)(&played)
    }

    pub fn found_move(self, find: &Find) -> String {
        self.0.line(&find.position, &[find.played]) + "!"
    }

    /// The player's name, or else the colour.
    pub fn name(self, record: &Record, color: Color) -> String {
        player(record, color).unwrap_or_else(|| self.color(color).to_owned())
    }

    pub fn players(self, record: &Record) -> String {
        let name = |color| {
            let rating = tagged_rating(record, color).map(|rating| format!(" ({rating})"));
            self.name(record, color) + &rating.unwrap_or_default()
        };
        format!("{} – {}", name(Color::White), name(Color::Black))
    }

    pub fn game(self, number: usize) -> String {
        format!("{} {number}", self.phrases().game)
    }

    /// What sets a game apart from a usual one that was played to its end.
    pub fn labels(self, record: &Record) -> Vec<&'static str> {
        let mut labels = Vec::new();
        if is_chess960(record) {
            labels.push(self.phrases().chess960);
        } else if is_set_up(record) {
            labels.push(self.phrases().set_up);
        }
        if is_unfinished(record) {
            labels.push(self.phrases().unfinished);
        }
        labels
    }

    /// `C50 Italian Game. The game left theory with 4... h6.`
    pub fn opening(self, record: &Record, review: &Review) -> Option<String> {
        let theory = review.theory?;
        let name = format!("{} {}.", theory.opening.eco, theory.opening.name(self.0));
        let Some(departure) = record.moves().nth(theory.plies) else { return Some(name) };
        let departure = self.0.line(&record.position_after(theory.plies), &[departure]);
        Some((self.phrases().left_theory)(&name, &departure))
    }

    pub fn accuracy(self, accuracy: f32) -> String {
        format!("{} {accuracy:.0}%", self.phrases().accuracy)
    }

    /// `Mistakes: 2 (7. Bd3?, 12. h3?)`.
    pub fn judged(self, side: &Side, judgement: Judgement) -> String {
        let moves: Vec<_> = side.judged(judgement).map(|verdict| self.marked_move(verdict)).collect();
        let list = if moves.is_empty() { String::new() } else { format!(" ({})", moves.join(", ")) };
        format!("{}: {}{list}", self.judgements(judgement), moves.len())
    }

    /// The name of a verdict, with `suffix` after it, and what the move cost. `None` for a move with only a note.
    pub fn cost(self, verdict: &Verdict, suffix: &str) -> Option<String> {
        let name = self.judgement(verdict.judgement?);
        let before = verdict.best_score.percent();
        let after = verdict.played_score.percent();
        // A mate that is missed or allowed in a lopsided game hardly moves the chances.
        if before - after < Judgement::Inaccuracy.least_loss() {
            return Some(format!("{name}{suffix}."));
        }
        Some((self.phrases().chances_fall)(name, suffix, before, after))
    }

    pub fn better(self, position: &Chess, line: &[Move]) -> String {
        format!("{} {}.", self.phrases().better_was, self.0.line(position, line))
    }

    /// The best move. `None` if the reason names it.
    pub fn advice(self, verdict: &Verdict) -> Option<String> {
        verdict.missed.is_none().then(|| self.better(&verdict.position, &verdict.better[..1]))
    }

    /// The better line. `None` if the reason tells all of it.
    pub fn longer_advice(self, verdict: &Verdict) -> Option<String> {
        let Some(missed) = &verdict.missed else { return Some(self.better(&verdict.position, &verdict.better)) };
        let line = self.0.line(&verdict.position, &verdict.better);
        (!missed.tells(&verdict.better)).then(|| format!("{} {line}.", self.phrases().best_play_is))
    }

    /// The whole punishment. `None` if it would add nothing to the reason.
    pub fn longer_punishment(self, verdict: &Verdict) -> Option<String> {
        self.punishment(verdict).filter(|_| verdict.allowed.iter().all(|reason| !reason.tells(&verdict.punishment)))
    }

    /// `None` unless the move is bad for a blow that it allows.
    pub fn punishment(self, verdict: &Verdict) -> Option<String> {
        let line = self.0.line(&verdict.position_after(), &verdict.punishment);
        let lead = self.phrases().it_is_punished_by;
        (verdict.allowed.as_ref().is_some_and(Reason::is_punishment) && !line.is_empty())
            .then(|| format!("{lead} {line}."))
    }

    /// `None` if no other mistake of the side has the lesson's cause.
    pub fn repeats(self, side: &Side, lesson: &Verdict) -> Option<String> {
        let moves: Vec<_> = side.repeats_of(lesson).map(|verdict| self.marked_move(verdict)).collect();
        let lead = self.phrases().the_same_goes_for;
        (!moves.is_empty()).then(|| format!("{lead} {}", moves.join(", ")))
    }

    pub fn odds(self, odds: &Odds) -> String {
        let share = percent(odds.share);
        let rating = odds.rating.number();
        (self.phrases().found_by)(share, rating)
    }

    pub fn lesson(self) -> &'static str {
        self.phrases().lesson
    }

    pub fn well_found(self) -> &'static str {
        self.phrases().well_found
    }

    pub fn rarity(self, odds: &Odds) -> String {
        let share = percent(odds.share);
        let rating = odds.rating.number();
        (self.phrases().found_by_few)(share, rating)
    }
}
