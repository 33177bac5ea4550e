//! From a line to a command.
//!
//! vampirc-uci cannot be handed a raw line: it panics on a trailing space and on some numbers, silently drops the
//! part of a move list that it does not understand, cuts option names, and knows neither short nor Chess960 FENs.
//! So it is given the simple commands and each clause of `go` alone, and shakmaty is given FENs and moves.

use std::error::Error;

use vampirc_uci::{UciMessage, parse_one};

use super::go::Go;
use super::task::Task;
use super::words::split_at_word;
use crate::lines::{InputLine, LONGEST_LINE};
use crate::text::quote;

const KEYWORDS: [&str; 16] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
    "eval",
    "policy",
    "bench",
    "genfens",
];

#[derive(Debug)]
pub enum Command {
    Uci,
    Debug(bool),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// The words after `position`, or why they cannot be had.
    Position(Result<String, LongLine>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Policy,
    Help,
    Task(Task),
    Complaint(String),
}

/// `None` for a line that calls for nothing: a comment, or `register`.
pub fn parse(line: &InputLine) -> Option<Command> {
    if line.text.starts_with('#') {
        return None;
    }
    if line.text.eq_ignore_ascii_case("help") {
        return Some(Command::Help);
    }
    // UCI asks that unknown words before a command be skipped.
    let Some((_, keyword, rest)) = split_at_word(&line.text, &KEYWORDS) else {
        return Some(if line.too_long {
            complaint(LongLine)
        } else {
            Command::Complaint(format!("unknown command {}", quote(&line.text)))
        });
    };
    Some(match keyword {
        "position" => Command::Position(if line.too_long { Err(LongLine) } else { Ok(rest.to_owned()) }),
        "go" if line.too_long => Command::Go(Box::new(Go::unreadable(LongLine.to_string()))),
        _ if line.too_long => complaint(LongLine),
        "go" => Command::Go(Box::new(Go::parse(rest))),
        "setoption" => parse_setoption(rest),
        "d" => Command::Display,
        "eval" => Command::Eval,
        "policy" => Command::Policy,
        "bench" => Task::parse_bench(rest).map_or_else(complaint, Command::Task),
        "genfens" => Task::parse_genfens(rest).map_or_else(complaint, Command::Task),
        "register" => return None,
        _ => parse_simple(keyword, rest),
    })
}

#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {LONGEST_LINE} bytes")]
pub struct LongLine;

fn complaint(fault: impl Error) -> Command {
    Command::Complaint(fault.to_string())
}

fn parse_simple(keyword: &str, rest: &str) -> Command {
    let switch = rest.split_whitespace().next().filter(|_| keyword == "debug").unwrap_or("");
    match parse_one(format!("{keyword} {switch}").trim_end()) {
        UciMessage::Uci => Command::Uci,
        UciMessage::Debug(on) => Command::Debug(on),
        UciMessage::IsReady => Command::IsReady,
        UciMessage::UciNewGame => Command::NewGame,
        UciMessage::Stop => Command::Stop,
        UciMessage::PonderHit => Command::PonderHit,
        UciMessage::Quit => Command::Quit,
        _ => Command::Complaint(format!("{keyword} takes on or off, not {}", quote(rest))),
    }
}

fn parse_setoption(text: &str) -> Command {
    let Some((_, _, named)) = split_at_word(text, &["name"]) else {
        return Command::Complaint(format!("setoption needs 'name NAME value VALUE', not {}", quote(text)));
    };
    let (name, _, value) = split_at_word(named, &["value"]).unwrap_or((named, "", ""));
    Command::SetOption {
        name: name.split_whitespace().collect::<Vec<_>>().join(" "),
        value: if value == "<empty>" { String::new() } else { value.to_owned() },
    }
}
