//! The threads that `--threads` asks for.

use std::error::Error;
use std::sync::OnceLock;
use std::thread::available_parallelism;

use rayon::ThreadPoolBuilder;

use crate::failure::Failure;

const MAX_THREADS: usize = 4096;

/// Rayon's global pool, started only once work needs it. Without a count, rayon starts its own.
pub struct Pool {
    threads: Option<usize>,
    /// The system's reason, if the threads could not be started.
    failure: OnceLock<Option<String>>,
}

impl Pool {
    pub fn new(threads: Option<usize>) -> Result<Self, Failure> {
        if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(Failure::new(format!("--threads: must be from 1 to {MAX_THREADS}")));
        }
        let pool = Self { threads, failure: OnceLock::new() };
        // Long products and gcds report nothing, and would start a thread for every core.
        if threads.is_some_and(|few| available_parallelism().is_ok_and(|all| few < all.get())) {
            pool.start();
        }
        Ok(pool)
    }

    /// Whether the threads run.
    pub fn start(&self) -> bool {
        self.failure.get_or_init(|| self.threads.and_then(build)).is_none()
    }

    pub fn failure(&self) -> Option<Failure> {
        let cause = self.failure.get()?.as_ref()?;
        Some(Failure::new(format!("--threads: cannot start them: {cause}")))
    }
}

fn build(threads: usize) -> Option<String> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let builder = if threads == 1 { builder.use_current_thread() } else { builder };
    builder.build_global().err()?.source().map(ToString::to_string)
}
