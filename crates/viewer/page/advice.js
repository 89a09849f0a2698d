/** @file What to tell a student about a position, from the completions that the solver found. */

import { allSquares, attacksOn, clashes, isAmong, lineName, upTo } from "./lines.js";
import { counted, grouped, listed, squareName } from "./words.js";

/** @import { Position, Square } from "./engine.js" */

/**
 * @typedef {object} Completions
 * @property {number} found
 * @property {boolean} all Whether those are all that there are.
 * @property {number[][]} uses For each square, how many of those found have a piece on it.
 * @property {number[][]} samples The first few, as each row's column.
 * @property {Square | null} culprit The first of the student's pieces that, with those before it, leaves none.
 * @property {{squares: Square[], keepsPieces: boolean} | null} barrier Blocks without which there would be one.
 */

/**
 * The squares with no piece, no block and no attack.
 * @param {Position} position
 */
export function safeSquares({ n, piece, given, blocked }) {
  return allSquares(n).filter((square) => !isAmong(blocked, square) && !isAmong(given, square) && attacksOn(square, given, piece).length === 0);
}

/**
 * The empty row or column with the fewest safe squares, if any is empty.
 * @param {Position} position
 */
function tightestLine(position) {
  const safe = safeSquares(position);
  const lines = ["row", "column"].flatMap((line, axis) =>
    upTo(position.n)
      .filter((index) => !position.given.some((square) => square[axis] === index))
      .map((index) => ({ name: `${line} ${index}`, squares: safe.filter((square) => square[axis] === index) })),
  );
  return lines.sort((a, b) => a.squares.length - b.squares.length).at(0);
}

/**
 * How the position stands: its kind, for the colour, and a sentence.
 * @param {Position} position
 * @param {Completions} completions
 * @returns {[string, string]}
 */
export function standing(position, { found, all }) {
  const { n, piece, given } = position;
  const [clash] = clashes(given, piece);
  if (clash) return ["reject", `The ${piece}s on ${squareName(clash.from)} and ${squareName(clash.to)} share a ${lineName(clash)}.`];
  const line = tightestLine(position);
  if (!line) return ["solution", `Every row has its ${piece}, and none is attacked.`];
  if (line.squares.length === 0) return ["skip", `A dead end: ${line.name} needs a ${piece}, and has no safe square.`];
  if (found === 0 && all) return ["skip", `Nothing is attacked yet, but every way of going on comes to a dead end.`];
  return ["place", `${counted(n - given.length, piece)} to go.`];
}

/** A hint names no more blocks than this. All are marked. */
const MOST_NAMED = 3;

/**
 * What to take off a board that has no completion.
 * @param {string} piece
 * @param {Completions} completions
 * @returns {[string, ...Square[]]}
 */
function wayOut(piece, { culprit, barrier }) {
  if (culprit && !barrier?.keepsPieces) {
    return [`Backtrack: take off the ${piece} on ${squareName(culprit)}. With it and those before it, this board cannot be finished.`, culprit];
  }
  if (!barrier) return [`No move helps: this board has no solution even without your ${piece}s.`];
  const { squares, keepsPieces } = barrier;
  const blocks = squares.length > MOST_NAMED ? `the ${squares.length} marked squares` : listed(squares.map((square) => `(${squareName(square)})`));
  const named = squares.length === 1 ? squareName(squares[0]) : blocks;
  const then = keepsPieces ? ", and there is a way to finish" : ` and take off your ${piece}s, and there is a solution`;
  const otherwise = culprit ? ` To keep the blocks, go back to before the ${piece} on ${squareName(culprit)}.` : "";
  return [`${squares.length === 1 ? "A block is" : "Blocks are"} in the way. Unblock ${named}${then}.${otherwise}`, ...squares];
}

/**
 * A hint, and the squares that it is about.
 * @param {Position} position
 * @param {Completions} completions
 * @returns {[string, ...Square[]]}
 */
export function hintFor(position, completions) {
  const { piece } = position;
  const { found, all, uses } = completions;
  if (found === 0 && all) return wayOut(piece, completions);
  if (found === 0) return [`The search has found no completion yet. Place a few more ${piece}s, and ask again.`];
  const line = tightestLine(position);
  if (!line) return ["There is nothing left to do."];
  /** @param {Square} square */
  const use = ([row, column]) => uses[row][column];
  const [best] = [...line.squares].sort((a, b) => use(b) - use(a));
  const advice = `Try ${squareName(best)}.`;
  if (line.squares.length === 1) return [`${advice} It is the only safe square of ${line.name}.`, best];
  const share = found === 1 ? "the only completion" : `${grouped(use(best))} of the ${grouped(found)} completions`;
  const leads = all ? share : "a completion";
  return [`${advice} Start where the choice is narrowest: ${line.name} has ${line.squares.length} safe squares, and this one leads to ${leads}.`, best];
}
