//! Backtracking with a node in each lane of a vector. `split` and `lanes` both search in this way.
//!
//! Nodes wait in [`Queues`], one for each number of queens left to place. A step takes [`Parents`] from one queue, gives
//! each lane's node its next child, and packs the children that live into the next queue. A search says only what a node
//! holds and how a child is made.
//!
//! It is written once, over the traits in `lanes`. A back end is one file for each instruction set.

// The traits and types say once what all of their methods need.
#![allow(clippy::missing_safety_doc)]

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
mod lanes;
#[cfg(target_arch = "aarch64")]
pub mod neon;
mod parents;
mod portable;
mod queues;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod shuffles;

pub use lanes::{Bits, Lanes, MOST_LANES, Narrow, Wide, Word};
pub use parents::Parents;
use queens_core::Kernel;
pub use queues::{BLANKS, MOST_QUEUES, Nodes, Place, Queues, VECTORS};

/// The kernel that runs a search of 32-bit rows where `wanted` is asked for. On Arm that is the portable one.
pub fn wide_kernel(wanted: Kernel) -> Kernel {
    if matches!(wanted, Kernel::Avx512 | Kernel::Avx2) && wanted.is_available() { wanted } else { Kernel::Portable }
}

/// Does `work` with the instructions of [`wide_kernel`], for loops that the compiler vectorises by itself. The closure
/// must be `#[inline(always)]`, as must all that it calls.
#[inline(always)]
pub fn compiled_for<R>(kernel: Kernel, work: impl FnOnce() -> R) -> R {
    match wide_kernel(kernel) {
        // SAFETY: `wide_kernel` gives only a kernel that this processor has.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => unsafe { avx512::Vector::compile(work) },
        // SAFETY: the same.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => unsafe { avx2::Vector::compile(work) },
        _ => work(),
    }
}
