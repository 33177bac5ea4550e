//! Who may use the board: whoever has its link, and no other site that is open in the same browser.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::phrases::{Phrases, phrases};
use super::refusal::{Refusal, explain};
use super::secret;
use crate::language::Language;

/// In bytes. The page's own text states this limit too.
pub const LARGEST_UPLOAD: usize = 64 << 20;
/// Long enough for a browser to start.
const TICKET_LIFE: Duration = Duration::from_secs(120);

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
    /// `/SECRET/`, which every path begins with. A cookie would go to other ports too.
    pub root: String,
    language: Option<Language>,
    ticket: Mutex<Option<Ticket>>,
}

/// A path that leads to the page once.
struct Ticket {
    path: String,
    issued: Instant,
}

impl Gate {
    pub fn new(address: SocketAddr, secret: &str, language: Option<Language>) -> Self {
        Self { address, root: format!("/{secret}/"), language, ticket: Mutex::default() }
    }

    pub fn link(&self) -> String {
        self.link_to(&self.root)
    }

    /// The link for the browser's command line, which other accounts can read, so it must not hold the secret.
    pub fn issue_ticket(&self) -> String {
        let path = format!("/open/{}", secret::fresh());
        let link = self.link_to(&path);
        *self.ticket.lock().unwrap_or_else(PoisonError::into_inner) = Some(Ticket { path, issued: Instant::now() });
        link
    }

    fn link_to(&self, path: &str) -> String {
        let host = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            host => host,
        };
        format!("http://{}{path}", SocketAddr::new(host, self.address.port()))
    }

    /// What is printed under the link.
    pub fn advice(&self) -> String {
        let Phrases { link_advice, other_device, .. } = *phrases(self.language.unwrap_or_else(Language::of_locale));
        if self.address.ip().is_unspecified() {
            format!("{link_advice}\n{other_device}")
        } else {
            link_advice.to_owned()
        }
    }

    fn redeems_ticket(&self, path: &str, peer: SocketAddr) -> bool {
        let is_good = |ticket: &mut Ticket| {
            ticket.path == path && ticket.issued.elapsed() < TICKET_LIFE && !is_other_account(peer, self.address)
        };
        self.ticket.lock().unwrap_or_else(PoisonError::into_inner).take_if(is_good).is_some()
    }

    fn refusal(&self, request: &Request) -> Option<(StatusCode, Refusal)> {
        let header = |name| header(request, name);
        let Some(path) = request.uri().path().strip_prefix(&self.root) else {
            return Some((StatusCode::FORBIDDEN, Refusal::NoSecret));
        };
        // `Sec-Fetch-Site` is trusted over `Origin`, as a proxy may have changed the `Host` that `Origin` is compared
        // with.
        let is_foreign = match (header("sec-fetch-site"), header("origin")) {
            (Some(site), _) => !matches!(site, "same-origin" | "none"),
            (None, Some(origin)) => origin.split_once("://").map(|(_, host)| host) != header("host"),
            (None, None) => false,
        };
        // Another site may link to the page, and do no more.
        if is_foreign && !path.is_empty() {
            return Some((StatusCode::FORBIDDEN, Refusal::OtherSite));
        }
        let length = header("content-length").and_then(|length| length.parse::<u64>().ok());
        (length > Some(LARGEST_UPLOAD as u64)).then_some((StatusCode::PAYLOAD_TOO_LARGE, Refusal::LargeUpload))
    }

    /// The page names its language in each request. A link that is opened has only the browser's.
    fn language_of(&self, request: &Request) -> Language {
        let named =
            request.uri().query().and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix("lang=")));
        let browsers = || Language::of_code(header(request, "accept-language").unwrap_or(""));
        named.map(Language::of_code).or(self.language).unwrap_or_else(browsers)
    }
}

fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or(""))
}

/// Whether the peer's socket belongs to another account than ours or root. Linux lists the owner of each socket, so
/// there an account that reads the ticket cannot use it even before the browser does.
#[cfg(target_os = "linux")]
fn is_other_account(peer: SocketAddr, own: SocketAddr) -> bool {
    use std::os::unix::fs::MetadataExt;

    let own_account = std::fs::metadata("/proc/self").map_or(0, |process| process.uid());
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].map(|path| std::fs::read_to_string(path).unwrap_or_default());
    tables.iter().flat_map(|table| table.lines()).any(|line| {
        let has_port = |end: &str, address: SocketAddr| end.ends_with(&format!(":{:04X}", address.port()));
        let [_, local, remote, _, _, _, _, account, ..] = Vec::from_iter(line.split_whitespace())[..] else {
            return false;
        };
        has_port(local, peer) && has_port(remote, own) && ![Ok(0), Ok(own_account)].contains(&account.parse())
    })
}

#[cfg(not(target_os = "linux"))]
fn is_other_account(_: SocketAddr, _: SocketAddr) -> bool {
    false
}

pub async fn guard(
    State(gate): State<Arc<Gate>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let response = if gate.redeems_ticket(path, peer) || Some(path) == gate.root.strip_suffix('/') {
        Redirect::to(&gate.root).into_response()
    } else if let Some((status, refusal)) = gate.refusal(&request) {
        (status, explain(&refusal.into(), gate.language_of(&request))).into_response()
    } else {
        next.run(request).await
    };
    (HEADERS, response).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gate() -> Gate {
        Gate::new("127.0.0.1:6464".parse().unwrap(), &secret::fresh(), None)
    }

    fn is_refused(gate: &Gate, path: &str, headers: &[(&str, &str)]) -> bool {
        let request = headers.iter().fold(Request::post(path), |request, &(name, value)| request.header(name, value));
        gate.refusal(&request.body(().into()).unwrap()).is_some()
    }

    #[test]
    fn every_path_needs_the_secret_on_loopback_too() {
        let [gate, other] = [gate(), gate()];
        assert_eq!(gate.link(), format!("http://127.0.0.1:6464{}", gate.root));
        assert!(!is_refused(&gate, &format!("{}api/game", gate.root), &[]));
        for path in ["/", "/api/game", "/main.js", &other.root, &gate.root[..20]] {
            assert!(is_refused(&gate, path, &[]), "{path}");
        }
    }

    #[test]
    fn the_page_works_behind_a_tls_proxy_whether_or_not_that_keeps_the_host() {
        let gate = gate();
        let path = format!("{}api/game", gate.root);
        let origin = ("origin", "https://chess.example");
        assert!(!is_refused(&gate, &path, &[origin, ("host", "chess.example")]));
        assert!(!is_refused(&gate, &path, &[origin, ("host", "127.0.0.1:6464"), ("sec-fetch-site", "same-origin")]));
        assert!(is_refused(&gate, &path, &[origin, ("host", "127.0.0.1:6464"), ("sec-fetch-site", "cross-site")]));
        assert!(is_refused(&gate, &path, &[origin, ("host", "127.0.0.1:6464")]));
    }

    #[test]
    fn a_ticket_lacks_the_secret_and_is_good_once() {
        let gate = gate();
        let link = gate.issue_ticket();
        let path = link.strip_prefix("http://127.0.0.1:6464").unwrap();
        let peer = "127.0.0.1:1".parse().unwrap();
        assert!(!link.contains(&gate.root) && !gate.redeems_ticket("/open/", peer));
        assert_eq!([(); 2].map(|()| gate.redeems_ticket(path, peer)), [true, false]);
    }
}
