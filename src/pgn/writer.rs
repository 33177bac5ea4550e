//! A record as standard PGN.

use std::fmt;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

use super::tags::tag_text;
use super::{Line, Ply, Record, Tags, start};

const LINE_WIDTH: usize = 79;
/// The tags that every game must have, with the values that mean "unknown". `Result` is the seventh.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (name, value) in &self.tags_to_write().0 {
            writeln!(out, "{}", tag_text(name, value))?;
        }
        writeln!(out, "\n{}", self.movetext(0))
    }
}

impl Record {
    /// The tags, made complete and true to the start, the moves and the outcome.
    pub(super) fn tags_to_write(&self) -> Tags {
        let mut tags = self.tags.clone();
        for (name, unknown) in ROSTER.into_iter().filter(|(name, _)| self.tags.get(name).is_none()) {
            tags.set(name, unknown);
        }
        tags.set("Result", self.outcome);
        tags.update("PlyCount", self.main.plies.len());
        start::write(&mut tags, &self.start);
        tags
    }

    /// The main line from ply `first` on, and the result.
    pub fn movetext(&self, first: usize) -> String {
        let mut page = Page::default();
        if first == 0 {
            page.comments(&self.main.comments);
        }
        page.plies(self.main.plies.get(first..).unwrap_or_default(), self.position_after(first));
        page.put(self.outcome.as_str());
        page.text + "\n"
    }
}

/// Text that wraps between words.
#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn put(&mut self, unit: &str) {
        if self.column + unit.len() >= LINE_WIDTH {
            self.end_line();
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += unit;
        self.column += unit.len();
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.column) > 0 {
            self.text.push('\n');
        }
    }

    fn plies(&mut self, plies: &[Ply], mut position: Chess) {
        let mut needs_number = true;
        for ply in plies {
            let before = position.clone();
            let san = SanPlus::from_move_and_play_unchecked(&mut position, ply.played);
            self.put(&match (before.turn().is_white(), needs_number) {
                (true, _) => format!("{}. {san}", before.fullmoves()),
                (false, true) => format!("{}... {san}", before.fullmoves()),
                (false, false) => san.to_string(),
            });
            ply.glyphs.iter().for_each(|glyph| self.put(&glyph.to_string()));
            self.comments(&ply.comments);
            ply.variations.iter().for_each(|variation| self.variation(variation, before.clone()));
            needs_number = !ply.comments.is_empty() || !ply.variations.is_empty();
        }
    }

    fn variation(&mut self, line: &Line, start: Chess) {
        self.put("(");
        self.comments(&line.comments);
        self.plies(&line.plies, start);
        self.put(")");
    }

    /// Whatever a comment holds, it stays a comment.
    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            let comment = comment.replace(|c: char| c.is_control() && c != '\n', " ");
            if comment.contains('}') {
                // Braces have no escape, but a comment to the end of the line needs none.
                for line in comment.lines() {
                    self.put(&format!("; {line}"));
                    self.end_line();
                }
            } else {
                // At the beginning of a line, these would be a tag and an escape to some readers.
                self.put(&format!("{{ {} }}", comment.replace("\n[", "\n [").replace("\n%", "\n %")));
            }
        }
    }
}
