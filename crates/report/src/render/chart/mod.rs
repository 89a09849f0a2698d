//! Draws a chart as an SVG that scales, follows light and dark mode, and prints in light colours.
//!
//! Each chart paints its own background, so it is legible on any page. Over it lie *readings*: areas that show their
//! exact values when they are hovered over, focused or tapped. Styles alone do that, so no script is needed.

mod bars;
mod key;
mod lines;
mod look;
mod spots;

use askama::filters::{Html, escape};
pub(super) use bars::{Bar, Bars, Group};
pub(super) use lines::{Axis, Lines, Point, Series};
pub(super) use look::{Look, Looks};

use self::key::Key;

/// Small, so that the text is still legible when a phone shrinks it.
const WIDTH: f64 = 520.0;
const PADDING: f64 = 8.0;
const GUIDE_COLOUR: &str = "#808891";
/// The class of every plot, by which its file is told from a user's own.
pub(super) const MARK: &str = "queens-plot";
const STYLE: &str = include_str!("../../../templates/plot.css");

/// A chart that has been drawn.
pub(super) struct Picture {
    pub title: String,
    height: f64,
    /// Its SVG elements.
    body: String,
    readings: Vec<Reading>,
}

/// A rectangle of a chart, and the values that lie in it.
struct Reading {
    corner: (f64, f64),
    size: (f64, f64),
    heading: String,
    values: Vec<(Look, String)>,
}

impl Picture {
    pub(super) fn svg(&self) -> String {
        let panels: Vec<Key> = self.readings.iter().map(|one| Key::panel(&one.heading, &one.values)).collect();
        let height = panels.iter().map(|panel| panel.size.1 + 2.0 * PADDING).fold(self.height, f64::max).ceil();
        let readings: String = self.readings.iter().zip(&panels).map(|(one, panel)| one.svg(panel, height)).collect();
        let (title, body) = (text(&self.title), &self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"{MARK}\" role=\"group\" aria-label=\"{title}\" \
             width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"system-ui, sans-serif\" font-size=\"13\" fill=\"currentColor\">\n<style>\n{STYLE}</style>\n\
             <g role=\"img\"><title>{title}</title>\n\
             <rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>\n{body}</g>\n{readings}</svg>\n"
        )
    }
}

impl Reading {
    /// The panel goes beside the area, or else below or above it, and stays inside a picture of this height.
    fn svg(&self, panel: &Key, height: f64) -> String {
        let ((left, top), (wide, tall)) = (self.corner, self.size);
        let last = (WIDTH - PADDING - panel.size.0, height - PADDING - panel.size.1);
        let (x, y) = if wide > WIDTH / 2.0 && tall < height / 2.0 {
            (last.0 / 2.0, if top + tall <= last.1 { top + tall } else { top - panel.size.1 })
        } else {
            (if left + wide / 2.0 < WIDTH / 2.0 { left + wide } else { left - panel.size.0 }, top)
        };
        let (x, y) = (x.min(last.0).max(PADDING), y.min(last.1).max(PADDING));
        let values: Vec<&str> = self.values.iter().map(|(_, value)| value.as_str()).collect();
        format!(
            "<g class=\"reading\" role=\"note\" tabindex=\"0\" aria-label=\"{}\">\
             <rect class=\"area\" x=\"{left:.1}\" y=\"{top:.1}\" width=\"{wide:.1}\" height=\"{tall:.1}\" fill-opacity=\"0\"/>\
             <g class=\"panel\" display=\"none\" transform=\"translate({x:.1} {y:.1})\">\
             <rect class=\"paper\" width=\"{:.1}\" height=\"{:.1}\" rx=\"4\" stroke=\"{GUIDE_COLOUR}\"/>{}</g></g>\n",
            text(&format!("{}. {}", self.heading, values.join("; "))),
            panel.size.0,
            panel.size.1,
            panel.svg
        )
    }
}

/// Text, as it may stand in an element or an attribute.
fn text(plain: &str) -> String {
    let Ok(escaped) = escape(plain, Html);
    escaped.to_string()
}
