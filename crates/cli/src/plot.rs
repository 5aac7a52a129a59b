//! Charts as SVG files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use itertools::Itertools;
use plotters::prelude::*;

use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::input::note;
use crate::report::printable;

const SIZE: (u32, u32) = (900, 540);
/// How much of a file is read to tell whether it is SVG.
const SVG_HEAD_BYTES: u64 = 1 << 16;
const FONT: &str = "sans-serif";

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// Up to this many points, chances are drawn as bars; beyond it, as a line.
const MOST_BARS: usize = 320;
/// The share of the space between two points that their bars take.
const BAR_SHARE: f64 = 0.84;
/// Room above the highest point, for the legend.
const HEADROOM: f64 = 1.2;

/// Chances at whole numbers, by name.
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    /// Exact laws, side by side.
    pub laws: Vec<Series>,
    /// An approximation, drawn as a line over them.
    pub curve: Option<Series>,
}

/// The file that `--plot` names. It is checked before any long work.
pub struct Destination<'a>(&'a str);

impl<'a> Destination<'a> {
    /// Refuses a file that holds anything but an SVG picture.
    pub fn new(option: &'a Option<Argument>) -> Result<Option<Self>> {
        let Some(path) = option.as_deref() else { return Ok(None) };
        let destination = Self(path);
        destination.check()?;
        let ending = Path::new(path).extension().map(|ending| ending.to_string_lossy());
        if let Some(ending) = ending.filter(|ending| !ending.eq_ignore_ascii_case("svg")) {
            note(&format!("--plot writes SVG, though the name {path} ends in .{ending}"));
        }
        Ok(Some(destination))
    }

    pub fn save(&self, chart: &Chart) -> Result<()> {
        let mut svg = String::new();
        chart.draw(&mut svg).map_err(|error| self.unwritable(error))?;
        self.check()?;
        fs::write(self.0, svg).map_err(|error| self.unwritable(error))
    }

    fn check(&self) -> Result<()> {
        // A pipe or a terminal holds nothing that could be lost.
        let holds_data = fs::metadata(self.0).is_ok_and(|file| file.is_file() && file.len() > 0);
        if holds_data && !is_svg(self.0).map_err(|error| self.unwritable(error))? {
            let message = format!("--plot: {} is not an SVG file, so it is not replaced", self.0);
            return Err(Failure::new(message).hint("name a new file, such as chart.svg"));
        }
        Ok(())
    }

    fn unwritable(&self, error: impl std::fmt::Display) -> Failure {
        Failure::new(format!("--plot: cannot write {}: {error}", self.0))
    }
}

/// Whether the file's first element, after any declarations and comments, is `svg`.
fn is_svg(path: &str) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(SVG_HEAD_BYTES).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let mut rest = head.trim_start_matches('\u{feff}').trim_start();
    let preambles = [("<?", "?>"), ("<!--", "-->"), ("<!DOCTYPE svg", ">")];
    while let Some((_, after)) =
        preambles.iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = after.trim_start();
    }
    let after_name = rest.strip_prefix("<svg");
    Ok(after_name.is_some_and(|rest| rest.starts_with([' ', '\t', '\r', '\n', '>', '/'])))
}

impl Chart {
    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let points = || self.laws.iter().chain(&self.curve).flat_map(|series| &series.points);
        let (left, right) =
            points().map(|point| point.0).minmax().into_option().unwrap_or((0., 1.));
        let top = points().map(|point| point.1).reduce(f64::max).filter(|top| top.is_normal());
        let top = top.unwrap_or(1.0) * HEADROOM;

        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(printable(&self.title), (FONT, 24))
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(80)
            .build_cartesian_2d(left - 0.6..right + 0.6, 0.0..top)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .label_style((FONT, 17))
            .x_label_formatter(&|x| whole_label(*x))
            .y_label_formatter(&|y| chance_label(*y, top))
            .draw()?;

        let as_bars = self.laws.iter().map(|law| law.points.len()).sum::<usize>() <= MOST_BARS;
        let width = BAR_SHARE / self.laws.len() as f64;
        for ((place, law), colour) in self.laws.iter().enumerate().zip(COLOURS.iter().cycle()) {
            let drawn = if as_bars {
                let shift = place as f64 * width - BAR_SHARE / 2.0;
                chart.draw_series(law.points.iter().filter(|point| point.1 > 0.0).map(
                    |&(x, y)| {
                        Rectangle::new([(x + shift, 0.0), (x + shift + width, y)], colour.filled())
                    },
                ))?
            } else {
                chart.draw_series(LineSeries::new(law.points.clone(), colour.stroke_width(2)))?
            };
            drawn
                .label(printable(&law.name))
                .legend(|(x, y)| Rectangle::new([(x, y - 5), (x + 18, y + 5)], colour.filled()));
        }
        if let Some(curve) = &self.curve {
            let stroke = COLOURS[self.laws.len() % COLOURS.len()].stroke_width(2);
            chart
                .draw_series(LineSeries::new(curve.points.clone(), stroke))?
                .label(printable(&curve.name))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], stroke));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font((FONT, 17))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        Ok(area.present()?)
    }
}

/// A mark on an axis of whole numbers. Long ones would run into each other.
fn whole_label(value: f64) -> String {
    match value.abs() {
        1e6.. => format!("{value:.2e}").replace("0e", "e").replace(".0e", "e"),
        _ if value.fract() == 0.0 => (value as i64).to_string(),
        _ => String::new(),
    }
}

/// A mark on an axis from 0 to `top`, with digits enough to tell it from its neighbours.
fn chance_label(chance: f64, top: f64) -> String {
    match (1.0 - top.log10().floor()) as usize {
        places @ 0..=5 => format!("{chance:.places$}"),
        _ if chance == 0.0 => "0".into(),
        _ => format!("{chance:.1e}"),
    }
}
