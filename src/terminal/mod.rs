//! `ladya play`: blindfold chess in a terminal or through a pipe.

mod keyboard;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use shakmaty::{Chess, Color, Position};

use crate::archive::Archive;
use crate::blindfold::{Dialogue, Medium, Mind, Opponent, Player, Sitting, say};
use crate::board::parse_fen;
use crate::engine::Thinker;
use crate::following::Following;
use crate::language::Language;
use keyboard::Keyboard;

const THINKING_TIME: Duration = Duration::from_secs(1);
const TABLE_MEGABYTES: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// The language that Ladya speaks; it understands both [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    /// Your side [default: as in the last game, or the side to move with --fen]
    #[arg(long, value_name = "white|black")]
    color: Option<Color>,
    /// Let the rating follow your moves and results, from the one given or that of the last game
    #[arg(long)]
    follow: bool,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Keep the games in this file, and resume its last one if unfinished [default: games.pgn in your state folder]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

/// With no `opponent` the level is that of the last game.
pub fn run(arguments: Arguments, opponent: Option<Opponent>, seed: u32) -> Result<()> {
    let language = arguments.lang.unwrap_or_else(Language::of_locale);
    let start = arguments.fen.as_deref().map(|fen| parse_fen(fen, false)).transpose();
    let start = start.map_err(|error| anyhow!("bad FEN: {error}"))?;
    let path = arguments.pgn.clone().map_or_else(Archive::usual_path, Ok)?;
    let (mut archive, last) = Archive::open(&path)?;

    let is_resumable = |last: &Sitting| {
        last.ending().is_none() && start.as_ref().is_none_or(|start| arguments.pgn.is_some() && *start == last.start)
    };
    let mut sitting = if is_resumable(&last) {
        last
    } else {
        archive.begin_another();
        let color = start.as_ref().map_or(last.player.color, Chess::turn);
        Sitting::new(Player { color, best_streak: last.best_streak(), ..last.player }, start.unwrap_or_default())
    };
    sitting.player.color = arguments.color.unwrap_or(sitting.player.color);
    sitting.player.opponent = opponent.unwrap_or(sitting.player.opponent);
    let mut following = arguments.follow.then(|| Following::start(&mut sitting)).transpose()?;

    let mut thinker = Thinker::new(TABLE_MEGABYTES).context("out of memory")?;
    let mut keyboard = Keyboard::new();
    let mut said: Option<String> = None;
    loop {
        let mut dialogue =
            Dialogue::new(&mut sitting, Mind { thinker: &mut thinker, seed, time: THINKING_TIME, has_deadline: false });
        match &said {
            Some(text) => dialogue.hear(text),
            None => dialogue.greet(),
        }
        following.iter_mut().try_for_each(|following| following.update(&mut dialogue))?;
        if dialogue.began_new_game {
            rescue(&mut archive)?;
            archive.begin_another();
        } else if dialogue.returned_to_game {
            archive.return_to_game();
        }
        save_and_tell(&mut archive, &mut dialogue, language)?;
        dialogue.reply();
        following.iter_mut().try_for_each(|following| following.update(&mut dialogue))?;
        save_and_tell(&mut archive, &mut dialogue, language)?;
        said = if dialogue.wants_to_leave { None } else { keyboard.read()? };
        if said.is_none() {
            let saved = archive.save(&sitting);
            rescue(&mut archive)?;
            return saved;
        }
    }
}

/// Saves first, so that a move that the player has heard is never lost.
fn save_and_tell(archive: &mut Archive, dialogue: &mut Dialogue, language: Language) -> io::Result<()> {
    if dialogue.messages.is_empty() {
        return Ok(());
    }
    if let Err(error) = archive.save(dialogue.sitting) {
        writeln!(io::stderr(), "ladya: the game is not saved yet: {error:#}")?;
    }
    dialogue
        .messages
        .drain(..)
        .try_for_each(|message| writeln!(io::stdout(), "{}", say(&message, language, Medium::Terminal)))
}

/// A game that the file would not take is printed before it is forgotten.
fn rescue(archive: &mut Archive) -> io::Result<()> {
    archive.unsaved.take().map_or(Ok(()), |game| write!(io::stderr(), "ladya: this game was not saved:\n\n{game}"))
}
