//! Shows the progress of work on a terminal, and cancels it on Ctrl-C.

use std::{
    sync::{Arc, Mutex, Once, mpsc},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use twiner_app::Progress;

/// Also the wait before the bar appears, so that quick work shows none.
const REDRAW: Duration = Duration::from_millis(150);

static CANCELLABLE: Mutex<Option<Arc<Progress>>> = Mutex::new(None);

/// The first Ctrl-C lets `work` stop and tidy up. A second one, or one between works, ends the program.
pub fn cancellable<T>(work: impl FnOnce(&Progress) -> T) -> T {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler the program is killed, which the library survives.
        let _ = ctrlc::set_handler(cancel_or_exit);
    });
    let progress = Arc::new(Progress::default());
    replace_cancellable(Some(progress.clone()));
    let outcome = shown(&progress, |_| work(&progress));
    replace_cancellable(None);
    outcome
}

fn cancel_or_exit() {
    match replace_cancellable(None) {
        Some(progress) => progress.cancel(),
        None => std::process::exit(1),
    }
}

fn replace_cancellable(progress: Option<Arc<Progress>>) -> Option<Arc<Progress>> {
    std::mem::replace(&mut *CANCELLABLE.lock().ok()?, progress)
}

/// Draws `progress` while `work` runs. `work` gets the bar, to print around it.
pub fn shown<T>(progress: &Progress, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = &ProgressBar::no_length();
    let (finished, waiting) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                draw(bar, progress);
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work(bar)
    })
}

fn draw(bar: &ProgressBar, progress: &Progress) {
    let (done, total) = progress.amounts();
    let template = match (done, total) {
        (0, 0) => "{spinner} {prefix}",
        (_, 0) => "{spinner} {prefix}: {human_pos} posts",
        _ => "{prefix:20} {bar:36} {percent:>3}% {msg}",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
    bar.set_prefix(progress.stage().unwrap_or_default());
    bar.set_message(
        progress
            .time_left()
            .map(|left| format!("{} s left", left.as_secs() + 1))
            .unwrap_or_default(),
    );
    bar.set_length(total);
    bar.set_position(done);
    bar.tick();
}
