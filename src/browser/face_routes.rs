//! What the page can ask about the players of the library, and about the user's repertoire.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};

use super::faces::{Imitated, Repertoire, read_book};
use super::guard::LARGEST_UPLOAD;
use super::library::{GameNumber, Namesake};
use super::routes::{App, Parameters, Shared};
use super::scouting::scout;
use super::tasks::{Answer, answer, answer_while_wanted, stream};

const MOST_PLAYERS: u32 = 24;

pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/players", get(players).post(players_of_games))
        .route("/scout", post(scout_player))
        .route("/imitate", post(imitate))
        .route("/repertoire", post(repertoire).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
}

async fn players(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Vec<Namesake>>> {
    answer(query.language(), move || app.library.players(&query.name, MOST_PLAYERS)).await
}

async fn players_of_games(
    State(app): Shared,
    Query(query): Query<Parameters>,
    Json(games): Json<Vec<GameNumber>>,
) -> Answer<Json<Vec<Namesake>>> {
    answer(query.language(), move || app.library.players_of(&games, MOST_PLAYERS)).await
}

async fn scout_player(State(app): Shared, Query(query): Query<Parameters>) -> Response {
    stream(query.language(), move |progress, tell| {
        let _urgent = app.priority.urgent();
        let imitation = app.library.imitation(&query.name, progress)?;
        scout(&imitation, query.color.map(Into::into), &app.reviewers, progress, query.language(), tell)
    })
}

/// Builds and keeps the imitation of a player, so that a new game can name it by its id.
async fn imitate(State(app): Shared, Query(query): Query<Parameters>) -> Answer<Json<Imitated>> {
    answer_while_wanted(query.language(), move |progress| {
        let imitation = app.library.imitation(&query.name, progress)?;
        Imitated::kept(imitation, &mut app.game().session)
    })
    .await
}

/// Keeps an uploaded repertoire, and answers with it and the faults of the games that were left out.
async fn repertoire(
    State(app): Shared,
    Query(query): Query<Parameters>,
    file: Bytes,
) -> Answer<Json<(Repertoire, Vec<String>)>> {
    answer(query.language(), move || {
        let (book, faults) = read_book(&file, query.language())?;
        Ok((Repertoire::kept(book, &mut app.game().session)?, faults))
    })
    .await
}
