//! Text that people take for PGN by mistake.

use serde::de::IgnoredAny;

use super::Foreign;

/// What the text is, if it has zero bytes, or begins as JSON, a web page or a link.
pub(super) fn cause(text: &[u8]) -> Option<Foreign> {
    let text = without_blanks(text);
    let begins_with =
        |start: &str| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()));
    if text.contains(&0) {
        Some(Foreign::NotText)
    } else if is_json(text) {
        Some(Foreign::Json)
    } else if begins_with("<!doctype html") || begins_with("<html") {
        Some(Foreign::WebPage)
    } else if begins_with("https://") || begins_with("http://") || begins_with("www.") {
        // A link may also be the title of a game.
        let has_only_links =
            text.trim_ascii().split(|&byte| byte == b'\n').all(|line| !line.trim_ascii().contains(&b' '));
        has_only_links.then_some(Foreign::Link)
    } else {
        None
    }
}

/// The text may be only the beginning. A comment such as `{"Best by test", he said}` is no JSON.
pub fn is_json(text: &[u8]) -> bool {
    let text = without_blanks(text);
    let object = without_blanks(text.strip_prefix(b"[").unwrap_or(text));
    let has_key = object.strip_prefix(b"{").is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\""));
    let first = || serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>().next();
    has_key && first().is_some_and(|value| value.err().is_none_or(|error| error.is_eof()))
}

fn without_blanks(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start()
}
