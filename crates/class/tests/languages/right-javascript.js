const n = Number(require("node:fs").readFileSync("/dev/stdin", "utf8"));

function count(board) {
  if (board.length === n) return 1;
  const isSafe = (column) => board.every((other, row) => other !== column && Math.abs(other - column) !== board.length - row);
  return [...Array(n).keys()].filter(isSafe).reduce((sum, column) => sum + count([...board, column]), 0);
}

console.log(`Solutions: ${count([])}`);
