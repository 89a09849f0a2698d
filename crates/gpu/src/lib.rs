//! `split` on graphics cards, through Vulkan, Metal or Direct3D 12.
//!
//! A card counts the same units as the processor, so one run may use both. The processor's threads feed it:
//!
//! ```text
//!     a thread                              the card
//!     takes some units, lists their roots
//!     and describes each search      --->   search.wgsl: a workgroup tallies each search in a table,
//!                                                        in rounds of bounded length
//!                                           join.wgsl:   weight × X's tally × Y's tally, for each leg
//!     adds up each unit's legs       <---
//!     recounts one unit now and then
//! ```
//!
//! The modules, in reading order:
//!
//! | module | what it adds |
//! |---|---|
//! | `adapters` | the machine's cards, and which of them can count |
//! | `device` | buffers, dispatches and failures |
//! | `tuning`, `shaders` | the two shaders, compiled for one n |
//! | `frame`, `batch` | units as the arrays that the shaders read |
//! | `pace`, `rounds` | a batch's searches, in dispatches of a tenth of a second |
//! | `card` | sums from a card, once it has passed its trial |
//! | `feeder`, `plan` | one thread's loop, and the units as a runner sees them |

mod adapters;
mod batch;
mod card;
mod device;
mod feeder;
mod frame;
mod pace;
mod plan;
mod rounds;
mod shaders;
mod tuning;

#[cfg(test)]
mod tests;

pub use adapters::{Adapter, adapters, chosen};
pub use plan::OnCards;
use queens_core::{Ability, About, Burnside, Job, Kernel, Plan, Strategy, Unsupported};
use queens_split::Rotations;
pub use tuning::{BadTuning, Tuning};

/// The colour split, on graphics cards if the job's kernel asks for them, and otherwise on the processor.
#[derive(Clone, Copy, Debug)]
pub struct Split;

impl Strategy for Split {
    fn about(&self) -> &About {
        const { &queens_split::ABOUT.able_to(&[Ability::Cards]) }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        job.check(self.about())?;
        let Some(Kernel::Gpu(cards)) = job.kernel else { return queens_split::Split.plan(job) };
        let every = OnCards::new(job.n, cards, Tuning::from_environment()?)?;
        Ok(Burnside::if_distinct(job, every, Rotations::new(job.n)?))
    }
}
