use std::collections::HashSet;

#[derive(Default)]
struct Search {
    found: Vec<Vec<i32>>,
    board: Vec<i32>, // the column in each row
    columns: HashSet<i32>,
    falling: HashSet<i32>, // row - col of each queen //: queen
    rising: HashSet<i32>, // row + col of each queen //: queen
}

fn fill(n: i32, row: i32, s: &mut Search) {
    if row == n {
        s.found.push(s.board.clone()); //: solution
        return;
    }
    for col in 0..n {
        let square = PUZZLE[row as usize].as_bytes()[col as usize]; //: puzzle
        if square == b'x' { continue; } //: puzzle
        if (0..).zip(s.board.iter()).any(|(r, &c)| //: variant
            FURTHER.contains(&(row - r, (col - c).abs()))) { continue; } //: variant
        if s.columns.contains(&col) { continue; } //: skip-column
        if s.falling.contains(&(row - col)) { continue; } //: skip-falling queen
        if s.rising.contains(&(row + col)) { continue; } //: skip-rising queen
        s.board.push(col); //: place
        s.columns.insert(col); //: place
        s.falling.insert(row - col); //: place queen
        s.rising.insert(row + col); //: place queen
        fill(n, row + 1, s);
        s.board.pop(); //: remove
        s.columns.remove(&col); //: remove
        s.falling.remove(&(row - col)); //: remove queen
        s.rising.remove(&(row + col)); //: remove queen
    }
}

// Pieces this many rows and columns apart attack too. //: variant
const FURTHER: &[(i32, i32)] = &[(1, 2)]; //: variant further
// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE: &[&str] = &["....", "....", "....", "...."]; //: puzzle grid
fn main() {
    let mut search = Search::default();
    fill(4, 0, &mut search); //: start size
    println!("{:?}", search.found);
}
