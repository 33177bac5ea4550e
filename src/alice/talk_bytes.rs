//! What was just said, as Alice's state holds it. docs/alice.md gives the format.

use shakmaty::{Chess, Move, MoveList, Position, Square};

use super::request_bytes;
use crate::blindfold::{Pending, Question, Recent, Request, Talk, Topic};

/// Of a longer line only the end is kept, to leave room for the game.
const MOST_LINE_BYTES: usize = 100;
const MOST_CHOICES: usize = 100;

/// A move is stored as its index in this list. It is sorted here, so that a change in shakmaty's move order cannot
/// break stored games.
fn ordered_moves(position: &Chess) -> MoveList {
    let mut moves = position.legal_moves();
    moves.sort_unstable_by_key(|legal| (legal.from(), legal.to(), legal.promotion()));
    moves
}

pub fn move_byte(position: &Chess, played: Move) -> u8 {
    ordered_moves(position).iter().position(|&legal| legal == played).unwrap_or(0) as u8
}

pub fn read_move(position: &Chess, byte: u8) -> Option<Move> {
    ordered_moves(position).get(usize::from(byte)).copied()
}

pub fn with_length(field: &[u8]) -> Vec<u8> {
    [&[field.len() as u8], field].concat()
}

/// A field that starts with its length, and what follows it.
pub fn field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&length, rest) = bytes.split_first()?;
    rest.split_at_checked(length.into())
}

/// Four length-prefixed fields: the open question, the last exchange, its words, and the words of an unfinished phrase.
pub fn encode(talk: &Talk, position: &Chess) -> Vec<u8> {
    let Talk { pending, recent, line, unfinished } = talk;
    let question = match pending {
        Pending::Nothing => vec![],
        Pending::Quiz(Question::WhereIs(square)) => vec![3, *square as u8],
        Pending::Quiz(Question::WhatIsOn(square)) => vec![4, *square as u8],
        Pending::Choice(moves) => {
            let moves = moves.iter().take(MOST_CHOICES).map(|&legal| move_byte(position, legal));
            [5].into_iter().chain(moves).collect()
        }
        Pending::Order(order) => [vec![6], request_bytes::encode(order)].concat(),
    };
    let recent = match recent {
        Recent::Nothing => vec![],
        Recent::Move => vec![1],
        Recent::Answer(request) => [vec![2], request_bytes::encode(request)].concat(),
        Recent::Failed => vec![3],
        Recent::Change => vec![4],
        Recent::Undoing => vec![5],
    };
    [question, recent, last_words(line), last_words(unfinished)].map(|field| with_length(&field)).concat()
}

/// The end of a line. If the start is cut off, a nonsense word replaces it, so that the rest is never taken for the
/// whole line.
fn last_words(line: &str) -> Vec<u8> {
    let start = line.ceil_char_boundary(line.len().saturating_sub(MOST_LINE_BYTES));
    [if start > 0 { "zz" } else { "" }, &line[start..]].concat().into()
}

pub fn decode([question, recent, line, unfinished]: [&[u8]; 4], position: &Chess) -> Option<Talk> {
    let pending = match *question {
        [] => Pending::Nothing,
        [1] => Pending::Order(Request::new(Topic::Resign)),
        [2] => Pending::Order(Request::new(Topic::NewGame)),
        [3, square] => Pending::Quiz(Question::WhereIs(Square::try_from(square).ok()?)),
        [4, square] => Pending::Quiz(Question::WhatIsOn(Square::try_from(square).ok()?)),
        [5, _, ..] => {
            let moves = question[1..].iter().map(|&byte| read_move(position, byte));
            Pending::Choice(moves.take(MOST_CHOICES).collect::<Option<_>>()?)
        }
        [6, ..] => Pending::Order(request_bytes::decode(&question[1..])?),
        _ => return None,
    };
    let recent = match recent {
        [1] => Recent::Move,
        // An unknown topic is from a later release, or is version 2's name for a move that was not made.
        [2, request @ ..] => request_bytes::decode(request).map_or(Recent::Failed, Recent::Answer),
        [3] => Recent::Failed,
        [4] => Recent::Change,
        [5] => Recent::Undoing,
        _ => Recent::Nothing,
    };
    let [line, unfinished] = [line, unfinished].map(|words| String::from_utf8_lossy(words).into_owned());
    Some(Talk { pending, recent, line, unfinished })
}
