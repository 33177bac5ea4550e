//! The fuzzer's way into the state decoder. It goes past the checksum, which a forger can compute.

use super::state::{decode, pack, unpack};
use crate::blindfold::fuzz::converse;

const REQUESTS: [&str; 12] = [
    "повтори",
    "да",
    "нет",
    "дальше",
    "а на е пять",
    "не помню",
    "отмени ход",
    "верни как было",
    "что съедено",
    "где мой ферзевый конь",
    "проверь меня",
    "конь",
];

/// Reads any bytes as state, and panics if what is accepted cannot be talked about, or changes when stored again.
pub fn state(bytes: &[u8]) {
    let _ = unpack(&String::from_utf8_lossy(bytes));
    let Some(opened) = decode(bytes) else { return };
    for request in REQUESTS {
        let (mut table, mut talk) = opened.clone();
        converse(&mut table, &mut talk, request);
        let again = unpack(&pack(&table, &talk)).expect("our own state is refused").0.state;
        assert_eq!((again.game.position(), again.player), (table.state.game.position(), table.state.player));
    }
}
