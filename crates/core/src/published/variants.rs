//! The published counts of the variants, from the OEIS. Each sequence begins at the size that it names.

use crate::{Job, Piece, Surface};

/// OEIS A051906.
const TORUS: (usize, &[u128]) = (
    1,
    &[
        1,
        0,
        0,
        0,
        10,
        0,
        28,
        0,
        0,
        0,
        88,
        0,
        4_524,
        0,
        0,
        0,
        140_692,
        0,
        820_496,
        0,
        0,
        0,
        128_850_048,
        0,
        1_957_725_000,
        0,
        0,
        0,
        605_917_055_356,
        0,
        13_404_947_681_712,
    ],
);
/// OEIS A051223.
const AMAZONS: (usize, &[u128]) = (
    10,
    &[
        4,
        44,
        156,
        1_876,
        5_180,
        32_516,
        202_900,
        1_330_622,
        8_924_976,
        64_492_432,
        495_864_256,
        3_977_841_852,
        34_092_182_276,
        306_819_842_212,
        2_883_202_816_808,
        28_144_109_776_812,
        286_022_102_245_804,
    ],
);
/// OEIS A051224.
const AMAZONS_DISTINCT: (usize, &[u128]) = (
    10,
    &[
        1,
        6,
        22,
        239,
        653,
        4_089,
        25_411,
        166_463,
        1_115_871,
        8_062_150,
        61_984_976,
        497_236_090,
        4_261_538_564,
        38_352_532_487,
        360_400_504_834,
        3_518_014_210_402,
        35_752_764_285_788,
    ],
);
/// OEIS A103330.
const ONE_PAWN: (usize, &[u128]) = (
    6,
    &[
        16,
        20,
        128,
        396,
        2_288,
        11_152,
        65_712,
        437_848,
        3_118_664,
        23_387_448,
        183_463_680,
        1_474_699_536,
        12_485_203_304,
        110_956_890_352,
        1_028_589_512_656,
        9_801_351_322_432,
        97_731_300_891_440,
        1_014_610_719_838_792,
    ],
);
/// OEIS A103331.
const ONE_PAWN_DISTINCT: (usize, &[u128]) =
    (6, &[2, 3, 16, 52, 286, 1_403, 8_214, 54_756, 389_833, 2_923_757, 22_932_960, 184_339_572]);
/// OEIS A129551.
const TWO_PAWNS: (usize, &[u128]) =
    (7, &[4, 44, 280, 1_304, 12_452, 105_012, 977_664, 9_239_816, 90_776_620, 897_446_092]);
/// OEIS A129552.
const TWO_PAWNS_DISTINCT: (usize, &[u128]) =
    (7, &[1, 6, 37, 164, 1_572, 13_133, 122_279, 1_155_103, 11_347_863, 112_182_378]);
/// OEIS A129553.
const THREE_PAWNS: (usize, &[u128]) = (8, &[8, 44, 528, 5_976, 77_896, 1_052_884, 13_666_360]);
/// OEIS A129554.
const THREE_PAWNS_DISTINCT: (usize, &[u128]) = (8, &[1, 6, 66, 751, 9_737, 131_672, 1_708_295]);

/// The published answer to a job that is a variant, if there is one.
pub(super) fn answer(job: Job) -> Option<u128> {
    let (first, terms) = match (job.piece, job.surface, job.pawns, job.distinct) {
        (Piece::Queen, Surface::Torus, 0, false) => TORUS,
        (Piece::Amazon, Surface::Plane, 0, false) => AMAZONS,
        (Piece::Amazon, Surface::Plane, 0, true) => AMAZONS_DISTINCT,
        (Piece::Queen, Surface::Plane, 1, false) => ONE_PAWN,
        (Piece::Queen, Surface::Plane, 1, true) => ONE_PAWN_DISTINCT,
        (Piece::Queen, Surface::Plane, 2, false) => TWO_PAWNS,
        (Piece::Queen, Surface::Plane, 2, true) => TWO_PAWNS_DISTINCT,
        (Piece::Queen, Surface::Plane, 3, false) => THREE_PAWNS,
        (Piece::Queen, Surface::Plane, 3, true) => THREE_PAWNS_DISTINCT,
        _ => return None,
    };
    terms.get(job.n.checked_sub(first)?).copied()
}
