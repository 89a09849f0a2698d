//! What is asked: a board with its given queens and blocked squares, and the rules.

use std::sync::Arc;

use pyo3::prelude::*;
use queens::puzzles::{self, Kind};
use queens::{Job, Puzzle};

use crate::running::interruptibly;
use crate::source::Source;
use crate::{names, refusal};

/// A job, and the puzzle that it is asked of.
#[pyclass(frozen, from_py_object, module = "pyqueens._native")]
#[derive(Clone)]
pub(crate) struct Question {
    pub(crate) job: Job,
    pub(crate) puzzle: Arc<Puzzle>,
}

#[pymethods]
impl Question {
    #[new]
    fn new(n: usize, given: Vec<String>, blocked: Vec<String>) -> PyResult<Self> {
        let squares = |texts: Vec<String>| -> PyResult<Vec<_>> {
            texts.iter().map(|text| puzzles::square(text, n).map_err(refusal)).collect()
        };
        Puzzle::new(n, squares(given)?, squares(blocked)?).map(Self::from).map_err(refusal)
    }

    /// The same board under these rules.
    #[pyo3(signature = (piece, surface, *, distinct=false, pawns=0, kernel=None))]
    fn under(&self, piece: &str, surface: &str, distinct: bool, pawns: usize, kernel: Option<&str>) -> PyResult<Self> {
        let job = self.job.with_piece(names::piece(piece)?).with_surface(names::surface(surface)?);
        let job = job.with_distinct(distinct).with_pawns(pawns);
        let job = kernel.map(names::kernel).transpose()?.map_or(job, |kernel| job.with_kernel(kernel));
        Ok(Self { job, ..self.clone() })
    }

    #[getter]
    fn n(&self) -> usize {
        self.job.n
    }

    #[getter]
    fn given(&self) -> Vec<(usize, usize)> {
        self.puzzle.given().collect()
    }

    #[getter]
    fn blocked(&self) -> Vec<(usize, usize)> {
        self.puzzle.blocked().collect()
    }

    /// The puzzle as a file holds it.
    fn grid(&self) -> PyResult<String> {
        queens::require_memory(2 * (self.job.n as u64).pow(2)).map_err(refusal)?;
        Ok(self.puzzle.to_string())
    }
}

impl From<Puzzle> for Question {
    fn from(puzzle: Puzzle) -> Self {
        Self { job: Job::new(puzzle.n()), puzzle: Arc::new(puzzle) }
    }
}

#[pyfunction]
pub(crate) fn read_puzzle(py: Python<'_>, source: Source, diagonals: Option<usize>) -> PyResult<Question> {
    interruptibly(py, move || {
        puzzles::read_with_diagonals(source.open()?, diagonals).map(Question::from).map_err(refusal)
    })
}

#[pyfunction]
pub(crate) fn generate_puzzle(py: Python<'_>, n: usize, kind: &str, seed: u64) -> PyResult<Question> {
    let kind = names::one_of("kind", kind, Kind::ALL, Kind::name)?;
    interruptibly(py, move || puzzles::generate(kind, n, seed).map(Question::from).map_err(refusal))
}
