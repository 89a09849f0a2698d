/** @file One search inside the module, of which any step can be asked for. */

/** @import { About, Engine, Position, Square } from "./engine.js" */

/**
 * A row or column that the search has turned to, with its free squares then, and how many of those it has tried.
 * @typedef {{line: "row" | "column", index: number, free: number, tried: number}} Choice
 */

/**
 * Only a reader's own log has a `wrong` step: `square` is where it went wrong, and `board` a solution that shows why.
 * @typedef {{kind: "start" | "restart" | "solution" | "reject"}
 *   | {kind: "place" | "skip", row: number, column: number}
 *   | {kind: "move", row: number, from: number, column: number}
 *   | {kind: "choose"} & Choice
 *   | {kind: "wrong", square: Square | null, attacker: Square | null, board: Square[]}} Act
 * @typedef {[row: number, column: number, step: number]} Placement
 */

/**
 * One numbered step, and how things stand after it. Step 0 is the board before the search.
 * @typedef {object} Step
 * @property {number} number
 * @property {Act} act
 * @property {Placement[]} pieces In the order that they were placed.
 * @property {Placement[]} removed Those that came off since the step before.
 * @property {Choice[]} choices The line that each piece was placed in, and then any that waits for one.
 * @property {number} restarts
 * @property {number} nodes
 * @property {number} checks
 * @property {number} solutions
 */

/**
 * @typedef {{name: string} & ({shape: "list" | "set" | "masks", value: number[]}
 *   | {shape: "mask", value: number} | {shape: "grid", value: number[][]})} Variable
 * @typedef {{step: Step, variables: Variable[], onward: boolean}} Scene
 */

/**
 * What can be played on a board: one of our searches, or a reader's log.
 * @typedef {Pick<Search, "about" | "position" | "bounds" | "known" | "survey" | "isLast" | "at" | "stretch" | "solution">} Playable
 */

export class Search {
  /** How much of the search has been surveyed. */
  known = { steps: 0, nodes: 0, solutions: 0, ended: false };
  /** @type {Scene | undefined} */
  #latest;

  /**
   * @param {Engine} engine
   * @param {number} lane Which of the module's two searches this replaces.
   * @param {About} about
   * @param {Position} position
   * @param {number} seed
   */
  constructor(engine, lane, about, position, seed) {
    this.engine = engine;
    this.lane = lane;
    this.about = about;
    this.position = position;
    /** @type {{open: number[][], further: Square[], layouts: number, turns: number}} As `Bounds` in the engine. */
    this.bounds = engine.ask({ open: { lane, strategy: about.name, position, seed } });
    this.survey();
  }

  /** Learns of a few thousand more steps. */
  survey() {
    this.known = this.engine.ask({ survey: { lane: this.lane } });
  }

  /** @param {Step} step */
  isLast(step) {
    return this.known.ended && step.number === this.known.steps;
  }

  /**
   * A search that has ended stays on its last step while a longer one goes on beside it.
   * @param {number} position
   * @returns {Scene}
   */
  at(position) {
    const number = Math.min(position, this.known.steps);
    if (this.#latest?.step.number !== number) this.#latest = this.engine.ask({ step: { lane: this.lane, number } });
    return /** @type {Scene} */ (this.#latest);
  }

  /**
   * What each of these steps does, and how many pieces stand after it.
   * @param {number} first
   * @param {number} last
   * @returns {[Act, number][]}
   */
  stretch(first, last) {
    return this.engine.ask({ stretch: { lane: this.lane, first, last } });
  }

  /**
   * The step that finds this solution, counted from 1, if the survey has come to it.
   * @param {number} number
   * @returns {Step | null}
   */
  solution(number) {
    return this.engine.ask({ solution: { lane: this.lane, number } });
  }
}
