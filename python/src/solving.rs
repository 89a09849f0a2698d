//! Counting, listing, finding and estimating.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use queens::{Count, Estimate, Find, Finding, Interval, Job, Kernel, Listed, Listing, Puzzle};

use crate::question::Question;
use crate::running::{Settings, count_error, out_of_time};
use crate::{names, refusal};

/// A count. Its work is 0 unless it was tallied.
#[derive(IntoPyObject)]
pub(crate) struct Counted {
    strategy: &'static str,
    solutions: u128,
    nodes: u128,
    checks: u128,
    nodes_by_depth: Vec<u128>,
}

#[pyfunction]
pub(crate) fn count(
    py: Python<'_>,
    question: Question,
    strategy: Option<&str>,
    tally: bool,
    settings: Settings,
) -> PyResult<Counted> {
    let strategy = strategy.map(names::strategy).transpose()?;
    settings.run(py, move |control| {
        let count = Count::new(question.job).with_puzzle(&question.puzzle).with_stats(tally);
        let count = strategy.map_or(count, |strategy| count.with_strategy(strategy));
        let total = count.run(control).map_err(count_error)?;
        let stats = total.stats.unwrap_or_default();
        Ok(Counted {
            strategy: count.strategy().map_or("formula", |used| used.about().name),
            solutions: total.solutions,
            nodes: stats.nodes(),
            checks: stats.checks(),
            nodes_by_depth: stats.nodes_by_depth().to_vec(),
        })
    })
}

/// An iterator over solutions, which are found as they are asked for.
#[pyclass(module = "pyqueens._native")]
pub(crate) struct Solutions {
    job: Job,
    listed: Listed,
    /// Makes what is yielded, from the columns as `bytes`.
    make: Py<PyAny>,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(question: Question, strategy: Option<&str>, make: Py<PyAny>) -> PyResult<Self> {
        let (job, strategy) = (question.job, strategy.map(names::strategy).transpose()?);
        let listing = Listing::new(job, Puzzle::clone(&question.puzzle), strategy).map_err(refusal)?;
        Ok(Self { job, listed: listing.start()?, make })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        while !self.listed.is_ready() {
            py.detach(|| self.listed.wait());
            py.check_signals()?;
        }
        self.listed.next().map(|solution| self.make.call1(py, (PyBytes::new(py, solution.columns()),))).transpose()
    }

    fn __repr__(&self) -> String {
        format!("<iterator over the solutions for {}>", self.job)
    }
}

/// Each row's column, or `None` if it is proved that there is no solution.
#[pyfunction]
pub(crate) fn find(
    py: Python<'_>,
    question: Question,
    strategy: Option<&str>,
    seed: u64,
    settings: Settings,
) -> PyResult<Option<Vec<u32>>> {
    let strategy = strategy.map(names::strategy).transpose()?;
    settings.run(py, move |control| {
        let Question { job, puzzle } = question;
        let find = Find::new(&puzzle).with_piece(job.piece).with_surface(job.surface).with_seed(seed);
        let sought = strategy.map_or(find, |strategy| find.with_strategy(strategy)).run(control).map_err(refusal)?;
        match sought.finding {
            Finding::Found(columns) => Ok(Some(columns)),
            Finding::None => Ok(None),
            Finding::Unknown if control.is_stopped() => Err(out_of_time("there may still be a solution")),
            Finding::Unknown => {
                Err(refusal(format_args!("`{}` gave up; there may still be a solution", sought.strategy)))
            }
        }
    })
}

/// An [`Interval`]'s estimate, ends and samples.
type Range = (f64, f64, f64, u64);

/// The solutions, the core seconds, and the kernel that was timed.
#[pyfunction]
pub(crate) fn estimate(
    py: Python<'_>,
    question: Question,
    seconds: f64,
    seed: u64,
    settings: Settings,
) -> PyResult<(Range, Range, Option<&'static str>)> {
    let estimate = Estimate::new(question.job).with_time(Duration::from_secs_f64(seconds)).with_seed(seed);
    let estimated = settings.run(py, move |control| estimate.run(control).map_err(count_error))?;
    let range = |of: Interval| (of.estimate, of.low, of.high, of.samples);
    Ok((range(estimated.solutions), range(estimated.core_seconds), estimated.kernel.map(Kernel::name)))
}
