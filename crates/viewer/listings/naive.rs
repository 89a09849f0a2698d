type Board = Vec<usize>; // the column in each row

fn is_peaceful(board: &Board) -> bool {
    for upper in 0..board.len() {
        for lower in upper + 1..board.len() {
            let apart = board[upper].abs_diff(board[lower]);
            if apart == 0 { return false; } //: reject-column
            if apart == lower - upper { return false; } //: reject-diagonal queen
        }
    }
    true
}

fn fill(n: usize, board: &mut Board, found: &mut Vec<Board>) {
    let row = board.len();
    if row == n {
        if is_peaceful(board) {
            found.push(board.clone()); //: solution
        }
        return;
    }
    for col in 0..n {
        if PUZZLE[row].as_bytes()[col] == b'x' { continue; } //: puzzle
        if (0..).zip(board.iter()).any(|(r, &c)| //: variant
            FURTHER.contains(&(row - r, col.abs_diff(c)))) { continue; } //: variant
        board.push(col); //: place
        fill(n, board, found);
        board.pop(); //: remove
    }
}

// Pieces this many rows and columns apart attack too. //: variant
const FURTHER: &[(usize, usize)] = &[(1, 2)]; //: variant further
// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE: &[&str] = &["....", "....", "....", "...."]; //: puzzle grid
fn main() {
    let mut found = Vec::new();
    fill(4, &mut Board::new(), &mut found); //: start size
    println!("{found:?}");
}
