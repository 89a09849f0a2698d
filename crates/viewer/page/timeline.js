/** @file Unpacks a recorded search, so that any step can be shown without replaying those before it. */

/** In the order of `Kind` in `src/trace.rs`. */
const KINDS = /** @type {const} */ (["place", "skip", "solution", "reject"]);

/**
 * @typedef {{n: number, piece: string}} Puzzle
 * @typedef {{name: string, shape: "list" | "set" | "mask"}} Label
 * @typedef {number[] | number} Value
 * @typedef {[label: number, value: Value][]} State
 */

/**
 * A search as `src/reel.rs` writes it.
 * @typedef {object} Reel
 * @property {string} name
 * @property {string} idea
 * @property {[kind: number, row: number, column: number, checks: number, state: number][]} steps
 * @property {State[]} states
 * @property {Label[]} labels
 */

/**
 * One numbered step, with the running counts as they stand after it.
 * @typedef {object} Step
 * @property {number} number 0 is the empty board, before the search starts.
 * @property {"start" | typeof KINDS[number]} kind
 * @property {number} row
 * @property {number} column
 * @property {number} depth The pieces on the board.
 * @property {Step | null} parent The placement that this step builds on or judges.
 * @property {number} nodes
 * @property {number} checks
 * @property {number} solutions
 * @property {State} state
 */

export class Timeline {
  /**
   * @param {Reel} reel
   * @param {Puzzle} puzzle
   */
  constructor(reel, puzzle) {
    this.name = reel.name;
    this.idea = reel.idea;
    this.labels = reel.labels;
    this.puzzle = puzzle;

    /** @type {Step} */
    let step = {
      number: 0, kind: "start", row: 0, column: 0, depth: 0, parent: null,
      nodes: 0, checks: 0, solutions: 0, state: reel.states[0],
    };
    this.steps = [step];
    /** The latest step to have reached each depth. */
    const path = [step];
    for (const [code, row, column, checks, state] of reel.steps) {
      const kind = KINDS[code];
      const standing = kind === "place" || kind === "skip" ? row : puzzle.n;
      const placed = Number(kind === "place");
      step = {
        number: step.number + 1, kind, row, column, depth: standing + placed, parent: path[standing],
        nodes: step.nodes + placed, checks, solutions: step.solutions + Number(kind === "solution"),
        state: reel.states[state],
      };
      if (placed) path[step.depth] = step;
      this.steps.push(step);
    }
    this.last = step;
    this.solutions = this.steps.filter(({ kind }) => kind === "solution");
  }

  /**
   * A search that has ended stays on its last step while a longer one goes on beside it.
   * @param {number} position
   */
  at(position) {
    return this.steps[position] ?? this.last;
  }

  /**
   * @param {number} position
   * @returns {Step | undefined}
   */
  solutionAfter(position) {
    return this.solutions[this.at(position).solutions];
  }
}

/**
 * The placements that stand on the board at a step, from row 0 down.
 * @param {Step} step
 */
export function piecesAt(step) {
  const pieces = [];
  for (let above = step; above.parent; above = above.parent) {
    if (above.kind === "place") pieces.unshift(above);
  }
  return pieces;
}
