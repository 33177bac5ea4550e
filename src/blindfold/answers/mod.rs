//! Answers to the player's questions. None of them changes the game.

mod board;
mod judgement;
mod record;
mod tactics;

use shakmaty::Color;

use super::adviser::Adviser;
use super::hearing::{Request, Subject, Topic, Whose};
use super::message::{Answer, Kind, Trouble};
use super::talk::Context;
use crate::opening_names::Theory;

/// How many of the first or the last moves are told if no number is named.
const FEW_MOVES: u32 = 3;

/// An answer in the parts that "next" steps through. A part is short enough to keep in mind, and for Alice to say.
type Parts = Vec<Vec<Answer>>;

/// If the answer proposes a move, `request.words` is set to that move, so that "play it" can refer to it.
pub fn answer(context: &Context, adviser: &mut Adviser, request: &mut Request) -> Parts {
    let about = request.about;
    let whole = match request.topic {
        Topic::Help => return vec![vec![Answer::Help], vec![Answer::MoreHelp]],
        Topic::Recap => return context.recap(),
        Topic::Lessons => return judgement::lessons(context, adviser),
        Topic::LastMoves => return context.recent_moves(request.number.unwrap_or(FEW_MOVES)),
        Topic::WholeGame => return context.whole_game(request.number),
        Topic::FirstMoves => return context.whole_game(request.number.filter(|&moves| moves > 1).or(Some(FEW_MOVES))),
        Topic::Escapes if context.game.board().in_check() => return context.choices(Kind::Legal, Subject::default()),
        Topic::Attackers | Topic::Defenders | Topic::Safety => return in_parts(context.bearing(about, request.topic)),
        Topic::Targets | Topic::Guarded => return in_parts(context.reaching(about, request.topic == Topic::Guarded)),
        Topic::Mobility => return in_parts(context.destinations(about)),
        Topic::Arrivals => return context.choices(Kind::Legal, about),
        Topic::Captures => return context.choices(Kind::Captures, about),
        Topic::Checks => return context.choices(Kind::Checks, about),
        Topic::Mates => return context.choices(Kind::Mates, about),
        Topic::Diagonal => return in_parts(context.diagonals(about)),
        Topic::Around => return in_parts(context.around(about)),
        Topic::MayPlay => return context.may_play(request),
        Topic::OnSquare => context.on_places(about),
        Topic::HomeRank => context.home_ranks(about.whose),
        Topic::Locate => context.locate(about),
        Topic::Believe => context.check_belief(about),
        Topic::Count => context.count(about),
        Topic::Pieces => context.pieces(about),
        Topic::Board => vec![context.diagram()],
        Topic::Structure => context.structure(about.whose),
        Topic::Shade => about.square().map(Answer::Shade).into_iter().collect(),
        Topic::Route => context.routes(about),
        Topic::LastMove => vec![context.last_move(about, 0)],
        Topic::Earlier => vec![context.last_move(about, request.number.unwrap_or(1) as usize)],
        Topic::Spell => {
            vec![context.game.moves().last().map_or(Answer::Moves(Vec::new()), |&last| Answer::Spelt(last))]
        }
        Topic::Opening => {
            vec![Answer::Opening(Theory::of(context.game.start(), context.game.moves()).map(|named| named.opening))]
        }
        Topic::MoveAt => vec![context.move_at(request.number, about.whose)],
        Topic::MoveNumber => vec![context.move_number()],
        Topic::Happened => vec![context.happened(&request.words, about.whose)],
        Topic::Reply => vec![context.happened(&request.words, Whose::Anyones)],
        Topic::Captured => context.captured(),
        Topic::Material => [vec![context.material()], context.captured()].concat(),
        Topic::Hanging => context.troubled(Trouble::Hanging, about),
        Topic::UnderAttack => context.troubled(Trouble::Attacked, about),
        Topic::Undefended => context.troubled(Trouble::Undefended, about),
        Topic::Pins => context.troubled(Trouble::Pinned, about),
        Topic::InCheck | Topic::Escapes => vec![context.check(context.side(about.whose))],
        Topic::Threats => vec![judgement::threats(context, adviser, about.whose)],
        Topic::Dangers => vec![judgement::threats(context, adviser, Whose::Yours)],
        Topic::Ahead => vec![judgement::standing(context, adviser), context.material()],
        Topic::Hint => judgement::hint(context, adviser, request),
        Topic::WhatIf => judgement::what_if(context, adviser, request),
        Topic::Review => judgement::review(context, adviser, request).into_iter().collect(),
        _ => Vec::new(),
    };
    vec![whole]
}

fn in_parts(answers: Vec<Answer>) -> Parts {
    answers.chunks(4).map(<[Answer]>::to_vec).collect()
}

impl Context<'_> {
    /// The side that is named, or else the player's.
    fn side(&self, whose: Whose) -> Color {
        whose.color(self.player.color).unwrap_or(self.player.color)
    }

    /// The side that is named, or else both.
    fn sides(&self, whose: Whose) -> Vec<Color> {
        whose.color(self.player.color).map_or(Color::ALL.into(), |color| vec![color])
    }
}
