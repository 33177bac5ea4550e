//! A game's tags.

use super::scan;

/// The quotes of word processors, in various languages.
const CURLED_QUOTES: [char; 7] = ['“', '”', '„', '«', '»', '‘', '’'];

/// Ladya's own tag. It holds `name=value` words, and a release passes over the names that it does not know.
pub const OWN_TAG: &str = "Ladya";

/// Names and unescaped values, in the file's order. Names match in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// A careless file can have a tag twice.
    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Changes the tag, or adds it at the end.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        if self.get(name).is_none() {
            self.0.push((name.to_owned(), String::new()));
        }
        self.update(name, value);
    }

    /// Changes the tag only if it is there. Its name gets this spelling, as other programs know `FEN` but not `Fen`.
    pub fn update(&mut self, name: &str, value: impl ToString) {
        for tag in self.0.iter_mut().filter(|(known, _)| known.eq_ignore_ascii_case(name)) {
            *tag = (name.to_owned(), value.to_string());
        }
    }
}

/// The name and value of a whole tag.
pub(super) fn parse(tag: &str) -> (String, String) {
    let value = scan::tag_value(tag.as_bytes());
    let value = if tag[..value.start].ends_with('"') {
        unescape(&tag[value])
    } else {
        let inside = tag[value.clone()].strip_prefix(CURLED_QUOTES).and_then(|rest| rest.strip_suffix(CURLED_QUOTES));
        inside.unwrap_or(&tag[value]).to_owned()
    };
    (String::from_utf8_lossy(scan::tag_name(tag.as_bytes())).into_owned(), value)
}

/// A backslash before anything but a quote or a backslash is itself, as in `C:\games`.
fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    value.split(r"\\").map(|piece| piece.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

/// Whatever the value holds, it stays inside its tag.
pub(super) fn tag_text(name: &str, value: &str) -> String {
    let name =
        if name.is_empty() { "_".into() } else { name.replace(|c: char| c.is_control() || c.is_whitespace(), "_") };
    format!("[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\"")).replace(char::is_control, " ")
}
