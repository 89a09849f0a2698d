//! Queens and pawns.

use pyo3::prelude::*;
use queens::pawns::{self, Construction, Error, Fewest, Pattern, Problem, Solver};

use crate::running::{Settings, count_error, interruptibly, out_of_time};
use crate::{names, refusal};

/// The rows, the columns, the surface, and the queens unless they are the most that fit.
type Asked = (usize, usize, String, Option<usize>);

/// A board, and how good it is.
#[derive(IntoPyObject)]
pub(crate) struct Arranged {
    rows: Vec<String>,
    queens: usize,
    pawns: usize,
    lower_bound: usize,
    pattern: Option<&'static str>,
}

fn problem((rows, cols, surface, queens): Asked) -> PyResult<Problem> {
    let problem = Problem::new(rows, cols).with_surface(names::surface(&surface)?);
    Ok(queens.map_or(problem, |queens| problem.with_queens(queens)))
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::Stopped => out_of_time("the count was not finished"),
        Error::Counting(error) => count_error(error),
        error => refusal(error),
    }
}

#[pyfunction]
pub(crate) fn count_pawns(
    py: Python<'_>,
    asked: Asked,
    pawns: Option<usize>,
    distinct: bool,
    settings: Settings,
) -> PyResult<u128> {
    let problem = problem(asked)?;
    let problem = pawns.map_or(problem, |pawns| problem.with_pawns(pawns));
    settings.run(py, move |control| {
        Solver::new(problem, control).and_then(|mut solver| solver.count(distinct)).map_err(exception)
    })
}

#[pyfunction]
pub(crate) fn fewest_pawns(py: Python<'_>, asked: Asked, settings: Settings) -> PyResult<Arranged> {
    let problem = problem(asked)?;
    settings.run(py, move |control| {
        let Fewest { board, queens, pawns, lower_bound, .. } =
            Solver::new(problem, control).map_err(exception)?.fewest();
        Ok(Arranged { rows: board.row_strings().collect(), queens, pawns, lower_bound, pattern: None })
    })
}

#[pyfunction]
pub(crate) fn build_pawns(py: Python<'_>, rows: usize, cols: usize, pattern: Option<&str>) -> PyResult<Arranged> {
    let pattern = pattern.map(|name| names::one_of("pattern", name, Pattern::ALL, Pattern::name)).transpose()?;
    interruptibly(py, move || {
        let built = pattern.map_or_else(|| pawns::build(rows, cols), |pattern| pattern.build(rows, cols));
        let Construction { pattern, board, queens, pawns, lower_bound, .. } = built.map_err(exception)?;
        Ok(Arranged { rows: board.row_strings().collect(), queens, pawns, lower_bound, pattern: Some(pattern.name()) })
    })
}
