//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1251};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A stream in which ASCII stands for itself: UTF-16 becomes UTF-8, and all else passes as it is.
pub type WithoutUtf16<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

pub fn without_utf16<R: Read>(input: R) -> WithoutUtf16<R> {
    // The decoder can lose the last bytes of a text if it is read a few at a time.
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input))
}

/// A line, a name or a comment in any language. Each is decoded alone, as joined files mix encodings.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_without_bom_handling(bytes).0
}

/// Words that can only be English or Russian, such as moves. `Л:d4` is too short to tell one code page from another.
pub fn decode_russian(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if encoding_of(bytes) == UTF_8 { UTF_8 } else { WINDOWS_1251 };
    encoding.decode_without_bom_handling(bytes).0
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if bytes.is_ascii() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"ru"), Utf8Detection::Allow)
}

/// A piece of outside text, made short and harmless enough to quote in a message.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(100).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(100).is_some() { format!("'{shown}...'") } else { format!("'{shown}'") }
}
