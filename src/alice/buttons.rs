//! The buttons under a reply, for those who have a screen.

use crate::blindfold::{Medium, Message, Pending, Talk, say};
use crate::language::Language;

/// The buttons' titles. Pressing a button sends its title as the player's words.
pub fn buttons(talk: &Talk) -> Vec<String> {
    let titles: &[&str] = match &talk.pending {
        Pending::Nothing if talk.question().is_some_and(|request| request.has_more) => &["Дальше", "Повтори"],
        Pending::Nothing => &["Повтори", "Позиция", "Отмени ход", "Подсказка", "Помощь"],
        Pending::Quiz(_) => &["Не помню"],
        Pending::Choice(moves) if moves.len() > 1 => {
            let title = |&legal| say(&Message::BareMove(legal), Language::Russian, Medium::Chat);
            return moves.iter().take(8).map(title).collect();
        }
        Pending::Choice(_) | Pending::Order(_) => &["Да", "Нет"],
    };
    titles.iter().map(|&title| title.to_owned()).collect()
}
