//! What a phrase means after what was just said.

use shakmaty::{Position, Role, Square};

use super::hearing::ideas::*;
use super::hearing::{
    Heard, Request, Revision, Subject, Topic, Utterance, amend, describes, fit_move, follow_up, guess_request,
    hear_move, hear_request, narrow, revision, statement, with_referent, without_purpose,
};
use super::sitting::{Pending, Recent, Sitting};
use super::twins::pick;

#[derive(PartialEq, Debug)]
pub enum Intent {
    Request(Request),
    /// A move to make now, or words that mean nothing.
    Move(Heard),
    /// A move to make in place of the player's last. Unless it is sure, it may as well be the next one.
    Replace {
        heard: Heard,
        is_sure: bool,
    },
    /// The answer to a memory question.
    Recollection {
        is_right: bool,
    },
}

pub fn understand(sitting: &Sitting, said: &Utterance) -> Intent {
    if let Some(reply) = reply_to_question(sitting, said) {
        return reply;
    }
    let resolved = referent(sitting).and_then(|(role, square)| with_referent(said, role, square));
    let said = resolved.as_ref().unwrap_or(said);
    let intent = earlier_question(sitting)
        .and_then(|earlier| follow_up(earlier, said, false).map(Intent::Request))
        .or_else(|| move_with_purpose(sitting, said))
        .or_else(|| hear_request(said).map(Intent::Request))
        .or_else(|| revised(sitting, &revision(said)?))
        .unwrap_or_else(|| unrevised(sitting, said));
    // What sounds like a move may be a poor answer to Ladya's question.
    let may_be_answer = match &sitting.pending {
        Pending::Quiz(_) => true,
        Pending::Choice(moves) => {
            moves.len() > 1 && !said.has(PIECE | CASTLE) && Subject::of(said).other_place.square().is_none()
        }
        _ => false,
    };
    match intent {
        Intent::Move(heard) if may_be_answer => Intent::Move(heard.doubted()),
        intent => intent,
    }
}

fn earlier_question(sitting: &Sitting) -> Option<&Request> {
    if let Recent::Answer(request) = &sitting.recent { Some(request) } else { None }
}

/// The piece that was just asked about, or that Ladya has just moved. Of twins only the name is known.
fn referent(sitting: &Sitting) -> Option<(Option<Role>, Option<Square>)> {
    let (board, player) = (sitting.game.position().board(), sitting.player.color);
    let square = match &sitting.recent {
        Recent::Move => sitting.game.moves().last().filter(|last| !last.is_castle()).map(|last| last.to())?,
        Recent::Answer(Request { about, .. }) => match (about.square(), about.role) {
            (Some(square), role) if role.is_none() || role == board.role_at(square) => square,
            (_, Some(role)) => {
                let pieces = board.by_piece(role.of(about.whose.color(player).unwrap_or(player)));
                let named = about.which.map_or(pieces, |which| pick(&sitting.game, pieces, which, player));
                let is_players = about.whose.color(player) != Some(!player);
                return named
                    .single_square()
                    .map(Some)
                    .or(is_players.then_some(None))
                    .map(|square| (Some(role), square));
            }
            (_, None) => return None,
        },
        Recent::Nothing => return None,
    };
    Some((board.role_at(square), Some(square)))
}

fn reply_to_question(sitting: &Sitting, said: &Utterance) -> Option<Intent> {
    match &sitting.pending {
        Pending::Quiz(question) => sitting.mark(*question, said).map(|is_right| Intent::Recollection { is_right }),
        Pending::Choice(moves) if moves.len() > 1 => {
            let left = narrow(&sitting.game, moves, said);
            (!left.is_empty()).then_some(Intent::Move(Heard::Fits(left)))
        }
        _ => None,
    }
}

fn move_with_purpose(sitting: &Sitting, said: &Utterance) -> Option<Intent> {
    let heard = hear_move(&sitting.game, &without_purpose(said)?);
    matches!(heard, Heard::Fits(_)).then_some(Intent::Move(heard))
}

/// A move, or failing that a guess at a request.
fn unrevised(sitting: &Sitting, said: &Utterance) -> Intent {
    let heard = hear_move(&sitting.game, said);
    if matches!(heard, Heard::Fits(_) | Heard::Illegal(_)) {
        return Intent::Move(heard);
    }
    let may_be_move = matches!(heard, Heard::Perhaps(_));
    statement(said)
        .filter(|_| !may_be_move)
        .or_else(|| guess_request(said, may_be_move))
        .map_or(Intent::Move(heard), Intent::Request)
}

fn revised(sitting: &Sitting, revision: &Revision) -> Option<Intent> {
    let Revision { dropped, wanted, signs, .. } = revision;
    let plain = |topic| Some(Intent::Request(Request::new(topic, Subject::default())));
    if wanted.is_filler() {
        return match (dropped.has(PLACE | PIECE | CASTLE), signs & (NO | OOPS | WAIT | UNDO) != 0) {
            (true, true) if !dropped.has(TALK) => plain(Topic::Remark),
            (true, false) => Some(Intent::Move(hear_move(&sitting.game, dropped).doubted())),
            _ if !dropped.is_filler() => None,
            _ => plain(if signs & OOPS != 0 { Topic::Oops } else { Topic::No }),
        };
    }
    let corrected = if dropped.is_filler() { earlier_question(sitting).cloned() } else { hear_request(dropped) };
    let corrected = corrected.filter(|earlier| earlier.topic.is_question());
    if let Some(request) =
        corrected.and_then(|earlier| follow_up(&earlier, wanted, true)).or_else(|| hear_request(wanted))
    {
        return Some(Intent::Request(request));
    }
    replacement(sitting, revision).or_else(|| {
        let refused =
            earlier_question(sitting).filter(|earlier| earlier.topic == Topic::Attempt && dropped.is_filler());
        let old = refused.map(|attempt| Utterance::new(&attempt.words));
        let heard = amend(&sitting.game, old.as_ref().unwrap_or(dropped), wanted);
        // "Not e2, e4" may deny one move, and in "don't play d4, sorry, e4" the denial may still hold.
        let is_denial =
            revision.denied.as_ref().is_some_and(|denied| matches!(fit_move(&sitting.game, denied), Heard::Fits(_)));
        let is_talk = dropped.has(TALK & !NO) || dropped.has(YOU | YOUR) || dropped.has_unknown_word();
        (heard != Heard::NotAMove).then(|| Intent::Move(if is_denial || is_talk { heard.doubted() } else { heard }))
    })
}

/// The reading of a correction as one of the move that the player has already made.
fn replacement(sitting: &Sitting, Revision { dropped, wanted, signs, .. }: &Revision) -> Option<Intent> {
    let (before, made) = sitting.last_own_move()?;
    let is_fresh = sitting.recent == Recent::Move;
    let is_about_attempt = earlier_question(sitting).is_some_and(|earlier| earlier.topic == Topic::Attempt);
    let names_no_move = !dropped.has(PLACE | PIECE | CASTLE | WHICH | TAKE);
    let is_about_it = if names_no_move {
        is_fresh || signs & (MEANT | OOPS | UNDO) != 0 && !is_about_attempt
    } else {
        describes(&before, dropped, made) && !matches!(fit_move(&sitting.game, dropped), Heard::Fits(_))
    };
    if !is_about_it || sitting.resigned || sitting.agreed_draw {
        return None;
    }
    let heard = match amend(&before, &Utterance::of_move(before.position(), made), wanted) {
        Heard::NotAMove => return None,
        Heard::Fits(moves) if moves == [made] => {
            let topic = if signs & UNDO != 0 { Topic::TakeBack } else { Topic::LastMove };
            return Some(Intent::Request(Request::new(topic, Subject::default())));
        }
        Heard::Fits(moves) => Heard::Fits(moves.into_iter().filter(|&legal| legal != made).collect()),
        heard => heard,
    };
    let has_plain_sign = signs & (MEANT | OOPS | NO) != 0 || signs & UNDO != 0 && wanted.has(AND | MOVE);
    let is_plain = if names_no_move { dropped.is_filler() && has_plain_sign } else { !dropped.has(TALK & !PAST & !BE) };
    // "Wait, bishop takes" cannot correct a move if it is legal only now.
    let is_possible = matches!(heard, Heard::Fits(_) | Heard::Perhaps(_));
    (is_possible || is_plain || signs & UNDO != 0).then_some(Intent::Replace { heard, is_sure: is_plain && is_fresh })
}
