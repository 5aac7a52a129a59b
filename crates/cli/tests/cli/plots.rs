//! Charts.

use crate::{Folder, assert_has, assert_refused, text};

#[test]
fn plots_are_labelled() {
    let folder = Folder::new();
    for (line, labels) in [
        ("solo --steps d6 --target 20", ["Length with steps d6", "Turn k", "Play ends at turn k"]),
        ("solo --steps 1,-1,-1 --target 60", ["Chance", "1e19", "Play has ended by turn k"]),
        ("race --steps 2,-1 --target 5 --players 3", ["Round", "Player 1", "Player 3"]),
        ("first-to 30 --p 2/3", ["a match to 30 wins", "Exact law", "Limit law"]),
    ] {
        text(&format!("{line} --plot {}", folder.file("plot.svg", "")));
        assert_has(&folder.read("plot.svg"), &labels);
    }
    assert_refused(
        &format!("solo --steps -1 --target 2 --plot {}", folder.file("a", "")),
        &["cannot end"],
    );
}
