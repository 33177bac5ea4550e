//! Taking in a file of games.

use anyhow::{Result, ensure};

use super::games::{Newcomer, Origin};
use super::{GameNumber, Library};
use crate::browser::refusal::Refusal;
use crate::coach::{LONGEST_GAME_PLIES, Progress};
use crate::pgn::{Reader, Record};

/// The games in one transaction, limited so that other requests get their turn.
const BATCH: usize = 500;

#[derive(Default)]
pub struct Import {
    pub added: Vec<GameNumber>,
    /// The games that the library had already.
    pub known: Vec<GameNumber>,
    /// The first game without moves. Such games are not stored.
    pub position: Option<Record>,
    pub faults: Vec<anyhow::Error>,
    /// What had to be mended to read a game that was taken in.
    pub repairs: Vec<anyhow::Error>,
}

impl Library {
    /// A cancelled import keeps the games so far, and importing the same file again adds the rest. Unless
    /// `may_be_users`, the user's name is never inferred from these games, nor asked about.
    pub fn import(&self, text: &[u8], may_be_users: bool, progress: &Progress) -> Result<Import> {
        self.follow_archive(usize::MAX)?;
        let mut import = Import::default();
        let mut passages = Reader::new(text).passages().peekable();
        while passages.peek().is_some() {
            ensure!(!progress.is_cancelled(), Refusal::SearchFailed);
            let mut batch = Vec::new();
            for passage in passages.by_ref().take(BATCH) {
                let passage = passage?;
                let may_be_cut = passage.may_be_cut();
                import.repairs.extend(passage.repairs.into_iter().map(Into::into));
                match passage.game {
                    Some(Ok(record)) if record.main.plies.is_empty() => drop(import.position.get_or_insert(record)),
                    Some(Ok(record)) if record.main.plies.len() > LONGEST_GAME_PLIES => {
                        import.faults.push(Refusal::LongGame.into());
                    }
                    Some(Ok(record)) => batch.push(Newcomer::new(&record).cut_short(may_be_cut)),
                    Some(Err(fault)) => import.faults.push(fault.into()),
                    None => {}
                }
            }
            self.write(|transaction| {
                for newcomer in &batch {
                    let (game, is_new) = newcomer.store(transaction, Origin::Import { may_be_users })?;
                    if is_new {
                        import.added.push(game);
                    } else {
                        import.known.push(game);
                        import.repairs.extend(newcomer.dispute(game, transaction)?.map(Into::into));
                    }
                }
                Ok(())
            })?;
        }
        if may_be_users {
            self.infer_user()?;
        }
        Ok(import)
    }
}
