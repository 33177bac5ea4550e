//! The games of the library: adding each once, finding them, and taking them out.

use anyhow::{Result, ensure};
use chrono::{Local, NaiveDate};
use rusqlite::{OptionalExtension, Row, Transaction, named_params, params};
use shakmaty::{Color, KnownOutcome};

use super::reviews::{Disowned, reviews_of};
use super::{Library, rows};
use crate::board::to_fen;
use crate::browser::notation::uci;
use crate::browser::refusal::Refusal;
use crate::browser::reviewing::game_id;
use crate::coach::Progress;
use crate::engine::{Imitation, Roster};
use crate::pgn::{OWN_TAG, Record, sources};
use crate::review::game::{folded, is_set_up, outcome, player, tag_text};
use crate::review::identity::TAGS;
use crate::session::archive;

/// A game keeps its number for as long as it is in the library, and no other game ever gets it.
pub type GameNumber = u32;

/// A game as the library has it.
pub struct Shelved {
    pub number: GameNumber,
    pgn: String,
    /// The side that the user played, if that is known.
    pub side: Option<Color>,
    /// The user's accuracy, once this build has reviewed the game.
    pub accuracy: Option<f32>,
    pub is_in_archive: bool,
}

const SHELVED: &str = "
    SELECT id, (SELECT pgn FROM texts WHERE game = id), side,
        (SELECT accuracy FROM reviews WHERE game = id AND reviewer = :reviewer AND side = users_sides.side),
        id IN (SELECT game FROM archived)
    FROM users_sides";
pub(super) const LATEST_FIRST: &str = "ORDER BY played DESC, place DESC, id DESC";

impl Shelved {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            number: row.get(0)?,
            pgn: row.get(1)?,
            side: row.get::<_, Option<bool>>(2)?.map(Color::from_white),
            accuracy: row.get(3)?,
            is_in_archive: row.get::<_, Option<bool>>(4)? == Some(true),
        })
    }

    pub fn record(&self) -> Result<Record> {
        read(&self.pgn)
    }
}

fn read(pgn: &str) -> Result<Record> {
    Ok(sources(pgn.as_bytes()).next().ok_or(Refusal::NoGame)?.read()?)
}

fn stored_pgn(game: GameNumber, transaction: &Transaction) -> Result<String> {
    Ok(transaction.prepare_cached("SELECT pgn FROM texts WHERE game = ?1")?.query_row([game], |row| row.get(0))?)
}

/// The game is stored as `pgn`, and gains the notes that only `copy` has.
fn store_merged(game: GameNumber, pgn: &str, copy: &str, transaction: &Transaction) -> Result<()> {
    if pgn != copy {
        let mut record = read(pgn)?;
        record.main.adopt_notes(&read(copy)?.main);
        transaction
            .prepare_cached("UPDATE texts SET pgn = ?2 WHERE game = ?1")?
            .execute(params![game, record.to_string()])?;
    }
    Ok(())
}

/// All that is stored of a game, worked out before a transaction begins.
pub(super) struct Newcomer {
    /// The start, and the tags that tell apart two games with the same moves.
    heading: String,
    /// In UCI. Each move is followed by a space, so that an earlier stage of the game is a prefix.
    moves: String,
    pgn: String,
    names: [Option<String>; 2],
    played: String,
    plies: u32,
    outcome: Option<KnownOutcome>,
    is_finished: bool,
    moves_id: String,
}

/// How a game came to the library.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Import { may_be_users: bool },
    Archive { place: u32, side: Option<Color> },
}

impl Newcomer {
    pub fn new(record: &Record) -> Self {
        let tags = TAGS.map(|name| tag_text(record, name).map_or(String::new(), |value| folded(&value)));
        let own_number = record.tags.get(OWN_TAG).and_then(|tag| tag.split(' ').find(|word| word.starts_with("game=")));
        let start = if is_set_up(record) { to_fen(&record.start) } else { String::new() };
        let day = |name| NaiveDate::parse_from_str(record.tags.get(name)?, "%Y.%m.%d").ok();
        let day = day("UTCDate").or_else(|| day("Date")).unwrap_or_else(|| Local::now().date_naive());
        let time = tag_text(record, "UTCTime").or_else(|| tag_text(record, "StartTime"));
        Self {
            heading: format!("{}\n{}\n{start}", tags.join("\n"), own_number.unwrap_or_default()),
            moves: record.moves().map(|played| uci(played) + " ").collect(),
            pgn: record.to_string(),
            names: Color::ALL.map(|side| player(record, side)),
            played: format!("{} {}", day.format("%Y.%m.%d"), time.unwrap_or_default()),
            plies: record.main.plies.len() as u32,
            outcome: outcome(record),
            is_finished: outcome(record).is_some(),
            moves_id: game_id(record),
        }
    }

    /// A copy that may have been cut short gives way to a longer one, whatever its tag says of the result.
    pub fn cut_short(self, may_be_cut: bool) -> Self {
        Self { is_finished: self.is_finished && !may_be_cut, ..self }
    }

    /// Returns the game's number, and whether the library lacked the game or had only its beginning.
    pub fn store(&self, transaction: &Transaction, origin: Origin) -> Result<(GameNumber, bool)> {
        let find = |query: &str| {
            let mut statement = transaction.prepare_cached(query)?;
            statement.query_row([&self.heading, &self.moves], |row| row.get::<_, GameNumber>(0)).optional()
        };
        if let Some(twin) = find("SELECT game FROM texts WHERE heading = ?1 AND moves = ?2")? {
            self.merge_into(twin, transaction, origin)?;
            return Ok((twin, false));
        }
        // An export may hold a game that is still being played, and a later export more of it. A line without players
        // is analysis, which a longer line does not replace.
        if matches!(origin, Origin::Import { .. }) && self.names.iter().all(Option::is_some) {
            let longer = "SELECT game FROM texts WHERE heading = ?1 AND moves > ?2 AND moves < ?2 || '~'";
            if !self.is_finished
                && let Some(longer) = find(longer)?
            {
                self.add_notes_to(longer, transaction)?;
                return Ok((longer, false));
            }
            let shorter = "SELECT game FROM texts JOIN games ON id = game
                WHERE heading = ?1 AND moves < ?2 AND moves = substr(?2, 1, length(moves))
                AND NOT is_finished AND NOT EXISTS (SELECT 1 FROM archived WHERE archived.game = id)";
            if let Some(shorter) = find(shorter)? {
                self.replace_keeping_notes(shorter, transaction)?;
                transaction.execute("DELETE FROM reviews WHERE game = ?1", [shorter])?;
                return Ok((shorter, true));
            }
        }
        Ok((self.insert(transaction, origin)?, true))
    }

    /// A refusal, if the library's `game` has another result than this copy.
    pub fn dispute(&self, game: GameNumber, transaction: &Transaction) -> Result<Option<Refusal>> {
        let stored = stored_pgn(game, transaction)?;
        let is_other = |known: Option<KnownOutcome>| known.is_some() && known != self.outcome;
        let is_disputed = self.is_finished && stored != self.pgn && is_other(outcome(&read(&stored)?));
        let players = || self.names.each_ref().map(|name| name.as_deref().unwrap_or("?")).join(" – ");
        Ok(is_disputed.then(|| Refusal::OtherResult(players())))
    }

    fn merge_into(&self, twin: GameNumber, transaction: &Transaction, origin: Origin) -> Result<()> {
        let mut state = transaction.prepare_cached(
            "SELECT is_finished, EXISTS (SELECT 1 FROM archived WHERE game = id) FROM games WHERE id = ?1",
        )?;
        let (is_finished, is_in_archive): (bool, bool) = state.query_row([twin], |row| row.try_into())?;
        if self.is_finished && !is_finished {
            transaction.execute("DELETE FROM reviews WHERE game = ?1", [twin])?;
        }
        match origin {
            Origin::Archive { place, side } => {
                self.replace(twin, transaction)?;
                let mut update = transaction
                    .prepare_cached("UPDATE games SET place = ?2, told_side = coalesce(?3, told_side) WHERE id = ?1")?;
                update.execute(params![twin, place, side.map(Color::is_white)])?;
            }
            // An unfinished game of the archive may yet be played on, and its present stage should not stay behind.
            Origin::Import { .. } if is_in_archive => {
                let mut update =
                    transaction.prepare_cached("UPDATE games SET is_imported = 1 WHERE id = ?1 AND is_finished")?;
                update.execute([twin])?;
            }
            Origin::Import { .. } if self.is_finished && !is_finished => {
                self.replace_keeping_notes(twin, transaction)?
            }
            Origin::Import { .. } => self.add_notes_to(twin, transaction)?,
        }
        Ok(())
    }

    fn replace_keeping_notes(&self, game: GameNumber, transaction: &Transaction) -> Result<()> {
        let earlier = stored_pgn(game, transaction)?;
        self.replace(game, transaction)?;
        store_merged(game, &self.pgn, &earlier, transaction)
    }

    fn add_notes_to(&self, game: GameNumber, transaction: &Transaction) -> Result<()> {
        store_merged(game, &stored_pgn(game, transaction)?, &self.pgn, transaction)
    }

    fn replace(&self, game: GameNumber, transaction: &Transaction) -> Result<()> {
        let mut text = transaction.prepare_cached("UPDATE texts SET moves = ?2, pgn = ?3 WHERE game = ?1")?;
        text.execute(params![game, self.moves, self.pgn])?;
        let mut figures =
            transaction.prepare_cached("UPDATE games SET plies = ?2, is_finished = ?3, moves_id = ?4 WHERE id = ?1")?;
        figures.execute(params![game, self.plies, self.is_finished, self.moves_id])?;
        Ok(())
    }

    fn insert(&self, transaction: &Transaction, origin: Origin) -> Result<GameNumber> {
        let keys = self.names.each_ref().map(|name| name.as_deref().map_or(String::new(), folded));
        let mut add_player = transaction.prepare_cached("INSERT OR IGNORE INTO players (key, name) VALUES (?1, ?2)")?;
        for (key, name) in keys.iter().zip(&self.names).filter(|(key, _)| !key.is_empty()) {
            add_player.execute(params![key, name])?;
        }
        let (place, side, is_imported, was_asked) = match origin {
            Origin::Import { may_be_users } => (0, None, true, !may_be_users),
            Origin::Archive { place, side } => (place, side.map(Color::is_white), false, false),
        };
        let mut add_game = transaction.prepare_cached(
            "INSERT INTO games
                (white, black, played, place, plies, is_finished, moves_id, is_imported, told_side, was_asked)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        )?;
        let [white, black] = keys;
        let Self { played, plies, is_finished, moves_id, .. } = self;
        let values = params![white, black, played, place, plies, is_finished, moves_id, is_imported, side, was_asked];
        let game = add_game.query_row(values, |row| row.get(0))?;
        let mut add_text = transaction.prepare_cached("INSERT INTO texts VALUES (?, ?, ?, ?)")?;
        add_text.execute(params![game, self.heading, self.moves, self.pgn])?;
        Ok(game)
    }
}

impl Library {
    /// The games in which either player's name contains `name`, the latest first.
    pub fn games(&self, name: &str, only_users: bool, skip: u32, most: u32) -> Result<Vec<Shelved>> {
        let query = format!(
            "{SHELVED} WHERE (instr(white, :name) OR instr(black, :name) OR :name = '')
            AND (NOT :only_users OR side IS NOT NULL) {LATEST_FIRST} LIMIT :most OFFSET :skip"
        );
        let values = named_params! {
            ":reviewer": self.reviewer, ":name": folded(name), ":only_users": only_users, ":most": most, ":skip": skip,
        };
        self.read(|transaction| rows(transaction, &query, values, Shelved::from_row))
    }

    pub fn game(&self, number: GameNumber) -> Result<Shelved> {
        let values = named_params! { ":reviewer": self.reviewer, ":id": number };
        let query = format!("{SHELVED} WHERE id = :id");
        Ok(self
            .read(|transaction| rows(transaction, &query, values, Shelved::from_row))?
            .pop()
            .ok_or(Refusal::GameGone)?)
    }

    /// An imitation of the player called `name`, made from all their games in the library.
    pub fn imitation(&self, name: &str, progress: &Progress) -> Result<Imitation> {
        let query = "SELECT pgn FROM games JOIN texts ON game = id WHERE ?1 IN (white, black) AND ?1 != '' ORDER BY id";
        let texts: Vec<String> = self.read(|transaction| rows(transaction, query, [folded(name)], |row| row.get(0)))?;
        ensure!(!texts.is_empty(), Refusal::UnknownPlayer);
        let mut roster = Roster::default();
        for pgn in &texts {
            ensure!(!progress.is_cancelled(), Refusal::SearchFailed);
            roster.add(&read(pgn)?);
        }
        Ok(roster.imitation(name).map_err(|_| Refusal::NoUsualGame)?)
    }

    /// The imported games and then the archive, whose last game thus stays the last.
    pub fn all_as_pgn(&self) -> Result<Vec<u8>> {
        self.follow_archive(usize::MAX)?;
        let query = "SELECT pgn FROM games JOIN texts ON texts.game = id
            WHERE NOT EXISTS (SELECT 1 FROM archived WHERE archived.game = id) ORDER BY played, id";
        let imported: Vec<String> = self.read(|transaction| rows(transaction, query, [], |row| row.get(0)))?;
        Ok([imported.concat().into_bytes(), archive::read(&self.archive_path)?].concat())
    }

    /// Removes the games, except those of the archive.
    pub fn remove(&self, games: &[GameNumber]) -> Result<Vec<Disowned>> {
        self.write(|transaction| {
            let mut is_archived = transaction.prepare("SELECT 1 FROM archived WHERE game = ?1")?;
            let mut delete = transaction.prepare("DELETE FROM games WHERE id = ?1")?;
            let mut disowned = Vec::new();
            for &game in games {
                if !is_archived.exists([game])? {
                    disowned.extend(reviews_of(transaction, game, &self.reviewer)?);
                    delete.execute([game])?;
                }
            }
            // A name that was inferred from these games goes with them.
            transaction.execute(
                "DELETE FROM players WHERE key NOT IN (SELECT white FROM games UNION SELECT black FROM games)",
                [],
            )?;
            Ok(disowned)
        })
    }
}
