//! Asking a service politely: who is calling, one request at a time, and waiting when told to.

use std::{
    io::Read,
    net::IpAddr,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use twiner_engine::Monitor;
use ureq::{
    Agent, Body,
    config::ConfigBuilder,
    http::{Response, Uri},
    tls::{RootCerts, TlsConfig},
    typestate::AgentScope,
};

use super::Service;
use crate::{Error, Result};

/// Wikimedia allows 200 requests a minute.
const PAUSE: Duration = Duration::from_millis(350);
const TRIES: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const TIME_LIMIT: Duration = Duration::from_secs(15);
const MOST_BYTES: u64 = 4 << 20;

pub fn check_url(url: &str) -> Result<Uri> {
    let is_web = |uri: &Uri| {
        matches!(uri.scheme_str(), Some("http" | "https"))
            && uri.authority().is_some_and(|name| !name.as_str().contains('@'))
    };
    url.parse().ok().filter(is_web).ok_or_else(|| Error::invalid(format!("“{url}” is not a web address. Give one that starts with https:// or http://, without a password.")))
}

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

pub struct Client {
    agent: Agent,
    pub url: String,
    pause: Duration,
    next_turn: Instant,
}

/// Why a request may be worth repeating, and how long the service asked us to wait.
struct Setback(String, Option<Duration>);

impl Client {
    pub fn new(service: &Service) -> Self {
        let host = check_url(&service.url)
            .ok()
            .and_then(|uri| Some(uri.host()?.trim_matches(['[', ']']).to_owned()));
        let is_here = host.is_some_and(|host| {
            host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        });
        // A redirect would send the names somewhere that the user has not agreed to.
        let settings = settings(&service.contact).max_redirects(0);
        Self {
            agent: if is_here { settings.proxy(None) } else { settings }.build().into(),
            url: service.url.clone(),
            pause: if is_here { Duration::ZERO } else { PAUSE },
            next_turn: Instant::now(),
        }
    }

    /// `busy` gives the reason if an answer says to try again. `forbidden` explains a 403.
    pub fn json(
        &mut self,
        url: &str,
        query: &[(&str, &str)],
        forbidden: &str,
        busy: fn(&Value) -> Option<String>,
        monitor: &dyn Monitor,
    ) -> Result<Value> {
        let mut tries = 0;
        loop {
            while let Some(left) = self.next_turn.checked_duration_since(Instant::now()) {
                monitor.check()?;
                thread::sleep(left.min(Duration::from_millis(50)));
            }
            let answer = self.attempt(url, query, forbidden, busy)?;
            (tries, self.next_turn) = (tries + 1, Instant::now() + self.pause);
            let Setback(reason, wait) = match answer {
                Ok(answer) => return Ok(answer),
                Err(setback) => setback,
            };
            let wait = wait.unwrap_or(self.pause * 15 * tries);
            if tries == TRIES || wait > LONGEST_WAIT {
                return Err(Error::failed(format!("{reason}.")));
            }
            self.next_turn += wait;
        }
    }

    fn attempt(
        &self,
        url: &str,
        query: &[(&str, &str)],
        forbidden: &str,
        busy: fn(&Value) -> Option<String>,
    ) -> Result<std::result::Result<Value, Setback>> {
        let response = match self
            .agent
            .get(url)
            .query_pairs(query.iter().copied())
            .header("Accept", "application/json")
            .call()
        {
            Ok(response) => response,
            Err(ureq::Error::Timeout(_)) => {
                return Err(Error::failed(format!(
                    "it did not answer within {} seconds.",
                    TIME_LIMIT.as_secs()
                )));
            }
            Err(error) => return Ok(Err(Setback(format!("it cannot be reached ({error})"), None))),
        };
        let wait = response
            .headers()
            .get("retry-after")
            .and_then(|value| retry_after(value.to_str().ok()?));
        match response.status().as_u16() {
            200 => {}
            403 => return Err(Error::failed(forbidden)),
            429 => return Ok(Err(Setback("it has had too many requests (429)".into(), wait))),
            status @ 500.. => return Ok(Err(Setback(format!("it has a fault ({status})"), wait))),
            status @ 300..400 => {
                return Err(Error::failed(format!(
                    "it redirects ({status}). Give its final address, and turn off any limiter."
                )));
            }
            status => {
                return Err(Error::failed(format!("it answered {status}. Check the address.")));
            }
        }
        let text = text_of(response)
            .map_err(|error| Error::failed(format!("its answer broke off ({error}).")))?;
        let answer = serde_json::from_str(&text).map_err(|_| {
            Error::failed("its answer is not JSON, or is larger than 4 MB. Check the address.")
        })?;
        Ok(busy(&answer).map_or(Ok(answer), |reason| Err(Setback(reason, wait))))
    }
}

/// Seconds, or a date.
fn retry_after(value: &str) -> Option<Duration> {
    let until = || {
        Some(
            jiff::fmt::rfc2822::parse(value)
                .ok()?
                .timestamp()
                .duration_since(jiff::Timestamp::now())
                .try_into()
                .unwrap_or_default(),
        )
    };
    value.trim().parse().ok().map(Duration::from_secs).or_else(until)
}
