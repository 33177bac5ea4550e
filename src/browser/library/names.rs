//! Which of the library's players is the user.

use anyhow::{Result, ensure};
use rusqlite::{Transaction, params};
use serde::Serialize;
use shakmaty::Color;

use super::reviews::Disowned;
use super::{GameNumber, Library, rows};
use crate::browser::refusal::Refusal;
use crate::review::game::folded;

/// A name is taken for the user's if it is in at least this many of the games in question, and in `PERCENT_TO_INFER` of
/// them.
const GAMES_TO_INFER: u32 = 3;
const PERCENT_TO_INFER: u32 = 80;
const MOST_CANDIDATES: u32 = 6;
/// The SQL condition for games in which the user's side is unknown, and the user has not been asked.
const IN_QUESTION: &str = "side IS NULL AND NOT was_asked";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Namesake {
    pub name: String,
    pub games: u32,
}

/// The commonest names that contain `part`, in the games that meet the SQL condition `games`.
fn commonest(transaction: &Transaction, games: &str, part: &str, most: u32) -> Result<Vec<Namesake>> {
    let query = format!(
        "WITH chosen AS MATERIALIZED (SELECT white, black FROM users_sides WHERE {games}),
        counts AS (
            SELECT key, count(*) AS games
            FROM (SELECT white AS key FROM chosen UNION ALL SELECT black FROM chosen WHERE black != white)
            WHERE key != '' AND instr(key, ?1) GROUP BY key ORDER BY games DESC, key LIMIT ?2)
        SELECT name, games FROM counts JOIN players USING (key) ORDER BY games DESC, key"
    );
    rows(transaction, &query, params![folded(part), most], |row| Ok(Namesake { name: row.get(0)?, games: row.get(1)? }))
}

fn users_names(transaction: &Transaction) -> Result<Vec<String>> {
    rows(transaction, "SELECT name FROM players WHERE is_user", [], |row| row.get(0))
}

impl Library {
    pub fn users_names(&self) -> Result<Vec<String>> {
        self.read(users_names)
    }

    /// The names to ask the user about.
    pub fn candidates(&self) -> Result<Vec<Namesake>> {
        self.read(|transaction| commonest(transaction, IN_QUESTION, "", MOST_CANDIDATES))
    }

    /// The players whose names contain `part`, with the most games first. The games with Ladya do not count.
    pub fn players(&self, part: &str, most: u32) -> Result<Vec<Namesake>> {
        self.read(|transaction| commonest(transaction, "is_imported OR told_side IS NULL", part, most))
    }

    pub fn players_of(&self, games: &[GameNumber], most: u32) -> Result<Vec<Namesake>> {
        let numbers = Vec::from_iter(games.iter().map(GameNumber::to_string)).join(",");
        self.read(|transaction| commonest(transaction, &format!("id IN ({numbers})"), "", most))
    }

    /// Takes the name that dominates the imported games for the user's, unless the user has a name already: a file full
    /// of another name is then as likely an opponent's, so the page asks.
    pub(super) fn infer_user(&self) -> Result<()> {
        self.write(|transaction| {
            let in_question = format!("{IN_QUESTION} AND is_imported");
            let count = format!("SELECT count(*) FROM users_sides WHERE {in_question}");
            let games: u32 = transaction.query_row(&count, [], |row| row.get(0))?;
            if let [first, rest @ ..] = &commonest(transaction, &in_question, "", 2)?[..]
                && first.games >= GAMES_TO_INFER.max((games * PERCENT_TO_INFER).div_ceil(100))
                && rest.iter().all(|second| second.games < first.games)
                && users_names(transaction)?.is_empty()
            {
                transaction.execute("UPDATE players SET is_user = 1 WHERE key = ?1", [folded(&first.name)])?;
            }
            Ok(())
        })
    }

    /// Marks `name` as the user's, and stops asking about the games so far. `None` says that none of their names is the
    /// user's.
    pub fn claim_name(&self, name: Option<&str>) -> Result<()> {
        let is_known = self.write(|transaction| {
            let claim = |name| transaction.execute("UPDATE players SET is_user = 1 WHERE key = ?1", [folded(name)]);
            let is_known = name.map(claim).transpose()? != Some(0);
            transaction.execute("UPDATE games SET was_asked = 1 WHERE ?1", [is_known])?;
            Ok(is_known)
        })?;
        ensure!(is_known, Refusal::UnknownPlayer);
        Ok(())
    }

    pub fn disown_name(&self, name: &str) -> Result<Vec<Disowned>> {
        self.write(|transaction| {
            let key = folded(name);
            transaction.execute("UPDATE players SET is_user = 0 WHERE key = ?1", [&key])?;
            transaction.execute("UPDATE games SET was_asked = 1 WHERE ?1 IN (white, black)", [&key])?;
            self.drop_disowned_reviews(transaction)
        })
    }

    /// Marks the name of `side` as the user's. Where the names cannot tell the side, the side is stored for this game
    /// alone.
    pub fn claim_side(&self, game: GameNumber, side: Color) -> Result<()> {
        self.write(|transaction| {
            let column = side.fold_wb("white", "black");
            let claim = format!("UPDATE players SET is_user = 1 WHERE key = (SELECT {column} FROM games WHERE id = ?1)");
            transaction.execute(&claim, [game])?;
            transaction.execute(
                "UPDATE games SET told_side = ?2 WHERE id = (SELECT id FROM users_sides WHERE id = ?1 AND side IS NULL)",
                params![game, side.is_white()],
            )?;
            Ok(())
        })
    }
}
