//! `ladya board`: play, review and retry in a browser.
//!
//! The page, under `page/`, draws what it is sent and knows no rule of chess. `routes` is its whole interface: `table`
//! holds the game in play, `reviewing` and `retries` put the coach to work, and `guard` keeps other sites out.

mod assets;
mod choices;
mod clock;
mod game_view;
mod guard;
mod listing;
mod notation;
mod puzzles;
mod reply;
mod retries;
mod reviewing;
mod routes;
mod setup;
mod table;
mod tasks;
mod transcript;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::archive::Archive;
use crate::blindfold::Opponent;
use crate::language::Language;
use crate::search::STACK_BYTES;
use guard::Gate;
use routes::App;
use table::Table;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to serve the page on. Any but a loopback address puts a secret into the link
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:6464")]
    listen: SocketAddr,
    /// Only print the link, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The page's language [default: the browser's]
    #[arg(long)]
    lang: Option<Language>,
    /// Keep the games in this file, and resume its last one if unfinished [default: games.pgn in your state folder]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

/// With no `opponent` the strength is that of the last game.
pub fn run(arguments: Arguments, opponent: Option<Opponent>, seed: u32) -> Result<()> {
    let listener = listen(arguments.listen)?;
    let path = arguments.pgn.map_or_else(Archive::usual_path, Ok)?;
    let app = App::new(Table::open(&path, opponent, seed)?, path)?;
    let gate = Gate::new(listener.local_addr()?);
    let link = gate.link();
    writeln!(io::stdout(), "{link}")?;
    writeln!(io::stderr(), "{}", gate.advice(arguments.lang.unwrap_or_else(Language::of_locale)))?;
    if !arguments.no_open
        && let Err(error) = open::that_detached(&link)
    {
        writeln!(io::stderr(), "ladya: no browser could be opened: {error}")?;
    }
    let router = routes::router(app, gate, arguments.lang);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    Ok(runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })?)
}

fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => anyhow!(
            "port {} is busy. If `ladya board` is running already, open its link; or choose a free port with --listen {}",
            address.port(),
            SocketAddr::new(address.ip(), 0),
        ),
        _ => anyhow!("cannot listen on {address}: {error}"),
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}
