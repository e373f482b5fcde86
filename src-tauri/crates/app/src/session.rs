//! A library that stays open, as in the window: the collection on screen, and news of changes.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use twiner_store::{Change, CollectionId, Revision, Topic};

use crate::{collection::Collection, error::Result, library::Library, loading};

/// How soon another program's change is noticed.
const IDLE_WAIT: Duration = Duration::from_millis(500);
/// How soon a finished load is noticed.
const LOADING_WAIT: Duration = Duration::from_millis(20);
/// While an analysis stores day after day, loading them rests this many times as long as it works,
const REST_RATIO: u32 = 20;
/// and at least this long, since every screen then asks again.
const SHORTEST_REST: Duration = Duration::from_secs(3);

/// Keeps the snapshot of the collection on screen. Copies share it.
#[derive(Clone)]
pub struct Session {
    pub library: Library,
    shown: Arc<Mutex<Option<Collection>>>,
}

impl Session {
    /// Its [`Watcher`] must be kept running, or new days never show.
    pub fn new(library: Library) -> Self {
        Self { library, shown: Arc::default() }
    }

    /// The collection on screen from now on. The snapshot of any other is let go.
    pub fn show(&self, id: CollectionId) -> Collection {
        let mut shown = self.shown.lock();
        if let Some(other) = shown.take_if(|shown| shown.id() != id) {
            other.caches.snapshot.set_watched(false);
        }
        let collection = shown.get_or_insert_with(|| Collection::new(&self.library, id));
        collection.caches.snapshot.set_watched(true);
        collection.clone()
    }

    /// Any collection, without changing which is on screen.
    pub fn collection(&self, id: CollectionId) -> Collection {
        let shown = self.shown.lock().clone().filter(|shown| shown.id() == id);
        shown.unwrap_or_else(|| Collection::new(&self.library, id))
    }
}

/// Reports changes once their results can be read, and loads new days aside meanwhile.
pub struct Watcher {
    seen: Revision,
    /// New days that the snapshot lacks.
    awaited: Option<Awaited>,
    load: Option<JoinHandle<Instant>>,
    rests_until: Instant,
}

struct Awaited {
    collection: CollectionId,
    /// That of the snapshot when a screen last heard of it.
    announced: Revision,
    latest: Revision,
}

impl Watcher {
    /// It reports what changes from now on.
    pub fn new(session: &Session) -> Result<Self> {
        let seen = session.library.revision()?;
        Ok(Self { seen, awaited: None, load: None, rests_until: Instant::now() })
    }

    /// Waits up to half a second, and gives the changes that screens should hear of.
    pub fn next(&mut self, session: &Session) -> Result<Vec<Change>> {
        let longest = if self.awaited.is_some() { LOADING_WAIT } else { IDLE_WAIT };
        let changes = session.library.wait_for_changes(self.seen, longest)?;
        let shown = session.shown.lock().clone();
        let mut news = Vec::new();
        for (change, revision) in changes {
            self.seen = revision;
            let is_awaited = shown.as_ref().is_some_and(|shown| self.awaits(shown, change));
            if !(is_awaited && change.topic == Topic::Analysis) {
                news.push(change);
            }
        }
        news.extend(self.loaded_days(shown.as_ref()));
        if let Some(shown) = shown.filter(|_| self.awaited.is_some()) {
            self.load_when_due(shown);
        }
        Ok(news)
    }

    /// Notes a change that the snapshot on screen must catch up with, and says whether it is one.
    fn awaits(&mut self, shown: &Collection, change: Change) -> bool {
        let changes_days =
            loading::DAY_TOPICS.iter().any(|&topic| change.touches(topic, shown.id()));
        if changes_days {
            let announced = self.awaited.as_ref().map(|awaited| awaited.announced);
            let announced = announced.unwrap_or(Revision(self.seen.0 - 1));
            self.awaited = Some(Awaited { collection: shown.id(), announced, latest: self.seen });
        }
        changes_days
    }

    /// The news that some of the awaited days can be read now.
    fn loaded_days(&mut self, shown: Option<&Collection>) -> Option<Change> {
        let awaited = self.awaited.as_mut()?;
        let news = Change { topic: Topic::Analysis, collection: Some(awaited.collection) };
        let shown = shown.filter(|shown| shown.id() == awaited.collection);
        // Without a snapshot, the next question loads every day itself.
        let snapshot = shown.and_then(|shown| shown.caches.snapshot.get());
        let loaded = snapshot.map_or(awaited.latest, |snapshot| snapshot.days.revision);
        if loaded >= awaited.latest {
            self.awaited = None;
            return Some(news);
        }
        let has_grown = loaded > awaited.announced;
        awaited.announced = awaited.announced.max(loaded);
        has_grown.then_some(news)
    }

    fn load_when_due(&mut self, shown: Collection) {
        if let Some(finished) = self.load.take_if(|load| load.is_finished()) {
            self.rests_until = finished.join().unwrap_or_else(|_| Instant::now() + SHORTEST_REST);
        }
        if self.load.is_none() && Instant::now() >= self.rests_until {
            self.load = Some(thread::spawn(move || load_aside(&shown)));
        }
    }
}

/// Says how long to rest afterwards.
fn load_aside(collection: &Collection) -> Instant {
    let started = Instant::now();
    let earlier = collection.caches.snapshot.get();
    // A pool of its own: the window's questions must not queue behind its tasks.
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(|| drop(loading::refresh(collection))),
        Err(_) => drop(loading::refresh(collection)),
    }
    let is_unchanged = earlier
        .zip(collection.caches.snapshot.get())
        .is_some_and(|(earlier, now)| Arc::ptr_eq(&earlier.days.groups, &now.days.groups));
    if is_unchanged {
        return started;
    }
    Instant::now() + SHORTEST_REST.max(started.elapsed() * REST_RATIO)
}
