//! A quick arrangement of any number of queens on any surface: the board to beat, and to show if a search is cut short.

use std::cmp::Reverse;

use queens_board::{Chessman, Surface};

use crate::shape::{Arrangement, Shape};

/// Thins out the fullest board, and then blocks what is left greedily. `queens` must fit.
pub(crate) fn arrange(shape: Shape, queens: usize) -> Arrangement {
    let Arrangement { queens: mut kept, pawns: pattern_pawns } = fullest(shape);
    let rays: Vec<_> = (0..shape.squares()).map(|square| shape.rays(square)).collect();
    while kept.len() > queens {
        let occupied = marks(shape, &kept);
        let busiest = (0..kept.len()).max_by_key(|&index| gaps_from(&rays[kept[index]], &occupied).count());
        kept.swap_remove(busiest.expect("a queen is left"));
    }
    let occupied = marks(shape, &kept);
    let gaps: Vec<&[usize]> = kept.iter().flat_map(|&queen| gaps_from(&rays[queen], &occupied)).collect();
    // A pattern's pawns are well placed, and free choice often does worse than keeping to them.
    let choices = [pattern_pawns, (0..shape.squares()).collect()];
    let pawns = choices.iter().filter_map(|squares| block(shape, gaps.clone(), squares)).min_by_key(Vec::len);
    Arrangement { queens: kept, pawns: pawns.expect("queens that do not touch can be parted") }
}

/// The most queens. Only the plane's come with pawns.
fn fullest(shape: Shape) -> Arrangement {
    let (m, n, most) = (shape.rows, shape.cols, shape.most_queens());
    let along = |row: usize, first: usize, count: usize| (0..count).map(move |index| row * n + first + 2 * index);
    let ring = |row| along(row, 0, (n / 2).max(1));
    let queens = match shape.surface {
        Surface::Cylinder => (0..m).step_by(2).flat_map(ring).collect(),
        Surface::Torus if m == 1 || n == 1 => (0..most).map(|index| 2 * index).collect(),
        Surface::Torus if m % 2 == 0 && n % 2 == 0 => (0..m).step_by(2).flat_map(ring).collect(),
        // Evenly spaced on a helix, which goes once round one way while it winds round the other.
        Surface::Torus if most == n * (m / 2) / 2 => {
            (0..most).map(|index| index * (n / 2) * m / most % m * n + index * n / most).collect()
        }
        Surface::Torus => (0..most).map(|index| index * m / most * n + index * (m / 2) * n / most % n).collect(),
        // A row and its mirror image make one ring, twice as long. In the middle there is room for a single row only.
        Surface::Mobius => (0..m.div_ceil(2))
            .step_by(2)
            .flat_map(|row| match m - 1 - row {
                mirror if mirror > row + 1 => along(row, 0, n.div_ceil(2)).chain(along(mirror, n % 2, n / 2)),
                _ => ring(row).chain(along(row, 0, 0)),
            })
            .collect(),
        _ => {
            let board = crate::build(m, n).expect("a board that can be searched can be built").board;
            let all =
                |kind| board.pieces().filter(|piece| piece.2 == kind).map(|(row, col, _)| row * n + col).collect();
            return Arrangement { queens: all(Chessman::Queen), pawns: all(Chessman::Pawn) };
        }
    };
    Arrangement { queens, pawns: Vec::new() }
}

fn marks(shape: Shape, squares: &[usize]) -> Vec<bool> {
    let mut marked = vec![false; shape.squares()];
    squares.iter().for_each(|&square| marked[square] = true);
    marked
}

/// The squares between a queen and each queen that she would see.
fn gaps_from<'a>(rays: &'a [Vec<usize>], occupied: &[bool]) -> impl Iterator<Item = &'a [usize]> {
    rays.iter().filter_map(|ray| Some(&ray[..ray.iter().position(|&square| occupied[square])?]))
}

/// Pawns from `allowed` that meet every gap, if there are such. The narrowest gap chooses first.
fn block(shape: Shape, mut gaps: Vec<&[usize]>, allowed: &[usize]) -> Option<Vec<usize>> {
    let (allowed, mut pawns) = (marks(shape, allowed), Vec::new());
    let options = |gap: &[usize]| gap.iter().filter(|&&square| allowed[square]).count();
    gaps.sort_by_cached_key(|gap| Reverse(options(gap)));
    while let Some(gap) = gaps.pop() {
        let meets = |square: &&usize| gaps.iter().filter(|other| other.contains(square)).count();
        let pawn = *gap.iter().filter(|&&square| allowed[square]).max_by_key(meets)?;
        gaps.retain(|other| !other.contains(&pawn));
        pawns.push(pawn);
    }
    Some(pawns)
}
