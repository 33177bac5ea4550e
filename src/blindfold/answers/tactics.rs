//! What attacks what, and what can move where. These follow from the rules, with no search.

use shakmaty::{Bitboard, Color, Move, Position, Role, Square, attacks};

use super::Parts;
use crate::blindfold::hearing::{Heard, Request, Subject, Topic, Utterance, Whose, fit_move, target};
use crate::blindfold::message::{Answer, Kind, Man, Played, Trouble};
use crate::blindfold::obstacle;
use crate::blindfold::talk::Context;
use crate::board::Game;

pub const MOVES_IN_PART: usize = 6;

impl Context<'_> {
    /// The game with `color` to move. If the other side is in check and so cannot pass, the error reports the check.
    pub(super) fn with_turn(&self, color: Color) -> Result<Game, Answer> {
        if self.game.position().turn() == color {
            return Ok(self.game.clone());
        }
        self.game.after_passing().ok_or_else(|| self.check(!color))
    }

    fn attackers(&self, square: Square, side: Color) -> Bitboard {
        self.board().attacks_to(square, side, self.board().occupied())
    }

    pub(super) fn check(&self, color: Color) -> Answer {
        Answer::Check(color, self.men(self.attackers(self.game.board().king(color), !color)))
    }

    /// A square's attackers or its defenders, as `topic` asks; both for `Topic::Safety`.
    pub(super) fn bearing(&self, about: Subject, topic: Topic) -> Vec<Answer> {
        if about.role.is_none() && about.square().is_none() {
            return self.troubled(Trouble::Attacked, Subject { whose: Whose::Mine, ..about });
        }
        let on_square = |on: Square| {
            let occupant = self.board().piece_at(on);
            let sides = match (occupant, topic) {
                (None, Topic::Safety) => vec![!self.player.color, self.player.color],
                (None, _) => self.sides(about.whose),
                (Some(piece), Topic::Attackers) => vec![!piece.color],
                (Some(piece), Topic::Defenders) => vec![piece.color],
                (Some(piece), _) if piece.role == Role::King => vec![!piece.color],
                (Some(piece), _) => vec![!piece.color, piece.color],
            };
            sides.into_iter().map(move |side| Answer::Bearing {
                on,
                occupant,
                side,
                men: self.men(self.attackers(on, side)),
            })
        };
        self.or_missing(self.squares_of(about).into_iter().flat_map(on_square).collect(), about)
    }

    /// What the named pieces attack, or defend.
    pub(super) fn reaching(&self, about: Subject, defends: bool) -> Vec<Answer> {
        if about.role.is_none() && about.square().is_none() {
            return self.troubled(Trouble::Attacked, Subject { whose: Whose::Yours, ..about });
        }
        self.for_each_named(about, |man @ (square, piece)| {
            let others = self.board().by_color(if defends { piece.color } else { !piece.color });
            let spared = if defends { self.board().kings() } else { Bitboard::EMPTY };
            Answer::Reaching { man, defends, men: self.men(self.board().attacks_from(square) & others & !spared) }
        })
    }

    pub(super) fn destinations(&self, about: Subject) -> Vec<Answer> {
        let mut answers = self.for_each_named(about, |man @ (square, piece)| match self.with_turn(piece.color) {
            Ok(game) => {
                let moves = game.position().legal_moves().into_iter().filter(|legal| legal.from() == Some(square));
                let mut squares: Vec<Square> = moves.map(|legal| target(&game, legal)).collect();
                squares.sort_by_key(|square| (square.file(), square.rank()));
                squares.dedup();
                Answer::Destinations(man, squares)
            }
            Err(check) => check,
        });
        answers.dedup_by(|one, other| matches!((one, other), (Answer::Check(..), Answer::Check(..))));
        let is_stuck = |answer: &Answer| matches!(answer, Answer::Destinations(_, squares) if squares.is_empty());
        if about.role.is_none_or(|role| role == Role::Pawn) && !answers.iter().all(is_stuck) {
            answers.retain(|answer| !is_stuck(answer));
        }
        answers
    }

    /// Answers for each piece named. If a named square does not hold that piece, says what it does hold.
    fn for_each_named(&self, about: Subject, answer: impl Fn(Man) -> Answer) -> Vec<Answer> {
        if let Some(square) = about.square()
            && self.board().role_at(square).is_none_or(|actual| about.role.is_some_and(|role| role != actual))
        {
            return vec![self.on_square(square)];
        }
        self.or_missing(self.men(self.squares_of(about)).into_iter().map(answer).collect(), about)
    }

    /// The pieces that are in this kind of trouble, for each side asked about, the player's first.
    pub(super) fn troubled(&self, trouble: Trouble, about: Subject) -> Vec<Answer> {
        let mut sides = about
            .square()
            .and_then(|square| self.board().color_at(square))
            .map_or_else(|| self.sides(about.whose), |color| vec![color]);
        sides.sort_by_key(|&color| color != self.player.color);
        let of_side = |color: Color| {
            let own = self.board().by_color(color) & !self.board().kings();
            let squares = match trouble {
                Trouble::Attacked => own.into_iter().filter(|&square| self.attackers(square, !color).any()).collect(),
                Trouble::Undefended => {
                    own.into_iter().filter(|&square| self.attackers(square, color).is_empty()).collect()
                }
                Trouble::Pinned => self.pinned(color),
                _ => match self.with_turn(!color) {
                    Ok(game) => winning_captures(&game).map(|legal| legal.to()).collect::<Bitboard>() & own,
                    Err(check) => return check,
                },
            };
            Answer::Troubled(trouble, color, self.men(squares))
        };
        sides.into_iter().map(of_side).collect()
    }

    /// The pieces of `color` that are pinned to their king.
    fn pinned(&self, color: Color) -> Bitboard {
        let board = self.board();
        let king = self.game.board().king(color);
        let snipers = attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens()
            | attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens();
        let shields = (snipers & board.by_color(!color))
            .into_iter()
            .map(|sniper| attacks::between(king, sniper) & board.occupied());
        shields.filter_map(Bitboard::single_square).collect::<Bitboard>() & board.by_color(color)
    }

    /// The legal moves of a kind. A named square is their origin if a piece is named too and the side has one there,
    /// and otherwise their target.
    pub(super) fn choices(&self, kind: Kind, about: Subject) -> Parts {
        let on_square = about.square().and_then(|square| self.board().piece_at(square));
        let mover = on_square.filter(|piece| about.whose == Whose::Anyones && Some(piece.role) == about.role);
        let color = mover.map_or(self.side(about.whose), |piece| piece.color);
        let game = match self.with_turn(color) {
            Ok(game) => game,
            Err(check) => return vec![vec![check]],
        };
        let is_origin = on_square.is_some_and(|piece| piece.color == color && about.role.is_some());
        let fits = |played: &Played| {
            let place = if is_origin { played.legal.from() } else { Some(target(&game, played.legal)) };
            let is_of_kind = match kind {
                Kind::Captures => played.legal.is_capture(),
                Kind::Checks => played.checks,
                Kind::Mates => played.mates,
                Kind::Legal | Kind::Threats => true,
            };
            is_of_kind
                && about.role.is_none_or(|role| role == played.legal.role())
                && place.is_some_and(|square| about.place.squares().contains(square))
        };
        let moves = game.position().legal_moves().into_iter().map(|legal| Played::new(game.position(), legal));
        let moves: Vec<Played> = moves.filter(fits).collect();
        // "No captures" would be untrue of a side whose other pieces have some.
        let is_narrowed = about.role.is_some() || about.has_place();
        in_parts(if moves.is_empty() && is_narrowed { Kind::Legal } else { kind }, color, &moves)
    }

    /// The moves that a question names, in the game as it would be if their side were to move.
    pub(super) fn supposed(&self, request: &Request) -> Result<(Game, Vec<Move>), Vec<Answer>> {
        let color = self.side(request.about.whose);
        let game = self.with_turn(color).map_err(|check| vec![check])?;
        match fit_move(&game, &Utterance::new(&request.words)) {
            Heard::Fits(moves) => Ok((game, moves)),
            Heard::Illegal(description) if color == self.player.color => {
                Err(vec![Answer::Illegal(obstacle::find(game.position(), &description))])
            }
            Heard::Illegal(_) => Err(vec![Answer::Choices(Kind::Legal, color, Vec::new())]),
            _ => Err(Vec::new()),
        }
    }

    pub(super) fn may_play(&self, request: &Request) -> Parts {
        match self.supposed(request) {
            Ok((game, moves)) => {
                let moves: Vec<Played> = moves.into_iter().map(|legal| Played::new(game.position(), legal)).collect();
                let mut parts = in_parts(Kind::Legal, game.position().turn(), &moves);
                parts[0].insert(0, Answer::Yes);
                parts
            }
            Err(answers) => vec![answers],
        }
    }
}

/// The captures that gain material once all the recaptures are made.
pub fn winning_captures(game: &Game) -> impl Iterator<Item = Move> {
    game.position().capture_moves().into_iter().filter(|&legal| game.board().see_at_least(legal.into(), 1))
}

fn in_parts(kind: Kind, color: Color, moves: &[Played]) -> Parts {
    if moves.is_empty() {
        return vec![vec![Answer::Choices(kind, color, Vec::new())]];
    }
    moves.chunks(MOVES_IN_PART).map(|part| vec![Answer::Choices(kind, color, part.to_vec())]).collect()
}
