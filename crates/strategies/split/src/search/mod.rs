//! The vector search for a colour's second part, and the choice of the instruction set that runs it.
//!
//! `query`, `step` and `leaves` hold the search, written once over the vectors and queues of `queens_vector`.
//! This is the only module of the crate with unsafe code, and nothing outside it can reach any.

#![allow(unsafe_code)]

mod leaves;
mod query;
mod step;

pub(crate) use leaves::{Leaves, SIDE, Table, new_table};
use queens_core::Kernel;
use queens_vector::{Narrow, Queues};
pub(crate) use query::Query;

/// The most rows that a second part has: no colour of a 32 × 32 solution has more than 24 queens.
pub(crate) const MOST_ROWS: usize = 12;

/// What a back end is asked to do. One entry point for all of it keeps each back end short.
enum Task<'a, 'b> {
    Search { queues: &'a mut Queues<u16>, query: Query<'b>, total: &'a mut u128 },
    AddWeighted { sums: &'a mut [u32], keeps: bool, counts: &'a [u32], weights: &'a [u32], any: &'a mut bool },
}

/// # Safety
/// The processor must have the instructions that `V` uses.
unsafe fn run<V: Narrow>(task: Task<'_, '_>) {
    // SAFETY: the caller vouches for the instructions.
    unsafe {
        match task {
            Task::Search { queues, query, total } => *total = query.answer::<V>(queues),
            Task::AddWeighted { sums, keeps, counts, weights, any } => {
                *any = V::compile(
                    #[inline(always)]
                    || add_weighted(sums, keeps, counts, weights),
                );
            }
        }
    }
}

/// The compiler vectorises this loop by itself, for the instruction set that it is inlined into.
#[inline(always)]
fn add_weighted(sums: &mut [u32], keeps: bool, counts: &[u32], weights: &[u32]) -> bool {
    let mut all_bits = 0;
    for ((sum, count), weight) in sums.iter_mut().zip(counts).zip(weights) {
        *sum = if keeps { *sum } else { 0 } + count * weight;
        all_bits |= *sum;
    }
    all_bits != 0
}

/// One thread's queues, and the kernel that works on them.
pub(crate) struct Search {
    queues: Queues<u16>,
    /// Only ever a back end that this processor can run.
    back_end: unsafe fn(Task<'_, '_>),
}

impl Search {
    /// A search on `kernel`, or on the portable one if the processor lacks it.
    pub(crate) fn new(kernel: Kernel) -> Self {
        let back_end: unsafe fn(Task<'_, '_>) = match Some(kernel).filter(|kernel| kernel.is_available()) {
            #[cfg(target_arch = "x86_64")]
            Some(Kernel::Avx512) => run::<queens_vector::avx512::Vector>,
            #[cfg(target_arch = "x86_64")]
            Some(Kernel::Avx2) => run::<queens_vector::avx2::Vector>,
            #[cfg(target_arch = "aarch64")]
            Some(Kernel::Neon) => run::<queens_vector::neon::Vector>,
            _ => run::<[u16; 8]>,
        };
        // Queue `t` has the index, a row for each of its `t` queens, and one more row for a fork.
        Self { queues: Queues::new(3, 1), back_end }
    }

    /// The search at the width of AVX-512, in plain Rust, for machines that lack it.
    #[cfg(test)]
    pub(crate) fn widest_portable() -> Self {
        Self { back_end: run::<[u16; queens_vector::MOST_LANES]>, ..Self::new(Kernel::Portable) }
    }

    /// Hands every completion that the query asks for to its leaves, and returns what they add up to.
    pub(crate) fn complete(&mut self, query: Query<'_>) -> u128 {
        let mut total = 0;
        // SAFETY: `new` checked that the processor has the back end's instructions.
        unsafe { (self.back_end)(Task::Search { queues: &mut self.queues, query, total: &mut total }) };
        total
    }

    /// Puts `counts`, times `weights`, in `sums`, on top of what is there if it `keeps` that. Returns whether any sum is
    /// above zero.
    pub(crate) fn add_weighted(&self, sums: &mut [u32], keeps: bool, counts: &[u32], weights: &[u32]) -> bool {
        let mut any = false;
        // SAFETY: `new` checked that the processor has the back end's instructions.
        unsafe { (self.back_end)(Task::AddWeighted { sums, keeps, counts, weights, any: &mut any }) };
        any
    }
}
