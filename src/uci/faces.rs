//! The options that say who Ladya plays as, and which openings she keeps to.

use std::io;

use super::options::tell_strength;
use super::state::State;
use crate::board::{Game, Move};
use crate::engine::{Book, Imitation, Preparation, Roster};
use crate::pgn::Fault;
use crate::search::Limits;
use crate::text::quote;

/// This many of a file's unreadable games are named, and the rest only counted.
const FAULTS_NAMED: usize = 5;

#[derive(Default)]
pub struct Faces {
    book: Option<Book>,
    /// Two books: the line that leads to the `Opening` option's position, and the theory that goes on from there.
    opening: Option<(Book, &'static Book)>,
    roster: Option<Roster>,
    /// The `Imitate Player` option, which may be set before or after `Imitate File`.
    player: String,
    pub imitation: Option<Imitation>,
}

impl Faces {
    pub fn preparation(&self, game: &Game, book_move: Option<Move>) -> Preparation {
        Preparation { book_move, habits: self.imitation.as_ref().map(|imitation| imitation.habits(game.board())) }
    }

    pub fn book_move(&self, game: &Game, limits: &Limits, seed: u32) -> Option<Move> {
        let opening = self.opening.iter().flat_map(|(line, theory)| [line, theory]);
        self.book.iter().chain(opening).find_map(|book| book.choose(game, limits, seed))
    }
}

/// Reads a file, and adds a notice for each of its first faults. Returns the content, and a suffix for the caller's
/// notice that counts the games left out.
fn read<T>(
    notices: &mut Vec<String>,
    name: &str,
    open: impl FnOnce(&mut dyn FnMut(Fault)) -> io::Result<T>,
) -> io::Result<(T, String)> {
    let mut faults = 0;
    let content = open(&mut |fault| {
        faults += 1;
        if faults <= FAULTS_NAMED {
            notices.push(format!("{name}, {fault}"));
        }
    })?;
    Ok((content, if faults > 0 { format!("; games left out: {faults}") } else { String::new() }))
}

pub fn set_book(state: &mut State, path: &str) {
    state.faces.book = None;
    if path.is_empty() {
        return;
    }
    let name = format!("BookFile {}", quote(path));
    let book = read(&mut state.notices, &name, |on_fault| Book::open(path.as_ref(), on_fault));
    state.notices.push(match &book {
        Ok((book, left_out)) => format!("{name}: moves: {}{left_out}", book.move_count()),
        Err(error) => format!("{name} cannot be used, so play goes on without a book: {error}"),
    });
    state.faces.book = book.ok().map(|(book, _)| book);
}

#[cfg(feature = "coach")]
pub fn set_opening(state: &mut State, name: &str) {
    use crate::language::Language;
    use crate::opening_names::{UnknownOpening, find};

    let line = find(name);
    state.faces.opening = line.map(|line| (Book::of_line(line), Book::of_theory()));
    match line {
        Some(line) => {
            let moves = line.moves.iter().map(|legal| format!(" {}", legal.to_uci(shakmaty::CastlingMode::Standard)));
            state.notices.push(format!(
                "Opening is {}:{}",
                line.opening.name(Language::English),
                String::from_iter(moves)
            ));
        }
        None if name.is_empty() => {}
        None => state.notices.push(format!("play goes on without an Opening: {}", UnknownOpening(name.into()))),
    }
}

pub fn set_imitated_file(state: &mut State, path: &str) {
    state.faces.roster = None;
    if !path.is_empty() {
        let name = format!("Imitate File {}", quote(path));
        let roster = read(&mut state.notices, &name, |on_fault| Roster::open(path.as_ref(), on_fault));
        state.notices.push(match &roster {
            Ok((roster, left_out)) => format!("{name}: players: {}{left_out}", roster.players().len()),
            Err(error) => format!("{name} cannot be used, so nobody is imitated: {error}"),
        });
        state.faces.roster = roster.ok().map(|(roster, _)| roster);
    }
    imitate(state);
}

pub fn set_imitated_player(state: &mut State, name: &str) {
    if state.faces.player != name {
        state.faces.player = name.to_owned();
        imitate(state);
    }
}

fn imitate(state: &mut State) {
    let was_imitating = state.faces.imitation.take().is_some();
    match state.faces.roster.as_ref().map(|roster| roster.imitation(&state.faces.player)) {
        Some(Ok(imitation)) => {
            let Imitation { name, rating, games, .. } = &imitation;
            let source = if imitation.is_rating_tagged { "tags" } else { "moves" };
            let facts = format!("games: {}; rated {} by the {source}", games.len(), rating.number());
            state.notices.push(format!("Imitate Player is {}: {facts}", quote(name)));
            state.faces.imitation = Some(imitation);
        }
        Some(Err(unknown)) => state.notices.push(format!("nobody is imitated: {unknown}")),
        None => {}
    }
    state.engine.settings.imitated = state.faces.imitation.as_ref().map(|imitation| imitation.rating);
    if was_imitating || state.faces.imitation.is_some() {
        tell_strength(state);
    }
}
