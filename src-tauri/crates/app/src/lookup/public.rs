//! Fetches a result page, but only from the public web: a search result must not be able to make
//! TwiNER call the user's own machine or network.

use std::{net::IpAddr, sync::LazyLock};

use ip_network::IpNetwork;
use twiner_formats::prose::page_text;
use ureq::{
    Agent, Error,
    config::Config,
    http::Uri,
    unversioned::{
        resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver},
        transport::{DefaultConnector, NextTimeout},
    },
};

use super::http::{check_url, settings, text_of};

pub enum Fetched {
    Text(String),
    /// It may not be fetched, is gone, or is no web page.
    Nothing,
    /// It did not answer this time.
    Silent,
}

pub fn fetch(url: &str) -> Fetched {
    // A proxy would resolve the name out of our sight.
    static AGENT: LazyLock<Agent> = LazyLock::new(|| {
        Agent::with_parts(
            settings("").proxy(None).max_redirects(3).build(),
            DefaultConnector::new(),
            PublicOnly,
        )
    });
    let Ok(uri) = check_url(url) else { return Fetched::Nothing };
    match AGENT.get(uri).header("Accept", "text/html").call() {
        Ok(page) if page.status().is_server_error() || page.status() == 429 => Fetched::Silent,
        Ok(page) if page.status() == 200 && page.body().mime_type() == Some("text/html") => {
            text_of(page).map_or(Fetched::Silent, |html| Fetched::Text(page_text(&html)))
        }
        Ok(_) | Err(Error::BadUri(_) | Error::TooManyRedirects) => Fetched::Nothing,
        Err(_) => Fetched::Silent,
    }
}

/// Checks the very addresses that are then connected to, after each redirect too.
#[derive(Debug)]
struct PublicOnly;

impl Resolver for PublicOnly {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        if found.iter().all(|address| is_public(address.ip())) {
            Ok(found)
        } else {
            Err(Error::BadUri("not a public address".into()))
        }
    }
}

fn is_public(address: IpAddr) -> bool {
    // Outside 2000::/3, and in the Teredo and 6to4 ranges, an address can wrap a private one.
    let may_wrap = matches!(address, IpAddr::V6(v6) if !matches!(v6.segments(), [0x2000..0x4000, ..]) || matches!(v6.segments(), [0x2001, 0, ..] | [0x2002, ..]));
    IpNetwork::from(address).is_global() && !address.is_multicast() && !may_wrap
}

#[cfg(test)]
mod tests {
    use super::{check_url, is_public};

    /// Only the checks run: nothing is resolved or sent.
    #[test]
    fn only_public_web_addresses_pass() {
        let private = "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.1 198.18.0.1 224.0.0.1 255.255.255.255 \
            ::1 :: ::ffff:10.0.0.1 fe80::1 fd00::1 ff0e::1 64:ff9b::a00:1 2002:a00:1:: 2001::1 2001:db8::1";
        for address in private.split(' ') {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        assert!(
            ["93.184.215.14", "2620:0:861::1"]
                .iter()
                .all(|address| is_public(address.parse().unwrap()))
        );
        for url in [
            "file:///notes.txt",
            "ftp://example.org/",
            "//example.org",
            "https://me:secret@example.org/",
            "",
        ] {
            assert!(check_url(url).is_err(), "{url}");
        }
        assert!(check_url("https://example.org/a?b=c").is_ok());
    }
}
