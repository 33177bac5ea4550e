//! Seeded property tests: whatever comes in, nothing panics or hangs, and each `go` gets one legal move.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use crate::support::{Client, best_moves, replies, seeded};

const WORDS: &str = "uci debug on isready setoption name value Skill Level Seed MultiPV UCI_Chess960 true register \
    ucinewgame position startpos fen moves e2e4 e7e5 e1g1 a7a8q 0000 w b KQkq Hb - e3 searchmoves ponder infinite wtime \
    btime winc binc movestogo depth nodes mate movetime stop ponderhit d eval 0 1 2 -1 256 999 1e9 0.5 \
    18446744073709551616 4k3/P7/8/8/8/8/8/4K2R r3k2r/8/8/8/8/8/8/R3K2R 8/8/8/8/8/8/8/8";

/// A line of protocol words and arbitrary bytes, which holds no `go` and no `quit`.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let word = select(WORDS.split_whitespace().map(|word| word.as_bytes().to_vec()).collect::<Vec<_>>());
    let byte = any::<u8>().prop_filter("would end the line or spell go or quit", |byte| !b"\r\ngGqQ".contains(byte));
    vec(prop_oneof![8 => word, 1 => vec(byte, 0..12)], 0..9).prop_map(|words| words.join(&b' '))
}

fn random_game(choices: &[Index]) -> (Chess, String) {
    let mut position = Chess::default();
    let mut moves = String::new();
    for choice in choices {
        let legal = position.legal_moves();
        if !legal.is_empty() {
            moves += &format!(" {}", UciMove::from_standard(*choice.get(&legal)));
            position.play_unchecked(*choice.get(&legal));
        }
    }
    (position, moves)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_bytes_leave_the_engine_ready(bytes in vec(any::<u8>(), 0..600)) {
        let session = replies([b"\n", &bytes[..], b"\nstop\nisready\n"].concat());
        prop_assert!(session.contains(&"readyok".to_owned()));
    }

    #[test]
    fn amid_any_noise_each_go_gets_one_legal_move_after_a_score(
        rounds in vec((vec(noise(), 0..4), 1..=20u8, vec(any::<Index>(), 0..200), noise()), 1..5)
    ) {
        let mut script = b"\n".to_vec();
        let mut positions = Vec::new();
        for (lines, level, choices, clauses) in rounds {
            let (position, moves) = random_game(&choices);
            let setup = format!("\nsetoption name UCI_Chess960 value false\nsetoption name Skill Level value {level}");
            script.extend(lines.join(&b'\n'));
            script.extend(format!("{setup}\nposition startpos moves{moves}\ngo nodes 600 ").bytes());
            script.extend(clauses.into_iter().chain([b'\n']));
            positions.push(position);
        }
        let session = replies(script);
        let moves = best_moves(&session);
        prop_assert_eq!(moves.len(), positions.len());
        for (played, position) in moves.iter().zip(&positions) {
            let is_legal = played.parse::<UciMove>().is_ok_and(|uci| uci.to_move(position).is_ok());
            prop_assert!(is_legal || *played == "(none)" && position.legal_moves().is_empty());
        }
        for search in session.split_inclusive(|line| line.starts_with("bestmove")).take(moves.len()) {
            prop_assert!(search.iter().any(|line| line.starts_with("info depth") && line.contains(" score ")));
        }
    }
}

const INTERLEAVED: [&str; 18] = [
    "go infinite",
    "go",
    "go depth 3",
    "go movetime 2",
    "go ponder wtime 90 btime 90",
    "go ponder depth 2",
    "stop",
    "stop",
    "ponderhit",
    "isready",
    "ucinewgame",
    "position startpos moves e2e4",
    "setoption name Hash value 1",
    "setoption name Threads value 2",
    "setoption name Threads value 4",
    "setoption name Skill Level value 2",
    "setoption name Skill Level value 10",
    "setoption name Skill Level value 20",
];

// PROPTEST_CASES makes a soak test of this.
proptest! {
    #![proptest_config(seeded(std::env::var("PROPTEST_CASES").map_or(200, |cases| cases.parse().unwrap())))]

    #[test]
    fn no_interleaving_deadlocks_or_loses_an_answer(steps in vec((select(&INTERLEAVED[..]), 0..400u64), 1..14)) {
        let mut client = Client::start(&[]);
        for (command, pause) in &steps {
            client.send(command);
            std::thread::sleep(std::time::Duration::from_micros(pause.saturating_sub(200)));
        }
        client.send("stop\nuci");
        let session: Vec<String> = std::iter::repeat_with(|| client.next_line()).take_while(|line| line != "uciok").collect();
        client.input = None;
        let session: Vec<String> = session.into_iter().chain(client.lines.iter()).collect();
        let sent = |start| steps.iter().filter(|(command, _)| command.starts_with(start)).count();
        prop_assert_eq!(best_moves(&session).len(), sent("go"));
        prop_assert_eq!(session.iter().filter(|line| *line == "readyok").count(), sent("isready"));
    }
}

#[test]
fn a_flood_of_options_behind_an_endless_search_does_not_hang() {
    let session = replies(format!("go infinite\n{}stop\ngo depth 1", "setoption name Seed value 1\n".repeat(60_000)));
    assert_eq!(best_moves(&session).len(), 2);
}
