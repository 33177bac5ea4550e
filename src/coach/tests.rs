//! Games whose verdicts any sound search reaches.

use std::time::Duration;

use shakmaty::san::San;
use shakmaty::{Color, Position};

use super::*;
use crate::pgn::Reader;
use crate::search::STACK_BYTES;
use crate::search::score::mate_in;
use crate::skill::Rating;

/// Black puts the queen where a knight takes her.
const LOST_QUEEN: &str = "1. e4 e5 2. Nf3 Qh4 3. Nxh4 d6 4. Nf3";

fn moves(text: &str) -> Moves {
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap();
    Moves { played: record.moves().collect(), start: record.start }
}

fn with_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn analysis(text: &str) -> Analysis {
    with_stack(|| {
        let (moves, mut coach) = (moves(text), Coach::new(2000).unwrap());
        let stretches = moves.stretches().into_iter().map(|stretch| coach.search_stretch(&moves, stretch)).collect();
        Analysis::new(moves, stretches)
    })
}

#[test]
fn moves_are_judged_by_the_rules_of_lichess() {
    use Judgement::*;
    let (pawns, mate) = (|centipawns| Score(centipawns * score::UNITS_PER_PAWN / 100), |plies| Score(mate_in(plies)));
    for (best, played, right) in [
        (pawns(0), pawns(-50), None),
        (pawns(0), pawns(-60), Some(Inaccuracy)),
        (pawns(0), pawns(-120), Some(Mistake)),
        (pawns(0), pawns(-170), Some(Blunder)),
        (pawns(900), pawns(730), None),
        (mate(1), mate(9), None),
        (-mate(8), -mate(2), None),
        (mate(3), -mate(2), Some(Blunder)),
        (mate(3), pawns(1000), Some(Inaccuracy)),
        (mate(3), pawns(710), Some(Mistake)),
        (mate(3), pawns(700), Some(Blunder)),
        (pawns(-1000), -mate(2), Some(Inaccuracy)),
        (pawns(-800), -mate(2), Some(Mistake)),
        (pawns(-600), -mate(2), Some(Blunder)),
    ] {
        assert_eq!(Judgement::of(best, played), right, "{best} to {played}");
    }
    assert_eq!([0.0, 5.0, 20.0, 90.0].map(|loss| accuracy::of_move(loss).round()), [100.0, 81.0, 41.0, 0.0]);
}

#[test]
fn a_mate_is_counted_down_and_the_move_that_allowed_it_is_the_blunder() {
    let analysis = analysis("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
    let scores: Vec<Score> = analysis.white_scores().collect();
    assert!(scores.len() == 8 && scores[6].to_string() == "#1" && scores[7].is_checkmate());
    assert_eq!((analysis.judgement(5), analysis.judgement(6)), (Some(Judgement::Blunder), None));
    assert_eq!(analysis.best_line(6), analysis.moves.played[6..]);
    assert!(accuracy(&analysis, Color::White).unwrap() > accuracy(&analysis, Color::Black).unwrap() + 20.0);
}

#[test]
fn a_stalemate_throws_the_win_away_and_a_forced_move_loses_nothing() {
    let analysis = analysis("[FEN \"7k/8/5K2/8/8/8/8/6Q1 b - - 0 60\"] 60... Kh7 61. Qg5 Kh8 62. Qg6");
    assert_eq!((analysis.loss(0), analysis.judgement(3)), (0.0, Some(Judgement::Blunder)));
    assert!(analysis.best_line(4).is_empty());
    assert_eq!(Phase::of_each(&analysis.moves), [Phase::Endgame; 4]);
}

#[test]
fn a_game_without_moves_has_no_accuracy() {
    assert_eq!(accuracy(&analysis("*"), Color::White), None);
    assert_eq!(accuracy(&analysis("1. e4"), Color::Black), None);
}

#[test]
fn a_queen_left_to_be_taken_is_a_lesson_even_with_no_time() {
    let Moves { start, played } = moves(LOST_QUEEN);
    for time in [Duration::MAX, Duration::ZERO] {
        let budget = Budget { nodes: 60_000, time };
        let of = |side| with_stack(|| lessons(&start, &played, side, Rating::clamped(1200), budget).unwrap());
        let [lesson] = &of(Color::Black)[..] else { panic!("{:?}", of(Color::Black)) };
        assert_eq!((lesson.ply, lesson.judgement, lesson.odds.stronger_rating.number()), (3, Judgement::Blunder, 1400));
        assert_eq!(San::from_move(&lesson.position_after(), lesson.punishment[0]).to_string(), "Nxh4");
        assert_ne!(lesson.better[0], lesson.played);
        assert!(lesson.position.is_legal(lesson.better[0]) && lesson.odds.stronger_share < 1.0);
        assert!(of(Color::White).is_empty());
    }
}

#[test]
fn a_mistake_that_stronger_people_make_too_is_no_lesson_and_a_rare_best_move_is_a_find() {
    let analysis = analysis(LOST_QUEEN);
    let rating = Rating::clamped(1200);
    let odds = |share| Odds { rating, share, stronger_rating: rating, stronger_share: share };
    assert_eq!([0.4, 0.6].map(|share| analysis.lessons(&[(3, odds(share)), (4, odds(share))]).len()), [0, 1]);
    assert_eq!([0.1, 0.4].map(|share| analysis.finds(&[(3, odds(share)), (4, odds(share))]).len()), [1, 0]);
}
