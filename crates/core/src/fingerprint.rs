//! The hash that names a division of the work in a checkpoint.
//!
//! It is FNV-1a, which unlike the standard hasher is the same in every release. Stored files hold its results, so
//! nothing here may change.

use crate::{Job, Surface};

/// Hashes the name of a division, the question, and the numbers that define the division.
pub fn fingerprint(division: &str, job: Job, numbers: impl Iterator<Item = u64>) -> u64 {
    let surface = if job.surface == Surface::Plane { "" } else { job.surface.name() };
    let words = [division, job.piece.name(), surface].into_iter().flat_map(str::bytes);
    let numbers = [job.n as u64, job.pawns as u64].into_iter().chain(numbers).flat_map(u64::to_le_bytes);
    words
        .chain(numbers)
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
