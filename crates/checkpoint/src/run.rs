//! Gathers the files of one run, says which shards are left, and adds them up.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use queens_core::Plan;

use crate::contents::Contents;
use crate::{Error, Fault, Header, Record, ShardList, record};

/// One shard's file, as it was when read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Part {
    /// The file.
    pub path: PathBuf,
    /// What it counts.
    pub header: Header,
    /// Its sound records, in order, with no unit twice.
    pub records: Vec<Record>,
    /// How many lines were passed over.
    pub damaged_lines: u64,
}

impl Part {
    /// How many of its shard's units are counted.
    pub fn done(&self) -> u64 {
        self.records.iter().map(Record::size).sum()
    }

    /// Whether all of them are.
    pub fn is_finished(&self) -> bool {
        self.done() == self.header.shard_units()
    }

    /// What all the shards of one run have in common.
    fn run(&self) -> (usize, u32, u64, u64) {
        (self.header.n, self.header.shard.of(), self.header.units, self.header.fingerprint)
    }
}

/// Some or all of the shards of one count, each once.
#[derive(Debug)]
pub struct Run {
    /// In order of shard, and never empty.
    parts: Vec<Part>,
    empty_files: Vec<PathBuf>,
}

impl Run {
    /// Reads files in any order. It takes no lock, so they may still be growing.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let (mut parts, mut empty_files, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            match File::open(path).map_err(Fault::Read).and_then(Contents::read) {
                Ok(Some(Contents { header, records, damaged_lines })) => {
                    parts.push(Part { path: path.clone(), header, records, damaged_lines });
                }
                Ok(None) => empty_files.push(path.clone()),
                Err(fault @ Fault::Disagreement(_)) => return Err(fault.at(path)),
                Err(fault) => problems.push(fault.at(path).to_string()),
            }
        }
        problems.extend(remove_foreign(&mut parts));
        parts.sort_by_key(|part| part.header.shard.number());
        for pair in parts.windows(2).filter(|pair| pair[0].header == pair[1].header) {
            let (shard, one, other) = (pair[0].header.shard, pair[0].path.display(), pair[1].path.display());
            problems.push(format!("shard {shard} is doubled: it is in {one} and in {other}; leave one out"));
        }

        if parts.is_empty() {
            return Err(if problems.is_empty() { Error::NothingSaved } else { Error::NotOneRun(problems) });
        }
        let run = Self { parts, empty_files };
        if problems.is_empty() { Ok(run) } else { Err(Error::NotOneRun([problems, run.shortfalls()].concat())) }
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.parts[0].header.n
    }

    /// Into how many shards the run is divided.
    pub fn shards(&self) -> u32 {
        self.parts[0].header.shard.of()
    }

    /// How many units the whole run has.
    pub fn units(&self) -> u64 {
        self.parts[0].header.units
    }

    /// How many of them these files hold.
    pub fn done(&self) -> u64 {
        self.parts.iter().map(Part::done).sum()
    }

    /// The files that have a header, in order of shard.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The files that hold nothing, as a task's does if it is killed as it starts.
    pub fn empty_files(&self) -> &[PathBuf] {
        &self.empty_files
    }

    /// The shards that are missing or unfinished.
    pub fn left(&self) -> ShardList {
        self.shards_without(Part::is_finished)
    }

    /// A line that names the missing shards, if there are any, and one for each unfinished shard.
    pub fn shortfalls(&self) -> Vec<String> {
        let (missing, shards) = (self.shards_without(|_| true), self.shards());
        let missing = match missing.len() {
            0 => None,
            1 => Some(format!("shard {missing}/{shards} is missing")),
            _ => Some(format!("shards {missing} of {shards} are missing")),
        };
        let unfinished = self.parts.iter().filter(|part| !part.is_finished()).map(|part| {
            let (shard, path) = (part.header.shard, part.path.display());
            format!(
                "shard {shard} is unfinished: {path} has {} of its {} units",
                part.done(),
                part.header.shard_units()
            )
        });
        missing.into_iter().chain(unfinished).collect()
    }

    /// The answer, or `None` while any shard is left. Files that `plan` did not write are refused.
    pub fn solutions(&self, plan: &dyn Plan) -> Result<Option<u128>, Error> {
        let Part { path, header, .. } = &self.parts[0];
        if *header != Header::new(header.n, header.shard, plan) {
            return Err(Fault::OtherDivision.at(path));
        }
        let records = self.parts.iter().flat_map(|part| &part.records);
        self.left().is_empty().then(|| record::total(records, plan)).transpose()
    }

    fn shards_without(&self, such: impl Fn(&Part) -> bool) -> ShardList {
        let numbers = self.parts.iter().filter(|part| such(part)).map(|part| part.header.shard.number());
        ShardList::all_but(numbers, self.shards())
    }
}

/// Keeps the run that most files belong to, or on a tie the first, and names the other files.
fn remove_foreign(parts: &mut Vec<Part>) -> Vec<String> {
    let mut files = BTreeMap::new();
    parts.iter().for_each(|part| *files.entry(part.run()).or_insert(0) += 1);
    let Some(model) = parts.iter().rev().max_by_key(|part| files[&part.run()]) else { return Vec::new() };
    let (run, header, path) = (model.run(), model.header, model.path.clone());
    let name = |foreign: Part| {
        let (theirs, alike) = (foreign.header, foreign.header.n == header.n && foreign.run().1 == header.shard.of());
        let how = if alike { ", under another fingerprint" } else { "" };
        let (foreign, path) = (foreign.path.display(), path.display());
        format!("{foreign} is foreign: it holds {theirs}{how}, but {path} holds {header}; leave it out")
    };
    parts.extract_if(.., |part| part.run() != run).map(name).collect()
}
