function solve(n) {
  const solutions = [];
  const board = []; // the column in each row
  const columns = new Set();
  const falling = new Set(); // row - col of each queen //: queen
  const rising = new Set(); // row + col of each queen //: queen

  function fill(row) {
    if (row === n) {
      solutions.push([...board]); //: solution
      return;
    }
    for (let col = 0; col < n; col++) {
      if (PUZZLE[row][col] === "x") continue; //: puzzle
      if (FURTHER.some(([down, across]) => //: variant
        Math.abs(col - board[row - down]) === across)) continue; //: variant
      if (columns.has(col)) continue; //: skip-column
      if (falling.has(row - col)) continue; //: skip-falling queen
      if (rising.has(row + col)) continue; //: skip-rising queen
      board.push(col); //: place
      columns.add(col); //: place
      falling.add(row - col); //: place queen
      rising.add(row + col); //: place queen
      fill(row + 1);
      board.pop(); //: remove
      columns.delete(col); //: remove
      falling.delete(row - col); //: remove queen
      rising.delete(row + col); //: remove queen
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
