//! Tests on public data that is too large to keep here. `LADYA_DATA` names its folder; docs/architecture.md lists it.

use std::path::PathBuf;

use crate::support::{best_moves, replies};

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LADYA_DATA").expect("LADYA_DATA must name the data folder")).join(name)
}

fn check_perft(fen: &str, depth: &str, count: &str, chess960: bool) {
    if depth.parse::<u8>().unwrap() <= 4 {
        let session =
            replies(format!("setoption name UCI_Chess960 value {chess960}\nposition fen {fen}\ngo perft {depth}"));
        assert_eq!(session.last().unwrap(), &format!("Nodes searched: {count}"), "{fen} to depth {depth}");
    }
}

#[test]
#[ignore = "needs LADYA_DATA"]
fn perft_agrees_with_the_published_counts_to_depth_4() {
    for (name, chess960) in [("perft/ethereal_standard.epd", false), ("perft/ethereal_fischer.epd", true)] {
        for line in std::fs::read_to_string(data(name)).unwrap().lines() {
            let (fen, counts) = line.split_once(";D").unwrap();
            for (depth, count) in counts.split(";D").map(|field| field.trim().split_once(' ').unwrap()) {
                check_perft(fen, depth, count, chess960);
            }
        }
    }
    let tricky = std::fs::read_to_string(data("perft/tricky.perft")).unwrap();
    let mut fen = "";
    for line in tricky.lines() {
        if let Some(epd) = line.strip_prefix("epd ") {
            fen = epd;
        } else if let Some((depth, count)) = line.strip_prefix("perft ").and_then(|rest| rest.split_once(' ')) {
            check_perft(fen, depth, count, true);
        }
    }
}

#[test]
#[ignore = "needs LADYA_DATA"]
fn tablebases_decide_at_the_root_and_in_the_search() {
    let search = |fen| {
        replies(format!("setoption name SyzygyPath value {}\nposition fen {fen}\ngo depth 2", data("syzygy").display()))
    };
    let only_one_win = search("5k2/8/8/8/8/2P5/8/3K4 w");
    assert_eq!(best_moves(&only_one_win), ["d1c2"], "{only_one_win:?}");
    let five_pieces = search("8/8/8/3k4/8/r7/1n6/QK6 w");
    let last_report = &five_pieces[five_pieces.len() - 2];
    assert!(last_report.contains("score cp 199") && !last_report.contains("tbhits 0"), "{last_report}");
}

#[test]
fn a_damaged_tablebase_is_named_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    std::fs::write(folder.path().join("KRvK.rtbw"), "cut short").unwrap();
    let path = folder.path().display();
    let session =
        replies(format!("setoption name SyzygyPath value {path}\nposition fen 4k3/8/8/8/8/8/8/3QK3 w\ngo depth 3"));
    for name in ["KRvK.rtbw", "damaged"] {
        assert!(session.iter().any(|line| line.starts_with("info string") && line.contains(name)), "{session:?}");
    }
    assert_ne!(best_moves(&session), ["(none)"]);
}
