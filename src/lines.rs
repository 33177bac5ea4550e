//! Lines of text as people and programs really send them: in any encoding, with any line ends.

use std::io::{self, BufRead, BufReader, Read};

use crate::text::{self, WithoutUtf16};

pub const LONGEST_LINE: usize = 1 << 20;

pub struct InputLine {
    /// Trimmed, never empty, and cut at [`LONGEST_LINE`] bytes.
    pub text: String,
    pub too_long: bool,
}

pub struct Lines<R> {
    input: R,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Lines<WithoutUtf16<R>> {
    pub fn new(input: R) -> Self {
        Self { input: text::without_utf16(input) }
    }
}

impl<R: Read> Lines<BufReader<R>> {
    /// For a terminal, which sends no UTF-16. Looking for a byte order mark would hold back a first line of one letter.
    pub fn typed(input: R) -> Self {
        Self { input: BufReader::new(input) }
    }
}

impl<R: BufRead> Lines<R> {
    /// The next line that is not blank, or `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<InputLine>> {
        loop {
            let mut bytes = Vec::new();
            let has_more = self.read_bytes(&mut bytes)?;
            let too_long = bytes.len() > LONGEST_LINE;
            let text = text::decode(&bytes[..bytes.len().min(LONGEST_LINE)]);
            // Joined files leave byte order marks in the middle, and DOS left a Ctrl-Z at the end.
            let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
            if !text.is_empty() {
                return Ok(Some(InputLine { text: text.to_owned(), too_long }));
            }
            if !has_more {
                return Ok(None);
            }
        }
    }

    /// Reads through a line end, keeping at most one byte more than the limit. False if the input ends first.
    fn read_bytes(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let available = match self.input.fill_buf() {
                Ok([]) => return Ok(false),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            let end = available.iter().position(is_line_end);
            let length = end.unwrap_or(available.len());
            line.extend(&available[..length.min(LONGEST_LINE + 1 - line.len())]);
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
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
    fn each_line_may_have_its_own_encoding() {
        let russian = encoding_rs::WINDOWS_1251.encode("value C:\\Шахматы\n").0;
        let bytes = [&russian, &b"value C:\\Jos\xe9\n"[..], "value Таль".as_bytes()].concat();
        assert_eq!(texts(&bytes), ["value C:\\Шахматы", "value C:\\José", "value Таль"]);
    }

    #[test]
    fn a_line_past_the_limit_is_cut_and_marked_and_the_next_is_whole() {
        let bytes = format!("{}\n{}\n", "x".repeat(LONGEST_LINE + 1), "y".repeat(LONGEST_LINE));
        let mut lines = Lines::new(bytes.as_bytes());
        let mut next = || lines.read().unwrap().map(|line| (line.text.len(), line.too_long));
        assert_eq!([next(), next(), next()], [Some((LONGEST_LINE, true)), Some((LONGEST_LINE, false)), None]);
    }
}
