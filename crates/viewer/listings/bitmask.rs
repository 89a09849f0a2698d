type Board = Vec<usize>; // the column in each row

// Bit c of a mask: column c of this row is attacked.
fn fill(n: usize, board: &mut Board, found: &mut Vec<Board>,
        columns: u64, falling: u64, rising: u64) { //: rook=columns: u64) {
    let row = board.len();
    if row == n {
        found.push(board.clone()); //: solution
        return;
    }
    let whole_row = (1 << n) - 1;
    let mut free = whole_row & !(columns | falling | rising); //: rook=let mut free = whole_row & !columns;
    while free != 0 {
        let col = free.trailing_zeros() as usize;
        let bit = 1 << col; // the lowest bit that is set
        free ^= bit;
        if PUZZLE[row].as_bytes()[col] == b'x' { continue; } //: puzzle
        if (0..).zip(board.iter()).any(|(r, &c)| //: variant
            FURTHER.contains(&(row - r, col.abs_diff(c)))) { continue; } //: variant
        board.push(col); //: place
        fill(n, board, found, columns | bit, //: place rook=fill(n, board, found, columns | bit);
             (falling | bit) << 1, (rising | bit) >> 1); //: place queen
        board.pop(); //: remove
    }
}

// Pieces this many rows and columns apart attack too. //: variant
const FURTHER: &[(usize, usize)] = &[(1, 2)]; //: variant further
// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE: &[&str] = &["....", "....", "....", "...."]; //: puzzle grid
fn main() {
    let (n, mut found) = (4, Vec::new()); //: size
    fill(n, &mut Board::new(), &mut found, 0, 0, 0); //: start rook=fill(n, &mut Board::new(), &mut found, 0);
    println!("{found:?}");
}
