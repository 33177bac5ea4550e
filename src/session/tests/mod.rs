//! The session on real files. No time passes but by `Action::Elapse`.

mod clocks;
mod files;
mod following;
mod random_walk;

use std::fs;
use std::path::PathBuf;

use shakmaty::san::San;
use tempfile::TempDir;

use super::*;
use crate::board::Game;
use crate::pgn::{Record, sources};

struct Home {
    _folder: TempDir,
    path: PathBuf,
}

impl Home {
    fn with(games: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, games).unwrap();
        Self { _folder: folder, path }
    }

    fn launch(&self, venue: Venue) -> Launch {
        Launch::plain(self.path.clone(), venue)
    }

    fn open(&self, venue: Venue) -> Session {
        Session::open(self.launch(venue)).unwrap()
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn games(&self) -> Vec<Record> {
        sources(self.text().as_bytes()).map(|source| source.read().unwrap()).collect()
    }

    fn set_read_only(&self, is_read_only: bool) {
        let mut permissions = fs::metadata(&self.path).unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(&self.path, permissions).unwrap();
    }
}

impl Session {
    /// As a front end does it: first what others have saved, then the action.
    fn act(&mut self, action: Action) -> Vec<Event> {
        self.look();
        self.step(Some(action), self.charged_until)
    }

    fn look(&mut self) -> Vec<Event> {
        self.step(None, self.charged_until)
    }

    /// Moves of both sides, in standard notation.
    fn play(&mut self, moves: &str) {
        for san in moves.split(' ') {
            self.look();
            let chosen = san.parse::<San>().unwrap().to_move(self.state().game.position()).unwrap();
            let reply = Action::Reply(Reply { chosen, score: 0, time_taken: Duration::from_secs(1) });
            let events = self.act(if self.state().is_players_turn() { Action::Move(chosen) } else { reply });
            assert!(!events.contains(&Event::Refused), "{san}");
        }
    }

    fn begin(&mut self, setup: Setup) {
        self.act(Action::NewGame(setup.into()));
    }

    fn plies(&self) -> usize {
        self.state().game.moves().len()
    }
}

/// As White, followed, with no clock.
fn usual_game() -> Setup {
    Setup {
        color: Color::White,
        opponent: None,
        face: None,
        game: Game::default(),
        time_control: None,
        drill: None,
        exercise: None,
    }
}

fn timed_game(base: u64, increment: u64) -> Setup {
    let control = TimeControl { base: Duration::from_secs(base), increment: Duration::from_secs(increment) };
    Setup { time_control: Some(control), ..usual_game() }
}

fn seconds(count: u64) -> Action {
    Action::Elapse(Duration::from_secs(count))
}
