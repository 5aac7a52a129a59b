//! The threads that do long work, so that the caller stays free to see a signal.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The limit on nesting is set for a main thread's stack.
const STACK_BYTES: usize = 8 << 20;
/// A short job is awaited without sleeping, since being woken would take longer than the job.
const SPIN: Duration = Duration::from_micros(50);

/// The pool, and the process that started it: a fork has none of its parent's threads.
static POOL: Mutex<Option<(u32, ThreadPool)>> = Mutex::new(None);

/// What a job gave, or the message of its panic.
pub type Outcome<T> = Result<T, String>;

/// Runs a job on this thread.
pub fn guarded<T>(job: impl FnOnce() -> T) -> Outcome<T> {
    let message = |panic: Box<dyn Any + Send>| match panic.downcast::<String>() {
        Ok(text) => *text,
        Err(other) => other.downcast_ref::<&str>().unwrap_or(&"a panic").to_string(),
    };
    catch_unwind(AssertUnwindSafe(job)).map_err(message)
}

/// Whether this process is a fork of the one that first asked. In a fork, a job on the caller's
/// thread could wait for ever on rayon's global pool.
pub fn is_fork() -> bool {
    static FIRST: OnceLock<u32> = OnceLock::new();
    *FIRST.get_or_init(process::id) != process::id()
}

/// A job that has been started.
pub struct Pending<T>(Receiver<Outcome<T>>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(job: impl FnOnce() -> T + Send + 'static) -> Outcome<Self> {
        let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        // Dropping the parent's pool would wait for threads that do not exist here.
        mem::forget(slot.take_if(|(owner, _)| *owner != process::id()));
        let (_, pool) = match &mut *slot {
            Some(started) => started,
            empty => {
                let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
                empty.insert((process::id(), pool.map_err(|error| error.to_string())?))
            }
        };
        let (sender, receiver) = sync_channel(1);
        pool.spawn(move || drop(sender.send(guarded(job))));
        Ok(Self(receiver))
    }

    /// The outcome, if the job is a short one.
    pub fn spin(&self) -> Option<Outcome<T>> {
        let start = Instant::now();
        while start.elapsed() < SPIN {
            if let Ok(outcome) = self.0.try_recv() {
                return Some(outcome);
            }
            thread::yield_now();
        }
        None
    }

    /// The outcome, if it comes in time.
    pub fn wait(&mut self, patience: Duration) -> Option<Outcome<T>> {
        self.0.recv_timeout(patience).ok()
    }

    /// Leaves the job its threads, which end with it. Later jobs get new ones, and need not wait.
    pub fn abandon(self) {
        POOL.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Outcome<T> {
        let mut pending = Pending::start(job)?;
        pending.spin().or_else(|| pending.wait(Duration::MAX)).unwrap()
    }

    #[test]
    fn a_panic_becomes_its_message() {
        assert_eq!(finish(|| panic!("plain")), Err::<(), _>("plain".into()));
        assert_eq!(finish(|| "x".parse::<u8>().expect("built")).unwrap_err()[..5], *"built");
        assert_eq!((finish(|| 7), is_fork()), (Ok(7), false));
    }

    #[test]
    fn abandoned_jobs_hold_up_no_others() {
        let stuck = |_| {
            let (release, held) = sync_channel::<()>(0);
            Pending::start(move || held.recv()).unwrap().abandon();
            release
        };
        let threads = finish(rayon::current_num_threads).unwrap();
        let releases: Vec<_> = (0..threads).map(stuck).collect();
        assert_eq!(finish(|| 7), Ok(7));
        drop(releases);
    }
}
