//! Draws records at random and counts them again, on a kernel that had no part in them.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use queens_core::Kernel;
use queens_run::{Control, CountError, Progress};

use crate::{Error, Record, Run};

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
    run: &'a Run,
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
        Self { run, drawn: records.into_iter().map(assign).collect() }
    }

    pub(crate) fn on_one_kernel(mut self, kernel: Kernel) -> Self {
        self.drawn.iter_mut().for_each(|drawn| drawn.kernel = kernel);
        self
    }

    /// The records, in order of unit.
    pub fn drawn(&self) -> &[Drawn<'a>] {
        &self.drawn
    }

    /// Each kernel that has records to recount, fastest first, and how many units those hold.
    pub fn loads(&self) -> impl Iterator<Item = (Kernel, u64)> {
        let load = |&kernel: &Kernel| (kernel, self.on(kernel).map(|drawn| drawn.record.size()).sum());
        let cards = self.drawn.iter().map(|drawn| &drawn.kernel).find(|kernel| kernel.is_gpu());
        cards.into_iter().chain(Kernel::ALL).map(load).filter(|&(_, units)| units > 0)
    }

    /// How many units the records hold.
    pub fn units(&self) -> u64 {
        self.loads().map(|(_, units)| units).sum()
    }

    /// Each load, with roughly the seconds of one core that it takes. There are none at a size that is counted in minutes.
    pub fn costs(&self, control: &Control<'_>) -> Vec<(Kernel, u64, f64)> {
        let cost = |(kernel, units)| {
            let job = self.run.job().with_kernel(kernel);
            let whole = queens_run::rough_core_seconds(self.run.strategy, job, control)?;
            Some((kernel, units, whole * units as f64 / self.run.units() as f64))
        };
        self.loads().filter_map(cost).collect()
    }

    /// Counts each record again on its kernel, and returns those that came out otherwise.
    pub fn recount(&self, control: &Control<'_>) -> Result<Vec<Mismatch<'a>>, Error> {
        let (mut sums, mut done, units) = (vec![0; self.drawn.len()], 0, self.units());
        control.tell(Progress::Units { done, units });
        for (kernel, _) in self.loads() {
            let left = Mutex::new(self.on(kernel).flat_map(|drawn| drawn.record.units.clone()));
            let next = || left.lock().unwrap_or_else(PoisonError::into_inner).next();
            control.count_units(&*self.run.plan(kernel)?, &next, false, &mut |counted| {
                sums[self.drawn.partition_point(|drawn| drawn.record.units.end <= counted.unit)] += counted.sum;
                done += 1;
                control.tell(Progress::Units { done, units });
            })?;
        }
        if done < units {
            return Err(CountError::Stopped.into());
        }
        let wrong = self.drawn.iter().zip(sums).filter(|(drawn, sum)| drawn.record.sum != *sum);
        Ok(wrong.map(|(&drawn, sum)| Mismatch { drawn, sum }).collect())
    }

    fn on(&self, kernel: Kernel) -> impl Iterator<Item = &Drawn<'a>> {
        self.drawn.iter().filter(move |drawn| drawn.kernel == kernel)
    }
}
