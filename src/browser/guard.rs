//! Who may use the board: its own page, and no other site that is open in the same browser.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::language::Language;

/// The page states the same limit.
pub const LARGEST_UPLOAD: usize = 2 << 20;

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Gate {
    address: SocketAddr,
    /// What every path begins with: `/` on loopback, and `/SECRET/` elsewhere. A cookie would go to other ports too.
    pub root: String,
}

impl Gate {
    pub fn new(address: SocketAddr) -> Self {
        let root = if address.ip().is_loopback() { "/".into() } else { format!("/{:032x}/", rand::random::<u128>()) };
        Self { address, root }
    }

    pub fn link(&self) -> String {
        let host = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            host => host,
        };
        format!("http://{}{}", SocketAddr::new(host, self.address.port()), self.root)
    }

    /// What is printed under the link.
    pub fn advice(&self, language: Language) -> String {
        let usual = language.pick(
            "The board is at this link until you press Ctrl-C. Every move is saved.",
            "Доска открыта по этой ссылке, пока вы не нажмёте Ctrl-C. Каждый ход сохраняется.",
        );
        let secret = language.pick(
            "\nAnyone who has the link can play and read your games.",
            "\nВсякий, у кого есть ссылка, может играть и читать ваши партии.",
        );
        let elsewhere = language.pick(
            " On another device, put this computer's address into it.",
            " На другом устройстве подставьте в неё адрес этого компьютера.",
        );
        let host = self.address.ip();
        [usual, if host.is_loopback() { "" } else { secret }, if host.is_unspecified() { elsewhere } else { "" }]
            .concat()
    }

    fn refusal(&self, request: &Request) -> Option<(StatusCode, String)> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let forbid = |reason: &str| Some((StatusCode::FORBIDDEN, reason.to_owned()));
        let host = header("host").unwrap_or("");
        let Some(path) = request.uri().path().strip_prefix(&self.root) else {
            return forbid("Open the whole link that `ladya board` printed.");
        };
        // A site can point its own name at 127.0.0.1. Where there is a secret, that gains it nothing.
        if self.address.ip().is_loopback() && !is_loopback_host(host) {
            return forbid("The board answers only as localhost or 127.0.0.1.");
        }
        // Another site may link to the page, and do no more.
        let is_foreign = header("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
            || !path.is_empty() && header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
        if is_foreign {
            return forbid("The board answers only its own page.");
        }
        let length = header("content-length").and_then(|length| length.parse::<u64>().ok());
        (length > Some(LARGEST_UPLOAD as u64)).then(|| (StatusCode::PAYLOAD_TOO_LARGE, too_large()))
    }
}

pub fn too_large() -> String {
    format!("The board takes up to {} MB. Use `ladya review` for more.", LARGEST_UPLOAD >> 20)
}

fn is_loopback_host(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

pub async fn guard(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let response = match gate.refusal(&request) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    };
    (HEADERS, response).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(gate: &Gate, path: &str, host: &str) -> bool {
        gate.refusal(&Request::get(path).header("host", host).body(().into()).unwrap()).is_some()
    }

    #[test]
    fn beyond_loopback_every_path_needs_the_secret_of_this_run() {
        let [gate, other_run] = [(); 2].map(|()| Gate::new("0.0.0.0:6464".parse().unwrap()));
        assert!(gate.link().starts_with("http://127.0.0.1:6464/") && gate.link().ends_with(&gate.root));
        assert!(!is_refused(&gate, &format!("{}api/game", gate.root), "laptop.local:6464"));
        for path in ["/", "/api/game", "/main.js", &other_run.root, &gate.root[..20]] {
            assert!(is_refused(&gate, path, "127.0.0.1:6464"), "{path}");
        }
    }

    #[test]
    fn on_loopback_only_its_own_names_are_answered() {
        let gate = Gate::new("127.0.0.1:6464".parse().unwrap());
        for host in ["127.0.0.1:6464", "localhost:6464", "[::1]:8000"] {
            assert!(!is_refused(&gate, "/", host), "{host}");
        }
        for host in ["", "example.com:6464", "localhost.example.com", "127.0.0.1.example.com"] {
            assert!(is_refused(&gate, "/", host), "{host}");
        }
    }
}
