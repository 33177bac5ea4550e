//! `ladya board`: play, review and retry in a browser.

use crate::blindfold::Opponent;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: Option<Opponent>, _: u32) -> anyhow::Result<()> {
    anyhow::bail!("the board is not built yet")
}
