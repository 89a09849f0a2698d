//! Why a job gives no answer.

use crate::published::Contradiction;
use crate::{Ability, About, CardError, Job, Kernel, MAX_N, Surface};

const AT_FAULT: &str = "this machine or this build of queens is at fault, so try another --kernel or another machine";

/// Why a job cannot be done as it was asked, or on this machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// The board is larger than [`MAX_N`].
    #[error("n = {n} is too large to search; the most is {MAX_N}")]
    #[non_exhaustive]
    TooLarge {
        /// The size that was asked for.
        n: usize,
    },
    /// Solutions up to symmetry are not counted for rooks.
    #[error("solutions up to symmetry are for amazons and queens only, not rooks")]
    DistinctRooks,
    /// Classes are for queens on the plane.
    #[error("classes are for queens on the plane, with no pawns; --distinct counts the others up to symmetry")]
    VariantClasses,
    /// One piece in each row is searched only on the plane and the torus.
    #[error("the surface must be the plane or the torus; `queens pawns count` takes the {0}")]
    Surface(Surface),
    /// Pawns go with queens on the plane.
    #[error("n + k queens is for queens on the plane; `queens pawns count` takes other surfaces")]
    PawnsAmongOthers,
    /// The pawns can stand in too many ways to list.
    #[error("{0} has too many places for its pawns to divide into units; `queens pawns count` can search it whole")]
    TooManyPawns(Job),
    /// This processor lacks the kernel's instructions.
    #[error("this processor cannot run the {} kernel; it has {}", .0.name(), available_kernels())]
    Kernel(Kernel),
    /// A limit on the process's memory leaves no room for the job.
    #[error(
        "this needs about {} MB of memory, and the limit here is {} MB; raise it (`ulimit -v` or `-d`, Slurm's --mem, or a container's), or use fewer threads",
        .needed.div_ceil(1 << 20), .limit >> 20
    )]
    #[non_exhaustive]
    Memory {
        /// The bytes that it needs.
        needed: u64,
        /// The bytes that the process may have.
        limit: u64,
    },
    /// A graphics card is missing, has failed, or miscounts.
    #[error(transparent)]
    Card(#[from] CardError),
    /// A graphics card was asked to tally its nodes.
    #[error("a graphics card does not tally its nodes; tally them on one of the processor's kernels")]
    NodesOnCard,
    /// This machine came to a total that is known to be wrong.
    #[error("{0}; {AT_FAULT}")]
    Miscount(#[from] Contradiction),
    /// This machine's sums do not add up to a whole number of solutions.
    #[error("the units add up to no whole number of solutions; {AT_FAULT}")]
    ImpossibleSum,
    /// The strategy lacks an ability that the job needs.
    #[error("`{strategy}` cannot {}{}", .ability.phrase(), who_can(*.ability))]
    #[non_exhaustive]
    Lacks {
        /// Its name.
        strategy: &'static str,
        /// What it would need.
        ability: Ability,
    },
    /// Solutions up to symmetry are for the empty board only.
    #[error("solutions up to symmetry are for the empty board only: a puzzle has fewer symmetries")]
    DistinctPuzzle,
    /// The job and the puzzle are of two sizes.
    #[error("the job is for n = {job}, but the puzzle has n = {puzzle}")]
    #[non_exhaustive]
    OtherSize {
        /// The job's.
        job: usize,
        /// The puzzle's.
        puzzle: usize,
    },
    /// The board is too large for this strategy to look for a solution on.
    #[error("n = {n} is too large for `{strategy}`; the most is {most}")]
    #[non_exhaustive]
    TooLargeFor {
        /// Its name.
        strategy: &'static str,
        /// The size that was asked for.
        n: usize,
        /// The largest that it takes.
        most: usize,
    },
}

impl Unsupported {
    /// The refusal of a strategy that takes no board larger than `most`.
    #[doc(hidden)]
    pub fn too_large(about: &About, n: usize, most: usize) -> Self {
        Self::TooLargeFor { strategy: about.name, n, most }
    }

    /// The refusal of a job that needs more bytes than a limit allows.
    #[doc(hidden)]
    pub fn memory(needed: u64, limit: u64) -> Self {
        Self::Memory { needed, limit }
    }

    /// The refusal of a strategy that lacks `ability`.
    #[doc(hidden)]
    pub fn lacking(about: &About, ability: Ability) -> Self {
        Self::Lacks { strategy: about.name, ability }
    }

    /// Whether it is a count that is wrong, and not a request or a machine that falls short.
    pub fn is_miscount(&self) -> bool {
        matches!(self, Self::Miscount(_) | Self::ImpossibleSum | Self::Card(CardError::Miscounted { .. }))
    }
}

fn who_can(ability: Ability) -> &'static str {
    match ability {
        Ability::Rooks | Ability::Steps | Ability::Amazons | Ability::Torus => {
            "; a row-by-row strategy can, such as `bitmask`"
        }
        Ability::Cards => "; only `split` can, in a build with the `gpu` feature",
        _ => "",
    }
}

fn available_kernels() -> String {
    Kernel::available().map(Kernel::name).collect::<Vec<_>>().join(", ")
}
