//! What one word of movetext means.

use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingSide, Chess, Color, File, KnownOutcome, Move, Outcome, Position, Rank, Role, Square};

use super::{Nag, WordFault};

/// The length of `QxKBP`, in descriptive notation.
const LONGEST_CAPTURE_WITHOUT_RANK: usize = 5;

/// Signs that may follow a move, with their glyph numbers; 0 for those that say nothing new. Longer ones come first.
#[rustfmt::skip]
const SIGNS: &[(&str, u8)] = &[
    ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("=/∞", 44), ("=/&", 44), ("+--", 20), ("--+", 21), ("<=>", 132),
    ("↑↑", 32),
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("+=", 14), ("=+", 15), ("+-", 18), ("-+", 19), ("=∞", 44),
    ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("=", 10), ("∞", 13), ("⩲", 14), ("⩱", 15),
    ("±", 16), ("∓", 17), ("⨀", 22), ("⊙", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132), ("⊕", 138),
    ("⨁", 138), ("∆", 140), ("Δ", 140), ("⌓", 142), ("~", 13), ("○", 26),
    ("+", 0), ("#", 0), ("†", 0), ("‡", 0), ("≠", 0), (",", 0), (".", 0),
];
/// Glyphs that are written in letters, and so only as words of their own.
const LETTER_SIGNS: [(&str, u8); 6] = [("N", 146), ("TN", 146), ("D", 201), ("RR", 145), ("ZZ", 22), ("zz", 22)];

/// The word with typographic signs, and the Cyrillic letters that look like Latin ones, turned into ASCII.
pub fn plain(word: &str) -> String {
    let plain = |c| match c {
        '‐' | '‑' | '‒' | '–' | '—' | '−' => Some('-'),
        '…' => Some('.'),
        '×' | 'х' | 'Х' => Some('x'),
        'а' => Some('a'),
        'с' => Some('c'),
        'е' => Some('e'),
        'р' => Some('p'),
        'О' => Some('O'),
        // A variation selector only asks for a figurine to be drawn as text or as a picture.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(c),
    };
    word.chars().filter_map(plain).collect()
}

/// The points of White and of Black, each as PGN writes it.
fn scores(word: &str) -> Option<[&'static str; 2]> {
    let score = |text: &str| match text {
        "0" => Some("0"),
        "1" => Some("1"),
        "1/2" | "½" | "0.5" | "0,5" => Some("1/2"),
        _ => None,
    };
    let word = plain(word).replace(' ', "");
    let (white, black) = word.split_once(['-', ':']).or(matches!(&*word, "1/2" | "½").then_some((&word, &word)))?;
    Some([score(white)?, score(black)?])
}

/// An arbiter's result is `Unknown`. `0-0` is left out, as it is also castling.
pub fn outcome(word: &str) -> Option<Outcome> {
    let scores = scores(word).filter(|&scores| scores != ["0", "0"])?;
    Some(scores.join("-").parse().unwrap_or(Outcome::Unknown))
}

/// Whether the points do not add up to one, as in `1/2-0`. PGN has no such result.
pub fn is_arbiters_result(word: &str) -> bool {
    outcome(word) == Some(Outcome::Unknown)
}

/// The result that a tournament table gives a game which was not played. PGN has none for a loss of both players.
pub fn forfeit(word: &str) -> Option<Outcome> {
    let won_by = |winner| Some(Outcome::Known(KnownOutcome::Decisive { winner }));
    match plain(word).replace(' ', "").as_str() {
        "+/-" | "+:-" | "+--" | "+-" | "1F-0F" => won_by(Color::White),
        "-/+" | "-:+" | "--+" | "-+" | "0F-1F" => won_by(Color::Black),
        "0-0" | "0:0" | "-/-" | "-:-" | "---" | "0F-0F" => Some(Outcome::Unknown),
        _ => None,
    }
}

/// The move number at the front of a word, and what follows it and its dots.
pub fn split_number(word: &str) -> (Option<&str>, &str) {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    // Castling and the null move begin with zeros too.
    let digits = if word.starts_with('0') && !word[digits..].starts_with('.') { 0 } else { digits };
    ((digits > 0).then(|| &word[..digits]), word[digits..].trim_start_matches('.'))
}

/// A word without the signs at its end, and their glyphs.
pub fn split_glyphs(mut word: &str) -> (&str, Vec<Nag>) {
    let mut glyphs = Vec::new();
    while !word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && let Some((rest, number)) = SIGNS.iter().find_map(|&(sign, number)| Some((word.strip_suffix(sign)?, number)))
    {
        glyphs.extend((number != 0).then_some(Nag(number)));
        word = rest;
    }
    let by_letters = LETTER_SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, number)| number);
    let whole = by_letters.or_else(|| word.strip_prefix('$')?.parse().ok()).map(Nag);
    glyphs.extend(whole);
    glyphs.reverse();
    (if whole.is_some() { "" } else { word }, glyphs)
}

/// A word without the signs at its end, and those signs, if they are not all glyphs that have a number.
pub fn split_unknown_signs(word: &str) -> Option<(&str, &str)> {
    // `}` is no sign, as it shows that a comment has lost its opening brace, so that its words were taken for moves.
    // Nor are `%` and `"`, which could begin a comment or end a tag if their line were laid out anew.
    let is_sign = |c: char| !(c.is_alphanumeric() || c.is_control() || "}%\"".contains(c) || role_of(c).is_some());
    let left = split_glyphs(word).0;
    if left.strip_prefix('$').is_some_and(|number| number.bytes().all(|digit| digit.is_ascii_digit())) {
        return Some(("", word));
    }
    // These end `Ra8:`, `e8(Q)`, or a move that was cut short, such as `O-O-`.
    let is_of_move = left.ends_with([':', ')', '-']) && !left.chars().all(is_sign);
    let has_unknown_sign = left.ends_with(is_sign) && !is_of_move && !is_null_move(left);
    has_unknown_sign.then(|| word.split_at(word.trim_end_matches(is_sign).len()))
}

/// Whether the word may be meant as a move, in any language or notation: `Sf3`, `P-K4`, `PxP`, `0-0`.
pub fn may_be_move(word: &str) -> bool {
    let word = plain(word);
    let bare = split_glyphs(split_number(&word).1).0;
    let mut pairs = bare.chars().zip(bare.chars().skip(1));
    let has_square = pairs.any(|(file, rank)| file.is_alphabetic() && rank.is_ascii_digit());
    let is_short = bare.chars().count() <= LONGEST_CAPTURE_WITHOUT_RANK;
    let is_capture = is_short && bare.trim_matches(['x', ':']).contains(['x', ':']) && !is_language(bare);
    has_square || is_capture || castling_side(bare).is_some() || bare.contains(|c: char| c.is_control() || c == '}')
}

/// Whether the word would be a legal move with a capital for its piece and small letters for its squares. It is not
/// read so, since in such a text `bxc3` could be a bishop's move as well as a pawn's.
pub fn is_move_in_other_case(word: &str, position: &Chess) -> bool {
    let word = plain(word);
    let small = split_glyphs(split_number(&word).1).0.to_lowercase();
    let mut letters = small.chars();
    let with_capital = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    [small, with_capital].iter().any(|word| read_move(word, position).is_ok())
}

/// Whether the word has a letter, after its first, that no notation has. A move cut short, such as `Nf`, has none.
pub fn is_language(word: &str) -> bool {
    let word = plain(word);
    let mut letters = word.chars().filter(|letter| letter.is_alphabetic()).skip(1);
    letters.any(|letter| !matches!(letter, 'a'..='h' | 'x' | 'p' | 'O') && role_of(letter).is_none())
}

/// Players at an electronic board show the result by putting the kings in the centre, and the board records that.
pub fn is_king_to_centre(word: &str) -> bool {
    let word = plain(word);
    Written::parse(split_glyphs(split_number(&word).1).0).is_some_and(|written| {
        written.role == Some(Role::King) && matches!(written.to, (File::D | File::E, Some(Rank::Fourth | Rank::Fifth)))
    })
}

/// Russian notation marks mate with a cross.
pub fn without_mate_sign(word: &str) -> &str {
    word.strip_suffix(['x', 'X']).unwrap_or(word)
}

/// The word without a closing `e.p.`, if it has one.
pub fn without_en_passant(word: &str) -> Option<&str> {
    word.strip_suffix("ep").or_else(|| word.strip_suffix("e.p"))
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

pub fn has_russian_piece(word: &str) -> bool {
    word.contains(['К', 'Ф', 'Л', 'С'])
}

/// Whether the word has the form of a move, and a Cyrillic letter.
pub fn is_russian_move(word: &str) -> bool {
    let plain = plain(word);
    let bare = without_mate_sign(split_glyphs(split_number(&plain).1).0);
    word.contains(|letter| matches!(letter, 'А'..='я')) && Written::parse(bare).is_some()
}

/// Whether a Latin `K` could stand for the Russian `К`, the knight.
pub fn fits_a_knight_too(word: &str, position: &Chess) -> bool {
    word.strip_prefix('K').is_some_and(|rest| read_move(&format!("N{rest}"), position).is_ok())
}

/// The one legal move that a [`plain`] word names, or what is wrong with the word.
pub fn read_move(word: &str, position: &Chess) -> Result<Move, WordFault> {
    // Nearly every word is standard, and this way is the fastest.
    if let Ok((san, length)) = San::from_ascii_prefix(word.as_bytes())
        && length == word.len()
    {
        match san.to_move(position) {
            Ok(legal) => return Ok(legal),
            Err(SanError::AmbiguousSan) => return Err(WordFault::Ambiguous),
            Err(SanError::IllegalSan) => {}
        }
    }
    if let Some(side) = castling_side(word) {
        return San::Castle(side).to_move(position).map_err(|_| WordFault::Illegal);
    }
    let written = Written::parse(word).ok_or(WordFault::NotAMove)?;
    let mut fitting = position.legal_moves();
    fitting.retain(|legal| written.fits(*legal));
    match fitting[..] {
        [only] => Ok(only),
        [] => written.castling(position).ok_or(WordFault::Illegal),
        _ => Err(WordFault::Ambiguous),
    }
}

fn castling_side(word: &str) -> Option<CastlingSide> {
    match word.replace(['0', 'o'], "O").as_str() {
        "O-O" | "OO" => Some(CastlingSide::KingSide),
        "O-O-O" | "OOO" => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

/// An English or Russian letter, or a figurine of either colour.
fn role_of(letter: char) -> Option<Role> {
    match letter {
        'K' | '♔' | '♚' => Some(Role::King),
        'Q' | 'Ф' | '♕' | '♛' => Some(Role::Queen),
        'R' | 'Л' | '♖' | '♜' => Some(Role::Rook),
        'B' | 'С' | '♗' | '♝' => Some(Role::Bishop),
        'N' | 'К' | '♘' | '♞' => Some(Role::Knight),
        'P' | '♙' | '♟' => Some(Role::Pawn),
        _ => None,
    }
}

/// A move in short, long or coordinate notation, with as much as its writer chose to say.
struct Written {
    role: Option<Role>,
    from: (Option<File>, Option<Rank>),
    captures: bool,
    to: (File, Option<Rank>),
    promotion: Option<Role>,
}

impl Written {
    /// Reads the piece from the front, and all else from the back.
    fn parse(word: &str) -> Option<Self> {
        let mut letters = word.chars();
        let (role, rest) = match (word.strip_prefix("Кp").or(word.strip_prefix("Kp")), letters.next().and_then(role_of))
        {
            (Some(rest), _) => (Some(Role::King), rest),
            (None, Some(role)) => (Some(role), letters.as_str()),
            (None, None) => (None, word),
        };
        let mut rest: Vec<char> = rest.chars().filter(|c| !matches!(c, '(' | ')')).collect();
        let ends_in_colon = take(&mut rest, |c| (c == ':').then_some(())).is_some();
        let promotion = match rest[..] {
            [.., '1' | '8' | '=' | '/', _] => take(&mut rest, |c| role_of(c.to_ascii_uppercase())),
            _ => None,
        };
        take(&mut rest, |c| promotion.filter(|_| matches!(c, '=' | '/')));
        let to_rank = take(&mut rest, Rank::from_char);
        let to = (take(&mut rest, File::from_char)?, to_rank);
        let link = take(&mut rest, |c| matches!(c, 'x' | ':' | '-').then_some(c));
        let from_rank = take(&mut rest, Rank::from_char);
        let from = (take(&mut rest, File::from_char), from_rank);
        let captures = ends_in_colon || link.is_some_and(|link| link != '-');
        // Only a pawn's capture, as `ed`, may leave out the rank.
        let is_whole = to_rank.is_some() || role.is_none() && from.0.is_some_and(|file| file != to.0);
        (rest.is_empty() && is_whole).then_some(Self { role, from, captures, to, promotion })
    }

    fn fits(&self, legal: Move) -> bool {
        let Some(from) = legal.from().filter(|_| !legal.is_castle()) else { return false };
        let names_origin = self.from.0.is_some() && self.from.1.is_some();
        let role = self.role.unwrap_or(if names_origin { legal.role() } else { Role::Pawn });
        // A bare `d5` is a push, even where a pawn could take on d5.
        let is_push = role == Role::Pawn && self.from.0.is_none() && !self.captures;
        legal.role() == role
            && self.from.0.is_none_or(|file| file == from.file())
            && self.from.1.is_none_or(|rank| rank == from.rank())
            && self.to.0 == legal.to().file()
            && self.to.1.is_none_or(|rank| rank == legal.to().rank())
            && if legal.is_capture() { !is_push } else { !self.captures }
            && self.promotion == legal.promotion()
    }

    /// Castling given as the king's move: `e1g1` or `e1h1`.
    fn castling(&self, position: &Chess) -> Option<Move> {
        let from = Square::from_coords(self.from.0?, self.from.1?);
        let to = Square::from_coords(self.to.0, self.to.1?);
        let legal = UciMove::Normal { from, to, promotion: self.promotion }.to_move(position).ok()?;
        (legal.is_castle() && !self.captures && self.role.is_none_or(|role| role == Role::King)).then_some(legal)
    }
}

/// Removes the last letter if `read` accepts it.
fn take<T>(letters: &mut Vec<char>, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let value = read(*letters.last()?)?;
    letters.pop();
    Some(value)
}
