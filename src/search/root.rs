//! One pass over the root's moves.

use std::cmp::Reverse;

use super::history::HistoryContext;
use super::mate_hunt::Hunt;
use super::pruning::{Node, Outcome, WHOLE_WINDOW};
use super::root_move::RootMove;
use super::score;
use super::tt::{self, Bound, Entry};
use super::worker::Worker;
use crate::board::{Board, exchange_value};
use crate::eval::cpu::Cpu;

impl<C: Cpu> Worker<'_, C> {
    /// Searches the moves and brings the best to the front. A pass that is cut short keeps what it has proved.
    pub fn search_root(&mut self, moves: &mut [RootMove], depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let board = self.shared.request.game.board();
        let eval = self.evaluate(board, &Entry::MISSING);
        let node = Node {
            depth,
            alpha,
            beta,
            static_eval: eval.map(|eval| eval.corrected),
            improving: true,
            is_pv: true,
            cut_node: false,
            tt_pv: true,
            has_tt_move: true,
            tt_move_is_noisy: false,
            tt_is_deep: false,
            tt_fails_low: false,
            window_share: WHOLE_WINDOW,
            uncertainty: 0,
            hunt: Hunt::of(alpha, beta),
        };
        self.root_window = beta - alpha;
        self.frames[0].static_eval = node.static_eval;
        self.frames[1].cutoffs = 0;
        self.frames[2].cutoffs = 0;
        let context = self.history_context(board.threats());
        self.order_root_moves(board, &context, &mut moves[1..]);

        let mut outcome = Outcome::new();
        for index in 0..moves.len() {
            let played = moves[index].first();
            let nodes_before = self.nodes;
            let mut candidate = self.candidate(board, &context, played, index as i32 + 1);
            self.current_move = Some((played, self.pv_index + index + 1));
            let mut child = board.clone();
            self.descend(&mut child, played);
            candidate.replies = node.hunt.count_replies(&child, depth);
            self.frames[0].history_index = Some(context.index(board, played));
            self.frames[0].move_number = candidate.number;
            let value = self.search_move::<true>(&child, &node, &candidate, depth - 1, alpha, outcome.best_score);
            self.ascend();
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                return outcome.best_score;
            }

            outcome.best_score = outcome.best_score.max(value);
            if value <= alpha {
                let _ = outcome.failures.try_push(played);
                continue;
            }
            self.extend_pv(played);
            self.record(&mut moves[index], value, Bound::of(value, alpha, beta));
            if index > 0 && self.pv_index == 0 {
                self.best_move_changes += 1;
                // The search may end before this iteration does. A loss is proved only once every move has been tried.
                if !score::is_loss(value) {
                    self.vote_for(&moves[index].line);
                }
            }
            moves[..=index].rotate_right(1);
            outcome.best_move = played;
            alpha = value;
            if value >= beta {
                break;
            }
        }

        if outcome.best_score > node.alpha && self.pv_index == 0 {
            self.learn_from_best_move(board, &context, &node, &outcome);
        }
        // The best of only some moves is not the position's score.
        if moves.len() == board.legal_moves().len() {
            let Outcome { best_move: best, best_score: score, .. } = outcome;
            let eval_entry = Entry::of_eval(eval.map(|eval| eval.raw), true);
            let bound = Bound::of(score, node.alpha, beta);
            self.shared.tt.store(tt::key(board), 0, Entry { best, score, depth, bound, ..eval_entry });
        }
        outcome.best_score
    }

    /// Recent best moves keep their order. Then come the good captures, the quiet moves by history, and the rest.
    fn order_root_moves(&self, board: &Board, context: &HistoryContext, moves: &mut [RootMove]) {
        moves.sort_by_cached_key(|root| {
            let played = root.first();
            Reverse(if root.line.depth >= (self.root_depth - 1).max(1) {
                (3, 0)
            } else if !board.is_noisy(played) {
                (1, self.memory.histories.quiet(board, context, played))
            } else {
                (if board.see_at_least(played, 0) { 2 } else { 0 }, exchange_value(board.victim(played)))
            })
        });
    }

    /// Gives a move that beat alpha its score and the principal variation.
    fn record(&self, root: &mut RootMove, value: i32, bound: Bound) {
        root.line.moves.clear();
        root.line.moves.extend(&self.pvs[0]);
        root.line.score = value;
        root.line.bound = bound;
        root.line.depth = self.root_depth;
        root.line.selective_depth = self.selective_depth;
        if bound == Bound::Exact {
            root.update_mean_score();
        }
    }
}
