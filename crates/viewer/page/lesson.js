/** @file The page's whole state, which its address holds too, and what each view is given. */

/** @import { About, Engine, Position, Square } from "./engine.js" */

/**
 * @typedef {object} Lesson
 * @property {string} view
 * @property {number} n
 * @property {string} piece
 * @property {string} surface
 * @property {Square[]} given The puzzle's own pieces.
 * @property {Square[]} blocked
 * @property {Square[]} placed The student's pieces, in the order that they were placed.
 * @property {number | ""} exercise The number of the exercise that `given` is, if it is one.
 * @property {string} strategy
 * @property {string} beside A second strategy, or "".
 * @property {number} seed
 * @property {number} step
 * @property {string} code The listing's language.
 * @property {string[]} check The boxes of Check that are ticked.
 * @property {string} own What Yours shows: "log", or the name of a listing.
 * @property {string} finds Whether the reader's search must find "all" solutions, or "any".
 */

/**
 * @typedef {object} Host
 * @property {Engine} engine
 * @property {Uint8Array} code The module, for a view that starts a thread.
 * @property {About[]} strategies
 * @property {Square[]} posed The blocks that came with the position, and are not the student's.
 * @property {boolean} canTakeBack
 * @property {() => void} takeBack Undoes the last change of position, in whichever view it was made.
 * @property {(changes: Partial<Lesson>) => void} change Changes the state and shows it. The browser's Back undoes that.
 * @property {(changes: Partial<Lesson>) => void} amend The same, for a change too slight for Back to stop at.
 * @property {(step: number, byReader: boolean) => void} stepped Notes that the player has moved.
 * @property {(complaint: string) => void} ignored Tells of a part of the address that turned out to be wrong.
 */

/** @typedef {{show(lesson: Lesson): void, hide(): void, focus(): void}} View */

/** @type {Partial<Lesson>} */
export const EMPTY_BOARD = { given: [], blocked: [], placed: [], exercise: "", step: 0 };

/** The listings that Yours offers. The other strategies place queens on attacked squares, which the judge calls wrong. */
export const OWN_LISTINGS = ["hashset", "bitmask", "links", "forward", "bug-1", "bug-2", "bug-3"];

/**
 * The state as its view shows it. A reader's own search is of queens on the empty board, whatever Try holds.
 * @param {Lesson} lesson
 * @returns {Lesson}
 */
export const asShown = (lesson) => (lesson.view === "yours" ? { ...lesson, ...EMPTY_BOARD, piece: "queen", surface: "plane", step: lesson.step } : lesson);

/**
 * The position that a search goes on from: to it, the student's pieces are given too.
 * @param {Lesson} lesson
 * @returns {Position}
 */
export const positionOf = ({ n, piece, surface, given, placed, blocked }) => ({ n, piece, surface, given: [...given, ...placed], blocked });

/** @param {Lesson} lesson */
export const isPuzzle = ({ given, placed, blocked }) => given.length + placed.length + blocked.length > 0;

/**
 * Whether these two boxes of Check exclude each other. A table of counts has no boards, and one board is not all.
 * @param {...string} pair
 */
export const flagsClash = (...pair) => pair[0] !== pair[1] && (pair.includes("counts") || !pair.includes("size"));

/**
 * Why a strategy cannot place these pieces on this surface, or "" if it can.
 * @param {About} about
 * @param {{piece: string, surface: string}} rules
 */
export function inability(about, { piece, surface }) {
  if ((piece === "rook" && !about.rooks) || (piece === "amazon" && !about.amazons)) return `${about.name} cannot place ${piece}s`;
  return (surface === "torus" ? about.torus : about.plane) ? "" : `${about.name} cannot take the ${surface}`;
}

/**
 * Why a strategy cannot be watched on this board, or "" if it can.
 * @param {About} about
 * @param {Lesson} lesson
 */
export function obstacle(about, lesson) {
  if (!about.steps) return `${about.name} only counts`;
  return inability(about, lesson) || (isPuzzle(lesson) && !about.puzzles ? `${about.name} takes only an empty board` : "");
}

/**
 * The same state, with strategies that can be watched on its board.
 * @param {Lesson} lesson
 * @param {About[]} strategies
 * @returns {Lesson}
 */
export function workable(lesson, strategies) {
  /** @param {Lesson} board */
  const able = (board) => strategies.filter((about) => !obstacle(about, board)).map(({ name }) => name);
  const strategy = able(lesson).includes(lesson.strategy) ? lesson.strategy : String(able(lesson).at(-1));
  const isRival = able(asShown(lesson)).includes(lesson.beside) && (lesson.view === "yours" || lesson.beside !== strategy);
  return { ...lesson, strategy, beside: isRival ? lesson.beside : "" };
}
