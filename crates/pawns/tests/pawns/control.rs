//! Threads, stopping, progress and limits.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use queens_board::Surface;
use queens_pawns::{Error, Problem, Solver};
use queens_run::{Control, Progress};

use crate::{assert_holds, count, count_distinct, fewest_pawns, sizes};

#[test]
fn threads_change_no_answer_and_no_board() {
    let control = Control::new().with_threads(4);
    for &surface in Surface::ALL {
        for (rows, cols, queens) in [(1, 1, 1), (6, 6, 7), (7, 6, 8), (8, 8, 15), (6, 7, 3)] {
            let problem = Problem::new(rows, cols).with_surface(surface).with_queens(queens);
            let mut solver = Solver::new(problem, &control).unwrap();
            assert_eq!(Ok(solver.fewest()), fewest_pawns(problem));
            assert_eq!((solver.count(false), solver.count(true)), (count(problem), count_distinct(problem)));
        }
    }
}

#[test]
fn a_search_stopped_at_once_still_has_a_board_with_the_most_queens() {
    let stop = AtomicBool::new(true);
    let control = Control::new().with_stop(&stop);
    for (rows, cols) in sizes(11).chain([(13, 15), (15, 13), (14, 15), (15, 15), (16, 16), (3, 85), (256, 1)]) {
        for &surface in Surface::ALL {
            let problem = Problem::new(rows, cols).with_surface(surface);
            let best = Solver::new(problem, &control).unwrap().fewest();
            assert_holds(&best.board, (rows, cols), surface, problem.most_queens(), best.pawns);
            assert!(best.lower_bound <= best.pawns);
        }
    }
}

#[test]
fn a_search_that_runs_out_of_time_proves_and_counts_nothing() {
    for &surface in Surface::ALL {
        let control = Control::new().with_threads(2).with_time_limit(Duration::from_millis(50));
        let problem = Problem::new(16, 16).with_surface(surface).with_queens(45);
        let best = Solver::new(problem, &control).unwrap().fewest();
        assert!(!best.is_proved() && best.lower_bound >= 45 - 16);
        assert_holds(&best.board, (16, 16), surface, 45, best.pawns);
        let mut solver = Solver::new(problem.with_pawns(50), &control).unwrap();
        assert_eq!(solver.count(false), Err(Error::Stopped));
        assert_eq!(solver.list(false, |_| ControlFlow::Continue(())), Err(Error::Stopped));
    }
}

#[test]
fn progress_gives_the_bounds_as_they_close() {
    let heard = Mutex::new(Vec::new());
    let listen = |progress: Progress| heard.lock().unwrap().push(format!("{progress:?}"));
    let control = Control::new().with_progress(&listen);
    let torus = Problem::new(4, 4).with_surface(Surface::Torus);
    assert_eq!(Solver::new(torus, &control).unwrap().count(false), Ok(8));
    let bounds = (0..4).map(|lower| format!("{:?}", Progress::Bounds { lower, upper: 4 }));
    assert_eq!(*heard.lock().unwrap(), Vec::from_iter(bounds.chain([r#"Stage("arrangements with 4 pawns")"#.into()])));
}

#[test]
fn an_answer_does_not_depend_on_what_was_asked_before() {
    let mut solver = Solver::new(Problem::new(6, 8).with_queens(11).with_pawns(8), &Control::new()).unwrap();
    let first = solver.count(false);
    assert_eq!(solver.fewest().pawns, 6);
    assert_eq!(solver.count(false), first);
}

#[test]
fn a_count_is_exact_past_64_bits_and_refused_past_128() {
    for surface in [Surface::Plane, Surface::Cylinder] {
        // Pawns alone: 100 choose 50.
        let pawns_alone =
            |rows, pawns| count(Problem::new(rows, 4).with_surface(surface).with_queens(0).with_pawns(pawns));
        assert_eq!(pawns_alone(25, 50), Ok(100_891_344_545_564_193_334_812_497_256));
        assert_eq!(pawns_alone(40, 80), Err(Error::Overflow));
    }
}

#[test]
fn the_longest_boards_fit_on_the_stack() {
    assert_eq!(count_distinct(Problem::new(3, 255)), Ok(1));
    assert_eq!(count(Problem::new(256, 1).with_queens(128).with_pawns(127)), Ok(256));
}

#[test]
fn boards_past_the_limits_are_refused() {
    let huge = Problem::new(usize::MAX, usize::MAX);
    for problem in [Problem::new(33, 32), Problem::new(1, 258), Problem::new(16, 17).with_surface(Surface::Torus), huge]
    {
        assert!(matches!(count(problem), Err(Error::TooLargeToSearch { problem: refused, .. }) if refused == problem));
    }
    assert_eq!(count(Problem::new(3, 0)), Err(Error::NoSquares));
}
