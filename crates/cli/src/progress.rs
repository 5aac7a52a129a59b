//! A progress bar on standard error, for work that takes more than a moment.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cfinite_poly::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

const WITH_TOTAL: &str = "{elapsed:>4} [{bar:30}] {percent:>3}% {wide_msg}";
const WITHOUT_TOTAL: &str = "{elapsed:>4} {spinner} {wide_msg}";

/// The last report of progress. Workers only store it; a thread of its own draws it.
pub type Latest = Arc<Mutex<Option<Progress>>>;

/// The thread that draws the bar. Dropping this clears the bar.
pub struct Painter {
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Painter {
    /// `None` unless standard error is a terminal.
    pub fn start(latest: Latest) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || paint(&latest, &stopped)).ok()?;
        Some(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn paint(latest: &Latest, stopped: &mpsc::Receiver<()>) {
    let bar = ProgressBar::no_length();
    // The clock starts at the first report, so that waiting for typed input does not count.
    let mut began = None;
    while stopped.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        let Some(progress) = latest.lock().ok().and_then(|latest| latest.clone()) else { continue };
        if began.get_or_insert_with(Instant::now).elapsed() + REDRAW < PATIENCE {
            continue;
        }
        let template = if progress.total().is_some() { WITH_TOTAL } else { WITHOUT_TOTAL };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        bar.set_style(style.progress_chars("=> "));
        bar.update(|state| {
            state.set_len(progress.total().unwrap_or(u64::MAX));
            state.set_pos(progress.done());
        });
        bar.set_message(progress.task().to_owned());
    }
    bar.finish_and_clear();
}
