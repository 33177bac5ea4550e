//! The grammar of a move: from a reading's tokens to what they say about the piece, the squares and the rest.

use shakmaty::{Bitboard, CastlingSide, File, Rank, Role, Square};

use super::tokens::{Case, Token};

/// A square, a file, a rank, or by default anywhere.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Spot {
    pub file: Option<File>,
    pub rank: Option<Rank>,
}

impl Spot {
    pub fn square(self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    pub fn squares(self) -> Bitboard {
        self.file.map_or(Bitboard::FULL, Bitboard::from) & self.rank.map_or(Bitboard::FULL, Bitboard::from)
    }

    fn is_file(self) -> bool {
        self.file.is_some() && self.rank.is_none()
    }
}

/// A spot, with its place among the tokens and the token before it.
#[derive(Clone, Copy)]
pub struct Placed {
    pub spot: Spot,
    index: usize,
    marker: Option<Token>,
}

pub fn spots(tokens: &[Token]) -> Vec<Placed> {
    let mut found: Vec<Placed> = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let marker = index.checked_sub(1).map(|before| tokens[before]);
        match (token, marker, found.last_mut()) {
            (Token::Rank(rank), Some(Token::File(_)), Some(last)) => last.spot.rank = Some(rank),
            (Token::Rank(rank), ..) => {
                found.push(Placed { spot: Spot { file: None, rank: Some(rank) }, index, marker })
            }
            (Token::File(file), ..) => {
                found.push(Placed { spot: Spot { file: Some(file), rank: None }, index, marker })
            }
            _ => {}
        }
    }
    found
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Description {
    pub castles: bool,
    /// The side to castle on, or the one that the piece began on.
    pub wing: Option<CastlingSide>,
    pub mover: Option<Role>,
    pub from: Spot,
    pub to: Spot,
    pub takes: bool,
    pub victim: Option<Role>,
    pub en_passant: bool,
    pub promotes: bool,
    pub promotion: Option<Role>,
    pub checks: bool,
}

/// What the tokens may describe: nothing if they are no move, and two things if a piece's part is unclear.
pub fn describe(tokens: &[Token]) -> Vec<Description> {
    if tokens.contains(&Token::Castles) || tokens.contains(&Token::Zero) {
        return castling(tokens).into_iter().collect();
    }
    let Some((mut description, unclear)) = ordinary_move(tokens) else { return Vec::new() };
    let mut descriptions = Vec::new();
    if unclear {
        descriptions.push(Description { victim: description.promotion, promotion: None, ..description });
    }
    description.promotes |= description.promotion.is_some();
    descriptions.push(description);
    descriptions
}

/// "Long", "queen's" or "queen side".
pub fn wing(tokens: &[Token]) -> Option<CastlingSide> {
    tokens.iter().find_map(|token| match token {
        Token::Wing(side) => Some(*side),
        Token::Piece(role @ (Role::King | Role::Queen), _) if tokens.contains(&Token::Side) => {
            Some(CastlingSide::from_king_side(*role == Role::King))
        }
        _ => None,
    })
}

fn castling(tokens: &[Token]) -> Option<Description> {
    let is_essential = |token: &&Token| matches!(token, Token::Zero | Token::Rank(_) | Token::File(_) | Token::Takes);
    let wing = match tokens.iter().filter(is_essential).collect::<Vec<_>>()[..] {
        [] => wing(tokens),
        [Token::Zero | Token::Rank(Rank::Second), Token::Zero] => Some(CastlingSide::KingSide),
        [Token::Zero, Token::Zero, Token::Zero] | [Token::Rank(Rank::Third), Token::Zero] => {
            Some(CastlingSide::QueenSide)
        }
        _ => return None,
    };
    Some(Description { castles: true, wing, ..Description::default() })
}

/// Also tells whether the piece taken for the promotion might as well be the victim.
fn ordinary_move(tokens: &[Token]) -> Option<(Description, bool)> {
    let position = |wanted| tokens.iter().position(|&token| token == wanted);
    let (takes_at, promotes_at) = (position(Token::Takes), position(Token::Promotes));
    let en_passant = tokens.contains(&Token::EnPassant);
    let mut said = Description {
        takes: takes_at.is_some() || en_passant,
        en_passant,
        promotes: promotes_at.is_some(),
        checks: tokens.contains(&Token::Check),
        wing: wing(tokens),
        ..Description::default()
    };
    let target_at = place_spots(&mut said, tokens, takes_at)?;
    let ends_on_last_rank = matches!(said.to.rank, Some(Rank::First | Rank::Eighth)) || said.to.is_file();

    let mut pieces: Vec<(usize, Role, Case)> = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        if let Token::Piece(role, case) = token
            && tokens.get(index + 1) != Some(&Token::Side)
        {
            pieces.push((
                index,
                role,
                if index > 0 && tokens[index - 1] == Token::With { Case::Instrumental } else { case },
            ));
        }
    }
    // An instrumental names the mover wherever it stands, so it goes first.
    pieces.sort_by_key(|&(index, _, case)| case != Case::Instrumental || promotes_at.is_some_and(|at| at < index));
    let mut unclear = false;
    for (index, role, case) in pieces {
        let is_after = |place: Option<usize>| place.is_some_and(|place| place < index);
        let may_promote =
            matches!(said.mover, None | Some(Role::Pawn)) && case != Case::Instrumental && role != Role::Pawn;
        let is_object = case == Case::Accusative || case == Case::Plain && is_after(takes_at);
        let slot = if is_after(promotes_at) && role != Role::Pawn {
            &mut said.promotion
        } else if may_promote
            && promotes_at.is_none()
            && (is_after(target_at) && ends_on_last_rank || said.victim.and(said.mover).is_some())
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
    complete(said).map(|description| (description, unclear))
}

/// Sets `from` and `to`, and returns where among the tokens the target stands, if one does.
fn place_spots(said: &mut Description, tokens: &[Token], takes_at: Option<usize>) -> Option<Option<usize>> {
    let is_origin =
        |placed: &Placed| placed.marker == Some(Token::From) || tokens[..placed.index].contains(&Token::With);
    let (from, to) = match spots(tokens)[..] {
        [] => (None, None),
        [only] => {
            let opens_the_phrase = only.marker == Some(Token::To) && only.index == 1;
            let precedes_capture = takes_at.is_some_and(|at| only.index < at) && !opens_the_phrase;
            if only.marker == Some(Token::From) || precedes_capture { (Some(only), None) } else { (None, Some(only)) }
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
fn complete(mut said: Description) -> Option<Description> {
    let (from, to) = (said.from, said.to);
    let files_apart = from.file.zip(to.file).map(|(from, to)| from.distance(to));
    let is_file_to_file = from.is_file() && to.is_file() && files_apart == Some(1);
    let lost_a_file = from.square().is_some() && to.rank.is_some();
    let names_an_act = (said.takes || said.promotes) && (to.rank.is_none() || said.mover.is_some());
    if !(to.square().is_some() || is_file_to_file || lost_a_file || names_an_act) {
        return None;
    }
    if said.mover.is_none() && from.square().is_none() && (from.is_file() || !said.takes) {
        said.mover = Some(Role::Pawn);
        if files_apart.is_some_and(|distance| distance > 1) {
            return None;
        }
    }
    Some(said)
}
