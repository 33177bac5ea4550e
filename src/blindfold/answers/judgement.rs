//! Answers that take a search: hints, threats, who is ahead, how good a move is, and a game's lessons.

use shakmaty::Position;

use super::Parts;
use super::tactics::{MOVES_IN_PART, winning_captures};
use crate::blindfold::hearing::{Heard, Request, Utterance, Whose, fit_move};
use crate::blindfold::message::{Answer, Kind, Lead, Played};
use crate::blindfold::mind::Mind;
use crate::blindfold::sitting::Sitting;
use crate::blindfold::undo::Scope;
use crate::coach::Lesson;
use crate::eval::{static_score, to_centipawns};

/// In centipawns.
const LEADS: [(i32, Lead); 3] = [(400, Lead::Winning), (150, Lead::Clear), (60, Lead::Slight)];
/// What a free move must gain, in centipawns, to be a threat and not just a useful move.
const THREAT_GAIN: i32 = 200;

/// Among the moves of the piece that was named, if it has any.
pub fn hint(sitting: &Sitting, mind: &mut Mind, request: &mut Request) -> Vec<Answer> {
    let Ok(game) = sitting.with_turn(sitting.player.color) else { return Vec::new() };
    let best = match fit_move(&game, &Utterance::new(&request.words)) {
        // Asked again, she gives the same hint.
        Heard::Fits(moves) => Some(moves[0]),
        _ => {
            let mut among = game.position().legal_moves();
            among.retain(|legal| Some(legal.role()) == request.about.role);
            mind.consider(&game, &among).best
        }
    };
    let Some(best) = best else { return Vec::new() };
    (request.words, request.about.whose) = (Utterance::of_move(game.position(), best).text(), Whose::Mine);
    vec![Answer::Hint(Played::new(game.position(), best))]
}

/// If several moves fit, the best of them.
pub fn what_if(sitting: &Sitting, mind: &mut Mind, request: &mut Request) -> Vec<Answer> {
    let (game, moves) = match sitting.supposed(request) {
        Ok(supposed) => supposed,
        Err(answers) => return answers,
    };
    let legal = if moves.len() > 1 { mind.consider(&game, &moves).best.unwrap_or(moves[0]) } else { moves[0] };
    request.words = Utterance::of_move(game.position(), legal).text();
    mind.judge(&game, legal).map(|verdict| Answer::Forecast(verdict.into())).into_iter().collect()
}

/// Of the move that is named, or else of the last one.
pub fn review(sitting: &Sitting, mind: &mut Mind, request: &Request) -> Option<Answer> {
    let whose = request.about.whose;
    let ply = match request.words.as_str() {
        "" => sitting.plies_of(sitting.side(whose)).next(),
        words => sitting.find_ply(words, &sitting.sides(whose)),
    };
    let Some(ply) = ply else { return Some(sitting.no_such_move()) };
    Some(Answer::Verdict(mind.judge(&sitting.game.truncated(ply), sitting.game.moves()[ply])?.into()))
}

/// One lesson to a part. Until the player moves in a new game, they are those of the game before it.
pub fn lessons(sitting: &Sitting, mind: &mut Mind) -> Parts {
    let left = sitting.past.iter().rfind(|step| step.scope == Scope::WholeGame).map(|step| &step.state);
    let Some(sitting) = [sitting].into_iter().chain(left).find(|sitting| sitting.last_own_move().is_some()) else {
        return vec![vec![Answer::Moves(Vec::new())]];
    };
    let tell = |lesson: Lesson| vec![Answer::Verdict(lesson.verdict.into()), Answer::Odds(lesson.odds)];
    let parts: Parts = mind.lessons(sitting).into_iter().map(tell).collect();
    if parts.is_empty() { vec![vec![Answer::NoLessons]] } else { parts }
}

pub fn standing(sitting: &Sitting, mind: &mut Mind) -> Answer {
    let (opinion, mover) = (mind.consider(&sitting.game, &[]), sitting.game.position().turn());
    let lead = LEADS.into_iter().find(|&(least, _)| opinion.centipawns.abs() >= least).map(|(_, lead)| lead);
    let leader = if opinion.centipawns > 0 { mover } else { !mover };
    Answer::Standing(lead.map(|lead| (leader, if opinion.is_mate { Lead::Mating } else { lead })))
}

/// What a side would do with a free move: mate, win material at once, or failing that whatever a search finds.
pub fn threats(sitting: &Sitting, mind: &mut Mind, whose: Whose) -> Answer {
    let color = whose.color(sitting.player.color).unwrap_or(!sitting.player.color);
    let game = match sitting.with_turn(color) {
        Ok(game) => game,
        Err(check) => return check,
    };
    let played = |legal| Played::new(game.position(), legal);
    let mut threats: Vec<Played> =
        game.position().legal_moves().into_iter().map(played).filter(|played| played.mates).collect();
    threats.extend(winning_captures(&game).map(played).filter(|played| !played.mates));
    threats.dedup_by_key(|played| (played.legal.from(), played.legal.to()));
    threats.truncate(MOVES_IN_PART);
    if let (true, Ok(waiting)) = (threats.is_empty(), sitting.with_turn(!color)) {
        let free = mind.consider(&game, &[]);
        // Saving a piece also gains by a free move, but no more than is already on the board.
        let as_it_stands = to_centipawns(static_score(game.board()));
        let gain = free.centipawns - as_it_stands.max(-mind.consider(&waiting, &[]).centipawns);
        threats.extend(free.best.filter(|_| gain >= THREAT_GAIN).map(played));
    }
    Answer::Choices(Kind::Threats, color, threats)
}
