//! Finds the last game of a PGN file, and where its parts lie.
//!
//! pgn-reader gives no byte positions and passes over what it cannot read. Here the first is needed to keep other
//! programs' text as it is, and the second would resume a different game from the one that was saved.

use crate::blindfold::pgn::Tags;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Default)]
pub struct Scanned {
    pub start: usize,
    /// Read as Latin-1, which gives any bytes back unchanged, and still escaped.
    pub tags: Tags,
    /// From the first thing after the tags to the result, or to the end of the file.
    pub movetext: Option<std::ops::Range<usize>>,
    /// The words of the main line, each with its position.
    pub words: Vec<(usize, String)>,
    pub result: Option<String>,
    pub end: usize,
    /// It has comments, variations or glyphs.
    pub is_annotated: bool,
}

/// A cause, and the position in the file that it is about.
pub type Fault = (usize, String);

pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// `None` if the file holds nothing but blanks and comments.
pub fn last_game(text: &[u8]) -> Result<Option<Scanned>, Fault> {
    let mut game: Option<Scanned> = None;
    let (mut at, mut depth) = (0, 0u32);
    while let Some(&first) = text.get(at) {
        let (start, rest) = (at, &text[at..]);
        let length_to = |ends: &[u8]| rest.iter().position(|byte| ends.contains(byte));
        if first.is_ascii_whitespace() || first == 0x1a || rest.starts_with(BYTE_ORDER_MARK) {
            at += if first == BYTE_ORDER_MARK[0] { BYTE_ORDER_MARK.len() } else { 1 };
            continue;
        }
        at += match first {
            b'{' => length_to(b"}").ok_or((start, "a comment is not closed".to_owned()))? + 1,
            b';' | b'%' => length_to(b"\r\n").unwrap_or(rest.len()),
            b'[' => tag_length(rest).ok_or((start, "a tag is not closed".to_owned()))?,
            b'(' | b')' | b'*' => 1,
            _ => {
                1 + rest[1..]
                    .iter()
                    .take_while(|byte| !byte.is_ascii_whitespace() && !b"{;[()$*".contains(byte))
                    .count()
            }
        };
        let is_comment = b"{;%".contains(&first);
        let is_between_games =
            game.as_ref().is_none_or(|game| game.result.is_some() || first == b'[' && game.movetext.is_some());
        if is_between_games && is_comment {
            continue;
        }
        if is_between_games {
            (game, depth) = (None, 0);
        }
        let game = game.get_or_insert_with(|| Scanned { start, ..Scanned::default() });
        let word = latin1(&text[start..at]);
        game.end = at;
        if first == b'[' {
            game.tags.push(tag(&word).ok_or((start, "a tag cannot be read".to_owned()))?);
            continue;
        }
        let movetext = game.movetext.get_or_insert(start..start);
        if depth == 0 && ["1-0", "0-1", "1/2-1/2", "1/2", "*"].contains(&&*word) {
            game.result = Some(word);
            continue;
        }
        movetext.end = at;
        match first {
            b'(' => depth += 1,
            b')' => depth = depth.checked_sub(1).ok_or((start, "a variation ends that never began".to_owned()))?,
            _ => {}
        }
        let is_move = depth == 0 && !is_comment && !b")$".contains(&first);
        game.is_annotated |= !is_move || word.contains(['!', '?']);
        if is_move {
            game.words.push((start, word));
        }
    }
    if depth > 0 { Err((text.len() - 1, "a variation is not closed".to_owned())) } else { Ok(game) }
}

/// A bracket may stand inside the value, so the tag ends at the first one that follows a closing quote.
fn tag_length(text: &[u8]) -> Option<usize> {
    let mut last_visible = [0; 2];
    for (index, &byte) in text.iter().enumerate().take_while(|(_, byte)| !b"\r\n".contains(byte)) {
        if byte == b']' && last_visible[1] == b'"' && last_visible[0] != b'\\' {
            return Some(index + 1);
        }
        if byte != b' ' {
            last_visible = [last_visible[1], byte];
        }
    }
    None
}

fn tag(text: &str) -> Option<(String, String)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    Some((name.trim().to_owned(), rest.rsplit_once('"')?.0.to_owned()))
}
