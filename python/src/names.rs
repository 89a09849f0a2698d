//! The library's choices, by the names that the command line gives them.

use pyo3::prelude::*;
use queens::{Cards, Kernel, Piece, Strategy, Surface};

use crate::refusal;

/// The one of `choices` that is called `name`. `what` is the argument that named it.
pub(crate) fn one_of<T: Copy>(what: &str, name: &str, choices: &[T], name_of: fn(T) -> &'static str) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&choice| name_of(choice))).join(", ");
        refusal(format_args!("there is no {what} called '{name}'; the choices are {names}"))
    })
}

pub(crate) fn piece(name: &str) -> PyResult<Piece> {
    one_of("piece", name, Piece::ALL, Piece::name)
}

pub(crate) fn surface(name: &str) -> PyResult<Surface> {
    one_of("surface", name, Surface::ALL, Surface::name)
}

pub(crate) fn strategy(name: &str) -> PyResult<&'static dyn Strategy> {
    one_of("strategy", name, &Vec::from_iter(queens::every_strategy()), |strategy| strategy.about().name)
}

/// An instruction set, or `gpu`, or some cards as in `gpu:0,2`.
pub(crate) fn kernel(name: &str) -> PyResult<Kernel> {
    match name.strip_prefix("gpu:") {
        Some(cards) => cards.parse().map(Kernel::Gpu).map_err(refusal),
        None if name == "auto" => Ok(Kernel::best()),
        None => one_of("kernel", name, &[Kernel::ALL, &[Kernel::Gpu(Cards::ALL)]].concat(), Kernel::name),
    }
}
