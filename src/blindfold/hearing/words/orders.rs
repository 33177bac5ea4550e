//! The whole phrases that change the game, or leave it, at once. Words of `COURTESY` may stand anywhere in them.
//!
//! A comma divides the phrases and `|` the choices for one word. `?` lets a word be left out, and `#` is a number.

use super::{COURTESY, NUMBER, is_entry};
use crate::blindfold::hearing::Topic::{self, *};
use crate::blindfold::hearing::word::Word;

const PHRASES: [(Topic, &str); 13] = [
    (
        Oops,
        "oops|whoops|упс, wrong move, no? that's? not what i said|meant, you misheard me?, не тот ход, я не это сказал*",
    ),
    (Oops, "undo|cancel|scratch|scrap that|it, i? take that|it back, отмени это"),
    (Undo, "undo|отмени|отменить, go back"),
    (
        TakeBack,
        "takeback, take back, take back my|the|that? last? move, undo|cancel my|the|that? last? move, \
        undo|rewind the? last? # moves?, take|go back # moves?, \
        отмени*|верни|вернуть мой? #? последн*? ход*, беру? ход назад, назад на # ход*",
    ),
    (BackToMove, "go? back to move #, вернись|вернемся к|ко ходу? # ходу?"),
    (Redo, "redo that|it?, undo the undo, actually? put it back, верни как было, верни обратно, отмени отмену"),
    (NewGame, "start? a? new game as? white|black?, начни|начнем|начать? нов* игр*|парти* за? белы*|черны*?"),
    (Restart, "restart, start over|again, начни|начнем|начать заново|сначала"),
    (PlayAs, "i|i'll? want? to? play as? white|black, я? хочу|буду? играю|играть за? белы*|черны*"),
    (SwapSides, "swap|switch|change sides|colo*, поменяемся|меняемся цветами|сторонами|местами"),
    (OfferDraw, "draw|ничья, i? offer you? a? draw, я? предлагаю ничью"),
    (
        Exit,
        "i|i'd? want|like|need|have? to? exit|quit|stop|leave|adjourn the|this? game? today?, stop|quit for today|now, \
        thanks? good|bye? bye|goodbye, good night, see you later|soon|tomorrow, i'm done, i'm done for today, \
        that's? enough|all for today",
    ),
    (
        Exit,
        "все|спасибо? хватит|стоп|выход|пока|выключись|выхожу, пока пока, спасибо? до свидания|встречи|завтра, \
        на сегодня все|хватит, все? хватит|все|закончим на сегодня, \
        я? хочу? выйти|выйди из? игры|навыка?, я? хочу? закончить|закончим|заканчива*|заверши*|отлож*|закрой игру|партию|навык? сегодня?, отлож*|закончим игру|партию? до|на завтра|сегодня",
    ),
];

/// The order that the words spell out. If `may_go_on`, they need only be the start of its phrase.
pub fn find(words: &[Word], may_go_on: bool) -> Option<Topic> {
    let words: Vec<&Word> = words.iter().filter(|word| !word.is(COURTESY)).collect();
    let fits = |phrase: &str| matches(&phrase.split_whitespace().collect::<Vec<_>>(), &words, may_go_on);
    PHRASES.iter().find(|(_, phrases)| !words.is_empty() && phrases.split(',').any(fits)).map(|&(topic, _)| topic)
}

fn matches(slots: &[&str], words: &[&Word], may_go_on: bool) -> bool {
    let Some((slot, rest)) = slots.split_first() else { return words.is_empty() };
    let fills = |word: &Word| {
        let mut entries = slot.trim_end_matches('?').split('|');
        entries.any(|entry| is_entry(entry, &word.lower) || entry == "#" && word.is(NUMBER))
    };
    slot.ends_with('?') && matches(rest, words, may_go_on)
        || words.split_first().map_or(may_go_on, |(word, later)| fills(word) && matches(rest, later, may_go_on))
}
