//! One player's openings as a tree, and the moves in it with which they go wrong.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use anyhow::Result;
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{Color, Move, Position};

use super::explanation::VerdictView;
use super::faces::Person;
use super::notation::{Playback, Side, Step};
use super::refusal::Refusal;
use crate::board::Game;
use crate::coach::{Coach, Judgement, Progress, USUAL_NODES, Verdict};
use crate::engine::Imitation;
use crate::language::Language;

/// The tree has the commonest moves, up to this many and this deep.
const MOST_NODES: usize = 1200;
const MOST_PLIES: usize = 24;
/// The moves that are judged between two progress events.
const JUDGED_AT_ONCE: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ScoutingEvent {
    Tree(Box<Tree>),
    Weakness(Weakness),
    Progress(f32),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tree {
    person: Person,
    /// The player's games as White and as Black.
    games: [usize; 2],
    color: Side,
    /// It has no moves.
    start: Playback,
    /// Each comes after its parent, and after its commoner siblings.
    nodes: Vec<Node>,
}

/// A move, with the player's results in the games that had it in that position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TreeNode"))]
pub struct Node {
    parent: Option<usize>,
    step: Step,
    games: u32,
    won: u32,
    drawn: u32,
    lost: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Weakness {
    /// More than one where move orders meet.
    nodes: Vec<usize>,
    /// The games in which the player had the position.
    occasions: u32,
    /// The winning chances that it has lost in all its games. It orders the weaknesses.
    cost: f32,
    verdict: VerdictView,
}

/// One of the player's own moves.
struct Choice {
    before: Game,
    played: Move,
    games: u32,
    occasions: u32,
    nodes: Vec<usize>,
}

/// The nodes, and the player's own moves among them. Both come with the commonest first.
fn grow(imitation: &Imitation, color: Color, language: Language) -> (Vec<Node>, Vec<Choice>) {
    let mut nodes = Vec::new();
    let mut choices: Vec<Choice> = Vec::new();
    let mut choice_of = HashMap::new();
    let mut games = vec![Game::default()];
    // A line is as common as its rarest move. `games` has the start first, and then the game after each node.
    let mut frontier = BinaryHeap::from([(u32::MAX, Reverse(0), Reverse(0))]);
    while let Some((commonness, Reverse(plies), Reverse(index))) = frontier.pop().filter(|_| nodes.len() < MOST_NODES) {
        let before = games[index].clone();
        let branches = imitation.branches(color, before.board());
        let occasions = branches.iter().map(|branch| branch.games).sum();
        for (branch, played) in branches.iter().filter_map(|branch| Some((branch, before.checked(branch.played)?))) {
            if before.position().turn() == color {
                let choice = *choice_of.entry((before.board().key(), played)).or_insert_with(|| {
                    choices.push(Choice {
                        before: before.clone(),
                        played,
                        games: branch.games,
                        occasions,
                        nodes: vec![],
                    });
                    choices.len() - 1
                });
                choices[choice].nodes.push(nodes.len());
            }
            nodes.push(Node {
                parent: index.checked_sub(1),
                step: Step::new(before.position(), played, language),
                games: branch.games,
                won: branch.won,
                drawn: branch.drawn,
                lost: branch.lost,
            });
            let after = before.after(played);
            if plies + 1 < MOST_PLIES && after.repetitions() < 2 {
                frontier.push((commonness.min(branch.games), Reverse(plies + 1), Reverse(games.len())));
            }
            games.push(after);
        }
    }
    choices.sort_by_key(|choice| Reverse(choice.games));
    (nodes, choices)
}

impl Choice {
    /// An inaccuracy is a weakness only if it is a habit. A move after which the player still stands better is none, as
    /// no one would steer for it.
    fn weakness(&self, verdict: &Verdict, language: Language) -> Option<Weakness> {
        let is_telling = verdict.judgement? > Judgement::Inaccuracy || self.games > 1;
        (is_telling && verdict.played_score.percent() < 50.0).then(|| Weakness {
            nodes: self.nodes.clone(),
            occasions: self.occasions,
            cost: self.games as f32 * (verdict.best_score.percent() - verdict.played_score.percent()),
            verdict: VerdictView::new(verdict, language),
        })
    }
}

/// Tells the tree at once, and then each weakness as it is found. Without a `color` it is the player's commoner one.
pub fn scout(
    imitation: &Imitation,
    color: Option<Color>,
    pool: &ThreadPool,
    progress: &Progress,
    language: Language,
    tell: &dyn Fn(ScoutingEvent),
) -> Result<()> {
    let games = Color::ALL.map(|color| imitation.games.iter().filter(|game| game.color == color).count());
    let color = color.unwrap_or(Color::from_white(games[0] >= games[1]));
    let (nodes, choices) = grow(imitation, color, language);
    let start = Playback::new(Game::default().start(), &[], language);
    tell(ScoutingEvent::Tree(Tree { person: Person::of(imitation), games, color: color.into(), start, nodes }.into()));

    let new_coach = || Some(Coach::new(USUAL_NODES)?.watched_by(progress));
    let judge = |coach: &mut Option<Coach>, choice: &Choice| coach.as_mut()?.judge(&choice.before, choice.played);
    for (batch, number) in choices.chunks(JUDGED_AT_ONCE).zip(1..) {
        let verdicts: Option<Vec<_>> = pool.install(|| batch.par_iter().map_init(new_coach, judge).collect());
        for (choice, verdict) in batch.iter().zip(verdicts.ok_or(Refusal::SearchFailed)?) {
            choice.weakness(&verdict, language).into_iter().for_each(|found| tell(ScoutingEvent::Weakness(found)));
        }
        tell(ScoutingEvent::Progress(number as f32 / choices.len().div_ceil(JUDGED_AT_ONCE) as f32));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Roster;

    #[test]
    fn a_move_that_two_orders_lead_to_is_judged_once_and_a_circle_ends() {
        let game = |moves| format!("[White \"A\"]\n[WhiteElo \"1500\"]\n\n{moves} *\n\n");
        let games = ["1. e4 e6 2. d4 d5 3. Ba6", "1. d4 e6 2. e4 d5 3. Ba6", "1. Nf3 Nf6 2. Ng1 Ng8 3. c4"].map(game);
        let imitation = Roster::read(games.concat().as_bytes(), &mut drop).unwrap().imitation("A").unwrap();
        let (nodes, choices) = grow(&imitation, Color::White, Language::English);
        assert_eq!(nodes.len(), 5 + 5 + 4);
        assert_eq!((choices[0].played.to_string(), choices[0].games, choices[0].nodes.len()), ("Bf1-a6".into(), 2, 2));
    }
}
