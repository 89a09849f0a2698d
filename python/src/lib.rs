//! `pyqueens._native`: the library's calls, with Python's types. The package beside it gives them their public names,
//! defaults and docstrings, and `_native.pyi` their signatures.

#![cfg(feature = "extension")]

mod drawing;
mod judging;
mod lesson;
mod measuring;
mod names;
mod pawns;
mod question;
mod running;
mod solving;
mod source;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::panic;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The status of a Rust program that panics.
const PANICKED: u8 = 101;

/// One of the library's errors, as Python raises it.
fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Runs the `queens` command, and returns its status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let status = py.detach(|| panic::catch_unwind(|| queens_cli::main(words)).unwrap_or(PANICKED));
    // A Rust program does this as it ends, and Python will not.
    let _ = io::stdout().flush();
    status
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use crate::{
        drawing::draw,
        judging::judge,
        lesson::{page, save_page},
        measuring::{measure, strategies},
        pawns::{build_pawns, count_pawns, fewest_pawns},
        question::{Question, generate_puzzle, read_puzzle},
        solving::{Solutions, count, estimate, find},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
