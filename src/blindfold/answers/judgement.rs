//! Answers that take a search: hints, threats, who is ahead, how good a move is, and a game's lessons.

use shakmaty::Position;

use super::Parts;
use super::tactics::{MOVES_IN_PART, winning_captures};
use crate::blindfold::adviser::Adviser;
use crate::blindfold::hearing::{Heard, Request, Utterance, Whose, fit_move};
use crate::blindfold::message::{Answer, Kind, Lead, Played};
use crate::blindfold::talk::Context;
use crate::coach::Lesson;
use crate::eval::{static_score, to_centipawns};

/// The least advantage, in centipawns, for each kind of lead.
const LEADS: [(i32, Lead); 3] = [(400, Lead::Winning), (150, Lead::Clear), (60, Lead::Slight)];
/// What a free move must gain, in centipawns, to be a threat and not just a useful move.
const THREAT_GAIN: i32 = 200;

/// The best move: by the piece that was named, if that piece can move.
pub fn hint(context: &Context, adviser: &mut Adviser, request: &mut Request) -> Vec<Answer> {
    let Ok(game) = context.with_turn(context.player.color) else { return Vec::new() };
    let best = match fit_move(&game, &Utterance::new(&request.words)) {
        // Asked again, she gives the same hint.
        Heard::Fits(moves) => Some(moves[0]),
        _ => {
            let mut among = game.position().legal_moves();
            among.retain(|legal| Some(legal.role()) == request.about.role);
            adviser.consider(&game, &among).best
        }
    };
    let Some(best) = best else { return Vec::new() };
    request.words = Utterance::of_move(game.position(), best).text();
    request.about.whose = Whose::Mine;
    vec![Answer::Hint(Played::new(game.position(), best))]
}

/// Judges a move that the player is considering. If several moves fit the words, the best is judged.
pub fn what_if(context: &Context, adviser: &mut Adviser, request: &mut Request) -> Vec<Answer> {
    let (game, moves) = match context.supposed(request) {
        Ok(supposed) => supposed,
        Err(answers) => return answers,
    };
    let legal = if moves.len() > 1 { adviser.consider(&game, &moves).best.unwrap_or(moves[0]) } else { moves[0] };
    request.words = Utterance::of_move(game.position(), legal).text();
    adviser.judge(&game, legal).map(|verdict| Answer::Forecast(verdict.into())).into_iter().collect()
}

/// Judges a move already played: the one that is named, or else the last.
pub fn review(context: &Context, adviser: &mut Adviser, request: &Request) -> Option<Answer> {
    let whose = request.about.whose;
    let ply = match request.words.as_str() {
        "" => context.plies_of(context.side(whose)).next(),
        words => context.find_ply(words, &context.sides(whose)),
    };
    let Some(ply) = ply else { return Some(context.no_such_move()) };
    Some(Answer::Verdict(adviser.judge(&context.game.truncated(ply), context.game.moves()[ply])?.into()))
}

/// One lesson in each part. Until the player moves in a new game, the lessons come from the previous game.
pub fn lessons(context: &Context, adviser: &mut Adviser) -> Parts {
    let mut games = [&context.table.state].into_iter().chain(context.table.history.previous_game());
    let Some(state) = games.find(|state| state.has_own_move()) else {
        return vec![vec![Answer::Moves(Vec::new())]];
    };
    let tell = |lesson: Lesson| vec![Answer::Verdict(lesson.verdict.into()), Answer::Odds(lesson.odds)];
    let parts: Parts = adviser.lessons(state).into_iter().map(tell).collect();
    if parts.is_empty() { vec![vec![Answer::NoLessons]] } else { parts }
}

pub fn standing(context: &Context, adviser: &mut Adviser) -> Answer {
    let opinion = adviser.consider(&context.game, &[]);
    let mover = context.game.position().turn();
    let lead = LEADS.into_iter().find(|&(least, _)| opinion.centipawns.abs() >= least).map(|(_, lead)| lead);
    let leader = if opinion.centipawns > 0 { mover } else { !mover };
    Answer::Standing(lead.map(|lead| (leader, if opinion.is_mate { Lead::Mating } else { lead })))
}

/// What a side would do with a free move: mate, win material at once, or failing that whatever a search finds.
pub fn threats(context: &Context, adviser: &mut Adviser, whose: Whose) -> Answer {
    let color = whose.color(context.player.color).unwrap_or(!context.player.color);
    let game = match context.with_turn(color) {
        Ok(game) => game,
        Err(check) => return check,
    };
    let played = |legal| Played::new(game.position(), legal);
    let mut threats: Vec<Played> =
        game.position().legal_moves().into_iter().map(played).filter(|played| played.mates).collect();
    threats.extend(winning_captures(&game).map(played).filter(|played| !played.mates));
    threats.dedup_by_key(|played| (played.legal.from(), played.legal.to()));
    threats.truncate(MOVES_IN_PART);
    if let (true, Ok(waiting)) = (threats.is_empty(), context.with_turn(!color)) {
        let free = adviser.consider(&game, &[]);
        // A free move that only saves a piece gains too, but not beyond the static score, so that is the floor.
        let as_it_stands = to_centipawns(static_score(game.board()));
        let gain = free.centipawns - as_it_stands.max(-adviser.consider(&waiting, &[]).centipawns);
        threats.extend(free.best.filter(|_| gain >= THREAT_GAIN).map(played));
    }
    Answer::Choices(Kind::Threats, color, threats)
}
