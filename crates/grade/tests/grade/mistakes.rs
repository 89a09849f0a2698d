//! The output of solvers with one bug each, and what the verdict says of it.

use queens_board::{Line, Surface};
use queens_core::{Piece, Puzzle};
use queens_grade::{Demand, Hint, Task, Verdict, judge};

/// Every list of n columns in which no two queens `clash`. That is told their distance in rows, and then in columns.
fn solve(n: usize, clash: impl Fn(isize, isize) -> bool) -> Vec<Vec<usize>> {
    (0..n).fold(vec![Vec::new()], |tops, row| {
        let fits = |top: &[usize], col: usize| {
            top.iter().enumerate().all(|(above, &other)| !clash((row - above) as isize, col as isize - other as isize))
        };
        let longer = tops.iter().flat_map(|top| (0..n).map(move |col| (top, col)));
        longer.filter(|&(top, col)| fits(top, col)).map(|(top, col)| [&top[..], &[col]].concat()).collect()
    })
}

fn attack(down: isize, across: isize) -> bool {
    across == 0 || across.abs() == down
}

fn all_of(n: usize) -> Task {
    Task::new(Demand::All, n)
}

fn graded(boards: &[Vec<usize>], task: &Task) -> Verdict {
    judge(task, String::from_iter(boards.iter().map(|board| format!("{board:?}\n"))).as_bytes())
}

fn hint(verdict: &Verdict) -> Option<Hint> {
    verdict.hints().first().copied()
}

#[test]
fn a_missing_test_is_named() {
    let mistake = |clash: fn(isize, isize) -> bool| hint(&graded(&solve(6, clash), &all_of(6)));
    assert_eq!(mistake(attack), None);
    assert_eq!(mistake(|down, across| across == 0 || across == down), Some(Hint::Along(Line::Rising)));
    assert_eq!(mistake(|down, across| across == 0 || across == -down), Some(Hint::Along(Line::Falling)));
    assert_eq!(mistake(|down, across| across.abs() == down), Some(Hint::Along(Line::Column)));
    assert_eq!(mistake(|_, across| across == 0), Some(Hint::Rooks));
    assert_eq!(mistake(|down, across| down == 1 && attack(down, across)), Some(Hint::Neighbours));
    assert_eq!(hint(&graded(&solve(6, |_, across| across == 0)[1..], &all_of(6))), Some(Hint::Diagonals));
    let mut nearly = solve(6, |down, across| down == 1 && attack(down, across));
    nearly.pop();
    assert_eq!(hint(&graded(&nearly, &all_of(6))), None);
    // One attack shows no pattern.
    assert_eq!(hint(&graded(&[vec![1, 3, 0, 0]], &all_of(4))), None);
}

#[test]
fn a_wrong_choice_of_true_solutions_is_named() {
    let all = solve(8, attack);
    let images = |board: &Vec<usize>| {
        let turn = |board: &Vec<usize>| (0..8).map(|col| board.iter().rev().position(|&at| at == col)).collect();
        let turns = std::iter::successors(Some(board.clone()), turn).take(4);
        Vec::from_iter(turns.flat_map(|board| [board.iter().rev().copied().collect(), board]))
    };
    let least = Vec::from_iter(all.iter().filter(|&board| images(board).iter().min() == Some(board)).cloned());
    for (boards, mistake) in [
        (all[..46].to_vec(), Some(Hint::FirstHalf)),
        (all[..1].to_vec(), Some(Hint::OnlyTheFirst)),
        (least, Some(Hint::UpToSymmetry)),
        ([&all[..], &all].concat(), Some(Hint::Twice)),
        (vec![all[91].clone(); 92], Some(Hint::SameBoard)),
        (solve(7, attack), Some(Hint::OffByOne)),
        (all[1..2].to_vec(), None),
        (all[..12].to_vec(), None),
        (all[..45].to_vec(), None),
        (all[..47].to_vec(), None),
        ([&all[..], &vec![all[0].clone(); 92]].concat(), None),
        (all[1..46].to_vec(), None),
        ([&all[..], &all[..1]].concat(), None),
        ([&all[1..], &all[1..]].concat(), None),
    ] {
        let verdict = graded(&boards, &all_of(8));
        assert_eq!((verdict.is_right(), hint(&verdict)), (false, mistake), "{} boards", boards.len());
    }
}

#[test]
fn rows_and_columns_are_seen_to_be_exchanged() {
    let task = Task { puzzle: Some(Puzzle::new(4, [(0, 1)], []).unwrap()), ..Task::default() };
    assert!(graded(&[vec![1, 3, 0, 2]], &task).is_right());
    assert_eq!(hint(&graded(&[vec![2, 0, 3, 1]], &task)), Some(Hint::Transposed));
}

#[test]
fn a_wrong_count_is_explained() {
    for (count, mistake) in [
        (12, Some(Hint::UpToSymmetry)),
        (40_320, Some(Hint::Rooks)),
        (46, Some(Hint::FirstHalf)),
        (184, Some(Hint::Twice)),
        (352, Some(Hint::OffByOne)),
        (40, Some(Hint::OffByOne)),
        (91, None),
    ] {
        let verdict = judge(&all_of(8), format!("{count} solutions").as_bytes());
        assert_eq!((verdict.is_right(), hint(&verdict)), (false, mistake), "{count}");
    }
}

#[test]
fn a_listing_is_held_to_the_surface_that_its_file_names() {
    let listing = |n: usize, is_listed: &dyn Fn(&Vec<usize>) -> bool| {
        let object = |board| format!("{{\"surface\": \"torus\", \"board\": {board:?}}}\n");
        let text = String::from_iter(solve(n, attack).iter().filter(|board| is_listed(board)).map(object));
        judge(&all_of(n), text.as_bytes())
    };
    // On the 7×7 torus, the 28 solutions are those in which every queen is the same step from the last.
    let verdict = listing(7, &|board| (1..7).all(|row| board[row] == (board[0] + row * (7 + board[1] - board[0])) % 7));
    assert_eq!((verdict.boards_read(), verdict.boards()[0].surface, verdict.is_right()), (28, Surface::Torus, true));
    assert!(!listing(7, &|_| true).is_right());
}

#[test]
fn a_census_says_how_many_are_missing() {
    let (all, task) = (solve(8, attack), all_of(8));
    assert_eq!(graded(&all, &task).reason(), "all 92 solutions for n = 8, each once");
    let verdict = graded(&all[12..], &task);
    assert_eq!(verdict.reason(), "only 80 of the 92 solutions for n = 8, each once");
    assert_eq!(verdict.census().unwrap().missing.len(), 10);
    assert!(verdict.to_string().contains("12 missing") && verdict.to_string().contains("and 2 more"), "{verdict}");
}

#[test]
fn rows_that_share_a_search_are_each_judged() {
    let task = Task { demand: Demand::Table, surface: Some(Surface::Torus), ..Task::default() };
    let verdict = judge(&task, "7 28\n5 10\n7 40\n6 0\n7 0\n6 4\n7 28\n".as_bytes());
    let verdicts = Vec::from_iter(verdict.counts().iter().map(|count| count.is_right()));
    assert_eq!(verdicts, [true, true, false, true, false, false, true]);
}

#[test]
fn no_hint_is_given_on_thin_evidence() {
    let puzzle = Task { puzzle: Some(Puzzle::new(4, [(0, 0)], []).unwrap()), ..Task::default() };
    assert_eq!(hint(&graded(&[vec![1, 3, 0, 2]], &puzzle)), None);
    // One board may have an attack on each diagonal by chance, and n = 5 has 10 solutions.
    assert_eq!(hint(&graded(&[vec![2, 3, 0, 1]], &all_of(4))), None);
    assert_eq!(hint(&judge(&all_of(6), "10".as_bytes())), None);
    // No two of these are images of each other, but there are twelve kinds.
    assert_eq!(hint(&graded(&[vec![0, 4, 7, 5, 2, 6, 1, 3], vec![5, 3, 6, 0, 7, 1, 4, 2]], &all_of(8))), None);
    // On a torus, or for amazons, the kinds of attack are others.
    let diagonal = [vec![0, 1, 2, 3, 4]];
    assert_eq!(hint(&graded(&diagonal, &all_of(5))), Some(Hint::Along(Line::Falling)));
    assert_eq!(hint(&graded(&diagonal, &Task { surface: Some(Surface::Torus), ..all_of(5) })), None);
    assert_eq!(hint(&graded(&diagonal, &Task { piece: Piece::Amazon, ..all_of(5) })), None);
    // This board keeps to the puzzle either way round, so its only fault is to come twice.
    let centre = Task { puzzle: Some(Puzzle::new(5, [(2, 2)], []).unwrap()), ..Task::default() };
    assert_eq!(hint(&graded(&[vec![1, 4, 2, 0, 3], vec![3, 0, 2, 4, 1], vec![1, 4, 2, 0, 3]], &centre)), None);
    // As many boards as a test of neighbours alone would leave, but one has an attack between neighbours.
    let mut mixed = solve(6, |down, across| down == 1 && attack(down, across));
    mixed[0] = vec![0; 6];
    assert_eq!(hint(&graded(&mixed, &all_of(6))), None);
}
