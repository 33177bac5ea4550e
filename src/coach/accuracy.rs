//! A side's accuracy, by the method of lichess.org/page/accuracy.

use shakmaty::Color;

use super::Analysis;

/// From 0 to 100; `None` if the side made no move.
pub fn accuracy(analysis: &Analysis, side: Color) -> Option<f32> {
    let chances: Vec<f32> = analysis.white_scores().map(|score| score.percent()).collect();
    let window = ((chances.len() - 1) / 10).clamp(2, 8);
    let mut count = 0.0;
    let mut weighted = 0.0;
    let mut weights = 0.0;
    let mut reciprocals = 0.0;
    for ply in analysis.moves.plies_of(side) {
        // Moves count for more where the game swings.
        let first = (ply + 2).saturating_sub(window);
        let weight = deviation(&chances[first..first + window]).clamp(0.5, 12.0);
        let accuracy = of_move(analysis.loss(ply));
        count += 1.0;
        weighted += weight * accuracy;
        weights += weight;
        reciprocals += accuracy.max(1.0).recip();
    }
    (count > 0.0).then(|| f32::midpoint(weighted / weights, count / reciprocals))
}

/// Lichess's curve, with the point that it adds for the analysis being imperfect.
pub(super) fn of_move(loss: f32) -> f32 {
    (103.1668 * (-0.04354 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

fn deviation(values: &[f32]) -> f32 {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()
}
