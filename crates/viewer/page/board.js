/** @file Draws the board at a step. One unit is one square. */

import { svg } from "./dom.js";
import { conflictAt } from "./narration.js";
import { piecesAt } from "./timeline.js";

/** @import { Puzzle, Step } from "./timeline.js" */

/**
 * The empty squares.
 * @param {number} n
 */
export function squares(n) {
  let dark = "";
  for (let row = 0; row < n; row++) {
    for (let column = 1 - (row % 2); column < n; column += 2) dark += `M${column} ${row}h1v1h-1z`;
  }
  return [svg("rect", { class: "light", width: n, height: n }), svg("path", { class: "dark", d: dark })];
}

/**
 * A board in words, for those who cannot see it.
 * @param {Step} step
 */
export function inWords(step) {
  const columns = piecesAt(step).map(({ column }) => column);
  return columns.length === 0 ? "empty" : `columns from row 0 down: ${columns.join(", ")}`;
}

export class Board {
  /**
   * @param {SVGSVGElement} root
   * @param {Puzzle} puzzle
   */
  constructor(root, puzzle) {
    this.root = root;
    this.puzzle = puzzle;
    this.marks = svg("g", {});

    // For n = 0 there are no squares, and the frame stands empty.
    const side = Math.max(puzzle.n, 1);
    const margin = side * 0.06;
    const numbers = svg("g", { class: "coordinates", "font-size": side * 0.04 });
    for (let line = 0; line < puzzle.n; line++) {
      numbers.append(
        svg("text", { x: line + 0.5, y: -margin * 0.6 }, String(line)),
        svg("text", { x: -margin * 0.6, y: line + 0.5 }, String(line)),
      );
    }
    root.setAttribute("viewBox", `${-margin} ${-margin} ${side + margin} ${side + margin}`);
    root.append(...squares(puzzle.n), numbers, this.marks, svg("rect", { class: "frame", width: side, height: side }));
  }

  /** @param {Step} step */
  show(step) {
    const { n, piece } = this.puzzle;
    const pieces = piecesAt(step);
    const conflict = conflictAt(step, this.puzzle);
    const involved = conflict ? [conflict.upper, conflict.lower] : [step];
    const marked = step.kind === "solution" ? pieces : involved.filter(({ kind }) => kind === "place" || kind === "skip");
    /** @param {Step} square */
    const covering = ({ row, column }) => ({ x: column, y: row, width: 1, height: 1 });

    this.marks.replaceChildren(
      ...marked.map((square) => svg("rect", { class: "marked", ...covering(square) })),
      ...(conflict ? [attackLine(conflict.upper, conflict.lower)] : []),
      ...pieces.map((square) =>
        svg("use", { href: `#${piece}`, class: marked.includes(square) ? "piece lit" : "piece", ...covering(square) }),
      ),
    );
    if (step.kind === "skip") {
      this.marks.append(svg("path", { class: "cross", d: `M${step.column + 0.35} ${step.row + 0.35}l.3 .3m0-.3l-.3 .3` }));
    }
    this.root.setAttribute("aria-label", `${n} by ${n} board, ${inWords(step)}`);
  }
}

/**
 * A line between two squares that stops short of what stands on them.
 * @param {Step} upper
 * @param {Step} lower
 */
function attackLine(upper, lower) {
  const across = Math.sign(lower.column - upper.column);
  const clear = across === 0 ? 0.38 : 0.33;
  return svg("line", {
    class: "attack",
    x1: upper.column + 0.5 + across * clear,
    y1: upper.row + 0.5 + clear,
    x2: lower.column + 0.5 - across * clear,
    y2: lower.row + 0.5 - clear,
  });
}
