//! Errors in Russian. Their English is their own `Display`.

use std::io::{self, ErrorKind};

use super::guard::LARGEST_UPLOAD;
use super::refusal::{LONGEST_PHRASE, Refusal};
use crate::board::PositionError;
use crate::coach::LONGEST_GAME_PLIES;
use crate::files::FileName;
use crate::json_file::Unreadable;
use crate::pgn::Fault;
use crate::session::archive::NotResumable;

pub fn explain(error: &anyhow::Error) -> String {
    let cause = (error.downcast_ref().map(refusal))
        .or_else(|| error.downcast_ref().map(fault))
        .or_else(|| error.downcast_ref().map(unreadable))
        .or_else(|| error.downcast_ref().map(file_error).map(Into::into))
        .or_else(|| {
            error.is::<NotResumable>().then(|| "Эта партия окончена или уже продолжена. Обновите список.".into())
        })
        .unwrap_or_else(|| "не удалось выполнить запрос".into());
    error.downcast_ref::<FileName>().map_or_else(|| cause.clone(), |name| format!("{name}: {cause}"))
}

fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::NoSecret => "Откройте целиком ссылку, которую вывела «ladya board».".into(),
        Refusal::OtherSite => "Доска отвечает только своей странице.".into(),
        Refusal::LargeUpload => {
            format!("Доска принимает до {} МБ. Для больших файлов есть «ladya review».", LARGEST_UPLOAD >> 20)
        }
        Refusal::NoGame => "Здесь нет партий в формате PGN.".into(),
        Refusal::LongGame => format!("В партии может быть не больше {LONGEST_GAME_PLIES} полуходов."),
        Refusal::LongPhrase => format!("Фраза может быть не длиннее {LONGEST_PHRASE} байт."),
        Refusal::IllegalMove => "Такой ход невозможен.".into(),
        Refusal::BadFen(cause) => format!("Неверный FEN: {}", position_error(cause)),
        Refusal::AlreadyOver => "В этой позиции партия уже окончена.".into(),
        Refusal::NoSuchChess960 => "В шахматах-960 позиции нумеруются от 0 до 959.".into(),
        Refusal::UnknownOpening => "Такого дебюта Ладья не знает.".into(),
        Refusal::SearchFailed => "Расчёт прерван, или не хватило памяти.".into(),
    }
}

fn position_error(error: &PositionError) -> &'static str {
    match error {
        PositionError::Syntax(_) => "запись позиции не удаётся разобрать",
        PositionError::Kings => "у каждой стороны должен быть ровно один король",
        PositionError::PawnOnBackRank => "пешка стоит на первой или последней горизонтали",
        PositionError::OppositeCheck => "под шахом король стороны, которая не ходит",
        PositionError::TooManyQueens => "у одной из сторон слишком много ферзей и пешек",
        PositionError::Variant => "это не позиция обычных шахмат или шахмат-960",
    }
}

fn fault(fault: &Fault) -> String {
    let players = fault.players.as_ref().map(|(white, black)| format!(" ({white} – {black})"));
    format!("партия {}{}, строка {}", fault.game, players.unwrap_or_default(), fault.line)
}

fn unreadable(error: &Unreadable) -> String {
    match error {
        Unreadable::Damaged(_) => "файл повреждён и оставлен как есть; удалите его, чтобы начать заново".into(),
        Unreadable::OtherVersion(version) => format!("этот выпуск не читает версию {version}; файл оставлен как есть"),
    }
}

fn file_error(error: &io::Error) -> &'static str {
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "нет прав на запись или чтение",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "на диске нет места",
        ErrorKind::FileTooLarge => "файл слишком велик",
        ErrorKind::NotFound => "файла или его папки больше нет",
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
            "файл повреждён, или это не текст"
        }
        _ => "файл не удаётся прочитать или записать",
    }
}
