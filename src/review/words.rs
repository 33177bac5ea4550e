//! The sentences about one game, in English and Russian. They are plain text: each output escapes them in its own way.

use shakmaty::{Chess, Color, Move};

use super::game::{is_chess960, is_set_up, is_unfinished, player};
use crate::coach::{Find, Judgement, Notation, Odds, Reason, Review, Side, Verdict, tagged_rating};
use crate::language::Language;
use crate::pgn::Record;

#[derive(Clone, Copy)]
pub struct Words(pub Language);

pub fn mark(verdict: &Verdict) -> &'static str {
    verdict.judgement.map_or("", |judgement| ["?!", "?", "??"][judgement as usize])
}

/// Neither nobody nor everybody can be promised.
fn percent(share: f32) -> f32 {
    (100.0 * share).round().clamp(1.0, 99.0)
}

impl Words {
    pub fn pick<T>(self, english: T, russian: T) -> T {
        self.0.pick(english, russian)
    }

    /// `in 3 games`.
    pub fn in_games(self, games: usize) -> String {
        let english = if games == 1 { "game" } else { "games" };
        let russian = if games % 10 == 1 && games % 100 != 11 { "партии" } else { "партиях" };
        self.pick(format!("in {games} {english}"), format!("в {games} {russian}"))
    }

    pub fn color(self, color: Color) -> &'static str {
        color.fold_wb(self.pick("White", "Белые"), self.pick("Black", "Чёрные"))
    }

    pub fn to_move(self, color: Color) -> &'static str {
        color.fold_wb(self.pick("White to move", "Ход белых"), self.pick("Black to move", "Ход чёрных"))
    }

    pub fn judgement(self, judgement: Judgement) -> &'static str {
        self.pick(["Inaccuracy", "Mistake", "Blunder"], ["Неточность", "Ошибка", "Зевок"])[judgement as usize]
    }

    pub fn judgements(self, judgement: Judgement) -> &'static str {
        self.pick(["Inaccuracies", "Mistakes", "Blunders"], ["Неточности", "Ошибки", "Зевки"])[judgement as usize]
    }

    /// `12... Nf6??`.
    pub fn marked_move(self, verdict: &Verdict) -> String {
        self.0.line(&verdict.position, &[verdict.played]) + mark(verdict)
    }

    pub fn game_went(self, marked_move: &str) -> String {
        format!("{} {marked_move}", self.pick("The game went", "В партии было"))
    }

    pub fn blunder_check(self, verdict: &Verdict) -> String {
        let played = self.0.line(&verdict.position, &[verdict.played]);
        self.pick(
            format!("You are about to play {played}. What does it allow?"),
            format!("Вы собираетесь сыграть {played}. Чем ответит соперник?"),
        )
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
        format!("{} {number}", self.pick("Game", "Партия"))
    }

    /// What sets a game apart from a usual one that was played to its end.
    pub fn labels(self, record: &Record) -> Vec<&'static str> {
        let mut labels = Vec::new();
        if is_chess960(record) {
            labels.push(self.pick("Chess960", "шахматы Фишера"));
        } else if is_set_up(record) {
            labels.push(self.pick("from a set-up position", "с заданной позиции"));
        }
        if is_unfinished(record) {
            labels.push(self.pick("unfinished", "не окончена"));
        }
        labels
    }

    /// `C50 Italian Game. Theory ends with 4... h6.`
    pub fn opening(self, record: &Record, review: &Review) -> Option<String> {
        let theory = review.theory?;
        let name = format!("{} {}.", theory.opening.eco, theory.opening.name(self.0));
        let Some(departure) = record.moves().nth(theory.plies) else { return Some(name) };
        let departure = self.0.line(&record.position_after(theory.plies), &[departure]);
        Some(self.pick(
            format!("{name} The game left theory with {departure}."),
            format!("{name} Первый ход не по теории — {departure}."),
        ))
    }

    pub fn accuracy(self, accuracy: f32) -> String {
        format!("{} {accuracy:.0}%", self.pick("accuracy", "точность"))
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
        Some(self.pick(
            format!("{name}{suffix}: winning chances fall from {before:.0}% to {after:.0}%."),
            format!("{name}{suffix}: шансы на победу падают с {before:.0}% до {after:.0}%."),
        ))
    }

    pub fn better(self, position: &Chess, line: &[Move]) -> String {
        format!("{} {}.", self.pick("Better was", "Сильнее было"), self.0.line(position, line))
    }

    /// The best move. `None` if the reason names it.
    pub fn advice(self, verdict: &Verdict) -> Option<String> {
        verdict.missed.is_none().then(|| self.better(&verdict.position, &verdict.better[..1]))
    }

    /// `None` if it would add nothing to the reason.
    pub fn longer_punishment(self, verdict: &Verdict) -> Option<String> {
        self.punishment(verdict).filter(|_| verdict.allowed.iter().all(|reason| !reason.tells(&verdict.punishment)))
    }

    /// `None` unless the move is bad for a blow that it allows.
    pub fn punishment(self, verdict: &Verdict) -> Option<String> {
        let line = self.0.line(&verdict.position_after(), &verdict.punishment);
        let lead = self.pick("It is punished by", "В ответ следует");
        (verdict.allowed.as_ref().is_some_and(Reason::is_punishment) && !line.is_empty())
            .then(|| format!("{lead} {line}."))
    }

    /// `None` if no other mistake of the side has the lesson's cause.
    pub fn repeats(self, side: &Side, lesson: &Verdict) -> Option<String> {
        let moves: Vec<_> = side.repeats_of(lesson).map(|verdict| self.marked_move(verdict)).collect();
        let lead = self.pick("The same goes for", "То же относится к");
        (!moves.is_empty()).then(|| format!("{lead} {}", moves.join(", ")))
    }

    pub fn odds(self, odds: &Odds) -> String {
        let share = percent(odds.share);
        let rating = odds.rating.number();
        self.pick(
            format!("A good move is found here by {share}% of people rated {rating}."),
            format!("Хороший ход здесь находят {share}% игроков с рейтингом {rating}."),
        )
    }

    pub fn lesson(self) -> &'static str {
        self.pick("Lesson", "Урок")
    }

    pub fn well_found(self) -> &'static str {
        self.pick("Well found", "Находка")
    }

    pub fn rarity(self, odds: &Odds) -> String {
        let share = percent(odds.share);
        let rating = odds.rating.number();
        self.pick(
            format!("Just {share}% of people rated {rating} find a good move here."),
            format!("Хороший ход здесь находят всего {share}% игроков с рейтингом {rating}."),
        )
    }
}
