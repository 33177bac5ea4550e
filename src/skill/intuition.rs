//! Intuition: the network that says how much each move appeals to a person at first sight.
//!
//! A trunk sums up the position once. Each move then passes through two layers that the summary shifts, and its
//! squares are matched against the plan that the summary holds.

use bytemuck::{Pod, Zeroable};

use super::Rating;
use super::features::names::{MOVE_ROWS, OTHER_POOL_RATING, PLAN_ROWS, POSITION_ROWS, RATING, RATING_KNOTS, SPEED};
use super::features::{Choice, Prospect};
use crate::eval::cpu::{Cpu, on_cpu};

pub const TRUNK: usize = 256;
pub const FIRST: usize = 128;
pub const SECOND: usize = 64;
pub const PLAN: usize = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Intuition {
    pub position_rows: [[f32; TRUNK]; POSITION_ROWS],
    pub summary_weights: [Summary; TRUNK],
    pub move_rows: [[f32; FIRST]; MOVE_ROWS],
    pub plan_rows: [[f32; PLAN]; PLAN_ROWS],
    pub second_weights: [[f32; SECOND]; FIRST],
    pub output_weights: [f32; SECOND],
}

/// What the position means for every move in it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Summary {
    pub first_shift: [f32; FIRST],
    pub second_shift: [f32; SECOND],
    pub plan: [f32; PLAN],
}

pub type SummaryLanes = [f32; FIRST + SECOND + PLAN];

/// One move's activations in each layer.
pub struct Activations {
    #[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only the gradient needs it"))]
    pub first: [f32; FIRST],
    pub second: [f32; SECOND],
    pub squares: [f32; PLAN],
}

/// Lichess's speeds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "train"), expect(dead_code, reason = "the levels imitate rapid games alone"))]
pub enum Speed {
    Unknown,
    Bullet,
    Blitz,
    Rapid,
    Classical,
}

/// The mover's rating and the game's speed, as weighted rows of both `position_rows` and `move_rows`.
pub struct Player(pub [(u16, f32); 5]);

impl Player {
    pub fn new(rating: Rating, speed: Speed, in_other_pool: bool) -> Self {
        let step = (Rating::HIGHEST - Rating::LOWEST) / (RATING_KNOTS as i32 - 1);
        let above_lowest = rating.number() - Rating::LOWEST;
        let knot = (above_lowest / step) as usize;
        let share = (above_lowest % step) as f32 / step as f32;
        let other = f32::from(in_other_pool);
        Self([
            (RATING.row([knot]), 1.0 - share),
            (RATING.row([knot + 1]), share),
            (OTHER_POOL_RATING.row([knot]), other * (1.0 - share)),
            (OTHER_POOL_RATING.row([knot + 1]), other * share),
            (SPEED.row([speed as usize]), 1.0),
        ])
    }

    pub fn in_rapid_game(rating: Rating) -> Self {
        Self::new(rating, Speed::Rapid, false)
    }
}

impl Intuition {
    /// For each move, the logarithm of its chance, up to a constant.
    pub fn logits(&self, choice: &Choice, player: &Player) -> Vec<f32> {
        let mut logits = vec![0.0; choice.prospects.len()];
        on_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                let summary = self.summarise(&self.trunk(choice, player), player);
                for (logit, prospect) in logits.iter_mut().zip(&choice.prospects) {
                    *logit = self.logit(&summary, &self.activations(&summary, choice, prospect));
                }
            }
        ));
        logits
    }

    #[inline(always)]
    pub fn trunk(&self, choice: &Choice, player: &Player) -> [f32; TRUNK] {
        let mut units = [0.0; TRUNK];
        for (row, weight) in player.0 {
            add_scaled(&mut units, &self.position_rows[usize::from(row)], weight);
        }
        for &row in &choice.position_rows {
            add_scaled(&mut units, &self.position_rows[usize::from(row)], 1.0);
        }
        rectify(&mut units);
        units
    }

    #[inline(always)]
    pub fn summarise(&self, trunk: &[f32; TRUNK], player: &Player) -> Summary {
        let mut sums: SummaryLanes = [0.0; _];
        for (&unit, weights) in trunk.iter().zip(&self.summary_weights) {
            if unit > 0.0 {
                add_scaled(&mut sums, bytemuck::cast_ref(weights), unit);
            }
        }
        let mut summary: Summary = bytemuck::cast(sums);
        for (row, weight) in player.0 {
            add_scaled(&mut summary.first_shift, &self.move_rows[usize::from(row)], weight);
        }
        summary
    }

    #[inline(always)]
    pub fn activations(&self, summary: &Summary, choice: &Choice, prospect: &Prospect) -> Activations {
        let (mut first, mut second) = (summary.first_shift, summary.second_shift);
        for &row in choice.rows_of(prospect) {
            add_scaled(&mut first, &self.move_rows[usize::from(row)], 1.0);
        }
        rectify(&mut first);
        for (&unit, weights) in first.iter().zip(&self.second_weights) {
            add_scaled(&mut second, weights, unit);
        }
        rectify(&mut second);
        let [origin, target] = prospect.plan_rows.map(usize::from);
        let mut squares = self.plan_rows[origin];
        add_scaled(&mut squares, &self.plan_rows[target], 1.0);
        Activations { first, second, squares }
    }

    #[inline(always)]
    pub fn logit(&self, summary: &Summary, activations: &Activations) -> f32 {
        dot(&activations.second, &self.output_weights) + dot(&activations.squares, &summary.plan)
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for lane in 0..N {
        sums[lane] += terms[lane] * factor;
    }
}

#[inline(always)]
fn rectify<const N: usize>(units: &mut [f32; N]) {
    for unit in units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}

/// The dot product, summed in sixteen lanes that are then folded in halves: an order that vectorises.
#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    // Without this the compiler vectorises from the folding backwards, two lanes at a time.
    let lanes = std::hint::black_box(lanes);
    let four: [f32; 4] =
        std::array::from_fn(|lane| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}
