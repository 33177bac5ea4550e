//! The ways in which a move is said, as sounds.

use std::sync::LazyLock;

use shakmaty::{Move, Role, Square};

use super::alignment::Alignment;
use super::phoneme::{Cost, Phoneme};
use super::phrasebook::Phrasebook;
use super::{english, russian};
use crate::board::Game;

pub static ENGLISH: LazyLock<Forms> = LazyLock::new(|| Forms::new(english::PHRASEBOOK));
pub static RUSSIAN: LazyLock<Forms> = LazyLock::new(|| Forms::new(russian::PHRASEBOOK));

/// The penalties of the less usual forms: "b1 to c3", "knight b1 to c3", "knight b to c3", and "knight c3" for a capture.
const WITHOUT_PIECE: Cost = 8;
const WITHOUT_FROM: Cost = 2;
const WITH_FILE: Cost = 4;
const WITHOUT_TAKES: Cost = 4;

type Ways = Vec<Vec<Phoneme>>;

/// A [`Phrasebook`] with the sounds of its words.
pub struct Forms {
    pub phrasebook: Phrasebook,
    movers: [Ways; 6],
    victims: [Ways; 6],
    files: [Ways; 8],
    ranks: [Ways; 8],
    from: Ways,
    to: Ways,
    takes: Ways,
    promotes: Ways,
    check: Ways,
    short_castling: Ways,
    long_castling: Ways,
}

impl Forms {
    fn new(phrasebook: Phrasebook) -> Self {
        let ways = |choices: &str| phrasebook.ways(choices);
        Self {
            movers: phrasebook.movers.map(ways),
            victims: phrasebook.victims.map(ways),
            files: phrasebook.files.map(ways),
            ranks: std::array::from_fn(|index| ways(&(index + 1).to_string())),
            from: ways(phrasebook.from),
            to: ways(phrasebook.to),
            takes: ways(phrasebook.takes),
            promotes: ways(phrasebook.promotes),
            check: ways(phrasebook.check),
            short_castling: ways(phrasebook.short_castling),
            long_castling: ways(phrasebook.long_castling),
            phrasebook,
        }
    }

    /// How unlike the sounds are to the nearest way of saying the move.
    pub fn cost(&self, heard: &[Phoneme], game: &Game, legal: Move) -> Option<Cost> {
        let start = Alignment::new(heard);
        let said = match legal.castling_side() {
            Some(side) => start.then(if side.is_king_side() { &self.short_castling } else { &self.long_castling }),
            None => self.ending(&self.beginning(&start, legal, legal.from()?), legal),
        };
        let gives_check = game.board().after(legal.into()).in_check();
        Some(if gives_check { said.then(&self.check).or(&said, 0).cost() } else { said.cost() })
    }

    /// Aligns the first half of a spoken move: the piece, and where it stands.
    fn beginning<'a>(&self, start: &Alignment<'a>, legal: Move, from: Square) -> Alignment<'a> {
        let is_pawn = legal.role() == Role::Pawn;
        let named = start.then(&self.movers[legal.role() as usize - 1]);
        let piece = named.clone().or(start, if is_pawn { 0 } else { WITHOUT_PIECE });
        let with_square = self.square(&piece.then(&self.from).or(&piece, WITHOUT_FROM), from);
        let with_file = piece.then(&self.files[from.file() as usize]);
        let bare = if is_pawn && !legal.is_capture() { piece } else { named };
        let said = bare.or(&with_square, 0);
        match (is_pawn, legal.is_capture()) {
            (true, true) => said.or(&with_file, 0),
            (true, false) => said,
            (false, _) => said.or(&with_file, WITH_FILE),
        }
    }

    /// Aligns the second half of a spoken move: the target square or the victim, and any promotion.
    fn ending<'a>(&self, mover: &Alignment<'a>, legal: Move) -> Alignment<'a> {
        let quietly = self.square(&mover.then(&self.to).or(mover, 0), legal.to());
        let moved = match legal.capture() {
            Some(victim) => {
                let takes = mover.then(&self.takes);
                self.square(&takes, legal.to())
                    .or(&takes.then(&self.victims[victim as usize - 1]), 0)
                    .or(&quietly, WITHOUT_TAKES)
            }
            None => quietly,
        };
        let Some(role) = legal.promotion() else { return moved };
        let linked = moved.then(&self.promotes).or(&moved, 0);
        let role = role as usize - 1;
        linked.then(&self.movers[role]).or(&linked.then(&self.victims[role]), 0).or(&moved, 0)
    }

    fn square<'a>(&self, before: &Alignment<'a>, square: Square) -> Alignment<'a> {
        before.then(&self.files[square.file() as usize]).then(&self.ranks[square.rank() as usize])
    }
}
