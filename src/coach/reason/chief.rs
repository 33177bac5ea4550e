//! The chief point of a line that wins nothing outright, and what is told beside it.

use shakmaty::Role;

use super::branch::{Branch, Finding};
use super::cause::{Asset, Cause, Contrast, Matter};
use super::sideline::BestPlay;
use super::{Outcome, Reason, Sequel, tactics};

/// What each sharp point is worth in pawns, when weighed against the quiet causes.
const BLOW_WORTH: f32 = 1.4;
const STROKE_WORTH: f32 = 1.3;
const CAPTURE_WORTH: f32 = 0.35;
const THREAT_WORTH: f32 = 0.95;
const ZUGZWANG_WORTH: f32 = 2.5;
/// A fault or a sequel needs this worth to be told beside the chief cause.
const SECOND_CAUSE_WORTH: f32 = 0.45;
const LEAD_IN_WORTH: f32 = 0.3;

/// A finding, and its worth in pawns.
type Weighed = (Finding, f32);

fn brief(reason: Reason) -> Finding {
    Finding { plies: reason.line.len(), reason, weight: 0 }
}

impl Branch {
    /// What weighs most of all that this line has and the rival one lacks.
    pub fn chief_asset(&self, contrast: &Contrast, best_play: BestPlay) -> Option<Weighed> {
        let faded = |(finding, worth): Weighed| {
            let worth = worth * contrast.weight(finding.reason.line.len());
            (finding, worth)
        };
        let sharp = self.sharp_points(contrast, best_play).into_iter().flatten().map(faded);
        let zugzwang = self.zugzwang(best_play).map(|plies| (self.edge(Cause::Zugzwang, plies), ZUGZWANG_WORTH));
        self.quiet_points(contrast).chain(sharp).chain(zugzwang).max_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    fn edge(&self, cause: Cause, plies: usize) -> Finding {
        let outcome = if plies == 0 { Outcome::Concession(cause) } else { Outcome::Edge(cause) };
        brief(Reason::new(&self.course, outcome, &[], plies.max(1)))
    }

    /// A reason is told in order: the fault, what the first move does, and the material that falls later. So a fault or
    /// a later gain is the chief point only where the moves before that gain offer little to tell.
    fn quiet_points(&self, contrast: &Contrast) -> impl Iterator<Item = Weighed> {
        let telling =
            Vec::from_iter(contrast.assets().filter(|asset| asset.plies > 0 && asset.worth >= SECOND_CAUSE_WORTH));
        let has_lead_in = telling.iter().any(|asset| asset.plies == 1 && !asset.cause.is_lasting());
        // A threat to a piece is told first, even where what it leads to weighs more.
        let is_trap = |asset: &&Asset| asset.plies == 1 && matches!(asset.cause, Cause::Traps(_));
        let weightiest = telling.iter().filter(|asset| !is_trap(asset)).map(|asset| asset.worth).fold(0.0, f32::max);
        let leading = move |asset: Asset| {
            let is_lead_in = asset.plies == 1 && asset.cause.is_tempo() && asset.worth >= LEAD_IN_WORTH;
            Asset { worth: if is_lead_in { asset.worth.max(weightiest.next_up()) } else { asset.worth }, ..asset }
        };
        let may_be_chief = move |asset: &Asset| match asset.cause {
            Cause::LeavesGuard(..) => false,
            _ if asset.plies == 0 => telling.is_empty(),
            cause => asset.plies == 1 || cause.matter() != Some(Matter::Material) || !has_lead_in,
        };
        contrast
            .assets()
            .filter(may_be_chief)
            .map(leading)
            .map(|Asset { cause, plies, worth }| (self.edge(cause, plies), worth))
    }

    fn sharp_points(&self, contrast: &Contrast, best_play: BestPlay) -> [Option<Weighed>; 6] {
        let course = &self.course;
        let struck = |tactic| brief(Reason::new(course, Outcome::Blow, &[tactic], 1));
        let victim = course.victim(0);
        // What the rival line takes at once too is not what the two differ in, nor is a piece that costs one at once.
        let is_traded = victim
            .zip(course.victim(1))
            .is_some_and(|(won, given)| won.role != Role::Pawn && given.value() >= won.value());
        let capture = tactics::gainful_capture(course).filter(|_| !contrast.takes_alike() && !is_traded);
        // A man that is taken where he seems to be guarded is a combination, even if the line gives some of it back.
        let unguarded = victim.filter(|_| course.victim(1).is_none() && self.if_taken(best_play).is_some());
        // A pawn is too little to be the reason by itself, but the way in which it is won may be.
        let combination = tactics::behind_pawn(course).map(struck);
        let threat = self
            .threat(best_play)
            .map(|threat| Reason { threat: Some(Box::new(threat)), ..Reason::new(course, Outcome::Blow, &[], 1) });
        [
            combination.map(|combination| (combination, BLOW_WORTH)),
            self.blow().map(|blow| (blow, BLOW_WORTH)),
            tactics::of_first_moves(course).map(|stroke| (struck(stroke), STROKE_WORTH)),
            capture.map(|(capture, gain)| (struck(capture), CAPTURE_WORTH + gain as f32)),
            threat.map(|threat| (brief(threat), THREAT_WORTH)),
            unguarded.map(|victim| (self.edge(Cause::Falls(victim), 1), STROKE_WORTH)),
        ]
    }

    /// A pawn or a tempo is only part of the story. This adds to `finding` the fault that allows the gain and the
    /// sequel that it leads to, and returns their worth in pawns.
    pub fn fill_out(&self, finding: &mut Finding, contrast: &Contrast) -> f32 {
        let reason = &mut finding.reason;
        if finding.weight > 1 || finding.weight == 0 && !reason.themes.is_empty() {
            return 0.0;
        }
        let is_news = |asset: &Asset| asset.worth >= SECOND_CAUSE_WORTH && reason.is_filled_out_by(asset, contrast);
        let by_worth = |one: &Asset, other: &Asset| one.worth.total_cmp(&other.worth);
        let fault = contrast.assets().filter(|asset| asset.plies == 0).filter(is_news).max_by(by_worth);
        let sequel = contrast.sequels().filter(is_news).max_by(by_worth);
        reason.fault = fault.map(|fault| fault.cause);
        reason.sequel = sequel.map(|Asset { cause, plies, .. }| Sequel {
            moves: self.course.moves.get(reason.line.len()..plies).unwrap_or_default().to_vec(),
            cause,
        });
        finding.plies = finding.plies.max(sequel.map_or(0, |sequel| sequel.plies));
        fault.iter().chain(&sequel).map(|asset| asset.worth).sum()
    }
}
