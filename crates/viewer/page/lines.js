/** @file The lines between squares. They explain what the solver or the checker has decided, and decide nothing. */

/** @import { Square } from "./engine.js" */
/** @typedef {{from: Square, to: Square, line: "row" | "column" | "falling" | "rising"}} Attack */

/** @param {number} n */
export const upTo = (n) => Array.from({ length: n }, (_, index) => index);

/**
 * @param {number} n
 * @returns {Square[]}
 */
export const allSquares = (n) => upTo(n * n).map((index) => [Math.floor(index / n), index % n]);

/**
 * @param {Square} a
 * @param {Square} b
 */
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export const isAmong = (squares, square) => squares.some((other) => isSame(other, square));

/**
 * The attacks along straight lines on a square, by those of `pieces` that stand elsewhere.
 * @param {Square} to
 * @param {Square[]} pieces
 * @param {string} piece
 * @returns {Attack[]}
 */
export function attacksOn(to, pieces, piece) {
  /** @type {Attack[]} */
  const attacks = [];
  for (const from of pieces) {
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    if ((down === 0) !== (across === 0)) attacks.push({ from, to, line: down === 0 ? "row" : "column" });
    else if (piece !== "rook" && down !== 0 && Math.abs(down) === Math.abs(across)) {
      attacks.push({ from, to, line: down === across ? "falling" : "rising" });
    }
  }
  return attacks;
}

/**
 * The first attack of each piece on one that comes after it.
 * @param {Square[]} pieces
 * @param {string} piece
 * @returns {Attack[]}
 */
export function clashes(pieces, piece) {
  const later = pieces.flatMap((first, index) => attacksOn(first, pieces.slice(index + 1), piece).slice(0, 1));
  return later.map(({ from, to, line }) => ({ from: to, to: from, line }));
}

/** @param {Attack} attack */
export const lineName = ({ line }) => (line === "row" || line === "column" ? line : "diagonal");

/**
 * Whether any of `pieces` attacks a square by a leap or a wrapped diagonal.
 * @param {Square} square
 * @param {Square[]} pieces
 * @param {Square[]} further The rows and columns apart at which they do.
 */
export const isReached = ([row, column], pieces, further) => pieces.some((from) => isAmong(further, [Math.abs(row - from[0]), Math.abs(column - from[1])]));
