//! Where blanks, words and tags end. A game is found before it is decoded, so these take bytes in any code page.

use std::ops::Range;

/// How far past a token its meaning can depend on the text.
pub const LOOKAHEAD: usize = 64;
/// The no-break space of nearly every code page. No UTF-8 character begins with this byte.
const NO_BREAK_SPACE: u8 = 0xa0;

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Any byte outside ASCII counts, as it may be part of a letter.
pub fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// How many lines end in these bytes, by LF, CRLF or CR.
pub fn line_ends(bytes: &[u8]) -> usize {
    let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

pub fn has_blank_line(gap: &[u8]) -> bool {
    line_ends(gap) >= 2
}

pub fn line_length(rest: &[u8]) -> usize {
    rest.iter().position(|&byte| is_line_end(byte)).unwrap_or(rest.len())
}

fn ahead(rest: &[u8]) -> &[u8] {
    &rest[..rest.len().min(LOOKAHEAD)]
}

/// The length of the blank that `rest` begins with. Byte order marks count, as joined files leave them in the middle,
/// and so does the Ctrl-Z that DOS left at the end.
fn space_length(rest: &[u8]) -> Option<usize> {
    let first = *rest.first()?;
    if first.is_ascii() {
        return (first.is_ascii_whitespace() || first == 0x1a).then_some(1);
    }
    let letter = rest[..rest.len().min(3)].utf8_chunks().next()?.valid().chars().next()?;
    (letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')).then(|| letter.len_utf8())
}

/// Forums put `[pgn]` and `[/pgn]` around a game.
fn forum_mark_length(rest: &[u8]) -> Option<usize> {
    let inside = ahead(rest).strip_prefix(b"[")?;
    let (name, after) = inside.strip_prefix(b"/").unwrap_or(inside).split_at_checked(3)?;
    let is_mark = name.eq_ignore_ascii_case(b"pgn") && (after.starts_with(b"]") || after.starts_with(b" "));
    let end = is_mark.then(|| inside.iter().position(|byte| b"]\"\r\n".contains(byte)))??;
    (inside[end] == b']').then_some(end + 2)
}

/// The length of the blanks and forum marks before the next token.
pub fn gap_length(rest: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let blank = match rest.get(length) {
            Some(b'[') => forum_mark_length(&rest[length..]),
            Some(&NO_BREAK_SPACE) => Some(1),
            _ => space_length(&rest[length..]),
        };
        let Some(blank) = blank else { return length };
        length += blank;
    }
}

/// `rest` is not empty.
pub fn word_length(rest: &[u8]) -> usize {
    let ends_word = |&index: &usize| {
        matches!(rest[index], b'{' | b';' | b'[' | b'(' | b')' | b'$' | b'*') || space_length(&rest[index..]).is_some()
    };
    let length = (1..rest.len()).find(ends_word).unwrap_or(rest.len());
    match rest[length - 1..] {
        // The brackets of `e8(Q)` are no variation.
        [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ref after @ ..] => {
            length + 3 + after.iter().take_while(|byte| b"+#!?".contains(byte)).count()
        }
        _ => length,
    }
}

/// Whether the text begins with something meant as a move, sound or not, rather than with a title or a remark.
pub fn begins_with_move(rest: &[u8]) -> bool {
    let rest = ahead(rest);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut word = &rest[digits..];
    while let length @ 1.. = gap_length(word) + usize::from(word.starts_with(b".")) {
        word = &word[length..];
    }
    if word.is_empty() {
        return false;
    }
    let word = &word[..word_length(word)];
    let before_rank = word.iter().position(u8::is_ascii_digit).map_or(&[][..], |rank| &word[..rank]);
    if digits > 0 {
        return before_rank.last().is_some_and(is_letter) || matches!(word, [b'{', ..] | [b'O' | b'0', b'-', ..]);
    }
    // Without a number, `Round1` must not pass for a move to d1.
    let is_file = |byte: &u8| matches!(byte, b'a'..=b'h') || !byte.is_ascii();
    before_rank.last().is_some_and(is_file)
        && before_rank.iter().skip(1).all(|byte| is_file(byte) || b"x:-".contains(byte))
}

/// How many moves the text begins with, before a move number or the line's end.
pub fn unnumbered_moves(rest: &[u8]) -> usize {
    let line = ahead(rest).split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    line.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
        .take_while(|word| is_unnumbered_move(word))
        .count()
}

pub fn is_unnumbered_move(word: &[u8]) -> bool {
    !word.first().is_some_and(u8::is_ascii_digit) && begins_with_move(word)
}

/// `1. e4`, but not `1... e5`.
pub fn begins_with_first_move(rest: &[u8]) -> bool {
    let after_number = ahead(rest).strip_prefix(b"1.").map(<[u8]>::trim_ascii_start);
    after_number.is_some_and(|after| ![b".", "…".as_bytes(), b"\x85"].iter().any(|dots| after.starts_with(dots)))
        && begins_with_move(rest)
}

/// Words between games run to the end of their line, or to a comment, a tag or a game that begins on it.
pub fn prose_length(rest: &[u8]) -> usize {
    let ends_prose = |&index: &usize| match rest[index] {
        b'\n' | b'\r' | b'{' => true,
        b'[' => tag_opening(&rest[index..]).is_some() || forum_mark_length(&rest[index..]).is_some(),
        b'1' => b" \t:\xa0".contains(&rest[index - 1]) && begins_with_first_move(&rest[index..]),
        _ => false,
    };
    rest[..(1..rest.len()).find(ends_prose).unwrap_or(rest.len())].trim_ascii_end().len()
}

/// Where the opening quote is, if `rest` begins like a tag. A word processor curls the quotes, so a byte outside ASCII
/// may stand for one.
pub fn tag_opening(rest: &[u8]) -> Option<usize> {
    let end = 1 + rest[1..].iter().take_while(|byte| !b"\"[]{}\r\n".contains(byte)).count();
    let head = &rest[1..end];
    if rest.get(end) == Some(&b'"') {
        return (!head.trim_ascii().is_empty()).then_some(end);
    }
    let name = head.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let opening = name + gap_length(&head[name..]);
    (0 < name && name < opening && !head.get(opening)?.is_ascii()).then_some(1 + opening)
}

/// A file that was cut in mid-line and then joined to another has that one's first tag on the same line.
pub fn begins_joined_file(rest: &[u8]) -> bool {
    rest.strip_prefix(b"[Event \"").is_some_and(|value| !value.starts_with(b"]"))
}

/// The length of a tag, and how many bytes it took to be sure. Its value may be unescaped: `"Cup\"`, `"A "B" Cup"`.
pub fn tag_length(rest: &[u8]) -> (Option<usize>, usize) {
    let Some(opening) = tag_opening(rest) else { return (None, 0) };
    let is_curled = rest[opening] != b'"';
    let mut is_escaped = false;
    let mut is_standard = true;
    let mut unescaped_end = None;
    for (index, &byte) in rest.iter().enumerate().skip(opening + 1) {
        if is_line_end(byte) || begins_joined_file(&rest[index..]) {
            return (unescaped_end, index);
        } else if is_curled && byte == b']' && !rest[index - 1].is_ascii() {
            return (Some(index + 1), index);
        } else if byte == b'"' && !is_curled {
            let bracket = index + 1 + rest[index + 1..].iter().take_while(|byte| b" \t\xc2\xa0".contains(byte)).count();
            let end = (rest.get(bracket) == Some(&b']')).then_some(bracket + 1);
            if is_standard && !is_escaped && end.is_some() {
                return (end, bracket);
            }
            is_standard &= is_escaped;
            unescaped_end = unescaped_end.or(end);
            if !is_standard && unescaped_end.is_some() {
                return (unescaped_end, bracket);
            }
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (unescaped_end, rest.len())
}

/// Whether a tag has this name, in any case.
pub fn is_tag_named(tag: &[u8], name: &str) -> bool {
    tag_name(tag).eq_ignore_ascii_case(name.as_bytes())
}

/// Whether the text, which is one token, is a tag with both its brackets and both its quotes.
pub fn is_whole_tag(tag: &[u8]) -> bool {
    tag.starts_with(b"[") && tag_length(tag).0 == Some(tag.len())
}

/// The length from a `[` that begins no whole tag to the end of its line, or to a `]` after which the game goes on.
pub fn broken_tag_length(rest: &[u8]) -> usize {
    let is_end = |&index: &usize| rest[index] == b']' || is_line_end(rest[index]) || begins_joined_file(&rest[index..]);
    let end = (1..rest.len()).find(is_end).unwrap_or(rest.len());
    let next = rest.get(end + 1..).filter(|_| rest[end] == b']').map(<[u8]>::trim_ascii_start);
    let goes_on = next.is_some_and(|next| next.starts_with(b"[") || begins_with_move(next));
    let ends_tag =
        |&index: &usize| goes_on && index > end || is_line_end(rest[index]) || begins_joined_file(&rest[index..]);
    (1..rest.len()).find(ends_tag).unwrap_or(rest.len())
}

/// The words that `rest` begins with, unless it begins with a move or a sign.
pub fn leading_words(rest: &[u8]) -> Option<&[u8]> {
    (is_letter(&rest[0]) && !begins_with_move(rest)).then(|| &rest[..prose_length(rest)])
}

/// Whether the words end as a tag does, but lack its opening bracket.
pub fn is_headless_tag(words: &[u8]) -> bool {
    words.first().is_some_and(u8::is_ascii) && words.ends_with(b"\"]")
}

/// The length of a remark in square brackets, such as `[#]`, that is closed on its line.
pub fn aside_length(rest: &[u8]) -> Option<usize> {
    let end = 1 + rest[1..].iter().position(|byte| b"[]{}\"\r\n".contains(byte))?;
    (rest[end] == b']').then_some(end + 1)
}

/// Where the first word of a broken tag lies. The second line of a wrapped tag has no name.
pub fn broken_tag_name(tag: &[u8]) -> Range<usize> {
    let inside = tag.strip_prefix(b"[").unwrap_or(tag).trim_ascii_start();
    let start = tag.len() - inside.len();
    let has_name = start > 0 || tag.iter().filter(|&&byte| byte == b'"').count() > 1;
    start..start + inside.iter().take_while(|byte| has_name && byte.is_ascii_alphanumeric()).count()
}

/// The tag's name, without the blanks around it, such as a no-break space.
pub fn tag_name(tag: &[u8]) -> &[u8] {
    if !is_whole_tag(tag) {
        return &tag[broken_tag_name(tag)];
    }
    let head = &tag[1..tag_opening(tag).unwrap_or(tag.len())];
    let name = &head[gap_length(head)..];
    let (ascii, after) = name.split_at(name.iter().rposition(u8::is_ascii_graphic).map_or(0, |last| last + 1));
    if gap_length(after) == after.len() { ascii } else { name.trim_ascii_end() }
}

/// Where the still escaped value of a whole tag lies. Curled quotes are part of it.
pub fn tag_value(tag: &[u8]) -> Range<usize> {
    let opening = tag_opening(tag).unwrap_or(1);
    match tag.iter().rposition(|&byte| byte == b'"') {
        Some(closing) if tag[opening] == b'"' && opening < closing => opening + 1..closing,
        _ => opening..tag.len() - 1,
    }
}
