//! Checks a run in four ways: its checksums, a recount of some records, the published total, and the total modulo 8.

use queens_core::{Job, Kernel, published};
use queens_run::{Control, CountError};

use crate::{Error, Fault, Mismatch, Part, Run, Sample, total};

/// The checks that are to be made of one run.
#[derive(Debug)]
pub struct Audit<'a> {
    run: &'a Run,
    /// The records to recount.
    pub sample: Sample<'a>,
    total: TotalCheck,
    /// The total that the records claim, if it is to be checked modulo 8.
    for_mod8: Option<u128>,
}

/// What the checks found.
#[derive(Debug)]
pub struct Findings<'a> {
    /// The files that have torn or damaged lines.
    pub damaged: Vec<&'a Part>,
    /// The records whose recount gave another sum.
    pub mismatches: Vec<Mismatch<'a>>,
    /// What is known of the total.
    pub total: TotalCheck,
    /// The check modulo 8, if it was made.
    pub residues: Option<Residues>,
}

/// A run's total, set against the published one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TotalCheck {
    /// Some shard is left.
    Unfinished,
    /// The records have this sum, which no true count can.
    Impossible(u128),
    /// The total is not the confirmed value, which is given. The wrong total is not to be shown.
    Contradicts(u128),
    /// Nothing that has been confirmed speaks against the total.
    Stands {
        /// What the records add up to.
        total: u128,
        /// The published value, if there is one.
        published: Option<u128>,
    },
}

/// By Burnside's lemma, the total and the symmetric solutions add up to a multiple of 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Residues {
    /// The total, modulo 8.
    pub found: u128,
    /// What the symmetric solutions need it to be.
    pub needed: u128,
}

impl<'a> Audit<'a> {
    /// Draws `size` records by `seed`, to recount on the processor's kernels. An audit that would check nothing is refused.
    pub fn new(run: &'a Run, size: usize, seed: u64, mod8: bool) -> Result<Self, Error> {
        if let Some(path) = run.headless.first() {
            return Err(Fault::DamagedHeader.at(path));
        }
        let (job, refuse) = (run.job(), |why| Err(Error::Unauditable(why)));
        let (total, claimed) = match run.claimed() {
            Ok(None) if mod8 => return refuse(format!("--mod8 needs every shard finished, but {}", run.how_far())),
            Ok(None) if size == 0 || run.done() == 0 => {
                return refuse(format!("there is nothing to check: {}", run.how_far()));
            }
            Ok(None) => (TotalCheck::Unfinished, None),
            Ok(Some(total)) => (TotalCheck::of(job, total), Some(total)),
            // An impossible sum is a finding, and the recount may yet show where it comes from.
            Err(Error::ImpossibleSum(sum)) => (TotalCheck::Impossible(sum), None),
            Err(error) => return Err(error),
        };
        if size == 0 && !mod8 && matches!(total, TotalCheck::Stands { published: None, .. }) {
            return refuse(format!("there is nothing to check: {job} has no published value; give --sample or --mod8"));
        }
        let sample = Sample::draw(run, size, seed, &Vec::from_iter(Kernel::available()));
        Ok(Self { run, sample, total, for_mod8: claimed.filter(|_| mod8) })
    }

    /// The same audit, with every record recounted on this kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { sample: self.sample.on_one_kernel(kernel), ..self }
    }

    /// Makes every check but the one modulo 8, which may take long and is left to [`add_residues`](Self::add_residues).
    pub fn recount(&self, control: &Control<'_>) -> Result<Findings<'a>, Error> {
        let damaged = Vec::from_iter(self.run.parts().iter().filter(|part| !part.damaged_lines.is_empty()));
        Ok(Findings { damaged, mismatches: self.sample.recount(control)?, total: self.total, residues: None })
    }

    /// Counts the symmetric solutions, if that was asked for and there is a total to set against them.
    pub fn add_residues(&self, findings: &mut Findings<'_>, control: &Control<'_>) -> Result<(), CountError> {
        if let Some(total) = self.for_mod8 {
            let needed = (8 - total::symmetric(self.run.job(), control)? % 8) % 8;
            findings.residues = Some(Residues { found: total % 8, needed });
        }
        Ok(())
    }
}

impl TotalCheck {
    fn of(job: Job, total: u128) -> Self {
        match published::checked(job, total) {
            Ok(total) => Self::Stands { total, published: published::answer(job) },
            Err(contradiction) => Self::Contradicts(contradiction.confirmed),
        }
    }
}

impl Residues {
    /// Whether the check holds.
    pub fn agree(self) -> bool {
        self.found == self.needed
    }
}

impl Findings<'_> {
    /// Whether no check failed.
    pub fn is_sound(&self) -> bool {
        let total_holds = match self.total {
            TotalCheck::Unfinished => true,
            TotalCheck::Impossible(_) | TotalCheck::Contradicts(_) => false,
            TotalCheck::Stands { total, published } => published.is_none_or(|value| value == total),
        };
        self.damaged.is_empty()
            && self.mismatches.is_empty()
            && total_holds
            && self.residues.is_none_or(Residues::agree)
    }
}
