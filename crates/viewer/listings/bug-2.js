// This search has one bug. Run it, and mend it.
const grid = [...Array(N)].map(() => Array(N).fill(0));

const isSafe = (row, col) =>
  grid.slice(0, row).every((line, r) => !line[col] &&
    !line[col - (row - r)] && !line[col + (row - r)]);

function fill(row) {
  if (row === N) {
    const board = grid.map((line) => line.indexOf(1));
    console.log("solution", board);
    return;
  }
  let last = -1;
  for (let col = 0; col < N; col++) {
    if (!isSafe(row, col)) continue;
    console.log("place", row, col);
    grid[row][col] = 1;
    last = col;
    fill(row + 1);
  }
  if (last >= 0) {
    console.log("remove", row, last);
    grid[row][last] = 0;
  }
}

fill(0);
