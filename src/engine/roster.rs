//! The players of a collection of games, any of whom can be imitated.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;

use shakmaty::{ByColor, Chess, Color, KnownOutcome};

use super::imitation::{Imitation, OpeningPlayed};
use super::{Estimate, GameResult};
use crate::board::{Game, Move};
use crate::files::{open_plain_file, too_large};
use crate::input::unpacked;
use crate::pgn::players::{folded, has_words_of, outcome, player, tag_text, tagged_rating};
use crate::pgn::{self, Fault, Record};
use crate::skill::{Person, Rating};
use crate::text::quote;

/// The limit on the unpacked size: about 40,000 games as Lichess exports them.
const LARGEST_GAMES_FILE: usize = 128 << 20;
/// Only this many of a player's latest games are used.
const MOST_GAMES: usize = 20_000;
/// Only this many plies of each game are imitated, as hardly any later position comes twice.
const OPENING_PLIES: usize = 40;
/// The rating is the median of the rating tags in this many of the latest games.
const RATED_GAMES: usize = 20;
/// Without tags the rating is estimated from this many moves, spread over the games. The first plies say little about
/// it, and are skipped.
const JUDGED_MOVES: usize = 120;
const FIRST_JUDGED_PLY: usize = 8;
const NAMES_LISTED: usize = 10;

#[derive(Default)]
pub struct Roster {
    games: Vec<ShortRecord>,
    /// Keyed by the normalised name, from `folded`.
    players: HashMap<String, Entrant>,
}

struct ShortRecord {
    date: Option<String>,
    ratings: ByColor<Option<u16>>,
    outcome: Option<KnownOutcome>,
    moves: Vec<Move>,
}

struct Entrant {
    /// The name as it was first written.
    name: String,
    /// The index of each of their games, and their side in it.
    seats: Vec<(usize, Color)>,
}

#[derive(Debug, thiserror::Error)]
#[error("no single player is called {}; the players, with their games, are {}", quote(wanted), listed(names))]
pub struct NoSuchPlayer {
    pub wanted: String,
    /// The players whose names contain the wanted words, or else all players, each with their number of games, the
    /// commonest first.
    pub names: Vec<(String, usize)>,
}

fn listed(names: &[(String, usize)]) -> String {
    let first = names.iter().take(NAMES_LISTED).map(|(name, games)| format!("{} ({games})", quote(name)));
    let rest = (names.len() > NAMES_LISTED).then(|| format!("and {} more", names.len() - NAMES_LISTED));
    Vec::from_iter(first.chain(rest)).join(", ")
}

impl Roster {
    pub fn open(path: &Path, on_fault: &mut dyn FnMut(Fault)) -> io::Result<Self> {
        let file = open_plain_file(path)?;
        let is_too_large = file.metadata()?.len() > LARGEST_GAMES_FILE as u64;
        if is_too_large { Err(too_large(LARGEST_GAMES_FILE)) } else { Self::read(file, on_fault) }
    }

    /// Reads PGN, plain or compressed. A game that cannot be read goes to `on_fault` and is left out.
    pub fn read(input: impl Read, on_fault: &mut dyn FnMut(Fault)) -> io::Result<Self> {
        let mut roster = Self::default();
        let mut content = unpacked(input)?.take(LARGEST_GAMES_FILE as u64 + 1);
        for game in pgn::Reader::new(&mut content) {
            game?.map_or_else(&mut *on_fault, |record| roster.add(&record));
        }
        if content.limit() == 0 {
            Err(too_large(LARGEST_GAMES_FILE))
        } else if roster.players.is_empty() {
            Err(io::Error::other("it has no game from the usual start with a player's name"))
        } else {
            Ok(roster)
        }
    }

    /// A game without moves, or from another start than the usual one, is passed over.
    pub fn add(&mut self, record: &Record) {
        if record.main.plies.is_empty() || record.start != Chess::default() {
            return;
        }
        for (color, name) in Color::ALL.into_iter().filter_map(|color| Some((color, player(record, color)?))) {
            let entrant = self.players.entry(folded(&name)).or_insert(Entrant { name, seats: Vec::new() });
            entrant.seats.push((self.games.len(), color));
        }
        self.games.push(ShortRecord {
            date: tag_text(record, "Date").or_else(|| tag_text(record, "UTCDate")),
            ratings: ByColor::new_with(|color| tagged_rating(record, color)),
            outcome: outcome(record),
            moves: record.moves().map(Move::from).collect(),
        });
    }

    /// Each name with its number of games, the commonest first.
    pub fn players(&self) -> Vec<(String, usize)> {
        let mut entrants = Vec::from_iter(self.players.values());
        entrants
            .sort_by_key(|entrant| (Reverse(entrant.seats.len()), entrant.seats[0].0, entrant.seats[0].1.is_black()));
        entrants.into_iter().map(|entrant| (entrant.name.clone(), entrant.seats.len())).collect()
    }

    /// An empty name means the commonest player. Some of a name's words will do, if they fit one player alone.
    pub fn imitation(&self, name: &str) -> Result<Imitation, NoSuchPlayer> {
        let entrant = self.entrant(name)?;
        let mut seats = Vec::from_iter(entrant.seats.iter().map(|&(index, color)| (&self.games[index], color)));
        seats.sort_by_key(|&(game, _)| Reverse(&game.date));
        seats.truncate(MOST_GAMES);
        let tagged = rating_by_tags(&seats);
        let opening = |&(game, color): &(&ShortRecord, Color)| OpeningPlayed {
            color,
            result: game.outcome.map_or(GameResult::Unknown, |outcome| GameResult::of(color, outcome.winner())),
            moves: game.replayed(OPENING_PLIES).moves().to_vec(),
        };
        let rating = tagged.unwrap_or_else(|| rating_by_moves(&seats));
        Ok(Imitation::new(entrant.name.clone(), rating, tagged.is_some(), seats.iter().map(opening).collect()))
    }

    fn entrant(&self, name: &str) -> Result<&Entrant, NoSuchPlayer> {
        if let Some(entrant) = self.players.get(&folded(name)) {
            return Ok(entrant);
        }
        let all = self.players();
        let alike = Vec::from_iter(all.iter().filter(|(known, _)| has_words_of(known, name)).cloned());
        match (&all[..], &alike[..]) {
            ([(found, _), ..], _) if name.trim().is_empty() => Ok(&self.players[&folded(found)]),
            (_, [(found, _)]) => Ok(&self.players[&folded(found)]),
            _ => Err(NoSuchPlayer { wanted: name.to_owned(), names: if alike.is_empty() { all } else { alike } }),
        }
    }
}

impl ShortRecord {
    fn replayed(&self, plies: usize) -> Game {
        let mut game = Game::default();
        for &played in self.moves.iter().take(plies) {
            game.play(game.checked(played).expect("a record's moves are legal"));
        }
        game
    }
}

/// `seats` must be latest first. Every game that shares the date of the oldest one counted is included, so an undated
/// file counts whole.
fn rating_by_tags(seats: &[(&ShortRecord, Color)]) -> Option<Rating> {
    let mut rated = Vec::from_iter(seats.iter().filter_map(|&(game, color)| Some((&game.date, game.ratings[color]?))));
    let (oldest, _) = *rated.iter().take(RATED_GAMES).next_back()?;
    rated.retain(|&(date, _)| date >= oldest);
    rated.sort_by_key(|&(_, rating)| rating);
    Some(Rating::clamped(rated[rated.len() / 2].1.into()))
}

fn rating_by_moves(seats: &[(&ShortRecord, Color)]) -> Rating {
    let turns = Vec::from_iter(seats.iter().take(JUDGED_MOVES).flat_map(|&(game, color)| {
        (FIRST_JUDGED_PLY + usize::from(color.is_black())..game.moves.len()).step_by(2).map(move |ply| (game, ply))
    }));
    let mut estimate = Estimate::of_a_stranger();
    if let Some(mut onlooker) = Person::new() {
        let count = turns.len().min(JUDGED_MOVES);
        for (game, ply) in (0..count).map(|index| turns[index * turns.len() / count]) {
            estimate = estimate.after_move(&mut onlooker, &game.replayed(ply), game.moves[ply]);
        }
    }
    estimate.rating()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roster(games: &[(&str, &str, &str)]) -> Roster {
        let game =
            |(white, black, rest): &(&str, &str, &str)| format!("[White \"{white}\"]\n[Black \"{black}\"]\n{rest}\n\n");
        Roster::read(String::from_iter(games.iter().map(game)).as_bytes(), &mut |fault| panic!("{fault}")).unwrap()
    }

    #[test]
    fn a_player_is_found_by_a_name_in_any_spelling_or_by_words_that_fit_nobody_else() {
        let roster = roster(&[
            ("Réti, Richard", "Lasker, Emanuel", "1. Nf3 1-0"),
            ("Lasker, Edward", "LASKER,  Emanuel", "1. d4 0-1"),
            ("?", "", "1. e4 *"),
        ]);
        let found = |name| roster.imitation(name).map(|found| found.name).map_err(|fault| fault.names.len());
        for name in ["", "lasker, emanuel", "Emanuel Lasker"] {
            assert_eq!(found(name).as_deref(), Ok("Lasker, Emanuel"));
        }
        assert_eq!(found("reti").as_deref(), Ok("Réti, Richard"));
        assert_eq!([found("Lasker"), found("Tal"), found("?")], [Err(2), Err(3), Err(3)]);
    }

    #[test]
    fn the_rating_is_that_of_the_latest_games_wherever_they_stand() {
        let game =
            |year, rating| format!("[Date \"{year}.01.01\"]\n[WhiteElo \"{rating}\"]\n[BlackElo \"900\"]\n1. e4 1-0");
        let [old, new] = [game(2020, 1200), game(2024, 1700)];
        let games = [vec![("A", "B", &*old); 30], vec![("A", "B", &*new); 20], vec![("A", "B", &*old); 30]].concat();
        assert_eq!(roster(&games).imitation("A").unwrap().rating.number(), 1700);
    }

    #[test]
    fn without_tags_wild_moves_get_a_lower_rating_than_a_main_line() {
        let sound =
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Na5 10. Bc2 c5 *";
        let wild =
            "1. e4 e5 2. Qh5 Nc6 3. a4 Nf6 4. Ra3 Nxh5 5. Rh3 Nf6 6. Rxh7 Rxh7 7. Ba6 bxa6 8. h4 Nxe4 9. Ke2 d5 *";
        let roster = roster(&[("Sound", "?", sound), ("Wild", "?", wild)]);
        let [sound, wild] = ["Sound", "Wild"].map(|name| roster.imitation(name).unwrap());
        assert!(!sound.is_rating_tagged && sound.rating.number() > wild.rating.number() + 400);
    }
}
