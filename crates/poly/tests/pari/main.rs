//! Comparisons with PARI/GP, on seeded input.

mod matrices;
mod modular;
mod polynomials;

use std::io::Write;
use std::process::{Command, Stdio};

/// The lines that gp prints for a script.
fn run_gp(script: &str) -> Vec<String> {
    let mut gp = Command::new("gp");
    gp.args(["-qf", "-s", "256M"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut gp = gp.spawn().expect("gp is on the path");
    writeln!(gp.stdin.take().unwrap(), "{script}").unwrap();
    let output = String::from_utf8(gp.wait_with_output().unwrap().stdout).unwrap();
    output.lines().map(String::from).collect()
}

/// Runs `lines` that each print `ok`, or else the name of a comparison that fails.
fn assert_agree(definitions: &str, lines: &[String]) {
    let verdicts = run_gp(&format!("{definitions}{}", lines.join("\n")));
    let (agreed, others): (Vec<_>, Vec<_>) = verdicts.into_iter().partition(|line| line == "ok");
    assert_eq!((others, agreed.len()), (vec![], lines.len()));
}
