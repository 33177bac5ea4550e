//! A `Table` and its `Talk`, packed into Alice's state. docs/alice.md gives the format; what a release has written must
//! stay readable.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use shakmaty::{ByColor, ByRole, Chess, Color, Position};

use super::talk_bytes::{self, field, move_byte, read_move};
use crate::blindfold::{Recent, Talk};
use crate::board::{Game, parse_fen, to_fen};
use crate::session::history::{History, Scope, Snapshot, ply};
use crate::session::{Ending, Opponent, Player, State, Switches, Table, Venue};
use crate::skill::{Level, Rating};

const VERSION: u8 = 3;
/// In base64 this is 960 characters, which leaves room for the key in Alice's kilobyte.
const MOST_BYTES: usize = 720;
/// A game that is too long loses its oldest moves in steps of this many. What is left always covers the hundred
/// plies that repetition and the fifty-move rule can look back.
const PLIES_DROPPED: usize = 50;
const FEWEST_PLIES_KEPT: usize = 150;
/// The most undo steps that are stored, and also the most redo steps.
const MOST_STEPS: usize = 8;
const SCOPES: [Scope; 3] = [Scope::Settings, Scope::Position, Scope::WholeGame];
/// A bit of the flags byte, used only by version 2.
const SIDES_JUST_CHANGED: u8 = 1 << 6;
const CHECKSUM_BYTES: usize = 4;

/// Old moves are dropped until the game fits with one undo and one redo step. Further steps take what room is left.
pub fn pack(table: &Table, talk: &Talk) -> String {
    let History { past, future } = &table.history;
    let states = past.last().into_iter().chain(future.last()).map(|step| &step.state).chain([&table.state]);
    let longest = states.map(|state| state.game.moves().len()).max().unwrap_or(0);
    let mut dropped = 0;
    let mut bytes = loop {
        match encode(table, talk, dropped) {
            (bytes, has_nearest_steps) if has_nearest_steps || dropped > longest => break bytes,
            _ => dropped += PLIES_DROPPED,
        }
    };
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// `None` if the text is damaged, or was never ours.
pub fn unpack(text: &str) -> Option<(Table, Talk)> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok().filter(|bytes| bytes.len() <= MOST_BYTES)?;
    let (body, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body).to_le_bytes() == *checksum).then(|| decode(body))?
}

/// The bytes, and whether the game fits with its nearest undo and redo steps.
fn encode(table: &Table, talk: &Talk, dropped: usize) -> (Vec<u8>, bool) {
    let (head, moves) = encode_game(&table.state, dropped);
    let talk = talk_bytes::encode(talk, table.state.game.position());
    let mut size = 1 + head.len() + talk.len() + 1 + moves.len() + CHECKSUM_BYTES;
    let mut steps: Vec<Vec<u8>> = Vec::new();
    let mut is_whole = size <= MOST_BYTES;
    'filling: for depth in 0..MOST_STEPS {
        for (is_future, stack) in [(false, &table.history.past), (true, &table.history.future)] {
            let Some(step) = stack.iter().rev().nth(depth) else { continue };
            let bytes = encode_step(step, is_future, dropped, &moves);
            size += bytes.len();
            if size > MOST_BYTES {
                is_whole &= depth > 0;
                break 'filling;
            }
            steps.push(bytes);
        }
    }
    ([vec![VERSION], head, talk, vec![steps.len() as u8], steps.concat(), moves].concat(), is_whole)
}

/// A step holds only the moves that it does not share with the present game.
fn encode_step(step: &Snapshot, is_future: bool, dropped: usize, present: &[u8]) -> Vec<u8> {
    let (head, moves) = encode_game(&step.state, dropped);
    let shared = moves.iter().zip(present).take_while(|(own, other)| own == other).count();
    let kind = SCOPES.iter().position(|&scope| scope == step.scope).unwrap_or(0) as u8 * 2 + u8::from(is_future);
    let numbers = [step.ply as usize, shared, moves.len() - shared].map(|number| (number as u16).to_le_bytes());
    [&[kind], numbers.as_flattened(), &head, &moves[shared..]].concat()
}

/// A game's header (settings, losses and starting FEN), and its moves at one byte each.
fn encode_game(state: &State, dropped: usize) -> (Vec<u8>, Vec<u8>) {
    let spare = state.game.moves().len().saturating_sub(FEWEST_PLIES_KEPT);
    let dropped = dropped.min(spare - spare % PLIES_DROPPED);
    let Player { color, opponent, switches, best_streak, .. } = state.player;
    let Switches { quiz_every, wants_brevity, confirms_moves, .. } = switches;
    let flags = [
        color.is_black(),
        matches!(opponent, Opponent::Rated(_)),
        matches!(state.declared, Some(Ending::Resignation { .. })),
        state.streak_is_over,
        state.declared == Some(Ending::Agreement),
        wants_brevity,
        false,
        confirms_moves,
    ];
    let mut head = vec![flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)), quiz_every];
    head.extend([opponent.number() as u16, state.streak, best_streak].into_iter().flat_map(u16::to_le_bytes));
    let losses = state.losses_after(dropped);
    head.extend(losses.white.into_iter().chain(losses.black));
    let fen = |position: &Chess| to_fen(position).into_bytes();
    let start = Some(fen(state.game.truncated(dropped).position())).filter(|start| *start != fen(&Chess::default()));
    head.extend(talk_bytes::with_length(&start.unwrap_or_default()));
    (head, state.replay().skip(dropped).map(|(before, played)| move_byte(&before, played)).collect())
}

pub(super) fn decode(bytes: &[u8]) -> Option<(Table, Talk)> {
    let (&version @ 1..=VERSION, rest) = bytes.split_first()? else { return None };
    let (mut state, mut rest) = decode_head(rest)?;
    let mut talk: [&[u8]; 4] = Default::default();
    for place in talk.iter_mut().take([1, 2, 4][usize::from(version) - 1]) {
        (*place, rest) = field(rest)?;
    }
    let (steps, moves) = match version {
        1 => (Vec::new(), rest),
        2 => decode_left_game(rest)?,
        _ => decode_steps(rest)?,
    };
    play(&mut state, moves)?;
    let mut talk = talk_bytes::decode(talk, state.game.position())?;
    let mut history = History::default();
    for StoredStep { mut step, is_future, shared, own } in steps {
        play(&mut step.state, &[moves.get(..shared)?, own].concat())?;
        if is_future { &mut history.future } else { &mut history.past }.insert(0, step);
    }
    if version == 2 && bytes[1] & SIDES_JUST_CHANGED != 0 {
        history.past.push(before_change_of_sides(&state));
    }
    if version == 2 && !history.past.is_empty() && talk.recent == Recent::Nothing {
        talk.recent = Recent::Change;
    }
    let mut table = Table::new(state, Venue::Talk);
    table.history = history;
    Some((table, talk))
}

/// A game without its moves, and the bytes that follow.
fn decode_head(bytes: &[u8]) -> Option<(State, &[u8])> {
    let (&[flags, quiz_every], rest) = bytes.split_first_chunk()?;
    let ([number, streak, best_streak], rest) = numbers(rest)?;
    let (losses, rest) = rest.split_first_chunk::<12>()?;
    let (fen, rest) = field(rest)?;
    let [is_black, is_rated, resigned, streak_is_over, agreed_draw, wants_brevity, _, confirms_moves] =
        std::array::from_fn(|bit| flags >> bit & 1 != 0);
    let opponent = if is_rated {
        Opponent::Rated(Rating::clamped(number.into()))
    } else {
        Opponent::Level(Level::clamped(number.into()))
    };
    let color = Color::from_black(is_black);
    let switches = Switches { quiz_every, wants_brevity, confirms_moves, ..Switches::default() };
    let player = Player { color, opponent, switches, best_streak, ..Player::default() };
    // Only valid castling rights are written, so `KQkq` stands for the outer rooks wherever they are.
    let start = if fen.is_empty() { Chess::default() } else { parse_fen(str::from_utf8(fen).ok()?, true).ok()? };
    let state = State {
        // Every game of the skill began from the usual start, even if its first moves have been dropped.
        first_position: Chess::default(),
        earlier_losses: ByColor::new_with(|side| {
            ByRole::new_with(|role| losses[side.fold_wb(0, 6) + role as usize - 1])
        }),
        declared: resigned
            .then_some(Ending::Resignation { winner: !color })
            .or(agreed_draw.then_some(Ending::Agreement)),
        streak,
        streak_is_over,
        ..State::new(player, Game::new(start))
    };
    Some((state, rest))
}

/// An undo or redo step whose moves are yet to be replayed: the present game's first `shared` moves, then `own`.
struct StoredStep<'a> {
    step: Snapshot,
    is_future: bool,
    shared: usize,
    own: &'a [u8],
}

fn decode_steps(bytes: &[u8]) -> Option<(Vec<StoredStep<'_>>, &[u8])> {
    let (&count, mut rest) = bytes.split_first()?;
    let mut steps = Vec::new();
    for _ in 0..count {
        let (&kind, after_kind) = rest.split_first()?;
        let ([ply, shared, length], after_numbers) = numbers(after_kind)?;
        let (state, after_head) = decode_head(after_numbers)?;
        let own;
        (own, rest) = after_head.split_at_checked(length.into())?;
        let step = Snapshot { state, scope: *SCOPES.get(usize::from(kind / 2))?, ply: ply.into() };
        steps.push(StoredStep { step, is_future: kind % 2 == 1, shared: shared.into(), own });
    }
    Some((steps, rest))
}

/// Version 2 has at most one step: the game that a new one took the place of, stored whole.
fn decode_left_game(bytes: &[u8]) -> Option<(Vec<StoredStep<'_>>, &[u8])> {
    let ([length], rest) = numbers(bytes)?;
    let (left, moves) = rest.split_at_checked(length.into())?;
    if left.is_empty() {
        return Some((Vec::new(), moves));
    }
    let state = decode(left)?.0.state;
    let step = Snapshot { state, scope: Scope::WholeGame, ply: ply(&Chess::default()) };
    Some((vec![StoredStep { step, is_future: false, shared: 0, own: &[] }], moves))
}

/// Rebuilds the undo step for a change of sides, which version 2 stores only as a flag. Ladya may since have moved for
/// the player's former side.
fn before_change_of_sides(state: &State) -> Snapshot {
    let mut earlier = State { declared: None, ..state.clone() };
    earlier.player.color = !earlier.player.color;
    if earlier.game.position().turn() != earlier.player.color {
        earlier.game = earlier.game.truncated(earlier.game.moves().len().saturating_sub(1));
    }
    Snapshot { ply: ply(earlier.game.position()), state: earlier, scope: Scope::Position }
}

fn play(state: &mut State, moves: &[u8]) -> Option<()> {
    for &byte in moves {
        state.game.play(read_move(state.game.position(), byte)?);
    }
    Some(())
}

fn numbers<const COUNT: usize>(bytes: &[u8]) -> Option<([u16; COUNT], &[u8])> {
    let (own, rest) = bytes.split_at_checked(2 * COUNT)?;
    Some((std::array::from_fn(|at| u16::from_le_bytes([own[2 * at], own[2 * at + 1]])), rest))
}

#[cfg(test)]
mod tests;
