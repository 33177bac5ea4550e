//! The options, each declared once with its range and its effect.

use std::io;
use std::time::Duration;

use vampirc_uci::{Serializable, UciMessage, UciOptionConfig};

use super::following::{Opponent, Storage};
use super::state::{DEFAULT_HASH, DEFAULT_OVERHEAD, State};
use super::words::parse_number;
use super::{faces, reply};
use crate::engine::{LARGEST_SEED, Settings};
use crate::search::MOST_TABLEBASE_PIECES;
#[cfg(feature = "tune")]
use crate::search::{PARAMETERS, Parameter};
use crate::skill::{Level, Rating, Style};
use crate::text::quote;

#[derive(Clone, Copy)]
struct Declaration {
    name: &'static str,
    kind: Kind,
}

/// A default is read from the settings at start-up, so that command-line flags show in the client's dialog.
#[derive(Clone, Copy)]
enum Kind {
    Spin {
        range: (i64, i64),
        default: fn(&Settings) -> i64,
        set: fn(&mut State, i64),
    },
    Check {
        default: fn(&Settings) -> bool,
        set: fn(&mut State, bool),
    },
    Style,
    Text(fn(&mut State, &str)),
    Button(fn(&mut State)),
    #[cfg(feature = "tune")]
    Parameter(&'static Parameter),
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
    check("Follow Opponent", |_| false, set_following),
    Declaration { name: "Follow File", kind: Kind::Text(set_follow_file) },
    Declaration { name: "UCI_Opponent", kind: Kind::Text(set_opponent) },
    Declaration { name: "Style", kind: Kind::Style },
    Declaration { name: "Imitate File", kind: Kind::Text(faces::set_imitated_file) },
    Declaration { name: "Imitate Player", kind: Kind::Text(faces::set_imitated_player) },
    Declaration { name: "BookFile", kind: Kind::Text(faces::set_book) },
    #[cfg(feature = "coach")]
    Declaration { name: "Opening", kind: Kind::Text(faces::set_opening) },
    check("Human Pace", |_| false, |state, on| state.wants_human_pace = on),
    check("UCI_AnalyseMode", |_| false, |state, on| state.is_analysing = on),
    spin("Seed", (0, LARGEST_SEED as i64), |start| start.seed.into(), set_seed),
    spin("Hash", (1, 1 << 20), |_| DEFAULT_HASH as i64, set_hash),
    Declaration { name: "Clear Hash", kind: Kind::Button(|state| state.engine.thinker().clear()) },
    spin("Threads", (1, 256), |_| 1, set_threads),
    spin("MultiPV", (1, 256), |_| 1, |state, lines| state.engine.settings.lines = lines as usize),
    // Clients only need to see that `Ponder` exists: it is `go ponder` that starts pondering.
    check("Ponder", |_| false, |_, _| {}),
    spin("Move Overhead", (0, 5000), |_| DEFAULT_OVERHEAD.as_millis() as i64, set_overhead),
    check("UCI_Chess960", |_| false, |state, on| state.chess960 = on),
    check("UCI_ShowWDL", |_| false, |state, on| state.shows_wdl = on),
    Declaration { name: "SyzygyPath", kind: Kind::Text(set_tablebases) },
    spin("SyzygyProbeLimit", (0, MOST_TABLEBASE_PIECES as i64), |start| start.probe_limit as i64, set_probe_limit),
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

fn set_style(state: &mut State, style: Style) {
    state.engine.settings.style = style;
    tell_strength(state);
}

fn set_following(state: &mut State, on: bool) {
    state.following.is_on = on;
    tell_strength(state);
}

fn set_follow_file(state: &mut State, path: &str) {
    state.following.storage = Storage::parse(path);
    state.follow();
}

fn set_seed(state: &mut State, seed: i64) {
    state.engine.settings.seed = seed as u32;
    state.follow();
}

fn set_opponent(state: &mut State, text: &str) {
    let opponent = Opponent::parse(text);
    if state.following.is_on && opponent.is_none() {
        state.notices.push(format!("UCI_Opponent takes 'TITLE RATING human|computer NAME', not {}", quote(text)));
    }
    if let Some(opponent) = opponent {
        state.following.opponent = opponent;
    }
    if state.following.is_on {
        tell_strength(state);
    }
}

/// Several options bear on strength, so each change says what they come to.
pub fn tell_strength(state: &mut State) {
    state.follow();
    let settings = &state.engine.settings;
    let source = if settings.followed.is_some() {
        "Follow Opponent is in force".to_owned()
    } else if settings.plays_to_rating {
        format!("UCI_Elo {} is in force, as UCI_LimitStrength is on", settings.rating.number())
    } else if settings.imitated.is_some() {
        "the imitated player's rating is in force, as UCI_LimitStrength is off".to_owned()
    } else {
        format!("Skill Level {} is in force, as UCI_LimitStrength is off", settings.level.number())
    };
    let manner = reply::manner(settings.strength());
    let style = match settings.style {
        Style::Usual => String::new(),
        style if settings.plays_like_a_person() => format!(", in the Style {style:?}"),
        _ => "; levels 1, 2 and 20 have no Style".to_owned(),
    };
    // A notice that the value was clamped or refused shares the line.
    let clamping = state.notices.pop().map(|notice| notice + "; ").unwrap_or_default();
    state.notices.push(format!("{clamping}{source}: {manner}{style}"));
}

fn set_hash(state: &mut State, megabytes: i64) {
    let mut thinker = state.engine.thinker();
    if !thinker.resize_table(megabytes as usize) {
        let kept = thinker.table_megabytes();
        state.notices = vec![format!("Hash: {megabytes} MB of memory cannot be had, so the table stays at {kept} MB")];
    }
}

fn set_threads(state: &mut State, wanted: i64) {
    let started = state.engine.thinker().set_threads(wanted as usize);
    if started < wanted as usize {
        state.notices = vec![format!("Threads: {wanted} cannot be had, so the search uses {started}")];
    }
}

fn set_probe_limit(state: &mut State, pieces: i64) {
    state.engine.settings.probe_limit = pieces as usize;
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

fn all() -> impl Iterator<Item = Declaration> {
    let options = OPTIONS.iter().copied();
    #[cfg(feature = "tune")]
    let options = options.chain(
        PARAMETERS.iter().map(|parameter| Declaration { name: parameter.name, kind: Kind::Parameter(parameter) }),
    );
    options
}

/// The answer to `uci`.
pub fn introduce(state: &mut State) -> io::Result<()> {
    state.output.send(UciMessage::id_name(concat!("Ladya ", env!("CARGO_PKG_VERSION"))))?;
    state.output.send(UciMessage::id_author("the Ladya developers"))?;
    for option in all() {
        state.output.send(describe(option, &state.start).serialize())?;
    }
    state.output.send(UciMessage::UciOk)
}

fn describe(option: Declaration, start: &Settings) -> UciOptionConfig {
    let name = option.name.to_owned();
    let spin = |name, default, (min, max)| UciOptionConfig::Spin {
        name,
        default: Some(default),
        min: Some(min),
        max: Some(max),
    };
    match option.kind {
        Kind::Spin { range, default, .. } => spin(name, default(start), range),
        Kind::Check { default, .. } => UciOptionConfig::Check { name, default: Some(default(start)) },
        Kind::Style => {
            let var = [Style::Usual].iter().chain(&Style::CHARACTERS).map(|style| format!("{style:?}")).collect();
            UciOptionConfig::Combo { name, default: Some(format!("{:?}", start.style)), var }
        }
        Kind::Text(_) => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
        Kind::Button(_) => UciOptionConfig::Button { name },
        #[cfg(feature = "tune")]
        Kind::Parameter(tuned) => spin(name, tuned.default.into(), (tuned.least.into(), tuned.most.into())),
    }
}

pub fn set(state: &mut State, name: &str, value: &str) -> io::Result<()> {
    match all().find(|option| option.name.eq_ignore_ascii_case(name)) {
        Some(option) => {
            if let Err(wanted) = apply(state, option, value) {
                state.notices.push(format!("{} is unchanged: it takes {wanted}, not {}", option.name, quote(value)));
            }
        }
        None => state.notices.push(format!("there is no option {}", quote(name))),
    }
    state.tell_notices()
}

/// The error names the kind of value that the option takes.
fn apply(state: &mut State, Declaration { name, kind }: Declaration, value: &str) -> Result<(), &'static str> {
    let mut number_within = |(min, max)| {
        let asked = parse_number(value).ok_or("a number")?;
        let number = asked.clamp(min, max);
        if number != asked {
            state.notices.push(format!("{name} runs from {min} to {max}, so it is set to {number}"));
        }
        Ok::<_, &str>(number)
    };
    match kind {
        Kind::Spin { range, set, .. } => {
            let number = number_within(range)?;
            set(state, number);
        }
        Kind::Check { set, .. } => set(state, value.to_ascii_lowercase().parse().or(Err("true or false"))?),
        Kind::Style => {
            set_style(state, Style::named(value).ok_or("Usual, Attacker, Gambiteer, Solid, Trader or Pusher")?)
        }
        Kind::Text(set) => set(state, value),
        Kind::Button(press) => press(state),
        #[cfg(feature = "tune")]
        Kind::Parameter(tuned) => tuned.set(number_within((tuned.least.into(), tuned.most.into()))? as i32),
    }
    Ok(())
}
