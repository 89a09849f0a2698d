/** @file What the board shows at a step: the pieces, what just happened, and what the solver knows of each square. */

import { mark } from "./board.js";
import { allSquares, attacksOn, isAmong, isReached, upTo } from "./lines.js";
import { conflictAt } from "./narration.js";

/** @import { Board } from "./board.js" */
/** @import { Square } from "./engine.js" */
/** @import { Playable, Scene, Step } from "./search.js" */

/**
 * @param {Board} board
 * @param {Playable} search
 * @param {Scene} scene
 */
export function drawScene(board, search, scene) {
  const { piece, given, blocked, n } = search.position;
  const { act, pieces, removed } = scene.step;
  const wrong = act.kind === "wrong" ? act : undefined;
  const conflict = wrong?.square && wrong.attacker ? { from: wrong.attacker, to: wrong.square } : conflictAt(scene.step, piece);
  /** @type {Square[]} */
  const acted = "column" in act ? [[act.row, act.column]] : wrong?.square ? [wrong.square] : [];
  const marked = act.kind === "solution" ? pieces : conflict ? [conflict.from, conflict.to] : acted;
  const awaited = (wrong?.board ?? given).filter((square) => !isAmong(pieces, square));
  // The other searches show their open squares, as dots or numbers.
  const closed = search.about.inOrder ? allSquares(n).filter((square) => !isAmong([...given, ...blocked], square) && isClosed(square, search, scene.step)) : [];
  const gone = removed.filter((square) => !isAmong([...acted, ...given], square));

  board.show(pieces, [
    mark.blocks(blocked),
    mark.crosses(closed, "attacked"),
    ...marked.map((square) => mark.tint(square)),
    ...knowledge(board, search, scene),
    ...(act.kind === "choose" ? [mark.outline(act.line, act.index, n)] : []),
    ...(act.kind === "move" ? [mark.arrow([act.row, act.from], acted[0])] : []),
    ...(act.kind === "skip" ? [mark.crosses(acted)] : []),
    ...(conflict ? [mark.attack(conflict)] : []),
    ...gone.map((square) => mark.piece(square, piece, "gone")),
    mark.rings(given),
    ...awaited.map((square) => mark.piece(square, piece, "awaited")),
    ...(wrong?.attacker ? acted.map((square) => mark.piece(square, piece, "lit")) : []),
    ...pieces.map((square) => mark.piece(square, piece, isAmong(marked, square) ? "standing lit" : "standing")),
  ]);
}

/**
 * Whether a row-by-row search will pass over a square, whatever its own variables say.
 * @param {Square} square
 * @param {Playable} search
 * @param {Step} step
 */
function isClosed(square, { position: { piece, given, blocked }, bounds: { further } }, { pieces }) {
  return isAmong(blocked, square) || attacksOn(square, given, piece).length > 0 || (square[0] >= pieces.length && isReached(square, pieces, further));
}

/**
 * The solver's variables, drawn on the squares that they are about.
 * @param {Board} board
 * @param {Playable} search
 * @param {Scene} scene
 */
function knowledge(board, search, { step, variables }) {
  const { n, piece } = search.position;
  const nextRow = allSquares(n).filter((square) => square[0] === step.pieces.length && !isClosed(square, search, step));
  return variables.flatMap((variable, index) => {
    switch (variable.shape) {
      case "mask":
        return [mark.strokes(nextRow.filter(([, column]) => (variable.value >>> column) & 1), index)];
      case "masks":
        return freeSquares(board, variable.value, step);
      case "grid":
        return conflictCounts(variable.value, step, piece);
      default:
        return [];
    }
  });
}

/**
 * A dot on each free square, and their number at the end of each line that has no piece.
 * @param {Board} board
 * @param {number[]} masks
 * @param {Step} step
 */
function freeSquares(board, masks, { act, pieces }) {
  const free = allSquares(board.rows).filter(([row, column]) => (masks[row] >>> column) & 1);
  const tallies = /** @type {const} */ (["row", "column"]).flatMap((line, axis) => {
    const unfilled = upTo(board.rows).filter((index) => !pieces.some((square) => square[axis] === index));
    return unfilled.map((index) => {
      const chosen = act.kind === "choose" && act.line === line && act.index === index;
      return board.tally(line, index, free.filter((square) => square[axis] === index).length, chosen ? "chosen" : "");
    });
  });
  return [mark.dots(free), ...tallies];
}

/**
 * How many pieces attack each empty square, and a line between each two that attack each other.
 * @param {number[][]} grid
 * @param {Step} step
 * @param {string} piece
 */
function conflictCounts(grid, { act, pieces }, piece) {
  const empty = allSquares(grid.length).filter((square) => grid[square[0]][square[1]] >= 0 && !isAmong(pieces, square));
  const numbers = empty.map((square) => {
    const conflicts = grid[square[0]][square[1]];
    return mark.number(square, String(conflicts), `${conflicts === 0 ? "clear" : ""} ${"row" in act && act.row === square[0] ? "chosen" : ""}`);
  });
  const attacks = pieces.flatMap((square, index) => attacksOn(square, pieces.slice(0, index), piece));
  return [...numbers, ...attacks.map((attack) => mark.attack(attack, "attack lasting"))];
}
