//! The long commands that are not searches. Like one, they run on the engine's thread and heed `stop`.

use std::io;
use std::sync::Arc;

use shakmaty::CastlingMode;

use super::genfens::{BadOrder, Order};
use crate::board::{Game, perft_by_move, perft_table};
use crate::engine::{BENCH_DEPTH, Event, bench};
use crate::search::{MAX_DEPTH, Signals};
use crate::text::quote;

#[derive(Debug)]
pub enum Task {
    Perft { game: Arc<Game>, depth: u8, castling: CastlingMode },
    Bench { depth: u8 },
    Genfens(Order),
}

#[derive(Debug, thiserror::Error)]
#[error("bench takes a depth of 1 to {MAX_DEPTH}, not {}", quote(.0))]
pub struct BadDepth(String);

impl Task {
    pub fn parse_bench(text: &str) -> Result<Self, BadDepth> {
        let depth = if text.is_empty() { Some(BENCH_DEPTH) } else { text.parse().ok() };
        let depth = depth.filter(|depth| (1..=MAX_DEPTH).contains(depth));
        Ok(Self::Bench { depth: depth.ok_or_else(|| BadDepth(text.to_owned()))? })
    }

    pub fn parse_genfens(text: &str) -> Result<Self, BadOrder> {
        Order::parse(text).map(Self::Genfens)
    }

    pub fn run(self, signals: &Signals, tell: &dyn Fn(Event)) -> Event {
        let mut print = |text| {
            tell(Event::Text(text));
            Ok(())
        };
        let (name, outcome) = match self {
            Self::Perft { game, depth, castling } => {
                let counts = perft_by_move(game.board(), depth, signals.stop_flag());
                let counts = counts.ok_or(io::ErrorKind::Interrupted.into());
                ("perft", counts.and_then(|counts| print(perft_table(&counts, castling))))
            }
            Self::Bench { depth } => ("bench", bench(depth, signals, &mut print)),
            Self::Genfens(order) => ("the genfens command", order.run(signals, &mut print)),
        };
        match outcome {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                tell(Event::Notice(format!("{name} was stopped")))
            }
            Err(error) => tell(Event::Notice(format!("{name} failed: {error}"))),
        }
        Event::Done
    }
}
