//! The checker against one that walks square by square, and against published counts.

use std::collections::BTreeSet;

use proptest::prelude::*;
use queens_board::Chessman::{Pawn, Queen, Rook};
use queens_board::{Board, BoardError, Surface};
use queens_core::Piece;

type Square = (usize, usize);

/// Every pair of which one attacks the other, by sending each piece on a walk in each direction.
fn walked(board: &Board, surface: Surface) -> BTreeSet<(Square, Square)> {
    let (rows, cols) = (board.rows() as isize, board.cols() as isize);
    let mut pairs = BTreeSet::new();
    for (row, col, man) in board.pieces().filter(|piece| piece.2 != Pawn) {
        for (mut down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            if man == Rook && down != 0 && right != 0 {
                continue;
            }
            let (mut r, mut c) = (row as isize, col as isize);
            loop {
                (r, c) = (r + down, c + right);
                if surface == Surface::Mobius && !(0..cols).contains(&c) {
                    (r, down) = (rows - 1 - r, -down);
                }
                c = if surface == Surface::Plane { c } else { c.rem_euclid(cols) };
                r = if surface == Surface::Torus { r.rem_euclid(rows) } else { r };
                if !(0..rows).contains(&r) || !(0..cols).contains(&c) {
                    break;
                }
                let (here, there) = ((row, col), (r as usize, c as usize));
                if let Some(other) = board.get(there.0, there.1) {
                    pairs.extend((other != Pawn && here != there).then_some((here.min(there), here.max(there))));
                    break;
                }
            }
        }
    }
    pairs
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn agrees_with_walking(board in crate::boards(9, &[Queen, Queen, Pawn, Pawn, Rook])) {
        for &surface in Surface::ALL {
            let found: BTreeSet<_> = board.attacks(surface).iter().map(|a| (a.from.min(a.to), a.from.max(a.to))).collect();
            prop_assert_eq!(&found, &walked(&board, surface), "on the {}:\n{}", surface, board);
            prop_assert_eq!(board.is_peaceful(surface), found.is_empty());
        }
    }
}

/// How many of the boards with one piece in each row are peaceful.
fn peaceful(n: usize, piece: Piece, surface: Surface) -> usize {
    let columns = |code: usize| (0..n as u32).map(|row| code / n.pow(row) % n).collect::<Vec<_>>();
    (0..n.pow(n as u32))
        .filter(|&code| Board::from_columns(&columns(code), piece).unwrap().is_peaceful(surface))
        .count()
}

#[test]
fn finds_the_published_counts() {
    assert_eq!([4, 5, 6].map(|n| peaceful(n, Piece::Queen, Surface::Plane)), [2, 10, 4]);
    // Pólya: the torus has solutions only where n is prime to 6.
    assert_eq!([4, 5, 6].map(|n| peaceful(n, Piece::Queen, Surface::Torus)), [0, 10, 0]);
    assert_eq!(peaceful(5, Piece::Rook, Surface::Plane), 120);
}

#[test]
fn an_attack_names_its_squares_and_line() {
    let named = |pieces: &[Square], surface| {
        let board = Board::new(4, 5, pieces.iter().map(|&(row, col)| (row, col, Queen))).unwrap();
        board.attacks(surface).iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(named(&[(1, 0), (1, 3)], Surface::Plane), ["(1, 0) and (1, 3) attack each other along row 1"]);
    assert_eq!(named(&[(0, 2), (3, 2)], Surface::Plane), ["(0, 2) and (3, 2) attack each other along column 2"]);
    assert_eq!(
        named(&[(0, 3), (2, 1)], Surface::Plane),
        ["(0, 3) and (2, 1) attack each other along a rising diagonal"]
    );
    assert_eq!(
        named(&[(0, 4), (1, 0)], Surface::Cylinder),
        ["(0, 4) and (1, 0) attack each other along a falling diagonal, across the joined edge"]
    );
}

#[test]
fn impossible_boards_are_refused() {
    assert!(matches!(Board::new(2, 2, [(2, 0, Queen)]), Err(BoardError::OffBoard { row: 2, col: 0, .. })));
    let crowded = Board::new(2, 2, [(1, 0, Queen), (0, 0, Pawn), (1, 0, Pawn)]);
    assert!(matches!(crowded, Err(BoardError::Crowded { row: 1, col: 0, .. })));
    assert!(matches!(Board::new(0, 2, []), Err(BoardError::Size { rows: 0, cols: 2, .. })));
    assert!(matches!(Board::from_columns(&[0, 2], Piece::Queen), Err(BoardError::OffBoard { row: 1, col: 2, .. })));
}
