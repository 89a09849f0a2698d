//! A class, and how it is to be graded.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use queens_core::published;
use queens_grade::{CountPattern, Demand};
use queens_program::{Limits, Setup, Workshop};
use queens_run::Control;

use crate::roll::{self, Entry};
use crate::{Error, Grades, rungs, schedule};

/// The most output that any size is allowed, since it is held in memory to be judged.
const MOST_OUTPUT: u128 = 512 << 20;

/// How to grade.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The sizes to run each program at.
    pub sizes: RangeInclusive<usize>,
    /// What a program must print.
    pub demand: Demand,
    /// Where the count is in an output, if it cannot be found without.
    pub count_pattern: Option<CountPattern>,
    /// The time allowed for one run.
    pub time: Duration,
    /// The bytes of memory allowed for one run.
    pub memory: u64,
    /// A shell command for programs in other languages, with `{file}` and `{n}`.
    pub command: Option<String>,
    /// Files and folders that the programs may read, beside the system's.
    pub readable: Vec<PathBuf>,
    /// Leaves the programs free to reach files and the network.
    pub unconfined: bool,
}

impl Options {
    /// Confined, with the usual limits, and with the count or all the solutions as the answer.
    pub fn new(sizes: RangeInclusive<usize>) -> Self {
        let (Limits { time, memory, .. }, demand) = (Limits::default(), Demand::CountOrAll);
        Self {
            sizes,
            demand,
            count_pattern: None,
            time,
            memory,
            command: None,
            readable: Vec::new(),
            unconfined: false,
        }
    }

    /// The limits of a run at size `n`. Its output has room for every solution, drawn with three bytes a square.
    pub(crate) fn limits(&self, n: usize) -> Limits {
        let listing = published::solutions(n).unwrap_or(1).saturating_mul((3 * n * n + 100) as u128);
        let usual = Limits { time: self.time, memory: self.memory, ..Limits::default() };
        let needed = if self.demand == Demand::One { 0 } else { listing.min(MOST_OUTPUT) as u64 };
        Limits { output: usual.output.max(needed), ..usual }
    }
}

/// A folder of programs that is ready to be graded.
pub struct Class {
    pub(crate) entries: Vec<Entry>,
    pub(crate) options: Options,
    pub(crate) workshop: Workshop,
}

impl Class {
    /// Reads the folder, and checks that its programs can be run as asked. `out` is where the marks will go.
    pub fn open(folder: &Path, out: Option<&Path>, options: Options) -> Result<Self, Error> {
        let unknown = options.sizes.clone().find(|&n| published::solutions(n).is_none());
        if let Some(n) = unknown.filter(|_| options.demand != Demand::One) {
            return Err(Error::Unpublished(n));
        }
        let entries = roll::read(folder, out)?;
        let found = |path: &PathBuf| fs::canonicalize(path).map_err(|error| Error::Read(path.clone(), error));
        let workshop = Workshop::new(Setup {
            unconfined: options.unconfined,
            hidden: [folder].into_iter().chain(out).map(PathBuf::from).collect(),
            readable: options.readable.iter().map(found).collect::<Result<_, _>>()?,
            command: options.command.clone(),
            only_counts: options.demand == Demand::Count,
            limits: options.limits(0),
        })?;
        Ok(Self { entries, options, workshop })
    }

    /// Builds, runs and judges every program, on `control`'s threads. It gives `None` if `control` stops it.
    pub fn grade(&self, control: &Control<'_>) -> Result<Option<Grades>, Error> {
        let (students, faults) = match schedule::grade(self, control) {
            Err(queens_program::Error::Stopped) => return Ok(None),
            graded => graded?,
        };
        let rungs = rungs::measure(&self.options, control);
        Ok((!control.is_stopped()).then(|| Grades { options: self.options.clone(), students, rungs, faults }))
    }
}
