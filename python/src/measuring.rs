//! The strategies, and their measurement.

use std::time::Duration;

use pyo3::prelude::*;
use queens::{Ability, Count, Job};
use queens_report::{Options, Question};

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
    queens::every_strategy().map(|strategy| describe(strategy.about())).collect()
}

/// Times counts on one thread, from the first size to the last, and returns the text of `results.json`.
#[pyfunction]
pub(crate) fn measure(
    py: Python<'_>,
    strategies: Option<Vec<String>>,
    rules: (String, String),
    sizes: (usize, usize),
    budget: f64,
    settings: Settings,
) -> PyResult<String> {
    let question = Question { piece: names::piece(&rules.0)?, surface: names::surface(&rules.1)? };
    let count = Count::new(Job::new(sizes.1).with_piece(question.piece).with_surface(question.surface));
    count.check().map_err(refusal)?;
    let able = |strategy| count.with_strategy(strategy).check().map(|()| strategy).map_err(refusal);
    let strategies = match strategies {
        Some(chosen) => chosen.iter().map(|name| able(names::strategy(name)?)).collect::<PyResult<_>>()?,
        None if question.is_plain() => queens::strategies().to_vec(),
        None => queens::every_strategy().flat_map(able).collect(),
    };
    settings.run(py, move |control| {
        let mut options = Options::new(strategies);
        (options.question, (options.min_n, options.max_n)) = (question, sizes);
        (options.max_first_n, options.threads, options.budget) = (0, 1, Duration::from_secs_f64(budget));
        options.check().map_err(refusal)?;
        serde_json::to_string(&queens_report::measure(&options, control).map_err(refusal)?).map_err(refusal)
    })
}
