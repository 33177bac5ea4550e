//! Games that other programs, people and earlier releases saved, and what `ladya play` writes after them.

use std::fs;
use std::path::Path;

use crate::play::{arguments, file_with, play, saved};
use crate::support::{ladya, run, text};

/// The ranks of the diagram, or `None` if the file was refused.
fn board(path: &Path, more: &[&str]) -> Option<Vec<String>> {
    let output = run(ladya(&arguments(path)).args(more), "board\n");
    let is_rank = |line: &&str| matches!(line.trim_start().as_bytes(), [b'1'..=b'8', b' ', ..]);
    output.status.success().then(|| text(&output.stdout).lines().filter(is_rank).map(str::to_owned).collect())
}

#[test]
fn each_case_resumes_in_its_position_or_is_left_alone() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/pgn");
    let table = fs::read_to_string(cases.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), fs::read_dir(&cases).unwrap().count());
    for row in table.lines().skip(1) {
        let [name, fen, may_refuse] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (_empty_folder, empty) = file_with(b"");
        let right = board(&empty, &["--fen", fen]).unwrap();
        let content = fs::read(cases.join(name)).unwrap();
        let (_folder, path) = file_with(&content);
        let found = board(&path, &[]);
        assert_eq!(right.len(), 8);
        let is_refused_well = found.is_none() && may_refuse == "yes" && fs::read(&path).unwrap() == content;
        assert!(found == Some(right) || is_refused_well, "{name}: {found:?}");
    }
}

#[test]
fn the_tags_of_a_resumed_game_follow_its_moves_and_its_date_stays() {
    let (_folder, path) =
        file_with(b"[Event \"Club\"]\n[PlyCount \"2\"]\n[Termination \"unterminated\"]\n\n1. e4 e5 *\n");
    play(&path, &[], "a3\n");
    for tag in ["[PlyCount \"4\"]", "[Termination \"unterminated\"]", "[Date \"????.??.??\"]", "[Result \"*\"]"] {
        assert!(saved(&path).contains(tag), "{tag} in {}", saved(&path));
    }
    play(&path, &[], "resign\nyes\n");
    for tag in ["[PlyCount \"4\"]", "[Termination \"normal\"]", "[Result \"0-1\"]"] {
        assert!(saved(&path).contains(tag), "{tag} in {}", saved(&path));
    }

    let released = include_str!("../cases/pgn/released-1.pgn").replace("2026.12.25", "2001.02.03");
    let (_folder, path) = file_with(released.as_bytes());
    play(&path, &[], "a3\n");
    assert!(saved(&path).contains("4. a3") && saved(&path).matches("[Date \"2001.02.03\"]").count() == 1);
}

#[test]
fn chess960_is_saved_under_the_name_that_other_programs_know() {
    let (_folder, path) = file_with(include_bytes!("../cases/pgn/released-chess960.pgn"));
    play(&path, &[], "a3\n");
    let all = saved(&path);
    assert!(all.contains("[Variant \"fischerandom\"]") && all.contains("1. O-O Rh8 2. a3"), "{all}");
    assert_eq!(all.matches("[Variant ").count(), 1);
}

#[test]
fn a_faulty_game_does_not_shut_out_a_later_one() {
    let faulty = "[Event \"a\"]\n\n1. e4 {never closed\n\n[Event \"b\"]\n\n1. Ke2 *\n\n";
    let (_folder, path) = file_with(format!("{faulty}[Event \"c\"]\n\n1. d4 d5 *\n").as_bytes());
    play(&path, &[], "c4\n");
    assert!(saved(&path).starts_with(faulty) && saved(&path).contains("2. c4"));
}

#[test]
fn utf16_is_resumed() {
    let content = "\u{feff}[White \"Таль\"]\r\n\r\n1. e4 Кf6 *".encode_utf16().flat_map(u16::to_le_bytes);
    let (_folder, path) = file_with(&content.collect::<Vec<_>>());
    play(&path, &[], "e5\n");
    assert!(["Таль", "1. e4 Кf6", "2. e5"].iter().all(|part| saved(&path).contains(part)), "{}", saved(&path));
}

#[test]
fn a_save_never_makes_a_file_that_would_be_refused() {
    let game = "[Event \"a\"]\n\n1. e4 e5 *\n";
    let content = " ".repeat((64 << 20) - game.len()) + game;
    let (_folder, path) = file_with(content.as_bytes());
    let output = run(&mut ladya(&arguments(&path)), "");
    assert!(output.status.success());
    let output = run(&mut ladya(&arguments(&path)), "a3\n");
    let error = text(&output.stderr);
    assert!(!output.status.success() && error.contains("larger than 64 MB") && error.contains("2. a3"), "{error}");
    assert!(saved(&path) == content);
}

#[test]
fn a_file_that_is_read_only_is_not_replaced() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let output = run(&mut ladya(&arguments(&path)), "a3\n");
    let error = text(&output.stderr);
    assert!(!output.status.success() && error.contains("read-only") && error.contains("2. a3"), "{error}");
    assert_eq!(saved(&path), "1. e4 e5 *");
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_the_mode_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    let (folder, path) = file_with(b"1. e4 e5 *");
    let soft = folder.path().join("soft.pgn");
    let hard = folder.path().join("hard.pgn");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away; for other users the owner stays their own.
    let _ = chown(&path, Some(4321), Some(4321));
    let rights = || fs::metadata(&path).map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
    let before = rights();
    symlink(&path, &soft).unwrap();
    play(&soft, &[], "a3\n");
    assert!(soft.is_symlink() && saved(&path).contains("2. a3"));
    fs::hard_link(&path, &hard).unwrap();
    play(&hard, &[], "resign\nyes\n");
    assert!(saved(&path).contains("0-1") && saved(&path) == saved(&hard));
    let is_litter = |name: String| !name.ends_with(".pgn") && !name.ends_with(".player.json");
    let mut names = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!((rights(), names.any(is_litter)), (before, false));
}

#[test]
fn a_new_game_that_is_undone_leaves_nothing_in_the_file() {
    let (_folder, path) = file_with(b"1. e4 e5 *");
    play(&path, &[], "new game as black\nno\na3\n");
    assert!(saved(&path).contains("2. a3") && saved(&path).matches("1. ").count() == 1, "{}", saved(&path));
}
