//! Answers to the player's questions. None of them changes the game.

mod board;
mod judgement;
mod record;
mod tactics;

use shakmaty::Color;

use super::hearing::{Request, Subject, Topic, Whose};
use super::message::{Answer, Kind, Trouble};
use super::mind::Mind;
use super::sitting::Sitting;
use crate::opening_names::Theory;

/// How many of the first or the last moves are told if no number is named.
const FEW_MOVES: u32 = 3;

/// An answer in the parts that "next" steps through. A part is short enough to keep in mind, and for Alice to say.
type Parts = Vec<Vec<Answer>>;

/// If the answer proposes a move, `request` is left with its words, so that "play it" means that move.
pub fn answer(sitting: &Sitting, mind: &mut Mind, request: &mut Request) -> Parts {
    let about = request.about;
    let whole = match request.topic {
        Topic::Help => return vec![vec![Answer::Help], vec![Answer::MoreHelp]],
        Topic::Recap => return sitting.recap(),
        Topic::Lessons => return judgement::lessons(sitting, mind),
        Topic::LastMoves => return sitting.recent_moves(request.number.unwrap_or(FEW_MOVES)),
        Topic::WholeGame => return sitting.whole_game(request.number),
        Topic::FirstMoves => return sitting.whole_game(request.number.filter(|&moves| moves > 1).or(Some(FEW_MOVES))),
        Topic::Escapes if sitting.game.board().in_check() => return sitting.choices(Kind::Legal, Subject::default()),
        Topic::Attackers | Topic::Defenders | Topic::Safety => return in_parts(sitting.bearing(about, request.topic)),
        Topic::Targets | Topic::Guarded => return in_parts(sitting.reaching(about, request.topic == Topic::Guarded)),
        Topic::Mobility => return in_parts(sitting.destinations(about)),
        Topic::Arrivals => return sitting.choices(Kind::Legal, about),
        Topic::Captures => return sitting.choices(Kind::Captures, about),
        Topic::Checks => return sitting.choices(Kind::Checks, about),
        Topic::Mates => return sitting.choices(Kind::Mates, about),
        Topic::Diagonal => return in_parts(sitting.diagonals(about)),
        Topic::Around => return in_parts(sitting.around(about)),
        Topic::MayPlay => return sitting.may_play(request),
        Topic::OnSquare => sitting.on_places(about),
        Topic::HomeRank => sitting.home_ranks(about.whose),
        Topic::Locate => sitting.locate(about),
        Topic::Believe => sitting.check_belief(about),
        Topic::Count => sitting.count(about),
        Topic::Pieces => sitting.pieces(about),
        Topic::Board => vec![sitting.diagram()],
        Topic::Structure => sitting.structure(about.whose),
        Topic::Shade => about.square().map(Answer::Shade).into_iter().collect(),
        Topic::Route => sitting.routes(about),
        Topic::LastMove => vec![sitting.last_move(about, 0)],
        Topic::Earlier => vec![sitting.last_move(about, request.number.unwrap_or(1) as usize)],
        Topic::Spell => {
            vec![sitting.game.moves().last().map_or(Answer::Moves(Vec::new()), |&last| Answer::Spelt(last))]
        }
        Topic::Opening => {
            vec![Answer::Opening(Theory::of(&sitting.start, sitting.game.moves()).map(|named| named.opening))]
        }
        Topic::MoveAt => vec![sitting.move_at(request.number, about.whose)],
        Topic::MoveNumber => vec![sitting.move_number()],
        Topic::Happened => vec![sitting.happened(&request.words, about.whose)],
        Topic::Reply => vec![sitting.happened(&request.words, Whose::Anyones)],
        Topic::Captured => sitting.captured(),
        Topic::Material => [vec![sitting.material()], sitting.captured()].concat(),
        Topic::Hanging => sitting.troubled(Trouble::Hanging, about),
        Topic::UnderAttack => sitting.troubled(Trouble::Attacked, about),
        Topic::Undefended => sitting.troubled(Trouble::Undefended, about),
        Topic::Pins => sitting.troubled(Trouble::Pinned, about),
        Topic::InCheck | Topic::Escapes => vec![sitting.check(sitting.side(about.whose))],
        Topic::Threats => vec![judgement::threats(sitting, mind, about.whose)],
        Topic::Dangers => vec![judgement::threats(sitting, mind, Whose::Yours)],
        Topic::Ahead => vec![judgement::standing(sitting, mind), sitting.material()],
        Topic::Hint => judgement::hint(sitting, mind, request),
        Topic::WhatIf => judgement::what_if(sitting, mind, request),
        Topic::Review => judgement::review(sitting, mind, request).into_iter().collect(),
        _ => Vec::new(),
    };
    vec![whole]
}

fn in_parts(answers: Vec<Answer>) -> Parts {
    answers.chunks(4).map(<[Answer]>::to_vec).collect()
}

impl Sitting {
    /// The side that is named, or else the player's.
    fn side(&self, whose: Whose) -> Color {
        whose.color(self.player.color).unwrap_or(self.player.color)
    }

    /// The side that is named, or else both.
    fn sides(&self, whose: Whose) -> Vec<Color> {
        whose.color(self.player.color).map_or(Color::ALL.into(), |color| vec![color])
    }
}
