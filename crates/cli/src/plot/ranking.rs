//! Sizes by name, as bars that lie one below another.

use plotters::prelude::*;

use super::{Area, COLOURS, Drawn, FONT, LABEL_POINTS, highest, shortened, size_label};

const LONGEST_NAME: usize = 24;
/// About the width of a character of a label, in pixels.
const CHARACTER_WIDTH: usize = 9;
/// The share of the space between two names that a bar takes.
const BAR_SHARE: f64 = 0.8;

pub struct Ranking {
    pub title: String,
    pub size_label: String,
    pub bars: Vec<(String, f64)>,
}

impl Ranking {
    /// The names that fit.
    pub const MOST_BARS: usize = 24;

    pub(super) fn draw(&self, area: &Area) -> Drawn {
        // The axis rises, and the first name belongs at the top.
        let names: Vec<_> =
            self.bars.iter().rev().map(|bar| shortened(&bar.0, LONGEST_NAME)).collect();
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let top = highest(self.bars.iter().map(|bar| bar.1)) * 1.05;
        let mut chart = ChartBuilder::on(area)
            .margin(20)
            .margin_right(40)
            .x_label_area_size(50)
            .y_label_area_size((20 + CHARACTER_WIDTH * widest) as u32)
            .build_cartesian_2d(0.0..top, -0.6..names.len() as f64 - 0.4)?;
        let name = |y: &f64| {
            let is_whole = (y - y.round()).abs() < 1e-6;
            names.get(y.round() as usize).filter(|_| is_whole).cloned().unwrap_or_default()
        };
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .x_desc(&self.size_label)
            .label_style((FONT, LABEL_POINTS))
            .y_labels(names.len() + 2)
            .x_label_formatter(&|x| size_label(*x, top))
            .y_label_formatter(&name)
            .draw()?;
        chart.draw_series((0..).map(f64::from).zip(self.bars.iter().rev()).map(|(y, bar)| {
            let corners = [(0.0, y - BAR_SHARE / 2.0), (bar.1, y + BAR_SHARE / 2.0)];
            Rectangle::new(corners, COLOURS[0].filled())
        }))?;
        Ok(())
    }
}
