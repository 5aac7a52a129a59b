//! Charts.

use crate::{Folder, assert_has, assert_refused, run, text};

#[test]
fn plots_are_labelled() {
    let folder = Folder::new();
    for (line, labels) in [
        ("solo --steps d6 --target 20", ["Length with steps d6", "Turn k", "Play ends at turn k"]),
        ("solo --steps 1,-1,-1 --target 60", ["Chance", "1e19", "Play has ended by turn k"]),
        ("race --steps 2,-1 --target 5 --players 3", ["Round", "Player 1", "Player 3"]),
        ("first-to 30 --p 2/3", ["first to 30 wins", "Exact law", "Limit law"]),
    ] {
        text(&format!("{line} --plot {}", folder.file("plot.svg", "")));
        assert_has(&folder.read("plot.svg"), &labels);
    }
    let drawn = |line: &str| {
        text(&format!("{line} --plot {}", folder.file("plot.svg", "")));
        folder.read("plot.svg")
    };
    assert_has(&drawn("solo --steps 1,-1 --target 3"), &["Mean 12", "Median 9"]);
    assert_has(&drawn("solo --steps 1 --target 1"), &[">\n0\n</text>", ">\n1\n</text>"]);
    let race = drawn("race --steps 1,-1 --target 1 --players 20");
    assert_has(&race, &["20 players with steps 1,-1", "Player 20", "Median 1"]);
    assert_has(&drawn("first-to 11 --p 1/2 --win-by 2"), &["a lead of 2", "Mean 0"]);
    assert_has(&drawn("solo --steps d6 --target 20 --visits"), &["Visits with steps d6", "Square"]);
    let matrix = folder.file("m.csv", "<b>,a&b\n0.5,0.5\n1,0");
    assert_has(&drawn(&format!("long-run --game {matrix}")), &["m.csv", "&lt;b&gt;", "a&amp;b"]);
    assert_refused(
        &format!("solo --steps -1 --target 2 --plot {}", folder.file("a", "")),
        &["cannot end"],
    );
}

#[test]
fn only_an_empty_file_or_a_picture_is_replaced() {
    let folder = Folder::new();
    let rules = "steps = 'd6'\ntarget = 10\n# <svg>\n";
    let game = folder.file("g.toml", rules);
    for command in ["solo", "race"] {
        assert_refused(&format!("{command} --game {game} --plot {game}"), &["not an SVG file"]);
    }
    assert_eq!(folder.read("g.toml"), rules);
    let draw =
        |content: &str| format!("first-to 3 --p 1/2 --plot {}", folder.file("a.svg", content));
    for other in ["<html><svg></svg></html>", "<?xml version='1.0'?><svgs/>", "<!-- <svg>", "\n"] {
        assert_refused(&draw(other), &["a.svg", "not replaced"]);
        assert_eq!(folder.read("a.svg"), other);
    }
    for picture in ["<svg/>", "\u{feff}<?xml version='1.0'?>\n<!-- a > b -->\n<svg\n></svg>"] {
        text(&draw(picture));
        text(&draw(&folder.read("a.svg")));
        assert_has(&folder.read("a.svg"), &["Exact law"]);
    }
}

#[test]
fn an_ending_other_than_svg_is_noted() {
    let folder = Folder::new();
    let noted = run(&format!("solo --steps d6 --target 9 --plot {}", folder.file("a.png", "")));
    assert_eq!(noted.status, 0);
    assert_has(&noted.stderr, &["note: --plot writes SVG", ".png"]);
}
