//! Times one workload. Usage: `workload NAME SIZE`.
//!
//! Prints the best time in seconds, the answer's digest, the bytes of input and output, and the
//! peak of resident bytes from the moment that the input is ready. It needs Linux.

use std::error::Error;
use std::time::Instant;

use cfinite_benches::memory::{peak_bytes, reset_peak};
use cfinite_benches::workloads::prepare;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, name, size] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: workload NAME SIZE".into());
    };
    let workload = prepare(name, size.parse()?)?;
    reset_peak()?;
    let (mut best, mut spent, mut runs) = (f64::INFINITY, 0.0, 0);
    loop {
        let start = Instant::now();
        let answer = (workload.run)()?;
        let seconds = start.elapsed().as_secs_f64();
        (best, spent, runs) = (best.min(seconds), spent + seconds, runs + 1);
        // The peers stop by the same rule.
        if spent > 3.0 || (runs >= 3 && spent > 0.5) {
            let (data, peak) = (workload.input_bytes + answer.bytes(), peak_bytes()?);
            println!("{best} {} {data} {peak}", answer.digest());
            return Ok(());
        }
    }
}
