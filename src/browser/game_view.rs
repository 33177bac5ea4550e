//! The game in play, as the page is told it.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{Color, Position};

use super::explanation::VerdictView;
use super::faces::FaceView;
use super::listing::opening_name;
use super::live_game::LiveGame;
use super::notation::{Playback, Side, Square, Step, legal_steps, premoves};
use super::refusal::explain;
use super::setup::{ClockChoice, NamedOpponent};
use super::transcript::TalkLine;
use crate::blindfold::{Medium, Message, say};
use crate::language::Language;
use crate::session::archive::{GameKey, record_with_own_tag};
use crate::session::{Drill, Ending, Opponent, State};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    run: u32,
    revision: u64,
    /// Another for each game of a run.
    id: u32,
    line: Playback,
    legal: Vec<Step>,
    /// While Ladya thinks: where each of the player's pieces might be able to go after her move.
    #[cfg_attr(test, ts(type = "Partial<Record<Square, Square[]>>"))]
    premoves: BTreeMap<Square, Vec<Square>>,
    player: Side,
    /// After a game in which she followed the player, the rating of the next.
    opponent: NamedOpponent,
    follows: bool,
    face: FaceView,
    tutor: bool,
    blindfold: bool,
    sound: bool,
    opening: Option<String>,
    clock: Option<ClockView>,
    drill: Option<DrillView>,
    ending: Option<EndingView>,
    awaits_reply: bool,
    can_take_back: bool,
    /// It practises an opening, a line or a repertoire.
    is_exercise: bool,
    /// The unfinished game that this one took the place of, until the player moves.
    left_game: Option<GameKey>,
    hint: Option<Step>,
    warning: Option<VerdictView>,
    talk: Vec<TalkLine>,
    /// The id of the first line since the player last did something.
    exchange: usize,
    /// Ladya's last line waits for a yes or a no.
    asks_yes_or_no: bool,
    unsaved: Option<UnsavedView>,
    pgn: String,
}

/// In milliseconds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockView {
    white: u64,
    black: u64,
    running: Option<Side>,
    control: Option<ClockChoice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DrillView {
    pieces: Drill,
    /// The player's.
    moves: usize,
    /// Perfect play never needs more moves.
    longest_mate: u32,
    is_solved: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EndingView {
    result: &'static str,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnsavedView {
    cause: String,
    /// Every game that the file lacks. Empty if only the player's record is at fault.
    pgn: String,
}

impl GameView {
    pub fn new(game: &LiveGame, language: Language) -> Self {
        let table = game.session.table();
        let state = &table.state;
        let position = state.game.position();
        let player = state.player;
        let ending = state.ending().map(|ending| EndingView {
            result: ending.outcome().as_str(),
            text: say(&Message::Ended(ending, player.color), language, Medium::Terminal),
        });
        let unsaved = game.session.unsaved().map(|unsaved| UnsavedView {
            cause: explain(&unsaved.cause, language),
            pgn: unsaved.games.iter().map(ToString::to_string).collect(),
        });
        let followed = game.session.followed_rating().filter(|_| player.is_followed && ending.is_some());
        let hint = game.hint.filter(|&hint| position.is_legal(hint));
        Self {
            run: game.run,
            revision: *game.revision.borrow(),
            id: state.id.0,
            line: Playback::new(state.game.start(), state.game.moves(), language),
            legal: if state.is_players_turn() { legal_steps(position, language) } else { Vec::new() },
            premoves: if state.awaits_reply() { premoves(position) } else { BTreeMap::new() },
            player: player.color.into(),
            opponent: followed.map_or(player.opponent, Opponent::Rated).into(),
            follows: player.is_followed,
            face: FaceView::new(&game.session, language),
            tutor: player.switches.has_tutor,
            blindfold: player.switches.is_blindfold,
            sound: !player.switches.is_muted,
            opening: opening_name(state.game.start(), state.game.moves(), language),
            clock: ClockView::new(game),
            drill: DrillView::new(state),
            ending,
            awaits_reply: state.awaits_reply(),
            can_take_back: state.has_own_move() && !state.is_out_of_time(),
            is_exercise: state.exercise.is_some() || game.session.repertoire().is_some(),
            left_game: game.session.left_game(),
            hint: hint.map(|hint| Step::new(position, hint, language)),
            warning: table.warning.as_ref().map(|verdict| VerdictView::new(verdict, language)),
            talk: game.transcript.view(language),
            exchange: game.transcript.exchange,
            asks_yes_or_no: game.talk.awaits_yes_or_no() && !(state.is_held && game.talk.asks_about_held_move()),
            unsaved,
            pgn: record_with_own_tag(state).to_string(),
        }
    }
}

impl ClockView {
    fn new(game: &LiveGame) -> Option<Self> {
        let state = game.session.state();
        let player = state.player.color;
        let clock = state.clock.as_ref()?;
        let mut left = clock.left;
        let players_time = game.session.time_to_flag().map(|time| (player, time));
        let ladyas_time = game.thinking_time().map(|taken| (!player, left[!player].saturating_sub(taken)));
        let running = players_time.or(ladyas_time);
        if let Some((side, time)) = running {
            left[side] = time;
        }
        let [white, black] = Color::ALL.map(|side| left[side].as_millis() as u64);
        Some(Self {
            white,
            black,
            running: running.map(|(side, _)| side.into()),
            control: ClockChoice::of(clock.control),
        })
    }
}

impl DrillView {
    fn new(state: &State) -> Option<Self> {
        let pieces = state.drill?;
        Some(Self {
            pieces,
            moves: state.plies_of(state.player.color).count(),
            longest_mate: pieces.longest_mate(),
            is_solved: state.ending() == Some(Ending::Checkmate { winner: state.player.color }),
        })
    }
}
