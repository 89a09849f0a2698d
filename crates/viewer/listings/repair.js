const choice = (a) => a[Math.floor(Math.random() * a.length)]; //: random

function solve(n) {
  if (PUZZLE.some((line) => !line.includes("."))) return null; //: puzzle
  const all = [...Array(n).keys()];
  if (all.some((c) => PUZZLE.every((line) => line[c] === "x"))) return null; //: puzzle
  const board = []; // the column in each row

  const conflicts = (row, col) => board.filter((c, r) =>
    r !== row &&
    (c === col || Math.abs(c - col) === Math.abs(r - row))
  ).length;
  const attacked = () =>
    all.filter((r) => conflicts(r, board[r]) > 0);

  function bestColumn(row, old) {
    const cost = all.map((c) =>
      PUZZLE[row][c] === "x" ? Infinity : //: puzzle
      c === old ? n : conflicts(row, c));
    const fewest = Math.min(...cost);
    return choice(all.filter((c) => cost[c] === fewest));
  }

  for (let layout = 0; layout < 100; layout++) { //: start layouts
    if (layout > 0) {
      board.length = 0; //: restart
    }
    for (const row of all) {
      const col = bestColumn(row); //: place
      board.push(col); //: place
    }
    for (let turn = 0; turn < 100; turn++) { //: turns
      if (attacked().length === 0) break;
      const row = choice(attacked()); //: move
      const col = bestColumn(row, board[row]); //: move
      board[row] = col; //: move
    }
    if (attacked().length === 0) return board; //: solution
  }
  return null; // it gave up
}

// x marks the squares that the puzzle rules out. //: puzzle
const PUZZLE = ["....", "....", "....", "...."]; //: puzzle grid
console.log(JSON.stringify(solve(4))); //: size
