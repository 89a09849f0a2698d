//! The constructions.

use queens_board::Surface;
use queens_pawns::{Error, Pattern, Problem, build};

use crate::{assert_holds, fewest_pawns, sizes};

/// The pawns that a pattern is stated to take, on the boards that it is stated to fit.
fn stated_pawns(pattern: Pattern, m: usize, n: usize) -> Option<usize> {
    let (queens, short, long) = (m.div_ceil(2) * n.div_ceil(2), m.min(n), m.max(n));
    let (both_odd, both_even) = (m % 2 + n % 2 == 2, m % 2 + n % 2 == 0);
    match pattern {
        Pattern::Grid if both_odd => Some(m * n - queens),
        Pattern::Grid if short == 1 || (m, n) == (2, 2) => Some(queens - 1),
        Pattern::Stripe if !both_odd && short >= 2 && long >= 3 => Some(queens - 2),
        Pattern::Corner if both_even && short >= 4 => Some(queens - 3),
        Pattern::Dartboard if m == n && n.is_multiple_of(4) => Some(queens - 4),
        Pattern::Chain if short == 4 && [10, 16, 22, 28, 34, 40].contains(&long) => Some(queens - 4),
        _ => None,
    }
}

#[test]
fn every_pattern_is_peaceful_with_its_stated_pieces_up_to_40_by_40() {
    for (m, n) in sizes(40) {
        for &pattern in Pattern::ALL {
            match stated_pawns(pattern, m, n) {
                None => assert!(
                    matches!(pattern.build(m, n), Err(Error::Unfit { pattern: unfit, rows, cols, .. }) if (unfit, rows, cols) == (pattern, m, n))
                ),
                Some(pawns) => {
                    let built = pattern.build(m, n).unwrap();
                    assert_eq!(
                        (built.queens, built.pawns),
                        (m.div_ceil(2) * n.div_ceil(2), pawns),
                        "{pattern} {m}×{n}"
                    );
                    assert_holds(&built.board, (m, n), Surface::Plane, built.queens, pawns);
                }
            }
        }
        let fewest = Pattern::ALL.iter().filter_map(|&pattern| stated_pawns(pattern, m, n)).min();
        assert_eq!(Some(build(m, n).unwrap().pawns), fewest, "{m}×{n}");
    }
}

#[test]
fn a_pattern_is_proved_least_only_where_there_is_a_proof() {
    for (m, n) in sizes(24) {
        let built = build(m, n).unwrap();
        let has_proof =
            m % 2 == 1 || n % 2 == 1 || m.min(n) == 2 || (m, n) == (4, 4) || built.pattern == Pattern::Chain;
        assert_eq!(built.is_proved(), has_proof, "{m}×{n}");
        assert!(built.lower_bound <= built.pawns);
    }
}

#[test]
fn the_search_beats_the_paper_on_4_by_10() {
    assert_eq!(Pattern::Corner.build(4, 10).unwrap().pawns, 7);
    assert_eq!(fewest_pawns(Problem::new(4, 10)).unwrap().pawns, 6);
}

#[test]
fn the_corner_is_the_papers_figure() {
    let rows: Vec<_> = Pattern::Corner.build(6, 6).unwrap().board.row_strings().collect();
    assert_eq!(rows, ["...Q..", "Q..P.Q", "...Q.P", "PQP..Q", "......", "QPQPQ."]);
}

#[test]
fn boards_with_no_squares_or_too_many_are_refused() {
    assert_eq!(build(0, 5), Err(Error::NoSquares));
    assert!(matches!(build(usize::MAX, 3), Err(Error::TooLargeToBuild { rows: usize::MAX, cols: 3, .. })));
}
