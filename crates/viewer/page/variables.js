/** @file The solver's variables and calls at a step, under the names that the listings give them. */

import { html } from "./dom.js";
import { upTo } from "./lines.js";
import { candidate } from "./narration.js";
import { counted, signed } from "./words.js";

/** @import { Scene, Search, Step, Variable } from "./search.js" */
/** @typedef {[name: string, value: string | Node]} Shown */

/** The innermost calls that the stack shows. */
const MOST_CALLS = 9;

/** @type {Record<string, string | undefined>} The listings' names for the diagonals. */
const LISTED_AS = { "row − column": "falling", "falling ↘": "falling", "row + column": "rising", "rising ↙": "rising" };

/**
 * The terms and values of a description list.
 * @param {Search} search
 * @param {Scene} scene
 */
export function variableList(search, scene) {
  const { about, position: { n } } = search;
  const { act, pieces } = scene.step;
  const columnOf = new Map(pieces.map(([row, column]) => [row, column]));
  const board = upTo(about.inOrder ? pieces.length : n).map((row) => columnOf.get(row) ?? "·");
  /** @type {Shown[]} */
  const shown = [
    ["row", "row" in act ? String(act.row) : about.inOrder ? String(pieces.length) : "–"],
    ["col", "column" in act ? String(act.column) : "–"],
    ["board", `[${board.join(", ")}]`],
    ...(about.counts && !about.inOrder ? choosing(search, scene) : reported(search, scene)),
  ];
  return shown.map(([name, value]) => html("div", "", html("dt", "", name), html("dd", "", value)));
}

/**
 * The variables that the search reports, less those that the board shows or that rooks do not need.
 * @param {Search} search
 * @param {Scene} scene
 * @returns {Shown[]}
 */
function reported({ position: { n, piece } }, { variables }) {
  return variables.flatMap((variable) => {
    const diagonal = LISTED_AS[variable.name];
    if (variable.name === "board" || variable.shape === "grid" || (diagonal && piece === "rook")) return [];
    return [[diagonal ?? variable.name, valueOf(variable, n)]];
  });
}

/**
 * The variables of a search that chooses its line: the lines that are left, with the filled ones struck out, and the
 * squares of the one that it chose.
 * @param {Search} search
 * @param {Scene} scene
 * @returns {Shown[]}
 */
function choosing(search, scene) {
  const { act, pieces, choices } = scene.step;
  const lines = ["rows", "columns"].map((name, axis) => {
    const items = upTo(search.position.n).map((index) => html(pieces.some((square) => square[axis] === index) ? "del" : "span", "", String(index)));
    return html("span", "items", html("small", "", name), ...items);
  });
  const chosen = act.kind === "solution" ? undefined : choices.at(-1);
  /** @type {Shown} */
  const fewest = ["fewest", chosen ? `${counted(chosen.free, candidate(search))} of ${chosen.line} ${chosen.index}` : "–"];
  const left = html("span", "", ...lines);
  return search.about.name === "links" ? [["left", left], fewest] : [["lines", left], fewest, ...reported(search, scene)];
}

/**
 * The calls of `fill` that have not returned, from the first down. Each but the last waits on the piece that it placed.
 * @param {Search} search
 * @param {Step} step
 */
export function callStack({ about }, { act, pieces }) {
  /** @type {(depth: number, doing: string) => HTMLElement} */
  const call = (depth, doing) => html("li", "", html("span", "", about.inOrder ? `fill(row=${depth})` : "fill(…)"), html("span", "", doing));
  const calls = pieces.map(([row, column], depth) => call(depth, about.inOrder ? `col=${column}` : `row=${row} col=${column}`));
  if (act.kind !== "place" && act.kind !== "start") calls.push(call(pieces.length, "column" in act ? `col=${act.column}` : ""));
  const hidden = calls.length - MOST_CALLS;
  return hidden > 1 ? [html("li", "", `${hidden} earlier calls`), ...calls.slice(hidden)] : calls;
}

/**
 * A mask starts with column 0, as the board does, and not with its highest bit.
 * @param {Exclude<Variable, {shape: "grid"}>} variable
 * @param {number} n
 */
function valueOf({ shape, value }, n) {
  /** @param {number} mask */
  const bits = (mask) => upTo(n).map((column) => (mask >>> column) & 1);
  if (shape === "mask") return html("span", "mask", ...bits(value).map((bit) => html("span", bit ? "set" : "", String(bit))));
  if (shape === "masks") {
    const squares = value.flatMap(bits).filter(Boolean).length;
    return counted(squares, "square");
  }
  const numbers = value.map(signed).join(", ");
  return shape === "set" ? `{${numbers}}` : `[${numbers}]`;
}
