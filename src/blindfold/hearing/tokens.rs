//! The units of a spoken move, and how written notation such as `Кр:e2` or `exd8=Q+` breaks into them.

use shakmaty::{CastlingSide, File, Rank, Role};

use super::Whose;

/// What the form of a piece's name says about its part in the move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Case {
    /// No grammatical case, as in English and in notation.
    Plain,
    Nominative,
    Accusative,
    Instrumental,
}

/// What tells a piece from its twin. Left and right are as the player sits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Which {
    /// The king's or the queen's; for castling, short or long.
    Wing(CastlingSide),
    Light,
    Dark,
    Left,
    Right,
    Corner,
}

/// A direction as seen from the player's side of the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Forward,
    Back,
    Left,
    Right,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Token {
    Piece(Role, Case),
    File(File),
    Rank(Rank),
    From,
    To,
    With,
    Takes,
    Promotes,
    EnPassant,
    Trades,
    Check,
    Mate,
    /// The sign of check, which people type loosely.
    Plus,
    Owner(Whose),
    Towards(Direction),
    Steps(u32),
    Push,
    /// A verb or a pronoun that does not suggest a pawn.
    AnyPiece,
    Blocks,
    Castles,
    Zero,
    Which(Which),
    /// The word "side", after which "king" or "queen" names a wing and not a piece.
    Side,
    Unknown,
}

impl Token {
    pub fn file(self) -> Option<File> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    pub fn rank(self) -> Option<Rank> {
        if let Self::Rank(rank) = self { Some(rank) } else { None }
    }

    pub fn role(self) -> Option<Role> {
        if let Self::Piece(role, _) = self { Some(role) } else { None }
    }

    /// Whether the token names a move by what it does.
    pub fn is_act(self) -> bool {
        matches!(self, Self::Takes | Self::Trades | Self::Castles | Self::EnPassant | Self::Promotes | Self::Blocks)
    }
}

/// One way to take a word. A far-fetched way counts only if no plain one gives a legal move.
#[derive(Clone, Debug)]
pub struct Sense {
    pub tokens: Vec<Token>,
    pub far_fetched: bool,
}

impl Sense {
    pub fn plain(tokens: &[Token]) -> Self {
        Self { tokens: tokens.to_vec(), far_fetched: false }
    }

    pub fn far_fetched(tokens: &[Token]) -> Self {
        Self { tokens: tokens.to_vec(), far_fetched: true }
    }
}

pub fn digit(character: char) -> Token {
    Rank::from_char(character).map_or(if character == '0' { Token::Zero } else { Token::Unknown }, Token::Rank)
}

fn file_letter(letter: char) -> Option<File> {
    let cyrillic = ["а", "бв", "цс", "д", "еэ", "ф", "гж", "хш"].iter().position(|letters| letters.contains(letter));
    File::from_char(letter).or(cyrillic.map(|index| File::ALL[index]))
}

fn piece_letter(letters: &str) -> Option<Role> {
    Some(match letters {
        "k" | "кр" | "kp" => Role::King,
        "q" | "ф" => Role::Queen,
        "r" | "л" => Role::Rook,
        "b" | "с" => Role::Bishop,
        "n" | "к" => Role::Knight,
        "p" | "п" => Role::Pawn,
        _ => return None,
    })
}

/// The senses of a run of letters as notation: a piece, a file, a capture sign and a file, each of them optional.
pub fn notation(run: &str) -> Vec<Sense> {
    let lower = run.to_lowercase();
    let mut letters = run.chars();
    let (first, second) = (letters.next(), letters.next());
    let is_capitalised = first.is_some_and(char::is_uppercase) && second.is_some_and(char::is_lowercase);
    let as_pawn = coordinates(&lower);
    let mut senses = Vec::new();
    for (split, _) in lower.char_indices().skip(1).chain([(lower.len(), ' ')]).take(2) {
        if let Some((role, rest)) = piece_letter(&lower[..split]).zip(coordinates(&lower[split..])) {
            // In SAN a small b is a file, so `bxc6` is the bishop's move only if no pawn can make it.
            let far_fetched = first == Some('b') && second.is_some();
            senses.push(Sense { tokens: [&[Token::Piece(role, Case::Plain)], &rest[..]].concat(), far_fetched });
        }
    }
    if senses.is_empty() || !is_capitalised {
        senses.extend(as_pawn.as_deref().map(Sense::plain));
    }
    if lower == "х" {
        senses.push(Sense::plain(&[Token::Takes]));
    }
    senses
}

fn coordinates(letters: &str) -> Option<Vec<Token>> {
    let count = letters.chars().count();
    let token = |(index, letter): (usize, char)| {
        let is_capture_sign = letter == 'x' || letter == 'х' && index + 2 == count;
        if is_capture_sign { Some(Token::Takes) } else { file_letter(letter).map(Token::File) }
    };
    let tokens: Vec<Token> = letters.chars().take(4).enumerate().map(token).collect::<Option<_>>()?;
    matches!(tokens[..], [] | [_] | [_, _] | [_, Token::Takes, _]).then_some(tokens)
}
