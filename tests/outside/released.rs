//! What release 0.1.0 offered still works. Its saved games are among the cases of `saved_games`.

use crate::support::{best_moves, ladya, replies, run, text};

#[test]
fn every_option_and_flag_is_still_offered() {
    let options = replies("uci\n");
    for line in include_str!("../cases/released.txt").lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<&str> = line.split(' ').collect();
        match words[..] {
            ["option", ..] => assert!(options.iter().any(|option| option == line), "{line}"),
            ["alice", ..] if !cfg!(feature = "alice") => {}
            ["train", ..] if !cfg!(feature = "train") => {}
            _ => {
                let (flag, command) = words.split_last().unwrap();
                let help = run(ladya(command).arg("--help"), "");
                assert!(text(&help.stdout).split_whitespace().any(|word| word == *flag), "{line}");
            }
        }
    }
}

#[test]
fn levels_1_and_2_play_the_games_that_they_always_have() {
    let games = [
        "a2a3 g7g6 h2h4 c7c6 h1h3 d8a5 h3d3 a5c3 g1f3 d7d5 d3e3 g8h6 f3d4 b8d7 b2b3 h8g8 e3e5 c3g3 e2e3 g3e5 \
         g2g3 f8g7 c2c3 g7f8 d1g4 b7b5 f1b5 e5g3 g4f3 a7a5 b5c4 g3g4 d4c2 g8h8 f3e2 g4h3 f2f4 h3e6 e2f2 e6h3",
        "h2h3 d7d5 a2a3 c8h3 g2h3 c7c6 c2c4 d5c4 f1g2 d8d2 b1d2 e8d8 g2c6 b7c6 d2c4 b8d7 d1d7 d8d7 b2b4 e7e6 \
         c4e5 d7d6 e5c6 d6c6 a3a4 f8b4 c1d2 b4d2 e1d2 h7h6 d2e1 h8h7 e2e3 g7g6 e3e4 a8c8 f2f3 c8b8 a1b1 b8b1",
    ];
    for (level, game) in (1..).zip(games) {
        let moves: Vec<&str> = game.split(' ').collect();
        let mut script = format!("setoption name Skill Level value {level}\nsetoption name Seed value 77\n");
        script.extend((0..moves.len()).map(|ply| format!("position startpos moves {}\ngo\n", moves[..ply].join(" "))));
        assert_eq!(best_moves(&replies(script)), moves);
    }
}
