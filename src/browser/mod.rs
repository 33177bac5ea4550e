//! `ladya board`: play, review and retry in a browser.
//!
//! The page, under `page/`, draws what it is sent and knows no rule of chess. `routes` is its whole interface:
//! `live_game` adapts the session, `library` keeps the games and their reviews, `reviewing` and `puzzles` put the coach
//! to work, and `guard` keeps others out.

mod assets;
mod choices;
mod command;
mod english;
mod explanation;
mod face_routes;
mod faces;
mod findings;
mod game_view;
mod guard;
mod library;
mod library_routes;
mod listing;
mod live_game;
mod notation;
mod phrases;
mod priority;
mod puzzles;
mod refusal;
mod reply;
mod retries;
mod reviewing;
mod routes;
mod russian;
mod scouting;
mod secret;
mod setup;
mod tasks;
mod transcript;
#[cfg(test)]
mod typescript;
mod upload;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::language::Language;
use crate::search::STACK_BYTES;
use crate::session::Opponent;
use crate::session::archive::Archive;
use crate::stop_signal::exit_after;
use guard::Gate;
use live_game::LiveGame;
use routes::App;

/// How soon a fallen flag, or a move in another process, shows.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to serve the page on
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
    let app = Arc::new(App::new(LiveGame::open(&path, opponent, seed)?, &path)?);
    let interrupted = app.clone();
    exit_after(move || interrupted.game().session.close())?;
    let polled = app.clone();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        loop {
            std::thread::sleep(POLL_INTERVAL);
            polled.game().poll();
        }
    })?;

    let secret = secret::kept().or_else(|error| {
        writeln!(io::stderr(), "ladya: the link will be another after a restart: {error}").map(|()| secret::fresh())
    })?;
    let gate = Gate::new(listener.local_addr()?, &secret, arguments.lang);
    writeln!(io::stdout(), "{}", gate.link())?;
    // A caller may have closed the pipe once it had the link.
    let _ = writeln!(io::stderr(), "{}", gate.advice());
    if !arguments.no_open
        && let Err(error) = open::that_detached(gate.issue_ticket())
    {
        writeln!(io::stderr(), "ladya: no browser could be opened: {error}")?;
    }
    let service = routes::router(app, gate, arguments.lang).into_make_service_with_connect_info::<SocketAddr>();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    Ok(runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, service).await })?)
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
