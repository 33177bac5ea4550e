//! Reads games as the Lichess database publishes them: PGN that is plain, gzipped, zstd-compressed or piped.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shakmaty::{ByColor, Chess, Color, Move};

use super::named;
use super::progress::report;
use crate::input::open_input;
use crate::pgn::{Reader, Record};
use crate::skill::intuition::Speed;

const FAULTS_NAMED: u64 = 5;

/// A game of chess from the usual starting position.
pub struct RecordedGame {
    pub ratings: ByColor<Option<u16>>,
    pub speed: Speed,
    pub winner: Option<Color>,
    pub moves: Vec<Move>,
    /// White's advantage in centipawns after each move; `None` for a mate score or no `[%eval]`.
    pub evals: Vec<Option<i16>>,
}

/// Calls `visit` with each game of the file, or of standard input for `-`, and reports those that it passes over.
pub fn read_games(path: &Path, mut visit: impl FnMut(RecordedGame) -> Result<()>) -> Result<()> {
    let mut taken = 0u64;
    let mut set_up = 0u64;
    let mut faults = 0;
    for game in Reader::new(open_input(path).with_context(named(path))?).refusing_cut_game() {
        match game.with_context(named(path))? {
            Ok(record) if record.start != Chess::default() => set_up += 1,
            Ok(record) if record.main.plies.is_empty() => {}
            Ok(record) => {
                taken += 1;
                visit(RecordedGame::from(&record))?;
            }
            Err(fault) => {
                faults += 1;
                if faults <= FAULTS_NAMED {
                    report(format_args!("{}: {fault}", path.display()));
                }
            }
        }
    }
    if set_up + faults > 0 {
        report(format_args!(
            "{}: passed over {faults} faulty games and {set_up} from set-up positions",
            path.display()
        ));
    }
    ensure!(taken > 0, "{}: it holds no games of chess from the usual start", path.display());
    Ok(())
}

impl From<&Record> for RecordedGame {
    fn from(record: &Record) -> Self {
        let rating = |tag| record.tags.get(tag)?.parse().ok();
        Self {
            ratings: ByColor { white: rating("WhiteElo"), black: rating("BlackElo") },
            speed: record.tags.get("TimeControl").and_then(speed).unwrap_or(Speed::Unknown),
            winner: record.outcome.winner(),
            moves: record.moves().collect(),
            evals: record.main.plies.iter().map(|ply| centipawns(ply.command("eval")?)).collect(),
        }
    }
}

/// The speed by the time for forty moves, with Lichess's boundaries.
fn speed(time_control: &str) -> Option<Speed> {
    let (base, increment) = time_control.split_once('+').unwrap_or((time_control, "0"));
    Some(match (base.parse::<f32>().ok()? + 40.0 * increment.parse::<f32>().ok()?) as u32 {
        ..180 => Speed::Bullet,
        180..480 => Speed::Blitz,
        480..1500 => Speed::Rapid,
        1500.. => Speed::Classical,
    })
}

/// Reads an `[%eval]` in pawns, where a comma and the depth may follow.
fn centipawns(eval: &str) -> Option<i16> {
    let pawns: f32 = eval.split(',').next()?.parse().ok()?;
    Some((pawns * 100.0).round() as i16)
}

#[cfg(test)]
mod tests {
    use super::centipawns;

    #[test]
    fn evals_are_read_with_or_without_a_depth_and_mates_are_left_out() {
        assert_eq!(["-0.26", "1.5,22", "#3"].map(centipawns), [Some(-26), Some(150), None]);
    }
}
