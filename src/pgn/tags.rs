//! A game's tags.

use super::scan;

/// The quotes of word processors, in various languages.
const CURLED_QUOTES: [char; 7] = ['“', '”', '„', '«', '»', '‘', '’'];

/// The name given to a broken tag that has none.
const NAMELESS_TAG: &str = "Remark";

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

/// A tag's name and value.
pub(super) fn parse(tag: &str) -> (String, String) {
    if !scan::is_whole_tag(tag.as_bytes()) {
        return mend(tag);
    }
    let value = scan::tag_value(tag.as_bytes());
    let value = if tag[..value.start].ends_with('"') {
        unescape(&tag[value])
    } else {
        let inside = tag[value.clone()].strip_prefix(CURLED_QUOTES).and_then(|rest| rest.strip_suffix(CURLED_QUOTES));
        inside.unwrap_or(&tag[value]).to_owned()
    };
    (String::from_utf8_lossy(scan::tag_name(tag.as_bytes())).into_owned(), value)
}

/// The first word is the name, and the rest without its quotes and brackets is the value.
fn mend(broken: &str) -> (String, String) {
    let name = scan::broken_tag_name(broken.as_bytes());
    let is_frame = |c: char| c.is_whitespace() || "[]\"':=".contains(c) || CURLED_QUOTES.contains(&c);
    let value = unescape(broken[name.end..].trim_matches(is_frame));
    (if name.is_empty() { NAMELESS_TAG } else { &broken[name] }.to_owned(), value)
}

/// Whether a broken tag may have swallowed another tag or the first move, or may be a `FEN` or `Variant` tag that was
/// cut short.
pub(super) fn puts_moves_in_doubt(broken: &str) -> bool {
    let is_cut = !broken.trim_end().ends_with(['"', ']']);
    let tells_start = ["FEN", "Variant"].iter().any(|name| scan::is_tag_named(broken.as_bytes(), name));
    let has_move = broken.match_indices("1.").any(|(at, _)| scan::begins_with_first_move(&broken.as_bytes()[at..]));
    let has_tag = broken.rfind('[').is_some_and(|at| at > 0);
    is_cut && tells_start || has_move || has_tag || broken.contains('\0')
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
