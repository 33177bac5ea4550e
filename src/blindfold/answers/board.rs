//! What stands where.

use std::collections::VecDeque;

use shakmaty::{Bitboard, Board, Color, Position, Role, Square, attacks};

use crate::blindfold::hearing::{Spot, Subject, Which, Whose};
use crate::blindfold::message::{Answer, Area, Man, Trouble};
use crate::blindfold::talk::Context;
use crate::blindfold::twins::pick;

const PAWNS_WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];

impl Context<'_> {
    pub(super) fn board(&self) -> &Board {
        self.game.position().board()
    }

    /// The pieces on these squares, from the a-file to the h-file.
    pub(super) fn men(&self, squares: Bitboard) -> Vec<Man> {
        let mut men: Vec<Man> = self.board().iter().filter(|&(square, _)| squares.contains(square)).collect();
        men.sort_by_key(|&(square, _)| (square.file(), square.rank()));
        men
    }

    /// The pieces of `color` that match `about`. If none is in the place or on the wing named, all those of that role.
    pub(super) fn named(&self, about: Subject, color: Color) -> Bitboard {
        let all = self.board().by_color(color) & about.role.map_or(Bitboard::FULL, |role| self.board().by_role(role));
        let placed = all & about.place.squares();
        let picked = about.which.map_or(placed, |which| pick(&self.game, placed, which, self.player.color));
        if picked.any() { picked } else { all }
    }

    /// The square that a question is about, or else those of the pieces that it names.
    pub(super) fn squares_of(&self, about: Subject) -> Bitboard {
        about.square().map_or_else(|| self.named(about, self.side(about.whose)), Bitboard::from)
    }

    pub(in crate::blindfold) fn on_square(&self, square: Square) -> Answer {
        Answer::OnSquare(square, self.board().piece_at(square))
    }

    fn within(&self, area: Area, squares: Bitboard, whose: Whose) -> Answer {
        let own = whose.color(self.player.color).map_or(Bitboard::FULL, |color| self.board().by_color(color));
        // If that side has no piece there, list the other side's, so that the area does not sound empty.
        let shown = if (squares & own & self.board().occupied()).any() { squares & own } else { squares };
        Answer::Within(area, self.men(shown))
    }

    pub(super) fn on_places(&self, about: Subject) -> Vec<Answer> {
        let on_place = |place: Spot| match (place.file, place.rank) {
            (Some(file), Some(rank)) => Some(self.on_square(Square::from_coords(file, rank))),
            (Some(file), None) => Some(self.within(Area::File(file), file.into(), about.whose)),
            (None, Some(rank)) => Some(self.within(Area::Rank(rank), rank.into(), about.whose)),
            (None, None) => None,
        };
        [about.other_place, about.place].into_iter().filter_map(on_place).collect()
    }

    pub(super) fn home_ranks(&self, whose: Whose) -> Vec<Answer> {
        let ranks = self.sides(whose).into_iter().map(Color::backrank);
        ranks.map(|rank| self.within(Area::Rank(rank), rank.into(), Whose::Anyones)).collect()
    }

    /// The diagonal between two named squares, both diagonals through one square, or else the two long diagonals.
    pub(super) fn diagonals(&self, about: Subject) -> Vec<Answer> {
        let is_named = about.square().is_some() || about.role.is_some();
        let starts = if is_named { self.squares_of(about) } else { Bitboard::from(Square::A1).with(Square::H1) };
        let mut lines: Vec<Bitboard> = Vec::new();
        for start in starts {
            for line in attacks::bishop_attacks(start, Bitboard::FULL).into_iter().map(|next| attacks::ray(start, next))
            {
                let has_colour = match about.which {
                    Some(Which::Light) => start.is_light(),
                    Some(Which::Dark) => start.is_dark(),
                    _ => true,
                };
                if has_colour
                    && about.other_place.square().is_none_or(|end| line.contains(end))
                    && !lines.contains(&line)
                {
                    lines.push(line);
                }
            }
        }
        let describe = |line: Bitboard| {
            let (left, right) =
                (line.into_iter().min_by_key(|end| end.file())?, line.into_iter().max_by_key(|end| end.file())?);
            Some(self.within(Area::Diagonal(left, right), line, Whose::Anyones))
        };
        self.or_missing(lines.into_iter().filter_map(describe).collect(), about)
    }

    pub(super) fn around(&self, about: Subject) -> Vec<Answer> {
        let around = |square| self.within(Area::Around(square), attacks::king_attacks(square), Whose::Anyones);
        self.or_missing(self.squares_of(about).into_iter().map(around).collect(), about)
    }

    /// If `answers` is empty and a piece was named, says that there is no such piece.
    pub(super) fn or_missing(&self, answers: Vec<Answer>, about: Subject) -> Vec<Answer> {
        match about.role {
            Some(role) if answers.is_empty() => vec![Answer::Located(role.of(self.side(about.whose)), Vec::new())],
            _ => answers,
        }
    }

    fn located(&self, role: Role, color: Color, about: Subject) -> Answer {
        let men = self.men(self.named(Subject { role: Some(role), ..about }, color));
        Answer::Located(role.of(color), men.into_iter().map(|(square, _)| square).collect())
    }

    pub(super) fn locate(&self, about: Subject) -> Vec<Answer> {
        let Some(role) = about.role else { return self.pieces(about) };
        self.sides(about.whose).into_iter().map(|color| self.located(role, color, about)).collect()
    }

    /// Whether the piece is where the player thinks, and if not, where it is.
    pub(super) fn check_belief(&self, about: Subject) -> Vec<Answer> {
        let (Some(role), Some(square)) = (about.role, about.square()) else { return self.locate(about) };
        let is_there =
            |square| self.sides(about.whose).iter().any(|&color| self.board().piece_at(square) == Some(role.of(color)));
        let squares = about.other_place.square().into_iter().chain([square]);
        let is_right = squares.clone().all(is_there);
        let mut answers = vec![if is_right { Answer::Yes } else { Answer::No }];
        answers.extend(squares.map(|square| self.on_square(square)));
        if !is_right {
            answers.push(self.located(role, self.side(about.whose), Subject { place: Spot::default(), ..about }));
        }
        answers
    }

    pub(super) fn count(&self, about: Subject) -> Vec<Answer> {
        let count = |color| self.named(Subject { which: None, ..about }, color).count() as u16;
        self.sides(about.whose).into_iter().map(|color| Answer::Count(color, about.role, count(color))).collect()
    }

    pub(super) fn pieces(&self, about: Subject) -> Vec<Answer> {
        self.sides(about.whose).into_iter().map(|color| Answer::Pieces(color, self.board().clone())).collect()
    }

    /// One side's pieces, and then its pawns.
    pub(super) fn army(&self, color: Color) -> [Answer; 2] {
        let mut officers = self.board().clone();
        self.board().pawns().into_iter().for_each(|square| officers.discard_piece_at(square));
        [Answer::Pieces(color, officers), self.located(Role::Pawn, color, Subject::default())]
    }

    /// Each side's pawns, and those of them that are doubled, isolated or passed.
    pub(super) fn structure(&self, whose: Whose) -> Vec<Answer> {
        let of_side = |color: Color| {
            let [own, others] = [color, !color].map(|side| self.board().by_piece(side.pawn()));
            let has = |trouble, pawn: Square| match trouble {
                Trouble::Doubled => own.without(pawn).intersects(pawn.file()),
                Trouble::Isolated => own.into_iter().all(|other| other.file().distance(pawn.file()) != 1),
                _ => others.into_iter().all(|other| {
                    other.file().distance(pawn.file()) > 1
                        || color.relative_rank(other.rank()) <= color.relative_rank(pawn.rank())
                }),
            };
            let notes = [Trouble::Doubled, Trouble::Isolated, Trouble::Passed].map(|trouble| {
                let pawns: Bitboard = own.into_iter().filter(|&pawn| has(trouble, pawn)).collect();
                pawns.any().then(|| Answer::Troubled(trouble, color, self.men(pawns)))
            });
            [self.located(Role::Pawn, color, Subject::default())].into_iter().chain(notes.into_iter().flatten())
        };
        self.sides(whose).into_iter().flat_map(of_side).collect()
    }

    /// A shortest way over empty squares for each piece that is named, or else for the knights.
    pub(super) fn routes(&self, about: Subject) -> Vec<Answer> {
        let Some(goal) = about.square() else { return Vec::new() };
        let piece = about.role.unwrap_or(Role::Knight).of(self.side(about.whose));
        let starts = about.other_place.square().map_or(self.board().by_piece(piece), Bitboard::from);
        let route = |start: Square| {
            let occupied = self.board().occupied().without(start);
            let mut seen = occupied.with(start).without(goal);
            let mut ways = VecDeque::from([vec![start]]);
            while let Some(way) = ways.pop_front() {
                let Some(&end) = way.last().filter(|&&end| end != goal) else { return way };
                let steps = attacks::attacks(end, piece, occupied) & !seen;
                seen |= steps;
                ways.extend(steps.into_iter().map(|step| [&way[..], &[step]].concat()));
            }
            Vec::new()
        };
        let starts = starts.into_iter().filter(|_| piece.role != Role::Pawn).take(2);
        starts.map(|start| Answer::Route(piece.role, route(start))).collect()
    }

    pub(super) fn diagram(&self) -> Answer {
        Answer::Diagram(self.player.color, self.board().clone())
    }

    pub(super) fn material(&self) -> Answer {
        let worth = |(_, piece): Man| piece.color.fold_wb(1, -1) * PAWNS_WORTH[piece.role as usize - 1];
        let balance: i32 = self.board().iter().map(worth).sum();
        Answer::Material((balance != 0).then(|| (Color::from_white(balance > 0), balance.unsigned_abs() as u16)))
    }
}
