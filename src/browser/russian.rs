//! What the board's server says in Russian. The English of an error is its own `Display`.

use std::io::{self, ErrorKind};

use super::guard::LARGEST_UPLOAD;
use super::phrases::Phrases;
use super::refusal::{LONGEST_PHRASE, Refusal};
use crate::board::PositionError;
use crate::coach::LONGEST_GAME_PLIES;
use crate::files::FileName;
use crate::json_file::Unreadable;
use crate::language::Language;
use crate::pgn::{Cause, Fault, Foreign, StartError, WordFault};
use crate::session::archive::NotResumable;
use crate::text::quote;

pub const PHRASES: Phrases = Phrases {
    link_advice: "Доска открыта по этой ссылке, пока вы не нажмёте Ctrl-C. Всякий, у кого она есть, может играть и \
                  читать ваши партии.",
    other_device: "На другом устройстве подставьте в неё адрес этого компьютера.",
    chess960: "Шахматы-960",
    player_names: ["Вы", "Белые", "Чёрные", "Ладья, уровень", "Ладья"],
};

pub fn explain(error: &anyhow::Error) -> String {
    let cause = (error.downcast_ref().map(refusal))
        .or_else(|| error.downcast_ref().map(fault))
        .or_else(|| error.downcast_ref().map(unreadable))
        .or_else(|| error.downcast_ref().map(file_error))
        .or_else(|| error.downcast_ref().map(library_error))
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
        Refusal::GameGone => "Этой партии больше нет в библиотеке.".into(),
        Refusal::UnknownPlayer => "В партиях библиотеки нет игрока с таким именем.".into(),
        Refusal::NoUsualGame => "У этого игрока нет партий с обычной начальной позиции.".into(),
        Refusal::NoBook => "Это не репертуар: нужен файл с ходами в формате PGN (до 32 МБ) или Polyglot.".into(),
        Refusal::LongGame => format!("В партии может быть не больше {LONGEST_GAME_PLIES} полуходов."),
        Refusal::LongPhrase => format!("Фраза может быть не длиннее {LONGEST_PHRASE} байт."),
        Refusal::IllegalMove => "Такой ход невозможен.".into(),
        Refusal::BadFen(cause) => format!("Неверный FEN: {}", position_error(cause)),
        Refusal::AlreadyOver => "В этой позиции партия уже окончена.".into(),
        Refusal::NoSuchChess960 => "В шахматах-960 позиции нумеруются от 0 до 959.".into(),
        Refusal::UnknownOpening(name) => {
            format!("Такого дебюта Ладья не знает. Ближайшие: {}.", name.nearest(Language::Russian))
        }
        Refusal::OtherResult(players) => {
            format!(
                "{players}: в библиотеке эта партия есть с другим результатом. Чтобы заменить её, удалите её оттуда."
            )
        }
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
    format!("партия {}{}, строка {}: {}", fault.game, players.unwrap_or_default(), fault.line, cause(&fault.cause))
}

fn cause(error: &Cause) -> String {
    match error {
        Cause::Word { word, fault } => format!("{} {}", quote(word), word_fault(*fault)),
        Cause::AtMove { cause: fault, side, number } => {
            format!("{}, на {number}-м ходу {}", cause(fault), side.fold_wb("белых", "чёрных"))
        }
        Cause::Repaired { cause: repaired, .. } => cause(repaired),
        Cause::Start(StartError::Twice(name)) => format!("у партии два разных тега {name}"),
        Cause::Start(StartError::Variant(name)) => format!("вариант {} — не шахматы", quote(name)),
        Cause::Start(StartError::Fen(error)) => format!("неверный FEN: {}", position_error(error)),
        Cause::Start(StartError::NoFen) => "партии в шахматы-960 нужен тег FEN".into(),
        Cause::Foreign(format) => foreign(format),
        Cause::OpenVariation => "вариант не закрыт скобкой".into(),
        Cause::TooManyPlies => "в партии с вариантами слишком много ходов".into(),
        Cause::TooLong => "запись партии слишком велика".into(),
        Cause::CutShort => "запись обрывается посреди партии".into(),
        Cause::MayBeCut => "запись кончается раньше результата, и ходов может не хватать".into(),
        Cause::ResultAgainstMate => "результат не тот, что даёт мат".into(),
        Cause::DroppedRights => "невозможные рокировки из FEN отброшены".into(),
    }
}

fn word_fault(fault: WordFault) -> String {
    String::from(match fault {
        WordFault::NotAMove => "— не ход",
        WordFault::WrongCase => "— не ход; пишите фигуры прописными буквами, а поля строчными, как в Кf3",
        WordFault::Illegal => "— невозможный ход",
        WordFault::Ambiguous => "подходит к нескольким ходам",
        WordFault::NullMove => "— пропуск хода, которого в шахматах не бывает",
        WordFault::NotEnPassant => "— не взятие на проходе",
        WordFault::LatinK => "написан с латинской K среди русских букв; пишите Кр для короля и К для коня",
        WordFault::WrongNumber(due) => return format!("стоит там, где должен быть ход {due}"),
        WordFault::BrokenTag => "— оборванный тег",
        WordFault::TagAmongMoves => "стоит среди ходов",
        WordFault::AfterResult => "стоит после результата",
        WordFault::OtherResult => "противоречит результату, указанному раньше",
        WordFault::OpenComment => "начинает комментарий, который не закрыт",
        WordFault::DeepVariation => "вкладывает варианты слишком глубоко",
        WordFault::EarlyVariation => "начинает вариант раньше первого хода",
        WordFault::StrayBracket => "закрывает вариант, который не начинался",
        WordFault::InOpenVariation => "стоит в варианте, который не закрыт",
        WordFault::Prose => "— не начало партии",
    })
}

fn foreign(format: &Foreign) -> String {
    match format {
        Foreign::Json => "это JSON, а не PGN; скачайте партии в формате PGN".into(),
        Foreign::WebPage => "это веб-страница, а не PGN; скачайте партии в формате PGN".into(),
        Foreign::Link => "это ссылка, а не партия; скачайте партию в формате PGN".into(),
        Foreign::NotText => "это не текст, или это UTF-16 без метки порядка байтов".into(),
        Foreign::Packed(packer) => format!("это архив {}; сначала распакуйте его", packer.to_uppercase()),
        Foreign::Document(kind) => format!("это документ {}; сохраните его как простой текст", kind.to_uppercase()),
    }
}

fn unreadable(error: &Unreadable) -> String {
    match error {
        Unreadable::Damaged(_) => "файл повреждён и оставлен как есть; удалите его, чтобы начать заново".into(),
        Unreadable::OtherVersion(version) => format!("этот выпуск не читает версию {version}; файл оставлен как есть"),
    }
}

fn file_error(error: &io::Error) -> String {
    if let Some(format) = error.get_ref().and_then(|inner| inner.downcast_ref()) {
        return foreign(format);
    }
    String::from(match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "нет прав на запись или чтение",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "на диске нет места",
        ErrorKind::FileTooLarge => "файл слишком велик",
        ErrorKind::NotFound => "файла или его папки больше нет",
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => "файл повреждён или оборван",
        _ => "файл не удаётся прочитать или записать",
    })
}

fn library_error(error: &rusqlite::Error) -> String {
    use rusqlite::ErrorCode;
    let kind = match error.sqlite_error_code() {
        Some(ErrorCode::PermissionDenied | ErrorCode::ReadOnly | ErrorCode::CannotOpen) => ErrorKind::PermissionDenied,
        Some(ErrorCode::DiskFull) => ErrorKind::StorageFull,
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => ErrorKind::InvalidData,
        _ => ErrorKind::Other,
    };
    file_error(&kind.into())
}
