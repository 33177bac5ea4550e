//! Answers to the player's questions. None of them changes the game.

mod board;
mod judgement;
mod record;
mod tactics;

use shakmaty::Color;

use super::hearing::{Request, Topic, Whose};
use super::message::{Answer, Kind, Trouble};
use super::mind::Mind;
use super::sitting::Sitting;

/// An answer in the parts that "next" steps through. A part is short enough to keep in mind, and for Alice to say.
type Parts = Vec<Vec<Answer>>;

/// If the answer proposes a move, `request` is left with its words, so that "play it" means that move.
pub fn answer(sitting: &Sitting, mind: &mut Mind, request: &mut Request) -> Parts {
    let about = request.about;
    let whole = match request.topic {
        Topic::Help => return vec![vec![Answer::Help], vec![Answer::MoreHelp]],
        Topic::Recap => return sitting.recap(),
        Topic::Lessons => return judgement::lessons(sitting, mind),
        Topic::LastMoves => return sitting.recent_moves(request.number),
        Topic::WholeGame => return sitting.whole_game(request.number),
        Topic::Attackers | Topic::Defenders | Topic::Safety => return in_parts(sitting.bearing(about, request.topic)),
        Topic::Targets | Topic::Guarded => return in_parts(sitting.reaching(about, request.topic == Topic::Guarded)),
        Topic::Mobility => return in_parts(sitting.destinations(about)),
        Topic::Arrivals => return sitting.choices(Kind::Legal, about),
        Topic::Captures => return sitting.choices(Kind::Captures, about),
        Topic::Checks => return sitting.choices(Kind::Checks, about),
        Topic::Mates => return sitting.choices(Kind::Mates, about),
        Topic::Diagonal => return in_parts(sitting.diagonals(about)),
        Topic::Around => return in_parts(sitting.around(about)),
        Topic::MayPlay | Topic::Attempt => return sitting.may_play(request),
        Topic::OnSquare => sitting.on_places(about),
        Topic::HomeRank => sitting.home_ranks(about.whose),
        Topic::Locate => sitting.locate(about),
        Topic::Believe => sitting.check_belief(about),
        Topic::Count => sitting.count(about),
        Topic::Pieces => sitting.pieces(about),
        Topic::Board => vec![sitting.diagram()],
        Topic::LastMove => vec![sitting.last_move(about)],
        Topic::MoveAt => vec![sitting.move_at(request.number, about.whose)],
        Topic::MoveNumber => vec![sitting.move_number()],
        Topic::Happened => sitting.happened(request),
        Topic::Captured => sitting.captured(),
        Topic::Material => [vec![sitting.material()], sitting.captured()].concat(),
        Topic::Hanging => sitting.troubled(Trouble::Hanging, about),
        Topic::UnderAttack => sitting.troubled(Trouble::Attacked, about),
        Topic::Undefended => sitting.troubled(Trouble::Undefended, about),
        Topic::Pins => sitting.troubled(Trouble::Pinned, about),
        Topic::InCheck => vec![sitting.check(sitting.side(about.whose))],
        Topic::Threats => vec![judgement::threats(sitting, mind, about.whose)],
        Topic::Ahead => vec![judgement::standing(sitting, mind), sitting.material()],
        Topic::Hint => judgement::hint(sitting, mind, request),
        Topic::WhatIf => judgement::what_if(sitting, mind, request),
        Topic::Review => vec![judgement::review(sitting, mind, request)],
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
