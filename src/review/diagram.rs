//! A board with arrows, as SVG. A square is 40 units wide.

use shakmaty::{Board, Color, File, Move, Rank, Square};

/// The squares and the pieces, which a page holds once for all its diagrams.
pub const SHAPES: &str = include_str!("shapes.svg");
const SQUARE: i32 = 40;

#[derive(Clone, Copy)]
pub enum Arrow {
    Good,
    Bad,
}

/// `side` is at the bottom. `label` must be escaped already.
pub fn diagram(board: &Board, side: Color, arrows: &[(Move, Arrow)], label: &str) -> String {
    let corner = |square: Square| {
        let seen = side.fold_wb(square, square.rotate_180());
        (SQUARE * i32::from(seen.file()), SQUARE * (7 - i32::from(seen.rank())))
    };
    let mut svg = format!(
        r##"<svg class="board" viewBox="-14 0 334 336" role="img" aria-label="{label}"><use href="#squares"/>"##
    );
    for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
        let (x, y) = corner(Square::from_coords(file, rank));
        svg += &format!(r#"<text x="{}" y="333">{file}</text><text x="-8" y="{}">{rank}</text>"#, x + 20, y + 24);
    }
    for (square, piece) in board.iter() {
        let ((x, y), role) = (corner(square), piece.role.upper_char());
        svg += &format!(r##"<use href="#{role}" class="{}" x="{x}" y="{y}"/>"##, piece.color);
    }
    for &(shown, arrow) in arrows {
        // Castling points to where the king lands, unless in Chess960 it stays where it is.
        let from = shown.from().unwrap_or(shown.to());
        let king_to = shown.castling_side().map(|wing| wing.king_to(side)).filter(|&to| to != from);
        let ((x, y), (to_x, to_y)) = (corner(from), corner(king_to.unwrap_or(shown.to())));
        let (right, down) = ((to_x - x) as f32, (to_y - y) as f32);
        let (neck, angle) = (right.hypot(down) - 18.0, down.atan2(right).to_degrees());
        let class = if matches!(arrow, Arrow::Good) { "good" } else { "bad" };
        svg += &format!(
            r#"<path class="{class}" transform="translate({} {}) rotate({angle:.1})" d="M8 -4H{neck:.0}v-7l17 11l-17 11v-7H8z"/>"#,
            x + SQUARE / 2,
            y + SQUARE / 2,
        );
    }
    svg + "</svg>"
}
