//! Text cut into runs of letters, runs of digits, and the signs of notation.

/// No move or request takes more, and the bound keeps any input cheap.
const MOST_RUNS: usize = 40;

#[derive(Clone)]
pub struct Run {
    pub written: String,
    /// In lower case, with е for ё.
    pub lower: String,
    /// Nothing stands between this and the next, as between `Be` and `2`.
    pub joins_next: bool,
    pub ends_clause: bool,
}

pub fn is_digits(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// Too many give none.
pub fn split(text: &str) -> Vec<Run> {
    let text = without_move_number(text).replace("e.p", " ep").replace('×', "x").replace(": ", " ").replace('’', "'");
    let text = text.replace("'s on ", " is on ").replace("'s still ", " is still ");
    let mut runs: Vec<Run> = Vec::new();
    let mut previous = ' ';
    for character in text.chars() {
        let joins_letters = character.is_alphabetic() && (previous.is_alphabetic() || previous == '\'')
            || character == '\'' && previous.is_alphabetic();
        let continues = joins_letters || character.is_ascii_digit() && previous.is_ascii_digit();
        let counts = continues || character.is_alphanumeric() || ":=+".contains(character);
        match runs.last_mut() {
            Some(run) if continues => run.written.push(character),
            Some(run) if !counts => run.ends_clause |= ",;.!?—".contains(character),
            Some(run) => run.joins_next = previous != ' ',
            None => {}
        }
        if counts && !continues {
            runs.push(Run { written: character.into(), lower: String::new(), joins_next: false, ends_clause: false });
        }
        if runs.len() > MOST_RUNS {
            return Vec::new();
        }
        previous = if counts { character } else { ' ' };
    }
    runs.iter_mut().for_each(|run| run.lower = run.written.to_lowercase().replace('ё', "е"));
    runs
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) && rest.contains(char::is_alphanumeric) { rest } else { text }
}
