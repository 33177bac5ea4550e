//! Reasons in English.

use shakmaty::{Color, Role};

use super::cause::Cause;
use super::draw::Draw;
use super::material_win::Spoils;
use super::motif::Motif;
use super::pressure::{LineUp, Man};
use super::{Outcome, Prize, Reason, Stance, Standing, Wording};
use crate::coach::{Notation, capitalised};

pub struct Words<'a>(pub &'a dyn Notation);

impl Wording for Words<'_> {
    fn point(&self, reason: &Reason, stance: Stance) -> String {
        let side = color(reason.side());
        let line = self.0.line(&reason.start, &reason.line);
        let motif = reason.motif.map(|motif| self.motif(motif));
        let outcome = self.outcome(reason, stance);
        if let Outcome::Mate(_) = reason.outcome {
            let lead = match stance {
                Stance::Allowed if reason.was_threatened => "This ignores the threat of",
                Stance::Allowed => "This allows",
                Stance::Missed => "There was",
                Stance::Neutral => &format!("{side} has"),
            };
            let link = if reason.tells_whole_mate() { ":" } else { ", starting with" };
            let how = motif.map(|motif| format!(" {}.", capitalised(&motif))).unwrap_or_default();
            return format!("{lead} {outcome}{link} {line}.{how}");
        }
        let lead = match stance {
            Stance::Allowed if matches!(reason.outcome, Outcome::Shift { .. } | Outcome::Concession(_)) => {
                format!("The strongest reply is {line}")
            }
            Stance::Allowed if reason.was_threatened => format!("This ignores the threat of {line}"),
            Stance::Allowed => format!("This allows {line}"),
            Stance::Missed if reason.is_concrete() => format!("{side} could have played {line}"),
            Stance::Missed => format!("Stronger was {line}"),
            Stance::Neutral => line.clone(),
        } + &reason.threat.as_ref().map(|threat| self.threat(threat)).unwrap_or_default();
        match (reason.motif, motif) {
            _ if reason.line.is_empty() && stance == Stance::Missed => {
                format!("{side} could have claimed a draw instead: {outcome}.")
            }
            _ if reason.line.is_empty() => format!("{}.", capitalised(&outcome)),
            (Some(Motif::Undefended(victim)), _) if stance == Stance::Allowed && reason.is_simple_capture() => {
                format!("This leaves {} undefended, and {line} takes it.", self.man(victim))
            }
            (_, Some(motif)) if reason.motif_says_all() => format!("{lead}: {motif}."),
            (_, Some(motif)) => format!("{lead}: {motif}. {}.", capitalised(&outcome)),
            (_, None) => match reason.outcome {
                Outcome::Blow => format!("{lead}."),
                Outcome::Parry(_) => format!("{lead}, {outcome}."),
                Outcome::Wins(_) if reason.threat.is_some() => format!("{lead}. {}.", capitalised(&outcome)),
                Outcome::Concession(_) => format!("{}. {lead}.", capitalised(&outcome)),
                Outcome::Shift { .. } => format!("{lead}. {}.", capitalised(&outcome)),
                _ => format!("{lead}: {outcome}."),
            },
        }
    }

    fn cause(&self, cause: Cause, side: Color) -> String {
        let man = |man| self.man(man);
        let square = |square| self.0.square(square);
        let gainer = color(side);
        let enemy = color(!side);
        match cause {
            Cause::Falls(victim) => format!("{} falls", man(victim)),
            Cause::TakesBack(victim) => format!("it takes back {}", man(victim)),
            Cause::Wins(won) => format!("{gainer} wins {}", spoils(Some(won))),
            Cause::Traps(victim) => self.motif(Motif::Trapped(victim)),
            Cause::DrawnPawnEnding => "the pieces come off, and the pawn ending is only a draw".to_owned(),
            Cause::GivesActive(active, passive) => format!(
                "{enemy} gives up an active {} for the passive {} on {}",
                role(active),
                role(passive.role),
                square(passive.square)
            ),
            Cause::MendsPawns(to) => format!("the recapture on {} undoubles {gainer}'s pawns", square(to)),
            Cause::TradeDevelops(piece) => {
                format!(
                    "the exchange only brings {gainer}'s {} into play on {}",
                    role(piece.role),
                    square(piece.square)
                )
            }
            Cause::StopsCastling(piece) => format!("{} keeps {enemy}'s king from castling", man(piece)),
            Cause::LeavesGuard(guard, left) => format!("the {} no longer guards {}", role(guard), square(left)),
            Cause::Blocks(blocker, blocked) => format!("{} is in the way of {}", self.placed(blocker), man(blocked)),
            Cause::TakesRetreat(blocker, hemmed) => {
                format!("{} blocks the retreat of {}", self.placed(blocker), man(hemmed))
            }
            Cause::Queens(pawn) => format!("the pawn on {} goes on to promote", square(pawn)),
            Cause::PawnHunt(queen, laggard) => {
                format!("the queen goes after a pawn on {} while {} is still at home", square(queen), man(laggard))
            }
            Cause::TiesDown(guard, ward) => format!("the {} has to go back to guard {}", role(guard.role), man(ward)),
            Cause::NeglectsDevelopment(laggard) => {
                format!("the move loses time while {} is still at home", man(laggard))
            }
            Cause::Loosens(pawn) => format!("the pawn on {} loosens the kingside and develops nothing", square(pawn)),
            Cause::FillsSquare(piece, filled) => {
                format!("the pawn blocks {}, where the {} would have been active", square(filled), role(piece))
            }
            Cause::TradeSuits(Role::Rook) => format!("the trade of rooks leaves an ending that suits {gainer}"),
            Cause::TradeSuits(_) => format!("the trade leaves an ending that suits {gainer}"),
            Cause::WeakBackRank(king) => {
                format!("the back rank is weak, as the king on {} has no escape square", square(king))
            }
            Cause::Heads(piece) => format!("the {} is on its way to {}", role(piece.role), square(piece.square)),
            Cause::Blockades(blocker, pawn) => {
                format!("{} blockades the passed pawn on {}", self.placed(blocker), square(pawn))
            }
            Cause::Sacrifice(king) => {
                format!("the sacrifice lays bare the king on {}, and the attack goes on with checks", square(king))
            }
            Cause::PawnEnding => format!("the pieces come off, and the pawn ending suits {gainer}"),
            Cause::Simplifies(Role::Queen) => {
                format!("the queens come off, which suits {gainer}, who has more material")
            }
            Cause::Simplifies(_) => format!("the trade of pieces suits {gainer}, who has more material"),
            Cause::EndsAttack => format!("the queens come off, which eases the pressure on {gainer}'s king"),
            Cause::QueensOff => format!("the trade of queens suits {gainer}"),
            Cause::BishopPair => format!("{gainer} gets the advantage of the bishop pair"),
            Cause::TradesActive(active) => {
                format!("{enemy}'s active {} on {} is traded off", role(active.role), square(active.square))
            }
            Cause::KingHunt(king) => format!("the king on {} is harried with checks", square(king)),
            Cause::KingAttack(king, [first, second]) => {
                format!("{} and {} bear down on the king on {}", man(first), man(second), square(king))
            }
            Cause::KingExposed(king) => format!("the king on {} loses part of its pawn cover", square(king)),
            Cause::CastlingLost => format!("{enemy}'s king can no longer castle"),
            Cause::KingInCentre(king) => format!("the king on {} is caught in the centre", square(king)),
            Cause::Castles => "the king gets out of the centre".to_owned(),
            Cause::ActiveKing(goal) => format!("{gainer}'s king becomes active, and gets to {}", square(goal)),
            Cause::KingDrivenBack(to) => format!("{enemy}'s king is driven back to {}", square(to)),
            Cause::CutsOff(rook) => format!("{} cuts {enemy}'s king off from the pawns", man(rook)),
            Cause::Zugzwang => format!("{enemy} has run out of good moves, and is in zugzwang"),
            Cause::Opposition => format!("{gainer}'s king takes the opposition"),
            Cause::DoubleAttack([first, second]) => format!("it attacks both {} and {}", man(first), man(second)),
            Cause::Attack(attacker, target) => format!("{} attacks {}", man(attacker), man(target)),
            Cause::DrivesAway(attacker, target, None) => {
                format!("{} drives away {} with gain of time", man(attacker), man(target))
            }
            Cause::DrivesAway(attacker, target, Some(to)) => {
                format!("{} drives {} back to {}", man(attacker), man(target), square(to))
            }
            Cause::Pins(pin) => self.motif(Motif::Pin(pin)),
            Cause::Besieges(target, [first, second]) => {
                format!("{} and {} put pressure on {}", man(first), man(second), man(target))
            }
            Cause::Guards(ward) => format!("it protects {}", man(ward)),
            Cause::Denies(denied, to) => format!("it keeps {} out of {}", man(denied), square(to)),
            Cause::Develops(piece) => format!("it develops the {}", role(piece.role)),
            Cause::AheadInDevelopment(laggard) => {
                format!("{gainer} is ahead in development, while {} stays at home", man(laggard))
            }
            Cause::ShutIn(piece) => format!("{} is shut out of play", man(piece)),
            Cause::GoesBack(piece, to) => {
                format!("the {} has to go back to {}, and has only lost time", role(piece.role), square(to))
            }
            Cause::EarlyQueen(queen) => {
                format!("the queen on {} is out too early, and will be chased with gain of time", square(queen))
            }
            Cause::OnRim(knight) => {
                format!("the knight on {} is badly placed on the edge of the board", square(knight))
            }
            Cause::OpensLine(piece) => format!("it opens a line for {}", man(piece)),
            Cause::Outpost(piece) => format!("{} has an outpost from which no pawn can drive it", man(piece)),
            Cause::Post(piece) => format!("the {} gets to a strong post on {}", role(piece.role), square(piece.square)),
            Cause::Invades(piece) => format!("the {} breaks in on {}", role(piece.role), square(piece.square)),
            Cause::OpenFile(rook) => format!("the rook on {} takes the open file", square(rook)),
            Cause::NewPassedPawn(pawn) => format!("{gainer} gets a passed pawn on {}", square(pawn)),
            Cause::PassedPawn(pawn) => format!("the passed pawn advances to {}", square(pawn)),
            Cause::Doubled([first, second]) => {
                format!("{enemy} is left with doubled pawns on {} and {}", square(first), square(second))
            }
            Cause::Isolated(pawn) => format!("{enemy} is left with an isolated pawn on {}", square(pawn)),
            Cause::Hole(guest) => format!(
                "no pawn can guard {} any more, and {gainer}'s {} will go there",
                square(guest.square),
                role(guest.role)
            ),
            Cause::Storm(king) => format!("the pawn prises open the position of the king on {}", square(king)),
            Cause::Lever(pawn) => format!("it strikes at the pawn on {}", square(pawn)),
            Cause::Space(pawn) => format!("the pawn on {} gains space in the centre", square(pawn)),
        }
    }

    fn hint(&self, prize: Prize) -> &'static str {
        match prize {
            Prize::Mate => "This misses a mate.",
            Prize::Material => "This misses a chance to win material.",
            Prize::Draw => "This misses a draw.",
            Prize::Position => "This misses a much stronger move.",
        }
    }

    fn sequel(&self, moves: &str, cause: &str) -> String {
        format!("After {moves}, {cause}.")
    }

    fn aside(&self, capture: &str, answer: &str, motif: Option<Motif>) -> String {
        let point = motif.map(|motif| format!(": {}", self.motif(motif))).unwrap_or_default();
        format!("If {capture}, then {answer}{point}.")
    }
}

fn color(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

fn counted(men: &[(Role, usize)]) -> String {
    let name = |&(kind, count): &(Role, usize)| match (kind, count) {
        (Role::Queen, 1) => "the queen".to_owned(),
        (_, 1) => format!("a {}", role(kind)),
        _ => format!("two {}s", role(kind)),
    };
    let names: Vec<_> = men.iter().map(name).collect();
    names.join(" and ").replacen(" and ", ", ", names.len().saturating_sub(2))
}

fn spoils(spoils: Option<Spoils>) -> String {
    match spoils {
        None => "material".to_owned(),
        Some(spoils) if spoils.is_the_exchange() => "the exchange".to_owned(),
        Some(spoils) if spoils.given().is_empty() => counted(&spoils.won()),
        Some(spoils) => format!("{} for {}", counted(&spoils.won()), counted(&spoils.given())),
    }
}

fn standing(standing: Standing) -> String {
    match standing {
        Standing::Level => "level".to_owned(),
        Standing::Slight(leader) => format!("slightly better for {}", color(leader)),
        Standing::Clear(leader) => format!("clearly better for {}", color(leader)),
        Standing::Won(leader) => format!("winning for {}", color(leader)),
    }
}

impl Words<'_> {
    fn man(&self, man: Man) -> String {
        match man.role {
            Role::King => "the king".to_owned(),
            _ => self.placed(man),
        }
    }

    /// As `man`, but the king is named with its square too.
    fn placed(&self, man: Man) -> String {
        format!("the {} on {}", role(man.role), self.0.square(man.square))
    }

    fn threat(&self, threat: &Reason) -> String {
        let point = match (&threat.outcome, threat.motif.filter(|_| threat.line.len() == 1)) {
            (Outcome::Mate(Some(1)), _) => String::new(),
            (Outcome::Mate(_), _) => " and mate".to_owned(),
            (_, Some(motif)) => format!(": {}", self.motif(motif)),
            (Outcome::Wins(won), None) => format!(", winning {}", spoils(*won)),
            (_, None) => " and a new queen".to_owned(),
        };
        format!(", with the threat of {}{point}", self.0.move_name(&threat.start, threat.line[0]))
    }

    fn motif(&self, motif: Motif) -> String {
        let man = |man| self.man(man);
        let square = |square| self.0.square(square);
        match motif {
            Motif::Undefended(victim) => format!("{} is undefended", man(victim)),
            Motif::Outnumbered(victim) => format!("{} has too few defenders", man(victim)),
            Motif::Capture { attacker, victim } => format!("{} takes {}", man(attacker), man(victim)),
            Motif::EnPassant(victim) => format!("{} is taken en passant", man(victim)),
            Motif::Poisoned { bait, victim, .. } => {
                format!("it takes {}, which has just taken a defended {}", man(victim), role(bait))
            }
            Motif::Fork { forker, targets: [first, second] } => {
                format!("{} forks {} and {}", man(forker), man(first), man(second))
            }
            Motif::Pin(LineUp { attacker, front, behind }) => {
                format!("{} pins {} to {}", man(attacker), man(front), man(behind))
            }
            Motif::PinnedDefender(pin, to) => {
                format!("{} is pinned to {} and cannot take on {}", man(pin.front), man(pin.behind), square(to))
            }
            Motif::Skewer(LineUp { attacker, front, behind }) => {
                format!("{} skewers {} and {}", man(attacker), man(front), man(behind))
            }
            Motif::Discovery { attacker, target } if target.role == Role::King => {
                format!("{} gives a discovered check", man(attacker))
            }
            Motif::Discovery { attacker, target } => {
                format!("{} makes a discovered attack on {}", man(attacker), man(target))
            }
            Motif::DoubleCheck => "it is a double check".to_owned(),
            Motif::Trapped(victim) => format!("{} is trapped", man(victim)),
            Motif::Deflection { defender, square: left } if defender.role == Role::King => {
                format!("the king is forced away from guarding {}", square(left))
            }
            Motif::Deflection { defender, square: left } => {
                format!("{} is deflected from guarding {}", man(defender), square(left))
            }
            Motif::Overloaded { defender, square: left } => {
                format!("{} is overloaded, and cannot both take back and guard {}", man(defender), square(left))
            }
            Motif::CapturingDefender { defender, ward } => {
                format!("it removes {}, the defender of {}", man(defender), man(ward))
            }
            Motif::Promotion(to) => format!("the pawn promotes on {}", square(to)),
            Motif::BackRank(king) => format!("the king on {} is shut in on the back rank", square(king)),
            Motif::MateThreat(on, None) => format!("mate is threatened on {}", square(on)),
            Motif::MateThreat(on, Some(target)) => {
                format!("it threatens mate on {} and attacks {}", square(on), man(target))
            }
        }
    }

    fn outcome(&self, reason: &Reason, stance: Stance) -> String {
        let side = color(reason.side());
        let does = |verb: &str| match stance {
            Stance::Missed => format!("{side} would {verb}"),
            _ => format!("{side} {verb}s"),
        };
        match &reason.outcome {
            Outcome::Mate(None) => "a forced mate".to_owned(),
            Outcome::Mate(Some(moves @ 1..=4)) => format!("mate in {}", ["one", "two", "three", "four"][moves - 1]),
            Outcome::Mate(Some(moves)) => format!("mate in {moves}"),
            Outcome::Wins(won) => format!("{} {}", does("win"), spoils(*won)),
            Outcome::Regains(victim) => format!("{} back {}", does("take"), self.man(*victim)),
            Outcome::Promotes => format!("{} a new queen", does("get")),
            Outcome::Draw(draw) => self.draw(*draw),
            Outcome::Blow => String::new(),
            &Outcome::Parry([attempt, answer]) => {
                let [attempt, answer] = reason.attempt_and_answer(&[reason.line[0], attempt, answer], self.0);
                format!("to meet {attempt} with {answer}")
            }
            &(Outcome::Edge(cause) | Outcome::Concession(cause)) => self.cause(cause, reason.side()),
            &Outcome::Shift { best, played, mover } => match best.leader().filter(|_| best == played) {
                Some(leader) if leader == mover => format!("part of {}'s advantage is gone", color(leader)),
                Some(leader) => format!("{}'s advantage grows", color(leader)),
                None if stance == Stance::Allowed => {
                    format!("the position goes from {} to {}", standing(best), standing(played))
                }
                None => format!("the position would be {}, and now it is {}", standing(best), standing(played)),
            },
        }
    }

    fn draw(&self, draw: Draw) -> String {
        match draw {
            Draw::Stalemate(king) => {
                format!("it is stalemate, as the king on {} is not in check and nothing can move", self.0.square(king))
            }
            Draw::Repetition => "the position comes for the third time, which is a draw by repetition".to_owned(),
            Draw::FiftyMoves => "fifty moves have passed with no capture or pawn move, which is a draw".to_owned(),
            Draw::NoMate => "neither side can mate with the material that is left, which is a draw".to_owned(),
            Draw::Perpetual(king) => {
                format!("the king on {} cannot escape perpetual check, which is a draw", self.0.square(king))
            }
        }
    }
}
