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

use super::choices::{self, Choices};
use super::command::Command;
use super::game_view::GameView;
use super::guard::{Gate, LARGEST_UPLOAD, guard};
use super::listing::{self, Listing};
use super::live_game::LiveGame;
use super::notation::{MovesFrom, Step, legal_steps};
use super::puzzles::{self, Attempt, JudgedAttempt, Lessons};
use super::refusal::Refusal;
use super::retries::{Puzzle, Retries, RetryFile};
use super::setup::{self, Menu};
use super::tasks::{Answer, OnHangUp, answer, blocking, stream};
use super::{assets, reviewing};
use crate::coach::Progress;
use crate::engine::Thinker;
use crate::language::Language;
use crate::pgn::sources;
use crate::search::{STACK_BYTES, Signals};
use crate::session::archive;
use crate::skill::Rating;

const TABLE_MEGABYTES: usize = 32;
/// A page that waits for a change is answered after this long anyway, before anything between gives up on it.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub struct App {
    game: Mutex<LiveGame>,
    /// Whoever holds it is finding Ladya's move; another tab waits its turn.
    thinker: Arc<tokio::sync::Mutex<Thinker>>,
    reviewers: ThreadPool,
    archive_path: PathBuf,
    retries: RetryFile,
}

impl App {
    pub fn new(game: LiveGame, archive_path: PathBuf) -> Result<Self> {
        Ok(Self {
            game: Mutex::new(game),
            thinker: Arc::new(Thinker::new(TABLE_MEGABYTES).context("out of memory")?.into()),
            reviewers: ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?,
            retries: Retries::file_beside(&archive_path),
            archive_path,
        })
    }

    pub fn game(&self) -> MutexGuard<'_, LiveGame> {
        self.game.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn archive(&self) -> Result<Vec<u8>> {
        archive::read(&self.archive_path)
    }

    fn followed_rating(&self) -> Option<Rating> {
        self.game().session.followed_rating()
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
        Language::of_code(self.lang.as_deref().unwrap_or(""))
    }
}

pub fn router(app: Arc<App>, gate: Gate, language: Option<Language>) -> Router {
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
        .route("/attempt", post(attempt))
        .route("/skip", post(skip_puzzle))
        .route("/drop", post(drop_puzzle));
    let root = gate.root.clone();
    Router::new()
        .route(&root, get(async move || assets::index(language)))
        .route(&format!("{root}{{name}}"), get(assets::file))
        .nest(&format!("{root}api"), api)
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .layer(middleware::from_fn_with_state(Arc::new(gate), guard))
        .with_state(app)
}

/// Answers once the game differs from the revision that the page has seen.
async fn watch_game(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<GameView>> {
    let language = query.language();
    let shared = app.clone();
    let mut revisions = blocking(language, move || Ok(shared.game().revision.subscribe())).await?;
    let _ = tokio::time::timeout(LONGEST_WAIT, revisions.wait_for(|&revision| Some(revision) != query.seen)).await;
    answer(language, move || {
        let mut game = app.game();
        game.poll();
        Ok(GameView::new(&game, language))
    })
    .await
}

async fn command(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(command): Json<Command>,
) -> Answer<Json<GameView>> {
    answer(query.language(), move || {
        let mut game = app.game();
        game.obey(command, query.language())?;
        Ok(GameView::new(&game, query.language()))
    })
    .await
}

/// Makes Ladya's move, if it is her turn.
async fn reply(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<GameView>> {
    let mut thinker = app.thinker.clone().lock_owned().await;
    let signals = Signals::starting_now();
    let watched = signals.clone();
    let _stopper = OnHangUp(|| signals.stop());
    answer(query.language(), move || {
        let turn = app.game().begin_reply(watched);
        if let Some(turn) = turn {
            let reply = turn.think(&mut thinker);
            app.game().finish_reply(reply);
        }
        Ok(GameView::new(&app.game(), query.language()))
    })
    .await
}

async fn menu(Query(query): Query<Parameters>) -> Answer<Json<Menu>> {
    answer(query.language(), move || Ok(setup::menu(query.language()))).await
}

async fn own_games(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Listing>> {
    answer(query.language(), move || Ok(listing::own_games(&app.archive()?, query.skip, query.language()))).await
}

async fn download(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Response> {
    let games = blocking(query.language(), move || app.archive()).await?;
    let headers = [(header::CONTENT_TYPE, "application/x-chess-pgn"), (header::CONTENT_DISPOSITION, "attachment")];
    Ok((headers, games).into_response())
}

async fn uploaded_games(Query(query): Query<Parameters>, upload: Bytes) -> Answer<Json<Listing>> {
    answer(query.language(), move || listing::uploaded_games(&upload, query.skip, query.language())).await
}

async fn review(State(app): Shared, Query(query): Query<Parameters>, upload: Bytes) -> Response {
    stream(query.language(), move |progress, tell| {
        let text = listing::uploaded_text(&upload)?;
        let record = sources(&text).next().ok_or(Refusal::NoGame)?.read()?;
        reviewing::stream_review(&record, app.followed_rating(), &app.reviewers, query.language(), progress, tell)
    })
}

async fn legal(Query(query): Query<Parameters>, Json(line): Json<MovesFrom>) -> Answer<Json<Vec<Step>>> {
    answer(query.language(), move || Ok(legal_steps(line.game()?.position(), query.language()))).await
}

#[derive(Deserialize)]
struct RatedLine {
    #[serde(flatten)]
    line: MovesFrom,
    rating: i64,
}

async fn choices(Query(query): Query<Parameters>, Json(rated): Json<RatedLine>) -> Answer<Json<Choices>> {
    let language = query.language();
    let signals = Signals::starting_now();
    let watched = signals.clone();
    let _stopper = OnHangUp(|| signals.stop());
    let rating = Rating::clamped(rated.rating);
    answer(language, move || choices::choices(&rated.line.game()?, rating, &watched, language)).await
}

async fn gather(State(app): Shared, Query(query): Query<Parameters>) -> Response {
    let language = query.language();
    stream(language, move |progress, tell| {
        puzzles::gather(&app.archive()?, &app.retries, app.followed_rating(), &app.reviewers, language, progress, tell)
    })
}

async fn retry_lessons(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(lessons): Json<Lessons>,
) -> Answer<Json<()>> {
    answer(query.language(), move || lessons.put_first(&app.retries)).await
}

async fn skip_puzzle(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(puzzle): Json<Puzzle>,
) -> Answer<Json<()>> {
    answer(query.language(), move || app.retries.change(|retries| retries.skip(&puzzle)).map(drop)).await
}

async fn drop_puzzle(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(puzzle): Json<Puzzle>,
) -> Answer<Json<()>> {
    answer(query.language(), move || app.retries.change(|retries| retries.remove(&puzzle)).map(drop)).await
}

async fn attempt(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(attempt): Json<Attempt>,
) -> Answer<Json<JudgedAttempt>> {
    let progress = Progress::default();
    let watched = progress.clone();
    let _canceller = OnHangUp(|| progress.cancel());
    answer(query.language(), move || attempt.judge(&app.retries, &watched, query.language())).await
}
