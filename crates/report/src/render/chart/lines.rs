//! A chart of lines, with a logarithmic y axis. kuva lays out the axes and draws the lines.

use std::sync::Arc;

use kuva::backend::svg::SvgBackend;
use kuva::plot::LinePlot;
use kuva::plot::line::LineStyle;
use kuva::render::layout::{ComputedLayout, Layout, TickFormat};
use kuva::render::plots::Plot;
use kuva::render::render::{Primitive, render_multiple};
use kuva::render::theme::Theme;

use super::key::Key;
use super::spots::Spots;
use super::{GUIDE_COLOUR, Look, PADDING, Picture, Reading, WIDTH};
use crate::units::{grouped, power_of_ten};

/// The height without the legend.
const HEIGHT: f64 = 440.0;
const TEXT_SIZE: u32 = 14;
const LEGEND_INDENT: f64 = 30.0;
const MARKER_RADIUS: f64 = 3.6;

pub(crate) struct Lines {
    pub title: String,
    /// The whole numbers at which values may have been measured, in order. Every series has an entry for each.
    pub x: Vec<usize>,
    pub x_axis: Axis,
    pub y_label: &'static str,
    /// Names a tick by its power of ten.
    pub y_tick: fn(i32) -> String,
    pub series: Vec<Series>,
    /// Dotted curves to judge the slopes by, each named at its end.
    pub guides: Vec<(&'static str, Vec<(f64, f64)>)>,
}

/// What lies along the x axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axis {
    Size,
    LogSize,
    Depth,
}

/// One solver's line. It is broken wherever a point is missing.
pub(crate) struct Series {
    pub name: String,
    pub look: Look,
    pub points: Vec<Option<Point>>,
}

/// A value above zero.
pub(crate) struct Point {
    pub value: f64,
    /// The least and the most of the values that it is the median of, if they are to be drawn.
    pub range: Option<(f64, f64)>,
    /// The value in words.
    pub shown: String,
}

impl Lines {
    /// The picture, if there is a point to draw.
    pub(crate) fn draw(mut self) -> Option<Picture> {
        self.series.retain(|series| series.points.iter().any(Option::is_some));
        let layout = self.layout()?;
        let placed = ComputedLayout::from_layout(&layout);
        let (mut plots, mut labels) = (Vec::new(), String::new());
        for (name, points) in &self.guides {
            let points: Vec<_> = points.iter().map(|&(x, y)| (x, y.log10())).collect();
            let points = within(&points, layout.x_range, layout.y_range);
            if let [_, .., (x, y)] = points[..] {
                let (x, y) = (placed.map_x(x), placed.map_y(y) - 6.0);
                labels += &format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle">{name}</text>"#);
                plots.push(Plot::Line(
                    LinePlot::new().with_data(points).with_color(GUIDE_COLOUR).with_stroke_width(1.2).with_dotted(),
                ));
            }
        }
        plots.extend(self.series.iter().flat_map(|series| self.stretches(series)));
        if plots.is_empty() {
            // kuva draws axes only round a plot, and lone points make no line.
            let corner = (layout.x_range.0, layout.y_range.0);
            plots.push(Plot::Line(LinePlot::new().with_data([corner, corner]).with_color("none")));
        }
        let mut scene = render_multiple(plots, layout);
        // Nothing needs clipping, and kuva numbers its clips by a global counter, which would change the bytes.
        scene.elements.retain(|element| !matches!(element, Primitive::ClipStart { .. } | Primitive::ClipEnd));
        scene.defs.clear();
        scene.background_color = None;

        let mut spots = Spots::default();
        let markers: String = self.series.iter().map(|series| self.markers(series, &placed, &mut spots)).collect();
        let names: Vec<_> = self.series.iter().map(|series| (series.look.clone(), series.name.clone())).collect();
        let legend = Key::legend(&names, WIDTH - 2.0 * LEGEND_INDENT);
        let body = format!(
            "{}\n{labels}\n{markers}<g class=\"legend\" transform=\"translate({LEGEND_INDENT} {HEIGHT})\">{}</g>\n",
            SvgBackend::new().render_scene(&scene).trim_end(),
            legend.svg
        );
        let readings = self.readings(&placed);
        Some(Picture { title: self.title, height: HEIGHT + legend.size.1 + PADDING, body, readings })
    }

    /// Where a value of x lies along the axis.
    fn along(&self, x: usize) -> f64 {
        if self.x_axis == Axis::LogSize { (x as f64).log10() } else { x as f64 }
    }

    fn points<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = (f64, &'a Point)> {
        self.x.iter().zip(&series.points).filter_map(|(&x, point)| Some((self.along(x), point.as_ref()?)))
    }

    /// A line for each run of points that has no gap.
    fn stretches(&self, Series { look, points, .. }: &Series) -> Vec<Plot> {
        let at = |(&x, point): (&usize, &Option<Point>)| Some((self.along(x), point.as_ref()?.value.log10()));
        let points: Vec<_> = self.x.iter().zip(points).map(at).collect();
        let line = |stretch: &[Option<(f64, f64)>]| {
            let style = look.dashes.map_or(LineStyle::Solid, |dashes| LineStyle::Custom(dashes.into()));
            let line = LinePlot::new().with_data(stretch.iter().flatten().copied()).with_line_style(style);
            Plot::Line(line.with_color(&look.colour).with_stroke_width(2.0))
        };
        points.split(Option::is_none).filter(|stretch| stretch.len() > 1).map(line).collect()
    }

    fn markers(&self, series: &Series, placed: &ComputedLayout, spots: &mut Spots) -> String {
        let marker = |(x, point): (f64, &Point)| {
            let (x, y) = (placed.map_x(x), |value: f64| placed.map_y(value.log10()));
            let whisker = point.range.map(|(least, most)| {
                let (least, most, colour) = (y(least), y(most), &series.look.colour);
                format!(
                    r#"<path d="M{:.1},{least:.1}h4m-2,0V{most:.1}m-2,0h4" stroke="{colour}" opacity="0.6"/>"#,
                    x - 2.0
                )
            });
            whisker.unwrap_or_default() + &series.look.marker(spots.take_near((x, y(point.value))), MARKER_RADIUS)
        };
        format!("<g class=\"series\">{}</g>\n", self.points(series).map(marker).collect::<String>())
    }

    /// A strip for each x, which reaches half-way to its neighbours, and holds every series' value there.
    fn readings(&self, placed: &ComputedLayout) -> Vec<Reading> {
        let values = |index: usize| -> Vec<(Look, String)> {
            let value = |series: &Series| {
                Some((series.look.clone(), format!("{}: {}", series.name, series.points[index].as_ref()?.shown)))
            };
            self.series.iter().filter_map(value).collect()
        };
        let strips: Vec<_> =
            (0..self.x.len()).map(|index| (self.x[index], values(index))).filter(|strip| !strip.1.is_empty()).collect();
        let middles = strips.windows(2).map(|pair| placed.map_x((self.along(pair[0].0) + self.along(pair[1].0)) / 2.0));
        let edges: Vec<f64> =
            [placed.margin_left].into_iter().chain(middles).chain([WIDTH - placed.margin_right]).collect();
        let name = if self.x_axis == Axis::Depth { "depth" } else { "n =" };
        let reading = |((x, values), edges): ((usize, _), &[f64])| Reading {
            corner: (edges[0], placed.margin_top),
            size: (edges[1] - edges[0], HEIGHT - placed.margin_top - placed.margin_bottom),
            heading: format!("{name} {}", grouped(x as u128)),
            values,
        };
        strips.into_iter().zip(edges.windows(2)).map(reading).collect()
    }

    fn layout(&self) -> Option<Layout> {
        let points = || self.series.iter().flat_map(|series| self.points(series));
        let (left, right) = match extent(points().map(|(x, _)| x))? {
            // Only powers of ten have ticks.
            (left, right) if self.x_axis == Axis::LogSize && right - left < 1.0 => (left.floor(), right.ceil()),
            ends => ends,
        };
        let ends = points().flat_map(|(_, point)| <[f64; 2]>::from(point.range.unwrap_or((point.value, point.value))));
        let (low, high) = extent(ends.map(f64::log10))?;
        let step = ((high - low) / 10.0).ceil().max(1.0);
        let powers = |show: fn(i32) -> String| TickFormat::Custom(Arc::new(move |power| show(power.round() as i32)));
        let (x_label, x_format, room) = match self.x_axis {
            Axis::Size => ("n", TickFormat::Integer, 0.5),
            Axis::LogSize => ("n (log scale)", powers(power_of_ten), 0.2),
            Axis::Depth => ("depth: queens placed", TickFormat::Integer, 0.5),
        };
        let (x, y) = ((left - room, right + room), ((low / step).floor() * step, (high / step + 0.2).ceil() * step));
        let theme = Theme {
            text_color: "currentColor".into(),
            axis_color: GUIDE_COLOUR.into(),
            tick_color: GUIDE_COLOUR.into(),
            grid_color: "rgba(128, 136, 145, 0.22)".into(),
            ..Theme::light()
        };
        // The blank subtitle leaves room for the guides' names.
        let layout = Layout::new(x, y)
            .with_theme(theme)
            .with_font_family("system-ui, sans-serif")
            .with_title(&self.title)
            .with_subtitle(" ")
            .with_width(WIDTH)
            .with_height(HEIGHT)
            .with_title_size(TEXT_SIZE + 3)
            .with_label_size(TEXT_SIZE)
            .with_tick_size(TEXT_SIZE)
            .with_x_axis_min(x.0)
            .with_x_axis_max(x.1)
            .with_y_axis_min(y.0)
            .with_y_axis_max(y.1)
            .with_x_tick_step(((right - left) / 11.0).log2().ceil().max(0.0).exp2())
            .with_x_tick_format(x_format)
            .with_y_tick_step(step)
            .with_y_tick_format(powers(self.y_tick))
            .with_x_label(x_label)
            .with_y_label(self.y_label);
        Some(layout)
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

/// The part of a rising curve that lies inside the axes.
fn within(points: &[(f64, f64)], (left, right): (f64, f64), (bottom, top): (f64, f64)) -> Vec<(f64, f64)> {
    let points: Vec<(f64, f64)> = points.iter().copied().filter(|point| (left..=right).contains(&point.0)).collect();
    let mut inside = Vec::new();
    for pair in points.windows(2).filter(|pair| pair[1].1 >= bottom && pair[0].1 <= top) {
        let slope = (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0);
        inside.extend(pair.iter().map(|&(x, y)| match y.clamp(bottom, top) {
            edge if edge != y => (x + (edge - y) / slope, edge),
            _ => (x, y),
        }));
    }
    inside.dedup();
    inside
}
