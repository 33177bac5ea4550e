//! One player's summary, with its sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shakmaty::Color;

use super::comparison::{Comparison, Sample};
use super::performance::Performance;
use super::results::Results;
use super::topic::{SHORT_OF_TIME, Topic};
use crate::coach::{Estimate, Judgement, capitalised};
use crate::review::words::Words;

/// A rating estimated from fewer games than this is noise.
const GAMES_FOR_RATING: usize = 5;
const GAMES_FOR_ADVICE: usize = 5;
const MOST_HABITS: usize = 3;
/// Short of this many habits, the phases of the game are named too.
const FEWEST_HABITS: usize = 2;
/// A mistake in one game is no habit.
const GAMES_OF_A_HABIT: usize = 2;
const OPENINGS_A_COLOR: usize = 5;
const MOST_PERIODS: usize = 5;
const SHORTEST_PERIOD: usize = 5;
/// The standard errors by which accuracy must change to be called a change.
const BEYOND_CHANCE: f32 = 2.3;
/// The bounds of the clock table's rows, as shares of the starting time.
const CLOCK_BOUNDS: [f32; 5] = [f32::INFINITY, 0.5, 0.25, SHORT_OF_TIME, 0.0];

pub struct Summary<'a> {
    pub words: Words,
    pub name: &'a str,
    pub results: Results,
    /// In the order of their dates if all have one, or else of the input.
    games: Vec<&'a Performance>,
    estimate: Estimate,
    /// The rating of the people whom the player is compared with.
    pub rating: i32,
    /// The most frequent first.
    pub comparisons: Vec<Comparison<'a>>,
}

/// The moves that were made with the time left in one range, and the mistakes among them.
pub struct ClockRow {
    pub label: &'static str,
    pub moves: usize,
    pub mistakes: usize,
}

impl<'a> Summary<'a> {
    pub fn new(name: &'a str, performances: &'a [Performance], estimate: Estimate, words: Words) -> Self {
        let mut games: Vec<_> = performances.iter().collect();
        if games.iter().all(|game| game.date.is_some()) {
            games.sort_by_key(|game| (&game.date, &game.time));
        }
        let sample = Sample::new(performances, estimate.rating);
        let mut comparisons: Vec<_> = Topic::all().map(|topic| sample.compare(topic)).collect();
        comparisons.sort_by_key(|comparison| Reverse(comparison.games));
        let rating = (sample.mean_rating() / 50.0).round() as i32 * 50;
        Self { words, name, results: Results::new(name.to_owned(), &games), games, estimate, rating, comparisons }
    }

    pub fn heading(&self) -> String {
        let accuracy = self.words.accuracy(self.results.accuracy);
        format!("{}: {accuracy} {}", self.name, (self.words.phrases().in_games)(self.games.len()))
    }

    pub fn judged(&self, judgement: Judgement) -> usize {
        self.games.iter().map(|game| game.judged[judgement as usize]).sum()
    }

    pub fn rating_sentence(&self) -> Option<String> {
        let lead = self.words.phrases().moves_suggest;
        let Estimate { rating, margin } = self.estimate;
        (self.games.len() >= GAMES_FOR_RATING).then(|| format!("{lead} {} ± {margin}.", rating.number()))
    }

    pub fn as_color(&self, color: Color) -> Results {
        let label = color.fold_wb(self.words.phrases().as_white, self.words.phrases().as_black);
        let games: Vec<_> = self.games.iter().copied().filter(|game| game.color == color).collect();
        Results::new(label.to_owned(), &games)
    }

    /// The results in the opening families that the player had most often with this colour.
    pub fn openings(&self, color: Color) -> Vec<Results> {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for &game in self.games.iter().filter(|game| game.color == color) {
            if let Some(family) = game.opening.as_deref() {
                families.entry(family).or_default().push(game);
            }
        }
        let mut rows: Vec<_> = families.iter().map(|(&family, games)| Results::new(family.to_owned(), games)).collect();
        rows.sort_by_key(|row| Reverse(row.games));
        rows.truncate(OPENINGS_A_COLOR);
        rows
    }

    fn comparisons(&self, is_wanted: fn(Topic) -> bool) -> Vec<&Comparison<'a>> {
        self.comparisons.iter().filter(|comparison| is_wanted(comparison.topic) && comparison.games > 0).collect()
    }

    /// What the player allowed and missed, each under its heading.
    pub fn themes(&self) -> [(&'static str, Vec<&Comparison<'a>>); 2] {
        let allowed = self.comparisons(|topic| matches!(topic, Topic::Allowed(_)));
        let missed = self.comparisons(|topic| matches!(topic, Topic::Missed(_)));
        [(self.words.phrases().tactics_allowed, allowed), (self.words.phrases().chances_missed, missed)]
    }

    /// The phases of the game, and time trouble.
    pub fn circumstances(&self) -> Vec<&Comparison<'a>> {
        let mut rows = self.comparisons(Topic::is_circumstance);
        rows.sort_by_key(|row| Topic::all().position(|topic| topic == row.topic));
        rows
    }

    pub fn advice_heading(&self) -> &'static str {
        self.words.phrases().what_to_work_on
    }

    /// The habits that cost the player most. A phase or time trouble that is clearly worse than usual has the last place.
    pub fn habits(&self) -> Vec<&Comparison<'a>> {
        let is_habit = |kind: &&Comparison| self.games.len() >= GAMES_FOR_ADVICE && kind.games >= GAMES_OF_A_HABIT;
        let mut recurring = Vec::from_iter(self.comparisons.iter().filter(is_habit));
        recurring.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
        let circumstances = recurring.iter().copied().filter(|kind| kind.topic.is_circumstance());
        let unusual = circumstances.clone().find(|kind| kind.is_above_usual());
        let habits = recurring.iter().copied().filter(|kind| matches!(kind.topic, Topic::Habit(_)));
        let mut named = Vec::from_iter(habits.take(MOST_HABITS - unusual.iter().len()).chain(unusual));
        // Every mistake has a phase, so a phase tells the player less than a habit does.
        let lacking = FEWEST_HABITS.saturating_sub(named.len());
        named.extend(circumstances.filter(|kind| !kind.is_above_usual()).take(lacking));
        named
    }

    /// Sentences on how often the habit came up, and what to do about it.
    pub fn evidence(&self, habit: &Comparison) -> String {
        let words = self.words;
        let theme = habit.chief_theme.map(|theme| theme.name(words.0));
        let detail = theme.map(|theme| (words.phrases().most_often)(theme));
        let sentences = [Some(self.frequency(habit)), detail, habit.topic.remedy(words).map(str::to_owned)];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn frequency(&self, habit: &Comparison) -> String {
        let games = capitalised(&(self.words.phrases().in_games)(habit.games));
        let Comparison { occasions, .. } = habit;
        let usual = habit.usual.unwrap_or_default().round().max(1.0);
        let rating = self.rating;
        if !habit.is_above_usual() {
            return format!("{games} {} {occasions}.", self.words.phrases().of);
        }
        (self.words.phrases().above_usual)(&games, *occasions, usual, rating)
    }

    /// What there is to say where no habit can be named.
    pub fn no_habit(&self) -> Option<String> {
        let sentence = if self.games.len() < GAMES_FOR_ADVICE {
            (self.words.phrases().too_few_games)(GAMES_FOR_ADVICE)
        } else {
            let sentence = self.words.phrases().no_habit;
            sentence.to_owned()
        };
        self.habits().is_empty().then_some(sentence)
    }

    /// Empty if no game has clock times.
    pub fn clock(&self) -> Vec<ClockRow> {
        let labels = self.words.phrases().clock_rows;
        let row = |(label, bounds): (_, &[f32])| {
            let turns = self.games.iter().flat_map(|game| &game.turns);
            let turns = turns.filter(|turn| turn.time_left.is_some_and(|left| (bounds[1]..bounds[0]).contains(&left)));
            ClockRow {
                label,
                moves: turns.clone().count(),
                mistakes: turns.filter(|turn| turn.mistake.is_some()).count(),
            }
        };
        labels.into_iter().zip(CLOCK_BOUNDS.windows(2)).map(row).filter(|row| row.moves > 0).collect()
    }

    /// The games in equal stretches, the oldest first. Empty if they are too few for two.
    pub fn periods(&self) -> Vec<Results> {
        let total = self.games.len();
        let count = (total / SHORTEST_PERIOD).min(MOST_PERIODS);
        let is_dated = self.games.iter().all(|game| game.date.is_some());
        let period = |index: usize| {
            let places = index * total / count..(index + 1) * total / count;
            let games = &self.games[places.clone()];
            let name =
                |place: usize| self.games[place].date.clone().filter(|_| is_dated).unwrap_or((place + 1).to_string());
            let mut ends = vec![name(places.start), name(places.end - 1)];
            ends.dedup();
            Results::new(ends.join(" – "), games)
        };
        if count < 2 { Vec::new() } else { (0..count).map(period).collect() }
    }

    /// The earlier half of the games against the later.
    pub fn trend_sentence(&self) -> Option<String> {
        if self.games.len() < 2 * SHORTEST_PERIOD {
            return None;
        }
        let halves: [_; 2] = self.games.split_at(self.games.len() / 2).into();
        let [earlier, later] = halves.map(|games| Results::new(String::new(), games));
        let change = later.accuracy - earlier.accuracy;
        let error = (earlier.accuracy_variance + later.accuracy_variance).sqrt();
        let verdict = if change.abs() <= (BEYOND_CHANCE * error).max(1.0) {
            self.words.phrases().may_be_chance
        } else if change > 0.0 {
            self.words.phrases().a_real_rise
        } else {
            self.words.phrases().a_real_fall
        };
        let [before, after] = [earlier.accuracy, later.accuracy];
        Some((self.words.phrases().trend)(before, after, verdict))
    }
}
