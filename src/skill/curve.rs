//! A fitted piecewise linear function.

use serde::{Deserialize, Serialize};

/// Points (x, y) by rising x, joined by straight lines. Beyond the ends the curve stays level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curve(pub Vec<(f32, f32)>);

impl Curve {
    pub fn at(&self, place: f32) -> f32 {
        let (below, above) = self.0.split_at(self.0.partition_point(|point| point.0 <= place));
        match (below.last(), above.first()) {
            (Some(&(start, low)), Some(&(end, high))) => low + (high - low) * (place - start) / (end - start),
            (last, first) => last.or(first).map_or(0.0, |point| point.1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_straight_between_its_points_and_level_beyond_them() {
        let curve = Curve(vec![(1.0, 10.0), (3.0, 30.0), (4.0, 0.0)]);
        assert_eq!([0.0, 1.0, 2.0, 3.5, 9.0].map(|place| curve.at(place)), [10.0, 10.0, 20.0, 15.0, 0.0]);
    }
}
