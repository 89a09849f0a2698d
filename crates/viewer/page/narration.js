/** @file Explains a step. The solver has already given its verdict; this only finds the line that shows why. */

import { piecesAt } from "./timeline.js";

/** @import { Puzzle, Step, Timeline } from "./timeline.js" */
/** @typedef {{upper: Step, lower: Step, line: "column" | "diagonal"}} Conflict */

const GROUPED = new Intl.NumberFormat("en");

/** @param {number} number */
export const grouped = (number) => GROUPED.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * For a skip, the first piece that attacks the square. For a rejected board, the first pair that clash.
 * @param {Step} step
 * @param {Puzzle} puzzle
 * @returns {Conflict | undefined}
 */
export function conflictAt(step, { piece }) {
  if (step.kind !== "skip" && step.kind !== "reject") return undefined;
  const pieces = piecesAt(step);
  for (const upper of pieces) {
    for (const lower of step.kind === "skip" ? [step] : pieces.slice(upper.row + 1)) {
      const apart = Math.abs(upper.column - lower.column);
      if (apart === 0) return { upper, lower, line: "column" };
      if (piece === "queen" && apart === lower.row - upper.row) return { upper, lower, line: "diagonal" };
    }
  }
  return undefined;
}

/**
 * A headline, and the reasons for it.
 * @param {Timeline} timeline
 * @param {Step} step
 * @returns {[string, string]}
 */
export function narrate(timeline, step) {
  const { n, piece } = timeline.puzzle;
  const [headline, reason] = verdict(timeline, step);
  const sentences = [reason];
  if (step.parent) {
    const removed = timeline.at(step.number - 1).depth - step.parent.depth;
    if (removed > 0) sentences.unshift(`Backtracked: ${counted(removed, piece)} came off first.`);
  }
  if (step === timeline.last) {
    const found = step.solutions === 0 ? "no solution" : counted(step.solutions, "solution");
    sentences.push(`The search is over: the ${n} × ${n} board has ${found}.`);
  }
  return [headline, sentences.join(" ").trim()];
}

/**
 * @param {Timeline} timeline
 * @param {Step} step
 * @returns {[string, string]}
 */
function verdict(timeline, step) {
  const { n, piece } = timeline.puzzle;
  const square = `row ${step.row}, column ${step.column}`;
  const conflict = conflictAt(step, timeline.puzzle);
  switch (step.kind) {
    case "start":
      return ["An empty board.", "Press Play, or take one step at a time."];
    case "place":
      return [`Place a ${piece} on ${square}.`, outlook(timeline, step)];
    case "skip":
      return [`Skip ${square}.`, conflict ? `The ${piece} in row ${conflict.upper.row} holds that ${conflict.line}.` : ""];
    case "reject": {
      const rows = conflict && `rows ${conflict.upper.row} and ${conflict.lower.row}`;
      return ["Reject this board.", conflict ? `The ${piece}s in ${rows} share a ${conflict.line}.` : ""];
    }
    case "solution":
      return [
        `Solution ${grouped(step.solutions)}.`,
        n === 0 ? "With no rows to fill, the empty board counts." : `Every row has its ${piece}, and none is attacked.`,
      ];
  }
}

/**
 * What a placement leads to.
 * @param {Timeline} timeline
 * @param {Step} step
 */
function outlook(timeline, step) {
  if (step.depth === timeline.puzzle.n) return "The board is full.";
  const goesOn = timeline.at(step.number + 1).parent === step;
  return goesOn ? `On to row ${step.depth}.` : `That leaves nothing to try in row ${step.depth}.`;
}
