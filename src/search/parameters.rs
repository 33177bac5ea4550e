//! Every number that shapes the search. Margins are in score units (160 to a pawn), thresholds of exchanges in
//! centipawns, and reductions in 1024ths of a ply.

pub const PLY: i32 = 1024;

pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: i32 = 16;

pub const REVERSE_FUTILITY_DEPTH: i32 = 5;
pub const REVERSE_FUTILITY_MARGIN: i32 = 68;
pub const REVERSE_FUTILITY_GROWTH: i32 = 6;
pub const REVERSE_FUTILITY_IMPROVING: i32 = 58;

pub const NULL_MOVE_DEPTH: i32 = 3;
pub const NULL_MOVE_REDUCTION: i32 = 3;
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 3;
pub const NULL_MOVE_SURPLUS_DIVISOR: i32 = 190;
pub const NULL_MOVE_SURPLUS_PLIES: i32 = 3;
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;

pub const UNGUIDED_REDUCTION_DEPTH: i32 = 4;

pub const LATE_MOVE_BASE: i32 = 3;
pub const FUTILITY_DEPTH: i32 = 8;
pub const FUTILITY_BASE: i32 = 120;
pub const FUTILITY_MARGIN: i32 = 100;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = -3600;
pub const QUIET_EXCHANGE_MARGIN: i32 = -22;
pub const NOISY_EXCHANGE_MARGIN: i32 = -95;
pub const QUIESCENCE_FUTILITY_MARGIN: i32 = 150;
pub const QUIESCENCE_EXCHANGE_THRESHOLD: i32 = -30;
pub const QUIESCENCE_MOVES: i32 = 3;

pub const SINGULAR_DEPTH: i32 = 6;
pub const SINGULAR_ENTRY_SLACK: i32 = 3;
/// In sixteenths of a unit for each ply.
pub const SINGULAR_MARGIN: i32 = 20;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 18;

pub const REDUCTION_BASE: i32 = 850;
/// Multiplies the base-2 logarithms of the depth and the move's number.
pub const REDUCTION_SCALE: i32 = 200;
pub const REDUCTION_NOISY: i32 = -1100;
pub const REDUCTION_ON_PV: i32 = -950;
pub const REDUCTION_AT_CUT_NODE: i32 = 1350;
pub const REDUCTION_NOT_IMPROVING: i32 = 650;
pub const REDUCTION_CHECK: i32 = -950;
pub const REDUCTION_NOISY_TABLE_MOVE: i32 = 650;
pub const REDUCTION_KILLER: i32 = -700;
pub const REDUCTION_HISTORY_DIVISOR: i32 = 9;
pub const DEEPER_RESEARCH_MARGIN: i32 = 55;
pub const SHALLOWER_RESEARCH_MARGIN: i32 = 8;

pub const HISTORY_LIMIT: i32 = 16_000;
pub const HISTORY_BONUS_PER_PLY: i32 = 280;
pub const HISTORY_BONUS_BASE: i32 = -140;
pub const LARGEST_HISTORY_BONUS: i32 = 2200;
pub const VICTIM_WEIGHT: i32 = 14;
pub const CAPTURE_HISTORY_EXCHANGE_DIVISOR: i32 = 64;
pub const CHECK_ORDER_BONUS: i32 = 6000;

pub const CORRECTION_LIMIT: i32 = 8192;
pub const CORRECTION_DIVISOR: i32 = 150;

/// The evaluation fades to nothing over this many reversible plies.
pub const FIFTY_MOVE_FADE: i32 = 220;

pub mod time {
    use std::time::Duration;

    pub const MOVES_AHEAD: u32 = 20;
    pub const INCREMENT_SHARE: f64 = 0.8;
    pub const SOFT_FACTOR: f64 = 0.7;
    pub const HARD_FACTOR: f64 = 3.5;
    pub const LARGEST_SHARE: f64 = 0.6;
    pub const RESERVE: Duration = Duration::from_millis(60);
    pub const EFFORT_BASE: f64 = 1.5;
    pub const EFFORT_SCALE: f64 = 1.4;
    pub const UNSTABLE_FACTOR: f64 = 1.25;
    pub const STABILITY_STEP: f64 = 0.05;
    pub const MOST_STABILITY_STEPS: u32 = 8;
    pub const SCORE_DROP_SCALE: f64 = 0.008;
    pub const LEAST_WORRY: f64 = 0.85;
    pub const MOST_WORRY: f64 = 1.5;
}
