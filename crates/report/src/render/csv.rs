//! `results.csv`: a line for each row, for spreadsheets and scripts.

use serde::Serialize;

use crate::Results;
use crate::results::{Count, Status};

/// How the heading starts.
pub(super) const MARK: &str = "strategy,n,threads,solutions,nodes,seconds,checks,spread";

#[derive(Serialize)]
struct Line<'a> {
    strategy: String,
    n: usize,
    threads: usize,
    solutions: Option<Count>,
    nodes: Option<Count>,
    seconds: Option<f64>,
    checks: Option<Count>,
    spread: Option<f64>,
    samples: usize,
    kernel: Option<String>,
    status: &'a Status,
}

pub(super) fn render(results: &Results) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in &results.rows {
        let line = Line {
            strategy: as_text(&row.strategy),
            n: row.n,
            threads: row.threads,
            solutions: row.solutions,
            nodes: row.nodes,
            seconds: row.median(),
            checks: row.checks,
            spread: row.timing().and_then(|timing| timing.spread()).map(|spread| (spread * 1e4).round() / 1e4),
            samples: row.seconds.len(),
            kernel: row.kernel.as_deref().map(as_text),
            status: &row.status,
        };
        writer.serialize(line).expect("a flat record can be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into_owned()
}

/// Puts an apostrophe before a name that a spreadsheet would take for a formula.
fn as_text(name: &str) -> String {
    format!("{}{name}", if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}
