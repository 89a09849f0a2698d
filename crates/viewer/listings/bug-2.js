// This search has one bug. Run it, and mend it.
const board = []; // the column in each row

const isSafe = (row, col) => board.every((c, r) =>
  r >= row ||
  (c !== col && Math.abs(c - col) !== row - r));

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
  }
  if (board.length > row) {
    console.log("remove", row, board.pop());
  }
}

fill(0);
