//! What a player carries over from the last turn: moves overlooked then, and moves prepared.

use super::features::{bucket, loss};
use super::glance::Glancer;
use crate::board::{Board, Game, Move};
use crate::eval::cpu::on_cpu;

/// What each legal move of a position is worth at a glance.
struct Values(Vec<(Move, i32)>);

impl Values {
    fn at_a_glance(board: &Board) -> Self {
        on_cpu!(|cpu| {
            let mut glancer = Glancer::new(cpu, board);
            Self(board.legal_moves().into_iter().map(|legal| (legal, glancer.glance(board, legal).settled)).collect())
        })
    }

    fn of(&self, wanted: Move) -> Option<i32> {
        self.0.iter().find(|&&(legal, _)| legal == wanted).map(|&(_, value)| value)
    }

    fn best_besides(&self, excluded: Move) -> Option<i32> {
        self.0.iter().filter(|&&(legal, _)| legal != excluded).map(|&(_, value)| value).max()
    }
}

/// Each method returns a feature's part: 0 if the game does not reach back so far, and 1 if the move was not legal.
#[derive(Default)]
pub struct Recollection {
    /// The moves' values last turn, and the value of the one played.
    last_turn: Option<(Values, i32)>,
    /// The moves' values had the opponent passed. `None` after a check, which cannot be ignored.
    had_they_passed: Option<Values>,
}

impl Recollection {
    pub fn of(game: &Game) -> Self {
        let [earlier @ .., own_move, _] = game.moves() else { return Self::default() };
        let mut board = game.truncated(earlier.len()).board().clone();
        let values = Values::at_a_glance(&board);
        let last_turn = values.of((*own_move).into()).map(|played| (values, played));
        board.play((*own_move).into());
        let had_they_passed = (!board.in_check()).then(|| {
            board.pass();
            Values::at_a_glance(&board)
        });
        Self { last_turn, had_they_passed }
    }

    /// How much better the move was last turn than the one played. What was overlooked once is often overlooked again.
    pub fn declined_gain(&self, candidate: Move) -> usize {
        let Some((values, played)) = &self.last_turn else { return 0 };
        values.of(candidate).map_or(1, |value| 2 + bucket(value - played, [-400, -120, -30, 60, 250, 700, 5000]))
    }

    /// What the move would lose had the opponent passed. People follow a plan, and miss that the reply has spoilt it.
    pub fn planned_loss(&self, candidate: Move) -> usize {
        self.against_the_rest(candidate, |lead| loss(-lead) / 2)
    }

    /// How far the move would lead had the opponent passed, which is what the last move threatened.
    pub fn planned_lead(&self, candidate: Move) -> usize {
        self.against_the_rest(candidate, |lead| bucket(lead, [1, 60, 200, 600]))
    }

    fn against_the_rest(&self, candidate: Move, grade: impl Fn(i32) -> usize) -> usize {
        let Some(values) = &self.had_they_passed else { return 0 };
        values.of(candidate).map_or(1, |value| 2 + grade(value - values.best_besides(candidate).unwrap_or(value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::game_from;

    const BACK_RANK: &str = "6k1/p4ppp/8/8/8/8/5PPP/1R4K1 w";

    fn last_move(moves: &str) -> Move {
        game_from(BACK_RANK, moves).moves().last().copied().unwrap().into()
    }

    #[test]
    fn a_mate_that_was_passed_by_is_the_largest_gain_declined() {
        let recollection = Recollection::of(&game_from(BACK_RANK, "h2h3 a7a6"));
        assert_eq!(recollection.declined_gain(last_move("b1b8")), 9);
        assert_eq!(recollection.declined_gain(last_move("h2h3 a7a6 g1h2")), 1);
        assert_eq!(Recollection::of(&game_from(BACK_RANK, "")).declined_gain(last_move("b1b8")), 0);
    }

    #[test]
    fn a_threat_stays_the_plan_though_the_reply_has_parried_it() {
        let recollection = Recollection::of(&game_from(BACK_RANK, "b1c1 h7h6"));
        let [threat, idle] = ["b1c1 h7h6 c1c8", "b1c1 h7h6 c1b1"].map(last_move);
        assert_eq!([recollection.planned_loss(threat), recollection.planned_lead(threat)], [2, 6]);
        assert_eq!([recollection.planned_loss(idle), recollection.planned_lead(idle)], [9, 2]);
    }
}
