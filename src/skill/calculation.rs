//! Calculation: what short searches think of the likely moves, and how much of that a person of each rating sees.

use bytemuck::{Pod, Zeroable};

use super::Rating;
use super::features::names::*;
use super::features::{Choice, Prospect, bucket, loss, phase};
use super::impression::Impression;
use super::lookahead::Lookahead;
use super::opening_memory::OpeningMemory;
use super::recollection::Recollection;
use super::worth::worth;
use crate::board::{Board, Move};
use crate::search::{Line, score};

const SCOUTING_NODES: u64 = 800;
const CANDIDATE_NODES: u64 = 2200;
const MOST_CANDIDATES: usize = 8;
const LEAST_CANDIDATE_CHANCE: f32 = 0.015;
/// Beyond this lead a better score is no reason to prefer a move. Mates have features of their own.
const DECIDED: i32 = 2500;
const FEATURES: usize = 20;
/// The opening memory's terms count winning chances in units of this many points, to keep their weights small.
const POINTS_PER_UNIT: f32 = 4.0;
/// A player remembers that a move is bad, and hardly how bad.
const LARGEST_REMEMBERED_LOSS: f32 = 30.0;

/// All that calculation weighs of one move.
#[derive(Clone, Copy)]
pub struct Evidence {
    rows: [u16; FEATURES],
    /// In the order of [`MEMORY`].
    memory: [f32; 3],
    phase: u8,
}

impl Evidence {
    /// Each weight's row, with the term that the weight multiplies.
    pub fn terms(&self, impression: Impression) -> impl Iterator<Item = (usize, f32)> {
        let memory = self.memory.iter().enumerate().map(|(index, &term)| (MEMORY.row([index]), term));
        let rows = self.rows.iter().map(|&row| (row, 1.0));
        let networks = [
            (IMPRESSION.row([0]), impression.logit),
            (PATTERNS_SHARE.row([self.phase.into()]), impression.disagreement),
        ];
        rows.chain(memory).chain(networks).map(|(row, term)| (row.into(), term))
    }
}

/// Each row holds a weight at the middle rating, and its change for each unit of [`Calculation::spreads`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Calculation {
    pub rows: [[f32; 2]; CALCULATION_ROWS.next_multiple_of(32)],
}

impl Calculation {
    /// The rating's distance from the middle rating, in spreads of 500 points.
    pub fn spreads(rating: Rating) -> f32 {
        (rating.within_learnt().number() - 1600) as f32 / 500.0
    }

    pub fn logit(&self, impression: Impression, evidence: &Evidence, spreads: f32) -> f32 {
        let weight = |row: usize| self.rows[row][0] + self.rows[row][1] * spreads;
        evidence.terms(impression).fold(impression.logit, |sum, (row, term)| sum + weight(row) * term)
    }
}

/// What is known of one move.
pub struct Finding {
    /// From the deepest search, or at depth 0 from a glance.
    pub line: Line,
    pub evidence: Evidence,
}

/// Searches the moves that `likings` puts first, and the best one, whether or not it would occur to anyone.
pub fn calculate(lookahead: &mut Lookahead, choice: &Choice, likings: &[f32]) -> Vec<Finding> {
    let study = Study::new(lookahead, &choice.prospects, likings);
    let find = |(prospect, &liking): (&Prospect, &f32)| {
        let line = study.line_of(prospect);
        let rows = study.rows(prospect, &line, liking);
        let evidence = Evidence { rows, memory: study.memory(&line, liking), phase: phase(study.board) as u8 };
        Finding { line, evidence }
    };
    choice.prospects.iter().zip(likings).map(find).collect()
}

/// What the searches found in one position.
struct Study<'a> {
    board: &'a Board,
    /// The move that makes the best first impression.
    favourite: Option<Move>,
    /// The best of all moves, by a small search.
    scouts_move: Option<Move>,
    /// The candidates' lines, best first, at one, two and three plies.
    early: Vec<Vec<Line>>,
    deepest: Vec<Line>,
    best_glanced: i32,
    recollection: Recollection,
    memory: OpeningMemory<'static>,
}

impl<'a> Study<'a> {
    fn new(lookahead: &mut Lookahead<'a>, prospects: &[Prospect], likings: &[f32]) -> Self {
        let mut order: Vec<usize> = (0..prospects.len()).collect();
        order.sort_by(|&a, &b| likings[b].total_cmp(&likings[a]));
        order.retain(|&index| likings[index] >= LEAST_CANDIDATE_CHANCE);
        order.truncate(MOST_CANDIDATES);
        let mut candidates: Vec<Move> = order.iter().map(|&index| prospects[index].played).collect();
        let favourite = candidates.first().copied();
        let scouted = lookahead.best_of(&[], SCOUTING_NODES, None);
        let scouts_move = scouted.as_ref().map(|line| line.moves[0]);
        candidates.extend(scouts_move.filter(|best| !candidates.contains(best)));

        let mut early: Vec<Vec<Line>> = Vec::new();
        let mut deepest = lookahead.search(&candidates, candidates.len(), CANDIDATE_NODES, None, &mut |report| {
            early.extend((early.len() < 3).then(|| report.lines.clone()));
        });
        if deepest.is_empty() {
            deepest.extend(scouted);
        }
        early.resize(3, deepest.clone());

        let best_glanced = prospects.iter().map(|prospect| prospect.glance.settled).max().unwrap_or(0);
        let recollection = Recollection::of(lookahead.game);
        let board = lookahead.game.board();
        let memory = OpeningMemory::of(board);
        Self { board, favourite, scouts_move, early, deepest, best_glanced, recollection, memory }
    }

    fn line_of(&self, prospect: &Prospect) -> Line {
        let searched = self.deepest.iter().find(|line| line.moves[0] == prospect.played && !prospect.glance.ends_game);
        searched.cloned().unwrap_or_else(|| glanced_line(prospect))
    }

    fn memory(&self, line: &Line, liking: f32) -> [f32; 3] {
        let played = line.moves[0];
        let best = self.deepest.first().map_or(self.best_glanced, |best| best.score);
        let loss = (worth(best) - worth(line.score)).max(0.0);
        [
            self.memory.popularity(played, liking),
            self.memory.loss(played).min(LARGEST_REMEMBERED_LOSS) / POINTS_PER_UNIT,
            self.memory.familiarity() * loss / POINTS_PER_UNIT,
        ]
    }

    fn rows(&self, prospect: &Prospect, line: &Line, liking: f32) -> [u16; FEATURES] {
        let Self { board, early, deepest, recollection, .. } = self;
        let played = prospect.played;
        let role = board.piece_on(played.origin()).role_index();
        let liking = bucket((liking * 1000.0) as i32, [4, 15, 50, 140, 330, 650]);

        // The position.
        let best = deepest.first().map_or(score::DRAW, |line| line.score);
        let standing = bucket(best, [-900, -250, 250, 900]);
        let lead = deepest.get(1).map_or(0, |second| loss_among(deepest, second.moves[0]) / 2);

        // What the move loses, and its place among the others.
        let [first, second, third, deep] =
            [&early[0], &early[1], &early[2], deepest].map(|lines| loss_among(lines, played));
        let rough = deep / 2;
        let glanced = loss(self.best_glanced - prospect.glance.settled) / 2;
        let place_among = |lines: &[Line]| lines.iter().position(|line| line.moves[0] == played);
        let leads = |lines: &[Line]| usize::from(place_among(lines) == Some(0));
        let other_favourite = self.favourite.filter(|&other| other != played);
        let favourites_loss = other_favourite.map(|other| loss_among(deepest, other) / 2);
        let recurrences = deepest.iter().filter(|other| other.moves.get(2) == Some(&played)).count();

        // The move's line.
        let [own, reply, next] = forcing_moves(board, &line.moves);
        let answer = line.moves.get(1).copied();
        let is_obvious = answer.is_some() && answer == prospect.glance.punishment;
        let takes_mover = answer.is_some_and(|answer| answer.target() == played.target());
        [
            DEEP_LOSS.row([deep, standing]),
            DEEP_AND_GLANCED_LOSS.row([rough, glanced]),
            DEEP_AND_SHALLOW_LOSS.row([rough, second / 2]),
            FIRST_LOSS.row([first]),
            THIRD_LOSS.row([third]),
            LOSS_AND_LIKING.row([rough, liking]),
            LOSS_AND_KIND.row([rough, own[0].into(), own[1].into()]),
            LOSS_AND_REPLY.row([rough, reply[0].into(), reply[1].into(), (next[0] || next[1]).into()]),
            LOSS_AND_PHASE.row([rough, phase(board)]),
            MATES.row([mate_class(line.score), mate_class(best)]),
            FORCED_DRAW.row([(line.score == score::DRAW).into(), standing]),
            DEEP_PLACE.row([place_among(deepest).map_or(4, |place| place.min(3)), lead]),
            LEADS.row([(self.scouts_move == Some(played)).into(), leads(&early[1]), leads(deepest), liking]),
            LOSS_AND_REFUTATION.row([rough, is_obvious.into(), takes_mover.into(), role]),
            LOSS_AND_FAVOURITES_LOSS.row([rough, favourites_loss.unwrap_or(usize::MAX)]),
            RECURS.row([recurrences, liking]),
            DECLINED.row([recollection.declined_gain(played), own[0].into(), own[1].into()]),
            DECLINED_AND_LOSS.row([recollection.declined_gain(played), glanced / 2]),
            PLANNED_AND_GLANCED_LOSS.row([recollection.planned_loss(played), glanced]),
            THREATENED.row([recollection.planned_lead(played), glanced / 2, own[0].into()]),
        ]
    }
}

fn glanced_line(prospect: &Prospect) -> Line {
    let glance = &prospect.glance;
    let mates = glance.ends_game && glance.after.in_check();
    Line::unsearched(vec![prospect.played], if mates { score::mate_in(1) } else { glance.settled })
}

/// The move's loss against the first line, as a [`loss`] bucket; one past the last bucket if the move has no line.
fn loss_among(lines: &[Line], played: Move) -> usize {
    let value = |line: &Line| line.score.clamp(-DECIDED, DECIDED);
    let own = lines.iter().find(|line| line.moves[0] == played);
    own.map_or(loss(i32::MAX) + 1, |line| loss(value(&lines[0]) - value(line)))
}

/// 0 for no mate, 1 to 4 for mating in 1, 2, 3 or more moves, and 5 to 8 for being mated in as many.
fn mate_class(value: i32) -> usize {
    score::moves_to_mate(value).map_or(0, |moves| moves.unsigned_abs().min(4) as usize + 4 * usize::from(moves < 0))
}

/// For each of a line's first three moves, whether it captures and whether it checks.
fn forcing_moves(board: &Board, line: &[Move]) -> [[bool; 2]; 3] {
    let mut board = board.clone();
    let mut kinds = [[false; 2]; 3];
    for (kind, &played) in kinds.iter_mut().zip(line) {
        let is_noisy = board.is_noisy(played);
        board.play(played);
        *kind = [is_noisy, board.in_check()];
    }
    kinds
}
