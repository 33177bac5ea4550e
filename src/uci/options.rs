//! The options, each declared once with its range and its effect.

use std::time::Duration;

use vampirc_uci::{Serializable, UciOptionConfig};

use super::command::parse_number;
use super::state::{DEFAULT_HASH, DEFAULT_OVERHEAD, State};
use crate::engine::{LARGEST_SEED, Settings};
use crate::lines::quote;
use crate::skill::{Level, Rating, Strength};

/// What the client should be told, a line each.
type Notices = Vec<String>;

struct Declaration {
    name: &'static str,
    kind: Kind,
}

/// A default is read from the settings at start-up, so that command-line flags show in the client's dialog.
enum Kind {
    Spin { range: (i64, i64), default: fn(&Settings) -> i64, set: fn(&mut State, i64) },
    Check { default: fn(&Settings) -> bool, set: fn(&mut State, bool) },
    Text(fn(&mut State, &str)),
    Button(fn(&mut State)),
}

const fn spin(
    name: &'static str,
    range: (i64, i64),
    default: fn(&Settings) -> i64,
    set: fn(&mut State, i64),
) -> Declaration {
    Declaration { name, kind: Kind::Spin { range, default, set } }
}

const fn check(name: &'static str, default: fn(&Settings) -> bool, set: fn(&mut State, bool)) -> Declaration {
    Declaration { name, kind: Kind::Check { default, set } }
}

const OPTIONS: &[Declaration] = &[
    spin("Skill Level", (1, Level::FULL.number() as i64), |start| start.level.number().into(), set_level),
    check("UCI_LimitStrength", |start| start.plays_to_rating, set_limit_strength),
    spin("UCI_Elo", (Rating::LOWEST as i64, Rating::HIGHEST as i64), |start| start.rating.number().into(), set_rating),
    check("Human Pace", |_| false, |state, on| state.engine.settings.human_pace = on),
    spin(
        "Seed",
        (0, LARGEST_SEED as i64),
        |start| start.seed.into(),
        |state, seed| state.engine.settings.seed = seed as u32,
    ),
    spin("Hash", (1, 1 << 20), |_| DEFAULT_HASH as i64, set_hash),
    Declaration { name: "Clear Hash", kind: Kind::Button(|state| state.engine.thinker().clear()) },
    spin("Threads", (1, 256), |_| 1, |state, threads| state.engine.settings.threads = threads as usize),
    spin("MultiPV", (1, 256), |_| 1, |state, lines| state.engine.settings.lines = lines as usize),
    // Clients only need to see this one: it is `go ponder` that starts pondering.
    check("Ponder", |_| false, |_, _| {}),
    spin("Move Overhead", (0, 5000), |_| DEFAULT_OVERHEAD.as_millis() as i64, set_overhead),
    check("UCI_Chess960", |_| false, |state, on| state.chess960 = on),
    check("UCI_ShowWDL", |_| false, |state, on| state.shows_wdl = on),
    Declaration { name: "SyzygyPath", kind: Kind::Text(set_tablebases) },
    Declaration { name: "Debug Log File", kind: Kind::Text(set_log_file) },
];

fn set_level(state: &mut State, level: i64) {
    state.engine.settings.level = Level::clamped(level);
    tell_strength(state);
}

fn set_limit_strength(state: &mut State, on: bool) {
    state.engine.settings.plays_to_rating = on;
    tell_strength(state);
}

fn set_rating(state: &mut State, rating: i64) {
    state.engine.settings.rating = Rating::clamped(rating);
    tell_strength(state);
}

/// Three options bear on strength, so each change says what they come to.
fn tell_strength(state: &mut State) {
    let settings = &state.engine.settings;
    let source = if settings.plays_to_rating {
        format!("UCI_Elo {} is in force, as UCI_LimitStrength is on", settings.rating.number())
    } else {
        format!("Skill Level {} is in force, as UCI_LimitStrength is off", settings.level.number())
    };
    let manner = match settings.strength() {
        Strength::Random => "random moves".to_owned(),
        Strength::Material => "the most material one move ahead".to_owned(),
        Strength::Person(rating) => format!("like a person rated {}", rating.number()),
        Strength::Full => "full strength".to_owned(),
    };
    // A notice that the number was clamped shares the line.
    let clamping = state.notices.pop().map(|notice| notice + "; ").unwrap_or_default();
    state.notices.push(format!("{clamping}{source}: {manner}"));
}

fn set_hash(state: &mut State, megabytes: i64) {
    let is_plausible = free_megabytes().is_none_or(|free| megabytes < free);
    if !is_plausible || !state.engine.thinker().resize_table(megabytes as usize) {
        state.notices = vec![format!("Hash: {megabytes} MB of memory cannot be had, so the old table stays")];
    }
}

/// Linux grants more memory than it has, and kills the process that then uses it.
fn free_megabytes() -> Option<i64> {
    let table = std::fs::read_to_string("/proc/meminfo").ok()?;
    Some(table.split_once("MemAvailable:")?.1.split_whitespace().next()?.parse::<i64>().ok()? / 1024)
}

fn set_overhead(state: &mut State, milliseconds: i64) {
    state.overhead = Duration::from_millis(milliseconds as u64);
}

fn set_tablebases(state: &mut State, folders: &str) {
    state.notices = state.engine.thinker().open_tablebases(folders);
}

fn set_log_file(state: &mut State, path: &str) {
    if let Err(error) = state.output.copy_to(path) {
        state.notices.push(format!("Debug Log File {} cannot be opened: {error}", quote(path)));
    }
}

/// The `option` lines of the handshake.
pub fn declarations(start: &Settings) -> impl Iterator<Item = String> {
    OPTIONS.iter().map(|option| {
        let name = option.name.to_owned();
        let config = match option.kind {
            Kind::Spin { range: (min, max), default, .. } => {
                UciOptionConfig::Spin { name, default: Some(default(start)), min: Some(min), max: Some(max) }
            }
            Kind::Check { default, .. } => UciOptionConfig::Check { name, default: Some(default(start)) },
            Kind::Text(_) => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
            Kind::Button(_) => UciOptionConfig::Button { name },
        };
        config.serialize()
    })
}

pub fn set(state: &mut State, name: &str, value: &str) -> Notices {
    let Some(Declaration { name, kind }) = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name)) else {
        return vec![format!("there is no option {}", quote(name))];
    };
    let refusal = |wanted| vec![format!("{name} is unchanged: it takes {wanted}, not {}", quote(value))];
    match *kind {
        Kind::Spin { range: (min, max), set, .. } => {
            let Some(asked) = parse_number(value) else { return refusal("a number") };
            let number = asked.clamp(min, max);
            if number != asked {
                state.notices.push(format!("{name} runs from {min} to {max}, so it is set to {number}"));
            }
            set(state, number);
        }
        Kind::Check { set, .. } => match value.to_ascii_lowercase().parse() {
            Ok(on) => set(state, on),
            Err(_) => return refusal("true or false"),
        },
        Kind::Text(set) => set(state, value),
        Kind::Button(press) => press(state),
    }
    std::mem::take(&mut state.notices)
}
