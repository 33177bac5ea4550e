//! Ladya's English.

mod answers;

use shakmaty::{CastlingSide, Color, Move, Role};

use super::{Character, MOST_CHOICES_READ, list};
use crate::blindfold::message::{Change, Message, Played};
use crate::board::Draw;
use crate::language::Language;
use crate::session::{Ending, Guide, Opponent};
use crate::skill::Style;

pub fn say(message: &Message) -> String {
    match message {
        Message::Answer(answer) => answers::say(answer),
        Message::Welcome => "Let's play blindfold chess. Say \"help\" at any time.".into(),
        Message::Goodbye => "Goodbye.".into(),
        Message::NotUnderstood => "I did not understand.".into(),
        Message::NameAMove => "I did not understand. Name a move, such as \"knight to f3\", or say \"help\".".into(),
        Message::GoOn => "Go on.".into(),
        Message::Restored => "Restored.".into(),
        Message::JustClose => "Your game is saved, so you can just close the page.".into(),
        Message::NotPlayed => "It is my move, so that was not played.".into(),
        Message::Warning(verdict) => super::warning(verdict, Language::English, false),
        Message::MyTurn => "It is my move.".into(),
        Message::IfUnderstood => "If I understand your question:".into(),
        Message::More => "Say \"next\" for more.".into(),
        Message::NoMore => "That is all.".into(),
        Message::TakeYourTime => "Take your time.".into(),
        Message::AsYouWere => "All right.".into(),
        Message::NewGame(color, opponent) => format!("New game. {}", sides(*color, *opponent)),
        Message::Resumed(color, opponent) => format!("We go on with our game. {}", sides(*color, *opponent)),
        Message::Status(color, opponent) => sides(*color, *opponent),
        Message::Character(style) => super::character(*style, Language::English)
            .map_or_else(String::new, |Character { name, line }| format!("I play as {name}. {line}")),
        Message::Imitating(name) => format!("I play like {name}."),
        Message::Faceless => "Levels 1, 2 and 20 have no style, and imitate nobody.".into(),
        Message::FaceLost => {
            "My copy of the games or the repertoire is lost, so I play without it. Give me the file again.".into()
        }
        Message::KeepingToRepertoire => "I keep to your repertoire.".into(),
        Message::Practising(opening) => format!("Opening practice: {}.", opening.name(Language::English)),
        Message::LeftBook { guide, is_players, known } => left_book(*guide, *is_players, known),
        Message::MayReverse => "If you did not mean that, say \"no\".".into(),
        #[cfg(feature = "alice")]
        Message::DamagedState => "The saved game is damaged, and I cannot go on with it.".into(),
        Message::YourTurn => "Your move.".into(),
        Message::YourTurnInCheck => "Your move, and you are in check.".into(),
        Message::YourMove { played, briefly } => format!("You: {}.", announced(played, *briefly)),
        Message::MyMove { played, briefly } => format!("Ladya: {}.", announced(played, *briefly)),
        #[cfg(feature = "alice")]
        Message::BareMove(legal) => spoken(*legal),
        Message::DidYouMean(legal) => format!("Do you want to {}?", as_verb(*legal)),
        Message::WhichMove(moves) if moves.len() > MOST_CHOICES_READ => {
            "Several moves fit. Name the piece and its square.".into()
        }
        Message::WhichMove(moves) => format!("Which move: {}?", list(moves.iter().map(|&legal| spoken(legal)), "or")),
        Message::WhichPromotion => "Promote to which piece: queen, rook, bishop or knight?".into(),
        Message::WhichCastling => "Castle kingside or queenside?".into(),
        Message::NotYourPiece(color) => format!("You are {}: you move your own pieces and take mine.", side(*color)),
        Message::MoveStands(legal) => format!("Your move stands: {}.", spoken(*legal)),
        Message::Confirm(change) => confirmation(*change),
        Message::DrawDeclined => "No draw yet, thank you.".into(),
        Message::PlayingOn => "I play on.".into(),
        Message::Ended(ending, player) => result(*ending, *player).into(),
        Message::GameIsOver => "The game is over.".into(),
        Message::MayHearLessons => "To hear what to learn from this game, say \"lessons\".".into(),
        Message::Streak { moves, best } => {
            format!("You lasted {} without a peek or an illegal move. Your best is {best}.", counted(*moves, "move"))
        }
        Message::TakenBack(moves) => format!("Taken back. {}", record(moves)),
        Message::BackAt(number) => format!("Taken back. We are at move {number} again."),
        Message::CannotTakeBack(0) => "There is no move to take back.".into(),
        Message::CannotTakeBack(1) => "I can take back only one move.".into(),
        Message::CannotTakeBack(moves) => format!("I can take back from 1 to {moves} moves."),
        Message::FlagStands => "A game that has ended on time cannot be taken back.".into(),
        Message::OutOfRange => "Levels run from 1 to 20, and ratings from 400 to 2800.".into(),
        Message::Brevity(true) => "I will be brief.".into(),
        Message::Brevity(false) => "I will say the moves in full.".into(),
        Message::Confirming(true) => "I will ask before I make each of your moves.".into(),
        Message::Confirming(false) => "I will make your moves at once.".into(),
        Message::AskWhere { is_players, role, wing } => {
            let wing = wing.map_or("", |wing| if wing.is_king_side() { "king's " } else { "queen's " });
            format!("From memory: where is {} {wing}{}?", if *is_players { "your" } else { "my" }, name(*role))
        }
        Message::AskWhat(square) => format!("From memory: what is on {square}?"),
        Message::QuizEvery(0) => "I will ask no more questions.".into(),
        Message::QuizEvery(1) => "I will ask a question after every move.".into(),
        Message::QuizEvery(moves) => format!("I will ask a question every {moves} moves."),
    }
}

/// The name and one-line description of a style's character; `None` for the usual style.
pub fn character(style: Style) -> Option<(&'static str, &'static str)> {
    Some(match style {
        Style::Usual => return None,
        Style::Attacker => ("Falcon", "Goes for your king with every piece, and keeps the queens on."),
        Style::Gambiteer => ("Fox", "Gives a pawn for quick play, and sometimes more."),
        Style::Solid => ("Tortoise", "Castles early, guards everything, and waits for your mistake."),
        Style::Trader => ("Magpie", "Trades whatever can be traded, and heads for the ending."),
        Style::Pusher => ("Bison", "Pushes pawns and takes space until you have no room."),
    })
}

fn left_book(guide: Guide, is_players: bool, known: &[Played]) -> String {
    let who = if is_players { "You" } else { "I" };
    let book = if guide == Guide::Theory { "theory" } else { "your repertoire" };
    if known.is_empty() {
        return format!("{who} have left {book}, which ends there.");
    }
    format!("{who} have left {book}, which has {}.", list(known.iter().map(|played| announced(played, true)), "or"))
}

fn confirmation(change: Change) -> String {
    match change {
        Change::NewGame => "Shall we start a new game?".into(),
        Change::Resign => "Do you really want to resign?".into(),
        Change::Draw => "Are you offering a draw?".into(),
        Change::PlayAs(color) => format!("Do you want to play {} from now on?", side(color)),
        Change::Strength => "Shall I change my strength?".into(),
        Change::TakeBack(0 | 1) => "Shall I take back your last move?".into(),
        Change::TakeBack(moves) => format!("Shall I take back your last {moves} moves?"),
        Change::Undo => "Shall I undo the last change?".into(),
        Change::Redo => "Shall I restore what was undone?".into(),
        Change::Replace(legal) => format!("Do you want to take back your last move, and {} instead?", as_verb(legal)),
    }
}

fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

fn wing(side: CastlingSide) -> &'static str {
    if side.is_king_side() { "kingside" } else { "queenside" }
}

fn counted(count: u16, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn sides(color: Color, opponent: Opponent) -> String {
    let scale = if matches!(opponent, Opponent::Level(_)) { "level" } else { "rating" };
    format!("You are {}, and I play at {scale} {}.", side(color), opponent.number())
}

fn promotion(legal: Move) -> String {
    legal.promotion().map(|role| format!(", promoting to a {}", name(role))).unwrap_or_default()
}

/// A move as it is called out.
fn spoken(legal: Move) -> String {
    let mover = name(legal.role());
    let from = legal.from().unwrap_or(legal.to());
    let to = legal.to();
    match (legal.castling_side(), legal.capture()) {
        (Some(side), _) => format!("{} castling", wing(side)),
        _ if legal.is_en_passant() => format!("pawn on {from} takes en passant on {to}"),
        (None, Some(victim)) => format!("{mover} on {from} takes the {} on {to}{}", name(victim), promotion(legal)),
        (None, None) => format!("{mover} from {from} to {to}{}", promotion(legal)),
    }
}

/// A move as it follows "to" or "I would".
fn as_verb(legal: Move) -> String {
    let mover = name(legal.role());
    let from = legal.from().unwrap_or(legal.to());
    let to = legal.to();
    let action = match (legal.castling_side(), legal.capture()) {
        (Some(side), _) => format!("castle {}", wing(side)),
        _ if legal.is_en_passant() => format!("take en passant on {to} with the pawn on {from}"),
        (None, Some(victim)) => format!("take the {} on {to} with the {mover} on {from}", name(victim)),
        (None, None) => format!("move the {mover} from {from} to {to}"),
    };
    action + &promotion(legal)
}

fn effect(played: &Played) -> &'static str {
    match (played.mates, played.checks) {
        (true, _) => ", checkmate",
        (false, true) => ", check",
        (false, false) => "",
    }
}

pub fn announced(played: &Played, briefly: bool) -> String {
    let legal = played.legal;
    let words = if briefly && played.is_unrivalled && !legal.is_castle() && !legal.is_en_passant() {
        let mover = if legal.role() == Role::Pawn && !legal.is_capture() { "" } else { name(legal.role()) };
        format!("{mover}{} {}{}", if legal.is_capture() { " takes" } else { "" }, legal.to(), promotion(legal))
    } else {
        spoken(legal)
    };
    words.trim_start().to_owned() + effect(played)
}

fn record(moves: &[Played]) -> String {
    let one = |played: &Played| format!("{}: {}.", side(played.color), announced(played, false));
    moves.iter().map(one).collect::<Vec<_>>().join(" ")
}

fn result(ending: Ending, player: Color) -> &'static str {
    match ending {
        Ending::Checkmate { winner } if winner == player => "You win. Well played!",
        Ending::Checkmate { .. } => "I win.",
        Ending::Resignation { winner } if winner == player => "I resign. Well played!",
        Ending::Time { winner: None } => "Time is up, and the other side cannot mate: a draw.",
        Ending::Time { winner } if winner == Some(player) => "My time is up, so you win.",
        Ending::Time { .. } => "Your time is up, so I win.",
        Ending::Resignation { .. } => "You resigned, so I win.",
        Ending::Agreement => "I accept: a draw.",
        Ending::ByRule(Draw::Stalemate) => "Stalemate: a draw.",
        Ending::ByRule(Draw::Repetition) => "A draw by threefold repetition.",
        Ending::ByRule(Draw::FiftyMoves) => "A draw by the fifty-move rule.",
        Ending::ByRule(Draw::InsufficientMaterial) => "A draw: there is insufficient material to mate.",
    }
}
