//! Keeps a table and the player's files in step. The files are the truth: each step reads them under a lock, carries
//! out its action, and writes them back.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use shakmaty::{Chess, Color, Position};

use super::archive::{Archive, GameKey, Lock};
use super::following::{FIRST_RATING, Following};
use super::player_record::PlayerRecord;
use super::{Action, Event, Exercise, Launch, Opponent, Player, State, Table, Venue, archive};
use crate::board::Game;
use crate::json_file::JsonFile;
use crate::pgn::Record;
use crate::skill::{Person, Rating};

/// A running clock is saved this often, and a save that failed is tried again as often.
pub const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Within a game, a smaller change of the followed rating is not worth breaking the player's concentration for.
const CHANGE_TO_ANNOUNCE: i32 = 100;

pub struct Store {
    archive: Archive,
    record_file: JsonFile<PlayerRecord>,
    record: PlayerRecord,
    /// The record as the file has it, or as it would be migrated again while there is no file.
    stored_record: PlayerRecord,
    /// The record was migrated from the last game's `Ladya` tag. The next game's tag will not repeat those words.
    is_record_migrated: bool,
    /// Why the last save failed.
    fault: Option<Arc<anyhow::Error>>,
    onlooker: Person,
    /// The opponent that the player was last told of.
    announced: Opponent,
}

/// What could not be saved, and why.
#[derive(Clone, Debug)]
pub struct Unsaved {
    pub cause: Arc<anyhow::Error>,
    /// Empty if only the player's record could not be saved.
    pub games: Vec<Record>,
}

impl fmt::Display for Unsaved {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:#}", self.cause)?;
        self.games.iter().try_for_each(|game| write!(out, "\nladya: this game was not saved:\n\n{game}"))
    }
}

impl std::error::Error for Unsaved {}

impl Store {
    pub fn open(launch: Launch) -> Result<(Self, Table)> {
        let (archive, last) = Archive::open(&launch.path)?;
        let record_file = PlayerRecord::file_beside(&launch.path);
        let found = record_file.read()?;
        let is_record_migrated = found.is_none();
        let migrated = || last.as_ref().map(|last| PlayerRecord::migrated_from(&last.tags)).unwrap_or_default();
        let record = found.unwrap_or_else(migrated);
        let mut state = last.map_or_else(|| first_game(launch.venue), |last| last.state);
        restore_player(&record, &mut state);
        let mut table = Table::new(state, launch.venue);
        let mut store = Self {
            archive,
            record_file,
            stored_record: record.clone(),
            record,
            is_record_migrated,
            fault: None,
            onlooker: Person::new().context("out of memory")?,
            announced: table.state.player.opponent,
        };
        store.launch(&mut table, launch);
        Ok((store, table))
    }

    fn launch(&mut self, table: &mut Table, launch: Launch) {
        let last = &table.state;
        let is_other_start = |start: &Chess| !launch.resumes_from_start || start != last.game.start();
        let is_other_opening = |game: &Game| {
            last.exercise != Some(Exercise::opening(game)) || !last.game.moves().starts_with(game.moves())
        };
        let is_other_game =
            launch.start.as_ref().is_some_and(is_other_start) || launch.opening.as_ref().is_some_and(is_other_opening);
        if last.ending().is_some() || is_other_game {
            // On the board the player gets White, so that Ladya does not open a game that nobody asked for.
            let usual = if launch.venue == Venue::Board { Color::White } else { last.player.color };
            let color = launch.start.as_ref().map_or(usual, Chess::turn);
            let setup = last.rematch(color, launch.start.unwrap_or_default());
            let exercise = launch.opening.as_ref().map(Exercise::opening);
            let game = launch.opening.unwrap_or(setup.game);
            table.apply(Action::NewGame(
                super::Setup { game, exercise, time_control: None, drill: None, ..setup }.into(),
            ));
            table.history = Default::default();
        }
        let player = &mut table.state.player;
        player.color = launch.color.unwrap_or(player.color);
        player.opponent = launch.opponent.unwrap_or(player.opponent);
        player.is_followed = launch.follows || player.is_followed && launch.opponent.is_none();
        if launch.follows && launch.opponent.is_some() {
            self.record.following = None;
        }
        self.match_opponent(&mut table.state);
        self.announced = table.state.player.opponent;
        table.state.is_held &= table.state.is_ladyas_turn();
        self.archive.note_change(&table.state);
    }

    pub fn followed_rating(&self) -> Option<Rating> {
        self.record.following.as_ref().map(Following::rating)
    }

    pub fn key_of(&self, state: &State) -> Option<GameKey> {
        self.archive.key_of(state.id)
    }

    pub fn is_saved(&self) -> bool {
        self.fault.is_none()
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        let games = self.archive.unsaved().map(archive::record_with_own_tag).collect();
        Some(Unsaved { cause: self.fault.clone()?, games })
    }

    /// Whether a step without an action would find something to do.
    pub fn is_due(&mut self, since_last_step: Duration) -> bool {
        let is_in_doubt = self.fault.is_some() || !self.archive.is_stamp_sure;
        is_in_doubt && since_last_step >= SAVE_INTERVAL || self.archive.has_settled_change()
    }

    /// `None` if it is the game in play already.
    pub fn unfinished_game(&mut self, key: GameKey, table: &mut Table) -> Result<Option<State>> {
        let id = table.new_id();
        let mut state = self.archive.unfinished_game(key, id, table.state.id)?;
        state.iter_mut().for_each(|state| restore_player(&self.record, state));
        Ok(state)
    }

    pub fn step(&mut self, table: &mut Table, elapsed: Duration, action: Option<Action>) -> Vec<Event> {
        let mut lock = self.archive.lock();
        let record_fault = self.read_record().err();
        restore_player(&self.record, &mut table.state);
        let mut events = Vec::from_iter(self.take_up(&mut lock, table));
        let action = action.filter(|_| events.is_empty());
        for action in [Action::Elapse(elapsed)].into_iter().chain(action) {
            events.extend(self.apply(&mut lock, table, action));
        }
        // The record is written first, as it may hold migrated data whose only other copy is the last game's tag.
        let record_fault = record_fault.or_else(|| self.write_record().err());
        self.fault = self.archive.save(lock).err().or(record_fault).map(Arc::new);
        events
    }

    fn apply(&mut self, lock: &mut Lock, table: &mut Table, action: Action) -> Vec<Event> {
        let is_idle = matches!(action, Action::Elapse(_)) && table.time_to_flag().is_none();
        let before = table.state.clone();
        let mut events = table.apply(action);
        if table.state.id == before.id {
            events.extend(self.follow(&before, &mut table.state));
            if !is_idle {
                self.archive.note_change(&table.state);
            }
        } else {
            self.archive.leave(&before);
            events.extend(self.take_up(lock, table));
            self.match_opponent(&mut table.state);
            self.announced = table.state.player.opponent;
            self.archive.put_in_play(&table.state);
        }
        self.record.switches = table.state.player.switches;
        self.record.best_streak = table.state.player.best_streak;
        events
    }

    /// Brings the table up to what other processes have saved.
    fn take_up(&mut self, lock: &mut Lock, table: &mut Table) -> Option<Event> {
        // An idle board switches to a game begun elsewhere. A terminal does not, as it has announced its own game.
        let is_idle = table.venue == Venue::Board && !table.state.is_under_way();
        let ours = table.state.clone();
        let mut theirs = self.archive.newer_version(lock, &ours, is_idle, || table.new_id())?;
        restore_player(&self.record, &mut theirs);
        if theirs.id == ours.id && theirs.stands_as(&ours) && theirs.player == ours.player {
            table.state = theirs;
            return None;
        }
        if theirs.id != ours.id {
            self.archive.leave(&ours);
        }
        self.announced = theirs.player.opponent;
        table.take_up(theirs);
        Some(Event::TakenUp)
    }

    fn follow(&mut self, before: &State, after: &mut State) -> Option<Event> {
        if let Some(following) = &mut self.record.following {
            following.update(before, after, &mut self.onlooker);
        }
        if !after.stands_as(before) || after.player != before.player {
            self.match_opponent(after);
        }
        let change = (after.player.opponent.number() as i32 - self.announced.number() as i32).abs();
        let is_news = after.player.is_followed && after.is_ladyas_turn() && change >= CHANGE_TO_ANNOUNCE;
        if is_news || !after.player.is_followed {
            self.announced = after.player.opponent;
        }
        is_news.then_some(Event::RatingMoved)
    }

    /// Gives a followed player the learnt rating. Following begins at the strength that is in force. A finished game
    /// keeps the rating that it was played at.
    fn match_opponent(&mut self, state: &mut State) {
        let is_over = state.ending().is_some();
        let player = &mut state.player;
        if player.is_followed && !is_over {
            let begin = || Following::starting_at(player.opponent.settings(0).rating_in_force());
            player.opponent = Opponent::Rated(self.record.following.get_or_insert_with(begin).rating());
        }
    }

    /// A change of our own that is still to be written wins over the file.
    fn read_record(&mut self) -> Result<()> {
        if let Some(found) = self.record_file.read()? {
            if self.record == self.stored_record {
                self.record = found.clone();
            }
            self.stored_record = found;
            self.is_record_migrated = false;
        }
        Ok(())
    }

    /// Merely opening a file and looking at it writes nothing beside it.
    fn write_record(&mut self) -> Result<()> {
        let would_be_lost = self.is_record_migrated
            && self.record != PlayerRecord::default()
            && self.archive.unsaved().next().is_some();
        if self.record != self.stored_record || would_be_lost {
            self.stored_record = self.record_file.change(|record| record.clone_from(&self.record))?;
            self.is_record_migrated = false;
        }
        Ok(())
    }
}

fn restore_player(record: &PlayerRecord, state: &mut State) {
    state.player.switches = record.switches;
    state.player.best_streak = record.best_streak;
}

/// On the board a new player gets a rating that follows theirs. In a talk they meet level 2, as in the original Alice
/// skill.
fn first_game(venue: Venue) -> State {
    let followed =
        Player { opponent: Opponent::Rated(Rating::clamped(FIRST_RATING)), is_followed: true, ..Player::default() };
    let began_on_board = venue == Venue::Board;
    State { began_on_board, ..State::new(if began_on_board { followed } else { Player::default() }, Game::default()) }
}
