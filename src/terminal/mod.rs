//! `ladya play`: blindfold chess in a terminal or through a pipe.

mod face;
mod keyboard;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use shakmaty::Color;

use crate::blindfold::{Adviser, Dialogue, Medium, Talk, say};
use crate::board::parse_pasted_fen;
use crate::engine::Thinker;
use crate::language::Language;
use crate::opening_names::{NamedLine, UnknownOpening, find};
use crate::session::archive::Archive;
use crate::session::{Launch, Opponent, Session, Venue};
use crate::stop_signal::exit_after;
use face::{FaceArguments, warn};
use keyboard::Keyboard;

const THINKING_TIME: Duration = Duration::from_secs(1);
const TABLE_MEGABYTES: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// The language that Ladya speaks; it understands both [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    /// Your side; in an unfinished game, you change sides [default: as in the last game, or the side to move with --fen]
    #[arg(long, value_name = "white|black")]
    color: Option<Color>,
    /// Let the rating follow your moves and results, from the one given, or else from what it has learnt
    #[arg(long)]
    follow: bool,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Practise this opening, by its ECO code, or its English or Russian name
    #[arg(long, value_name = "NAME", conflicts_with = "fen")]
    opening: Option<String>,
    #[command(flatten)]
    face: FaceArguments,
    /// Keep the games in this file, and resume its last one if unfinished [default: games.pgn in your state folder]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

/// With no `opponent` the level is that of the last game.
pub fn run(arguments: Arguments, opponent: Option<Opponent>, seed: u32) -> Result<()> {
    let start = arguments.fen.as_deref().map(parse_pasted_fen).transpose();
    let opening = arguments.opening.map(|name| find(&name).ok_or(UnknownOpening(name)));
    let mut session = Session::open(Launch {
        opening: opening.and_then(|found| found.map_err(warn).ok()).map(NamedLine::game),
        start: start.map_err(|error| anyhow!("bad FEN: {error}"))?,
        resumes_from_start: arguments.pgn.is_some(),
        path: arguments.pgn.map_or_else(Archive::usual_path, Ok)?,
        venue: Venue::Talk,
        opponent,
        follows: arguments.follow,
        color: arguments.color,
    })?;
    arguments.face.apply(&mut session, arguments.follow || matches!(opponent, Some(Opponent::Rated(_))));
    let session = Arc::new(Mutex::new(session));
    let interrupted = session.clone();
    exit_after(move || lock(&interrupted).close())?;
    let talked = converse(&session, arguments.lang.unwrap_or_else(Language::of_locale), seed);
    lock(&session).close()?;
    talked
}

fn lock(session: &Mutex<Session>) -> MutexGuard<'_, Session> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}

fn converse(session: &Mutex<Session>, language: Language, seed: u32) -> Result<()> {
    let mut thinker = Thinker::new(TABLE_MEGABYTES).context("out of memory")?;
    let mut keyboard = Keyboard::new();
    let mut talk = Talk::default();
    let mut said: Option<String> = None;
    loop {
        let adviser = Adviser { thinker: &mut thinker, seed, time: THINKING_TIME, has_deadline: false };
        let mut session = lock(session);
        let news = session.refresh();
        let mut dialogue = Dialogue::new(&mut session, &mut talk, adviser);
        match &said {
            Some(text) => {
                dialogue.narrate(news);
                dialogue.reply();
                dialogue.hear(text);
            }
            None => dialogue.greet(),
        }
        tell(&mut dialogue, language)?;
        dialogue.reply();
        tell(&mut dialogue, language)?;
        let wants_to_leave = dialogue.wants_to_leave;
        drop(session);
        said = if wants_to_leave { None } else { keyboard.read()? };
        if said.is_none() {
            return Ok(());
        }
    }
}

fn tell(dialogue: &mut Dialogue, language: Language) -> io::Result<()> {
    if let Some(unsaved) = dialogue.session.unsaved().filter(|_| !dialogue.messages.is_empty()) {
        writeln!(io::stderr(), "ladya: not saved yet: {:#}", unsaved.cause)?;
    }
    let mut sentences = dialogue.messages.drain(..).map(|message| say(&message, language, Medium::Terminal));
    sentences.try_for_each(|sentence| writeln!(io::stdout(), "{sentence}"))
}
