//! The peak of resident memory, as Linux tells it; see proc(5).

use std::error::Error;
use std::fs;

/// Starts a new peak from the memory that is resident now.
pub fn reset_peak() -> std::io::Result<()> {
    fs::write("/proc/self/clear_refs", "5")
}

/// The most bytes that were resident since the last reset.
pub fn peak_bytes() -> Result<u64, Box<dyn Error>> {
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    Ok(1024 * peak.trim_end_matches("kB").trim().parse::<u64>()?)
}
