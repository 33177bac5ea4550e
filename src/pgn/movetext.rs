//! Plays a game's tokens on a board. Each word is understood, or else it is the game's fault.

use std::borrow::Cow;

use shakmaty::{Chess, Outcome, Position};

use super::tokens::{Kind, Token, Tokens};
use super::{Line, Nag, OWN_TAG, Ply, Tags, notation};
use crate::text::quote;

/// Code that walks a record may recurse this deep.
const DEEPEST_VARIATION: usize = 128;
const NULL_MOVE: &str = "is a null move, which no game of chess has";

pub struct Flaw {
    /// A position in the game's text.
    pub at: usize,
    pub cause: String,
}

pub fn read(text: &str, tags: &Tags, start: &Chess) -> Result<(Line, Outcome), Flaw> {
    let mut replay = Replay {
        text,
        tokens: Tokens::new(text.as_bytes(), 0),
        branch: Branch::from(start.clone()),
        parents: Vec::new(),
        outcome: Outcome::Unknown,
        was_saved_by_ladya: tags.get(OWN_TAG).is_some(),
        has_fen: tags.get("FEN").is_some(),
        has_result: false,
        number_at: None,
        has_russian_pieces: false,
        doubtful_king: None,
    };
    while let Some(token) = replay.tokens.next() {
        replay.take(&token).map_err(|cause| replay.flaw(&token, &cause))?;
    }
    if let Some((opening, _)) = replay.parents.last() {
        return Err(Flaw { at: *opening, cause: "a variation is not closed".to_owned() });
    }
    if let Some(king) =
        replay.doubtful_king.as_ref().filter(|_| replay.has_russian_pieces && !replay.was_saved_by_ladya)
    {
        return Err(replay.flaw(king, "has a Latin K among Russian letters; write Кр for the king or К for the knight"));
    }
    Ok((replay.branch.finish(), replay.outcome))
}

/// A line that is being read.
struct Branch {
    line: Line,
    position: Chess,
    /// Where a variation on the last move starts.
    before_last: Option<Chess>,
    /// Those that stand before the first move, such as "better is".
    early_glyphs: Vec<Nag>,
    /// How far its first move number is from the counted one: Cute Chess counts from 1 in any position.
    number_shift: Option<i64>,
    /// A variation whose number does not fit its place may belong elsewhere, so its moves need not be legal here.
    is_misnumbered: bool,
}

impl From<Chess> for Branch {
    fn from(position: Chess) -> Self {
        Self {
            line: Line::default(),
            position,
            before_last: None,
            early_glyphs: Vec::new(),
            number_shift: None,
            is_misnumbered: false,
        }
    }
}

impl Branch {
    fn comment(&mut self, text: &str) {
        let comments = self.line.plies.last_mut().map_or(&mut self.line.comments, |ply| &mut ply.comments);
        let text = text.trim();
        comments.push(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() });
    }

    fn finish(mut self) -> Line {
        self.line.comments.extend(self.early_glyphs.iter().map(Nag::to_string));
        self.line
    }
}

struct Replay<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    branch: Branch,
    /// The lines that the open variations left, each with the position of its bracket.
    parents: Vec<(usize, Branch)>,
    outcome: Outcome,
    /// Then the main line has been accepted before. It must open again, whatever its numbers and variations say.
    was_saved_by_ladya: bool,
    has_fen: bool,
    has_result: bool,
    /// Where the last token is, if it was a move number alone.
    number_at: Option<usize>,
    has_russian_pieces: bool,
    /// The first move with a Latin `K` that a knight could have made as well.
    doubtful_king: Option<Token>,
}

impl Replay<'_> {
    fn flaw(&self, token: &Token, cause: &str) -> Flaw {
        let word = self.text[token.span.clone()].lines().next().unwrap_or("");
        Flaw { at: token.span.start, cause: format!("{} {cause}", quote(word)) }
    }

    fn take(&mut self, token: &Token) -> Result<(), Cow<'static, str>> {
        let text = &self.text[token.span.clone()];
        let with_number = self.number_at.take().unwrap_or(token.span.start);
        match token.kind {
            Kind::Tag if self.branch.before_last.is_some() => return Err("stands among the moves".into()),
            Kind::Tag | Kind::Word if self.has_result => return Err("follows the result".into()),
            Kind::Tag => {}
            Kind::BrokenTag => return Err("is not a whole tag".into()),
            Kind::UnclosedComment => return Err("begins a comment that is not closed".into()),
            Kind::Comment => self.branch.comment(&text[1..text.len() - usize::from(text.starts_with('{'))]),
            Kind::Prose => self.branch.comment(text),
            Kind::Open => {
                if self.parents.len() == DEEPEST_VARIATION {
                    return Err(format!("nests variations more than {DEEPEST_VARIATION} deep").into());
                }
                let start = self.branch.before_last.clone().ok_or("begins a variation before any move")?;
                let variation = Branch { is_misnumbered: self.branch.is_misnumbered, ..start.into() };
                self.parents.push((token.span.start, std::mem::replace(&mut self.branch, variation)));
            }
            Kind::Close => self.close_variation()?,
            Kind::Result(outcome) if !self.parents.is_empty() => self.branch.comment(outcome.as_str()),
            Kind::Result(outcome) => self.end_with(outcome)?,
            Kind::Word => match self.word(token) {
                Err(cause) if !self.parents.is_empty() && (cause == NULL_MOVE || self.forgives_variation()) => {
                    self.keep_variation_as_text(with_number)?;
                }
                other => other?,
            },
        }
        Ok(())
    }

    fn end_with(&mut self, outcome: Outcome) -> Result<(), &'static str> {
        self.has_result = true;
        match self.outcome {
            Outcome::Unknown => self.outcome = outcome,
            known if outcome != known && outcome != Outcome::Unknown => return Err("contradicts the result before it"),
            _ => {}
        }
        Ok(())
    }

    fn forgives_variation(&self) -> bool {
        self.branch.is_misnumbered || self.was_saved_by_ladya
    }

    fn close_variation(&mut self) -> Result<(), &'static str> {
        let (_, parent) = self.parents.pop().ok_or("ends a variation that never began")?;
        let variation = std::mem::replace(&mut self.branch, parent).finish();
        match self.branch.line.plies.last_mut() {
            Some(ply) if !variation.plies.is_empty() => ply.variations.push(variation),
            _ => variation.comments.iter().for_each(|comment| self.branch.comment(comment)),
        }
        Ok(())
    }

    /// The rest of the variation becomes a comment, as after the null move by which annotators show a threat.
    fn keep_variation_as_text(&mut self, from: usize) -> Result<(), &'static str> {
        let mut depth = 1;
        let closing = self.tokens.find(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        let rest = &self.text[from..closing.ok_or("is in a variation that is not closed")?.span.start];
        self.branch.comment(&rest.replace('{', "(").replace('}', ")"));
        self.close_variation()
    }

    fn word(&mut self, token: &Token) -> Result<(), Cow<'static, str>> {
        let mut text = Cow::from(&self.text[token.span.clone()]);
        if !text.is_ascii() {
            self.has_russian_pieces |= notation::has_russian_piece(&text);
            text = notation::plain(&text).into();
        }
        let (number, rest) = notation::split_number(&text);
        if let Some(number) = number {
            self.check_number(number, text[number.len()..].starts_with(".."))?;
            self.number_at = rest.is_empty().then_some(token.span.start);
        }
        let (word, glyphs) = notation::split_glyphs(rest);
        let word = notation::without_mate_sign(word);
        let en_passant = notation::without_en_passant(word);
        let word = en_passant.map_or(word, |word| word.trim_end_matches('+'));
        if notation::is_null_move(word) {
            return Err(NULL_MOVE.into());
        }
        let branch = &mut self.branch;
        if !word.is_empty() {
            let played = notation::read_move(word, &branch.position)?;
            if self.doubtful_king.is_none() && notation::fits_a_knight_too(word, &branch.position) {
                self.doubtful_king = Some(token.clone());
            }
            branch.before_last = Some(branch.position.clone());
            branch.position.play_unchecked(played);
            branch.line.plies.push(Ply { glyphs: std::mem::take(&mut branch.early_glyphs), ..played.into() });
        }
        if en_passant.is_some() && !branch.line.plies.last().is_some_and(|ply| ply.played.is_en_passant()) {
            return Err("marks a move that is not en passant".into());
        }
        branch.line.plies.last_mut().map_or(&mut branch.early_glyphs, |ply| &mut ply.glyphs).extend(glyphs);
        Ok(())
    }

    /// A wrong number is the only sign that a pair of moves is missing, or that two games have run together.
    fn check_number(&mut self, written: &str, is_blacks: bool) -> Result<(), String> {
        let written = i64::from(written.parse().unwrap_or(u32::MAX));
        let counted = i64::from(self.branch.position.fullmoves().get());
        let shift = written - counted;
        let main_shift = self.parents.first().map(|(_, main)| main.number_shift.unwrap_or(0));
        let branch = &mut self.branch;
        if branch.number_shift.is_none() {
            let is_free = main_shift.is_some() || self.has_fen || written == 0 && branch.line.plies.is_empty();
            branch.number_shift = Some(if is_free { shift } else { 0 });
            let fits = (shift == 0 || Some(shift) == main_shift) && is_blacks == branch.position.turn().is_black();
            branch.is_misnumbered |= main_shift.is_some() && !fits;
        }
        let usual_shift = branch.number_shift.unwrap_or(0);
        if shift == 0 || shift == usual_shift || Some(shift) == main_shift || self.was_saved_by_ladya {
            return Ok(());
        }
        branch.is_misnumbered = true;
        Err(format!("stands where move {} is due", counted + usual_shift))
    }
}
