//! Puzzles made from a seed.

use queens_core::Puzzle;
use queens_puzzle::{Kind, generate};

#[test]
fn a_seed_gives_one_puzzle_which_reads_back() {
    for (&kind, n) in Kind::ALL.iter().flat_map(|kind| [8, 21].map(|n| (kind, n))) {
        let puzzle = generate(kind, n, 1).unwrap();
        assert_eq!(generate(kind, n, 1).unwrap(), puzzle);
        assert_ne!(generate(kind, n, 2).unwrap(), puzzle);
        assert_eq!(queens_puzzle::read(puzzle.to_string().as_bytes(), None, |_| Ok(())).unwrap(), puzzle);
    }
}

#[test]
fn blocked_puzzles_are_as_dense_as_csplibs() {
    for (n, blocked) in [(28, 595), (48, 1962), (56, 2734)] {
        assert_eq!(generate(Kind::Blocked, n, 7).unwrap().blocked().len(), blocked);
    }
}

#[test]
fn diagonal_puzzles_block_whole_diagonals() {
    let n = 21;
    for puzzle in (0..20).map(|seed| generate(Kind::Diagonals, n, seed).unwrap()) {
        let squares = || (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        let diagonals = |(row, column): (usize, usize)| [row + column, 3 * n + row - column];
        let is_whole = |diagonal: &usize| {
            let mut along = squares().filter(|&square| diagonals(square).contains(diagonal)).peekable();
            along.peek().is_some() && along.all(|(row, column)| puzzle.is_blocked(row, column))
        };
        let whole = Vec::from_iter((0..4 * n).filter(is_whole));
        // A diagonal near a corner may be closed by those that cross it.
        assert!((n - 2..n + 4).contains(&whole.len()));
        assert!(puzzle.blocked().all(|square| diagonals(square).iter().any(|diagonal| whole.contains(diagonal))));
    }
}

#[test]
fn no_hard_puzzle_has_a_closed_row_or_column() {
    for (kind, seed) in
        [Kind::Blocked, Kind::Diagonals].into_iter().flat_map(|kind| (0..50).map(move |seed| (kind, seed)))
    {
        let n = 4 + seed as usize % 3;
        let puzzle = generate(kind, n, seed).unwrap();
        assert!((0..n).all(|row| (0..n).any(|column| !puzzle.is_blocked(row, column))));
        assert!((0..n).all(|column| (0..n).any(|row| !puzzle.is_blocked(row, column))));
    }
}

#[test]
fn other_sizes_are_refused() {
    let refusal = |n| generate(Kind::Blocked, n, 0).unwrap_err().to_string();
    assert_eq!(refusal(3), "n = 3 is too small for the kind `blocked`, which is made from n = 4 to 1000");
    assert!(refusal(1001).contains("too large"));
}

/// The solutions, by a search that knows only the rules.
fn completions(puzzle: &Puzzle, board: &mut Vec<usize>) -> usize {
    let row = board.len();
    let mut found = usize::from(row == puzzle.n());
    for column in (0..puzzle.n()).filter(|&column| row < puzzle.n() && puzzle.allows(row, column)) {
        let attacks = |(r, c): (usize, usize)| r != row && (c == column || c.abs_diff(column) == r.abs_diff(row));
        if !board.iter().copied().enumerate().chain(puzzle.given()).any(attacks) {
            board.push(column);
            found += completions(puzzle, board);
            board.pop();
        }
    }
    found
}

#[test]
fn an_exercise_has_one_completion_and_needs_each_of_its_queens() {
    for (n, seed) in (4..=14).flat_map(|n| (0..5).map(move |seed| (n, seed))).chain([(40, 0)]) {
        let exercise = generate(Kind::Exercise, n, seed).unwrap();
        assert_eq!((completions(&exercise, &mut Vec::new()), exercise.blocked().len()), (1, 0), "{exercise}");
        for queen in exercise.given().filter(|_| n <= 12) {
            let fewer = Puzzle::new(n, exercise.given().filter(|&other| other != queen), []).unwrap();
            assert!(completions(&fewer, &mut Vec::new()) > 1, "{exercise}");
        }
    }
}
