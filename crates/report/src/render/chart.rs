//! Draws a chart with kuva, as an SVG that scales and follows light and dark mode.
//!
//! Each chart paints its own background, so it is legible on any page. Series differ in marker as well as colour.

use std::sync::Arc;

use askama::filters::{Html, escape};
use kuva::backend::svg::SvgBackend;
use kuva::plot::legend::{LegendEntry, LegendPosition, LegendShape};
use kuva::plot::scatter::MarkerShape;
use kuva::plot::{BarPlot, LinePlot, ScatterPlot};
use kuva::render::layout::{ComputedLayout, Layout, TickFormat};
use kuva::render::plots::Plot;
use kuva::render::render::{Primitive, Scene, TextAnchor, render_multiple};
use kuva::render::theme::Theme;

/// Small, so that the text is still legible when a phone shrinks it.
const SIZE: (f64, f64) = (520.0, 440.0);
const LEAST_PLOT_HEIGHT: f64 = 280.0;
const TEXT_SIZE: u32 = 14;
const LONGEST_LABEL: usize = 32;
const GUIDE_COLOUR: &str = "#808891";
/// After Okabe and Ito's colours for colour-blind readers, moved to tones that stand out on both backgrounds.
const COLOURS: [&str; 7] = ["#d55e00", "#c98f00", "#009e73", "#cc79a7", "#2f7fe0", "#8f6fd8", "#2aa5c4"];
const MARKERS: [MarkerShape; 7] = {
    use MarkerShape::{Circle, Cross, Diamond, Plus, Square, Triangle, TriangleDown};
    [Cross, Square, Triangle, Diamond, Circle, Plus, TriangleDown]
};
/// The class of every plot, by which its file is told from a user's own.
pub(super) const MARK: &str = "queens-plot";
const STYLE: &str = ".queens-plot{color:#1f2328}.queens-plot .paper{fill:#fff}\
    @media (prefers-color-scheme:dark){.queens-plot{color:#e6edf3}.queens-plot .paper{fill:#0d1117}}";

/// One solver's line. `rank` is the solver's place in the report, which decides its colour and marker.
pub(super) struct Series {
    pub name: String,
    pub rank: usize,
    pub points: Vec<(f64, f64)>,
}

/// How values are laid along the y axis.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    Linear(fn(f64) -> String),
    /// With a tick at powers of ten, which are labelled by their exponent.
    Log(fn(i32) -> String),
}

pub(super) struct Lines {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub scale: Scale,
    pub series: Vec<Series>,
    /// Dashed curves to judge the slopes by, each named at its end.
    pub guides: Vec<(String, Vec<(f64, f64)>)>,
}

impl Lines {
    /// The SVG, if there is a point to draw.
    pub(super) fn draw(mut self) -> Option<String> {
        self.series.retain(|series| !series.points.is_empty());
        if let Scale::Log(_) = self.scale {
            let lines = self.series.iter_mut().map(|series| &mut series.points);
            let lines = lines.chain(self.guides.iter_mut().map(|guide| &mut guide.1));
            lines.flatten().for_each(|point| point.1 = point.1.log10());
        }
        let layout = self.layout()?;
        let (mut plots, mut labels) = (Vec::new(), Vec::new());
        for (name, points) in &self.guides {
            let points = within(points, layout.x_range, layout.y_range);
            if let [_, .., end] = points[..] {
                labels.push((end, name));
                plots.push(Plot::Line(LinePlot::new().with_data(points).with_color(GUIDE_COLOUR).with_dashed()));
            }
        }
        for Series { rank, points, .. } in &self.series {
            let line = LinePlot::new().with_data(points.clone()).with_color(colour(*rank)).with_stroke_width(2.0);
            // A line that a later one covers keeps markers large enough to show from behind.
            let covers = |later: &Series| later.rank > *rank && points.iter().all(|at| later.points.contains(at));
            let size = if self.series.iter().any(covers) { 6.0 } else { 4.0 };
            let dots = ScatterPlot::new().with_data(points.clone()).with_color(colour(*rank));
            plots.extend([Plot::Line(line), Plot::Scatter(dots.with_marker(marker(*rank)).with_size(size))]);
        }
        let placed = ComputedLayout::from_layout(&layout);
        let mut scene = render_multiple(plots, layout);
        for ((x, y), name) in labels {
            scene.add(label(name, placed.map_x(x), placed.map_y(y) - 6.0, TextAnchor::Middle));
        }
        Some(svg(scene, &self.title))
    }

    fn layout(&self) -> Option<Layout> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (left, right) = extent(points().map(|point| point.0))?;
        let (low, high) = extent(points().map(|point| point.1))?;
        let (step, format) = match self.scale {
            Scale::Linear(show) => (round_step(high / 6.0, 0.5), TickFormat::Custom(Arc::new(show))),
            Scale::Log(show) => {
                let show = move |exponent: f64| show(exponent.round() as i32);
                (((high - low) / 10.0).ceil().max(1.0), TickFormat::Custom(Arc::new(show)))
            }
        };
        let bottom = if matches!(self.scale, Scale::Linear(_)) { 0.0 } else { (low / step).floor() * step };
        let (x, y) = ((left - 0.5, right + 0.5), (bottom, (high / step + 0.2).ceil() * step));
        let legend = self.series.iter().map(|series| LegendEntry {
            label: literal(&series.name),
            color: colour(series.rank),
            shape: LegendShape::Marker(marker(series.rank)),
            dasharray: None,
        });
        let layout = styled(Layout::new(x, y), &self.title)
            .with_x_axis_min(x.0)
            .with_x_axis_max(x.1)
            .with_y_axis_min(y.0)
            .with_y_axis_max(y.1)
            .with_x_tick_step(round_step((right - left) / 11.0, 1.0))
            .with_x_tick_format(TickFormat::Integer)
            .with_y_tick_step(step)
            .with_y_tick_format(format)
            .with_x_label(self.x_label)
            .with_y_label(self.y_label)
            .with_legend_entries(legend.collect())
            .with_legend_position(LegendPosition::OutsideBottomColumns)
            .with_legend_box(false);
        // The legend takes its room from the plot, so a long one makes the picture taller.
        let margins = ComputedLayout::from_layout(&layout);
        Some(layout.with_height(SIZE.1.max(margins.margin_top + LEAST_PLOT_HEIGHT + margins.margin_bottom)))
    }
}

/// One bar, with its value in words.
pub(super) struct Bar {
    pub name: String,
    pub rank: usize,
    pub value: f64,
    pub shown: String,
}

/// The SVG of a bar chart, if there is a bar to draw.
pub(super) fn bars(title: &str, y_label: &str, bars: &[Bar]) -> Option<String> {
    let (_, high) = extent(bars.iter().map(|bar| bar.value))?;
    let plot =
        BarPlot::new().with_colored_bars(bars.iter().map(|bar| (literal(&bar.name), bar.value, colour(bar.rank))));
    let plots = vec![Plot::Bar(plot.with_width(0.5))];
    let layout = styled(Layout::auto_from_plots(&plots), title);
    let layout = layout.with_y_label(y_label).with_y_axis_min(0.0).with_y_axis_max(high * 1.15);
    let placed = ComputedLayout::from_layout(&layout);
    let mut scene = render_multiple(plots, layout);
    for (position, bar) in (1..).zip(bars) {
        scene.add(label(&bar.shown, placed.map_x(position.into()), placed.map_y(bar.value) - 8.0, TextAnchor::Middle));
    }
    Some(svg(scene, title))
}

fn colour(rank: usize) -> String {
    // Past the list, hues go round by the golden angle, which keeps neighbours apart.
    COLOURS.get(rank).map_or_else(|| format!("hsl({}, 55%, 50%)", rank * 137 % 360), |&colour| colour.into())
}

fn marker(rank: usize) -> MarkerShape {
    MARKERS[rank % MARKERS.len()]
}

fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

/// The first of `smallest`, twice that, four times that … to reach `rough`.
fn round_step(rough: f64, smallest: f64) -> f64 {
    smallest * (rough / smallest).log2().ceil().max(0.0).exp2()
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

/// Shortens a name to fit, and keeps kuva from reading `$…$` as mathematics.
fn literal(text: &str) -> String {
    let more = if text.chars().count() > LONGEST_LABEL { "…" } else { "" };
    text.chars().take(LONGEST_LABEL).collect::<String>().replace('$', "\\$") + more
}

fn label(text: &str, x: f64, y: f64, anchor: TextAnchor) -> Primitive {
    Primitive::Text { x, y, content: text.into(), size: TEXT_SIZE, anchor, rotate: None, bold: false, color: None }
}

fn styled(layout: Layout, title: &str) -> Layout {
    let theme = Theme {
        text_color: "currentColor".into(),
        axis_color: GUIDE_COLOUR.into(),
        tick_color: GUIDE_COLOUR.into(),
        grid_color: "rgba(128, 136, 145, 0.22)".into(),
        ..Theme::light()
    };
    // The blank subtitle leaves room for the guides' names.
    layout
        .with_theme(theme)
        .with_font_family("system-ui, sans-serif")
        .with_title(title)
        .with_subtitle(" ")
        .with_width(SIZE.0)
        .with_height(SIZE.1)
        .with_title_size(TEXT_SIZE + 3)
        .with_label_size(TEXT_SIZE)
        .with_tick_size(TEXT_SIZE)
        .with_body_size(TEXT_SIZE)
}

fn svg(mut scene: Scene, title: &str) -> String {
    // Nothing needs clipping, and kuva numbers its clips by a global counter, which would change the bytes.
    scene.elements.retain(|element| !matches!(element, Primitive::ClipStart { .. } | Primitive::ClipEnd));
    scene.defs.clear();
    scene.background_color = None;
    let (width, height, Ok(title)) = (scene.width.ceil(), scene.height.ceil(), escape(title, Html));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"{MARK}\" role=\"img\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>\n{}\n</svg>\n",
        SvgBackend::new().render_scene(&scene).trim_end()
    )
}
