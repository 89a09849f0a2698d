fn choice(list: Vec<usize>) -> usize { //: random
    use std::hash::{BuildHasher, RandomState}; //: random
    list[RandomState::new().hash_one(0) as usize % list.len()] //: random
} //: random

fn conflicts(board: &[usize], row: usize, col: usize) -> usize {
    board.iter().enumerate().filter(|&(r, &c)| r != row
        && (c == col || c.abs_diff(col) == r.abs_diff(row))
    ).count()
}

fn attacked(board: &[usize]) -> Vec<usize> {
    (0..board.len())
        .filter(|&r| conflicts(board, r, board[r]) > 0).collect()
}

fn best_column(n: usize, board: &[usize], row: usize) -> usize {
    let cost = |c: usize| {
        if PUZZLE[row].as_bytes()[c] == b'x' { return n + 1; } //: puzzle
        if board.get(row) == Some(&c) { return n; }
        conflicts(board, row, c)
    };
    let fewest = (0..n).map(cost).min().unwrap();
    choice((0..n).filter(|&c| cost(c) == fewest).collect())
}

fn solve(n: usize) -> Option<Vec<usize>> {
    if PUZZLE.iter().any(|line| !line.contains('.')) { return None; } //: puzzle
    if (0..n).any(|c| PUZZLE.iter().all(|line| &line[c..=c] == "x")) { return None; } //: puzzle
    let mut board = Vec::new(); // the column in each row
    for layout in 0..100 { //: start layouts
        if layout > 0 {
            board.clear(); //: restart
        }
        for row in 0..n {
            let col = best_column(n, &board, row); //: place
            board.push(col); //: place
        }
        for _ in 0..100 { //: turns
            if attacked(&board).is_empty() { break; }
            let row = choice(attacked(&board)); //: move
            let col = best_column(n, &board, row); //: move
            board[row] = col; //: move
        }
        if attacked(&board).is_empty() { return Some(board); } //: solution
    }
    None // it gave up
}

// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE: &[&str] = &["....", "....", "....", "...."]; //: puzzle grid
fn main() {
    match solve(4) { //: size
        Some(board) => println!("{board:?}"),
        None => println!("gave up"),
    }
}
