//! Ladya's answers in English.

use shakmaty::{Color, Piece, Role, Square};

use super::{announced, as_verb, counted, effect, name, record, side};
use crate::blindfold::message::{Answer, Area, Grade, Kind, Lead, Man, Played, Trouble};
use crate::blindfold::obstacle::Obstacle;
use crate::blindfold::speech::{by_role, capitalised, list};

const HELP: &str = "Say a move: \"e4\", \"knight to f3\", \"bishop takes knight\", \"castle short\", or in notation. \
    To correct it: \"no, I meant d4\", \"take back\".\n\
    If you lose track, say \"I'm lost\", or ask: \"what is on e4\", \"where are my knights\", \"position\", \"board\", \
    \"last moves\", \"say again\".\n\
    For the game: \"hint\", \"new game\", \"play black\", \"level 5\", \"rating 1200\", \"draw\", \"resign\", \
    \"exit\".";
const MORE_HELP: &str = "About the position: \"what attacks e4\", \"what is hanging\", \"what are you threatening\", \
    \"where can my queen go\", \"who is ahead\", \"what if I play d4\", \"was that a good move\", and after a \
    game \"lessons\".\n\
    To check yourself: \"my bishop is on c4\", \"what is on the e-file\", \"the whole game\", \"what has been \
    captured\".\n\
    To train your memory: \"quiz me\", \"quiz every 5 moves\", \"quiz off\". For shorter replies: \"be brief\".";

pub fn say(answer: &Answer) -> String {
    match answer {
        Answer::Yes => "Yes.".into(),
        Answer::No => "No.".into(),
        Answer::Help => HELP.into(),
        Answer::MoreHelp => MORE_HELP.into(),
        Answer::Illegal(obstacle) => format!("That is not legal: {}.", reason(*obstacle)),
        Answer::OnSquare(square, None) => format!("There is nothing on {square}."),
        Answer::OnSquare(square, Some(piece)) => format!("There is a {}.", coloured((*square, *piece))),
        Answer::Located(piece, squares) if squares.is_empty() => {
            format!("{} has no {}s.", side(piece.color), name(piece.role))
        }
        Answer::Located(piece, squares) => format!("{} {}.", side(piece.color), placed(piece.role, squares)),
        Answer::Pieces(color, board) => {
            let kinds: Vec<String> = by_role(board, *color).map(|(role, squares)| placed(role, &squares)).collect();
            format!("{}: {}.", side(*color), kinds.join("; "))
        }
        Answer::Diagram(_, board) => Color::ALL.map(|color| say(&Answer::Pieces(color, board.clone()))).join(" "),
        Answer::Within(area, men) if men.is_empty() => format!("There is nothing {}.", within(*area)),
        Answer::Within(area, men) => {
            format!("{}: {}.", capitalised(&within(*area)), list(men.iter().copied().map(coloured), "and"))
        }
        Answer::Count(color, role, count) => {
            format!("{} has {}.", side(*color), counted(*count, role.map_or("piece", name)))
        }
        Answer::Losses(color, losses) => {
            let lost = Role::ALL.into_iter().rev().filter(|&role| losses[role] > 0);
            let lost = list(lost.map(|role| counted(losses[role].into(), name(role))), "and");
            format!("{} has lost {}.", side(*color), if lost.is_empty() { "nothing" } else { &lost })
        }
        Answer::MoveNumber(number) => format!("It is move {number}."),
        Answer::Moves(moves) if moves.is_empty() => "No moves have been made.".into(),
        Answer::Moves(moves) => record(moves),
        Answer::NumberedMoves(moves) => {
            let one = |pair: &[Played]| format!("Move {}. {}", pair[0].number, record(pair));
            moves.chunk_by(|first, second| first.number == second.number).map(one).collect::<Vec<_>>().join(" ")
        }
        Answer::NoSuchMove { since: None } => "No such move has been played.".into(),
        Answer::NoSuchMove { since: Some(number) } => {
            format!("No such move has been played since move {number}, where my record begins.")
        }
        Answer::Bearing { on, occupant, side, men } => bearing(*on, *occupant, *side, men),
        Answer::Reaching { man, defends, men } => {
            let verb = if *defends { "defends" } else { "attacks" };
            format!("The {} {verb} {}.", coloured(*man), if men.is_empty() { "no piece".into() } else { the(men) })
        }
        Answer::Troubled(trouble, color, men) => {
            let state = match trouble {
                Trouble::Attacked => "under attack",
                Trouble::Hanging => "hanging",
                Trouble::Undefended => "undefended",
                Trouble::Pinned => "pinned to the king",
            };
            match men.len() {
                0 => format!("{} has nothing {state}.", side(*color)),
                1 => format!("The {} is {state}.", coloured(men[0])),
                _ => format!("{} has these {state}: {}.", side(*color), the(men)),
            }
        }
        Answer::Check(color, men) if men.is_empty() => format!("{} is not in check.", side(*color)),
        Answer::Check(color, men) => format!("{} is in check from {}.", side(*color), the(men)),
        Answer::Destinations(man, squares) if squares.is_empty() => format!("The {} has no moves.", coloured(*man)),
        Answer::Destinations(man, squares) => {
            format!("The {} can go to {}.", coloured(*man), list(squares.iter().map(Square::to_string), "or"))
        }
        Answer::Choices(kind, color, moves) => choices(*kind, *color, moves),
        Answer::Hint(played) => format!("I would {}{}.", as_verb(played.legal), effect(played)),
        Answer::Verdict { played, grade, reply, better } => {
            let mut text = format!("{}: {}.", capitalised(&announced(played, false)), graded(*grade));
            text.extend(reply.map(|reply| format!(" The best reply: {}.", announced(&reply, false))));
            text.extend(better.map(|better| format!(" It was better to {}.", as_verb(better.legal))));
            text
        }
        Answer::Lesson {
            played,
            grade,
            punishment,
            better,
            finders: [(share, rating), (stronger_share, stronger)],
        } => {
            let mut text = format!("At move {} it was {} to {}.", played.number, graded(*grade), as_verb(played.legal));
            text.extend(punishment.map(|reply| format!(" I could then {}{}.", as_verb(reply.legal), effect(&reply))));
            text + &format!(
                " It was better to {}{}. A good move is found there by {share}% of people rated {rating}, and \
                {stronger_share}% of those rated {stronger}.",
                as_verb(better.legal),
                effect(better)
            )
        }
        Answer::NoLessons => "I found no costly move that a slightly stronger player would have avoided.".into(),
        Answer::Standing(None) => "The position is about equal.".into(),
        Answer::Standing(Some((color, lead))) => {
            let state = match lead {
                Lead::Slight => "is a little better",
                Lead::Clear => "is clearly better",
                Lead::Winning => "is winning",
                Lead::Mating => "can force mate",
            };
            format!("{} {state}.", side(*color))
        }
        Answer::Material(None) => "Material is even.".into(),
        Answer::Material(Some((color, pawns))) => {
            format!("In material {} is ahead by {}.", side(*color), counted(*pawns, "point"))
        }
    }
}

fn coloured((square, piece): Man) -> String {
    format!("{} {} on {square}", piece.color, name(piece.role))
}

fn the(men: &[Man]) -> String {
    list(men.iter().map(|(square, piece)| format!("the {} on {square}", name(piece.role))), "and")
}

fn placed(role: Role, squares: &[Square]) -> String {
    let ending = if squares.len() > 1 { "s" } else { "" };
    format!("{}{ending} on {}", name(role), list(squares.iter().map(Square::to_string), "and"))
}

fn within(area: Area) -> String {
    match area {
        Area::File(file) => format!("on the {file}-file"),
        Area::Rank(rank) => {
            let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
            format!("on the {} rank", ordinals[rank as usize])
        }
        Area::Diagonal(left, right) => format!("on the diagonal from {left} to {right}"),
        Area::Around(square) => format!("next to {square}"),
    }
}

fn bearing(on: Square, occupant: Option<Piece>, color: Color, men: &[Man]) -> String {
    let Some(piece) = occupant else {
        let by = if men.is_empty() { "nothing".into() } else { the(men) };
        return format!("{} attacks {on} with {by}.", side(color));
    };
    let (subject, state) = (coloured((on, piece)), if piece.color == color { "defended" } else { "attacked" });
    if men.is_empty() {
        format!("The {subject} is not {state}.")
    } else {
        format!("The {subject} is {state} by {}.", the(men))
    }
}

fn choices(kind: Kind, color: Color, moves: &[Played]) -> String {
    if moves.is_empty() {
        let none = match kind {
            Kind::Legal => "no such move",
            Kind::Captures => "nothing to take",
            Kind::Checks => "no checks",
            Kind::Mates => "no mate in one",
            Kind::Threats => "no direct threat",
        };
        return format!("{} has {none}.", side(color));
    }
    let verb = if kind == Kind::Threats { "threatens to" } else { "can" };
    let moves: Vec<String> = moves.iter().map(|played| as_verb(played.legal) + effect(played)).collect();
    format!("{} {verb} {}.", side(color), moves.join(", or "))
}

fn graded(grade: Grade) -> &'static str {
    match grade {
        Grade::Best => "the best move that I see",
        Grade::Good => "a good move",
        Grade::Inaccuracy => "an inaccuracy",
        Grade::Mistake => "a mistake",
        Grade::Blunder => "a blunder",
    }
}

fn reason(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NoSuchPiece(role, Some(square)) => format!("you have no {} on {square}", role.map_or("piece", name)),
        Obstacle::NoSuchPiece(role, None) => format!("you have no such {}", role.map_or("piece", name)),
        Obstacle::OutOfReach(role, square) => format!("no {} of yours can get to {square}", name(role)),
        Obstacle::OwnPieceThere(square) => format!("your own piece is on {square}"),
        Obstacle::Blocked(square) => format!("the way is blocked on {square}"),
        Obstacle::NothingToTake => "there is nothing to take".into(),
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
