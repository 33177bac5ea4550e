//! A record in PGN's export format.

use std::fmt;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Outcome, Position};

use super::tags::tag_text;
use super::{Ply, Record, Tags, Variation, notation, start};

const LINE_WIDTH: usize = 79;
/// The tags that every game must begin with, and the values that mean "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tags = self.tags_to_write();
        for (name, unknown) in ROSTER {
            writeln!(out, "{}", tag_text(name, tags.get(name).unwrap_or(unknown)))?;
        }
        // Of a required tag that stands twice, the second is kept if it says something else.
        let is_written = |name: &str, value: &str| {
            ROSTER.iter().any(|(required, _)| required.eq_ignore_ascii_case(name)) && tags.get(name) == Some(value)
        };
        for (name, value) in tags.0.iter().filter(|(name, value)| !is_written(name, value)) {
            writeln!(out, "{}", tag_text(name, value))?;
        }
        writeln!(out, "\n{}", self.movetext(0))
    }
}

impl Record {
    /// The tags, made complete and true to the start, the moves and the outcome.
    pub fn tags_to_write(&self) -> Tags {
        let mut tags = self.tags.clone();
        for (name, unknown) in ROSTER.into_iter().filter(|(name, _)| self.tags.get(name).is_none()) {
            tags.set(name, unknown);
        }
        let forfeit = tags.get("Result").and_then(notation::forfeit).filter(|&forfeit| forfeit == self.outcome);
        if let Some(outcome) = forfeit.filter(|_| tags.get("Termination").is_none()) {
            tags.set("Termination", if outcome == Outcome::Unknown { "double forfeit" } else { "forfeit" });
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
    fn has_room_for(&self, unit: &str) -> bool {
        self.column > 0 && self.column + unit.chars().count() < LINE_WIDTH
    }

    fn put(&mut self, unit: &str) {
        if !self.has_room_for(unit) {
            self.end_line();
        }
        // At the beginning of a line, some readers would take `[` for a tag and `%` for an escape.
        if self.column > 0 || unit.starts_with(['[', '%']) {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += unit;
        self.column += unit.chars().count();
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

    fn variation(&mut self, line: &Variation, start: Chess) {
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
                comment.lines().for_each(|line| self.comment_to_line_end(line));
            } else {
                self.comment_in_braces(&comment);
            }
        }
    }

    /// The comment's own line ends are kept, and each brace stays beside a word.
    fn comment_in_braces(&mut self, comment: &str) {
        let mut opening = "{ ";
        let mut lines = comment.trim_ascii().split('\n').peekable();
        while let Some(line) = lines.next() {
            let mut units = units(line).peekable();
            while let Some(unit) = units.next() {
                let closing = if units.peek().is_none() && lines.peek().is_none() { " }" } else { "" };
                self.put(&format!("{}{unit}{closing}", std::mem::take(&mut opening)));
            }
            if lines.peek().is_some() {
                self.text.push('\n');
                self.column = 0;
            }
        }
        if !opening.is_empty() {
            self.put("{ }");
        }
    }

    /// Writes a `;` comment, which can hold the `}` that a comment in braces has no way to escape.
    fn comment_to_line_end(&mut self, line: &str) {
        for (index, unit) in units(line).enumerate() {
            if index > 0 && self.has_room_for(unit) {
                self.put(unit);
            } else {
                if index > 0 {
                    self.end_line();
                }
                self.put(&format!("; {unit}"));
            }
        }
        self.end_line();
    }
}

/// The words of a line, with a command such as `[%clk 0:10:00]` as one: some readers miss it if it is broken.
fn units(line: &str) -> impl Iterator<Item = &str> {
    let mut is_in_command = false;
    let mut last = ' ';
    let is_break = move |letter: char| {
        is_in_command = (is_in_command || last == '[' && letter == '%') && letter != ']';
        last = letter;
        letter == ' ' && !is_in_command
    };
    line.split(is_break).filter(|unit| !unit.is_empty())
}
