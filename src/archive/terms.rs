//! What the browser board keeps in the `Ladya` tag. `ladya play` hands it on unchanged.

use std::time::Duration;

use shakmaty::ByColor;

use super::own_tag::{flag, word};
use crate::blindfold::{Ending, Sitting};
use crate::pgn::Tags;
use crate::skill::Rating;

pub const BOARD_EVENT: &str = "Game with Ladya";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameClock {
    pub base: Duration,
    pub increment: Duration,
    pub left: ByColor<Duration>,
}

impl GameClock {
    pub fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment, left: ByColor::new_with(|_| base) }
    }

    /// `300+2/281500/290250`: the time control in seconds, then White's and Black's milliseconds.
    fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u32>> = text.split(['+', '/']).map(|number| number.parse().ok()).collect();
        let [base, increment, white, black] = <[u32; 4]>::try_from(numbers?).ok()?.map(u64::from);
        let left = ByColor { white, black }.map(Duration::from_millis);
        Some(Self { base: Duration::from_secs(base), increment: Duration::from_secs(increment), left })
    }

    fn control(&self) -> String {
        format!("{}+{}", self.base.as_secs(), self.increment.as_secs())
    }
}

/// What holds for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub is_on_board: bool,
    pub clock: Option<GameClock>,
}

impl Terms {
    pub(super) fn read(tags: &Tags) -> Self {
        Self { is_on_board: holds(tags, "board"), clock: word(tags, "clock").and_then(GameClock::parse) }
    }

    pub(super) fn words(&self) -> String {
        let clock = self.clock.map(|clock| {
            format!(" clock={}/{}/{}", clock.control(), clock.left.white.as_millis(), clock.left.black.as_millis())
        });
        flag("board", self.is_on_board) + &clock.unwrap_or_default()
    }

    /// Says the same in the tags that other programs read.
    pub(super) fn describe(&self, sitting: &Sitting, tags: &mut Tags) {
        if self.is_on_board {
            tags.set("Event", BOARD_EVENT);
        }
        if let Some(clock) = self.clock {
            tags.set("TimeControl", clock.control());
        }
        if matches!(sitting.ending(), Some(Ending::Time { .. })) {
            tags.set("Termination", "time forfeit");
        }
    }
}

/// What carries over from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Preferences {
    pub has_tutor: bool,
    pub is_blindfold: bool,
    pub follows: bool,
    /// What "follow me" has come to. It outlasts games against other opponents.
    pub followed: Option<Rating>,
}

impl Preferences {
    pub fn read(tags: &Tags) -> Self {
        Self {
            has_tutor: holds(tags, "tutor"),
            is_blindfold: holds(tags, "blindfold"),
            follows: holds(tags, "follow"),
            followed: word(tags, "followed").and_then(|number| number.parse().ok()).map(Rating::clamped),
        }
    }

    pub(super) fn words(&self) -> String {
        let followed = self.followed.map(|rating| format!(" followed={}", rating.number())).unwrap_or_default();
        [flag("tutor", self.has_tutor), flag("blindfold", self.is_blindfold), flag("follow", self.follows), followed]
            .concat()
    }
}

fn holds(tags: &Tags, name: &str) -> bool {
    word(tags, name) == Some("true")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::OWN_TAG;

    fn tags_with(words: &str) -> Tags {
        Tags(vec![(OWN_TAG.into(), format!("player=white level=2{words} game=1"))])
    }

    #[test]
    fn the_words_are_read_as_they_were_written() {
        let words = " board=true clock=300+2/281500/290250 tutor=true follow=true followed=1320";
        let tags = tags_with(words);
        assert_eq!(Terms::read(&tags).words() + &Preferences::read(&tags).words(), words);
    }

    #[test]
    fn a_tag_of_the_first_release_or_a_damaged_clock_means_no_clock() {
        for words in ["", " clock=300+2", " clock=1+1/1/99999999999999999999", " clock=-1+1/1/1"] {
            assert_eq!(Terms::read(&tags_with(words)), Terms::default(), "{words}");
        }
    }
}
