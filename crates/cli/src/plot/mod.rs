//! Charts as SVG files.

mod chart;
mod file;
mod ranking;

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

pub use chart::{Chart, Mark, Series};
pub use file::Destination;
pub use ranking::Ranking;

use crate::failure::Failure;
use crate::report::printable;

const SIZE: (u32, u32) = (900, 540);
const FONT: &str = "sans-serif";
const LABEL_POINTS: u32 = 17;
const TITLE_POINTS: usize = 24;
/// A title of up to so many characters fits at its full size, and a longer one is set smaller.
const TITLE_CHARACTERS: usize = 76;
const LONGEST_TITLE: usize = 130;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

pub enum Picture {
    Chart(Chart),
    Ranking(Ranking),
}

impl Picture {
    pub fn svg(&self) -> Result<String, Failure> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| Failure::new(format!("cannot draw: {error}")))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let under = |title: &str| {
            let title = shortened(title, LONGEST_TITLE);
            let points =
                TITLE_POINTS * TITLE_CHARACTERS / title.chars().count().max(TITLE_CHARACTERS);
            area.margin(20, 0, 0, 0).titled(&title, (FONT, points as u32))
        };
        match self {
            Self::Chart(chart) => chart.draw(&under(&chart.title)?)?,
            Self::Ranking(ranking) => ranking.draw(&under(&ranking.title)?)?,
        }
        Ok(area.present()?)
    }
}

/// A user's text, cut to so many characters and fit to stand in XML.
fn shortened(text: &str, most: usize) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// A mark on an axis from 0 to `top`, with digits enough to tell it from its neighbours.
fn size_label(size: f64, top: f64) -> String {
    match (1.0 - top.log10().floor()) as usize {
        places @ 0..=5 if top < 1e6 => format!("{size:.places$}"),
        _ if size == 0.0 => "0".into(),
        _ => format!("{size:.1e}"),
    }
}

/// The end of an axis for these sizes.
fn highest(sizes: impl Iterator<Item = f64>) -> f64 {
    sizes.reduce(f64::max).filter(|top| top.is_normal()).unwrap_or(1.0)
}
