//! What the page can ask for, with `library_routes` and `face_routes`.
//! page/types.d.ts has the shapes of the requests and the answers.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;

use super::choices::{self, Choices};
use super::command::Command;
use super::game_view::GameView;
use super::guard::{Gate, guard};
use super::library::{GameNumber, Library};
use super::live_game::LiveGame;
use super::notation::{MovesFrom, Side, Step, legal_steps};
use super::priority::Priority;
use super::retries::{Retries, RetryFile};
use super::reviewing::Reviewer;
use super::setup::{self, Menu};
use super::tasks::{Answer, OnHangUp, answer, blocking};
use super::{assets, face_routes, library_routes};
use crate::coach::Progress;
use crate::engine::Thinker;
use crate::language::Language;
use crate::search::{STACK_BYTES, Signals};
use crate::skill::Rating;

const TABLE_MEGABYTES: usize = 32;
/// A page that waits for a change is answered after this long anyway, before a proxy or the browser times out.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub struct App {
    game: Mutex<LiveGame>,
    /// Whoever holds it is finding Ladya's move; another tab waits its turn.
    thinker: Arc<tokio::sync::Mutex<Thinker>>,
    pub reviewers: ThreadPool,
    pub priority: Priority,
    pub library: Library,
    pub retries: RetryFile,
}

impl App {
    pub fn new(game: LiveGame, archive_path: &Path) -> Result<Self> {
        Ok(Self {
            game: Mutex::new(game),
            thinker: Arc::new(Thinker::new(TABLE_MEGABYTES).context("out of memory")?.into()),
            reviewers: ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?,
            priority: Priority::default(),
            library: Library::beside(archive_path)?,
            retries: Retries::file_beside(archive_path),
        })
    }

    pub fn game(&self) -> MutexGuard<'_, LiveGame> {
        self.game.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn reviewer<'a>(&'a self, progress: &'a Progress) -> Reviewer<'a> {
        let followed = self.game().session.followed_rating();
        Reviewer { library: &self.library, pool: &self.reviewers, followed, progress }
    }
}

pub type Shared = State<Arc<App>>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Parameters {
    lang: Option<String>,
    /// The revision of the game that the page has.
    seen: Option<u64>,
    /// How many games of the list the page has already.
    pub skip: u32,
    pub game: Option<GameNumber>,
    /// A player's name, or a part of it.
    pub name: String,
    /// The colour with which the named player is scouted.
    pub color: Option<Side>,
    /// The list should have only the user's games.
    pub mine: bool,
    /// Retry should take the lessons of older games.
    pub older: bool,
    /// The uploaded games are someone else's.
    pub foreign: bool,
}

impl Parameters {
    pub fn language(&self) -> Language {
        Language::of_code(self.lang.as_deref().unwrap_or(""))
    }
}

pub fn router(app: Arc<App>, gate: Gate, language: Option<Language>) -> Router {
    let api = Router::new()
        .route("/game", get(watch_game).post(command))
        .route("/reply", post(reply))
        .route("/menu", get(menu))
        .route("/legal", post(legal))
        .route("/choices", post(choices))
        .merge(library_routes::router())
        .merge(face_routes::router());
    let root = gate.root.clone();
    Router::new()
        .route(&root, get(async move || assets::index(language)))
        .route(&format!("{root}{{name}}"), get(assets::file))
        .nest(&format!("{root}api"), api)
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
        let _urgent = app.priority.urgent();
        let mut game = app.game();
        game.obey(command)?;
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
        let _urgent = app.priority.urgent();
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

async fn legal(Query(query): Query<Parameters>, Json(line): Json<MovesFrom>) -> Answer<Json<Vec<Step>>> {
    answer(query.language(), move || Ok(legal_steps(line.game()?.position(), query.language()))).await
}

#[derive(Deserialize)]
struct RatedLine {
    #[serde(flatten)]
    line: MovesFrom,
    rating: i64,
}

async fn choices(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(rated): Json<RatedLine>,
) -> Answer<Json<Choices>> {
    let language = query.language();
    let signals = Signals::starting_now();
    let watched = signals.clone();
    let _stopper = OnHangUp(|| signals.stop());
    let rating = Rating::clamped(rated.rating);
    answer(language, move || {
        let _urgent = app.priority.urgent();
        choices::choices(&rated.line.game()?, rating, &watched, language)
    })
    .await
}
