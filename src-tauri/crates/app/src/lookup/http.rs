//! Asking a service politely: who is calling, one request at a time, and waiting when told to.

use std::{
    io::Read,
    net::IpAddr,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use twiner_engine::Monitor;
use twiner_text::Document;
use ureq::{
    Agent, Body,
    config::ConfigBuilder,
    http::{Response, Uri},
    tls::{RootCerts, TlsConfig},
    typestate::AgentScope,
};

use crate::error::{KnowledgeError, Result, ServiceError};

/// Wikimedia allows 200 requests a minute.
const PAUSE: Duration = Duration::from_millis(350);
const TRIES: u32 = 3;
/// Unless a service says how long to wait, each failure adds this many pauses.
const PAUSES_PER_FAILURE: u32 = 15;
/// How often a wait looks whether it has been cancelled.
const NAP: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const TIME_LIMIT: Duration = Duration::from_secs(15);
const MOST_BYTES: u64 = 4 << 20;

/// Only a web address without a password passes.
pub fn check_url(url: &str) -> Result<Uri> {
    match url.parse() {
        Ok(uri) if is_web_address(&uri) => Ok(uri),
        _ => Err(KnowledgeError::BadAddress(url.into()).into()),
    }
}

fn is_web_address(uri: &Uri) -> bool {
    matches!(uri.scheme_str(), Some("http" | "https"))
        && uri.authority().is_some_and(|name| !name.as_str().contains('@'))
}

fn is_this_machine(url: &str) -> bool {
    let Ok(uri) = check_url(url) else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// What every request has: who is calling, and a time limit.
pub fn settings(contact: &str) -> ConfigBuilder<AgentScope> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let contact = if contact.is_empty() { String::new() } else { format!(" ({contact})") };
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(format!("TwiNER/{}{contact} ureq/3", env!("CARGO_PKG_VERSION")))
        .timeout_global(Some(TIME_LIMIT))
        .http_status_as_error(false)
}

/// The start of a body, as text. The cap applies after unpacking.
pub fn text_of(response: Response<Body>) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    response.into_body().into_reader().take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// What a search found.
pub struct Answer {
    /// `None` if the search has no results.
    pub documents: Option<Vec<Document>>,
    /// Some result could not be read, so another try may find more.
    pub is_partial: bool,
}

/// A request for JSON, with how its kind of service says no.
pub struct Request<'a> {
    pub url: &'a str,
    pub query: &'a [(&'a str, &'a str)],
    /// What a 403 means.
    pub refusal: fn() -> ServiceError,
    /// Gives the reason if an answer says to try again.
    pub busy: fn(&Value) -> Option<ServiceError>,
}

/// Calls one service.
pub struct Client {
    agent: Agent,
    pub url: String,
    pause: Duration,
    next_turn: Instant,
}

impl Client {
    pub fn new(url: &str, contact: &str) -> Self {
        // A redirect would send the names somewhere that the user has not agreed to.
        let mut settings = settings(contact).max_redirects(0);
        let mut pause = PAUSE;
        if is_this_machine(url) {
            settings = settings.proxy(None);
            pause = Duration::ZERO;
        }
        Self { agent: settings.build().into(), url: url.into(), pause, next_turn: Instant::now() }
    }

    /// Tries again after a failure that may pass.
    pub fn json(
        &mut self,
        request: &Request,
        monitor: &dyn Monitor,
    ) -> Result<Value, ServiceError> {
        let mut tries = 0;
        loop {
            self.wait_for_turn(monitor)?;
            let response = self.send(request);
            let asked_wait = response.as_ref().ok().and_then(asked_wait);
            let answer = response.and_then(|response| read_json(response, request));
            tries += 1;
            self.next_turn = Instant::now() + self.pause;

            let wait = asked_wait.unwrap_or(self.pause * PAUSES_PER_FAILURE * tries);
            let may_pass = answer.as_ref().is_err_and(ServiceError::may_pass);
            if !may_pass || tries == TRIES || wait > LONGEST_WAIT {
                return answer;
            }
            self.next_turn += wait;
        }
    }

    fn wait_for_turn(&self, monitor: &dyn Monitor) -> Result<(), ServiceError> {
        while let Some(left) = self.next_turn.checked_duration_since(Instant::now()) {
            monitor.check()?;
            thread::sleep(left.min(NAP));
        }
        Ok(())
    }

    fn send(&self, request: &Request) -> Result<Response<Body>, ServiceError> {
        let get = self.agent.get(request.url).query_pairs(request.query.iter().copied());
        get.header("Accept", "application/json").call().map_err(|error| match error {
            ureq::Error::Timeout(_) => ServiceError::TimedOut { seconds: TIME_LIMIT.as_secs() },
            error => ServiceError::Unreachable(error),
        })
    }
}

fn read_json(response: Response<Body>, request: &Request) -> Result<Value, ServiceError> {
    match response.status().as_u16() {
        200 => {}
        403 => return Err((request.refusal)()),
        429 => return Err(ServiceError::TooManyRequests),
        status @ 300..400 => return Err(ServiceError::Redirects(status)),
        status @ 500.. => return Err(ServiceError::Fault(status)),
        status => return Err(ServiceError::OtherStatus(status)),
    }
    let text = text_of(response).map_err(ServiceError::BrokeOff)?;
    let answer = serde_json::from_str(&text).map_err(|_| ServiceError::NotJson)?;
    match (request.busy)(&answer) {
        Some(reason) => Err(reason),
        None => Ok(answer),
    }
}

/// From the header `Retry-After`, which holds seconds or a date.
fn asked_wait(response: &Response<Body>) -> Option<Duration> {
    let value = response.headers().get("retry-after")?.to_str().ok()?;
    if let Ok(seconds) = value.trim().parse() {
        return Some(Duration::from_secs(seconds));
    }
    let until = jiff::fmt::rfc2822::parse(value).ok()?.timestamp();
    Some(until.duration_since(jiff::Timestamp::now()).try_into().unwrap_or_default())
}
