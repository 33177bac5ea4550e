//! From messages to sentences.

mod english;
mod russian;

use shakmaty::{Board, Chess, Color, File, Move, Piece, Position, Rank, Role, Square};

use super::hearing::MOST_CHOICES_READ;
use super::message::{Answer, Message, Played};
use crate::coach::{Judgement, Notation, Odds, Verdict, capitalised};
use crate::language::Language;
use crate::skill::Style;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Medium {
    Terminal,
    /// Alice's screen, where a diagram would not line up.
    #[cfg(feature = "alice")]
    Chat,
    /// Russian squares are spelt out, and `+` stands before a stressed vowel.
    Voice,
}

/// How a style presents itself.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Character {
    pub name: &'static str,
    pub line: &'static str,
}

/// `None` for the usual style.
pub fn character(style: Style, language: Language) -> Option<Character> {
    let (name, line) = language.pick(english::character(style), russian::character(style))?;
    Some(Character { name, line })
}

/// How the coach's sentences name moves and squares for the ear.
struct Spoken {
    language: Language,
    aloud: bool,
}

impl Notation for Spoken {
    fn language(&self) -> Language {
        self.language
    }

    fn square(&self, square: Square) -> String {
        self.language.pick(square.to_string(), russian::Russian { aloud: self.aloud }.square(square))
    }

    fn move_name(&self, position: &Chess, legal: Move) -> String {
        let played = Played { checks: false, mates: false, ..Played::new(position, legal) };
        let russian = russian::Russian { aloud: self.aloud }.announced(&played, true);
        self.language.pick(english::announced(&played, true), russian)
    }

    fn line(&self, start: &Chess, line: &[Move]) -> String {
        let mut position = start.clone();
        let name = |&legal: &Move| (self.move_name(&position, legal), position.play_unchecked(legal)).0;
        line.iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

/// A verdict's parts, for either language.
struct Judged {
    played: Played,
    /// 0 for the best move, 1 for a good one, 2 for an inaccuracy, 3 for a mistake and 4 for a blunder.
    grade: usize,
    /// The coach's reason with a leading space, or empty if there is none.
    reason: String,
    reply: Option<Played>,
    better: Option<Played>,
}

impl Judged {
    fn new(verdict: &Verdict, language: Language, aloud: bool) -> Self {
        let reason = verdict.reason(&Spoken { language, aloud });
        let better = verdict.better.first().filter(|&&best| best != verdict.played);
        Self {
            played: Played::new(&verdict.position, verdict.played),
            grade: match verdict.judgement {
                None => better.is_some().into(),
                Some(Judgement::Inaccuracy) => 2,
                Some(Judgement::Mistake) => 3,
                Some(Judgement::Blunder) => 4,
            },
            reply: verdict
                .punishment
                .first()
                .filter(|_| reason.is_none())
                .map(|&reply| Played::new(&verdict.position_after(), reply)),
            better: better.filter(|_| verdict.judgement.is_some()).map(|&best| Played::new(&verdict.position, best)),
            reason: reason.map_or(String::new(), |reason| format!(" {}", capitalised(&reason))),
        }
    }
}

fn warning(verdict: &Verdict, language: Language, aloud: bool) -> String {
    capitalised(&verdict.reason(&Spoken { language, aloud }).unwrap_or_default())
}

pub fn say(message: &Message, language: Language, medium: Medium) -> String {
    match (message, language) {
        (Message::Answer(Answer::Diagram(side, board)), _) if medium == Medium::Terminal => diagram(*side, board),
        (_, Language::English) => english::say(message),
        (_, Language::Russian) if medium == Medium::Voice => russian::Russian { aloud: true }.say(message),
        (_, Language::Russian) => russian::Russian { aloud: false }.say(message).replace('+', ""),
    }
}

fn diagram(side: Color, board: &Board) -> String {
    let files = File::ALL.map(|file| side.fold_wb(file, file.flip_horizontal()));
    let row = |rank: Rank| {
        let cells = files.map(|file| board.piece_at(Square::from_coords(file, rank)).map_or('.', Piece::char));
        format!("{} {}\n", rank.char(), cells.map(String::from).join(" "))
    };
    let rows: String = Rank::ALL.into_iter().map(|rank| row((!side).relative_rank(rank))).collect();
    format!("{rows}  {}", files.map(|file| file.char().to_string()).join(" "))
}

/// One side's pieces from the king down, each kind by file.
fn by_role(board: &Board, color: Color) -> impl Iterator<Item = (Role, Vec<Square>)> {
    let squares = move |role: Role| {
        let mut squares: Vec<Square> = board.by_piece(role.of(color)).into_iter().collect();
        squares.sort_by_key(|square| square.file());
        (!squares.is_empty()).then_some((role, squares))
    };
    Role::ALL.into_iter().rev().filter_map(squares)
}

/// The percentage of people who find a good move, with their rating: at the player's rating, and at a higher one.
fn finders(odds: &Odds) -> [(f32, i32); 2] {
    [(odds.share, odds.rating), (odds.stronger_share, odds.stronger_rating)]
        .map(|(share, rating)| ((100.0 * share).round(), rating.number()))
}

/// Where a move starts and ends, with a word for each file.
fn spelt(legal: Move, files: [&str; 8]) -> [String; 2] {
    let to =
        legal.castling_side().map_or(legal.to(), |side| Square::from_coords(side.king_to_file(), legal.to().rank()));
    [legal.from().unwrap_or(to), to].map(|square| format!("{} {}", files[square.file() as usize], square.rank()))
}

/// Joins the items as in "a, b and c".
fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
