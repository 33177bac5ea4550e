//! The kind of fault behind a mistake, in terms that a player can work on.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use shakmaty::Role;

use super::cause::Cause;
use super::motif::Motif;
use super::{Outcome, Reason, Stance};

/// A kind of fault. A mistake has at most one.
#[derive(EnumSetType, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Habit {
    HangsPieces,
    DropsPawns,
    AllowsTactics,
    MissesCaptures,
    MissesTactics,
    NeglectsKing,
    PassivePieces,
    WrongTrades,
    PawnPlay,
}

impl Habit {
    pub fn key(self) -> &'static str {
        match self {
            Self::HangsPieces => "hangsPieces",
            Self::DropsPawns => "dropsPawns",
            Self::AllowsTactics => "allowsTactics",
            Self::MissesCaptures => "missesCaptures",
            Self::MissesTactics => "missesTactics",
            Self::NeglectsKing => "neglectsKing",
            Self::PassivePieces => "passivePieces",
            Self::WrongTrades => "wrongTrades",
            Self::PawnPlay => "pawnPlay",
        }
    }
}

impl Reason {
    pub(in crate::coach) fn habit(&self, stance: Stance) -> Option<Habit> {
        let is_allowed = stance == Stance::Allowed;
        let tactic = if is_allowed { Habit::AllowsTactics } else { Habit::MissesTactics };
        let capture = |victim: Role| match victim {
            _ if !is_allowed => Habit::MissesCaptures,
            Role::Pawn => Habit::DropsPawns,
            _ => Habit::HangsPieces,
        };
        let is_plain = self.motif.is_none_or(Motif::is_plain_capture) && self.if_taken.is_none();
        let taken_at_once = self.line.first().and_then(|first| first.capture()).filter(|_| self.line.len() == 1);
        if let Some(fault) = self.fault.filter(|_| !self.is_punishment()).and_then(|fault| quiet_habit(fault, true)) {
            return Some(fault);
        }
        Some(match &self.outcome {
            Outcome::Shift { .. } | Outcome::Parry(_) => return None,
            Outcome::Mate(_) if is_allowed => Habit::NeglectsKing,
            Outcome::Mate(_) | Outcome::Draw(_) => tactic,
            Outcome::Promotes if matches!(self.motif, None | Some(Motif::Promotion(_))) => Habit::PawnPlay,
            &(Outcome::Edge(cause) | Outcome::Concession(cause)) => match cause {
                Cause::Falls(victim) if victim.role == Role::Pawn && is_allowed => Habit::DropsPawns,
                Cause::Falls(victim) | Cause::TakesBack(victim) if self.line.len() == 1 => capture(victim.role),
                Cause::Falls(_) | Cause::TakesBack(_) | Cause::DoubleAttack(_) | Cause::Wins(_) | Cause::Traps(_) => {
                    tactic
                }
                _ => return quiet_habit(cause, is_allowed),
            },
            _ if is_plain && let Some(victim) = taken_at_once => capture(victim),
            Outcome::Wins(Some(spoils)) if is_plain && is_allowed && matches!(spoils.won()[..], [(Role::Pawn, _)]) => {
                Habit::DropsPawns
            }
            _ => tactic,
        })
    }
}

fn quiet_habit(cause: Cause, is_allowed: bool) -> Option<Habit> {
    use Cause::*;
    match cause {
        Falls(_) | TakesBack(_) | DoubleAttack(_) | Wins(_) | Traps(_) | Guards(_) | Denies(..) | LeavesGuard(..) => {
            None
        }
        PawnEnding | DrawnPawnEnding | Simplifies(_) | EndsAttack | TradeSuits(_) | QueensOff | BishopPair
        | TradesActive(_) | GivesActive(..) | MendsPawns(_) | TradeDevelops(_) => Some(Habit::WrongTrades),
        Castles => (!is_allowed).then_some(Habit::NeglectsKing),
        KingHunt(_) | Sacrifice(_) | KingAttack(..) | KingExposed(_) | CastlingLost | KingInCentre(_)
        | StopsCastling(_) | WeakBackRank(_) | Loosens(_) | Storm(_) => is_allowed.then_some(Habit::NeglectsKing),
        ActiveKing(_)
        | KingDrivenBack(_)
        | CutsOff(_)
        | Opposition
        | Attack(..)
        | DrivesAway(..)
        | Pins(_)
        | Besieges(..)
        | Develops(_)
        | AheadInDevelopment(_)
        | ShutIn(_)
        | GoesBack(..)
        | EarlyQueen(_)
        | OnRim(_)
        | Heads(_)
        | TiesDown(..)
        | NeglectsDevelopment(_)
        | PawnHunt(..)
        | Blocks(..)
        | TakesRetreat(..)
        | OpensLine(_)
        | Outpost(_)
        | Post(_)
        | Invades(_)
        | OpenFile(_) => Some(Habit::PassivePieces),
        NewPassedPawn(_) | PassedPawn(_) | Doubled(_) | Isolated(_) | Queens(_) | Blockades(..) | Zugzwang
        | Hole(_) | FillsSquare(..) | Lever(_) | Space(_) => Some(Habit::PawnPlay),
    }
}
