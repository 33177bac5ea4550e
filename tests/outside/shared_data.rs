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
    let saved_by_one_ply = search("5BK1/8/8/8/5k2/8/8/1B6 b - - 69 1");
    assert_eq!(best_moves(&saved_by_one_ply), ["f4e5"], "{saved_by_one_ply:?}");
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

/// The notices of a search of K+Q against K, with a file of the right length but the wrong content for its WDL table.
fn notices_with_one_file(converse: impl Fn(String) -> Vec<String>) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    let session = converse(format!(
        "setoption name SyzygyPath value {}\nposition fen 4k3/8/8/8/8/8/8/3QK3 w\n",
        folder.path().display()
    ));
    assert_eq!(best_moves(&session).len(), 1);
    session.into_iter().filter(|line| line.starts_with("info string")).collect()
}

#[test]
fn missing_dtz_files_are_named_and_the_probe_limit_keeps_a_table_unread() {
    let notices = notices_with_one_file(|setup| replies(setup + "setoption name SyzygyProbeLimit value 2\ngo depth 2"));
    assert!(notices.contains("missing DTZ files: 1, such as KQvK.rtbz") && !notices.contains("damaged"), "{notices}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_limit_on_open_files_is_raised_and_a_hard_one_is_not_called_damage() {
    // The standard streams and the log file take all four.
    let search = "setoption name Debug Log File value /dev/null\ngo depth 2";
    let under = |limit| notices_with_one_file(|setup| crate::command_line::replies_under(limit, &(setup + search)));
    let notices = under("-n 4");
    assert!(notices.contains("KQvK.rtbw cannot be read for now") && !notices.contains("damaged"), "{notices}");
    assert!(under("-Sn 4").contains("KQvK.rtbw is damaged"));
}

#[test]
#[ignore = "needs LADYA_DATA"]
fn wdl_files_alone_keep_the_result() {
    let folder = tempfile::tempdir().unwrap();
    for entry in std::fs::read_dir(data("syzygy")).unwrap().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "rtbw") {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
    }
    let best_move = |fen| {
        let path = folder.path().display();
        best_moves(&replies(format!("setoption name SyzygyPath value {path}\nposition fen {fen}\ngo nodes 20000")))
            .concat()
    };
    assert_ne!(best_move("8/8/8/8/6K1/8/7k/1R3n2 b"), "f1e3");
    assert_eq!(best_move("2R5/8/8/8/k7/2K1n3/8/8 w"), "c8d8");
}
