//! The words of the `Ladya` tag: what the other tags cannot say of a game, and a number that tells it from the others
//! in its file.

use std::str::FromStr;
use std::time::Duration;

use memchr::memmem;
use shakmaty::ByColor;

use crate::pgn::{OWN_TAG, Tags};
use crate::session::clock::GameClock;
use crate::session::{Exercise, Face, Opponent, Player, ShelfId, State, TimeControl};
use crate::skill::{Level, Rating, Style};

/// Each name that [`words`] and [`value`] may write.
const NAMES: &str =
    "player level rating follow style imitate book streak peeked board clock drill opening line held saves game";

/// The tag's words that depend only on the state, so without `saves` and `game`.
pub fn words(state: &State) -> String {
    let Player { color, opponent, is_followed, face, .. } = state.player;
    let scale = if matches!(opponent, Opponent::Level(_)) { "level" } else { "rating" };
    let flag = |name: &str, holds: bool| holds.then(|| format!("{name}=true"));
    let words = [
        Some(format!("player={color} {scale}={}", opponent.number())),
        flag("follow", is_followed),
        (face.style != Style::Usual).then(|| format!("style={:?}", face.style).to_lowercase()),
        face.imitated.map(|id| format!("imitate={}", id.0)),
        face.repertoire.map(|id| format!("book={}", id.0)),
        Some(format!("streak={} peeked={}", state.streak, state.streak_is_over)),
        flag("board", state.began_on_board),
        state.clock.as_ref().map(|clock| format!("clock={}", clock_word(clock))),
        state.drill.and_then(|drill| Some(format!("drill={}", serde_json::to_value(drill).ok()?.as_str()?))),
        state.exercise.map(|set| format!("{}={}", if set.keeps_to_theory { "opening" } else { "line" }, set.plies)),
        flag("held", state.is_held),
    ];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

/// The tag's whole value. Unknown words in the game's `earlier` tags are kept, as another release may have written
/// them.
pub fn value(words: &str, earlier: &Tags, saves: u32, game: u32) -> String {
    let others = pairs(earlier).filter(|(name, _)| !NAMES.split(' ').any(|own| own == *name));
    let others: String = others.map(|(name, value)| format!(" {name}={value}")).collect();
    format!("{words}{others} saves={saves} game={game}")
}

/// How often Ladya has written the game, which tells an older copy from a take-back.
pub fn saves(tags: &Tags) -> u32 {
    number(tags, "saves")
}

/// Reads the tag into `state`, which must already have its moves. `readings` has one clock reading for each ply.
pub fn restore(state: &mut State, tags: &Tags, readings: Vec<Option<Duration>>) {
    state.player = player_in(tags).unwrap_or(state.player);
    state.streak = number(tags, "streak");
    state.streak_is_over = holds(tags, "peeked");
    state.began_on_board = holds(tags, "board");
    state.clock = word(tags, "clock").and_then(|word| parse_clock(word, readings));
    state.drill = word(tags, "drill").and_then(|word| serde_json::from_value(word.into()).ok());
    let exercise = |name, keeps_to_theory| Some(Exercise { plies: word(tags, name)?.parse().ok()?, keeps_to_theory });
    let exercise = exercise("opening", true).or_else(|| exercise("line", false));
    state.exercise = exercise.filter(|exercise| exercise.plies <= state.game.moves().len());
    state.is_held = holds(tags, "held");
}

/// The player's side and opponent, if the game was played against Ladya.
pub fn player_in(tags: &Tags) -> Option<Player> {
    let usual = Player::default();
    let strength = |name| word(tags, name).map(|_| number::<u16>(tags, name).into());
    let rated = strength("rating").map(|rating| Opponent::Rated(Rating::clamped(rating)));
    let level = strength("level").map(|level| Opponent::Level(Level::clamped(level)));
    let id = |name| word(tags, name)?.parse().ok().map(ShelfId);
    let style = word(tags, "style").and_then(Style::named).unwrap_or_default();
    Some(Player {
        color: word(tags, "player")?.parse().ok()?,
        opponent: rated.or(level).unwrap_or(usual.opponent),
        is_followed: holds(tags, "follow"),
        face: Face { style, imitated: id("imitate"), repertoire: id("book") },
        ..usual
    })
}

fn pairs(tags: &Tags) -> impl Iterator<Item = (&str, &str)> {
    tags.get(OWN_TAG).unwrap_or("").split(' ').filter_map(|word| word.split_once('='))
}

pub fn word<'a>(tags: &'a Tags, wanted: &str) -> Option<&'a str> {
    pairs(tags).find_map(|(name, value)| (name == wanted).then_some(value))
}

pub fn holds(tags: &Tags, name: &str) -> bool {
    word(tags, name) == Some("true")
}

/// 0 if the word is missing or damaged.
pub fn number<N: FromStr + Default>(tags: &Tags, name: &str) -> N {
    word(tags, name).and_then(|value| value.parse().ok()).unwrap_or_default()
}

/// `300+2/281500/290250`: the time control in seconds, then White's and Black's milliseconds.
fn clock_word(GameClock { control, left, .. }: &GameClock) -> String {
    let TimeControl { base, increment } = control;
    format!("{}+{}/{}/{}", base.as_secs(), increment.as_secs(), left.white.as_millis(), left.black.as_millis())
}

fn parse_clock(word: &str, readings: Vec<Option<Duration>>) -> Option<GameClock> {
    let numbers: Option<Vec<u32>> = word.split(['+', '/']).map(|number| number.parse().ok()).collect();
    let [base, increment, white, black] = <[u32; 4]>::try_from(numbers?).ok()?.map(u64::from);
    let control = TimeControl { base: Duration::from_secs(base), increment: Duration::from_secs(increment) };
    Some(GameClock { control, left: ByColor { white, black }.map(Duration::from_millis), readings })
}

/// The `game=` numbers in a game or a whole file. Searching the bytes is much faster than reading every game's tags.
pub fn game_numbers(text: &[u8]) -> impl Iterator<Item = u32> {
    memmem::find_iter(text, OWN_TAG).filter_map(|start| {
        let rest = text[..start].ends_with(b"[").then_some(&text[start..])?;
        let line = &rest[..memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())];
        str::from_utf8(line).ok()?.split([' ', '"']).find_map(|word| word.strip_prefix("game=")?.parse().ok())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Game;

    fn tags_with(words: &str) -> Tags {
        Tags(vec![(OWN_TAG.into(), words.into())])
    }

    fn restored(words: &str) -> State {
        let mut state = State::new(Player::default(), Game::default());
        restore(&mut state, &tags_with(words), Vec::new());
        state
    }

    #[test]
    fn the_words_are_written_as_they_were_read_and_unknown_ones_stay() {
        let written = "player=black rating=1320 follow=true style=solid imitate=12 book=34 streak=3 peeked=false \
            board=true clock=300+2/281500/290250 drill=twoRooks opening=0 held=true mood=calm saves=3 game=7";
        assert_eq!(value(&words(&restored(written)), &tags_with(written), 3, 7), written);
    }

    #[test]
    fn a_tag_of_the_first_release_or_a_damaged_clock_means_no_clock() {
        for words in ["", " clock=300+2", " clock=1+1/1/99999999999999999999", " clock=-1+1/1/1"] {
            assert_eq!(restored(&format!("player=white level=2{words}")).clock, None, "{words}");
        }
    }
}
