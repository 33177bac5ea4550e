//! Packing and unpacking, and the states that releases wrote.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use shakmaty::Move;

use super::*;
use crate::blindfold::fuzz::converse;
use crate::blindfold::{Message, Pending, Request, Topic, pgn};
use crate::board::tests::seeded;

/// Goes on by captures and pawn moves only when the fifty-move rule is near.
fn prolong(sitting: &mut Sitting, rng: &mut ChaCha8Rng) -> Move {
    let mut moves = sitting.game.position().legal_moves();
    moves.shuffle(rng);
    let must_zero = sitting.game.position().halfmoves() > 80;
    moves.sort_by_key(|legal| legal.is_zeroing() != must_zero);
    let goes_on = |&legal: &Move| {
        let mut next = sitting.clone();
        next.game.play(legal);
        next.ending().is_none() && !next.game.board().in_check()
    };
    let legal = moves.into_iter().find(goes_on).unwrap();
    sitting.game.play(legal);
    legal
}

#[test]
fn a_game_of_any_length_fits_and_goes_on_and_600_plies_stay_whole() {
    let mut whole = Sitting::new(Player::default(), Chess::default());
    let (mut travelled, mut rng) = (whole.clone(), ChaCha8Rng::seed_from_u64(1));
    for ply in 1..=1200 {
        travelled.game.play(prolong(&mut whole, &mut rng));
        let text = pack(&travelled);
        assert!(text.len() <= 960);
        travelled = unpack(&text).unwrap();
        let kept = travelled.game.moves().len();
        assert!(if ply <= 600 { kept == ply } else { kept > 500 });
        assert_eq!(travelled.game.repeatable_keys(), whole.game.repeatable_keys());
        assert_eq!(travelled.game.position().fullmoves(), whole.game.position().fullmoves());
        assert_eq!(travelled.losses_after(kept), whole.losses_after(ply));
    }
}

#[test]
fn state_of_version_1_opens() {
    let sitting = unpack("AQMFsAQBAAAAAAAAAAAAAAAAAAAAAAEBDRIVP4bKmw").unwrap();
    let opponent = Opponent::Rated(Rating::clamped(1200));
    assert_eq!(sitting.player, Player { color: Color::Black, opponent, quiz_every: 5, ..Player::default() });
    assert_eq!(pgn::record(&sitting).movetext(0), "1. e4 Nf6 2. d3 *\n");
    assert_eq!((sitting.streak, sitting.talk.pending), (1, Pending::Order(Request::new(Topic::Resign))));
}

#[test]
fn the_games_that_the_first_release_stored_open() {
    let board = |state| unpack(state).unwrap().game.position().board().to_string();
    let first = "AQAAAgADAAAAAAAAAAAAAAAAAAAAAAANBQ0GBhJKEH0C";
    assert_eq!(board(first), "rn1qkbnr/pp2pppp/2pp4/5b2/2B1P3/5N2/PPPP1PPP/RNBQK2R");
    let second = "AQMA0gQBAAAAAAAAAAAAAAAAAAAAAAANCQ06lHb7";
    assert_eq!(board(second), "rnbqkbnr/pppp1ppp/4p3/8/4P3/5N2/PPPP1PPP/RNBQKB1R");
}

/// Each reply must be the one that a sitting which was never packed would give.
#[test]
fn the_context_of_a_talk_travels_with_the_game() {
    let lines = "е4 | нет, дэ четыре | где мои кони | а твои | повтори | я запутался | дальше | дальше | \
        что если конь эф три | а цэ три | давай | нет | да | короче | что на диагонали а1 аш8 | повтори | \
        новая игра за чёрных | нет | поменяемся цветами | отмена | а3 | подожди, аш три | да | какой был \
        первый ход | а второй | конь на | эф три | отмени | верни как было | уровень 1 | отмени | \
        отмени два хода | новая игра | е4 | отмени | отмени | верни как было | переспрашивай ходы | д4 | да";
    let mut kept = Sitting::new(Player::default(), Chess::default());
    let mut travelled = kept.clone();
    for line in lines.split(" | ") {
        let reply = converse(&mut kept, line);
        assert!(!matches!(reply[0], Message::NotUnderstood | Message::NameAMove), "{line}");
        assert_eq!(format!("{:?}", converse(&mut travelled, line)), format!("{reply:?}"), "{line}");
        travelled = unpack(&pack(&travelled)).unwrap();
    }
    assert_eq!(travelled.game.moves(), kept.game.moves());
}

#[test]
fn a_long_game_that_was_left_fits_beside_the_new_one_and_comes_back() {
    let (mut long, mut rng) = (Sitting::new(Player::default(), Chess::default()), ChaCha8Rng::seed_from_u64(1));
    (0..800).for_each(|_| _ = prolong(&mut long, &mut rng));
    let mut sitting = long.clone();
    converse(&mut sitting, "новая игра за чёрных");
    let text = pack(&sitting);
    let mut sitting = unpack(&text).unwrap();
    assert!(text.len() <= 960 && sitting.game.moves().len() == 1);
    converse(&mut sitting, "нет");
    assert!(sitting.game.moves().len() > 500 && sitting.game.position() == long.game.position());
}

#[test]
fn castling_rights_of_chess960_survive() {
    let start = parse_fen("r4k1r/8/8/8/8/8/8/RR2K2R w BHah -", false).unwrap();
    let sitting = unpack(&pack(&Sitting::new(Player::default(), start.clone()))).unwrap();
    assert_eq!((sitting.start.castles().castling_rights().count(), sitting.start), (4, start));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn forged_state_with_a_good_checksum_is_refused_or_packs_again(
        head in proptest::collection::vec(any::<u8>(), 20), question in proptest::collection::vec(0..7u8, 0..3), moves in proptest::collection::vec(0..24u8, 0..12)
    ) {
        let body = [&[VERSION][..], &head, &[0, question.len() as u8], &question, &[0; 4], &moves].concat();
        crate::alice::fuzz::state(&body);
        if let Some(sitting) = decode(&body) {
            let text = pack(&sitting);
            prop_assert_eq!(unpack(&text).map(|again| again.game.moves().len()), Some(moves.len()));
            prop_assert!(unpack(&text[..text.len() - 2]).is_none());
        }
    }
}
