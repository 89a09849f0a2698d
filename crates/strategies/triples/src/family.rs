//! How many solutions a solution stands for: its whole family, or none.

use queens_core::MAX_N;

use crate::classes::Triple;
use crate::torus::{Map, Step, Torus};

/// Weighs the solutions that hold one model.
pub(crate) struct Scales<'a> {
    torus: &'a Torus,
    /// Each image of the model about (0, 0), and the symmetry that brings it back.
    images: Vec<(Triple, Map)>,
}

impl<'a> Scales<'a> {
    pub(crate) fn new(torus: &'a Torus, model: Triple) -> Self {
        let image = |&(map, back): &(Map, Map)| (model.map(|step| torus.apply(map, step)), back);
        Self { torus, images: torus.maps.iter().map(image).collect() }
    }

    /// The size of the solution's family, if it is the least of its images that hold the model. Otherwise 0.
    pub(crate) fn weigh(&self, queens: &[Step]) -> u128 {
        let (torus, own) = (self.torus, columns(queens.iter().copied()));
        let mut fixing = 0;
        for &corner in queens {
            let shifted = || queens.iter().map(|&queen| torus.between(corner, queen));
            let seen = columns(shifted());
            let holds = |triple: &Triple| triple.iter().all(|&[row, column]| seen[usize::from(row)] == column);
            for &(_, back) in self.images.iter().filter(|(triple, _)| holds(triple)) {
                let image = columns(shifted().map(|queen| torus.apply(back, queen)));
                if image < own {
                    return 0;
                }
                fixing += u128::from(image == own);
            }
        }
        u128::from(torus.n).pow(2) * torus.maps.len() as u128 / fixing
    }
}

/// The column of each row's queen.
fn columns(queens: impl Iterator<Item = Step>) -> [u8; MAX_N] {
    let mut columns = [0; MAX_N];
    queens.for_each(|[row, column]| columns[usize::from(row)] = column);
    columns
}
