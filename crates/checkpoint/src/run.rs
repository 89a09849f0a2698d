//! Gathers the files of one run, says which shards are left, and adds them up.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use queens_core::{Job, Kernel, Plan, Strategy};
use queens_run::{Control, Progress};
use walkdir::WalkDir;

use crate::contents::Contents;
use crate::division::Divisions;
use crate::{Checkpoint, Error, Fault, Header, Record, ShardList, record, total};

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
    /// The numbers of its lines that are torn or damaged, counted from 1.
    pub damaged_lines: Vec<u64>,
}

impl Part {
    /// How many of its shard's units are counted.
    pub fn done(&self) -> u64 {
        record::size(&self.records)
    }

    /// Whether all of them are.
    pub fn is_finished(&self) -> bool {
        self.done() == self.header.shard_units()
    }

    /// What all the shards of one run have in common.
    fn run(&self) -> (Job, u32, u64, u64) {
        (self.header.job, self.header.shard.of(), self.header.units, self.header.fingerprint)
    }
}

/// Some or all of the shards of one count, each once.
#[derive(Debug)]
pub struct Run {
    /// In order of shard, and never empty.
    parts: Vec<Part>,
    /// The files whose headers cannot be read. Their shards count as not started.
    pub(crate) headless: Vec<PathBuf>,
    pub(crate) strategy: &'static dyn Strategy,
}

impl Run {
    /// Reads files in any order. A folder stands for the `.ckpt` files in it. It takes no lock, so they may still be
    /// growing. `control` is warned of whatever in them is of no use.
    pub fn read(paths: &[impl AsRef<Path>], control: &Control<'_>) -> Result<Self, Error> {
        Self::read_by(&Checkpoint::strategy, &Vec::from_iter(paths.iter().map(AsRef::as_ref)), control)
    }

    /// The same, for any strategy that can save checkpoints, which `strategy` chooses by the files' question.
    #[doc(hidden)]
    pub fn read_by(
        strategy: &dyn Fn(Job) -> &'static dyn Strategy,
        paths: &[&Path],
        control: &Control<'_>,
    ) -> Result<Self, Error> {
        let (mut parts, mut headless, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths.iter().map(|path| checkpoints_at(path, control)).collect::<Result<Vec<_>, _>>()?.concat() {
            match File::open(&path).map_err(Fault::Read).and_then(Contents::read) {
                Ok(Some(contents)) => {
                    contents.warn_of_damage(&path, control);
                    let Contents { header, records, damaged_lines } = contents;
                    parts.push(Part { path, header, records, damaged_lines });
                }
                Ok(None) => control.tell(Progress::Warning(&format!("{} is empty", path.display()))),
                Err(Fault::DamagedHeader) => headless.push(path),
                Err(fault @ Fault::Disagreement(_)) => return Err(fault.at(&path)),
                Err(fault) => problems.push(fault.at(&path).to_string()),
            }
        }
        problems.extend(remove_foreign(&mut parts));
        parts.sort_by_key(|part| part.header.shard.number());
        for pair in parts.windows(2).filter(|pair| pair[0].header == pair[1].header) {
            let (shard, one, other) = (pair[0].header.shard, pair[0].path.display(), pair[1].path.display());
            problems.push(format!("shard {shard} is doubled: it is in {one} and in {other}; leave one out"));
        }

        let damage = headless.iter().map(|path| Fault::DamagedHeader.at(path).to_string());
        if parts.is_empty() {
            problems.extend(damage);
            return Err(if problems.is_empty() { Error::NothingSaved } else { Error::NotOneRun(problems) });
        }
        damage.for_each(|warning| control.tell(Progress::Warning(&warning)));
        let run = Self { strategy: strategy(parts[0].header.job), parts, headless };
        if !problems.is_empty() {
            return Err(Error::NotOneRun([problems, run.shortfalls()].concat()));
        }
        run.plan(Kernel::best())?;
        Ok(run)
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.job().n
    }

    /// The question that the files answer.
    pub fn job(&self) -> Job {
        self.parts[0].header.job
    }

    /// Into how many shards the run is divided.
    pub fn shards(&self) -> u32 {
        self.parts[0].header.shard.of()
    }

    /// How many units of work the whole run has.
    pub fn units(&self) -> u64 {
        self.parts[0].header.units
    }

    /// How many of them these files hold.
    pub fn done(&self) -> u64 {
        self.parts.iter().map(Part::done).sum()
    }

    /// How many records they hold.
    pub fn records(&self) -> usize {
        self.parts.iter().map(|part| part.records.len()).sum()
    }

    /// The files that have a header, in order of shard.
    pub fn parts(&self) -> &[Part] {
        &self.parts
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

    /// How much of the run is counted, as a sentence.
    pub fn how_far(&self) -> String {
        // Rounded down, so that only a run with every unit counted shows 100%.
        let percent = (self.done() as f64 * 1e3 / self.units().max(1) as f64).floor() / 10.0;
        format!("{} is {percent:.1}% counted ({} of {} units)", self.job(), self.done(), self.units())
    }

    /// Whether every shard is here, and finished.
    pub fn is_finished(&self) -> bool {
        self.left().is_empty()
    }

    /// The number of solutions, or `None` while any shard is left. A total that is known to be wrong is an error.
    ///
    /// With `distinct` it is the number up to symmetry, for which the symmetric solutions are counted first.
    pub fn solutions(&self, distinct: bool, control: &Control<'_>) -> Result<Option<u128>, Error> {
        self.claimed()?.map(|all| total::answer(self.job().with_distinct(distinct), all, control)).transpose()
    }

    /// The number of solutions that the records add up to, right or wrong.
    pub(crate) fn claimed(&self) -> Result<Option<u128>, Error> {
        let records = self.parts.iter().flat_map(|part| &part.records);
        self.is_finished().then(|| total::claimed(records, &*self.plan(Kernel::best())?)).transpose()
    }

    /// The plan that the headers name, on `kernel`.
    pub(crate) fn plan(&self, kernel: Kernel) -> Result<Box<dyn Plan>, Error> {
        let Part { path, header, .. } = &self.parts[0];
        let divisions = Divisions::of(self.strategy, header.job.with_kernel(kernel), header.shard)?;
        divisions.plan_for(*header).ok_or_else(|| Fault::OtherDivision.at(path))
    }

    fn shards_without(&self, such: impl Fn(&Part) -> bool) -> ShardList {
        let numbers = self.parts.iter().filter(|part| such(part)).map(|part| part.header.shard.number());
        ShardList::all_but(numbers, self.shards())
    }
}

/// A file stands for itself, and a folder for the plain files that `*.ckpt` matches in it. To open a pipe there would be
/// to wait for ever.
fn checkpoints_at(path: &Path, control: &Control<'_>) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|error| Fault::Read(error.into()).at(path))?;
        let name = entry.file_name().to_string_lossy();
        match (name.ends_with(".ckpt") && !name.starts_with('.'), entry.path()) {
            (true, file) if file.is_file() => files.push(file.into()),
            (true, other) => {
                control.tell(Progress::Warning(&format!("{} is not a regular file, and is left out", other.display())))
            }
            (false, _) => {}
        }
    }
    if files.is_empty() { Err(Error::EmptyFolder(path.into())) } else { Ok(files) }
}

/// Keeps the run that most files belong to, or on a tie the first, and names the other files.
fn remove_foreign(parts: &mut Vec<Part>) -> Vec<String> {
    let mut files = HashMap::new();
    parts.iter().for_each(|part| *files.entry(part.run()).or_insert(0) += 1);
    let Some(model) = parts.iter().rev().max_by_key(|part| files[&part.run()]) else { return Vec::new() };
    let (run, header, path) = (model.run(), model.header, model.path.clone());
    let name = |foreign: Part| {
        let (theirs, alike) =
            (foreign.header, foreign.header.job == header.job && foreign.run().1 == header.shard.of());
        let how = if alike { ", under another fingerprint" } else { "" };
        let (foreign, path) = (foreign.path.display(), path.display());
        format!("{foreign} is foreign: it holds {theirs}{how}, but {path} holds {header}; leave it out")
    };
    parts.extract_if(.., |part| part.run() != run).map(name).collect()
}
