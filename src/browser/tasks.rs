//! Work that blocks, done off the server's thread and only for as long as a page waits for it.

use axum::Json;
use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::coach::Progress;

/// Why a request was not carried out, for the page to show.
pub struct Refusal(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, format!("{:#}", self.0)).into_response()
    }
}

pub type Answer = Result<Json<Value>, Refusal>;

/// The server drops a request's future, or its body, when the page hangs up. This goes with it, and stops the work.
pub struct OnHangUp<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnHangUp<F> {
    fn drop(&mut self) {
        self.0();
    }
}

pub async fn answer(work: impl FnOnce() -> anyhow::Result<Value> + Send + 'static) -> Answer {
    Ok(Json(tokio::task::spawn_blocking(work).await??))
}

/// Sends each event that `work` tells as a line of JSON.
pub fn stream(work: impl FnOnce(&Progress, &dyn Fn(Value)) -> anyhow::Result<()> + Send + 'static) -> Response {
    let (sender, mut events) = tokio::sync::mpsc::unbounded_channel();
    let progress = Progress::default();
    let watched = progress.clone();
    tokio::task::spawn_blocking(move || {
        let tell = |event: Value| drop(sender.send(anyhow::Ok(format!("{event}\n"))));
        if let Err(error) = work(&watched, &tell) {
            tell(json!({ "refusal": format!("{error:#}") }));
        }
    });
    let canceller = OnHangUp(move || progress.cancel());
    let lines = futures_util::stream::poll_fn(move |context| {
        let _lives_with_the_body = &canceller;
        events.poll_recv(context)
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[tokio::test]
    async fn streamed_work_is_cancelled_when_its_page_hangs_up() {
        let (sender, started) = channel();
        let response = stream(move |progress, _| Ok(sender.send(progress.clone())?));
        let progress = started.recv().unwrap();
        assert!(!progress.is_cancelled());
        drop(response);
        assert!(progress.is_cancelled());
    }
}
