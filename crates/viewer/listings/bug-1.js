// This search has one bug. Run it, and mend it.
const board = []; // the column in each row

function isSafe(row, col) {
  for (let r = 0; r < row; r++) {
    if (board[r] === col) return false;
    if (col - board[r] === row - r) return false;
  }
  return true;
}

function fill(row) {
  if (row === N) {
    console.log("solution", board);
    return;
  }
  for (let col = 0; col < N; col++) {
    if (!isSafe(row, col)) continue;
    console.log("place", row, col);
    board.push(col);
    fill(row + 1);
    console.log("remove", row, col);
    board.pop();
  }
}

fill(0);
