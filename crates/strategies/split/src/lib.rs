//! The colour split: count every solution without visiting each one.
//!
//! A diagonal keeps its colour, so a queen on a dark square and a queen on a light one can only meet on a row or a
//! column. Decide which rows `R` and columns `C` the dark queens take, and the colours no longer interact:
//!
//! ```text
//!     . Q . .        . . . .        . Q . .
//!     . . . Q   =    . . . Q   +    . . . .        Q(n) = Σ  Dark(R, C) · Light(not R, not C)
//!     Q . . .        Q . . .        . . . .              R, C
//!     . . Q .        . . . .        . . Q .
//!                    R = {1, 2}     the rest
//!                    C = {0, 3}
//! ```
//!
//! For one `R`, search one colour and tally its placements in a table, by column set. Then search the other colour,
//! and let each placement look up how many partners it has. Two half-size searches are added, where backtracking
//! multiplies them. Peter Allen Webb and Sergii Cherepanov each published the method in 2026.
//!
//! The modules, in reading order:
//!
//! | module | what it adds |
//! |---|---|
//! | `half` | sets of even or of odd lines, and their families under turning and mirroring |
//! | `class` | which sets occur, and the weights by which the board's symmetries save work |
//! | `shape` | a colour's rows up to sliding and mirroring, and forks: two shapes in one search |
//! | `rows` | cycles of row sets, along which half of the searches can be reused |
//! | `route` | the searches that a stretch of a cycle needs |
//! | `division` | the numbering of units |
//! | `roots`, `lister`, `cache` | a colour's placements on the even columns: how they are stored, found and kept |
//! | `search` | the rest of the colour, on the odd columns, one node in each vector lane |
//! | `colour` | one colour's search, from those two |
//! | `counter` | one unit of work: tallies and look-ups along each route |
//! | `timing` | a unit's time, from a small part of it |
//! | `plan` | the units, as a runner sees them |
//! | `part`, `outline` | some of a unit, and a unit spelled out for a graphics card |
//! | `rotations` | the solutions that a rotation fixes, for a count up to symmetry |
//!
//! **Time** O(4ⁿ · (0.4n)!²): the ways to share out the lines, times the placements of two parts of under 0.4n queens
//! each. From n = 20 it grows 5 to 8 times a step, on average. **Space** O(√2ⁿ) for tables, and O((0.4n)!) for roots.

mod cache;
mod class;
mod colour;
mod counter;
mod division;
mod half;
mod lister;
mod outline;
mod part;
mod plan;
mod roots;
mod rotations;
mod route;
mod rows;
mod search;
mod shape;
mod timing;

#[cfg(test)]
mod tests;

use queens_core::{Ability, About, Burnside, Job, Kernel, Plan, Strategy, Unsupported};
pub use {
    outline::{Entry, Leg, Outline},
    part::Part,
    plan::Units,
    roots::Placements,
    rotations::Rotations,
    route::Side,
    shape::Fork,
};

/// What the strategy says of itself.
pub const ABOUT: About =
    About::new("split", "Count dark and light squares apart, in vector lanes", "O(4ⁿ · (0.4n)!²)", "O(√2ⁿ + (0.4n)!)")
        .improving_on("symmetry")
        .able_to(&[Ability::Count, Ability::Distinct, Ability::Checkpoints])
        .with_kernels();

/// The colour split, on the fastest vector kernel that the processor has.
#[derive(Clone, Copy, Debug)]
pub struct Split;

impl Strategy for Split {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        job.check(self.about())?;
        let every = Units::new(job.n, job.kernel.unwrap_or_else(Kernel::best));
        Ok(Burnside::if_distinct(job, every, Rotations::new(job.n)?))
    }
}
