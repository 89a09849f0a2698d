// This search has one bug. Run it, and mend it.
const board = []; // the column in each row
const [columns, falling, rising] = [[], [], []];

function fill(row) {
  if (row === N) {
    console.log("solution", board);
    return;
  }
  for (let col = 0; col < N; col++) {
    const f = Math.abs(row - col);
    const r = row + col;
    if (columns[col] || falling[f] || rising[r])
      continue;
    console.log("place", row, col);
    board.push(col);
    columns[col] = falling[f] = rising[r] = true;
    fill(row + 1);
    console.log("remove", row, col);
    board.pop();
    columns[col] = falling[f] = rising[r] = false;
  }
}

fill(0);
