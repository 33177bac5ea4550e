//! Everything that the page can ask for. page/types.d.ts has the shapes of the requests and the answers.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::game_view::game_view;
use super::guard::{Gate, LARGEST_UPLOAD, guard};
use super::notation::{Line, legal_steps};
use super::puzzles::{self, Attempt, Lessons};
use super::retries::RetryFile;
use super::table::{Command, Table};
use super::tasks::{Answer, OnHangUp, Refusal, answer, stream};
use super::{assets, choices, listing, reviewing, setup};
use crate::archive;
use crate::coach::Progress;
use crate::engine::Thinker;
use crate::files::named;
use crate::language::Language;
use crate::pgn::sources;
use crate::search::{STACK_BYTES, Signals};
use crate::skill::Rating;

const TABLE_MEGABYTES: usize = 32;
/// A page that waits for a change is answered after this long anyway, before anything between gives up on it.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub struct App {
    table: Mutex<Table>,
    /// Whoever holds it is finding Ladya's move; another tab waits its turn.
    thinker: Arc<tokio::sync::Mutex<Thinker>>,
    reviewers: ThreadPool,
    archive_path: PathBuf,
    retries: RetryFile,
}

impl App {
    pub fn new(table: Table, archive_path: PathBuf) -> Result<Self> {
        Ok(Self {
            table: Mutex::new(table),
            thinker: Arc::new(Thinker::new(TABLE_MEGABYTES).context("out of memory")?.into()),
            reviewers: ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?,
            retries: RetryFile::beside(&archive_path),
            archive_path,
        })
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn archive(&self) -> Result<Vec<u8>> {
        archive::read(&self.archive_path).with_context(named(&self.archive_path))
    }
}

type Shared = State<Arc<App>>;

#[derive(Deserialize)]
struct Parameters {
    lang: Option<String>,
    /// The revision of the game that the page has.
    seen: Option<u64>,
    /// The games of a list that the page has.
    #[serde(default)]
    skip: usize,
}

impl Parameters {
    fn language(&self) -> Language {
        if self.lang.as_deref() == Some("ru") { Language::Russian } else { Language::English }
    }
}

pub fn router(app: App, gate: Gate, language: Option<Language>) -> Router {
    let api = Router::new()
        .route("/game", get(watch_game).post(command))
        .route("/reply", post(reply))
        .route("/menu", get(menu))
        .route("/games", get(own_games))
        .route("/games.pgn", get(download))
        .route("/read", post(uploaded_games))
        .route("/review", post(review))
        .route("/legal", post(legal))
        .route("/choices", post(choices))
        .route("/gather", post(gather))
        .route("/retries", post(retry_lessons))
        .route("/attempt", post(attempt));
    let root = gate.root.clone();
    Router::new()
        .route(&root, get(async move || assets::index(language)))
        .route(&format!("{root}{{name}}"), get(assets::file))
        .nest(&format!("{root}api"), api)
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .layer(middleware::from_fn_with_state(Arc::new(gate), guard))
        .with_state(Arc::new(app))
}

/// Answers once the game differs from the revision that the page has seen.
async fn watch_game(State(app): Shared, Query(query): Query<Parameters>) -> Answer {
    let shared = app.clone();
    let look = move || {
        let table = shared.table();
        (table.revision.subscribe(), table.time_to_flag())
    };
    let (mut revisions, time_to_flag) = tokio::task::spawn_blocking(look).await?;
    let change = revisions.wait_for(|&revision| Some(revision) != query.seen);
    let _ = tokio::time::timeout(time_to_flag.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT), change).await;
    answer(move || {
        let mut table = app.table();
        table.check_flag();
        Ok(game_view(&table, query.language()))
    })
    .await
}

async fn command(State(app): Shared, Query(query): Query<Parameters>, Json(command): Json<Command>) -> Answer {
    answer(move || {
        let mut table = app.table();
        table.obey(command, query.language())?;
        Ok(game_view(&table, query.language()))
    })
    .await
}

/// Makes Ladya's move, if it is her turn.
async fn reply(State(app): Shared, Query(query): Query<Parameters>) -> Answer {
    let mut thinker = app.thinker.clone().lock_owned().await;
    let signals = Signals::starting_now();
    let watched = signals.clone();
    let _stopper = OnHangUp(|| signals.stop());
    answer(move || {
        let turn = app.table().begin_reply(watched);
        if let Some(turn) = turn {
            let reply = turn.think(&mut thinker);
            app.table().finish_reply(reply);
        }
        Ok(game_view(&app.table(), query.language()))
    })
    .await
}

async fn menu(Query(query): Query<Parameters>) -> Answer {
    answer(move || Ok(setup::menu(query.language()))).await
}

async fn own_games(State(app): Shared, Query(query): Query<Parameters>) -> Answer {
    answer(move || Ok(listing::own_games(&app.archive()?, query.skip, query.language()))).await
}

async fn download(State(app): Shared) -> Result<Response, Refusal> {
    let games = tokio::task::spawn_blocking(move || app.archive()).await??;
    let headers = [(header::CONTENT_TYPE, "application/x-chess-pgn"), (header::CONTENT_DISPOSITION, "attachment")];
    Ok((headers, games).into_response())
}

async fn uploaded_games(Query(query): Query<Parameters>, upload: Bytes) -> Answer {
    answer(move || listing::uploaded_games(&upload, query.skip, query.language())).await
}

async fn review(State(app): Shared, Query(query): Query<Parameters>, upload: Bytes) -> Response {
    stream(move |progress, tell| {
        let text = listing::uploaded_text(&upload, query.language())?;
        let record = sources(&text).next().context("there is no game")?.read()?;
        reviewing::stream_review(&record, &app.reviewers, query.language(), progress, tell)
    })
}

async fn legal(Query(query): Query<Parameters>, Json(line): Json<Line>) -> Answer {
    answer(move || Ok(json!(legal_steps(line.game()?.position(), query.language())))).await
}

#[derive(Deserialize)]
struct RatedLine {
    #[serde(flatten)]
    line: Line,
    rating: i64,
}

async fn choices(Query(query): Query<Parameters>, Json(RatedLine { line, rating }): Json<RatedLine>) -> Answer {
    let signals = Signals::starting_now();
    let watched = signals.clone();
    let _stopper = OnHangUp(|| signals.stop());
    answer(move || choices::choices(&line.game()?, Rating::clamped(rating), &watched, query.language())).await
}

async fn gather(State(app): Shared, Query(query): Query<Parameters>) -> Response {
    stream(move |progress, tell| {
        puzzles::gather(&app.archive()?, &app.retries, &app.reviewers, query.language(), progress, tell)
    })
}

async fn retry_lessons(State(app): Shared, Json(lessons): Json<Lessons>) -> Answer {
    answer(move || lessons.put_first(&app.retries).map(|()| Value::Null)).await
}

async fn attempt(State(app): Shared, Query(query): Query<Parameters>, Json(attempt): Json<Attempt>) -> Answer {
    let progress = Progress::default();
    let watched = progress.clone();
    let _canceller = OnHangUp(|| progress.cancel());
    answer(move || attempt.judge(&app.retries, &watched, query.language())).await
}
