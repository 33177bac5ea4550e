//! Ladya's English.

use shakmaty::{CastlingSide, Color, Move, Role, Square};

use super::{MOST_CHOICES_READ, by_role, list};
use crate::blindfold::message::{Message, Played};
use crate::blindfold::obstacle::Obstacle;
use crate::blindfold::sitting::{Ending, Opponent};

const HELP: &str = "Say a move: \"e4\", \"knight to f3\", \"bishop takes knight\", \"castle short\", or in notation.\n\
    If you lose track, ask: \"what is on e4\", \"where are my knights\", \"my pieces\", \"position\", \"board\", \
    \"repeat\", \"last moves\", \"what has been captured\".\n\
    For the game: \"take back\", \"hint\", \"new game\", \"play black\", \"level 5\", \"rating 1200\", \"resign\", \"exit\".\n\
    To train your memory: \"quiz me\", \"quiz every 5 moves\", \"quiz off\".";

pub fn say(message: &Message) -> String {
    match message {
        Message::Welcome => "Let's play blindfold chess. Say \"help\" at any time.".into(),
        Message::Help => HELP.into(),
        Message::Goodbye => "Goodbye.".into(),
        Message::NoDrawOffers => "I play on. A draw comes only by the rules.".into(),
        Message::MayCastle(moves) => {
            format!("Yes, you may play: {}.", list(moves.iter().map(|&legal| spoken(legal)), "or"))
        }
        Message::NotUnderstood { asks_again: true } => "I did not understand.".into(),
        Message::NotUnderstood { asks_again: false } => {
            "I did not understand. Name a move, such as \"knight to f3\", or say \"help\".".into()
        }
        Message::AsYouWere => "All right.".into(),
        Message::NewGame(color, opponent) => format!("New game. {}", sides(*color, *opponent)),
        Message::Resumed(color, opponent) => format!("We go on with our game. {}", sides(*color, *opponent)),
        Message::Status(color, opponent) => sides(*color, *opponent),
        #[cfg(feature = "alice")]
        Message::DamagedState => "The saved game is damaged, and I cannot go on with it.".into(),
        Message::OfferNewGame => "Shall we start a new game?".into(),
        Message::YourTurn { in_check: false } => "Your move.".into(),
        Message::YourTurn { in_check: true } => "Your move, and you are in check.".into(),
        Message::YourMove(played) => format!("You: {}.", with_effect(played)),
        Message::MyMove(played) => format!("Ladya: {}.", with_effect(played)),
        Message::Hint(played) => format!("I would play {}.", with_effect(played)),
        #[cfg(feature = "alice")]
        Message::BareMove(legal) => spoken(*legal),
        Message::DidYouMean(legal) => format!("Do you want to play {}?", spoken(*legal)),
        Message::WhichMove(moves) if moves.len() > MOST_CHOICES_READ => {
            "Several moves fit. Name the piece and its square.".into()
        }
        Message::WhichMove(moves) => format!("Which move: {}?", list(moves.iter().map(|&legal| spoken(legal)), "or")),
        Message::WhichPromotion => "Promote to which piece: queen, rook, bishop or knight?".into(),
        Message::Illegal(obstacle) => format!("That is not legal: {}.", reason(*obstacle)),
        Message::ConfirmResignation => "Do you really want to resign?".into(),
        Message::Ended { ending, player } => result(*ending, *player).into(),
        Message::GameIsOver => "The game is over.".into(),
        Message::Streak { moves, best } => {
            format!("You lasted {} without a peek or an illegal move. Your best is {best}.", counted(*moves, "move"))
        }
        Message::TakenBack(moves) => format!("Taken back. {}", record(moves)),
        Message::NothingToTakeBack => "There is no move to take back.".into(),
        Message::LastMoves(moves) if moves.is_empty() => "No moves have been made.".into(),
        Message::LastMoves(moves) => record(moves),
        Message::OutOfRange => "Levels run from 1 to 20, and ratings from 400 to 2800.".into(),
        Message::OnSquare(square, None) => format!("There is nothing on {square}."),
        Message::OnSquare(square, Some(piece)) => {
            format!("There is a {} {} on {square}.", piece.color, name(piece.role))
        }
        Message::Located(piece, squares) if squares.is_empty() => {
            format!("{} has no {}s.", side(piece.color), name(piece.role))
        }
        Message::Located(piece, squares) => format!("{} {}.", side(piece.color), placed(piece.role, squares)),
        Message::Pieces(color, board) => {
            let kinds: Vec<String> = by_role(board, *color).map(|(role, squares)| placed(role, &squares)).collect();
            format!("{}: {}.", side(*color), kinds.join("; "))
        }
        Message::Diagram(_, board) => Color::ALL.map(|color| say(&Message::Pieces(color, board.clone()))).join(" "),
        Message::Losses(color, losses) => {
            let lost = Role::ALL.into_iter().rev().filter(|&role| losses[role] > 0);
            let lost = list(lost.map(|role| counted(losses[role].into(), name(role))), "and");
            format!("{} has lost {}.", side(*color), if lost.is_empty() { "nothing" } else { &lost })
        }
        Message::AskWhere { is_players, role, wing } => {
            let wing = wing.map_or("", |wing| if wing.is_king_side() { "king's " } else { "queen's " });
            format!("From memory: where is {} {wing}{}?", if *is_players { "your" } else { "my" }, name(*role))
        }
        Message::AskWhat(square) => format!("From memory: what is on {square}?"),
        Message::Correct => "Right.".into(),
        Message::Wrong => "No.".into(),
        Message::QuizEvery(0) => "I will ask no more questions.".into(),
        Message::QuizEvery(1) => "I will ask a question after every move.".into(),
        Message::QuizEvery(moves) => format!("I will ask a question every {moves} moves."),
    }
}

fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

fn counted(count: u16, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn placed(role: Role, squares: &[Square]) -> String {
    format!(
        "{}{} on {}",
        name(role),
        if squares.len() > 1 { "s" } else { "" },
        list(squares.iter().map(Square::to_string), "and")
    )
}

fn sides(color: Color, opponent: Opponent) -> String {
    let scale = if matches!(opponent, Opponent::Level(_)) { "level" } else { "rating" };
    format!("You are {}, and I play at {scale} {}.", side(color), opponent.number())
}

fn spoken(legal: Move) -> String {
    let (mover, from, to) = (name(legal.role()), legal.from().unwrap_or(legal.to()), legal.to());
    let promotion = legal.promotion().map(|role| format!(", promoting to a {}", name(role))).unwrap_or_default();
    match (legal.castling_side(), legal.capture()) {
        (Some(CastlingSide::KingSide), _) => "castles kingside".into(),
        (Some(CastlingSide::QueenSide), _) => "castles queenside".into(),
        _ if legal.is_en_passant() => format!("pawn from {from} takes en passant on {to}"),
        (None, Some(victim)) => format!("{mover} from {from} takes {} on {to}{promotion}", name(victim)),
        (None, None) => format!("{mover} from {from} to {to}{promotion}"),
    }
}

fn with_effect(played: &Played) -> String {
    spoken(played.legal)
        + if played.mates {
            ", checkmate"
        } else if played.checks {
            ", check"
        } else {
            ""
        }
}

fn record(moves: &[Played]) -> String {
    moves.iter().map(|played| format!("{}: {}.", side(played.color), with_effect(played))).collect::<Vec<_>>().join(" ")
}

fn reason(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NoSuchPiece(role, Some(square)) => format!("you have no {} on {square}", role.map_or("piece", name)),
        Obstacle::NoSuchPiece(role, None) => format!("you have no such {}", role.map_or("piece", name)),
        Obstacle::OutOfReach(role, square) => format!("no {} of yours can get to {square} that way", name(role)),
        Obstacle::OwnPieceThere(square) => format!("your own piece is on {square}"),
        Obstacle::Blocked(square) => format!("the way is blocked on {square}"),
        Obstacle::NothingToTake => "there is nothing to take that way".into(),
        Obstacle::OtherVictim(role, square) => format!("the piece on {square} is a {}", name(role)),
        Obstacle::Pinned(role, square) => format!("the {} on {square} is pinned to your king", name(role)),
        Obstacle::InCheck => "your king is in check".into(),
        Obstacle::KingWouldBeAttacked => "your king would be in check there".into(),
        Obstacle::BadPromotion => "a pawn promotes on the last rank, to a queen, rook, bishop or knight".into(),
        Obstacle::NoCastlingRight => "the right to castle there is lost".into(),
        Obstacle::CastlingThroughCheck => "the king would cross or land on an attacked square".into(),
        Obstacle::NoSuchMove => "no piece of yours can make that move".into(),
    }
}

fn result(ending: Ending, player: Color) -> &'static str {
    match ending {
        Ending::Checkmate { winner } if winner == player => "You win. Well played!",
        Ending::Checkmate { .. } => "I win.",
        Ending::Resignation { .. } => "You resigned, so I win.",
        Ending::Stalemate => "Stalemate: a draw.",
        Ending::Repetition => "A draw by threefold repetition.",
        Ending::FiftyMoves => "A draw by the fifty-move rule.",
        Ending::InsufficientMaterial => "A draw: there is insufficient material to mate.",
    }
}
