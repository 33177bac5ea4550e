//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A stream in which ASCII stands for itself: UTF-16 becomes UTF-8, and all else passes as it is.
pub type WithoutUtf16<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

pub fn without_utf16<R: Read>(input: R) -> WithoutUtf16<R> {
    // The decoder can lose the last bytes of a text if it is read a few at a time.
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input))
}

/// Guesses the encoding. Give it all the text that is known to be in one encoding: a name alone is too short.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, far more slowly.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_without_bom_handling(bytes).0
}

/// A piece of outside text, made short and harmless enough to quote in a message.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(100).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(100).is_some() { format!("'{shown}...'") } else { format!("'{shown}'") }
}

/// The words of a name as anyone might type them: in lower case, without accents and apostrophes.
pub fn plain_words(name: &str) -> Vec<String> {
    let letters: String = name.nfkd().filter(|&c| !is_combining_mark(c) && !"'’`".contains(c)).collect();
    letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
