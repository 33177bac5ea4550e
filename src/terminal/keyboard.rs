//! The player's lines: edited on a terminal, plain from a pipe.

use std::io::{self, IsTerminal, Stdin};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::lines::Lines;
use crate::text::WithoutUtf16;

pub enum Keyboard {
    Terminal(Box<DefaultEditor>),
    Pipe(Box<Lines<WithoutUtf16<Stdin>>>),
}

impl Keyboard {
    pub fn new() -> Self {
        let editor = (io::stdin().is_terminal() && io::stdout().is_terminal()).then(DefaultEditor::new);
        match editor {
            Some(Ok(editor)) => Self::Terminal(Box::new(editor)),
            _ => Self::Pipe(Box::new(Lines::new(io::stdin()))),
        }
    }

    /// `None` at the end of input, and on Ctrl-C or Ctrl-D.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let editor = match self {
            Self::Pipe(lines) => {
                return Ok(lines.read()?.map(|line| if line.too_long { String::new() } else { line.text }));
            }
            Self::Terminal(editor) => editor,
        };
        loop {
            match editor.readline("> ") {
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => {
                    let _ = editor.add_history_entry(&line);
                    return Ok(Some(line));
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }
}
