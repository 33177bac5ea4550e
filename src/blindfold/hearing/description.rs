//! The grammar of a move: from a reading's tokens to what they say about the piece, the squares and the rest.

use shakmaty::{CastlingSide, Color, File, Rank, Role};

use super::spot::{Placed, Spot, spots};
use super::tokens::{Case, Direction, Token, Which};

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Description {
    pub castles: bool,
    /// Which of two pieces, or the side to castle on.
    pub which: Option<Which>,
    pub mover: Option<Role>,
    /// The mover may be any piece, though a bare square usually means a pawn: "block on e2".
    pub is_any_piece: bool,
    pub blocks: bool,
    pub from: Spot,
    pub to: Spot,
    pub direction: Option<Direction>,
    /// The second of two directions, as in "up and to the left".
    pub second_direction: Option<Direction>,
    pub steps: Option<u32>,
    pub takes: bool,
    pub trades: bool,
    pub victim: Option<Role>,
    pub en_passant: bool,
    pub promotes: bool,
    pub promotion: Option<Role>,
    pub checks: bool,
    pub mates: bool,
    /// The words give the moving piece to the opponent, or the captured piece to the mover.
    pub is_foreign: bool,
}

impl Description {
    pub fn wing(&self) -> Option<CastlingSide> {
        if let Some(Which::Wing(side)) = self.which { Some(side) } else { None }
    }
}

/// The moves that the tokens may describe when `side` is to move: none if they name no move, and two if a named piece
/// could be either the victim or the promotion.
pub fn describe(tokens: &[Token], side: Color) -> Vec<Description> {
    outline(tokens, side).into_iter().filter_map(complete).collect()
}

/// As [`describe`], but with only what was said, however little that is.
pub fn outline(tokens: &[Token], side: Color) -> Vec<Description> {
    let is_foreign = names_the_other_side(tokens, side);
    let tokens: Vec<Token> =
        tokens.iter().copied().filter(|token| !matches!(token, Token::Owner(_) | Token::Unknown)).collect();
    if tokens.contains(&Token::Castles) || tokens.contains(&Token::Zero) {
        return castling(&tokens).map(|said| Description { is_foreign, ..said }).into_iter().collect();
    }
    let Some((said, unclear)) = ordinary_move(&tokens) else { return Vec::new() };
    let said = Description { is_foreign, ..said };
    let as_victim = unclear.then_some(Description { victim: said.promotion, promotion: None, ..said });
    as_victim.into_iter().chain([Description { promotes: said.promotes || said.promotion.is_some(), ..said }]).collect()
}

/// Whether a piece is given to the wrong side. An owner such as "my" applies to the next piece, and only the captured
/// piece may be the opponent's.
fn names_the_other_side(tokens: &[Token], side: Color) -> bool {
    let is_capture = |token: &Token| matches!(token, Token::Takes | Token::Trades);
    tokens.iter().enumerate().any(|(index, token)| {
        let Token::Owner(whose) = token else { return false };
        let (before, after) = tokens.split_at(index);
        let case = after.iter().find_map(|token| if let Token::Piece(_, case) = token { Some(*case) } else { None });
        let is_tool = before.contains(&Token::With) || case == Some(Case::Instrumental);
        let is_taken = before.iter().any(is_capture) && case != Some(Case::Nominative)
            || case == Some(Case::Accusative) && tokens.iter().any(is_capture);
        let is_carried = tokens.contains(&Token::Trades) || case.is_none();
        if whose.color(side) == Some(side) { is_taken && !is_tool && !is_carried } else { !is_taken || is_tool }
    })
}

/// Which piece or wing the tokens pick out: "long", "left", "queen's", "queen side", or the "king" of "king pawn".
pub fn which(tokens: &[Token]) -> Option<Which> {
    (0..tokens.len()).find_map(|index| match tokens[index] {
        Token::Which(which) => Some(which),
        Token::Piece(role, _) if names_a_wing(tokens, index) => {
            Some(Which::Wing(CastlingSide::from_king_side(role == Role::King)))
        }
        _ => None,
    })
}

fn names_a_wing(tokens: &[Token], index: usize) -> bool {
    let is_minor = |role| !matches!(role, Role::King | Role::Queen);
    match tokens[index..] {
        [Token::Piece(role, _), ..] if is_minor(role) => false,
        [_, Token::Side, ..] => true,
        // "The pawn in front of the king".
        _ if index > 1 && matches!(tokens[index - 2..index], [Token::Piece(Role::Pawn, _), Token::From]) => true,
        [Token::Piece(_, Case::Plain), Token::Piece(role, Case::Plain), ..] => {
            is_minor(role) && !tokens[..index].iter().any(|token| matches!(token, Token::Takes | Token::Trades))
        }
        _ => tokens.contains(&Token::Side) && tokens.contains(&Token::Castles),
    }
}

fn castling(tokens: &[Token]) -> Option<Description> {
    // «Перед рокировкой» ("before castling") does not ask to castle.
    if tokens.starts_with(&[Token::From, Token::Castles]) {
        return None;
    }
    // Back-rank squares may be named too: "castle e1 g1".
    let mut places = spots(tokens).into_iter().rev().map(|placed| placed.spot);
    let is_home = |spot: Spot| spot.file.is_some() && matches!(spot.rank, Some(Rank::First | Rank::Eighth));
    let has_squares = tokens.contains(&Token::Castles) && places.clone().all(is_home);
    let is_essential = |token: &&Token| match token {
        Token::Rank(_) | Token::File(_) => !has_squares,
        other => matches!(other, Token::Zero | Token::Takes | Token::Trades | Token::Steps(_)),
    };
    let which = match tokens.iter().filter(is_essential).collect::<Vec<_>>()[..] {
        [] => which(tokens),
        [Token::Zero | Token::Rank(Rank::Second), Token::Zero] => Some(Which::Wing(CastlingSide::KingSide)),
        [Token::Zero, Token::Zero, Token::Zero] | [Token::Rank(Rank::Third), Token::Zero] => {
            Some(Which::Wing(CastlingSide::QueenSide))
        }
        _ => return None,
    };
    let [to, from] = std::array::from_fn(|_| places.next().filter(|_| has_squares).unwrap_or_default());
    let direction = direction(tokens);
    let said = Description { castles: true, which, direction, from, to, ..Description::default() };
    (direction != Some(Direction::Back)).then_some(said)
}

fn directions(tokens: &[Token]) -> impl Iterator<Item = Direction> {
    tokens.iter().filter_map(|token| if let Token::Towards(direction) = token { Some(*direction) } else { None })
}

fn direction(tokens: &[Token]) -> Option<Direction> {
    directions(tokens).next()
}

/// Any move but castling. The flag says that the piece read as the promotion could equally be the victim.
fn ordinary_move(tokens: &[Token]) -> Option<(Description, bool)> {
    let position = |wanted| tokens.iter().position(|&token| token == wanted);
    let takes_at = position(Token::Takes);
    let promotes_at = position(Token::Promotes);
    let trades = tokens.contains(&Token::Trades);
    let en_passant = tokens.contains(&Token::EnPassant);
    let mut said = Description {
        takes: takes_at.is_some() || en_passant || trades,
        trades,
        en_passant,
        promotes: promotes_at.is_some(),
        checks: tokens.contains(&Token::Check),
        mates: tokens.contains(&Token::Mate),
        which: which(tokens),
        direction: direction(tokens).or(position(Token::Push).map(|_| Direction::Forward)),
        second_direction: directions(tokens).last().filter(|&last| Some(last) != direction(tokens)),
        blocks: tokens.contains(&Token::Blocks),
        is_any_piece: tokens.contains(&Token::AnyPiece) || direction(tokens) == Some(Direction::Back),
        steps: tokens.iter().find_map(|token| if let Token::Steps(steps) = token { Some(*steps) } else { None }),
        ..Description::default()
    };
    let target_at = place_spots(&mut said, tokens, takes_at)?;
    let ends_on_last_rank = matches!(said.to.rank, Some(Rank::First | Rank::Eighth)) || said.to.is_file();

    let mut pieces: Vec<(usize, Role, Case)> = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        if let Token::Piece(role, case) = token
            && !names_a_wing(tokens, index)
        {
            let is_tool = index > 0 && tokens[index - 1] == Token::With;
            pieces.push((index, role, if is_tool { Case::Instrumental } else { case }));
        }
    }
    // A piece in the instrumental case is the mover wherever it stands in the phrase, so it goes first.
    pieces.sort_by_key(|&(index, _, case)| case != Case::Instrumental || promotes_at.is_some_and(|at| at < index));
    // «Ферзём ферзя» and «конь на слона» are captures without a verb.
    said.takes |= match pieces[..] {
        [(_, role, Case::Instrumental), (.., Case::Accusative)] => role != Role::Pawn || !ends_on_last_rank,
        [(.., Case::Nominative), (at, _, Case::Accusative)] => tokens[at - 1] == Token::To && target_at.is_none(),
        _ => false,
    };
    let mut unclear = false;
    for (index, role, case) in pieces {
        let is_after = |place: Option<usize>| place.is_some_and(|place| place < index);
        let may_promote =
            matches!(said.mover, None | Some(Role::Pawn)) && case != Case::Instrumental && role != Role::Pawn;
        let is_object = !trades && (case == Case::Accusative || case == Case::Plain && is_after(takes_at));
        let slot = if is_after(promotes_at) && role != Role::Pawn && !(is_object && takes_at > promotes_at) {
            &mut said.promotion
        } else if may_promote
            && promotes_at.is_none()
            && (is_after(target_at) && ends_on_last_rank
                || said.victim.is_some() && (said.mover.is_some() || case == Case::Accusative)
                || said.mover.is_some() && !said.takes && (target_at.is_none() || ends_on_last_rank))
        {
            unclear = said.takes && said.victim.is_none() && case == Case::Accusative;
            &mut said.promotion
        } else if said.mover.is_some() || said.takes && is_object {
            &mut said.victim
        } else {
            &mut said.mover
        };
        if slot.replace(role).is_some() {
            return None;
        }
    }
    // "Trade queens" names both pieces at once.
    if trades && said.victim.is_none() && said.to.square().is_none() {
        said.victim = said.mover;
    }
    Some((said, unclear))
}

/// Sets `from` and `to`, and returns the target's index among the tokens, if there is a target. The outer `None` means
/// that more than two places are named.
fn place_spots(said: &mut Description, tokens: &[Token], takes_at: Option<usize>) -> Option<Option<usize>> {
    let is_origin =
        |placed: &Placed| placed.marker == Some(Token::From) || tokens[..placed.index].contains(&Token::With);
    let (from, to) = match spots(tokens)[..] {
        [] => (None, None),
        [only] => {
            let opens_the_phrase = only.marker == Some(Token::To) && only.index == 1;
            let precedes_capture = takes_at.is_some_and(|at| only.index < at) && !opens_the_phrase;
            // «Начнём с е четыре» names no origin, and "the e4 pawn forward" no target.
            let is_whole = tokens.len() == only.index + 2 && only.index == 1 && only.spot.square().is_some();
            let is_led = tokens[only.index..].iter().any(|token| matches!(token, Token::Towards(_) | Token::Steps(_)));
            let owns_piece = matches!(tokens.last(), Some(Token::Piece(..))) && tokens.contains(&Token::Push);
            let is_course = !said.takes && (is_led || owns_piece || only.spot.is_file() && said.direction.is_some());
            let is_target = only.marker == Some(Token::To) && only.spot.square().is_some() && said.steps.is_none();
            let is_pawns_file = only.spot.is_file() && only.marker != Some(Token::To) && said.promotes;
            if only.marker == Some(Token::From) && !is_whole
                || precedes_capture
                || is_course && !is_target
                || is_pawns_file
            {
                (Some(only), None)
            } else {
                (None, Some(only))
            }
        }
        [first, second] if is_origin(&second) && !is_origin(&first) => (Some(second), Some(first)),
        [first, second] => (Some(first), Some(second)),
        _ => return None,
    };
    (said.from, said.to) =
        (from.map_or_else(Spot::default, |placed| placed.spot), to.map_or_else(Spot::default, |placed| placed.spot));
    Some(to.map(|placed| placed.index))
}

/// Supplies the pawn that notation leaves out, and refuses what says too little to be a move.
pub fn complete(mut said: Description) -> Option<Description> {
    if said.castles {
        return Some(said);
    }
    let (from, to) = (said.from, said.to);
    let files_apart = from.file.zip(to.file).map(|(from, to)| from.distance(to));
    // Two files alone, as in `ed`, are a capture only for a pawn, so "bed" is not a bishop's move.
    let is_file_to_file =
        from.is_file() && to.is_file() && files_apart == Some(1) && matches!(said.mover, None | Some(Role::Pawn));
    let lost_a_file = from.square().is_some() && to.rank.is_some();
    let names_an_act = (said.takes || said.promotes || said.blocks) && (to.rank.is_none() || said.mover.is_some());
    let is_unplaced = to == Spot::default();
    let gives_check = (said.checks || said.mates) && is_unplaced;
    let names_mover = said.mover.is_some() || from.file.is_some();
    let names_a_course = (said.direction.is_some() || said.steps.is_some()) && is_unplaced && names_mover;
    if !(to.square().is_some() || is_file_to_file || lost_a_file || names_an_act || gives_check || names_a_course) {
        return None;
    }
    if said.mover.is_none()
        && from.square().is_none()
        && (from.is_file() || !said.takes && !gives_check && !said.is_any_piece && !said.blocks)
    {
        said.mover = Some(Role::Pawn);
        if files_apart.is_some_and(|distance| distance > 1) {
            return None;
        }
    }
    // The king's pawn is the e-pawn, and the queen's the d-pawn.
    if let (Some(Role::Pawn), Some(wing), None) = (said.mover, said.wing(), from.file.or(to.file)) {
        said.from.file = Some(if wing.is_king_side() { File::E } else { File::D });
    }
    Some(said)
}
