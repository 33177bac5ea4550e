//! A sitting packed into Alice's state. docs/alice.md gives the format; what a release has written must stay readable.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use shakmaty::{ByColor, ByRole, Chess, Color, Position};

use super::talk_bytes::{self, field, move_byte, read_move};
use crate::blindfold::undo::{Scope, Step, ply};
use crate::blindfold::{Ending, Opponent, Player, Recent, Sitting, Talk};
use crate::board::{parse_fen, to_fen};
use crate::skill::{Level, Rating};

const VERSION: u8 = 3;
/// As text this is 960 characters, which leaves room for the key in Alice's kilobyte.
const MOST_BYTES: usize = 720;
/// A game that is too long loses its oldest moves in steps of this many. What is left always covers the hundred
/// plies that repetition and the fifty-move rule can look back.
const PLIES_DROPPED: usize = 50;
const FEWEST_PLIES_KEPT: usize = 150;
/// Of the states that undo leads to, and of those that redo leads to.
const MOST_STEPS: usize = 8;
const SCOPES: [Scope; 3] = [Scope::Settings, Scope::Position, Scope::WholeGame];
/// A flag of version 2.
const SIDES_JUST_CHANGED: u8 = 1 << 6;
const CHECKSUM_BYTES: usize = 4;

/// Old moves are dropped until the game fits with one step each way. Further steps take what room is left.
pub fn pack(sitting: &Sitting) -> String {
    let states = sitting.past.last().into_iter().chain(sitting.future.last()).map(|step| &step.state).chain([sitting]);
    let longest = states.map(|state| state.game.moves().len()).max().unwrap_or(0);
    let mut dropped = 0;
    let mut bytes = loop {
        match encode(sitting, dropped) {
            (bytes, has_nearest_steps) if has_nearest_steps || dropped > longest => break bytes,
            _ => dropped += PLIES_DROPPED,
        }
    };
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// `None` if the text is damaged, or was never ours.
pub fn unpack(text: &str) -> Option<Sitting> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok().filter(|bytes| bytes.len() <= MOST_BYTES)?;
    let (body, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body).to_le_bytes() == *checksum).then(|| decode(body))?
}

/// Also tells whether it fits with the nearest step each way.
fn encode(sitting: &Sitting, dropped: usize) -> (Vec<u8>, bool) {
    let (head, moves) = encode_game(sitting, dropped);
    let talk = talk_bytes::encode(sitting);
    let mut size = 1 + head.len() + talk.len() + 1 + moves.len() + CHECKSUM_BYTES;
    let mut steps: Vec<Vec<u8>> = Vec::new();
    let mut is_whole = size <= MOST_BYTES;
    'filling: for depth in 0..MOST_STEPS {
        for (is_future, stack) in [(false, &sitting.past), (true, &sitting.future)] {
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
fn encode_step(step: &Step, is_future: bool, dropped: usize, present: &[u8]) -> Vec<u8> {
    let (head, moves) = encode_game(&step.state, dropped);
    let shared = moves.iter().zip(present).take_while(|(own, other)| own == other).count();
    let kind = SCOPES.iter().position(|&scope| scope == step.scope).unwrap_or(0) as u8 * 2 + u8::from(is_future);
    let numbers = [step.ply as usize, shared, moves.len() - shared].map(|number| (number as u16).to_le_bytes());
    [&[kind], numbers.as_flattened(), &head, &moves[shared..]].concat()
}

/// All that stands before the moves, and the moves.
fn encode_game(sitting: &Sitting, dropped: usize) -> (Vec<u8>, Vec<u8>) {
    let spare = sitting.game.moves().len().saturating_sub(FEWEST_PLIES_KEPT);
    let dropped = dropped.min(spare - spare % PLIES_DROPPED);
    let Player { color, opponent, quiz_every, best_streak, wants_brevity, confirms_moves } = sitting.player;
    let flags = [
        color.is_black(),
        matches!(opponent, Opponent::Rated(_)),
        matches!(sitting.declared, Some(Ending::Resignation { .. })),
        sitting.streak_is_over,
        sitting.declared == Some(Ending::Agreement),
        wants_brevity,
        false,
        confirms_moves,
    ];
    let mut head = vec![flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)), quiz_every];
    head.extend([opponent.number() as u16, sitting.streak, best_streak].into_iter().flat_map(u16::to_le_bytes));
    let losses = sitting.losses_after(dropped);
    head.extend(losses.white.into_iter().chain(losses.black));
    let fen = |position: &Chess| to_fen(position).into_bytes();
    let start = Some(fen(sitting.game.truncated(dropped).position())).filter(|start| *start != fen(&Chess::default()));
    head.extend(talk_bytes::with_length(&start.unwrap_or_default()));
    (head, sitting.history().skip(dropped).map(|(before, played)| move_byte(&before, played)).collect())
}

pub(super) fn decode(bytes: &[u8]) -> Option<Sitting> {
    let (&version @ 1..=VERSION, rest) = bytes.split_first()? else { return None };
    let (mut sitting, mut rest) = decode_head(rest)?;
    let mut talk: [&[u8]; 4] = Default::default();
    for place in talk.iter_mut().take([1, 2, 4][usize::from(version) - 1]) {
        (*place, rest) = field(rest)?;
    }
    let (steps, moves) = match version {
        1 => (Vec::new(), rest),
        2 => decode_left_game(rest)?,
        _ => decode_steps(rest)?,
    };
    play(&mut sitting, moves)?;
    sitting.talk = talk_bytes::decode(talk, &sitting)?;
    for StoredStep { mut step, is_future, shared, own } in steps {
        play(&mut step.state, &[moves.get(..shared)?, own].concat())?;
        if is_future { &mut sitting.future } else { &mut sitting.past }.insert(0, step);
    }
    if version == 2 && bytes[1] & SIDES_JUST_CHANGED != 0 {
        sitting.past.push(before_change_of_sides(&sitting));
    }
    if version == 2 && !sitting.past.is_empty() && sitting.talk.recent == Recent::Nothing {
        sitting.talk.recent = Recent::Change;
    }
    Some(sitting)
}

/// A game without its moves, and the bytes that follow.
fn decode_head(bytes: &[u8]) -> Option<(Sitting, &[u8])> {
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
    let player = Player { color, opponent, quiz_every, best_streak, wants_brevity, confirms_moves };
    // We write only rights that hold, so `KQkq` stands for the outer rooks wherever they are.
    let start = if fen.is_empty() { Chess::default() } else { parse_fen(str::from_utf8(fen).ok()?, true).ok()? };
    let sitting = Sitting {
        // Every game of the skill began as usual, whatever is left of it.
        first_position: Chess::default(),
        earlier_losses: ByColor::new_with(|side| {
            ByRole::new_with(|role| losses[side.fold_wb(0, 6) + role as usize - 1])
        }),
        declared: resigned
            .then_some(Ending::Resignation { winner: !color })
            .or(agreed_draw.then_some(Ending::Agreement)),
        streak,
        streak_is_over,
        ..Sitting::new(player, start)
    };
    Some((sitting, rest))
}

/// A step whose game has yet to be given its moves: so many of the present game's, and then its own.
struct StoredStep<'a> {
    step: Step,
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
        let step = Step { state, scope: *SCOPES.get(usize::from(kind / 2))?, ply: ply.into() };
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
    let state = Sitting { past: Vec::new(), future: Vec::new(), ..decode(left)? };
    let step = Step { state, scope: Scope::WholeGame, ply: ply(&Chess::default()) };
    Some((vec![StoredStep { step, is_future: false, shared: 0, own: &[] }], moves))
}

/// Version 2 has only a flag for this, and Ladya has since moved for the side that the player had.
fn before_change_of_sides(sitting: &Sitting) -> Step {
    let mut state = Sitting { past: Vec::new(), talk: Talk::default(), declared: None, ..sitting.clone() };
    state.player.color = !state.player.color;
    if state.game.position().turn() != state.player.color {
        state.game = state.game.truncated(state.game.moves().len().saturating_sub(1));
    }
    Step { ply: ply(state.game.position()), state, scope: Scope::Position }
}

fn play(sitting: &mut Sitting, moves: &[u8]) -> Option<()> {
    for &byte in moves {
        sitting.game.play(read_move(sitting.game.position(), byte)?);
    }
    Some(())
}

fn numbers<const COUNT: usize>(bytes: &[u8]) -> Option<([u16; COUNT], &[u8])> {
    let (own, rest) = bytes.split_at_checked(2 * COUNT)?;
    Some((std::array::from_fn(|at| u16::from_le_bytes([own[2 * at], own[2 * at + 1]])), rest))
}

#[cfg(test)]
mod tests;
