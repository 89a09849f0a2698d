//! What a count will find and cost, from a random sample.

use std::time::Duration;

use crate::{Control, CountError, Interval, Job, Kernel, fastest};

/// An estimate of the count of queens on an empty board, ready to be made under a [`Control`].
///
/// ```
/// use std::time::Duration;
///
/// use queens::{Control, Estimate};
///
/// let estimated = Estimate::new(20).with_time(Duration::from_millis(200)).run(&Control::new())?;
/// assert!((3e10..5e10).contains(&estimated.solutions.estimate));
/// println!("about {:.0} s on one core", estimated.core_seconds.estimate);
/// # Ok::<(), queens::CountError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    job: Job,
    time: Duration,
    seed: u64,
}

/// What an [`Estimate`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimated {
    /// The number of solutions.
    pub solutions: Interval,
    /// The seconds that the count would take, added up over its threads. On graphics cards this includes the time in
    /// which a thread waits for one, so it holds only for as many threads as took the sample.
    pub core_seconds: Interval,
}

impl Estimate {
    /// Samples an `n` × `n` board for ten seconds, from seed 0, on the processor's best kernel.
    pub const fn new(n: usize) -> Self {
        Self { job: Job::new(n), time: Duration::from_secs(10), seed: 0 }
    }

    /// The same, for a count on this kernel.
    #[must_use]
    pub const fn with_kernel(self, kernel: Kernel) -> Self {
        Self { job: self.job.with_kernel(kernel), ..self }
    }

    /// The same, sampling for this long. A handful of samples are taken however short it is.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The same, from another seed.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes the samples, on every thread of `control`.
    pub fn run(&self, control: &Control<'_>) -> Result<Estimated, CountError> {
        let plan = fastest().plan(self.job)?;
        // Probes are cheap, so the time gets most of the allowance. A twentieth is kept back for starting and ending.
        Ok(Estimated {
            solutions: control.estimate_solutions(self.job.n, self.time.mul_f64(0.2), self.seed)?,
            core_seconds: control.estimate_core_seconds(&*plan, self.time.mul_f64(0.75), self.seed)?,
        })
    }
}
