//! Games whose verdicts any sound search reaches.

use std::time::Duration;

use shakmaty::san::San;
use shakmaty::{Color, Position};

use super::*;
use crate::language::Language::English;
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

fn reviewed(text: &str, progress: &Progress) -> Option<Review> {
    let pupils = Color::ALL.map(|color| Pupil { color, rating: Some(Rating::clamped(1200)) }).to_vec();
    let orders = Orders { pupils, nodes: 2000, all_odds: false, exercises: true };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build().unwrap();
    threads.install(|| Review::new(moves(text), &orders, progress))
}

fn review(text: &str) -> Review {
    reviewed(text, &Progress::default()).unwrap()
}

fn analysis(text: &str) -> Analysis {
    review(text).analysis
}

/// The verdict on the game's last move.
fn judged(text: &str) -> Verdict {
    let moves = moves(text);
    let last = moves.played.len() - 1;
    with_stack(|| Coach::new(2000).unwrap().judge(&moves.before(last), moves.played[last]).unwrap())
}

#[test]
fn a_pawn_ending_that_is_lost_for_want_of_a_spare_move_is_told_as_a_zugzwang() {
    let verdict = judged("[FEN \"8/ppp5/8/4k2p/2P1Pp2/P4K1P/1P6/8 w - - 0 30\"]\n\n30. h4");
    let reason = verdict.reason(&crate::language::Language::English).unwrap();
    assert!(reason.contains("White has run out of good moves, and is in zugzwang"), "{reason}");
}

#[test]
fn moves_are_judged_by_the_rules_of_lichess() {
    use Judgement::*;
    let pawns = |centipawns| Score(centipawns * score::UNITS_PER_PAWN / 100);
    let mate = |plies| Score(mate_in(plies));
    for (best, played, right) in [
        (pawns(0), pawns(-50), None),
        (pawns(0), pawns(-60), Some(Inaccuracy)),
        (pawns(0), pawns(-120), Some(Mistake)),
        (pawns(0), pawns(-170), Some(Blunder)),
        (pawns(900), pawns(730), None),
        (mate(1), mate(9), None),
        (-mate(8), -mate(2), None),
        (mate(3), -mate(2), Some(Blunder)),
        (mate(3), pawns(710), None),
        (mate(3), pawns(700), Some(Blunder)),
        (pawns(-1000), -mate(2), None),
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
    assert_eq!(accuracy(&analysis("[White \"Ann\"] *"), Color::White), None);
    assert_eq!(accuracy(&analysis("1. e4"), Color::Black), None);
}

#[test]
fn a_queen_left_to_be_taken_is_a_lesson_even_with_no_time() {
    let Moves { start, played } = moves(LOST_QUEEN);
    for time in [Duration::MAX, Duration::ZERO] {
        let budget = Budget { nodes: 60_000, time };
        let of = |side| with_stack(|| lessons(&start, &played, side, Rating::clamped(1200), budget).unwrap());
        let [lesson] = &of(Color::Black)[..] else { panic!("{:?}", of(Color::Black)) };
        let Lesson { verdict, odds } = lesson;
        assert_eq!((verdict.ply, verdict.judgement), (3, Some(Judgement::Blunder)));
        assert_eq!(odds.stronger_rating.number(), 1400);
        assert_eq!(San::from_move(&verdict.position_after(), verdict.punishment[0]).to_string(), "Nxh4");
        assert_ne!(verdict.better[0], verdict.played);
        assert!(verdict.position.is_legal(verdict.better[0]) && odds.stronger_share < 1.0);
        assert!(of(Color::White).is_empty());
    }
}

fn odds(share: f32) -> Odds {
    let rating = Rating::clamped(1200);
    Odds { rating, share, stronger_rating: rating, stronger_share: share }
}

#[test]
fn a_mistake_that_stronger_people_make_too_is_a_lesson_only_if_it_decided_the_game() {
    let lessons = |text, share| {
        let Review { analysis, sides, .. } = review(text);
        let verdict = sides[1].verdicts.iter().find(|verdict| verdict.ply == 3).unwrap();
        analysis.lessons(Color::Black, vec![Lesson { verdict: verdict.clone(), odds: odds(share) }]).len()
    };
    let unpunished = "1. e4 e5 2. Nf3 Qh4 3. Ng1 Qd8";
    assert_eq!([lessons(unpunished, 0.4), lessons(unpunished, 0.6), lessons(LOST_QUEEN, 0.4)], [0, 1, 1]);
}

#[test]
fn a_best_move_that_few_play_is_a_find() {
    let analysis = analysis(LOST_QUEEN);
    assert_eq!([0.1, 0.4].map(|share| analysis.finds(&[(3, odds(share)), (4, odds(share))]).len()), [1, 0]);
}

#[test]
fn a_chance_that_stands_for_several_moves_is_one_lesson_and_one_exercise() {
    let white = &review("1. e4 e5 2. Nf3 Qh4 3. a3 a6 4. b3 b6 5. Nxh4").sides[0];
    assert_eq!(white.judged(Judgement::Blunder).count(), 2);
    assert_eq!((white.lessons.len(), white.exercises.len()), (1, 1));
    assert_eq!(white.repeats_of(&white.lessons[0].verdict).count(), 1);
    assert_eq!(English.line(&white.exercises[0].verdict.position, &white.exercises[0].solution), "3. Nxh4");
}

#[test]
fn a_blunder_with_one_refutation_is_a_blunder_check() {
    let [exercise] = &review(LOST_QUEEN).sides[1].exercises[..] else { panic!() };
    assert_eq!(exercise.task, Task::BlunderCheck);
    assert_eq!(English.line(&exercise.verdict.position, &exercise.solution), "2... Qh4 3. Nxh4");
}

#[test]
fn a_solution_goes_on_to_its_point_and_ends_with_the_solver() {
    let white = &review("[FEN \"8/8/8/3k3r/8/8/8/R3K3 w - - 0 55\"] 55. Kf2").sides[0];
    let solution = English.line(&white.exercises[0].verdict.position, &white.exercises[0].solution);
    assert!(solution.starts_with("55. Ra5+ K") && solution.ends_with("56. Rxh5"), "{solution}");
}

#[test]
fn a_mistake_has_one_habit_and_none_in_a_game_that_was_lost() {
    for (game, habit) in [
        ("1. e4 e5 2. Nf3 Qh4", Some(Habit::HangsPieces)),
        ("1. e4 e5 2. Nf3 Qh4 3. a3", Some(Habit::MissesCaptures)),
        ("1. f3 e5 2. g4", Some(Habit::NeglectsKing)),
        ("[FEN \"6k1/pp1q1pp1/n6p/3N4/8/1Q5P/PP3PP1/6K1 b - - 0 25\"] 25... Qc6", Some(Habit::AllowsTactics)),
        ("[FEN \"8/8/8/3k3r/8/8/8/R3K3 w - - 0 55\"] 55. Kf2", Some(Habit::MissesTactics)),
        ("[FEN \"3r2k1/pb3ppp/8/8/8/8/1P3PPP/R5K1 w - - 0 28\"] 28. Rxa7", None),
    ] {
        assert_eq!(judged(game).habit(), habit, "{game}");
    }
}

#[test]
fn a_chance_with_two_good_moves_is_no_exercise() {
    let white = &review("1. g3 e6 2. Nf3 Qh4 3. a3").sides[0];
    assert!(white.verdicts.last().unwrap().missed_themes().contains(Theme::HangingPiece));
    assert!(white.exercises.is_empty());
}

#[test]
fn a_missed_mate_in_one_has_a_note_and_no_mark_while_the_win_remains() {
    let verdict = judged("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 60\"] 60. Qg2");
    assert_eq!(verdict.judgement, None);
    assert_eq!(verdict.reason(&English).unwrap(), "There was mate in one: 60. Qg7#.");
}

#[test]
fn a_good_move_has_no_reason_and_lines_stop_where_the_game_does() {
    let mate = judged("1. f3 e5 2. g4 Qh4#");
    assert_eq!((mate.judgement, mate.reason(&English)), (None, None));
    assert!(mate.punishment.is_empty() && mate.better == [mate.played]);
    let fifty_moves = judged("[FEN \"8/8/4k3/8/8/3K4/P7/7R w - - 98 90\"] 90. Rh5");
    assert_eq!((fifty_moves.judgement, fifty_moves.punishment.len()), (Some(Judgement::Blunder), 1));
}

#[test]
fn a_won_ending_that_is_let_go_is_not_taken_for_a_fortress() {
    let verdict = judged("[FEN \"8/8/4k3/8/8/4K3/4P3/8 w - - 0 60\"] 60. Kf2");
    assert_eq!(verdict.judgement, Some(Judgement::Blunder));
}

#[test]
fn progress_reaches_its_end_and_a_cancelled_review_gives_nothing() {
    let progress = Progress::default();
    assert!(reviewed(LOST_QUEEN, &progress).is_some() && progress.share() > 0.85);
    progress.cancel();
    assert!(reviewed(LOST_QUEEN, &progress).is_none());
}
