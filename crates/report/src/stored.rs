//! Reads and writes `results.json`, and refuses one that could not have been measured.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use queens_core::{MAX_N, Puzzle};
use serde::{Deserialize, Serialize};

use crate::first::{First, Search};
use crate::results::{Count, Kind, Own, Row, Solver, Status};
use crate::{Error, Results};

pub(crate) const FILE_NAME: &str = "results.json";
const FORMAT: &str = "queens report";
/// The format as the file has it. Without its quotes, a user's own JSON that speaks of a report would pass for one.
pub(crate) const MARK: &str = "\"queens report\"";
const VERSION: u64 = 1;
/// A few hundred times the size of a real file.
const MOST_BYTES: u64 = 16 << 20;
/// From a picosecond to three centuries. Ratios of such times are always finite.
const SECONDS: std::ops::RangeInclusive<f64> = 1e-12..=1e10;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

impl Results {
    /// Reads a results file, or the one in a report's folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let path = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
        let mut text = String::new();
        File::open(&path)
            .map(|file| {
                DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(file)
            })
            .and_then(|decoded| decoded.take(MOST_BYTES + 1).read_to_string(&mut text))
            .map_err(|error| Error::Read(path.clone(), error))?;
        let damaged = |reason: String| Error::Damaged(path.clone(), reason);
        if text.len() as u64 > MOST_BYTES {
            return Err(damaged(format!("it is larger than {} MB", MOST_BYTES >> 20)));
        }
        // The header is read by itself, since a later version may lay out all the rest differently.
        match serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))? {
            Header { format, .. } if format != FORMAT => return Err(damaged(format!("its format is {format:?}"))),
            Header { version: VERSION, .. } => {}
            Header { version: 0, .. } => return Err(damaged("there is no version 0".into())),
            Header { version, .. } => return Err(Error::Newer(path, version)),
        }
        let mut results: Self = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        results.validate().map_err(damaged)?;
        // A file's word that a row is ok does not earn a wrong count a time.
        let question = results.run.question;
        let differs =
            |row: &Row| row.solutions.zip(question.published(row.n)).is_some_and(|(ours, right)| ours.0 != right);
        for row in results.rows.iter_mut().filter(|row| !row.is_wrong() && differs(row)) {
            let Row { strategy, n, threads, kernel, solutions, .. } = std::mem::take(row);
            *row = Row { strategy, n, threads, kernel, solutions, status: Status::Wrong, ..Row::default() };
        }
        results.sort();
        Ok(results)
    }

    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Stored<'a> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            results: &'a Results,
        }
        let stored = Stored { header: Header { format: FORMAT.into(), version: VERSION }, results: self };
        serde_json::to_string_pretty(&stored).expect("results hold only strings, numbers and lists") + "\n"
    }

    /// Puts the strategies before the peers, and the rows in order of solver, size and threads.
    pub(crate) fn sort(&mut self) {
        self.solvers.sort_by_key(Solver::is_peer);
        let solvers = &self.solvers;
        self.rows.sort_by_cached_key(|row| {
            (solvers.iter().position(|solver| solver.name == row.strategy), row.n, row.threads)
        });
        self.first.searches.sort_by_key(|search| search.n);
    }

    fn validate(&self) -> Result<(), String> {
        if !(0.0..=*SECONDS.end()).contains(&self.run.budget_seconds) {
            return Err("its budget is not a length of time".into());
        }
        if self.pace.contains(&0) || !self.crowding.iter().all(|ratio| SECONDS.contains(ratio)) {
            return Err("its pace or its crowding is impossible".into());
        }
        let names = distinct(self.solvers.iter().map(|solver| &solver.name))?;
        for Solver { name, kind } in &self.solvers {
            if matches!(kind, Kind::Peer { start_up_seconds, .. } if !are_times(start_up_seconds)) {
                return Err(format!("the peer {name:?} has an impossible start-up"));
            }
        }
        let mut seen = HashSet::new();
        for (index, row) in self.rows.iter().enumerate() {
            let fault = if !names.contains(&row.strategy) {
                Some("names no solver of the run")
            } else if !seen.insert((&row.strategy, row.n, row.threads, self.other_kernel(row))) {
                Some("repeats an earlier one")
            } else {
                fault_within(row)
            };
            if let Some(fault) = fault {
                return Err(format!("row {} {fault}", index + 1));
            }
        }
        self.first.validate()
    }
}

impl First {
    fn validate(&self) -> Result<(), String> {
        let (names, mut seen) = (distinct(self.finders.iter().map(|finder| &finder.name))?, HashSet::new());
        for (number, Search { strategy, n, status, nodes, seconds, own, .. }) in (1..).zip(&self.searches) {
            let is_peer = self.strategies().all(|finder| finder.name != *strategy);
            let fault = if !names.contains(strategy) || !seen.insert((strategy, n)) {
                "names no finder of the run, or repeats an earlier one"
            } else if !(1..=Puzzle::MAX_N).contains(n) || !are_times(seconds) || !are_nodes(nodes) || !own.is_possible()
            {
                "has an impossible size, time or number of nodes"
            } else if nodes.len() != if is_peer { 0 } else { seconds.len() }
                || seconds.is_empty() == (*status == Status::Ok)
            {
                "has samples that do not agree with each other or with its status"
            } else {
                continue;
            };
            return Err(format!("first solution {number} {fault}"));
        }
        Ok(())
    }
}

fn distinct<'a>(mut names: impl Iterator<Item = &'a String>) -> Result<HashSet<&'a String>, String> {
    let mut seen = HashSet::new();
    match names.find(|&name| !is_name(name) || !seen.insert(name)) {
        Some(name) => Err(format!("the name {name:?} is blank, not plain text, or used twice")),
        None => Ok(seen),
    }
}

fn are_times(samples: &[f64]) -> bool {
    samples.iter().all(|seconds| SECONDS.contains(seconds))
}

fn are_nodes(samples: &[Count]) -> bool {
    samples.iter().all(|nodes| nodes.0 > 0)
}

impl Own {
    fn is_possible(&self) -> bool {
        are_times(&self.seconds) && are_nodes(&self.nodes)
    }
}

fn fault_within(row: &Row) -> Option<&'static str> {
    let is_ok = row.status == Status::Ok;
    if row.n > MAX_N || row.nodes_by_depth.len() > MAX_N || row.threads == 0 {
        Some("has an impossible size, depth or number of threads")
    } else if !row.kernel.as_deref().is_none_or(is_name) {
        Some("has a kernel whose name is not plain text")
    } else if !are_times(&row.seconds) || !row.own.is_possible() {
        Some("has an impossible time")
    } else if is_ok && (row.seconds.is_empty() || row.solutions.is_none()) {
        Some("is marked ok, but lacks its times or its count")
    } else if !is_ok && !row.seconds.is_empty() {
        Some("has times, but is not marked ok")
    } else {
        None
    }
}

/// Whether text can stand as a name in every format: on one line, and with nothing that XML forbids.
pub(crate) fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && !text.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
}
