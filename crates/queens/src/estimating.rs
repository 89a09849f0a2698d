//! What a count will find and cost, from a random sample.

use std::time::Duration;

use crate::{Control, CountError, Interval, Job, Kernel, Piece};

/// An estimate of a count on an empty board, ready to be made under a [`Control`].
///
/// ```
/// use std::time::Duration;
///
/// use queens::{Control, Estimate, Job};
///
/// let estimated = Estimate::new(Job::new(20)).with_time(Duration::from_millis(200)).run(&Control::new())?;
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
    /// The kernel that was timed, if the count uses one.
    pub kernel: Option<Kernel>,
}

impl Estimate {
    /// Samples every solution of `job`, on its kernel, for ten seconds from seed 0.
    pub const fn new(job: Job) -> Self {
        Self { job: job.with_distinct(false), time: Duration::from_secs(10), seed: 0 }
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
        let Self { job, time, seed } = *self;
        let plan = queens_ladder::fastest_for(job).plan(job)?;
        // Probes are cheap, but only for queens. A twentieth of the time is kept back for starting and ending.
        let (solutions, share_left) = match job.piece == Piece::Queen && !job.is_variant() {
            true => (control.estimate_solutions(job.n, time.mul_f64(0.2), seed)?, 0.75),
            false => (control.estimate_total(&*plan, time.mul_f64(0.45), seed)?, 0.5),
        };
        Ok(Estimated {
            solutions,
            core_seconds: control.estimate_core_seconds(&*plan, time.mul_f64(share_left), seed)?,
            kernel: plan.kernel(),
        })
    }
}
