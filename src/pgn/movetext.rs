//! Plays a game's tokens on a board. What cannot be played is kept as a comment, unless it puts the moves of the main
//! line in doubt: then it is the game's fault.

use std::borrow::Cow;
use std::ops::Range;

use shakmaty::{Chess, Outcome, Position};

use super::cause::{Cause, Repair, WordFault};
use super::tokens::{Kind, Token, Tokens};
use super::{Nag, OWN_TAG, Ply, Tags, Variation, closing, notation, tags};

/// Code that walks a record may recurse this deep.
pub const DEEPEST_VARIATION: usize = 128;
/// The most plies in a game, variations included. A move takes some fifty times more room in memory than in the file.
pub const MOST_PLIES: usize = 100_000;
const MOST_REPAIRS_NAMED: usize = 3;

pub struct Flaw {
    /// A position in the game's text.
    pub at: usize,
    pub cause: Cause,
}

pub struct Movetext {
    pub main: Variation,
    pub outcome: Outcome,
    /// The first few flaws that left the moves in no doubt.
    pub repairs: Vec<Flaw>,
    /// The span of closing words such as "adjourned", which no move may follow.
    pub closing_words: Option<Range<usize>>,
}

pub fn read(text: &str, tags: &Tags, start: &Chess) -> Result<Movetext, Flaw> {
    let result_tag = tags.get("Result").unwrap_or("");
    let mut replay = Replay {
        text,
        tokens: Tokens::new(text.as_bytes(), 0),
        branch: Branch::from(start.clone()),
        parents: Vec::new(),
        plies: 0,
        result_tag,
        outcome: notation::outcome(result_tag).or(notation::forfeit(result_tag)),
        was_saved_by_ladya: tags.get(OWN_TAG).is_some(),
        has_fen: tags.get("FEN").is_some(),
        movetext_at: None,
        has_result: false,
        closing_words: None,
        number_at: None,
        has_russian_pieces: false,
        doubtful_king: None,
        broken_tag: None,
        repairs: Vec::new(),
    };
    while let Some(token) = replay.tokens.next() {
        replay.take(&token).map_err(|fault| replay.refusal(&token, fault))?;
        if replay.plies > MOST_PLIES {
            return Err(Flaw { at: token.span.start, cause: Cause::TooManyPlies });
        }
    }
    replay.finish()
}

/// The text, made fit to stand inside a comment.
pub fn without_braces(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}

/// A line that is being read.
struct Branch {
    line: Variation,
    position: Chess,
    /// Where a variation on the last move starts.
    before_last: Option<Chess>,
    /// The glyphs that stand before the line's first move, such as "better is".
    early_glyphs: Vec<Nag>,
    /// The line's first written move number less the counted one: Cute Chess counts from 1 in any position.
    number_shift: Option<i64>,
}

impl From<Chess> for Branch {
    fn from(position: Chess) -> Self {
        Self { line: Variation::default(), position, before_last: None, early_glyphs: Vec::new(), number_shift: None }
    }
}

impl Branch {
    fn comment(&mut self, text: &str) {
        let comments = self.line.plies.last_mut().map_or(&mut self.line.comments, |ply| &mut ply.comments);
        let text = text.trim();
        comments.push(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() });
    }

    fn is_over(&self) -> bool {
        self.position.legal_moves().is_empty()
    }

    fn finish(mut self) -> Variation {
        self.line.comments.extend(self.early_glyphs.iter().map(Nag::to_string));
        self.line.plies.shrink_to_fit();
        self.line
    }
}

struct Replay<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    branch: Branch,
    /// The line that each open variation branches from, with the position of the variation's bracket in the text.
    parents: Vec<(usize, Branch)>,
    plies: usize,
    result_tag: &'a str,
    /// The first result that was given, in the tag or after the moves.
    outcome: Option<Outcome>,
    /// The main line of such a game has been accepted before, so it must be read again whatever its move numbers say.
    was_saved_by_ladya: bool,
    has_fen: bool,
    /// Where the first token after the tags and their remarks is.
    movetext_at: Option<usize>,
    has_result: bool,
    closing_words: Option<Range<usize>>,
    /// Where the last tokens begin, if they were move numbers alone.
    number_at: Option<usize>,
    has_russian_pieces: bool,
    /// The first move with a Latin `K` that a knight could have made as well.
    doubtful_king: Option<Token>,
    broken_tag: Option<Token>,
    repairs: Vec<Flaw>,
}

impl Replay<'_> {
    fn flaw(&self, token: &Token, fault: WordFault) -> Flaw {
        Flaw { at: token.span.start, cause: Cause::about(&self.text[token.span.clone()], fault) }
    }

    /// A game is often one long line, so a move that cannot be played is also told by its number.
    fn refusal(&self, token: &Token, fault: WordFault) -> Flaw {
        let Branch { position, number_shift, .. } = &self.branch;
        let word = &self.text[token.span.clone()];
        match fault {
            WordFault::NotAMove if notation::is_move_in_other_case(word, position) => {
                self.flaw(token, WordFault::WrongCase)
            }
            WordFault::Illegal | WordFault::Ambiguous => {
                let number = i64::from(position.fullmoves().get()) + number_shift.unwrap_or(0);
                let cause = Cause::AtMove { cause: Cause::about(word, fault).into(), side: position.turn(), number };
                Flaw { at: token.span.start, cause }
            }
            _ => self.flaw(token, fault),
        }
    }

    fn note_repair(&mut self, token: &Token, fault: WordFault, repair: Repair) {
        if self.repairs.len() < MOST_REPAIRS_NAMED {
            let Flaw { at, cause } = self.flaw(token, fault);
            self.repairs.push(Flaw { at, cause: Cause::Repaired { cause: cause.into(), repair } });
        }
    }

    fn finish(mut self) -> Result<Movetext, Flaw> {
        if let Some((opening, _)) = self.parents.last() {
            return Err(Flaw { at: *opening, cause: Cause::OpenVariation });
        }
        // With nothing after it, a broken tag is where the file was cut.
        if let Some(tag) = self.broken_tag.as_ref().filter(|_| self.plies == 0 && !self.has_result) {
            return Err(self.flaw(tag, WordFault::BrokenTag));
        }
        if let Some(king) = self.doubtful_king.as_ref().filter(|_| self.has_russian_pieces && !self.was_saved_by_ladya)
        {
            return Err(self.flaw(king, WordFault::LatinK));
        }
        if notation::is_arbiters_result(self.result_tag) {
            self.branch.comment(self.result_tag);
        }
        Ok(Movetext {
            main: self.branch.finish(),
            outcome: self.outcome.unwrap_or(Outcome::Unknown),
            repairs: self.repairs,
            closing_words: self.closing_words,
        })
    }

    fn take(&mut self, token: &Token) -> Result<(), WordFault> {
        let text = &self.text[token.span.clone()];
        let number_at = self.number_at.take();
        if !token.kind.is_tag() && !token.kind.is_remark() {
            self.movetext_at.get_or_insert(token.span.start);
        }
        match token.kind {
            Kind::Tag if self.branch.before_last.is_some() => return Err(WordFault::TagAmongMoves),
            Kind::Tag | Kind::Word if self.has_result => return Err(WordFault::AfterResult),
            Kind::Tag => {}
            Kind::BrokenTag if self.movetext_at.is_some() || tags::puts_moves_in_doubt(text) => {
                return Err(WordFault::BrokenTag);
            }
            Kind::BrokenTag => {
                self.broken_tag = Some(token.clone());
                self.note_repair(token, WordFault::BrokenTag, Repair::Mended);
            }
            Kind::UnclosedComment => return Err(WordFault::OpenComment),
            Kind::Comment if text.starts_with('[') => self.branch.comment(text),
            Kind::Comment => self.branch.comment(&text[1..text.len() - usize::from(text.starts_with('{'))]),
            Kind::Prose => self.branch.comment(text),
            Kind::Open => {
                if self.parents.len() == DEEPEST_VARIATION {
                    return Err(WordFault::DeepVariation);
                }
                let start = self.branch.before_last.clone().ok_or(WordFault::EarlyVariation)?;
                self.parents.push((token.span.start, std::mem::replace(&mut self.branch, start.into())));
            }
            Kind::Close => self.close_variation()?,
            Kind::Result(_) if !self.parents.is_empty() => self.branch.comment(text),
            Kind::Result(outcome) => self.end_with(token, outcome),
            Kind::Word => match self.word(token, number_at) {
                Err(cause) if !self.parents.is_empty() => {
                    self.keep_variation_as_text(number_at.unwrap_or(token.span.start))?;
                    if cause != WordFault::NullMove {
                        self.note_repair(token, cause, Repair::VariationKeptAsComment);
                    }
                }
                Err(cause)
                    if cause == WordFault::NotAMove
                        || cause == WordFault::Illegal && self.branch.is_over()
                        || cause == WordFault::Illegal && notation::is_king_to_centre(text) =>
                {
                    self.keep_closing_words(token, number_at, cause).ok_or(cause)?;
                }
                other => other?,
            },
        }
        Ok(())
    }

    /// A result that PGN cannot hold, or that differs from an earlier one, is kept as a comment.
    fn end_with(&mut self, token: &Token, outcome: Outcome) {
        let text = &self.text[token.span.clone()];
        self.has_result = true;
        if text == "*" {
            return;
        }
        let first = *self.outcome.get_or_insert(outcome);
        if first != outcome {
            self.note_repair(token, WordFault::OtherResult, Repair::KeptAsComment);
        }
        if first != outcome || notation::is_arbiters_result(text) && !notation::is_arbiters_result(self.result_tag) {
            self.branch.comment(text);
        }
    }

    fn keep_closing_words(&mut self, first: &Token, number_at: Option<usize>, cause: WordFault) -> Option<()> {
        let later = || self.tokens.clone();
        let after_end =
            || self.branch.is_over().then(|| closing::after_last_possible_move(self.text, first, later()))?;
        let closing = closing::find(self.text, first, later(), self.outcome.is_some()).or_else(after_end)?;
        self.tokens = closing.rest;
        // In a game without moves, a sign such as `+/-` before the words would be a forfeit without them.
        // A move number that is left before them could pass for another game's first.
        let start = self.movetext_at.filter(|_| self.plies == 0).or(number_at).unwrap_or(first.span.start);
        self.closing_words = Some(start..closing.end);
        self.keep_as_text(first.span.start, closing.end);
        self.note_repair(first, cause, Repair::KeptAsClosingWords);
        Some(())
    }

    fn keep_as_text(&mut self, start: usize, end: usize) {
        self.branch.comment(&without_braces(&self.text[start..end]));
    }

    fn close_variation(&mut self) -> Result<(), WordFault> {
        let (_, parent) = self.parents.pop().ok_or(WordFault::StrayBracket)?;
        let variation = std::mem::replace(&mut self.branch, parent).finish();
        match self.branch.line.plies.last_mut() {
            Some(ply) if !variation.plies.is_empty() => ply.variations.push(variation),
            _ => variation.comments.iter().for_each(|comment| self.branch.comment(comment)),
        }
        Ok(())
    }

    /// The rest of the variation becomes a comment, as after the null move by which annotators show a threat.
    fn keep_variation_as_text(&mut self, from: usize) -> Result<(), WordFault> {
        let mut depth = 1;
        let closing = self.tokens.find(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        self.keep_as_text(from, closing.ok_or(WordFault::InOpenVariation)?.span.start);
        self.close_variation()
    }

    fn word(&mut self, token: &Token, number_at: Option<usize>) -> Result<(), WordFault> {
        let mut text = Cow::from(&self.text[token.span.clone()]);
        if !text.is_ascii() {
            self.has_russian_pieces |= notation::has_russian_piece(&text);
            text = notation::plain(&text).into();
        }
        let (number, rest) = notation::split_number(&text);
        if let Some(number) = number {
            self.check_number(number)?;
            self.number_at = rest.is_empty().then_some(number_at.unwrap_or(token.span.start));
        }
        let (rest, unknown_signs) = notation::split_unknown_signs(rest).unwrap_or((rest, ""));
        let (word, glyphs) = notation::split_glyphs(rest);
        // Where a move is due, `N` is a knight and an unknown sign may be a figurine.
        let may_be_piece = rest.is_empty() && !unknown_signs.is_ascii() || rest.starts_with(['N', 'D']);
        if word.is_empty() && may_be_piece && (number_at.is_some() || number.is_some()) {
            return Err(WordFault::NotAMove);
        }
        let word = notation::without_mate_sign(word);
        let en_passant = notation::without_en_passant(word);
        let word = en_passant.map_or(word, |word| word.trim_end_matches('+'));
        if notation::is_null_move(word) {
            return Err(WordFault::NullMove);
        }
        let branch = &mut self.branch;
        if !word.is_empty() {
            if self.doubtful_king.is_none() && notation::fits_a_knight_too(word, &branch.position) {
                self.doubtful_king = Some(token.clone());
            }
            let played = notation::read_move(word, &branch.position)?;
            self.plies += 1;
            branch.before_last = Some(branch.position.clone());
            branch.position.play_unchecked(played);
            branch.line.plies.push(Ply { glyphs: std::mem::take(&mut branch.early_glyphs), ..played.into() });
        }
        if en_passant.is_some() && !branch.line.plies.last().is_some_and(|ply| ply.played.is_en_passant()) {
            return Err(WordFault::NotEnPassant);
        }
        branch.line.plies.last_mut().map_or(&mut branch.early_glyphs, |ply| &mut ply.glyphs).extend(glyphs);
        if !unknown_signs.is_empty() {
            branch.comment(unknown_signs);
        }
        Ok(())
    }

    /// A wrong number is the only sign that a pair of moves is missing, or that two games have run together.
    fn check_number(&mut self, written: &str) -> Result<(), WordFault> {
        let written = i64::from(written.parse().unwrap_or(u32::MAX));
        let counted = i64::from(self.branch.position.fullmoves().get());
        let shift = written - counted;
        let main_shift = self.parents.first().map(|(_, main)| main.number_shift.unwrap_or(0));
        let branch = &mut self.branch;
        if branch.number_shift.is_none() {
            let is_free = main_shift.is_some() || self.has_fen || written == 0 && branch.line.plies.is_empty();
            branch.number_shift = Some(if is_free { shift } else { 0 });
        }
        let usual_shift = branch.number_shift.unwrap_or(0);
        if shift == 0 || shift == usual_shift || Some(shift) == main_shift || self.was_saved_by_ladya {
            return Ok(());
        }
        Err(WordFault::WrongNumber(counted + usual_shift))
    }
}
