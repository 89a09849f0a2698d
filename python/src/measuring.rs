//! The strategies, and their measurement.

use std::time::Duration;

use pyo3::prelude::*;
use queens::Ability;
use queens_report::Options;

use crate::running::Settings;
use crate::{names, refusal};

/// What a strategy says of itself.
#[derive(IntoPyObject)]
pub(crate) struct Described {
    name: &'static str,
    idea: &'static str,
    time: &'static str,
    space: &'static str,
    counts: bool,
    finds: bool,
    traces: bool,
}

#[pyfunction]
pub(crate) fn strategies() -> Vec<Described> {
    let describe = |about: &queens::About| Described {
        name: about.name,
        idea: about.idea,
        time: about.time,
        space: about.space,
        counts: about.can(Ability::Count),
        finds: about.can(Ability::Find),
        traces: about.can(Ability::Steps),
    };
    names::every_strategy().into_iter().map(|strategy| describe(strategy.about())).collect()
}

/// Times counts on one thread, from the first size to the last, and returns the text of `results.json`.
#[pyfunction]
pub(crate) fn measure(
    py: Python<'_>,
    strategies: Option<Vec<String>>,
    sizes: (usize, usize),
    budget: f64,
    settings: Settings,
) -> PyResult<String> {
    let strategies = match strategies {
        Some(chosen) => chosen.iter().map(|name| names::strategy(name)).collect::<PyResult<_>>()?,
        None => queens::strategies().to_vec(),
    };
    for &strategy in &strategies {
        queens::Count::new(queens::Job::new(sizes.1)).with_strategy(strategy).check().map_err(refusal)?;
    }
    settings.run(py, move |control| {
        let mut options = Options::new(strategies);
        (options.min_n, options.max_n) = sizes;
        (options.max_first_n, options.threads, options.budget) = (0, 1, Duration::from_secs_f64(budget));
        options.check().map_err(refusal)?;
        serde_json::to_string(&queens_report::measure(&options, control).map_err(refusal)?).map_err(refusal)
    })
}
