//! What is kept of a review: enough for the list, the report and Retry. Only the build that made it uses it.

use anyhow::Result;
use rusqlite::{Row, Transaction, named_params, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::games::LATEST_FIRST;
use super::{GameNumber, Library, rows};
use crate::browser::explanation::Explanation;
use crate::browser::retries::Puzzle;
use crate::coach::{Evidence, LONGEST_GAME_PLIES};
use crate::language::Language;
use crate::review::summary::Performance;

/// One of the user's mistakes or blunders.
#[derive(Serialize, Deserialize)]
pub struct Slip {
    pub ply: usize,
    pub is_lesson: bool,
    pub puzzle: Puzzle,
}

/// The review of the user's side.
pub struct Digest {
    pub side: Color,
    pub slips: Vec<Slip>,
    pub evidence: Evidence,
    pub english: Performance,
    pub russian: Performance,
}

/// A reviewed game that has turned out not to be the user's.
pub struct Disowned {
    pub moves_id: String,
    pub slips: Vec<Slip>,
}

/// How far the review of the user's games has come.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Headway {
    pub reviewed: u32,
    pub left: u32,
}

const IS_REVIEWED: &str =
    "EXISTS (SELECT 1 FROM reviews WHERE game = id AND reviewer = :reviewer AND side = users_sides.side)";

/// The SQL that follows `FROM` to select the user's games in which both sides have moved, except the game in play.
fn to_review() -> String {
    format!(
        "users_sides WHERE side IS NOT NULL AND plies BETWEEN 2 AND {LONGEST_GAME_PLIES}
        AND (is_finished OR id IS NOT (SELECT game FROM archived WHERE hash = :last))"
    )
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}

pub(super) fn reviews_of(transaction: &Transaction, game: GameNumber, reviewer: &str) -> Result<Vec<Disowned>> {
    let query = "SELECT moves_id, mistakes FROM reviews JOIN games ON id = game WHERE game = ?1 AND reviewer = ?2";
    rows(transaction, query, params![game, reviewer], |row| {
        Ok(Disowned { moves_id: row.get(0)?, slips: from_json(row, 1)? })
    })
}

impl Library {
    pub fn headway(&self) -> Result<Headway> {
        let query = format!("SELECT count(*), count(*) FILTER (WHERE {IS_REVIEWED}) FROM {}", to_review());
        let values = named_params! { ":reviewer": self.reviewer, ":last": self.last_archived() };
        let (games, reviewed): (u32, u32) =
            self.read(|all| Ok(all.query_row(&query, values, |row| row.try_into())?))?;
        Ok(Headway { reviewed, left: games - reviewed })
    }

    /// The latest of the user's games that this build has not reviewed.
    pub fn next_to_review(&self) -> Result<Option<GameNumber>> {
        let query = format!("SELECT id FROM {} AND NOT {IS_REVIEWED} {LATEST_FIRST} LIMIT 1", to_review());
        let values = named_params! { ":reviewer": self.reviewer, ":last": self.last_archived() };
        Ok(self.read(|transaction| rows(transaction, &query, values, |row| row.get(0)))?.pop())
    }

    /// The user's games that can be reviewed, the latest first, each with its id in the record of retries.
    pub fn users_games(&self) -> Result<Vec<(GameNumber, String)>> {
        let query = format!("SELECT id, moves_id FROM {} {LATEST_FIRST}", to_review());
        let values = named_params! { ":last": self.last_archived() };
        self.read(|transaction| rows(transaction, &query, values, |row| row.try_into()))
    }

    /// `game` is `None` for a game that the library does not have, such as the game in play. Then only the explanations
    /// are kept.
    pub fn keep_review(
        &self,
        game: Option<(GameNumber, &str)>,
        digest: &Digest,
        explanations: &[Explanation],
    ) -> Result<()> {
        self.write(|transaction| {
            if self.has_cleared_old_reviews.set(()).is_ok() {
                transaction.execute("DELETE FROM reviews WHERE reviewer != ?1", [&self.reviewer])?;
                transaction.execute("DELETE FROM explanations WHERE reviewer != ?1", [&self.reviewer])?;
            }
            let mut explain = transaction.prepare("INSERT OR REPLACE INTO explanations VALUES (?, ?, ?, ?)")?;
            for (Slip { puzzle, .. }, explanation) in digest.slips.iter().zip(explanations) {
                explain.execute(params![puzzle.fen, puzzle.played, self.reviewer, serde_json::to_string(explanation)?])?;
            }
            let Some((game, moves_id)) = game else { return Ok(()) };
            // The game may have been removed or played on while it was reviewed.
            transaction.execute(
                "INSERT OR REPLACE INTO reviews SELECT id, ?, ?, ?, ?, ?, ?, ? FROM games WHERE id = ? AND moves_id = ?",
                params![
                    self.reviewer,
                    digest.side.is_white(),
                    digest.english.accuracy,
                    serde_json::to_string(&digest.slips)?,
                    serde_json::to_string(&digest.evidence)?,
                    serde_json::to_string(&digest.english)?,
                    serde_json::to_string(&digest.russian)?,
                    game,
                    moves_id,
                ],
            )?;
            Ok(())
        })
    }

    /// The user's mistakes in each of these games. `None` for one that is not reviewed.
    pub fn slips(&self, games: &[GameNumber]) -> Result<Vec<Option<Vec<Slip>>>> {
        let query = "SELECT mistakes FROM reviews JOIN users_sides ON id = game
            WHERE game = ?1 AND reviewer = ?2 AND reviews.side = users_sides.side";
        self.read(|all| {
            let slips = |game| Ok(rows(all, query, params![game, self.reviewer], |row| from_json(row, 0))?.pop());
            games.iter().map(slips).collect()
        })
    }

    /// What the review said of the move that a puzzle is about.
    pub fn explanation(&self, Puzzle { fen, played, .. }: &Puzzle) -> Result<Option<Explanation>> {
        let query = "SELECT explanation FROM explanations WHERE fen = ? AND played = ? AND reviewer = ?";
        Ok(self.read(|all| rows(all, query, [fen, played, &self.reviewer], |row| from_json(row, 0)))?.pop())
    }

    /// The performances in the user's `most` latest reviewed games, in the order in which the games entered the
    /// library.
    pub fn performances(&self, most: u32, language: Language) -> Result<Vec<(Performance, Evidence)>> {
        let query = format!(
            "SELECT {}, evidence
            FROM (SELECT id, side FROM users_sides WHERE {IS_REVIEWED} {LATEST_FIRST} LIMIT :most) AS latest
            JOIN reviews ON game = id AND reviewer = :reviewer AND reviews.side = latest.side ORDER BY id",
            language.pick("english", "russian"),
        );
        let values = named_params! { ":reviewer": self.reviewer, ":most": most };
        self.read(|transaction| rows(transaction, &query, values, |row| Ok((from_json(row, 0)?, from_json(row, 1)?))))
    }

    pub(super) fn drop_disowned_reviews(&self, transaction: &Transaction) -> Result<Vec<Disowned>> {
        let query = "SELECT game FROM reviews JOIN users_sides ON id = game WHERE reviews.side IS NOT users_sides.side";
        let mut disowned = Vec::new();
        for game in rows(transaction, query, [], |row| row.get(0))? {
            disowned.extend(reviews_of(transaction, game, &self.reviewer)?);
            transaction.execute("DELETE FROM reviews WHERE game = ?1", [game])?;
        }
        Ok(disowned)
    }
}
