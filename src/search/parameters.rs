//! The search's tunable numbers. Margins are in score units (160 to a pawn), thresholds of exchanges in
//! centipawns, and reductions in 1024ths of a ply.
//!
//! An entry is `name = default, least..=most;`. The search must be sound at every value in the range.

use super::tuning::parameters;

pub const PLY: i32 = 1024;
/// A quiet move's weighted histories, its gain and its order bonuses must add up to less than 2¹⁷.
pub const HISTORY_LIMIT: i32 = 14_000;
/// A move's gain, its change to the static evaluation, is clamped to this.
pub const LARGEST_GAIN: i32 = 150;
pub const CORRECTION_LIMIT: i32 = 8192;

parameters! {
    /// Aspiration windows start at this depth.
    aspiration_depth = 4, 2..=8;
    /// Half the width of the first aspiration window.
    aspiration_window = 11, 4..=60;
    /// The score, divided by this, widens the aspiration window.
    aspiration_score_divisor = 40, 12..=80;
    /// Replaces `aspiration_score_divisor` in a mate hunt, where scores leap.
    mate_hunt_aspiration_divisor = 5, 2..=32;

    /// Up to this depth a TT cut-off must fail high at a cut node, and low at any other.
    tt_cutoff_doubt_depth = 4, 0..=8;

    /// Reverse futility pruning ends at this depth.
    reverse_futility_depth = 10, 2..=14;
    /// Reverse futility's margin for each ply.
    reverse_futility_margin = 51, 20..=180;
    /// Reverse futility's margin for each ply squared.
    reverse_futility_growth = 5, 0..=20;
    /// Taken off reverse futility's margin when the evaluation is improving.
    reverse_futility_improving = 42, 0..=160;
    /// Sixteenths of the evaluation's correction that are added to reverse futility's margin.
    reverse_futility_uncertainty = 6, 0..=32;

    /// The constant part of razoring's margin.
    razoring_base = 280, 100..=700;
    /// Razoring's margin for each ply squared.
    razoring_margin = 148, 80..=500;

    /// From this score on the game is won, and the search looks for the mate.
    mate_hunt_score = 600, 400..=2000;
    /// The hunter's move is extended if it leaves at most this many replies.
    forcing_replies = 2, 0..=3;
    /// A hunter's late move that does not check is reduced by another ply if it leaves more replies than this.
    few_replies = 4, 2..=10;
    /// A hunter's late move that does not check is reduced by two more plies if it leaves more replies than this.
    many_replies = 16, 10..=30;
    /// Added to the reduction of a hunter's late move, since it prunes fewer of them.
    reduction_hunter = 1024, 0..=2560;
    /// The hunted side makes no null move with this many legal moves or fewer.
    cornered_moves = 12, 0..=30;
    /// The hunted side's least null move reduction, in plies.
    hunted_null_move_reduction = 2, 1..=5;
    /// The depth, divided by this, is added to the hunted side's null move reduction.
    hunted_null_move_depth_divisor = 4, 2..=8;

    /// ProbCut starts at this depth.
    probcut_depth = 5, 3..=8;
    /// ProbCut's reduction, in plies.
    probcut_reduction = 4, 3..=6;
    /// How far above beta a capture must score in ProbCut.
    probcut_margin = 135, 70..=400;
    /// Taken off ProbCut's margin when the evaluation is improving.
    probcut_improving = 35, 0..=100;
    /// How far above beta a score in the TT must be, to stand for ProbCut's search.
    tt_probcut_margin = 200, 100..=600;

    /// A move that was reduced by this many plies gets one back if it raises the evaluation.
    hindsight_extension_plies = 3, 2..=5;
    /// A reduced move loses one more ply if it lowers the evaluation by this much.
    hindsight_reduction_margin = 80, 30..=300;

    /// Null move pruning starts at this depth.
    null_move_depth = 3, 1..=6;
    /// The constant part of the margin by which the evaluation must exceed beta for a null move.
    null_move_margin = 105, 0..=300;
    /// Taken off the null move's margin for each ply.
    null_move_margin_per_ply = 12, 0..=30;
    /// The null move's least reduction, in plies.
    null_move_reduction = 4, 2..=6;
    /// The depth, divided by this, is added to the null move's reduction.
    null_move_depth_divisor = 3, 2..=8;
    /// The evaluation's surplus over beta, divided by this, is added to the null move's reduction.
    null_move_surplus_divisor = 140, 60..=400;
    /// The most plies that the surplus over beta adds to the null move's reduction.
    null_move_surplus_plies = 4, 1..=6;
    /// Null move cut-offs are verified from this depth.
    null_move_verification_depth = 12, 8..=20;

    /// Internal iterative reduction starts at this depth.
    iterative_reduction_depth = 5, 2..=8;
    /// An evaluation this far above beta counts as improving.
    improving_margin = 45, 0..=300;

    /// Late move pruning allows this many moves plus the depth squared, or half of that when not improving.
    late_move_base = 5, 1..=8;
    /// A move's history, divided by this, is taken off the reduction that futility pruning expects.
    pruning_history_divisor = 28, 8..=80;
    /// Futility pruning ends at this reduced depth.
    futility_depth = 10, 3..=14;
    /// The constant part of the futility margin.
    futility_base = 50, 20..=300;
    /// The futility margin for each ply.
    futility_margin = 72, 30..=250;
    /// A move's history, divided by this, is added to the futility margin.
    futility_history_divisor = 128, 40..=600;
    /// Futility pruning of losing captures ends at this depth.
    noisy_futility_depth = 5, 0..=10;
    /// The constant part of a losing capture's futility margin.
    noisy_futility_base = 60, 0..=300;
    /// A losing capture's futility margin for each ply.
    noisy_futility_margin = 110, 40..=250;
    /// History pruning ends at this depth.
    history_pruning_depth = 4, 2..=8;
    /// History pruning's threshold for each ply.
    history_pruning_margin = -4912, -8000..=-1000;
    /// SEE pruning's threshold for a quiet move, times the square of the reduced depth.
    quiet_exchange_margin = -28, -60..=-5;
    /// SEE pruning's threshold for a capture, for each ply.
    noisy_exchange_margin = -107, -200..=-30;
    /// SEE pruning's threshold for a check, for each ply.
    check_exchange_margin = -160, -600..=-60;
    /// In quiescence, a capture must win material if the evaluation is this far below alpha.
    quiescence_futility_margin = 225, 40..=400;
    /// Percent of the gap to alpha beyond `quiescence_futility_margin` that a capture must win by SEE.
    quiescence_needed_percent = 70, 0..=150;
    /// The worst exchange that quiescence tries.
    quiescence_exchange_threshold = -60, -150..=0;
    /// The most moves that a quiescence node tries.
    quiescence_moves = 3, 1..=8;

    /// Singular extensions start at this depth.
    singular_depth = 5, 4..=10;
    /// How much shallower than the node the TT's entry may be for a singular extension.
    singular_entry_slack = 3, 1..=5;
    /// The singular margin, in sixteenths of a unit for each ply.
    singular_margin = 11, 6..=64;
    /// Added to the singular margin at a node that was once on the principal variation.
    singular_former_pv_margin = 10, 0..=40;
    /// A move is extended by two plies if the others fall this far short of the singular beta.
    double_extension_margin = 10, 0..=60;
    /// The margin for a double extension on the principal variation.
    pv_double_extension_margin = 110, 60..=400;
    /// A quiet move is extended by three plies if the others fall this far short of the singular beta.
    triple_extension_margin = 55, 20..=250;
    /// Below the singular depth, a TT move that failed high is extended if the evaluation is this far under beta.
    low_depth_extension_margin = 14, 0..=120;

    /// The late move reduction that every move gets. The `reduction_` parameters below add to it.
    reduction_base = 899, 0..=2000;
    /// Multiplies the base-2 logarithms of the depth and the move's number.
    reduction_scale = 200, 100..=350;
    /// Added for a capture or a promotion.
    reduction_noisy = -750, -2500..=0;
    /// Added on top of `reduction_noisy` for a capture that loses material.
    reduction_bad_capture = 750, 0..=2000;
    /// Added at a node that is or was on the principal variation.
    reduction_on_pv = -1300, -2500..=0;
    /// Added at a cut node.
    reduction_at_cut_node = 1900, 0..=3000;
    /// Added at a cut node with no TT move.
    reduction_cut_node_without_move = 800, 0..=2000;
    /// Added when the evaluation is not improving.
    reduction_not_improving = 712, 0..=2000;
    /// Added for a check.
    reduction_check = -1050, -2500..=0;
    /// Added for a quiet move when the TT's move is a capture.
    reduction_noisy_tt_move = 300, 0..=2000;
    /// Added for the killer move.
    reduction_killer = -473, -2000..=0;
    /// Added at a present or former PV node whose TT entry is as deep as the search.
    reduction_deep_tt = -750, -2000..=0;
    /// Added at a present or former PV node whose TT score does not beat alpha.
    reduction_tt_fails_low = 600, 0..=2000;
    /// Added for a window as wide as the root's, and in part for a narrower one.
    reduction_wide_window = -600, -2000..=0;
    /// Added when the replies to earlier moves failed high more than twice.
    reduction_many_cutoffs = 800, 0..=2000;
    /// Added for each unit by which the evaluation was corrected.
    reduction_uncertainty = -7, -20..=0;
    /// A move's history, divided by this, is taken off the reduction.
    reduction_history_divisor = 11, 4..=24;
    /// With no TT move, the first move loses a ply if its late move reduction would be this many plies.
    first_move_reduction_plies = 3, 2..=8;
    /// A reduced move that beats the best by this much is searched again one ply deeper.
    deeper_research_margin = 55, 15..=150;
    /// A reduced move that beats the best by less than this is searched again one ply shallower.
    shallower_research_margin = 8, 0..=30;
    /// Up to this depth, the moves after one that raised alpha are searched a ply less.
    alpha_raise_reduction_depth = 13, 4..=20;

    /// The history bonus for each ply.
    history_bonus_per_ply = 420, 150..=600;
    /// The constant part of the history bonus and of the malus.
    history_bonus_base = -140, -150..=100;
    /// The most that one bonus may be.
    largest_history_bonus = 2200, 1000..=4000;
    /// A score this far above beta earns the bonus of one ply more.
    history_bonus_margin = 80, 20..=250;
    /// Taken off the best move's bonus at a cut node.
    cut_node_bonus_discount = 120, 0..=250;
    /// Percent of the bonus that a reduced move gets for holding up at full depth.
    research_bonus_percent = 60, 0..=150;
    /// The history malus for each ply.
    history_malus_per_ply = 420, 150..=600;
    /// The malus is halved for the move that has this many failures before it.
    history_malus_halving = 8, 3..=32;
    /// The most that one malus may be.
    largest_history_malus = 1900, 600..=4000;
    /// Percent of the bonus that a TT cut-off gives its move.
    tt_cutoff_bonus_percent = 60, 0..=150;
    /// A TT cut-off updates the histories only if the parent's move number is at most this.
    tt_cutoff_early_move = 3, 1..=12;
    /// Percent of the malus that an early quiet move gets at once when it is refuted.
    refutation_malus_percent = 35, 0..=150;
    /// Percent of the bonus that a fail low gives the parent's move, if that is quiet.
    fail_low_bonus_percent = 12, 0..=100;
    /// Added to `fail_low_bonus_percent` for each surprise: a late move, or a score far under the evaluation.
    fail_low_surprise_percent = 70, 0..=120;
    /// A fail low is a surprise if the parent's move number is above this.
    fail_low_late_move = 6, 2..=14;
    /// A fail low is a surprise if its score is this far under the evaluation.
    fail_low_margin = 100, 30..=250;
    /// Percent of the bonus that a fail low gives the parent's move, if that is noisy.
    fail_low_capture_percent = 60, 0..=150;
    /// The weight of the butterfly history in a quiet move's history, in sixteenths.
    butterfly_weight = 16, 4..=20;
    /// The weight of the continuation history after the last move.
    first_continuation_weight = 15, 4..=20;
    /// The weight of the continuation history after the move two plies back.
    second_continuation_weight = 12, 4..=18;
    /// The weight of the continuation history after the move four plies back.
    fourth_continuation_weight = 8, 0..=12;
    /// Added to a quiet move's history for each unit by which it has lately raised the evaluation.
    gain_weight = 65, 0..=80;
    /// The weight of the victim's value in ordering captures.
    victim_weight = 14, 4..=24;
    /// A capture's history, divided by this, loosens its exchange threshold, in ordering and in pruning.
    capture_history_exchange_divisor = 56, 16..=160;
    /// Added to the killer's history in ordering quiet moves.
    killer_order_bonus = 8000, 0..=12000;
    /// The order bonus for a check.
    check_order_bonus = 13000, 0..=16000;
    /// The order bonus for a safe attack on a dearer or undefended piece.
    attack_order_bonus = 7500, 0..=10000;
    /// The order bonus for moving a piece that is en prise.
    flight_order_bonus = 13000, 0..=18000;
    /// The order bonus for moving a pawn that is en prise.
    pawn_flight_order_bonus = 4800, 0..=12000;
    /// The order malus for putting a piece en prise.
    peril_order_malus = 18000, 0..=32000;

    /// The correction histories' sum, divided by this, is added to the evaluation.
    correction_divisor = 148, 60..=400;
    /// Sixteenths of the evaluation's error, for each ply of depth, that the correction histories take in.
    correction_rate = 36, 8..=80;
    /// The evaluation fades to nothing over this many reversible plies.
    fifty_move_fade = 236, 120..=400;
    /// Replaces `fifty_move_fade` in an ending with pawns and at most two pieces.
    simple_ending_fade = 104, 101..=400;

    /// The clock is shared over this many moves.
    time_moves_ahead = 20, 10..=40;
    /// Percent of the increment that is added to a move's share.
    time_increment_share = 80, 40..=100;
    /// The soft limit, in percent of a move's share.
    time_soft_factor = 70, 40..=100;
    /// The hard limit, in percent of a move's share.
    time_hard_factor = 600, 150..=1200;
    /// The most that one move may take, in percent of the clock.
    time_largest_share = 60, 50..=85;
    /// Percent of the soft limit at the first move.
    time_opening_factor = 75, 40..=100;
    /// Percent of the soft limit late in the game.
    time_late_factor = 125, 100..=170;
    /// The move number from which `time_late_factor` applies in full.
    time_late_move = 35, 15..=60;
    /// Percent added to the soft limit for each recent change of the best move.
    time_change_step = 10, 0..=30;
    /// Percent of the score's drop since the last move that counts as a drop in this search.
    time_last_move_share = 40, 0..=100;
    /// The effort factor is this, less the best move's percent of the nodes.
    time_effort_base = 150, 110..=220;
    /// Percent of the effort factor that scales the soft limit.
    time_effort_scale = 140, 80..=220;
    /// Percent of the soft limit when the best move has just changed.
    time_unstable_factor = 125, 100..=200;
    /// Percent taken off the soft limit for each iteration that keeps the best move.
    time_stability_step = 5, 1..=8;
    /// The most stable iterations that count.
    time_most_stability_steps = 8, 3..=10;
    /// Hundredths of a percent added to the soft limit for each unit that the score drops.
    time_score_drop_scale = 80, 10..=200;
    /// The least percent of the soft limit that is left when the score rises.
    time_least_worry = 85, 60..=100;
    /// The most percent of the soft limit that is allowed when the score drops.
    time_most_worry = 150, 100..=220;

    /// The weight, for each ply of depth, of the vote of the thread with the worst score.
    vote_base = 12, 2..=60;
}
