//! The examples in the manual and in `--help` do what they say.

use std::path::Path;

use crate::{assert_has, run, text};

/// Runs every `console` block. `TRYCMD=overwrite` writes the current output into the pages.
#[test]
fn console_examples_match_their_output() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    trycmd::TestCases::new()
        .register_bin("cfinite", trycmd::cargo::cargo_bin!("cfinite"))
        .case(root.join("README.md"))
        .case(root.join("docs/*.md"))
        .case(root.join("docs/commands/*.md"));
}

#[test]
fn the_help_of_each_command_has_an_example_that_runs() {
    let help = text("--help");
    let listing = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listing.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|command| *command != "help").collect();
    assert!(commands.len() >= 14, "{help}");
    for command in commands {
        let help = text(&format!("{command} --help"));
        assert_has(&help, &[&format!("\n  cfinite {command}")]);
        let examples = help.lines().filter_map(|line| line.strip_prefix("  cfinite "));
        // Examples with files need the user's own.
        for example in
            examples.filter(|it| ![".txt", ".toml", ".svg"].iter().any(|e| it.contains(e)))
        {
            let run = run(example);
            assert_eq!(run.status, 0, "{example}: {}", run.stderr);
        }
    }
}
