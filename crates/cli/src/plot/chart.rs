//! Sizes over an axis of whole numbers.

use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::{Area, COLOURS, Drawn, FONT, LABEL_POINTS, highest, size_label};

/// Up to this many points, one series is drawn as bars; beyond it, as a line.
const MOST_BARS: usize = 320;
/// The share of the space between two points that a bar takes.
const BAR_SHARE: f64 = 0.84;
/// Room above the highest point.
const HEADROOM: f64 = 1.2;
/// The dash and the gap of each mark's line, in pixels.
const DASHES: [(i32, i32); 2] = [(10, 5), (2, 4)];

/// Sizes at whole numbers, by name.
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// A place on the axis that is marked by an upright line, such as the mean.
pub struct Mark {
    pub name: &'static str,
    pub at: f64,
}

pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    /// Exact laws: one as bars, and several as lines.
    pub laws: Vec<Series>,
    /// An approximation, drawn as a line over them.
    pub curve: Option<Series>,
    pub marks: Vec<Mark>,
}

impl Chart {
    pub(super) fn draw(&self, area: &Area) -> Drawn {
        let points = || self.laws.iter().chain(&self.curve).flat_map(|series| &series.points);
        let (left, right) =
            points().map(|point| point.0).minmax().into_option().unwrap_or((0., 1.));
        let top = highest(points().map(|point| point.1)) * HEADROOM;
        let mut chart = ChartBuilder::on(area)
            .margin(20)
            .margin_right(40)
            .x_label_area_size(50)
            .y_label_area_size(80)
            .build_cartesian_2d(left - 0.6..right + 0.6, 0.0..top)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .label_style((FONT, LABEL_POINTS))
            .x_label_formatter(&|x| whole_label(*x))
            .y_label_formatter(&|y| size_label(*y, top))
            .draw()?;

        let as_bars = self.laws.len() == 1 && self.laws[0].points.len() <= MOST_BARS;
        for (place, (series, colour)) in
            self.laws.iter().chain(&self.curve).zip(COLOURS).enumerate()
        {
            let stroke = colour.stroke_width(2);
            if as_bars && place == 0 {
                let bar = |&(x, y): &(f64, f64)| {
                    let corners = [(x - BAR_SHARE / 2.0, 0.0), (x + BAR_SHARE / 2.0, y)];
                    Rectangle::new(corners, colour.filled())
                };
                chart
                    .draw_series(series.points.iter().filter(|point| point.1 > 0.0).map(bar))?
                    .label(&series.name)
                    .legend(move |(x, y)| {
                        Rectangle::new([(x, y - 5), (x + 22, y + 5)], colour.filled())
                    });
            } else {
                chart
                    .draw_series(LineSeries::new(series.points.clone(), stroke))?
                    .label(&series.name)
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + 22, y)], stroke));
            }
        }
        for (mark, (dash, gap)) in self.marks.iter().zip(DASHES) {
            // A mark off the axis keeps its place in the legend.
            let ends = [(mark.at, 0.0), (mark.at, top / HEADROOM)];
            let ends = ends
                .into_iter()
                .filter(|_| (left - 0.5..=right + 0.5).contains(&mark.at))
                .collect_vec();
            let stroke = BLACK.stroke_width(2);
            chart
                .draw_series(DashedLineSeries::new(ends, dash, gap, stroke))?
                .label(format!("{} {}", mark.name, mark_label(mark.at)))
                .legend(move |(x, y)| {
                    DashedPathElement::new([(x, y), (x + 24, y)], dash, gap, stroke)
                });
        }
        // The legend goes to the side on which the chart is lower.
        let third = (right - left) / 3.0;
        let height = |from: f64| {
            let near = points().filter(|point| (from..=from + third).contains(&point.0));
            near.map(|point| point.1).fold(0.0, f64::max)
        };
        let corner = match height(left) < height(right - third) {
            true if self.laws.is_empty() => SeriesLabelPosition::LowerRight,
            true => SeriesLabelPosition::UpperLeft,
            false => SeriesLabelPosition::UpperRight,
        };
        chart
            .configure_series_labels()
            .position(corner)
            .legend_area_size(34)
            .label_font((FONT, LABEL_POINTS))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        Ok(())
    }
}

/// A mark on an axis of whole numbers. Long ones would run into each other.
fn whole_label(value: f64) -> String {
    match value.abs() {
        1e6.. => format!("{value:.2e}").replace("0e", "e").replace(".0e", "e"),
        // The marks of a short axis are sums of tenths, and so a little off.
        _ if (value - value.round()).abs() < 1e-6 => (value.round() as i64).to_string(),
        _ => String::new(),
    }
}

fn mark_label(value: f64) -> String {
    if value.abs() >= 1e6 || value.fract() == 0.0 {
        whole_label(value)
    } else {
        format!("{value:.2}")
    }
}
