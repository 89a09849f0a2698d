function solve(n) {
  const solutions = [];
  const board = []; // the column in each row
  const wholeRow = 2 ** n - 1;

  // Bit c of a mask: column c of this row is attacked.
  function fill(row, columns, falling, rising) { //: rook=function fill(row, columns) {
    if (row === n) {
      solutions.push([...board]); //: solution
      return;
    }
    let free = wholeRow & ~(columns | falling | rising); //: rook=let free = wholeRow & ~columns;
    while (free !== 0) {
      const bit = free & -free; // the lowest bit that is set
      free ^= bit;
      const col = 31 - Math.clz32(bit);
      if (PUZZLE[row][col] === "x") continue; //: puzzle
      if (FURTHER.some(([down, across]) => //: variant
        Math.abs(col - board[row - down]) === across)) continue; //: variant
      board.push(col); //: place
      fill(row + 1, columns | bit, //: place rook=fill(row + 1, columns | bit);
           (falling | bit) << 1, (rising | bit) >>> 1); //: place queen
      board.pop(); //: remove
    }
  }

  fill(0, 0, 0, 0); //: start rook=fill(0, 0);
  return solutions;
}

// Pieces this many rows and columns apart attack too. //: variant
const FURTHER = [[1, 2]]; //: variant further
// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE = ["....", "....", "....", "...."]; //: puzzle grid
console.log(JSON.stringify(solve(4))); //: size
