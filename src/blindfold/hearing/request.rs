//! Everything that a player may say besides a move, known by its key words.

use shakmaty::{CastlingSide, Color, Role, Square};

use super::Utterance;
use super::description::wing;
use super::lexicon::piece;

const NEGATION: &str = "не нет not don't never no";
const ASKING: &str = "что какой какая какие каким каком чей кто сколько ли можно если почему \
    what what's which who whose how why if should am is";
const COURTESY: &str = "алиса пожалуйста спасибо давай ну все на сегодня я хочу игра игру игры из \
    please thanks alice ok now the game i want to";
const YES: &str = "да ага угу конечно верно точно именно подтверждаю давай хорошо ок окей \
    yes y yeah yep sure correct right ok okay confirm";
const FAREWELLS: &str = "хватит стоп выход выйти выйди выхожу пока до свидания закончить закончим закрой навык \
    exit quit stop bye goodbye";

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
    /// A greeting or thanks.
    Courtesy,
    OfferDraw,
    MayCastle(Option<CastlingSide>),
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
    let wants_help = said.has("помощь помоги справка команды умеешь правила инструкци* help commands instructions")
        || said.has("как how") && said.has("играть play")
        || said.has("what") && said.has("can") && said.has("do say");
    let gives_up = said.has("не don't dont no") && said.has("знаю помню know remember idea")
        || said.has("забыл* пропусти* skip pass forgot");
    [
        (is_just(YES), Request::Yes),
        (is_just("нет не неа надо отмена передумал* no n nope cancel never mind"), Request::No),
        (is_just(FAREWELLS), Request::Exit),
        (
            is_just("привет здравствуй* добрый день вечер спасибо большое hi hello hey thanks thank you"),
            Request::Courtesy,
        ),
        (wants_help, Request::Help),
        (gives_up && !said.has("где where что what"), Request::DoNotKnow),
    ]
    .into_iter()
    .find_map(|(fits, request)| fits.then_some(request))
}

/// These change the game, so a question or a denial is none of them.
fn command(said: &Utterance) -> Option<Request> {
    let about_quiz = said.has("проверь* проверя* проверк* спроси спрашива* вопрос* тренир* викторин*")
        || said.has("quiz* test ask asking questions");
    if about_quiz && (said.has(NEGATION) || said.has("хватит выключи отключи без стоп off stop"))
    {
        return Some(Request::QuizEvery(0));
    }
    if said.has(NEGATION) || said.has(ASKING) {
        return None;
    }
    let names_no_move =
        said.square().is_none() && said.words().all(|word| piece(word).is_none()) && !said.has("рокир* castl*");
    let wants_new_game = said.has("заново сначала реванш restart rematch")
        || said.has("нов* еще начать начни начнем new another start") && said.has("игр* парти* сыгра* game match")
        || said.has("new новая start") && said.has_only("new новая start over")
        || said.has("play") && said.has("again");
    let wants_swap = said.has("поменя* смени* меняемся swap switch change")
        && said.has("сторон* цвет* меняемся поменяемся sides side colo*");
    let wants_colour = (wants_swap
        || said.has("белыми черными за игра* сыгра* буду цвет play be as take colo*")
        || said.has_only("white black"))
        && !said.has("фигур* pieces");
    let is_for_ladya = said.has("ты играй играешь you") && !said.has("я i");
    let own_colour = colour(said).map(|colour| if is_for_ladya { !colour } else { colour });
    let set = |setting: fn(u32) -> Request| said.number().map_or(Request::Status, setting);

    [
        (about_quiz && said.has("кажд* через every each")).then(|| Request::QuizEvery(said.number().unwrap_or(1))),
        about_quiz.then_some(Request::Quiz),
        (wants_new_game && names_no_move).then_some(Request::NewGame(own_colour)),
        said.has("сдаюсь сдаться сдамся сдаемся resign surrender").then_some(Request::Resign),
        (said.has("give") && said.has("up") && names_no_move).then_some(Request::Resign),
        (said.has("отмени* верни* вернуть назад перехо* откат* undo takeback back") && names_no_move)
            .then_some(Request::TakeBack),
        said.has("сложнее посложнее труднее сильнее посильнее harder stronger").then_some(Request::Step(1)),
        said.has("проще попроще легче полегче слабее послабее easier weaker").then_some(Request::Step(-1)),
        said.has("рейтинг* эло rating elo").then(|| set(Request::Rating)),
        said.has("уровень уровн* сложность level skill difficulty").then(|| set(Request::Level)),
        own_colour.filter(|_| wants_colour && names_no_move).map(Request::PlayAs),
        wants_swap.then_some(Request::SwapSides),
    ]
    .into_iter()
    .find_map(|request| request)
}

/// The first that fits is the one meant.
fn question(said: &Utterance) -> Option<Request> {
    let role = said.words().filter(|&word| word != "castle").filter_map(piece).last().map(|(role, _)| role);
    let (square, wing) = (said.square(), said.readings.iter().find_map(|reading| wing(&reading.tokens)));
    let is_asking = said.is_question || said.has(ASKING);
    let is_supposing = said.has("если можно могу if can could should");
    let asks_where = said.has("где where where's найди find locate");

    let wants_hint = said.has("подска* посовет* совет hint suggest* advice advise")
        || said.has("как что what") && said.has("ходить пойти сходить делать should") && role.is_none();
    let about_losses = said.has("съеден* взят взята взяты взято взятые срублен* побит* сбит* потери captured taken")
        && (role.is_none() || is_asking)
        || is_asking && said.has("съел* взял* срубил* забрал* потерял* lost")
        || said.has("счет материал* score material")
        || said.has_only("captures");
    let about_record = said.has("ходы ходов хода история историю запись moves history") && role.is_none();
    let wants_repeat = said.has("повтор* расслышал* repeat pardon")
        || said.has("еще say") && said.has("раз again")
        || said.has_only("что what again")
        || said.has("ход move") && said.has("последн* твой был last your")
        || said.has("куда как чем что what where") && said.has("пошл* пошел сходил* походил* сыграл* did");
    let about_square = said.has("что кто какая есть свободн* занят* what what's whats who who's which anything empty");
    let about_pieces = asks_where || square.is_none() && said.has("мои твои назови перечисли сколько какие list many");
    let wants_diagram = said.has("доск* диаграмм* board diagram") && said.has("покажи нарисуй show draw print display")
        || said.has_only("доска доску board diagram");
    let about_status = is_asking
        && said.has("шах очередь чей цвет* уров* рейтинг* check turn whose colo* level rating")
        || said.has("статус status");

    [
        wants_hint.then_some(Request::Hint),
        square.filter(|_| about_square && !is_supposing && !asks_where).map(Request::OnSquare),
        (is_supposing && said.has("рокир* castle castling")).then_some(Request::MayCastle(wing)),
        (about_losses && square.is_none()).then_some(Request::Captured),
        (about_record && square.is_none()).then_some(Request::LastMoves(said.number())),
        (wants_repeat && square.is_none()).then_some(Request::Repeat),
        role.filter(|_| about_pieces).map(|role| Request::Locate(whose(said), role, wing)),
        wants_diagram.then_some(Request::Board),
        (said.has("фигуры фигур позици* расстановк* доск* pieces position board") && square.is_none())
            .then(|| Request::Pieces(whose(said))),
        said.has("ничь* draw").then_some(Request::OfferDraw),
        (about_status && square.is_none()).then_some(Request::Status),
    ]
    .into_iter()
    .find_map(|request| request)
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
