//! What a phrase means after what was just said.

use shakmaty::Position;

use super::hearing::words::*;
use super::hearing::{
    Correction, Heard, Likeness, Request, Subject, Topic, Utterance, amend, by_sound, describes, fit_move, follow_up,
    guess_request, hear_move, hear_request, narrow, sound_alike, statement, with_referent,
};
use super::talk::{Context, Pending, Recent};
use super::twins::pick;

#[derive(PartialEq, Debug)]
pub enum Intent {
    Request(Request),
    /// A move to make now, or words that mean nothing.
    Move(Heard),
    /// A move to make in place of the player's last, and whether that is certain. If not, the player may have meant it
    /// as their next move.
    Replace(Heard, bool),
    /// Whether the answer to a memory question is right.
    Recollection(bool),
    Unfinished,
}

impl Intent {
    /// This intent, altered so that it changes the game only after a yes.
    pub fn doubted(self) -> Self {
        match self {
            Self::Request(order) if order.topic.changes_game() => Self::Request(Request { is_sure: false, ..order }),
            Self::Move(heard) => Self::Move(heard.doubted()),
            Self::Replace(heard, _) => Self::Replace(heard, false),
            other => other,
        }
    }

    /// Whether it names legal moves, to make now or in place of the last.
    pub fn is_offer(&self) -> bool {
        matches!(self, Self::Move(heard) | Self::Replace(heard, _) if !heard.moves().is_empty())
    }

    /// This intent, revised because a less likely transcript of the same phrase means `other`.
    pub fn despite(self, other: Self) -> Self {
        match (self, other) {
            (Self::Move(own), Self::Move(Heard::Fits(others))) if !own.moves().is_empty() => {
                Self::Move(own.beside(&others))
            }
            (own, other @ (Self::Move(Heard::Fits(_)) | Self::Replace(Heard::Fits(_), _))) if own != other => {
                own.doubted()
            }
            (Self::Move(Heard::NotAMove), Self::Request(request)) if request.topic.is_question() => {
                Self::Request(Request { is_guess: true, ..request })
            }
            (own, _) => own,
        }
    }
}

pub fn read(context: &Context, said: &Utterance) -> Intent {
    // What sounds like a move may be a poor answer to Ladya's question.
    let may_be_answer = match &context.talk.pending {
        Pending::Quiz(question) => match context.mark(*question, said) {
            Some(is_right) => return Intent::Recollection(is_right),
            None => true,
        },
        Pending::Choice(moves) if moves.len() > 1 => match narrow(&context.game, moves, said) {
            left if left.is_empty() => !said.has(PIECE | CASTLE) && said.places() < 2,
            left => return Intent::Move(Heard::Fits(left)),
        },
        _ => false,
    };
    let resolved = referent(context).and_then(|referent| with_referent(said, referent));
    let said = resolved.as_ref().unwrap_or(said);
    match with_sound(context, said, read_plainly(context, said)) {
        Intent::Move(heard) if may_be_answer => Intent::Move(heard.doubted()),
        intent => intent,
    }
}

/// Revises the intent by the phrase's sound, as a recogniser may have written other words than were said.
fn with_sound(context: &Context, said: &Utterance, intent: Intent) -> Intent {
    let game = &context.game;
    let alike = |likeness| sound_alike(game, said, likeness).map(Intent::Move);
    match intent {
        // "This should be five" is how recognisers write "bishop b5".
        _ if said.has(MODAL) && said.has(MEANT) => {
            alike(Likeness::Loose).filter(|_| !said.has(PIECE)).unwrap_or(intent.doubted())
        }
        // A player who repeats an illegal move was not misheard, and is told why it is illegal.
        Intent::Move(Heard::Illegal(_)) if said.text() == context.talk.line => intent,
        Intent::Move(heard) => Intent::Move(by_sound(game, said, heard)),
        Intent::Unfinished if said.has_unknown_word() => match by_sound(game, said, Heard::NotAMove) {
            Heard::NotAMove => intent,
            heard => Intent::Move(heard),
        },
        Intent::Request(Request { is_guess: true, .. }) => alike(Likeness::Close).unwrap_or(intent),
        Intent::Request(_) if !said.is_question => alike(Likeness::Nearly).unwrap_or(intent),
        _ => intent,
    }
}

/// Tries each kind of phrase in turn, the surest first.
fn read_plainly(context: &Context, said: &Utterance) -> Intent {
    let heard = hear_move(&context.game, said);
    let fits = matches!(heard, Heard::Fits(_));
    let is_asked = context.talk.pending != Pending::Nothing;
    let request = context.talk.question().and_then(|earlier| follow_up(earlier, said, false));
    match request.or_else(|| hear_request(said)) {
        // "Takes back" means a recapture, and "take back" may mean one too if a recapture is legal.
        Some(order) if order.topic.changes_game() && fits && !order.is_sure => {}
        Some(order) if order.topic.changes_game() && may_recapture(context, said) => {
            return Intent::Request(order).doubted();
        }
        Some(reply) if reply.topic.needs_context() && said.dangles() && !is_asked => {}
        // A reason after a move is no question.
        Some(question) if fits && question.topic.is_question() && said.has(PURPOSE) => {}
        Some(request) => return Intent::Request(request),
        None => {}
    }
    let names_origin = match heard {
        Heard::Illegal(named) => named.to.square().is_some_and(|square| {
            let piece = named.mover.map(|role| role.of(context.player.color));
            said.has(PIECE)
                && !said.has(PREPOSITION | TAKE)
                && context.game.position().board().piece_at(square) == piece
        }),
        _ => false,
    };
    if said.dangles() || names_origin {
        return Intent::Unfinished;
    }
    let is_move = fits || matches!(heard, Heard::Illegal(_));
    let may_correct = !is_move || said.has(MEANT | INSTEAD) || !fits && said.opens_with(UNDO);
    if let Some(intent) = Correction::of(said).filter(|_| may_correct).and_then(|found| corrected(context, &found)) {
        return intent;
    }
    // A move that follows a lone "no" may be the rest of a correction.
    if fits
        && is_asked
        && context.talk.recent == Recent::Move
        && let Some((before, _)) = context.last_own_move()
    {
        let earlier = hear_move(&before, said);
        return if matches!(earlier, Heard::Fits(_)) { Intent::Replace(earlier, false) } else { Intent::Move(heard) };
    }
    let may_be_move = matches!(heard, Heard::Perhaps(_));
    let is_fragment = heard == Heard::NotAMove && said.may_go_on();
    let guess = statement(said).filter(|_| !may_be_move).or_else(|| guess_request(said, may_be_move));
    match guess.filter(|guess| !is_fragment || said.has(TALK | TELL) || !guess.topic.is_question()) {
        Some(request) if !is_move => Intent::Request(request),
        _ if is_fragment => Intent::Unfinished,
        _ => Intent::Move(heard),
    }
}

fn may_recapture(context: &Context, said: &Utterance) -> bool {
    !said.has(MOVE | NUMBER) && matches!(fit_move(&context.game, said), Heard::Fits(_))
}

/// The piece that was just asked about, or that Ladya has just moved. If several of the player's pieces fit, it has a
/// role but no square.
fn referent(context: &Context) -> Option<Subject> {
    let board = context.game.position().board();
    let player = context.player.color;
    let square = match &context.talk.recent {
        Recent::Move => context.game.moves().last().filter(|last| !last.is_castle())?.to(),
        Recent::Answer(Request { about, .. }) => match (about.square(), about.role) {
            (Some(square), role) if role.is_none() || role == board.role_at(square) => square,
            (_, role) => {
                let owner = about.whose.color(player).unwrap_or(player);
                let pieces = board.by_piece(role?.of(owner));
                match about.which.map_or(pieces, |which| pick(&context.game, pieces, which, player)).single_square() {
                    Some(square) => square,
                    None => return (owner == player).then_some(Subject { role, ..Subject::default() }),
                }
            }
        },
        _ => return None,
    };
    Some(Subject { role: board.role_at(square), place: square.into(), ..Subject::default() })
}

/// The intent of a correction. It applies to the words before it in its line, or else to the last line, whether or not
/// that line was carried out.
fn corrected(context: &Context, correction: &Correction) -> Option<Intent> {
    let Correction { dropped, wanted, denied, .. } = correction;
    if wanted.is_filler() {
        let topic = match (dropped.has(THING | CASTLE), correction.has_sign(NO | OOPS | WAIT | UNDO)) {
            (true, true) if !dropped.has(TALK) => Topic::Remark,
            (true, false) => return Some(Intent::Move(hear_move(&context.game, dropped).doubted())),
            _ if !dropped.is_filler() => return None,
            _ if correction.has_sign(OOPS | UNDO) => Topic::Oops,
            _ => correction.has_sign(NO).then_some(Topic::No)?,
        };
        return Some(Intent::Request(Request { is_sure: false, ..Request::new(topic) }));
    }
    let question = if dropped.is_filler() { context.talk.question().cloned() } else { hear_request(dropped) };
    let question = question.filter(|earlier| earlier.topic.is_question());
    if let Some(request) =
        question.and_then(|earlier| follow_up(&earlier, wanted, true)).or_else(|| hear_request(wanted))
    {
        return Some(Intent::Request(request).doubted());
    } else if wanted.may_go_on()
        && !wanted.has(PLACE | CASTLE | TAKE)
        && !dropped.has(PLACE | CASTLE)
        && !wanted.has(OTHER)
    {
        // "No, knight" has its square still to come.
        return Some(Intent::Unfinished).filter(|_| !wanted.has_unknown_word());
    }
    replacement(context, correction).or_else(|| {
        let failed =
            (context.talk.recent == Recent::Failed && dropped.is_filler()).then(|| Utterance::new(&context.talk.line));
        let heard = amend(&context.game, failed.as_ref().unwrap_or(dropped), wanted);
        // "Not e2, e4" may deny one move, and in "don't play d4, sorry, e4" the denial may still hold.
        let is_denial = denied.as_ref().is_some_and(|denied| matches!(fit_move(&context.game, denied), Heard::Fits(_)));
        let is_talk = dropped.has((TALK - NO) | YOU | YOUR) || dropped.has_unknown_word();
        let may_undo = dropped.is_filler() && correction.has_sign(UNDO) && !correction.has_sign(MEANT | NO);
        (heard != Heard::NotAMove)
            .then(|| Intent::Move(if is_denial || is_talk || may_undo { heard.doubted() } else { heard }))
    })
}

/// Reads a correction as replacing the move that the player has already made.
fn replacement(context: &Context, correction: &Correction) -> Option<Intent> {
    let Correction { dropped, wanted, .. } = correction;
    let (before, made) = context.last_own_move().filter(|_| context.declared.is_none())?;
    let names_move = dropped.has(OF_A_MOVE | TAKE);
    let admits_slip = correction.has_sign(MEANT | OOPS | UNDO);
    let is_about_it = match context.talk.recent {
        _ if names_move => {
            describes(&before, dropped, made) && !matches!(fit_move(&context.game, dropped), Heard::Fits(_))
        }
        // A mere "no" answers what Ladya has asked.
        Recent::Move | Recent::Nothing => {
            admits_slip || context.talk.pending == Pending::Nothing || context.ending().is_some()
        }
        Recent::Answer(_) | Recent::Change => admits_slip,
        Recent::Failed | Recent::Undoing => false,
    };
    let heard = match amend(&before, &Utterance::of_move(before.position(), made), wanted) {
        _ if !is_about_it => return None,
        Heard::NotAMove => return None,
        Heard::Fits(moves) if moves == [made] => {
            let topic = if correction.has_sign(UNDO) { Topic::TakeBack } else { Topic::LastMove };
            return Some(Intent::Request(Request::new(topic)).doubted());
        }
        Heard::Fits(moves) => Heard::Fits(moves.into_iter().filter(|&legal| legal != made).collect()),
        heard => heard,
    };
    let has_plain_sign = correction.has_sign(MEANT | NO) || correction.has_sign(OOPS) && !correction.has_sign(CRY);
    let is_plain = if names_move { !dropped.has(TALK - PAST - BE) } else { dropped.is_filler() && has_plain_sign };
    // "Wait, bishop takes" cannot correct a move if it is legal only now.
    let is_possible = matches!(heard, Heard::Fits(_) | Heard::Perhaps(_));
    let is_sure = is_plain && context.talk.recent == Recent::Move;
    (is_possible || is_plain && admits_slip || is_sure || correction.has_sign(UNDO))
        .then_some(Intent::Replace(heard, is_sure))
}
