//! A board with arrows, as SVG and as text.
//!
//! Squares and pieces are markers on invisible lines. A browser copies the whole shape for each `<use>`, which for
//! the pieces of a thousand games takes it many seconds.

use askama::Template;
use askama::filters::HtmlSafe;
use shakmaty::{Chess, Color, File, Move, Piece, Position, Rank, Role, Square};

use crate::board::to_fen;
use crate::review::words::Words;

const PIECES: &str = include_str!("../../pieces.svg");
const SQUARE: i32 = 40;
/// How far an arrow's line stops short of the squares' centres, to leave the piece in sight and room for the head.
const TAIL_GAP: f32 = 9.0;
const HEAD_GAP: f32 = 14.0;

/// What a page holds once for all its diagrams.
#[derive(Template)]
#[template(path = "shapes.html")]
pub struct Shapes;

/// The side to move is at the bottom.
#[derive(Template)]
#[template(path = "diagram.html")]
pub struct Diagram {
    position: Chess,
    /// Each with its class in the style sheet.
    arrows: Vec<(Move, &'static str)>,
}

impl HtmlSafe for Shapes {}
impl HtmlSafe for Diagram {}

fn pieces() -> impl Iterator<Item = Piece> {
    [Color::White, Color::Black]
        .into_iter()
        .flat_map(|color| Role::ALL.into_iter().rev().map(move |role| role.of(color)))
}

/// The piece's id in pieces.svg.
fn symbol(piece: &Piece) -> String {
    format!("{}{}", piece.color.char(), piece.role.upper_char())
}

fn centre(square: Square, bottom: Color) -> [i32; 2] {
    let seen = bottom.fold_wb(square, square.rotate_180());
    [i32::from(seen.file()), 7 - i32::from(seen.rank())].map(|index| SQUARE * index + SQUARE / 2)
}

/// The squares of the long diagonal with their centres, which place the label of each file and rank.
fn coordinates(bottom: &Color) -> impl Iterator<Item = (Square, [i32; 2])> {
    let diagonal = File::ALL.into_iter().zip(Rank::ALL).map(|(file, rank)| Square::from_coords(file, rank));
    diagonal.map(|square| (square, centre(square, *bottom)))
}

impl Diagram {
    pub fn new(position: &Chess, arrows: Vec<(Move, &'static str)>) -> Self {
        Self { position: position.clone(), arrows }
    }

    /// The centres of all such pieces, as SVG points. `None` if the board has none.
    fn points(&self, piece: &Piece) -> Option<String> {
        let squares = self.position.board().by_piece(*piece);
        let centres = squares.into_iter().map(|square| centre(square, self.position.turn()));
        squares.any().then(|| centres.map(|[x, y]| format!("{x},{y} ")).collect())
    }

    fn path(&self, shown: &Move) -> String {
        let side = self.position.turn();
        let from = shown.from().unwrap_or(shown.to());
        // Castling points to where the king lands, unless in Chess960 it stays where it is.
        let king_to = shown.castling_side().map(|wing| Square::from_coords(wing.king_to_file(), from.rank()));
        let to = king_to.filter(|&to| to != from).unwrap_or(shown.to());
        let [x, y] = centre(from, side).map(|units| units as f32);
        let [to_x, to_y] = centre(to, side).map(|units| units as f32);
        let length = (to_x - x).hypot(to_y - y);
        let at = |distance: f32| {
            format!("{:.0} {:.0}", x + (to_x - x) * distance / length, y + (to_y - y) * distance / length)
        };
        format!("M{} {}", at(TAIL_GAP), at(length - HEAD_GAP))
    }

    pub fn fen(&self) -> String {
        to_fen(&self.position)
    }

    /// `White: king g1; rooks a1, f1; …`.
    pub fn in_words(&self, words: Words) -> String {
        let names = words.phrases().pieces;
        let group = |piece: Piece| {
            let squares: Vec<_> = self.position.board().by_piece(piece).into_iter().map(|on| on.to_string()).collect();
            let name = names[piece.role as usize - 1][usize::from(squares.len() > 1)];
            (!squares.is_empty()).then(|| format!("{name} {}", squares.join(", ")))
        };
        let [white, black] = [Color::White, Color::Black].map(|color| {
            let groups: Vec<_> = pieces().filter(|piece| piece.color == color).filter_map(group).collect();
            format!("{}: {}.", words.color(color), groups.join("; "))
        });
        format!("{white} {black} {}.", words.to_move(self.position.turn()))
    }
}
