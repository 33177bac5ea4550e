//! The `go` command: its clauses, and the limits that they set in a position.

use std::time::Duration;

use shakmaty::{ByColor, Position};
use vampirc_uci::{UciMessage, UciTimeControl, parse_one};

use super::position::parse_move;
use super::words::parse_number;
use crate::board::Game;
use crate::search::{Clock, Limits, MAX_DEPTH};
use crate::text::quote;

/// The largest number that vampirc reads.
const LARGEST: i64 = 999_999_999_999;
/// The move time for a `go` whose limit was unreadable, as the client did not mean an endless search.
const TIME_FOR_UNREADABLE: Duration = Duration::from_secs(1);

/// The clauses that take a number, each with the range that vampirc and the search can bear.
const NUMERIC: [(&str, i64, i64); 10] = [
    ("wtime", 0, LARGEST),
    ("btime", 0, LARGEST),
    ("winc", 0, LARGEST),
    ("binc", 0, LARGEST),
    ("movestogo", 0, 255),
    ("movetime", 0, LARGEST),
    ("depth", 1, MAX_DEPTH as i64),
    ("nodes", 1, LARGEST),
    ("mate", 1, 255),
    ("perft", 1, MAX_DEPTH as i64),
];
const OTHERS: [&str; 3] = ["searchmoves", "ponder", "infinite"];

#[derive(Debug, Default)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    pub perft: Option<u8>,
    limits: Limits,
    times: ByColor<Option<Duration>>,
    increments: ByColor<Option<Duration>>,
    moves_to_go: Option<u8>,
    search_moves: String,
    faults: Vec<String>,
}

impl Go {
    pub fn unreadable(cause: String) -> Self {
        Self { faults: vec![cause], ..Self::default() }
    }

    pub fn parse(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let is_argument = |word: &&str| !OTHERS.contains(word) && NUMERIC.iter().all(|(name, ..)| name != word);
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            if let Some(&(name, least, most)) = NUMERIC.iter().find(|(name, ..)| *name == word) {
                let argument = words.next_if(is_argument).unwrap_or("");
                match parse_number(argument).map(|number| number.clamp(least, most)) {
                    Some(depth) if name == "perft" => go.perft = Some(depth as u8),
                    Some(number) => go.merge(&format!("go {name} {number}")),
                    None => go.fault(format!("{name} needs a number, not {}", quote(argument))),
                }
            } else if word == "searchmoves" {
                while let Some(text) = words.next_if(is_argument) {
                    go.search_moves.extend([text, " "]);
                }
            } else if OTHERS.contains(&word) {
                go.merge(&format!("go {word}"));
            } else {
                go.fault(format!("unknown word {}", quote(word)));
            }
        }
        go
    }

    /// The limits for the side to move, and one line on all that had to be ignored.
    pub fn resolve(&mut self, game: &Game, overhead: Duration) -> (Limits, Option<String>) {
        let mut limits = Limits { overhead, ..self.limits.clone() };
        for text in std::mem::take(&mut self.search_moves).split_whitespace() {
            match parse_move(text, game.position()) {
                Some(legal) if limits.only_moves.contains(&legal.into()) => {}
                Some(legal) => limits.only_moves.push(legal.into()),
                None => self.fault(format!("searchmoves has the illegal move {}", quote(text))),
            }
        }
        // A client that sends only the other side's clock still does not mean an endless search.
        let mover = game.position().turn();
        limits.clock = self.times[mover].or(self.times[!mover]).map(|remaining| Clock {
            remaining,
            increment: self.increments[mover].unwrap_or_default(),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0).map(u32::from),
        });
        if !self.faults.is_empty() && !self.infinite && !limits.is_bounded() {
            limits.move_time = Some(TIME_FOR_UNREADABLE);
        }
        (limits, (!self.faults.is_empty()).then(|| format!("ignored in go: {}", self.faults.join("; "))))
    }

    fn fault(&mut self, cause: String) {
        if self.faults.len() < 4 {
            self.faults.push(cause);
        }
    }

    /// vampirc holds one kind of time control at a time, so it reads each clause alone.
    fn merge(&mut self, clause: &str) {
        let UciMessage::Go { time_control, search_control } = parse_one(clause) else { return };
        let duration = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
        match time_control {
            Some(UciTimeControl::Ponder) => self.ponder = true,
            Some(UciTimeControl::Infinite) => self.infinite = true,
            Some(UciTimeControl::MoveTime(time)) => tighten(&mut self.limits.move_time, duration(Some(time))),
            Some(UciTimeControl::TimeLeft {
                white_time,
                black_time,
                white_increment,
                black_increment,
                moves_to_go,
            }) => {
                tighten(&mut self.times.white, duration(white_time));
                tighten(&mut self.times.black, duration(black_time));
                tighten(&mut self.increments.white, duration(white_increment));
                tighten(&mut self.increments.black, duration(black_increment));
                self.moves_to_go = moves_to_go.or(self.moves_to_go);
            }
            None => {}
        }
        if let Some(search) = search_control {
            tighten(&mut self.limits.depth, search.depth);
            tighten(&mut self.limits.nodes, search.nodes);
            tighten(&mut self.limits.mate, search.mate);
        }
    }
}

fn tighten<T: Ord + Copy>(limit: &mut Option<T>, other: Option<T>) {
    *limit = limit.iter().copied().chain(other).min();
}
