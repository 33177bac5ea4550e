//! What a session's face and exercise mean for Ladya's next move, and for the move just made.

use std::sync::Arc;

use anyhow::{Context, Result};
use shakmaty::Position;

use super::{Event, Guide, Played, Session, Shelf, ShelfId};
use crate::engine::{Book, Imitation, Preparation};
use crate::search::Limits;

/// When a move leaves a book, this many of the book's moves are named.
const MOVES_NAMED: usize = 3;

impl Session {
    /// Stores the imitation beside the games, for a [`Face`](super::Face) to name.
    pub fn keep_imitation(&mut self, imitation: Imitation) -> Result<ShelfId> {
        self.shelf()?.keep_imitation(&imitation)
    }

    pub fn keep_repertoire(&mut self, book: Book) -> Result<ShelfId> {
        self.shelf()?.keep_repertoire(&book)
    }

    fn shelf(&mut self) -> Result<&mut Shelf> {
        self.shelf.as_mut().context("this session has no files")
    }

    /// `None` if nobody is imitated, or if the imitation's file is gone.
    pub fn imitation(&self) -> Option<&Arc<Imitation>> {
        self.shelf.as_ref()?.imitation.as_ref()
    }

    pub fn repertoire(&self) -> Option<&Arc<Book>> {
        self.shelf.as_ref()?.repertoire.as_ref()
    }

    pub fn preparation(&self, seed: u32) -> Preparation {
        let game = &self.state().game;
        Preparation {
            book_move: self.books().find_map(|(_, book)| book.choose(game, &Limits::default(), seed)),
            habits: self.imitation().map(|imitation| imitation.habits(game.board())),
        }
    }

    /// The books in use, in the order in which Ladya tries them.
    fn books(&self) -> impl Iterator<Item = (Guide, &Book)> {
        let keeps_to_theory = self.state().exercise.is_some_and(|exercise| exercise.keeps_to_theory);
        let repertoire = self.repertoire().map(|book| (Guide::Repertoire, &**book));
        repertoire.into_iter().chain(keeps_to_theory.then(|| (Guide::Theory, Book::of_theory())))
    }

    /// An `Event::LeftBook` for each book that the game's last move has left.
    pub(super) fn departures(&self) -> impl Iterator<Item = Event> {
        let game = &self.state().game;
        self.books().filter(|(_, book)| !book.holds(game)).filter_map(|(guide, book)| {
            let before =
                Some(game.truncated(game.moves().len().checked_sub(1)?)).filter(|before| book.holds(before))?;
            let mut known = book.moves(before.position());
            known.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
            let known = known.iter().take(MOVES_NAMED).map(|&(legal, _)| Played::new(before.position(), legal));
            Some(Event::LeftBook { guide, side: before.position().turn(), known: known.collect() })
        })
    }
}
