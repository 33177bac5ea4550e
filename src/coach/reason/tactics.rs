//! Finds the tactics of a line by working back from what it wins, so that a pin or fork that wins nothing is not named.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Board, Chess, Move, Position, Role, Square, attacks};

use super::course::Course;
use super::material_win::{MaterialWin, Spoils, lasting_lead};
use super::motif::{Motif, Tactic};
use super::pressure::{LineUp, Man, attackers, capture_gain, line_ups, pin_to_king, targets, threat_to, value};

/// In a longer mate, the single moves' tactics are not the point.
const LONGEST_EXPLAINED_MATE: usize = 7;
/// A tactic that wins nothing outright is told only if it comes within this many plies, and its capture within
/// `STRIKE_PLIES`.
const EARLY_PLIES: usize = 3;
const STRIKE_PLIES: usize = 7;

/// The tactics by which a line wins its material, the chief one first.
pub fn of_haul(course: &Course, win: MaterialWin, spoils: Option<Spoils>) -> Vec<Tactic> {
    let is_kept =
        |victim: Man| spoils.is_none_or(|spoils| spoils.won().iter().any(|&(role, _)| value(role) == victim.value()));
    let (kept, traded): (Vec<usize>, Vec<usize>) = prizes(course, win.plies, if win.gain > 2 { 2 } else { 1 })
        .partition(|&ply| course.victim(ply).is_none_or(is_kept));
    let mut tactics: Vec<Tactic> = kept.into_iter().flat_map(|ply| behind_prize(course, ply)).collect();
    // The loser may trade a doomed man for an equal one elsewhere, and then lose another man instead.
    if tactics.is_empty() {
        tactics.extend(traded.into_iter().flat_map(|ply| behind_prize(course, ply)).filter(is_combination));
    }
    // A piece that simply stands there to be taken is the point, whatever the exchanges after it bring.
    if let Some((capture, _)) = gainful_capture(course).filter(|&(_, gain)| gain >= win.gain.max(value(Role::Knight)))
        && tactics.first().is_some_and(|told| told.ply > 0)
    {
        tactics = vec![capture];
    }
    if tactics.is_empty() && win.gain > 1 {
        tactics.extend(dodged_fork(course).or_else(|| dodged_trap(course)).or_else(|| dodged_skewer(course)));
    }
    tactics
}

/// The combination with which a line begins, whatever the material comes to, and the plies that show it.
pub fn of_opening_blow(course: &Course) -> Option<(Vec<Tactic>, usize)> {
    prizes(course, STRIKE_PLIES, 2).find_map(|prize| {
        let mut tactics = behind_prize(course, prize);
        tactics.retain(|tactic| is_combination(tactic) && tactic.ply < EARLY_PLIES);
        (!tactics.is_empty()).then_some((tactics, prize + 1))
    })
}

/// The combination by which one of the first two moves wins a pawn that the side keeps.
pub fn behind_pawn(course: &Course) -> Option<Tactic> {
    let is_told = |tactic: &Tactic| match tactic.motif {
        Motif::Skewer(line_up) if line_up.front.role == Role::Pawn => false,
        motif => !motif.is_plain_capture() && tactic.ply < EARLY_PLIES,
    };
    let mut tactics = prizes(course, EARLY_PLIES + 2, 1).flat_map(|prize| behind_prize(course, prize));
    tactics.find(is_told).filter(|_| lasting_lead(course) > course.lead(0))
}

/// A discovered check that gains time for a capture, or a piece that one of the side's first two moves traps.
pub fn of_first_moves(course: &Course) -> Option<Tactic> {
    discovered_check(course, 0).filter(|_| course.victim(2).is_some()).or_else(|| first_trap(course, EARLY_PLIES))
}

/// The first of the side's moves within so many plies that leaves a piece with no square.
pub fn first_trap(course: &Course, plies: usize) -> Option<Tactic> {
    let trap_at = |ply: usize| {
        let mover = course.mover(ply).filter(|mover| threat_to(course.board(ply + 1), mover.square) == 0)?;
        // Against a dearer attacker a defender would be enough, unless the line shows that there is none.
        let is_taken = |victim: Man| {
            course
                .own_plies(course.moves.len())
                .any(|later| course.victim(later) == Some(victim) && course.profit(later) > 0)
        };
        let is_doomed = |victim: &Man| victim.value() > mover.value() || is_taken(*victim);
        let is_shielded = |victim: &Man| {
            course
                .moves
                .get(ply + 1)
                .is_some_and(|reply| attacks::between(mover.square, victim.square).contains(reply.to()))
        };
        targets(course.board(ply + 1), mover.square)
            .filter(is_doomed)
            .filter(|victim| !is_shielded(victim))
            .find_map(|victim| trap(course, ply, victim))
    };
    course.own_plies(plies).find_map(trap_at)
}

fn is_combination(tactic: &Tactic) -> bool {
    !tactic.motif.is_plain_capture() && !matches!(tactic.motif, Motif::MateThreat(..))
}

/// The plies of the side's captures and promotions that net `least` pawns or more, the richest first.
fn prizes(course: &Course, plies: usize, least: i32) -> impl Iterator<Item = usize> {
    let mut prizes: Vec<usize> = course.own_plies(plies).filter(|&ply| course.profit(ply) >= least).collect();
    prizes.sort_by_key(|&ply| Reverse(course.profit(ply)));
    prizes.into_iter()
}

/// The tactics of a line that ends in mate, the chief one first.
pub fn of_mate(course: &Course) -> Vec<Tactic> {
    let plies = course.moves.len();
    let mut tactics = Vec::from_iter(back_rank(course));
    if plies <= LONGEST_EXPLAINED_MATE {
        for ply in course.own_plies(plies).rev().filter(|&ply| course.gives_check(ply)) {
            let found = [deflection(course, ply), pinned_defender(course, ply), discovered_check(course, ply)];
            tactics.extend(found.into_iter().flatten());
        }
    }
    tactics.extend(plain_capture(course).filter(|tactic| tactic.motif.theme().is_some() && course.profit(0) > 0));
    tactics
}

/// Why the capture or promotion at `prize` is possible.
fn behind_prize(course: &Course, prize: usize) -> Vec<Tactic> {
    let fork = setups(prize).find_map(|setup| fork(course, setup, prize));
    let trap = setups(prize).filter_map(|setup| trap(course, setup, victim_after(course, setup, prize)?)).last();
    let discovery = setups(prize).chain([prize]).find_map(|setup| discovery(course, setup, prize));
    let line_up =
        opened_line(course, prize).or_else(|| held_by_pin(course, prize)).or_else(|| ransomed_pin(course, prize));
    // The dearer of two forked men would run if he could.
    let forks_victim_first = |fork: Tactic| matches!(fork.motif, Motif::Fork { targets: [first, _], .. } if Some(first) == victim_after(course, fork.ply, prize));
    let found = [
        discovery,
        trap.filter(|_| line_up.is_none() && fork.is_none_or(forks_victim_first)),
        fork,
        line_up,
        capturing_defender(course, prize),
        // Every check of a fork or skewer drives the king from somewhere.
        deflection(course, prize).filter(|tactic| !drives_king(tactic) || fork.or(line_up).is_none()),
        setups(prize).chain([prize]).find_map(|ply| pinned_defender(course, ply)),
        course.moves[prize].is_promotion().then(|| Motif::Promotion(course.moves[prize].to()).at(prize)),
        if prize == 0 { plain_capture(course) } else { attack_with_mate_threat(course, prize) },
    ];
    found.into_iter().flatten().collect()
}

fn drives_king(tactic: &Tactic) -> bool {
    matches!(tactic.motif, Motif::Deflection { defender, .. } if defender.role == Role::King)
}

/// The plies of the side's two moves before `prize`, the later first.
fn setups(prize: usize) -> impl Iterator<Item = usize> {
    [2, 4].into_iter().filter_map(move |back| prize.checked_sub(back))
}

/// The man who is taken at `prize`, as he stood after the move `setup`.
fn victim_after(course: &Course, setup: usize, prize: usize) -> Option<Man> {
    course.traced_back(course.victim(prize)?.square, prize, setup + 1)
}

/// The man who takes at `prize`, as he stood after the move `setup`.
fn taker_after(course: &Course, setup: usize, prize: usize) -> Option<Man> {
    course.traced_back(course.moves[prize].from()?, prize, setup + 1)
}

/// The first move as a tactic, with its gain, if it takes more than the exchange on its square costs plus what the move
/// before it took there.
pub fn gainful_capture(course: &Course) -> Option<(Tactic, i32)> {
    let first = course.moves.first()?;
    let paid = course.avenged(0).and_then(|earlier| earlier.capture()).map_or(0, value);
    let gain = capture_gain(course.board(0), first.from()?, first.to()) - paid;
    let tactic = plain_capture(course)?;
    // A trade that wins a pawn at its end does not win the man who is traded.
    let is_trade = matches!(tactic.motif, Motif::Outnumbered(victim) if 2 * gain < victim.value());
    (gain > 0 && !is_trade).then_some((tactic, gain))
}

/// The first move takes what stands there to be taken.
fn plain_capture(course: &Course) -> Option<Tactic> {
    let victim = course.victim(0)?;
    let attacker = Man::on(course.board(0), course.moves[0].from()?)?;
    let is_undefended = attackers(course.board(1), course.moves[0].to()).is_empty();
    let motif = match course.avenged(0).and_then(|earlier| earlier.capture()) {
        Some(bait) => Motif::Poisoned { bait, victim, is_undefended },
        None if course.moves[0].is_en_passant() => Motif::EnPassant(victim),
        None if is_undefended => Motif::Undefended(victim),
        None if attacker.value() < victim.value() => Motif::Capture { attacker, victim },
        None if capture_gain(course.board(0), attacker.square, victim.square) > 0 => Motif::Outnumbered(victim),
        None => return None,
    };
    Some(motif.at(0))
}

/// One man attacks two, and either takes one of them or is taken at a loss to the defender.
fn fork(course: &Course, setup: usize, prize: usize) -> Option<Tactic> {
    let board = course.board(setup + 1);
    let forker = course.mover(setup)?;
    let victim = victim_after(course, setup, prize)?;
    let mut threatened = threatened_by(board, forker);
    let is_bought_off = prize == setup + 2 && course.avenged(prize).is_some_and(|taken| taken.to() == forker.square);
    let is_cashed = taker_after(course, setup, prize) == Some(forker) && threatened.contains(&victim);
    threatened.retain(|&man| man.role != Role::Pawn || is_cashed && man == victim && setup == 0);
    let first = *threatened.first()?;
    let second =
        if is_cashed && first != victim && threatened.contains(&victim) { victim } else { *threatened.get(1)? };
    (is_cashed || is_bought_off).then(|| Motif::Fork { forker, targets: [first, second] }.at(setup))
}

/// The first move forks two pieces, and the loser prefers to lose something else.
fn dodged_fork(course: &Course) -> Option<Tactic> {
    let forker = course.mover(0).filter(|forker| threat_to(course.board(1), forker.square) == 0)?;
    let &[first, second, ..] = &threatened_by(course.board(1), forker)[..] else { return None };
    (second.role != Role::Pawn).then(|| Motif::Fork { forker, targets: [first, second] }.at(0))
}

/// The first move traps a piece, and the loser prefers to give up another.
fn dodged_trap(course: &Course) -> Option<Tactic> {
    targets(course.board(1), course.mover(0)?.square).find_map(|victim| trap(course, 0, victim))
}

/// The first move attacks a dearer piece, behind which stands one that would fall, and the loser gives up the first.
fn dodged_skewer(course: &Course) -> Option<Tactic> {
    let attacker = course.mover(0)?;
    let board = course.board(1);
    let would_win = |line_up: &LineUp| {
        let mut opened = board.clone();
        opened.discard_piece_at(line_up.front.square);
        let is_skewer = line_up.front.value() > attacker.value().max(line_up.behind.value());
        line_up.attacker == attacker && is_skewer && threat_to(&opened, line_up.behind.square) > 1
    };
    let skewer = targets(board, attacker.square).flat_map(|target| line_ups(board, target.square)).find(would_win)?;
    Some(Motif::Skewer(skewer).at(0))
}

/// The king, and the men whom it would pay to take, the dearest first.
fn threatened_by(board: &Board, attacker: Man) -> Vec<Man> {
    let is_threatened = |man: &Man| man.role == Role::King || capture_gain(board, attacker.square, man.square) > 0;
    let mut threatened: Vec<Man> = targets(board, attacker.square).filter(is_threatened).collect();
    threatened.sort_by_key(|man| Reverse(man.value()));
    threatened
}

/// The front man of a line-up steps aside, and the one behind is taken.
fn opened_line(course: &Course, prize: usize) -> Option<Tactic> {
    let setup = prize.checked_sub(2)?;
    let board = course.board(setup + 1);
    let taken = course.moves[prize];
    let is_used =
        |line_up: &LineUp| Some(line_up.attacker.square) == taken.from() && line_up.behind.square == taken.to();
    let line_up = line_ups(board, course.moves[setup + 1].from()?).find(is_used)?;
    if line_up.front.value() < line_up.behind.value() {
        return Some(Motif::Pin(line_up).at(setup));
    }
    let must_move = line_up.front.role == Role::King || threat_to(board, line_up.front.square) > 0;
    must_move.then(|| Motif::Skewer(line_up).at(setup))
}

/// The victim is attacked and cannot run, for a dearer man stands behind.
fn held_by_pin(course: &Course, prize: usize) -> Option<Tactic> {
    let pin_after = |setup: usize| {
        let board = course.board(setup + 1);
        let victim = victim_after(course, setup, prize)?;
        let holds = |pin: &LineUp| {
            pin.behind.value() > victim.value().max(pin.attacker.value()) && pin.is_on_line(course.moves[prize].to())
        };
        let is_pressed = threat_to(board, victim.square) > 0 && !course.gives_check(setup);
        line_ups(board, victim.square).find(holds).filter(|_| is_pressed).map(|pin| Motif::Pin(pin).at(setup))
    };
    // The move that attacks the pinned man makes the point, and not a waiting move before it.
    let attacks_victim = |tactic: &Tactic| {
        let victim = victim_after(course, tactic.ply, prize);
        targets(course.board(tactic.ply + 1), course.moves[tactic.ply].to()).any(|target| Some(target) == victim)
    };
    setups(prize).filter_map(pin_after).max_by_key(attacks_victim)
}

/// A man is pinned, and is freed only by giving up a dearer one for the attacker.
fn ransomed_pin(course: &Course, prize: usize) -> Option<Tactic> {
    let setup = prize.checked_sub(2)?;
    let attacker =
        course.mover(setup).filter(|mover| course.avenged(prize).is_some_and(|paid| paid.to() == mover.square))?;
    let board = course.board(setup + 1);
    let holds = |pin: &LineUp| {
        pin.attacker == attacker && attacker.value() < pin.front.value() && pin.front.value() < pin.behind.value()
    };
    let pin = targets(board, attacker.square).flat_map(|target| line_ups(board, target.square)).find(holds)?;
    Some(Motif::Pin(pin).at(setup))
}

/// The move lands where a man could take it with profit, were he not pinned.
fn pinned_defender(course: &Course, ply: usize) -> Option<Tactic> {
    let board = course.board(ply + 1);
    let mover = course.mover(ply)?;
    let taken = course.victim(ply).map_or(0, Man::value);
    let is_mate = course.positions[ply + 1].is_checkmate();
    let would_refute = |pin: &LineUp| {
        let gain = capture_gain(board, pin.front.square, mover.square);
        !pin.is_on_line(mover.square) && (is_mate || gain >= taken.max(1) && gain > threat_to(board, mover.square))
    };
    let pin = attackers(board, mover.square)
        .into_iter()
        .filter_map(|square| pin_to_king(board, square))
        .find(would_refute)?;
    Some(Motif::PinnedDefender(pin, mover.square).at(ply))
}

/// The attacks that a move uncovers, each as the attacker and his target.
fn uncovered(course: &Course, ply: usize) -> impl Iterator<Item = (Man, Man)> {
    let board = course.board(ply + 1);
    let played = course.moves[ply];
    let left = Bitboard::from_iter(played.from().filter(|_| !played.is_castle()));
    Man::all(board, (board.sliders() & board.by_color(course.side())).without(played.to()))
        .flat_map(|attacker| targets(board, attacker.square).map(move |target| (attacker, target)))
        .filter(move |(attacker, target)| attacks::between(attacker.square, target.square).intersects(left))
}

fn discovered_check(course: &Course, ply: usize) -> Option<Tactic> {
    let (attacker, target) = uncovered(course, ply).find(|(_, target)| target.role == Role::King)?;
    let is_double = course.positions[ply + 1].checkers().more_than_one();
    Some(if is_double { Motif::DoubleCheck } else { Motif::Discovery { attacker, target } }.at(ply))
}

/// A move uncovers an attack, and either that attack or the man who moved wins the prize.
fn discovery(course: &Course, setup: usize, prize: usize) -> Option<Tactic> {
    let board = course.board(setup + 1);
    let mover = course.mover(setup)?;
    let wins = |&(attacker, target): &(Man, Man)| {
        let is_threat = capture_gain(board, attacker.square, target.square) > 0;
        if setup == prize {
            // The threat is what keeps the mover from being taken.
            let taken = course.victim(prize).map_or(0, Man::value);
            return is_threat && target.value() > mover.value() && threat_to(board, mover.square) >= taken.max(1);
        }
        let taker = taker_after(course, setup, prize);
        let is_next = prize == setup + 2;
        taker == Some(attacker) && victim_after(course, setup, prize) == Some(target) && (is_threat || is_next)
            || taker == Some(mover) && target.role != Role::Pawn && is_threat && is_next
    };
    let attack = uncovered(course, setup).find(wins).map(|(attacker, target)| Motif::Discovery { attacker, target });
    discovered_check(course, setup).or(attack.map(|motif| motif.at(setup)))
}

/// A piece is attacked, and is lost on every square that it can go to.
fn trap(course: &Course, setup: usize, victim: Man) -> Option<Tactic> {
    let position = &course.positions[setup + 1];
    let board = position.board();
    let mut flights = position.legal_moves().into_iter().filter(|flight| flight.from() == Some(victim.square));
    // A man who stays because his side is busy taking back is not trapped.
    let is_trapped = victim.role != Role::Pawn
        && !position.is_check()
        && course.avenged(setup + 1).is_none()
        && pin_to_king(board, victim.square).is_none()
        && threat_to(board, victim.square) > 0
        && flights.all(|flight| capture_gain(board, victim.square, flight.to()) < 0);
    is_trapped.then(|| Motif::Trapped(victim).at(setup))
}

/// A sacrifice or a check draws a defender away from the square on which the next move lands.
fn deflection(course: &Course, prize: usize) -> Option<Tactic> {
    let setup = prize.checked_sub(2)?;
    let reply = course.moves[setup + 1];
    let square = course.moves[prize].to();
    let defender = Man::on(course.board(setup + 1), reply.from()?)?;
    let takes = reply.to() == course.moves[setup].to();
    let is_forced = takes || course.gives_check(setup) && defender.role == Role::King;
    let gave_up_guard = course.board(setup + 1).attacks_from(defender.square).contains(square)
        && !course.board(prize + 1).attacks_from(reply.to()).contains(square)
        && reply.to() != square;
    // A king leaves some squares with every step, so his guard counts only where there was something to guard.
    let guard_mattered = match course.victim(prize) {
        Some(victim) => victim.value() <= value(course.moves[prize].role()),
        None => defender.role != Role::King || course.moves[prize].is_promotion(),
    };
    let is_trade =
        takes && course.victim(setup).is_some_and(|victim| victim.value() >= value(course.moves[setup].role()));
    let motif = if is_trade { Motif::Overloaded { defender, square } } else { Motif::Deflection { defender, square } };
    (is_forced && gave_up_guard && guard_mattered).then(|| motif.at(setup))
}

fn capturing_defender(course: &Course, prize: usize) -> Option<Tactic> {
    let setup = prize.checked_sub(2)?;
    let board = course.board(setup);
    // If taking the defender pays by itself, that is the point.
    let defender = course.victim(setup).filter(|_| course.profit(setup) < course.profit(prize))?;
    let ward = course.victim(prize).filter(|&ward| Man::on(board, ward.square) == Some(ward))?;
    // A man who has only just come there by a capture was no defender before the line began.
    let post = if setup > 0 { course.avenged(setup).and_then(Move::from) } else { None };
    let guards = |(board, square): (&Board, Square)| board.attacks_from(square).contains(ward.square);
    let held = guards((board, defender.square))
        && post.is_none_or(|post| guards((course.board(setup - 1), post)))
        && threat_to(board, ward.square) == 0;
    // Taking back is no combination unless the line goes on to keep the prize.
    let is_kept = course.avenged(setup).is_none() || course.profit(prize) > 1;
    (held && is_kept && ward.role != Role::Pawn && course.avenged(prize).is_none())
        .then(|| Motif::CapturingDefender { defender, ward }.at(setup))
}

/// The square on which the side that has just moved would mate, were it to move again.
fn mate_threat(position: &Chess) -> Option<Square> {
    let passed = position.clone().swap_turn().ok()?;
    let mates = |&legal: &_| passed.clone().play(legal).is_ok_and(|end| end.is_checkmate());
    passed.legal_moves().into_iter().find(mates).map(|mate| mate.to())
}

/// The mate is parried, and the man who was attacked with the same move falls.
fn attack_with_mate_threat(course: &Course, prize: usize) -> Option<Tactic> {
    let setup = prize.checked_sub(2)?;
    let square = mate_threat(&course.positions[setup + 1])?;
    let attacked = course.victim(prize).filter(|&victim| {
        course.mover(setup).is_some_and(|mover| targets(course.board(setup + 1), mover.square).any(|man| man == victim))
    });
    Some(Motif::MateThreat(square, attacked).at(setup))
}

/// A rook or queen mates along the king's first rank, and his own men close the way off it.
fn back_rank(course: &Course) -> Option<Tactic> {
    let end = course.positions.last()?;
    let king = end.board().king_of(end.turn())?;
    let rank = Bitboard::from(end.turn().backrank());
    let exits = attacks::king_attacks(king) & !rank;
    let is_shut_in = rank.contains(king) && exits.is_subset(end.us());
    let is_along_rank = (end.checkers() & rank).any();
    (is_shut_in && is_along_rank).then(|| Motif::BackRank(king).at(course.moves.len() - 1))
}
