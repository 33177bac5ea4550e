//! The buttons under a reply, for those who have a screen.

use crate::blindfold::{Language, Medium, Message, Pending, Recent, Sitting, say};

/// Each title is also what the button says.
pub fn buttons(sitting: &Sitting) -> Vec<String> {
    let titles: &[&str] = match &sitting.pending {
        Pending::Nothing if matches!(&sitting.recent, Recent::Answer(request) if request.has_more) => {
            &["Дальше", "Повтори"]
        }
        Pending::Nothing => &["Повтори", "Позиция", "Отмени ход", "Подсказка", "Помощь"],
        Pending::Quiz(_) => &["Не помню"],
        Pending::Choice(moves) if moves.len() > 1 => {
            let title = |&legal| say(&Message::BareMove(legal), Language::Russian, Medium::Chat);
            return moves.iter().take(8).map(title).collect();
        }
        Pending::Choice(_) | Pending::Resignation | Pending::NewGame | Pending::Order(_) => &["Да", "Нет"],
    };
    titles.iter().map(|&title| title.to_owned()).collect()
}
