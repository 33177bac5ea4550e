use std::path::PathBuf;

use shakmaty::CastlingMode;

use super::file::{Convolution, Layer};
use super::*;
use crate::board::Game;
use crate::board::tests::game_from;
use crate::skill::model::softmax;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

/// A network with no blocks, whose only weights are the biases of the policy. It likes the moves of one plane.
pub fn network_that_likes(plane: usize) -> Network {
    let layer = |count: usize| Layer { lowest: 0.0, highest: 10.0, steps: vec![0; 2 * count] };
    let convolution = |inputs, outputs| Convolution { weights: layer(9 * inputs * outputs), ..Default::default() };
    let mut biases = layer(POLICY_PLANES);
    biases.steps[2 * plane + 1] = u8::MAX;
    let policy = Convolution { biases: Some(biases), ..convolution(CHANNELS, POLICY_PLANES) };
    let input = convolution(PLANES, CHANNELS);
    Network::new(&Weights { input, blocks: Vec::new(), head: convolution(CHANNELS, CHANNELS), policy }).unwrap()
}

fn chance(network: &Network, moves: &str, wanted: &str) -> f32 {
    let game: Game = game_from(START, moves);
    let mut history = History::default();
    (0..=game.moves().len()).for_each(|plies| history.record(&game.truncated(plies)));
    let legal = game.board().legal_moves();
    let input = history.input(&game, &legal);
    let mut chances = network.logits(&[&input; BATCH + 1]).pop().unwrap();
    softmax(&mut chances);
    chances[legal.iter().position(|legal| legal.to_uci(CastlingMode::Standard).to_string() == wanted).unwrap()]
}

#[test]
fn a_plane_of_the_policy_is_the_same_step_for_either_side() {
    let two_ahead = network_that_likes(1);
    assert!((chance(&two_ahead, "", "e2e4") - 0.125).abs() < 0.001);
    assert!((chance(&two_ahead, "e2e4", "c7c5") - 0.125).abs() < 0.001);
}

#[test]
fn a_network_of_another_shape_is_refused() {
    assert!(matches!(Network::new(&Weights::default()), Err(Error::WrongShape)));
}

/// The chances are those of scripts/maia.py. The games have castling, repetitions and promotions.
#[test]
#[ignore = "needs LADYA_DATA"]
fn maia_1200_agrees_with_the_script() {
    let data = PathBuf::from(std::env::var_os("LADYA_DATA").expect("LADYA_DATA must name the data folder"));
    let network = Network::read(&data.join("maia/maia-1200.pb.gz")).unwrap();
    for (moves, wanted, expected) in [
        ("e2e4", "e7e5", 0.5791),
        ("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 g8f6 f3g5", "e8g8", 0.6511),
        ("d2d4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 e7e6 c2c4 d7d5", "b1c3", 0.2561),
        ("e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 e7e6", "b7c8q", 0.0493),
        ("e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 e7e6", "b7a8n", 0.0017),
    ] {
        let found = chance(&network, moves, wanted);
        assert!((found - expected).abs() < 0.0002, "{moves} {wanted}: {found}");
    }
}
