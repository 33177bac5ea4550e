//! Everything that a player may say besides a move, known by its key words.

use shakmaty::{CastlingSide, Color, Role, Square};

use super::Utterance;
use super::description::wing;
use super::lexicon::piece;

const NEGATION: &str = "не нет not don't never no";
const ASKING: &str = "что какой какая какие каким каком чей кто сколько ли можно если почему what what's which who whose how \
    why if should am is";
const COURTESY: &str = "алиса пожалуйста спасибо давай ну все на сегодня я хочу игра игру игры из please thanks alice ok now the game i want to";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Whose {
    Mine,
    Yours,
    Color(Color),
    Anyones,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Request {
    Yes,
    No,
    Exit,
    Help,
    Repeat,
    NewGame(Option<Color>),
    PlayAs(Color),
    SwapSides,
    Level(u32),
    Rating(u32),
    /// One level up or down.
    Step(i8),
    Resign,
    TakeBack,
    Hint,
    Quiz,
    /// Zero for never.
    QuizEvery(u32),
    DoNotKnow,
    Status,
    OnSquare(Square),
    Locate(Whose, Role, Option<CastlingSide>),
    Pieces(Whose),
    Board,
    LastMoves(Option<u32>),
    Captured,
}

pub fn hear_request(said: &Utterance) -> Option<Request> {
    said.words().next()?;
    short_reply(said).or_else(|| command(said)).or_else(|| question(said))
}

fn short_reply(said: &Utterance) -> Option<Request> {
    let is_just = |words: &str| said.has(words) && said.has_only(&format!("{words} {COURTESY}"));
    if is_just(
        "да ага угу конечно верно точно именно подтверждаю давай хорошо ок окей yes y yeah yep sure correct right ok okay confirm",
    ) {
        Some(Request::Yes)
    } else if is_just("нет не неа надо отмена передумал* no n nope cancel never mind") {
        Some(Request::No)
    } else if is_just(
        "хватит стоп выход выйти выйди выхожу пока до свидания закончить закончим закрой навык exit quit stop bye goodbye",
    ) {
        Some(Request::Exit)
    } else if said.has("помощь помоги справка команды умеешь правила инструкци* help commands instructions")
        || said.has("как how") && said.has("играть ходить play")
        || said.has("what") && said.has("can") && said.has("you do say") && !said.has("castle take")
    {
        Some(Request::Help)
    } else {
        let gives_up = said.has("не don't dont no") && said.has("знаю помню know remember idea")
            || said.has("забыл* пропусти* skip pass forgot");
        (gives_up && !said.has("где where что what")).then_some(Request::DoNotKnow)
    }
}

/// These change the game, so a question or a denial is none of them.
fn command(said: &Utterance) -> Option<Request> {
    let about_quiz = said
        .has("проверь* проверя* проверк* спроси спрашива* вопрос* тренир* викторин* quiz* test ask asking questions");
    if about_quiz && (said.has(NEGATION) || said.has("хватит выключи отключи без стоп off stop"))
    {
        return Some(Request::QuizEvery(0));
    }
    if said.has(NEGATION) || said.has(ASKING) {
        return None;
    }
    let names_no_move = said.square().is_none() && said.words().all(|word| piece(word).is_none());
    let about_game = said.has("игр* парти* сыгра* game match");
    Some(if about_quiz {
        if said.has("кажд* через every each") {
            Request::QuizEvery(said.number().unwrap_or(1))
        } else {
            Request::Quiz
        }
    } else if said.has("заново сначала реванш restart rematch") && names_no_move
        || said.has("нов* еще начать начни начнем new another start")
            && (about_game || said.has_only("new новая start over"))
        || said.has("play") && said.has("again") && names_no_move
    {
        Request::NewGame(colour(said))
    } else if said.has("сдаюсь сдаться сдамся сдаемся resign surrender") || said.has("give") && said.has("up")
    {
        Request::Resign
    } else if said.has("отмени* верни* вернуть назад переходить перехожу откат* undo takeback back") && names_no_move
    {
        Request::TakeBack
    } else if said.has("сложнее посложнее труднее сильнее посильнее harder stronger")
    {
        Request::Step(1)
    } else if said.has("проще попроще легче полегче слабее послабее easier weaker")
    {
        Request::Step(-1)
    } else if said.has("рейтинг* эло rating elo") {
        said.number().map_or(Request::Status, Request::Rating)
    } else if said.has("уровень уровн* сложность level skill difficulty") {
        said.number().map_or(Request::Status, Request::Level)
    } else if said.has("поменя* смени* сменить меняемся swap switch change")
        && said.has("сторон* цвет* меняемся поменяемся sides side colour* color*")
        && colour(said).is_none()
    {
        Request::SwapSides
    } else {
        let wants_colour = said.has("белыми черными за игра* сыгра* буду цвет play be as take colour color")
            || said.has_only("white black");
        let is_for_ladya = said.has("ты играй играешь you") && !said.has("я i");
        let colour = colour(said).filter(|_| wants_colour && names_no_move && !said.has("фигур* pieces"))?;
        Request::PlayAs(if is_for_ladya { !colour } else { colour })
    })
}

fn question(said: &Utterance) -> Option<Request> {
    let role = said.words().filter(|&word| word != "castle").filter_map(piece).last().map(|(role, _)| role);
    let is_supposing = said.has("если можно могу if can could should");
    let asks_where = said.has("где where where's найди find locate");
    let about_moves = said.has("ход* move moves");
    Some(
        if said.has("подска* посовет* совет hint suggest* advice advise")
            || said.has("как что what") && said.has("ходить пойти сходить делать should") && role.is_none()
        {
            Request::Hint
        } else if said
            .has("съеден* взят взята взяты взято взятые срублен* побит* сбит* потер* captured taken lost captures")
            && said.square().is_none()
            && (role.is_none() || said.has(ASKING))
            && !said.has("i'm am track")
            || said.has(ASKING) && said.has("съел* взял* срубил* забрал*")
        {
            Request::Captured
        } else if said.has("ходы ходов хода история историю запись moves history")
            && said.square().is_none()
            && role.is_none()
        {
            Request::LastMoves(said.number())
        } else if said.has("повтор* расслышал* repeat pardon")
            || said.has("еще say") && said.has("раз again")
            || said.has_only("что what again")
            || about_moves && said.has("последн* твой last your") && said.square().is_none()
        {
            Request::Repeat
        } else if let Some(square) = said.square().filter(|_| {
            !is_supposing
                && !asks_where
                && said.has("что кто какая есть свободн* занят* what what's whats who who's which anything empty")
        }) {
            Request::OnSquare(square)
        } else if let Some(role) = role.filter(|_| {
            asks_where || said.square().is_none() && said.has("мои твои назови перечисли сколько какие list many")
        }) {
            Request::Locate(whose(said), role, said.readings.iter().find_map(|reading| wing(&reading.tokens)))
        } else if said.has("доск* диаграмм* board diagram") && said.has("покажи нарисуй show draw print display")
            || said.has_only("доска доску board diagram")
        {
            Request::Board
        } else if said.has("фигуры фигур позици* расстановк* доск* pieces position board") && said.square().is_none()
        {
            Request::Pieces(whose(said))
        } else if (said.is_question || said.has(ASKING) || said.has("статус status"))
            && said.has("шах очередь чей цвет* уров* рейтинг* статус check turn whose colour color level rating status")
            && said.square().is_none()
        {
            Request::Status
        } else {
            return None;
        },
    )
}

fn colour(said: &Utterance) -> Option<Color> {
    if said.has("бел* white white's") {
        Some(Color::White)
    } else {
        said.has("черн* black black's").then_some(Color::Black)
    }
}

pub fn whose(said: &Utterance) -> Whose {
    if let Some(color) = colour(said) {
        Whose::Color(color)
    } else if said.has(
        "твой твоя твои твоих твою твоего тебя ваш* свои соперник* противник* его your yours opponent* enemy their his",
    ) {
        Whose::Yours
    } else if said.has("мой моя мои моих мою моего меня my mine") {
        Whose::Mine
    } else {
        Whose::Anyones
    }
}
