//! A move that is said in two lines is the move that is played or asked about, wherever the pause falls.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::properties::{SEEDS, at_tables, names};
use super::*;

/// Lists the ways to split the phrase into two lines after which `meant` is neither played nor offered.
fn bad_cuts(table: &mut Table, phrase: &str, meant: Move) -> String {
    let start = table.conversation.clone();
    let is_bad = |&(first, rest): &(&str, &str)| {
        table.conversation = start.clone();
        [first, rest].into_iter().for_each(|line| drop(table.messages(line)));
        match (&table.conversation.game.moves()[start.game.moves().len()..], &table.conversation.talk.pending) {
            ([], Pending::Choice(offered)) => !offered.contains(&meant),
            ([played] | [played, _], _) => *played != meant,
            _ => true,
        }
    };
    let cuts = phrase.match_indices(' ').map(|(at, _)| phrase.split_at(at));
    cuts.filter(is_bad).map(|(first, rest)| format!("{first} /{rest}\n")).collect()
}

#[test]
fn in_the_phrases_of_the_cases() {
    let mut faults = String::new();
    for row in utterances() {
        let mut table = Table::of_case(&row[0], &row[1]);
        let meant = table.conversation.game.position().legal_moves().into_iter().find(|&legal| uci(legal) == row[3]);
        faults.extend(meant.map(|meant| bad_cuts(&mut table, &row[2], meant)));
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn in_random_games_after_any_kind_of_line() {
    let mut faults = String::new();
    for seed in SEEDS {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        at_tables(seed, 24, |table, reset, game| {
            let moves = game.position().legal_moves();
            for &meant in moves.sample(&mut rng, 2).chain(game.position().capture_moves().first()) {
                for phrase in
                    [Language::English, Language::Russian].into_iter().flat_map(|each| names(game, meant, each))
                {
                    reset(table);
                    table.messages(["thanks", "where is my king", "what is on d5", "zzyx"].choose(&mut rng).unwrap());
                    faults += &bad_cuts(table, &phrase, meant);
                }
            }
        });
    }
    assert!(faults.is_empty(), "{faults}");
}
