function solve(n) {
  const solutions = [];
  const board = []; // the column in each row

  function isPeaceful() {
    for (let upper = 0; upper < n; upper++) {
      for (let lower = upper + 1; lower < n; lower++) {
        const apart = Math.abs(board[upper] - board[lower]);
        if (apart === 0) return false; //: reject-column
        if (apart === lower - upper) return false; //: reject-diagonal queen
      }
    }
    return true;
  }

  function fill(row) {
    if (row === n) {
      if (!isPeaceful()) return;
      solutions.push([...board]); //: solution
      return;
    }
    for (let col = 0; col < n; col++) {
      if (PUZZLE[row][col] === "x") continue; //: puzzle
      if (FURTHER.some(([down, across]) => //: variant
        Math.abs(col - board[row - down]) === across)) continue; //: variant
      board.push(col); //: place
      fill(row + 1);
      board.pop(); //: remove
    }
  }

  fill(0); //: start
  return solutions;
}

// Pieces this many rows and columns apart attack too. //: variant
const FURTHER = [[1, 2]]; //: variant further
// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE = ["....", "....", "....", "...."]; //: puzzle grid
console.log(JSON.stringify(solve(4))); //: size
