//! Puts traces, the player and its styles into one HTML file.

use std::io::{self, Write};

use askama::Template;
use queens_core::{Piece, Strategy};

use crate::reel::Reel;
use crate::{Error, Trace};

/// The player's modules, each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("../page/dom.js"),
    include_str!("../page/timeline.js"),
    include_str!("../page/narration.js"),
    include_str!("../page/board.js"),
    include_str!("../page/tree.js"),
    include_str!("../page/gallery.js"),
    include_str!("../page/lane.js"),
    include_str!("../page/player.js"),
    include_str!("../page/main.js"),
];

/// The step viewer for one board.
#[derive(Clone, Debug)]
pub struct Page {
    n: usize,
    piece: Piece,
    traces: Vec<Trace>,
    left_out: Vec<(&'static str, usize)>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Html<'a> {
    page: &'a Page,
    style: &'static str,
    script: String,
    reels: String,
}

impl Page {
    /// Traces each of `strategies` that fits at this size. If none does, the error is about the one that gets furthest.
    pub fn record(strategies: &[&dyn Strategy], n: usize, piece: Piece) -> Result<Self, Error> {
        let (mut traces, mut left_out) = (Vec::new(), Vec::new());
        for &strategy in strategies {
            match Trace::record(strategy, n, piece) {
                Ok(trace) => traces.push(trace),
                Err(Error::TooLong { strategy, largest, .. }) => left_out.push((strategy, largest)),
                Err(error) => return Err(error),
            }
        }
        if traces.is_empty() {
            let furthest = left_out.into_iter().max_by_key(|&(_, largest)| largest);
            return Err(furthest.map_or(Error::NoStrategy, |(strategy, largest)| Error::TooLong {
                strategy,
                n,
                largest,
            }));
        }
        Ok(Self { n, piece, traces, left_out })
    }

    /// The strategies that take too many steps, each with the largest size at which it does not.
    pub fn left_out(&self) -> &[(&'static str, usize)] {
        &self.left_out
    }

    /// Writes the whole page. It loads nothing else.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let reels: Vec<Reel> = self.traces.iter().map(Reel::new).collect();
        // `<` can stand only inside a JSON string, where this escape keeps it from closing the script element.
        let reels = serde_json::to_string(&reels)?.replace('<', "\\u003c");
        let html = Html { page: self, style: include_str!("../page/style.css"), script: script(), reels };
        // Rendered first, so that a failed write keeps its own cause.
        writeln!(out, "{}", html.render().map_err(io::Error::other)?)
    }
}

/// Joins the modules into one. They then share a scope, so their imports are dropped and their names must differ.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
}
