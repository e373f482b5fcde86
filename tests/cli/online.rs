//! The online sources, on servers that these tests start on the loopback address.

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{Desk, lines};

const POST: &str = "We are sailing to Quillby today";
const SEARXNG: &str = "--source searxng --paper";

/// A status with any further headers, and a body. An empty status never answers.
type Reply = (&'static str, String);

struct Mock {
    url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `reply` is given the request's number, from 0, and its head.
    fn start(reply: impl Fn(usize, &str) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let mock = Self { url, requests: Arc::default() };
        let (requests, mut unanswered) = (mock.requests.clone(), Vec::new());
        thread::spawn(move || {
            for (number, mut stream) in listener.incoming().flatten().enumerate() {
                let head = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = head.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                let (status, body) = reply(number, &head);
                requests.lock().unwrap().push(head);
                if status.is_empty() {
                    unanswered.push(stream);
                } else {
                    let _ = write!(
                        stream,
                        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                        body.len()
                    );
                }
            }
        });
        mock
    }

    fn desk(&self) -> Desk {
        let desk = Desk::new();
        desk.ok(&format!("sentences on searxng --url {} --yes", self.url));
        desk
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

/// The result has no address, so its snippet is read and no page is fetched.
fn found() -> Reply {
    let content = "Many fishermen live in Quillby, on the north coast.";
    ("200 OK", json!({"results": [{"url": "", "title": "Coast", "content": content}]}).to_string())
}

#[test]
fn nothing_is_sent_until_the_user_agrees_or_after_they_stop() {
    let (mock, desk) = (Mock::start(|_, _| found()), Desk::new());
    desk.fails(&format!("sentences on searxng --url {}", mock.url), 2, "Names from your posts");
    assert!(desk.ok("sentences").contains("mediawiki: off\nsearxng: off"));
    let desk = mock.desk();
    desk.ok("sentences off searxng");
    let outcome = desk.pipe(&format!("tag {SEARXNG}"), &lines([POST]));
    assert!(outcome.code == Some(1) && outcome.messages.contains("nothing was sent"));
    assert_eq!(mock.requests(), [""; 0]);
}

#[test]
fn each_name_is_sent_once_and_alone() {
    let mock = Mock::start(|_, _| found());
    let desk = mock.desk();
    for text in [POST, "Back in Quillby now, and I love QUILLBY"] {
        assert_eq!(desk.tagged(SEARXNG, text)[0], "Quillby LOC");
    }
    let [request] = &mock.requests()[..] else { panic!("{:?}", mock.requests()) };
    assert!(request.contains("q=%22quillby%22&") && request.contains("TwiNER/"), "{request}");
    desk.ok("sentences forget");
    desk.tagged(SEARXNG, POST);
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn the_next_ten_results_are_read_if_none_holds_the_name() {
    let other = json!({"results": [{"url": "", "content": "Nothing of the kind is here."}]});
    let mock = Mock::start(move |_, head| {
        if head.contains("pageno=2") { found() } else { ("200 OK", other.to_string()) }
    });
    assert_eq!(mock.desk().tagged(SEARXNG, POST), ["Quillby LOC"]);
}

#[test]
fn a_wait_that_the_service_asks_for_is_kept() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let times = asked.clone();
    let mock = Mock::start(move |number, _| {
        times.lock().unwrap().push(Instant::now());
        if number == 0 { ("429 Slow\r\nRetry-After: 1", String::new()) } else { found() }
    });
    assert_eq!(mock.desk().tagged(SEARXNG, POST), ["Quillby LOC"]);
    let asked = asked.lock().unwrap();
    assert!(asked[1] - asked[0] >= Duration::from_secs(1));
}

#[test]
fn a_failure_is_reported_and_never_kept_as_no_hits() {
    let silent = json!({"results": [], "unresponsive_engines": [["one", "timeout"]]});
    let faults = [
        ("429 Slow", String::new(), "too many requests"),
        ("500 Oops", String::new(), "has a fault"),
        ("403 No", String::new(), "search.formats"),
        ("302 Found\r\nLocation: /", String::new(), "redirects"),
        ("200 OK", "<html>".into(), "not JSON"),
        ("200 OK", "[]".into(), "not SearXNG’s"),
        ("200 OK", format!("\"{}\"", "a".repeat(5 << 20)), "larger than 4 MB"),
        ("200 OK", silent.to_string(), "engines did not answer"),
        ("", String::new(), "did not answer within"),
    ];
    for (status, body, message) in faults {
        let fault = Arc::new(Mutex::new(Some((status, body))));
        let current = fault.clone();
        let mock = Mock::start(move |_, _| current.lock().unwrap().clone().unwrap_or_else(found));
        let desk = mock.desk();
        let outcome = desk.pipe(&format!("tag {SEARXNG}"), &lines([POST]));
        assert!(
            outcome.code == Some(1) && outcome.messages.contains(message),
            "{}",
            outcome.messages
        );
        fault.lock().unwrap().take();
        assert_eq!(desk.tagged(SEARXNG, POST), ["Quillby LOC"], "{message}");
    }
}

#[test]
fn an_analysis_goes_on_from_where_it_failed() {
    let mock =
        Mock::start(|number, _| if number == 1 { ("403 No", String::new()) } else { found() });
    let desk = mock.desk();
    desk.import("a.csv", format!("text\n{POST}\nWe are flying to Paris today\n"));
    desk.fails(&format!("analyze -c c {SEARXNG}"), 1, "analyse again to go on");
    assert_eq!(desk.rank(SEARXNG)[0]["name"], "Quillby");
    let requests = mock.requests();
    assert!(!requests[1..].contains(&requests[0]));
}

#[test]
#[ignore = "needs Debian's mediawiki; scripts/test runs it where that is installed"]
fn sentences_come_from_a_real_mediawiki() {
    const WIKI: &str = "/usr/share/mediawiki";
    let (desk, address) =
        (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let php = |arguments: String| {
        let mut php = Command::new("php");
        php.args(arguments.split(' '))
            .current_dir(desk.path(""))
            .env("MW_CONFIG_FILE", desk.path("LocalSettings.php"));
        php.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    desk.write("Quillby", "Quillby is a town on the north coast. Many fishermen live in Quillby.");
    desk.write("Harbour", "A harbour shelters ships.\n\n== History ==\n[[Marisol Venn]] said that she would rebuild it.");
    let folder = desk.path("").display().to_string();
    for step in [
        format!(
            "install.php --dbtype sqlite --dbpath {folder} --confpath {folder} --server http://{address} --scriptpath= --extensions TextExtracts --pass invented-password Test Admin"
        ),
        "importTextFiles.php Quillby Harbour".into(),
    ] {
        assert!(php(format!("{WIKI}/maintenance/{step}")).wait().unwrap().success(), "{step}");
    }
    let mut server = php(format!("-S {address} -t {WIKI}"));
    while TcpStream::connect(address).is_err() && server.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(30));
    }
    let on = format!("sentences on mediawiki --url http://{address}/api.php --yes");
    let [unnamed, _, shown] = [
        &on,
        &format!("{on} --contact ann@example.org"),
        "sentences explain Marisol~Venn~flew~from~Quillby~to~Paris --source mediawiki --paper",
    ]
    .map(|arguments| desk.pipe(arguments, b""));
    server.kill().unwrap();
    server.wait().unwrap();

    assert!(unnamed.messages.contains("who is calling"));
    for part in [
        "“Marisol Venn”: PER",
        &format!("LOC: Many fishermen live in [Quillby]. (http://{address}/index.php/Quillby)"),
        "“Paris”: not an entity\n  No sentences",
    ] {
        assert!(shown.output.contains(part), "{part}: {}{}", shown.output, shown.messages);
    }
    assert_eq!(desk.tagged("--source mediawiki --paper", POST), ["Quillby LOC"], "from the cache");
}
