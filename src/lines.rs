//! Lines of text as people and programs really send them: UTF-8, Latin-1 or UTF-16, with any line ends.

use std::io::{self, BufRead, BufReader, Read};

pub const LONGEST_LINE: usize = 1 << 20;

pub struct Line {
    /// Trimmed, never empty, and cut at [`LONGEST_LINE`] bytes.
    pub text: String,
    pub too_long: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16 { big_endian: bool },
}

pub struct Lines<R> {
    input: BufReader<R>,
    encoding: Encoding,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::new(input), encoding: Encoding::Unknown }
    }

    /// The next line that is not blank, or `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        loop {
            let (mut bytes, mut too_long) = (Vec::new(), false);
            let ended = loop {
                let Some((unit, width)) = self.unit()? else { break true };
                if matches!(unit, 0x0a | 0x0d) {
                    break false;
                }
                too_long |= bytes.len() >= LONGEST_LINE * width;
                if !too_long {
                    bytes.extend_from_slice(&unit.to_le_bytes()[..width]);
                }
            };
            let text = match self.encoding {
                Encoding::Utf16 { .. } => String::from_utf16_lossy(
                    &bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect::<Vec<_>>(),
                ),
                _ => String::from_utf8(bytes)
                    .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
            };
            // Joined files leave byte order marks in the middle, and DOS left a Ctrl-Z at the end.
            let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
            if !text.is_empty() {
                return Ok(Some(Line { text: text.to_owned(), too_long }));
            }
            if ended {
                return Ok(None);
            }
        }
    }

    /// One code unit, and its width in bytes.
    fn unit(&mut self) -> io::Result<Option<(u16, usize)>> {
        let Some(first) = self.peek()? else { return Ok(None) };
        self.input.consume(1);
        if let Encoding::Unknown = self.encoding {
            let is_mark = first >= 0xfe && self.peek()? == Some(first ^ 1);
            self.encoding = if is_mark { Encoding::Utf16 { big_endian: first == 0xfe } } else { Encoding::Bytes };
        }
        let Encoding::Utf16 { big_endian } = self.encoding else { return Ok(Some((first.into(), 1))) };
        let Some(second) = self.peek()? else { return Ok(None) };
        self.input.consume(1);
        Ok(Some((u16::from_le_bytes(if big_endian { [second, first] } else { [first, second] }), 2)))
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => return other.map(|bytes| bytes.first().copied()),
            }
        }
    }
}

/// A piece of outside text, made short and harmless enough to quote in a message.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(100).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(100).is_some() { format!("'{shown}...'") } else { format!("'{shown}'") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(bytes);
        std::iter::from_fn(|| lines.read().unwrap()).map(|line| line.text).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let text = "\u{feff}uci\r\n\r\n  name René \rgo";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in
            [text.into(), b"uci\nname Ren\xe9\ngo\n\x1a".to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(texts(&bytes), ["uci", "name René", "go"]);
        }
    }

    #[test]
    fn a_line_past_the_limit_is_cut_and_marked_and_the_next_is_whole() {
        let bytes = format!("{}\n{}\n", "x".repeat(LONGEST_LINE + 1), "y".repeat(LONGEST_LINE));
        let mut lines = Lines::new(bytes.as_bytes());
        let mut next = || lines.read().unwrap().map(|line| (line.text.len(), line.too_long));
        assert_eq!([next(), next(), next()], [Some((LONGEST_LINE, true)), Some((LONGEST_LINE, false)), None]);
    }
}
