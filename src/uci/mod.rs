//! The Universal Chess Interface.

mod command;
mod faces;
mod following;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
pub(crate) mod genfens;
mod go;
mod input;
mod options;
mod output;
mod position;
mod reply;
mod session;
mod state;
mod task;
mod transcript;
mod words;

use std::io::{self, Read, Write};

use crate::lines::Lines;

/// Starting values for the options. One that is out of range is clamped.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Startup {
    /// `Skill Level`, 1 to 20; `None` for full strength.
    pub skill: Option<u8>,
    /// `UCI_Elo`, 400 to 2800. Giving one also turns `UCI_LimitStrength` on, which overrides `skill`.
    pub elo: Option<u16>,
    /// `Seed`; 0 makes every move freshly random.
    pub seed: u32,
    /// Whether an empty `Follow File` means the file in the user's state folder, as it does in the binary, or none.
    pub(crate) uses_state_folder: bool,
    /// The input is a terminal, so a person may need telling what to type.
    pub(crate) is_typed: bool,
}

/// Speaks UCI until `quit` or the end of `input`.
///
/// `input` is read on a thread of its own, which outlives this call if it is still waiting for a line.
///
/// # Errors
///
/// Fails if `input` cannot be read, `output` cannot be written, or the system has no thread or memory to give.
/// Bad commands are not errors: they are answered with an `info string`.
///
/// # Examples
///
/// ```
/// let mut startup = ladya::uci::Startup::default();
/// startup.skill = Some(2);
/// let script = "position startpos moves e2e4 d7d5\ngo\n";
/// let mut replies = Vec::new();
/// ladya::uci::serve(script.as_bytes(), &mut replies, startup)?;
/// assert!(replies.ends_with(b"bestmove e4d5\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write, startup: Startup) -> io::Result<()> {
    let (sender, inbox) = std::sync::mpsc::channel();
    let state = state::State::new(&mut output, startup, sender.clone())?;
    if startup.is_typed {
        input::spawn_reader(Lines::typed(input), sender)?;
    } else {
        input::spawn_reader(Lines::new(input), sender)?;
    }
    session::Session::new(state).run(&inbox)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_terminal_is_told_what_to_type() {
        let hints = |is_typed| {
            let mut replies = Vec::new();
            serve(&b"help\n"[..], &mut replies, Startup { is_typed, ..Startup::default() }).unwrap();
            String::from_utf8(replies).unwrap().matches("ladya board").count()
        };
        assert_eq!([true, false].map(hints), [2, 0]);
    }
}
