//! What the page can ask of the library, the review and Retry.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::findings::{self, Findings};
use super::guard::LARGEST_UPLOAD;
use super::library::{GameNumber, Headway};
use super::listing::{self, Listing, Overview};
use super::notation::Side;
use super::puzzles::{self, Attempt, JudgedAttempt, Lessons};
use super::refusal::Refusal;
use super::retries::Puzzle;
use super::reviewing::Subject;
use super::routes::{App, Parameters, Shared};
use super::tasks::{Answer, answer, answer_while_wanted, blocking, stream};
use super::upload::{self, Uploaded};
use crate::coach::Progress;
use crate::pgn::sources;

/// The most games of the archive that one step of the background work takes in.
const ARCHIVE_STEP: usize = 500;

pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/upload", post(upload_games).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .route("/games", get(games))
        .route("/games.pgn", get(download))
        .route("/overview", get(overview))
        .route("/claim", post(claim))
        .route("/remove", post(remove))
        .route("/advance", post(advance))
        .route("/findings", get(report))
        .route("/review", post(review))
        .route("/gather", post(gather))
        .route("/retries", post(retry_lessons))
        .route("/attempt", post(attempt))
        .route("/skip", post(skip_puzzle))
        .route("/drop", post(drop_puzzle))
}

async fn upload_games(State(app): Shared, Query(query): Query<Parameters>, file: Bytes) -> Answer<Json<Uploaded>> {
    answer_while_wanted(query.language(), move |progress| {
        let _urgent = app.priority.urgent();
        upload::upload(&app.library, &file, !query.foreign, progress, query.language())
    })
    .await
}

async fn games(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Listing>> {
    answer(query.language(), move || {
        let _urgent = app.priority.urgent();
        listing::page(&app.library, &query.name, query.mine, query.skip, query.language())
    })
    .await
}

async fn download(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Response> {
    let games = blocking(query.language(), move || app.library.all_as_pgn()).await?;
    let headers = [(header::CONTENT_TYPE, "application/x-chess-pgn"), (header::CONTENT_DISPOSITION, "attachment")];
    Ok((headers, games).into_response())
}

async fn overview(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Overview>> {
    answer(query.language(), move || listing::overview(&app.library, query.language())).await
}

/// What the user says of who they are.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum Claim {
    Named { name: String },
    NotNamed { name: String },
    NoCandidate,
    Side { game: GameNumber, side: Side },
}

async fn claim(State(app): Shared, Query(query): Query<Parameters>, Json(claim): Json<Claim>) -> Answer<Json<()>> {
    answer(query.language(), move || match claim {
        Claim::Named { name } => app.library.claim_name(Some(&name)),
        Claim::NotNamed { name } => puzzles::withdraw(&app.library.disown_name(&name)?, &app.retries),
        Claim::NoCandidate => app.library.claim_name(None),
        Claim::Side { game, side } => app.library.claim_side(game, side.into()),
    })
    .await
}

async fn remove(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(games): Json<Vec<GameNumber>>,
) -> Answer<Json<()>> {
    answer(query.language(), move || puzzles::withdraw(&app.library.remove(&games)?, &app.retries)).await
}

/// What one step of the background's work came to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Advance {
    headway: Headway,
    is_done: bool,
    /// The game that was reviewed, and the user's accuracy. None if the step gave way to other work.
    game: Option<(GameNumber, f32)>,
}

/// Reviews one more game. The page asks again and again, so the reviewing ends when the page is closed.
async fn advance(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Advance>> {
    answer_while_wanted(query.language(), move |progress| {
        let is_clock_running = app.game().session.time_to_flag().is_some();
        let turn = app.priority.background(progress).filter(|_| !is_clock_running);
        let step = turn.map(|_turn| background_step(&app, progress)).transpose()?;
        let headway = app.library.headway()?;
        let is_done = headway.left == 0 && matches!(step, Some((0, _)));
        Ok(Advance { headway, is_done, game: step.and_then(|(_, game)| game) })
    })
    .await
}

/// How many games of the archive are still unread, and the game that was reviewed.
fn background_step(app: &App, progress: &Progress) -> Result<(usize, Option<(GameNumber, f32)>)> {
    let unread = app.library.follow_archive(ARCHIVE_STEP)?;
    let Some(game) = app.library.next_to_review()? else { return Ok((unread, None)) };
    match app.reviewer(progress).digest(game) {
        Err(_) if progress.is_cancelled() => Ok((unread, None)),
        digest => Ok((unread, Some((game, digest?.english.accuracy)))),
    }
}

async fn report(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Option<Findings>>> {
    answer(query.language(), move || findings::findings(&app.library, query.language())).await
}

/// Streams the review of the library's game `query.game`, or else of the game or position in the body.
async fn review(State(app): Shared, Query(query): Query<Parameters>, body: Bytes) -> Response {
    stream(query.language(), move |progress, tell| {
        let _urgent = app.priority.urgent();
        let subject = match query.game {
            Some(number) => Subject::InLibrary(number),
            None => Subject::Other(sources(&upload::text(&body)?).next().ok_or(Refusal::NoGame)?.read()?.into()),
        };
        app.reviewer(progress).stream(subject, query.language(), tell)
    })
}

async fn gather(State(app): Shared, Query(query): Query<Parameters>) -> Response {
    stream(query.language(), move |progress, tell| {
        let _urgent = app.priority.urgent();
        puzzles::gather(&app.reviewer(progress), &app.retries, query.older, query.language(), tell)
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
    answer_while_wanted(query.language(), move |progress| {
        let _urgent = app.priority.urgent();
        attempt.judge(&app.library, &app.retries, progress, query.language())
    })
    .await
}
