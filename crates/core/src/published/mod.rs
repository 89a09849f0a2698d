//! Counts that others have published. They check a result and never stand in for one.

mod variants;

use crate::{Job, Piece};

/// OEIS A000170 up to n = 27. Webb and Cherepanov each counted n = 28 in 2026; n = 29 is Webb's alone.
const SOLUTIONS: [u128; 30] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
    2_207_893_435_808_352,
    22_317_699_616_364_044,
    234_907_967_154_122_528,
    2_564_269_152_506_723_832,
    28_898_919_943_828_158_328,
];

/// OEIS A002562.
const DISTINCT: [u128; 28] = [
    1,
    1,
    0,
    0,
    1,
    2,
    1,
    6,
    12,
    46,
    92,
    341,
    1_787,
    9_233,
    45_752,
    285_053,
    1_846_955,
    11_977_939,
    83_263_591,
    621_012_754,
    4_878_666_808,
    39_333_324_973,
    336_376_244_042,
    3_029_242_658_210,
    28_439_272_956_934,
    275_986_683_743_434,
    2_789_712_466_510_289,
    29_363_495_934_315_694,
];

/// The largest size whose count has been found twice, independently.
pub const LAST_CONFIRMED: usize = 28;

/// The number of solutions with `n` queens.
pub fn solutions(n: usize) -> Option<u128> {
    SOLUTIONS.get(n).copied()
}

/// The number of solutions with `n` queens, up to rotation and reflection.
pub fn distinct(n: usize) -> Option<u128> {
    DISTINCT.get(n).copied()
}

/// The published answer to a job, if there is one.
pub fn answer(job: Job) -> Option<u128> {
    match (job.piece, job.distinct) {
        _ if job.is_variant() => variants::answer(job),
        (Piece::Queen, false) => solutions(job.n),
        (Piece::Queen, true) => distinct(job.n),
        _ => None,
    }
}

/// Whether a published [`answer`] to the job is so well known that a count which differs is taken to be wrong.
pub fn is_confirmed(job: Job) -> bool {
    job.is_variant() || job.n <= LAST_CONFIRMED
}

/// A total that differs from a count which has been confirmed. The total itself is not kept, so that it is never shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the total for n = {n} is not the published value, {confirmed}, so it is wrong and is not printed")]
#[non_exhaustive]
pub struct Contradiction {
    /// The side of the board.
    pub n: usize,
    /// The right count.
    pub confirmed: u128,
}

/// Lets `total` through as the answer to `job`, unless a confirmed count says otherwise.
pub fn checked(job: Job, total: u128) -> Result<u128, Contradiction> {
    let known = answer(job).filter(|_| is_confirmed(job));
    known.filter(|&known| known != total).map_or(Ok(total), |confirmed| Err(Contradiction { n: job.n, confirmed }))
}
