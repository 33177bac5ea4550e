//! Every sentence of a review, in English and Russian. They are plain text: each output escapes them in its own way.

use shakmaty::{Chess, Color, Move, Position};

use super::game::{Side, move_at, player, san, tagged_rating};
use super::tally::{Tally, Totals};
use crate::blindfold::Language;
use crate::coach::{Analysis, Estimate, Find, Judgement, Lesson, Odds, Phase};
use crate::pgn::Record;

#[derive(Clone, Copy)]
pub struct Words(pub Language);

pub fn mark(judgement: Judgement) -> &'static str {
    ["?!", "?", "??"][judgement as usize]
}

/// Neither nobody nor everybody can be promised.
fn percent(share: f32) -> f32 {
    (100.0 * share).round().clamp(1.0, 99.0)
}

impl Words {
    pub fn pick<T>(self, english: T, russian: T) -> T {
        match self.0 {
            Language::English => english,
            Language::Russian => russian,
        }
    }

    pub fn color(self, color: Color) -> &'static str {
        color.fold_wb(self.pick("White", "Белые"), self.pick("Black", "Чёрные"))
    }

    pub fn judgement(self, judgement: Judgement) -> &'static str {
        self.pick(["Inaccuracy", "Mistake", "Blunder"], ["Неточность", "Ошибка", "Зевок"])[judgement as usize]
    }

    pub fn judgements(self, judgement: Judgement) -> &'static str {
        self.pick(["Inaccuracies", "Mistakes", "Blunders"], ["Неточности", "Ошибки", "Зевки"])[judgement as usize]
    }

    /// With the piece letters of the language.
    pub fn san(self, position: &Chess, played: Move) -> String {
        let letters = [("K", "Кр"), ("Q", "Ф"), ("R", "Л"), ("B", "С"), ("N", "К")];
        let letters = self.pick(&[][..], &letters);
        letters.iter().fold(san(position, played), |text, (english, russian)| text.replace(english, russian))
    }

    /// `12... Nf6 13. e5`.
    pub fn line(self, start: &Chess, line: &[Move]) -> String {
        let mut position = start.clone();
        let word = |(index, &played): (usize, &Move)| {
            let (number, san) = (position.fullmoves(), self.san(&position, played));
            position.play_unchecked(played);
            match (position.turn(), index) {
                (Color::Black, _) => format!("{number}. {san}"),
                (Color::White, 0) => format!("{number}... {san}"),
                (Color::White, _) => san,
            }
        };
        line.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    }

    /// A move of the game with its number and its mark: `12... Nf6??`.
    pub fn marked_move(self, analysis: &Analysis, ply: usize) -> String {
        let (position, played) = move_at(analysis, ply);
        self.line(&position, &[played]) + analysis.judgement(ply).map_or("", mark)
    }

    pub fn players(self, record: &Record) -> String {
        let name = |color| {
            let rating = tagged_rating(record, color).map(|rating| format!(" ({rating})"));
            player(record, color).unwrap_or(self.color(color)).to_owned() + &rating.unwrap_or_default()
        };
        format!("{} – {}", name(Color::White), name(Color::Black))
    }

    pub fn title(self, number: usize, record: &Record) -> String {
        let result = record.outcome.known().map(|outcome| format!(", {outcome}")).unwrap_or_default();
        format!("{} {number}: {}{result}", self.pick("Game", "Партия"), self.players(record))
    }

    pub fn side(self, record: &Record, side: &Side) -> String {
        let color = self.color(side.color);
        let name = player(record, side.color).map_or(color.to_owned(), |name| format!("{color}, {name}"));
        format!("{name}: {} {:.0}%", self.pick("accuracy", "точность"), side.accuracy)
    }

    /// `Mistakes: 2 (7. Bd3?, 12. h3?)`.
    pub fn judged(self, analysis: &Analysis, side: &Side, judgement: Judgement) -> String {
        let plies = side.judged(analysis, judgement);
        let moves: Vec<_> = plies.into_iter().map(|ply| self.marked_move(analysis, ply)).collect();
        let list = if moves.is_empty() { String::new() } else { format!(" ({})", moves.join(", ")) };
        format!("{}: {}{list}", self.judgements(judgement), moves.len())
    }

    pub fn side_rating(self, side: &Side) -> String {
        let stands_in = self.pick(
            " The game gives no rating, so the review uses this one.",
            " В партии рейтинг не указан, поэтому разбор опирается на этот.",
        );
        self.estimate(side.evidence.estimate()) + if side.given_rating.is_none() { stands_in } else { "" }
    }

    fn estimate(self, Estimate { rating, margin }: Estimate) -> String {
        let lead = self.pick("The moves suggest a rating of", "Ходы соответствуют рейтингу");
        format!("{lead} {} ± {margin}.", rating.number())
    }

    /// What a judged move cost, and what was better.
    pub fn verdict(self, analysis: &Analysis, ply: usize, judgement: Judgement) -> String {
        let (best, played) = (analysis.best_score(ply), analysis.played_score(ply));
        let (before, after) = (best.percent(), played.percent());
        let cost = if played.is_mate() && after < 50.0 {
            self.pick("it allows a forced mate", "теперь мат неизбежен").to_owned()
        } else if best.is_mate() {
            self.pick("it misses a forced mate", "упущен форсированный мат").to_owned()
        } else {
            self.pick(
                format!("winning chances fall from {before:.0}% to {after:.0}%"),
                format!("шансы на победу падают с {before:.0}% до {after:.0}%"),
            )
        };
        format!("{}: {cost}.", self.judgement(judgement))
    }

    pub fn better(self, position: &Chess, line: &[Move]) -> String {
        format!("{} {}.", self.pick("Better was", "Лучше было"), self.line(position, line))
    }

    pub fn punishment(self, lesson: &Lesson) -> String {
        if lesson.punishment.is_empty() {
            return self.pick("The move played is stalemate.", "После сделанного хода — пат.").to_owned();
        }
        let lead = self.pick("The move played is punished by", "Сделанный ход опровергает");
        format!("{lead} {}.", self.line(&lesson.position_after(), &lesson.punishment))
    }

    pub fn odds(self, odds: &Odds) -> String {
        let (share, rating) = (percent(odds.share), odds.rating.number());
        let (stronger_share, stronger) = (percent(odds.stronger_share), odds.stronger_rating.number());
        let own = self.pick(
            format!("A good move is found here by {share}% of people rated {rating}"),
            format!("Хороший ход здесь находят {share}% игроков с рейтингом {rating}"),
        );
        let others = self.pick(
            format!(" and {stronger_share}% of those rated {stronger}"),
            format!(" и {stronger_share}% — с рейтингом {stronger}"),
        );
        own + if stronger > rating { &others } else { "" } + "."
    }

    /// A heading and its sentences.
    pub fn lesson(self, analysis: &Analysis, lesson: &Lesson) -> (String, Vec<String>) {
        let sentences = vec![
            self.verdict(analysis, lesson.ply, lesson.judgement),
            self.punishment(lesson),
            self.better(&lesson.position, &lesson.better),
            self.odds(&lesson.odds),
        ];
        (format!("{}: {}", self.pick("Lesson", "Урок"), self.marked_move(analysis, lesson.ply)), sentences)
    }

    pub fn find(self, find: &Find) -> (String, Vec<String>) {
        let (share, rating) = (percent(find.odds.share), find.odds.rating.number());
        let sentence = self.pick(
            format!("Only {share}% of people rated {rating} find a good move here."),
            format!("Хороший ход здесь находят лишь {share}% игроков с рейтингом {rating}."),
        );
        (
            format!("{}: {}!", self.pick("Well found", "Находка"), self.line(&find.position, &[find.played])),
            vec![sentence],
        )
    }

    pub fn overall(self, tally: &Tally, passed_over: usize) -> String {
        let unread = format!(", {}: {passed_over}", self.pick("passed over", "пропущено"));
        let lead = self.pick("Games reviewed", "Разобрано партий");
        format!("{lead}: {}{}", tally.games, if passed_over > 0 { &unread } else { "" })
    }

    pub fn totals(self, totals: &Totals) -> (String, Vec<String>) {
        let (name, games, accuracy) = (&totals.name, totals.games, totals.accuracy());
        let heading = self.pick(
            format!("{name}: accuracy {accuracy:.0}% in {games} game{}", if games == 1 { "" } else { "s" }),
            format!("{name}: точность {accuracy:.0}%, партий: {games}"),
        );
        let count = |judgement| format!("{}: {}.", self.judgements(judgement), totals.judged[judgement as usize]);
        let mut sentences = vec![Judgement::ALL.map(count).join(" "), self.estimate(totals.evidence.estimate())];
        sentences.extend(totals.costliest_phase().map(|costliest| {
            let phases = self.pick(["opening", "middlegame", "endgame"], ["дебюте", "миттельшпиле", "эндшпиле"]);
            let within = |phase: Phase| format!("{} {}", self.pick("in the", "в"), phases[phase as usize]);
            let points = Phase::ALL.map(|phase| format!("{:.0} {}", totals.loss_a_game(phase), within(phase)));
            let (costliest, points) = (within(costliest), points.join(", "));
            self.pick(
                format!("Most is lost {costliest}. Points of winning chances lost a game: {points}."),
                format!("Больше всего теряется {costliest}. Потери шансов на победу за партию, в пунктах: {points}."),
            )
        }));
        (heading, sentences)
    }

    pub fn footnotes(self, tally: &Tally) -> Vec<&'static str> {
        let scale = self.pick(
            "Ratings are Lichess rapid ratings. The margin holds the true one about nine times in ten.",
            "Рейтинги даны по шкале рапида Lichess. Настоящий попадает в пределы примерно в девяти случаях из десяти.",
        );
        let others = self.pick(
            "For another player's totals, give --player NAME.",
            "Чтобы увидеть итоги другого игрока, укажите --player ИМЯ.",
        );
        [(tally.games > 0).then_some(scale), tally.leaves_players_out().then_some(others)]
            .into_iter()
            .flatten()
            .collect()
    }
}
