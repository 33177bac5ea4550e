//! The forms of the nouns that Ladya uses, and of the words that agree with them.

use shakmaty::{Color, Piece, Role};

pub struct Noun {
    pub nominative: &'static str,
    pub accusative: &'static str,
    pub genitive: &'static str,
    pub plural: &'static str,
    pub genitive_plural: &'static str,
    is_feminine: bool,
}

impl Noun {
    const fn new(
        [nominative, accusative, genitive, plural, genitive_plural]: [&'static str; 5],
        is_feminine: bool,
    ) -> Self {
        Self { nominative, accusative, genitive, plural, genitive_plural, is_feminine }
    }

    pub fn agreeing(&self, masculine: &'static str, feminine: &'static str) -> &'static str {
        if self.is_feminine { feminine } else { masculine }
    }

    /// The form that the noun takes after `count`, in a nominative phrase.
    pub fn after(&self, count: u16) -> &'static str {
        match (count % 100, count % 10) {
            (11..=14, _) | (_, 0 | 5..) => self.genitive_plural,
            (_, 1) => self.nominative,
            _ => self.genitive,
        }
    }
}

const PIECES: [Noun; 6] = [
    Noun::new(["п+ешка", "п+ешку", "п+ешки", "п+ешки", "п+ешек"], true),
    Noun::new(["конь", "кон+я", "кон+я", "к+они", "кон+ей"], false),
    Noun::new(["слон", "слон+а", "слон+а", "слон+ы", "слон+ов"], false),
    Noun::new(["ладь+я", "ладь+ю", "ладь+и", "ладь+и", "лад+ей"], true),
    Noun::new(["ферзь", "ферз+я", "ферз+я", "ферз+и", "ферз+ей"], false),
    Noun::new(["кор+оль", "корол+я", "корол+я", "корол+и", "корол+ей"], false),
];
pub const MOVE: Noun = Noun::new(["ход", "ход", "х+ода", "ход+ы", "ход+ов"], false);
pub const PIECE: Noun = Noun::new(["фигура", "фигуру", "фигуры", "фигуры", "фигур"], true);
pub const POINT: Noun = Noun::new(["очк+о", "очк+о", "очк+а", "очк+и", "очк+ов"], false);

pub fn noun(role: Role) -> &'static Noun {
    &PIECES[role as usize - 1]
}

/// One and two have genders, which a synthesiser cannot read off a digit.
pub fn counted(count: u16, noun: &Noun) -> String {
    let name = noun.after(count);
    match count {
        1 => format!("{} {name}", noun.agreeing("од+ин", "одна")),
        2 => format!("{} {name}", noun.agreeing("два", "две")),
        _ => format!("{count} {name}"),
    }
}

pub fn side(color: Color) -> &'static str {
    color.fold_wb("Белые", "Чёрные")
}

pub fn side_genitive(color: Color) -> &'static str {
    color.fold_wb("белых", "чёрных")
}

/// «Белый конь».
pub fn nominative(Piece { color, role }: Piece) -> String {
    let noun = noun(role);
    format!("{}{} {}", color.fold_wb("бел", "чёрн"), noun.agreeing("ый", "ая"), noun.nominative)
}

/// «Белого коня».
pub fn accusative(Piece { color, role }: Piece) -> String {
    let noun = noun(role);
    format!("{}{} {}", color.fold_wb("бел", "чёрн"), noun.agreeing("ого", "ую"), noun.accusative)
}
