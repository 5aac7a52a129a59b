//! Times one workload. Usage: `workload NAME SIZE`.
//!
//! Prints the best time in seconds, the answer's digest, and the bytes of input and output.

use std::error::Error;
use std::time::Instant;

use cfinite_benches::workloads::prepare;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, name, size] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: workload NAME SIZE".into());
    };
    let workload = prepare(name, size.parse()?)?;
    let (mut best, mut spent, mut runs) = (f64::INFINITY, 0.0, 0);
    loop {
        let start = Instant::now();
        let answer = (workload.run)()?;
        let seconds = start.elapsed().as_secs_f64();
        (best, spent, runs) = (best.min(seconds), spent + seconds, runs + 1);
        // The peers stop by the same rule.
        if spent > 3.0 || (runs >= 3 && spent > 0.5) {
            println!("{best} {} {}", answer.digest(), workload.input_bytes + answer.bytes());
            return Ok(());
        }
    }
}
