//! The page's files, as they lie in the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::language::Language;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/browser/page");
const SYMBOLS: &str =
    concat!(include_str!("../pieces.svg"), include_str!("page/icons.svg"), include_str!("page/portraits.svg"));

/// With no `language` the page takes the browser's.
pub fn index(language: Option<Language>) -> Html<String> {
    let code = language.map_or("", |language| language.pick("en", "ru"));
    Html(include_str!("page/index.html").replace("{language}", code).replace("{symbols}", SYMBOLS))
}

pub async fn file(Path(name): Path<String>) -> Response {
    let media_type = match name.rsplit('.').next() {
        Some("css") => Some("text/css; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        _ => None,
    };
    match media_type.zip(PAGE.get_file(&name)) {
        Some((media_type, file)) => ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
