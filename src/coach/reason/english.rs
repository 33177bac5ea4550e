//! Reasons in English.

use shakmaty::{Color, Role};

use super::draw::Draw;
use super::haul::Spoils;
use super::motif::Motif;
use super::pressure::{LineUp, Man};
use super::{Outcome, Reason, Stance, Standing};
use crate::coach::{Notation, capitalised};

pub fn told(reason: &Reason, stance: Stance, notation: &dyn Notation) -> String {
    let words = Words(notation);
    let side = color(reason.side());
    let line = notation.line(&reason.start, &reason.line);
    let motif = reason.motif.map(|motif| words.motif(motif));
    let outcome = words.outcome(reason, stance);
    if let Outcome::Mate(_) = reason.outcome {
        let lead = match stance {
            Stance::Allowed => "This allows",
            Stance::Missed => "There was",
            Stance::Neutral => &format!("{side} has"),
        };
        let link = if reason.tells_whole_mate() { ":" } else { ", starting with" };
        let how = motif.map(|motif| format!(" {}.", capitalised(&motif))).unwrap_or_default();
        return format!("{lead} {outcome}{link} {line}.{how}");
    }
    let lead = match stance {
        Stance::Allowed if reason.has_point() => format!("This allows {line}"),
        Stance::Allowed => format!("The strongest reply is {line}"),
        Stance::Missed if reason.is_concrete() => format!("{side} could have played {line}"),
        Stance::Missed => format!("Stronger was {line}"),
        Stance::Neutral => line.clone(),
    } + &reason.threat.as_ref().map(|threat| words.threat(threat)).unwrap_or_default();
    match (reason.motif, motif) {
        _ if reason.line.is_empty() && stance == Stance::Missed => {
            format!("{side} could have claimed a draw instead: {outcome}.")
        }
        _ if reason.line.is_empty() => format!("{}.", capitalised(&outcome)),
        (Some(Motif::Undefended(victim)), _) if stance == Stance::Allowed && reason.is_simple_capture() => {
            format!("This leaves {} undefended, and {line} takes it.", words.man(victim))
        }
        (_, Some(motif)) if reason.motif_says_all() => format!("{lead}: {motif}."),
        (_, Some(motif)) => format!("{lead}: {motif}. {}.", capitalised(&outcome)),
        (_, None) if reason.is_concrete() => format!("{lead}: {outcome}."),
        (_, None) => format!("{lead}. {}.", capitalised(&outcome)),
    }
}

pub fn aside(capture: &str, answer: &str, motif: Option<Motif>, notation: &dyn Notation) -> String {
    let point = motif.map(|motif| format!(": {}", Words(notation).motif(motif))).unwrap_or_default();
    format!("If {capture}, then {answer}{point}.")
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

fn spoils(spoils: Option<&Spoils>) -> String {
    match spoils {
        None => "material".to_owned(),
        Some(spoils) if spoils.is_the_exchange() => "the exchange".to_owned(),
        Some(spoils) if spoils.given.is_empty() => counted(&spoils.won),
        Some(spoils) => format!("{} for {}", counted(&spoils.won), counted(&spoils.given)),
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

struct Words<'a>(&'a dyn Notation);

impl Words<'_> {
    fn man(&self, man: Man) -> String {
        match man.role {
            Role::King => "the king".to_owned(),
            _ => format!("the {} on {}", role(man.role), self.0.square(man.square)),
        }
    }

    fn threat(&self, threat: &Reason) -> String {
        let point = match (&threat.outcome, threat.motif.filter(|_| threat.line.len() == 1)) {
            (Outcome::Mate(Some(1)), _) => String::new(),
            (Outcome::Mate(_), _) => " and mate".to_owned(),
            (_, Some(motif)) => format!(": {}", self.motif(motif)),
            (Outcome::Wins(won), None) => format!(", winning {}", spoils(won.as_ref())),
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
            Motif::Poisoned { bait, victim, .. } => format!("{} has taken a defended {}", man(victim), role(bait)),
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
            Motif::Trapped(victim) => format!("{} is trapped", man(victim)),
            Motif::Deflection { defender, square: left } if defender.role == Role::King => {
                format!("the king is forced away from guarding {}", square(left))
            }
            Motif::Deflection { defender, square: left } => {
                format!("{} is deflected from guarding {}", man(defender), square(left))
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
            Motif::Attack { attacker, target } => format!("{} drives away {}", man(attacker), man(target)),
            Motif::KingHunt(king) => format!("the king on {} comes under attack", square(king)),
            Motif::PassedPawn(on) => format!("the passed pawn reaches {}", square(on)),
            Motif::PawnEnding => "the game goes into a pawn ending".to_owned(),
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
            Outcome::Wins(won) => format!("{} {}", does("win"), spoils(won.as_ref())),
            Outcome::Regains(victim) => format!("{} back {}", does("take"), self.man(*victim)),
            Outcome::Promotes => format!("{} a new queen", does("get")),
            Outcome::Draw(draw) => self.draw(*draw),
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
