//! Drives the real window: WebKit's own WebDriver, on a display of its own.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
/// The key under which WebDriver names an element.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// `TWINER_WINDOW` names another build, such as an installed one.
fn program() -> String {
    std::env::var("TWINER_WINDOW").unwrap_or(env!("CARGO_BIN_EXE_twiner-desktop").into())
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    port: u16,
    session: String,
    display: String,
    processes: [Running; 2],
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// Opens the app on an empty library.
    pub fn open() -> Self {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let folder = TempDir::new().unwrap();
        let mut screen = Command::new("Xvfb");
        screen
            .args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut screen = Running(screen.spawn().expect("Xvfb is missing: run scripts/test"));
        let display = format!(
            ":{}",
            BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut driver = Command::new("WebKitWebDriver");
        driver.arg(format!("--port={port}")).stdout(Stdio::null()).stderr(Stdio::null());
        driver.envs([
            ("DISPLAY", &*display),
            ("GDK_BACKEND", "x11"),
            ("TAURI_WEBVIEW_AUTOMATION", "true"),
            ("GSETTINGS_BACKEND", "memory"),
            ("NO_AT_BRIDGE", "1"),
        ]);
        driver
            .env("XDG_DATA_HOME", folder.path())
            .env("XDG_CONFIG_HOME", folder.path())
            .env("TWINER_LIBRARY", folder.path().join("library"));
        let driver = Running(driver.spawn().expect("WebKitWebDriver is missing: run scripts/test"));
        wait("the driver", || TcpStream::connect(("127.0.0.1", port)).ok());
        let mut window = Self {
            port,
            session: String::new(),
            display,
            processes: [driver, screen],
            folder,
            _turn: turn,
        };
        window.launch();
        window
    }

    pub fn launch(&mut self) {
        let options = json!({"webkitgtk:browserOptions": {"binary": program(), "args": []}});
        self.session = String::new();
        let session =
            self.call("POST", "", json!({"capabilities": {"alwaysMatch": options}})).unwrap();
        self.session = format!("/{}", session["sessionId"].as_str().unwrap());
        self.find("//main/*[not(@class) or not(contains(@class, 'place'))]");
    }

    pub fn restart(&mut self) {
        self.quit();
        self.launch();
    }

    pub fn quit(&self) {
        let _ = self.call("DELETE", "", json!({}));
    }

    /// Kills the app without warning, and starts it again.
    pub fn crash(&mut self) {
        let driver = self.processes[0].0.id().to_string();
        assert!(Command::new("pkill").args(["-KILL", "-P", &driver]).status().unwrap().success());
        self.restart();
    }

    /// Presses keys or chords such as `Shift+Right`, separated by spaces, without waiting between.
    pub fn press(&self, chords: &str) {
        let named = [
            ("Enter", '\u{e007}'),
            ("Shift", '\u{e008}'),
            ("Ctrl", '\u{e009}'),
            ("Alt", '\u{e00a}'),
            ("Left", '\u{e012}'),
            ("Up", '\u{e013}'),
            ("Right", '\u{e014}'),
            ("Down", '\u{e015}'),
            ("Del", '\u{e017}'),
        ];
        let stroke = |kind: &str, key: &str| {
            let code =
                named.iter().find(|(name, _)| *name == key).map(|(_, code)| code.to_string());
            json!({"type": kind, "value": code.as_deref().unwrap_or(key)})
        };
        let strokes = chords.split(' ').flat_map(|chord| {
            let down = chord.split('+').map(|key| stroke("keyDown", key));
            down.chain(chord.rsplit('+').map(|key| stroke("keyUp", key)))
        });
        let keyboard =
            json!({"type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>()});
        self.call("POST", "/actions", json!({"actions": [keyboard]})).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file and drops it on the window.
    pub fn drop_file(&self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
        self.drop_path(&self.path(name));
    }

    /// Imports a file as a new collection, and waits for its ranking.
    pub fn import(&self, name: &str, content: &str) {
        self.drop_file(name, content);
        self.click_at("//footer/button[.='Import'][not(@disabled)]");
        self.find("//table[@aria-label='Ranked entities']");
        self.settled("main");
    }

    pub fn drop_path(&self, path: &Path) {
        let event = json!({"event": "tauri://drag-drop", "payload": {"paths": [path], "position": {"x": 1, "y": 1}}});
        // The page may not emit events, so its listener is called as Tauri would call it.
        let script = "const listeners = __internal_unstable_listeners_object_id__[arguments[0].event];
            for (const id of Object.getOwnPropertyNames(listeners)) __TAURI_INTERNALS__.runCallback(listeners[id].handlerId, arguments[0])";
        self.run(script, json!([event]));
    }

    /// Makes the page deaf to one of the backend's events.
    pub fn stop_listening(&self, event: &str) {
        let script = "const listeners = __internal_unstable_listeners_object_id__[arguments[0]];
            for (const id of Object.getOwnPropertyNames(listeners)) __TAURI_INTERNALS__.unregisterCallback(listeners[id].handlerId)";
        self.run(script, json!([event]));
    }

    /// Clicks the enabled button with this text or label, in the open dialog if there is one.
    pub fn click(&self, name: &str) {
        let button =
            format!("button[not(@disabled)][normalize-space()='{name}' or @aria-label='{name}']");
        self.click_at(&format!("//dialog//{button} | //body[not(.//dialog)]//{button}"));
    }

    pub fn click_at(&self, xpath: &str) {
        wait(xpath, || {
            self.call("POST", &format!("/element/{}/click", self.find(xpath)), json!({})).ok()
        });
    }

    pub fn hover(&self, xpath: &str) {
        self.use_mouse(xpath, &[]);
    }

    /// With a pause, so that the first click's work is done when the second comes.
    pub fn double_click(&self, xpath: &str) {
        let down = json!({"type": "pointerDown", "button": 0});
        let up = json!({"type": "pointerUp", "button": 0});
        let pause = json!({"type": "pause", "duration": 120});
        // The driver would count on from an earlier double click at this place, whatever came between.
        let rest = json!({"type": "pause", "duration": 600});
        self.use_mouse(xpath, &[rest, down.clone(), up.clone(), pause, down, up]);
    }

    fn use_mouse(&self, xpath: &str, then: &[Value]) {
        let origin = json!({ELEMENT: self.find(xpath)});
        let mut actions = vec![json!({"type": "pointerMove", "origin": origin, "x": 0, "y": 0})];
        actions.extend_from_slice(then);
        let mouse = json!({"type": "pointer", "id": "mouse", "actions": actions});
        self.call("POST", "/actions", json!({"actions": [mouse]})).unwrap();
    }

    /// Replaces what the field holds.
    pub fn type_into(&self, xpath: &str, text: &str) {
        let field = self.find(xpath);
        self.call("POST", &format!("/element/{field}/clear"), json!({})).unwrap();
        self.call("POST", &format!("/element/{field}/value"), json!({"text": text})).unwrap();
    }

    pub fn choose(&self, select: &str, value: &str) {
        let xpath = format!(
            "//select[@aria-label='{select}' or parent::label[contains(text(), '{select}')]]/option[@value='{value}']"
        );
        let option = json!({ELEMENT: self.find(&xpath)});
        self.run("arguments[0].selected = true; arguments[0].parentNode.dispatchEvent(new Event('change', {bubbles: true}))", json!([option]));
    }

    /// Waits until the text of the elements that `selector` finds passes `test`, and gives it.
    pub fn until(&self, selector: &str, test: impl Fn(&str) -> bool) -> String {
        let script = "return [...document.querySelectorAll(arguments[0])].map(found => (found.innerText ?? found.textContent).replace(/\\s+/g, ' ').trim()).join('\\n')";
        let started = Instant::now();
        loop {
            let text = self.run(script, json!([selector])).as_str().unwrap().to_owned();
            if test(&text) {
                return text;
            }
            assert!(started.elapsed() < PATIENCE, "{selector} still shows:\n{text}");
            sleep(Duration::from_millis(30));
        }
    }

    pub fn see(&self, selector: &str, text: &str) -> String {
        self.until(selector, |shown| shown.contains(text))
    }

    /// The text of the elements that `selector` finds, once the page waits for no answer.
    pub fn settled(&self, selector: &str) -> String {
        self.find("//body[not(.//*[@aria-busy='true'])]");
        self.see(selector, "")
    }

    /// Types a path into the system's own dialog with this title.
    pub fn pick(&self, title: &str, path: &Path) {
        self.focus(title);
        let open_field = if title == "Save" { "ctrl+a" } else { "ctrl+l" };
        for keys in [["key", open_field], ["type", path.to_str().unwrap()], ["key", "Return"]] {
            // GTK gives no sign that it is ready for the next keys.
            sleep(Duration::from_secs(1));
            self.xdotool(&keys);
        }
    }

    /// Gives the keyboard to the system's window with this title, and gives its id.
    pub fn focus(&self, title: &str) -> String {
        let search = || {
            self.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}$")])
                .lines()
                .next()
                .map(str::to_owned)
        };
        let id = wait(title, search);
        self.xdotool(&["windowfocus", "--sync", &id]);
        id
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is missing: run scripts/test").stdout).unwrap()
    }

    pub fn run(&self, script: &str, arguments: Value) -> Value {
        self.call("POST", "/execute/sync", json!({"script": script, "args": arguments})).unwrap()
    }

    /// Calls a command as the page does. An error is given as `{"failed": ...}`.
    pub fn invoke(&self, command: &str, arguments: Value) -> Value {
        let script = "const [name, values, done] = arguments; __TAURI_INTERNALS__.invoke(name, values).then(done, failed => done({failed}))";
        self.call("POST", "/execute/async", json!({"script": script, "args": [command, arguments]}))
            .unwrap()
    }

    /// Presses real keys, which also reach the menu bar.
    pub fn menu_keys(&self, keys: &str) {
        self.focus("TwiNER");
        for key in keys.split(' ') {
            self.xdotool(&["key", key, "sleep", "0.2"]);
        }
    }

    fn find(&self, xpath: &str) -> String {
        let found = wait(xpath, || {
            self.call("POST", "/element", json!({"using": "xpath", "value": xpath})).ok()
        });
        found.as_object().unwrap().values().next().unwrap().as_str().unwrap().to_owned()
    }

    fn call(
        &self,
        method: &str,
        path: &str,
        body: Value,
    ) -> Result<Value, Box<dyn std::error::Error>> {
        let (mut stream, body) = (TcpStream::connect(("127.0.0.1", self.port))?, body.to_string());
        stream.set_read_timeout(Some(PATIENCE))?;
        let head = format!(
            "{method} /session{}{path} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n",
            self.session, self.port
        );
        stream
            .write_all(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        let mut answer = BufReader::new(stream);
        let headers: Vec<_> = answer
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let length = headers
            .iter()
            .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let value =
            serde_json::from_reader::<_, Value>(answer.take(length.ok_or("no answer")?))?["value"]
                .take();
        if value.get("error").is_some() { Err(value.to_string().into()) } else { Ok(value) }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.quit();
    }
}

pub fn wait<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(30));
    }
}
