//! Draws records at random and counts them again, on a kernel that had no part in them.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

use queens_core::{Kernel, Plan};
use queens_run::Pool;

use crate::{Record, Run};

/// A record that is to be counted again.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<'a> {
    /// The file that it is in.
    pub path: &'a Path,
    /// The record.
    pub record: &'a Record,
    /// The kernel that recounts it: one that did not count it, if there is one.
    pub kernel: Kernel,
}

/// A record whose recount gave another sum.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mismatch<'a> {
    /// The record, and where it is.
    pub drawn: Drawn<'a>,
    /// What the recount gave.
    pub sum: u128,
}

/// Records of a run, each as likely to be drawn as any other.
#[derive(Debug)]
pub struct Sample<'a> {
    /// In order of unit.
    drawn: Vec<Drawn<'a>>,
}

impl<'a> Sample<'a> {
    /// Draws `size` records, or all if there are no more. `kernels` are those to recount on, best first.
    ///
    /// # Panics
    ///
    /// If there are no kernels.
    pub fn draw(run: &'a Run, size: usize, seed: u64, kernels: &[Kernel]) -> Self {
        let records = run.parts().iter().flat_map(|part| part.records.iter().map(|record| (&*part.path, record)));
        let mut records: Vec<_> = records.collect();
        let (size, mut random) = (size.min(records.len()), fastrand::Rng::with_seed(seed));
        // A partial shuffle in 64 bits, so that a seed draws the same records on every machine.
        for place in 0..size {
            let other = random.u64(place as u64..records.len() as u64);
            records.swap(place, other as usize);
        }
        records.truncate(size);
        records.sort_by_key(|(_, record)| record.units.start);
        let assign = |(path, record): (_, &'a Record)| {
            let other = kernels.iter().find(|&&kernel| !record.was_counted_on(kernel));
            Drawn { path, record, kernel: *other.unwrap_or(&kernels[0]) }
        };
        Self { drawn: records.into_iter().map(assign).collect() }
    }

    /// The records, in order of unit.
    pub fn drawn(&self) -> &[Drawn<'a>] {
        &self.drawn
    }

    /// How many units `kernel` has to recount.
    pub fn units_on(&self, kernel: Kernel) -> u64 {
        self.drawn.iter().filter(|drawn| drawn.kernel == kernel).map(|drawn| drawn.record.size()).sum()
    }

    /// Recounts the records that fall to `kernel`, by the run's `plan` on that kernel, or returns `None` if `stop` is
    /// raised first. `progress` is called after each unit.
    pub fn recount(
        &self,
        plan: &dyn Plan,
        kernel: Kernel,
        pool: &Pool,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(),
    ) -> Option<Vec<Mismatch<'a>>> {
        let drawn: Vec<_> = self.drawn.iter().filter(|drawn| drawn.kernel == kernel).collect();
        let units = Mutex::new(drawn.iter().flat_map(|drawn| drawn.record.units.clone()));
        let next = || units.lock().unwrap_or_else(PoisonError::into_inner).next();
        let (mut sums, mut done) = (vec![0; drawn.len()], 0);
        pool.count_units(plan, &next, false, stop, &mut |counted| {
            sums[drawn.partition_point(|drawn| drawn.record.units.end <= counted.unit)] += counted.sum;
            done += 1;
            progress();
        });
        let wrong = drawn.iter().zip(sums).filter(|(drawn, sum)| drawn.record.sum != *sum);
        (done == self.units_on(kernel)).then(|| wrong.map(|(&&drawn, sum)| Mismatch { drawn, sum }).collect())
    }
}
