//! From a line to a command.
//!
//! vampirc-uci cannot be handed a raw line: it panics on a trailing space and on some numbers, silently drops the
//! part of a move list that it does not understand, cuts option names, and knows neither short nor Chess960 FENs.
//! So it is given the simple commands and each clause of `go` alone, and shakmaty is given FENs and moves.

use vampirc_uci::{UciMessage, parse_one};

use super::go::Go;
use crate::lines::{LONGEST_LINE, Line, quote};

const KEYWORDS: [&str; 13] = [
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
    Position(Result<String, String>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Complaint(String),
}

/// `None` for a line that calls for nothing: a comment, or `register`.
pub fn parse(line: &Line) -> Option<Command> {
    if line.text.starts_with('#') {
        return None;
    }
    // UCI asks that unknown words before a command be skipped.
    let Some((_, keyword, rest)) = split_at_word(&line.text, &KEYWORDS) else {
        return Some(if line.too_long {
            Command::Complaint(too_long())
        } else {
            Command::Complaint(format!("unknown command {}", quote(&line.text)))
        });
    };
    Some(match keyword {
        "position" => Command::Position(if line.too_long { Err(too_long()) } else { Ok(rest.to_owned()) }),
        "go" if line.too_long => Command::Go(Box::new(Go::unreadable(too_long()))),
        _ if line.too_long => Command::Complaint(too_long()),
        "go" => Command::Go(Box::new(Go::parse(rest))),
        "setoption" => parse_setoption(rest),
        "d" => Command::Display,
        "eval" => Command::Eval,
        "register" => return None,
        _ => parse_simple(keyword, rest),
    })
}

fn too_long() -> String {
    format!("the line is longer than {LONGEST_LINE} bytes")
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

/// The text before the first whole word that is one of `words` in any case, that word, and the text after it.
pub fn split_at_word<'a>(text: &'a str, words: &[&'static str]) -> Option<(&'a str, &'static str, &'a str)> {
    text.split_whitespace().find_map(|found| {
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(found))?;
        let start = found.as_ptr().addr() - text.as_ptr().addr();
        Some((text[..start].trim(), *word, text[start + found.len()..].trim()))
    })
}

/// Any decimal number, rounded down and saturated, as clients send `50.000000` and worse.
pub fn parse_number(text: &str) -> Option<i64> {
    let is_numeric = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    text.parse().ok().or_else(|| text.parse::<f64>().ok().filter(|_| is_numeric).map(|number| number as i64))
}
