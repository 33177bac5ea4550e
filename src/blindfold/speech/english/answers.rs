//! Ladya's answers in English.

use shakmaty::{Color, Piece, Role, Square};

use super::{announced, as_verb, counted, effect, name, record, side};
use crate::blindfold::message::{Answer, Area, Kind, Lead, Man, Played, Trouble};
use crate::blindfold::obstacle::Obstacle;
use crate::blindfold::speech::{Judged, by_role, capitalised, finders, list, spelt};
use crate::language::Language;

const HELP: &str = "Say a move: \"e4\", \"knight to f3\", \"bishop takes knight\", \"castle short\", or in notation. \
    To correct it: \"no, I meant d4\", \"undo\", \"redo\".\n\
    If you lose track, say \"I'm lost\", or ask: \"what is on e4\", \"where are my knights\", \"position\", \"board\", \
    \"last moves\", \"say again\", \"spell that\".\n\
    For the game: \"hint\", \"new game\", \"play black\", \"level 5\", \"rating 1200\", \"draw\", \"resign\", \
    \"exit\".";
const MORE_HELP: &str = "About the position: \"what attacks e4\", \"what is hanging\", \"what are you threatening\", \
    \"where can my queen go\", \"who is ahead\", \"what if I play d4\", \"was that a good move\", and after a \
    game \"lessons\".\n\
    To check yourself: \"my bishop is on c4\", \"what is on the e-file\", \"the whole game\", \"what has been \
    captured\".\n\
    To train your memory: \"quiz me\", \"quiz every 5 moves\", \"quiz off\". Also \"be brief\" and \
    \"confirm every move\".";
const GRADES: [&str; 5] = ["the best move that I see", "a good move", "an inaccuracy", "a mistake", "a blunder"];
const FILE_NAMES: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];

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
        Answer::NoSuchMove(None) => "No such move has been played.".into(),
        Answer::NoSuchMove(Some(number)) => {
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
                Trouble::Doubled => "doubled",
                Trouble::Isolated => "isolated",
                Trouble::Passed => "passed",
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
        Answer::Forecast(verdict) => {
            let Judged { played, grade, reason, reply, .. } = Judged::new(verdict, Language::English, false);
            let reply =
                reply.map(|reply| format!(" The best reply: {}.", announced(&reply, false))).unwrap_or_default();
            format!("{}: {}.{reason}{reply}", capitalised(&announced(&played, false)), GRADES[grade])
        }
        Answer::Verdict(verdict) => {
            let Judged { played, grade, reason, better, .. } = Judged::new(verdict, Language::English, false);
            let better =
                better.map(|better| format!(" It was better to {}.", as_verb(better.legal))).unwrap_or_default();
            format!("Move {}, {}: {}.{reason}{better}", played.number, announced(&played, false), GRADES[grade])
        }
        Answer::Odds(odds) => {
            let [own, stronger] = finders(odds).map(|(percent, rating)| format!("{percent}% of people rated {rating}"));
            format!("A good move is found there by {own}, and {stronger}.")
        }
        Answer::Spelt(legal) => {
            let [from, to] = spelt(*legal, FILE_NAMES);
            format!("{} from {from} to {to}.", capitalised(name(legal.role())))
        }
        Answer::Opening(None) => "I know no name for this opening.".into(),
        Answer::Opening(Some(opening)) => format!("{}, {}.", opening.name(Language::English), opening.eco),
        Answer::Shade(square) => format!("{square} is a {} square.", if square.is_light() { "light" } else { "dark" }),
        Answer::Route(role, way) if way.is_empty() => format!("The {} has no way there.", name(*role)),
        Answer::Route(role, way) => {
            format!("The {} goes {}.", name(*role), list(way.iter().map(Square::to_string), "and"))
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
    let subject = coloured((on, piece));
    let state = if piece.color == color { "defended" } else { "attacked" };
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
