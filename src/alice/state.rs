//! A sitting packed into Alice's state. docs/alice.md gives the format; what a release has written must stay readable.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use shakmaty::fen::Fen;
use shakmaty::{ByColor, ByRole, Chess, Color, EnPassantMode, Move, Position, Square};

use super::request_bytes;
use crate::blindfold::{Opponent, Pending, Player, Question, Recent, Reversal, Sitting};
use crate::board::parse_fen;
use crate::skill::{Level, Rating};

const VERSION: u8 = 2;
/// As text this is 960 characters, which leaves room for the key in Alice's kilobyte.
const MOST_BYTES: usize = 720;
/// A game that is too long loses its oldest moves in steps of this many. What is left always covers the hundred
/// plies that repetition and the fifty-move rule can look back.
const PLIES_DROPPED: usize = 50;

pub fn pack(sitting: &Sitting) -> String {
    let mut dropped = 0;
    loop {
        let mut bytes = encode(sitting, dropped);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if bytes.len() <= MOST_BYTES {
            return BASE64_URL_SAFE_NO_PAD.encode(bytes);
        }
        dropped += PLIES_DROPPED;
    }
}

/// `None` if the text is damaged, or was never ours.
pub fn unpack(text: &str) -> Option<Sitting> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok().filter(|bytes| bytes.len() <= MOST_BYTES)?;
    let (body, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body).to_le_bytes() == *checksum).then(|| decode(body))?
}

/// A move is stored as its place in this list, whose order is ours and so cannot change under us.
fn ordered_moves(position: &Chess) -> shakmaty::MoveList {
    let mut moves = position.legal_moves();
    moves.sort_unstable_by_key(|legal| (legal.from(), legal.to(), legal.promotion()));
    moves
}

fn move_byte(position: &Chess, played: Move) -> u8 {
    ordered_moves(position).iter().position(|&legal| legal == played).unwrap_or(0) as u8
}

fn encode(sitting: &Sitting, dropped: usize) -> Vec<u8> {
    // A game that was left takes the room that the new one does not need yet.
    let left = match &sitting.reversal {
        Some(Reversal::NewGame(left)) if dropped <= left.game.moves().len() => encode(left, dropped),
        _ => Vec::new(),
    };
    let dropped = if left.is_empty() { dropped.min(sitting.game.moves().len()) } else { 0 };
    let Player { color, opponent, quiz_every, best_streak, wants_brevity, .. } = sitting.player;
    let (is_rated, has_swapped) =
        (matches!(opponent, Opponent::Rated(_)), matches!(sitting.reversal, Some(Reversal::Sides)));
    let flags = [
        color.is_black(),
        is_rated,
        sitting.resigned,
        sitting.streak_is_over,
        sitting.agreed_draw,
        wants_brevity,
        has_swapped,
    ];
    let mut bytes = vec![VERSION, flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)), quiz_every];
    bytes.extend([opponent.number() as u16, sitting.streak, best_streak].into_iter().flat_map(u16::to_le_bytes));
    let losses = sitting.losses_after(dropped);
    bytes.extend(losses.white.into_iter().chain(losses.black));

    let fen = |position: &Chess| Fen::from_position(position, EnPassantMode::Legal).to_string().into_bytes();
    let start = Some(fen(sitting.game_after(dropped).position())).filter(|start| *start != fen(&Chess::default()));
    let question = match &sitting.pending {
        Pending::Nothing => vec![],
        Pending::Resignation => vec![1],
        Pending::NewGame => vec![2],
        Pending::Quiz(Question::WhereIs(square)) => vec![3, *square as u8],
        Pending::Quiz(Question::WhatIsOn(square)) => vec![4, *square as u8],
        Pending::Choice(moves) => [5]
            .into_iter()
            .chain(moves.iter().map(|&legal| move_byte(sitting.game.position(), legal)))
            .take(255)
            .collect(),
        Pending::Order(order) => [vec![6], request_bytes::encode(order)].concat(),
    };
    let recent = match &sitting.recent {
        Recent::Nothing => vec![],
        Recent::Move => vec![1],
        Recent::Answer(request) => [vec![2], request_bytes::encode(request)].concat(),
    };
    for field in [start.unwrap_or_default(), question, recent] {
        bytes.push(field.len() as u8);
        bytes.extend(field);
    }
    bytes.extend((left.len() as u16).to_le_bytes());
    bytes.extend(left);
    bytes.extend(sitting.history().skip(dropped).map(|(before, played)| move_byte(&before, played)));
    bytes
}

pub(super) fn decode(bytes: &[u8]) -> Option<Sitting> {
    let (&[version @ 1..=VERSION, flags, quiz_every], rest) = bytes.split_first_chunk()? else { return None };
    let (numbers, rest) = rest.split_first_chunk::<6>()?;
    let [number, streak, best_streak] = [0, 2, 4].map(|at| u16::from_le_bytes([numbers[at], numbers[at + 1]]));
    let (losses, rest) = rest.split_first_chunk::<12>()?;
    let (fen, rest) = field(rest)?;
    let (question, rest) = field(rest)?;
    let (recent, left, moves) = if version == 1 {
        (&[][..], &[][..], rest)
    } else {
        let (recent, rest) = field(rest)?;
        let (&length, rest) = rest.split_first_chunk()?;
        let (left, moves) = rest.split_at_checked(u16::from_le_bytes(length).into())?;
        (recent, left, moves)
    };

    let [is_black, is_rated, resigned, streak_is_over, agreed_draw, wants_brevity, has_swapped] =
        std::array::from_fn(|bit| flags >> bit & 1 != 0);
    let opponent = if is_rated {
        Opponent::Rated(Rating::clamped(number.into()))
    } else {
        Opponent::Level(Level::clamped(number.into()))
    };
    let player = Player { color: Color::from_black(is_black), opponent, quiz_every, best_streak, wants_brevity };
    // We write only rights that hold, so `KQkq` stands for the outer rooks wherever they are.
    let start = if fen.is_empty() { Chess::default() } else { parse_fen(str::from_utf8(fen).ok()?, true).ok()? };
    let earlier_losses =
        ByColor::new_with(|color| ByRole::new_with(|role| losses[color.fold_wb(0, 6) + role as usize - 1]));
    let mut sitting =
        Sitting { earlier_losses, resigned, agreed_draw, streak, streak_is_over, ..Sitting::new(player, start) };
    let read_move = |position: &Chess, byte: u8| ordered_moves(position).get(usize::from(byte)).copied();
    for &byte in moves {
        sitting.game.play(read_move(sitting.game.position(), byte)?);
    }
    sitting.pending = match *question {
        [] => Pending::Nothing,
        [1] => Pending::Resignation,
        [2] => Pending::NewGame,
        [3, square] => Pending::Quiz(Question::WhereIs(Square::try_from(square).ok()?)),
        [4, square] => Pending::Quiz(Question::WhatIsOn(Square::try_from(square).ok()?)),
        [5, _, ..] => Pending::Choice(
            question[1..].iter().map(|&byte| read_move(sitting.game.position(), byte)).collect::<Option<_>>()?,
        ),
        [6, ..] => Pending::Order(request_bytes::decode(&question[1..])?),
        _ => return None,
    };
    // A topic from a later release is forgotten, and the game goes on.
    sitting.recent = match recent {
        [1] => Recent::Move,
        [2, request @ ..] => request_bytes::decode(request).map_or(Recent::Nothing, Recent::Answer),
        _ => Recent::Nothing,
    };
    sitting.reversal = match left {
        [] => has_swapped.then_some(Reversal::Sides),
        _ => Some(Reversal::NewGame(Box::new(Sitting { reversal: None, ..decode(left)? }))),
    };
    Some(sitting)
}

/// A field that starts with its length, and what follows it.
fn field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&length, rest) = bytes.split_first()?;
    rest.split_at_checked(length.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::blindfold::Message;
    use crate::blindfold::fuzz::converse;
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
        assert_eq!(crate::blindfold::pgn::movetext(&sitting, 0), "1. e4 Nf6 2. d3 *\n");
        assert_eq!((sitting.streak, sitting.pending), (1, Pending::Resignation));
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
            первый ход | а второй";
        let mut kept = Sitting::new(Player::default(), Chess::default());
        let mut travelled = kept.clone();
        for line in lines.split(" | ") {
            let reply = converse(&mut kept, line);
            assert!(!matches!(reply[0], Message::NotUnderstood { .. }), "{line}");
            assert_eq!(converse(&mut travelled, line), reply, "{line}");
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
            let body = [&[VERSION][..], &head, &[0, question.len() as u8], &question, &[0; 3], &moves].concat();
            crate::alice::fuzz::state(&body);
            if let Some(sitting) = decode(&body) {
                let text = pack(&sitting);
                prop_assert_eq!(unpack(&text).map(|again| again.game.moves().len()), Some(moves.len()));
                prop_assert!(unpack(&text[..text.len() - 2]).is_none());
            }
        }
    }
}
