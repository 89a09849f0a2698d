//! A trace as JSON, for other programs.

use std::io::{self, Write};

use serde::Serialize;

use crate::Trace;
use crate::trace::Kind;

/// Raised when a field changes its meaning or goes away.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    n: usize,
    strategy: &'static str,
    piece: &'static str,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    event: Kind,
    row: Option<usize>,
    col: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<&'a [u8]>,
}

impl Trace {
    /// Writes every event, removals included, as one line of JSON.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let steps = self.entries.iter().map(|entry| {
            let (row, col) = entry.square.unzip();
            Step { event: entry.kind, row, col, columns: entry.columns.as_deref() }
        });
        let document = Document {
            version: VERSION,
            n: self.job.n,
            strategy: self.about.name,
            piece: self.job.piece.name(),
            steps: steps.collect(),
        };
        serde_json::to_writer(&mut *out, &document)?;
        writeln!(out)
    }
}
