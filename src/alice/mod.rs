//! `ladya alice`: the webhook of a skill for Yandex's Alice.

mod buttons;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod protocol;
mod request_bytes;
mod skill;
mod state;
mod talk_bytes;
mod thinkers;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use crate::stop_signal::stop_signal;
use protocol::Incoming;
use skill::Skill;

const LARGEST_BODY: usize = 64 * 1024;
/// Alice has given up on any request that is older than this.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on. Put an HTTPS proxy in front of it
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// Serve the webhook at /SECRET, not at /
    #[arg(long, env = "LADYA_ALICE_SECRET", hide_env_values = true, value_parser = path_segment)]
    secret: Option<String>,
    /// Refuse requests for any other skill
    #[arg(long, value_name = "ID", env = "LADYA_ALICE_SKILL_ID", hide_env_values = true)]
    skill_id: Option<String>,
    /// Add finished games to this file as PGN, with nothing that identifies a user
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
}

fn path_segment(text: &str) -> Result<String, &'static str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_plain && !text.is_empty() && text != "health" {
        Ok(text.to_owned())
    } else {
        Err("use letters, digits, - and _, and not 'health'")
    }
}

pub fn run(arguments: Arguments) -> io::Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().thread_stack_size(crate::search::STACK_BYTES).build()?.block_on(serve(arguments))
}

async fn serve(Arguments { listen, secret, skill_id, games }: Arguments) -> io::Result<()> {
    let is_unguarded = secret.is_none() || skill_id.is_none();
    let routes = Router::new()
        .route("/health", get(async || "ok\n"))
        .route(&format!("/{}", secret.unwrap_or_default()), post(webhook))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .with_state(Arc::new(Skill::new(skill_id, games.as_deref())?));
    let listener = tokio::net::TcpListener::bind(listen).await;
    let listener = listener.map_err(|error| io::Error::other(format!("cannot listen on {listen}: {error}")))?;
    let told_to_stop = stop_signal()?;
    let stopping = stop_signal()?;
    writeln!(io::stderr(), "listening on {}", listener.local_addr()?)?;
    if is_unguarded {
        writeln!(io::stderr(), "give both --secret and --skill-id before this is reachable from outside")?;
    }
    tokio::select! {
        served = axum::serve(listener, routes).with_graceful_shutdown(told_to_stop) => served,
        () = async { stopping.await; tokio::time::sleep(SHUTDOWN_GRACE).await } => Ok(()),
    }
}

async fn webhook(State(skill): State<Arc<Skill>>, body: Bytes) -> Response {
    let incoming: Incoming = match serde_json::from_slice(&body) {
        Ok(incoming) => incoming,
        Err(error) => return (StatusCode::BAD_REQUEST, format!("not a request from Alice: {error}\n")).into_response(),
    };
    if !skill.is_addressed_by(&incoming) {
        return (StatusCode::FORBIDDEN, "this is another skill's request\n").into_response();
    }
    match skill.answer(incoming).await {
        Some(reply) => axum::Json(reply).into_response(),
        None => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
