//! The lesson page.

use std::path::PathBuf;

use pyo3::prelude::*;
use queens::Ability;
use queens_viewer::Page;

use crate::question::Question;
use crate::running::interruptibly;
use crate::{names, refusal};

/// The page, as HTML. With no strategy it opens on the simplest whose search is short enough to watch.
#[pyfunction]
pub(crate) fn page(py: Python<'_>, question: Question, strategy: Option<&str>, seed: u32) -> PyResult<String> {
    let strategies = match strategy {
        Some(name) => vec![names::strategy(name)?],
        None => queens::strategies().iter().copied().filter(|one| one.about().can(Ability::InOrder)).collect(),
    };
    interruptibly(py, move || {
        let mut html = Vec::new();
        Page::open(&strategies, &question.puzzle, question.job, seed).map_err(refusal)?.write_html(&mut html)?;
        Ok(String::from_utf8_lossy(&html).into_owned())
    })
}

/// Writes a page to a file that is new, or is an earlier page.
#[pyfunction]
pub(crate) fn save_page(py: Python<'_>, html: &str, path: PathBuf) -> PyResult<()> {
    py.detach(|| queens_viewer::destination(&path)?.write(|out| out.write_all(html.as_bytes()))).map_err(|error| {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        refusal(Vec::from_iter(causes.map(ToString::to_string)).join(": "))
    })
}
