//! The page's files, as they lie in the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use crate::language::Language;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "api.js",
    "arrows.js",
    "background.js",
    "base.css",
    "board.css",
    "board.js",
    "cast.js",
    "connection.js",
    "dom.js",
    "english.js",
    "explorer.js",
    "favicon.svg",
    "fields.js",
    "findings.js",
    "games.js",
    "geometry.js",
    "go.js",
    "graph.js",
    "library.css",
    "main.js",
    "moves.js",
    "names.js",
    "notice.js",
    "pieces.js",
    "play.js",
    "players.css",
    "players.js",
    "promotion.js",
    "repertoire.js",
    "retry.js",
    "review.js",
    "russian.js",
    "scouting.js",
    "screens.css",
    "seat.js",
    "setup.js",
    "sound.js",
    "speech.js",
    "summary.js",
    "talk.js",
    "thumbnail.js",
    "tree.js",
    "upload.js",
    "variation.js",
    "words.js",
];
const SYMBOLS: &str =
    concat!(include_str!("../pieces.svg"), include_str!("page/icons.svg"), include_str!("page/portraits.svg"));

/// With no `language` the page takes the browser's.
pub fn index(language: Option<Language>) -> Html<String> {
    let code = language.map_or("", |language| language.pick("en", "ru"));
    Html(include_str!("page/index.html").replace("{language}", code).replace("{symbols}", SYMBOLS))
}

pub async fn file(Path(name): Path<String>) -> Response {
    let Some(&(_, content)) = FILES.iter().find(|(known, _)| *known == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], content).into_response()
}
