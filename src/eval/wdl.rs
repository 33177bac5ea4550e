//! The chances of a win, a draw and a loss for a score, as Ladya's games against itself turned out.

/// The logistic curve's midpoint and spread in centipawns, with 2 pieces and with 32. scripts/fit_wdl.py prints them.
const EVEN_CHANCE_AT: [f64; 2] = [136.0, 86.0];
const SPREAD: [f64; 2] = [16.0, 63.0];

/// Win, draw and loss in permille, which add up to 1000.
pub fn permille(centipawns: i32, piece_count: usize) -> [u32; 3] {
    let here = |[bare, full]: [f64; 2]| bare + (full - bare) * (piece_count as f64 - 2.0) / 30.0;
    let wins =
        |lead: i32| (1000.0 / (1.0 + ((here(EVEN_CHANCE_AT) - f64::from(lead)) / here(SPREAD)).exp())).round() as u32;
    let (win, loss) = (wins(centipawns), wins(-centipawns));
    [win, 1000u32.saturating_sub(win + loss), loss]
}

#[cfg(test)]
mod tests {
    use super::permille;

    #[test]
    fn chances_add_up_mirror_and_rise_with_the_score() {
        for pieces in [2, 17, 32] {
            for lead in (0..3000).step_by(7) {
                let [win, draw, loss] = permille(lead, pieces);
                assert_eq!((win + draw + loss, permille(-lead, pieces)), (1000, [loss, draw, win]));
                assert!(permille(lead + 7, pieces)[0] >= win);
            }
            assert_eq!(permille(20_000, pieces), [1000, 0, 0]);
        }
    }
}
