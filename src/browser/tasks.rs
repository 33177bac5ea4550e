//! Work that blocks, done off the server's thread and only for as long as a page waits for it.

use axum::Json;
use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::refusal::explain;
use crate::coach::Progress;
use crate::language::Language;

/// An error is the status, and the sentence for the page to show.
pub type Answer<T> = Result<T, (StatusCode, String)>;

/// The last line of a stream that has failed.
#[derive(Serialize)]
struct Failure {
    refusal: String,
}

/// Runs its function when dropped. The server drops a request's future, or its body, when the page hangs up, so a guard
/// kept there can stop the work.
pub struct OnHangUp<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnHangUp<F> {
    fn drop(&mut self) {
        self.0();
    }
}

pub async fn blocking<T: Send + 'static>(
    language: Language,
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Answer<T> {
    let outcome = tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| Err(panic.into()));
    outcome.map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, explain(&error, language)))
}

pub async fn answer<T: Send + 'static>(
    language: Language,
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Answer<Json<T>> {
    blocking(language, work).await.map(Json)
}

/// As [`answer`], for work that `Progress` cancels when the page hangs up.
pub async fn answer_while_wanted<T: Send + 'static>(
    language: Language,
    work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static,
) -> Answer<Json<T>> {
    let progress = Progress::default();
    let watched = progress.clone();
    let _canceller = OnHangUp(|| progress.cancel());
    answer(language, move || work(&watched)).await
}

/// Sends each event that `work` tells as a line of JSON.
pub fn stream<E: Serialize>(
    language: Language,
    work: impl FnOnce(&Progress, &dyn Fn(E)) -> anyhow::Result<()> + Send + 'static,
) -> Response {
    let (sender, mut events) = tokio::sync::mpsc::unbounded_channel();
    let progress = Progress::default();
    let watched = progress.clone();
    tokio::task::spawn_blocking(move || {
        let send = |json: serde_json::Result<String>| drop(sender.send(json.map(|json| json + "\n")));
        if let Err(error) = work(&watched, &|event| send(serde_json::to_string(&event))) {
            send(serde_json::to_string(&Failure { refusal: explain(&error, language) }));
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
        let response = stream::<()>(Language::English, move |progress, _| Ok(sender.send(progress.clone())?));
        let progress = started.recv().unwrap();
        assert!(!progress.is_cancelled());
        drop(response);
        assert!(progress.is_cancelled());
    }
}
