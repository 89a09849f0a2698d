/** @file A reader's log, as a search that can be played. The judge has read it; this only keeps the board at each step. */

import { isAmong, isSame } from "./lines.js";

/** @import { About, Position, Square } from "./engine.js" */
/** @import { Act, Placement, Playable, Scene, Step } from "./search.js" */

/**
 * A log as the judge read it, up to its first wrong step. Lines count from 1.
 * @typedef {object} Reading
 * @property {[line: number, event: "place" | "remove" | "solution", row: number, column: number][]} events
 * @property {{line: number, sentence: string, standing: Square[], square: Square | null, attacker: Square | null, board: Square[]} | null} fault
 */

/** @type {About} */
const READERS_OWN = {
  name: "yours", idea: "", time: "", space: "", steps: true, counts: true, plane: true,
  rooks: false, amazons: false, torus: false, puzzles: false, inOrder: false,
};

/** @implements {Playable} */
export class Replay {
  about = READERS_OWN;
  bounds = { open: [], further: [], layouts: 0, turns: 0 };
  /** @type {(Step & {line: number})[]} A log does not tell how many squares it checked. */
  steps = [{ number: 0, line: 0, act: { kind: "start" }, pieces: [], removed: [], choices: [], restarts: 0, nodes: 0, checks: NaN, solutions: 0 }];
  /** @type {Step[]} */
  #solutions = [];

  /**
   * @param {number} n
   * @param {string} log
   * @param {Reading} reading
   */
  constructor(n, log = "", { events, fault } = { events: [], fault: null }) {
    /** @type {Position} */
    this.position = { n, piece: "queen", surface: "plane", given: [], blocked: [] };
    this.lines = log.split(/\r\n?|\n/);
    this.fault = fault;
    /** @type {Placement[]} */
    let pieces = [];
    /** @type {Placement[]} */
    let removed = [];
    let { nodes, solutions } = this.steps[0];
    /** @type {(line: number, act: Act) => Step} */
    const take = (line, act) => {
      const step = { ...this.steps[0], number: this.steps.length, line, act, pieces, removed, nodes, solutions };
      this.steps.push(step);
      removed = [];
      return step;
    };
    /** @param {(piece: Placement) => boolean} comesOff */
    const takeOff = (comesOff) => {
      removed.push(...pieces.filter(comesOff));
      pieces = pieces.filter((piece) => !comesOff(piece));
    };
    for (const [line, event, row, column] of events) {
      if (event === "remove") takeOff((piece) => isSame(piece, [row, column]));
      else if (event === "place") {
        pieces = [...pieces, [row, column, this.steps.length]];
        nodes++;
        take(line, { kind: "place", row, column });
      } else {
        solutions++;
        this.#solutions.push(take(line, { kind: "solution" }));
      }
    }
    if (fault) {
      takeOff((piece) => !isAmong(fault.standing, piece));
      take(fault.line, { kind: "wrong", ...fault });
    }
    this.known = { steps: this.steps.length - 1, nodes, solutions, ended: true };
  }

  /** All of a log is known from the start. */
  survey() {}

  /** @param {Step} step */
  isLast(step) {
    return step.number === this.known.steps;
  }

  /**
   * @param {number} position
   * @returns {Scene}
   */
  at(position) {
    const number = Math.min(position, this.known.steps);
    return { step: this.steps[number], variables: [], onward: this.steps[number + 1]?.removed.length === 0 };
  }

  /**
   * @param {number} first
   * @param {number} last
   * @returns {[Act, number][]}
   */
  stretch(first, last) {
    return this.steps.slice(first, last + 1).map(({ act, pieces }) => [act, pieces.length]);
  }

  /** @param {number} number */
  solution(number) {
    return this.#solutions.at(number - 1) ?? null;
  }
}
