/**
 * @file Explains a step, from what the search reported of it: its event, its choices and its own variables.
 * `browser/sentences.test.js` holds each sentence here against the board, and fails on one that it does not know.
 */

import { attacksOn, clashes, isAmong, isReached, lineName, upTo } from "./lines.js";
import { aPiece, capitalised, counted, grouped, listed, signed, squareName } from "./words.js";

/** @import { Attack } from "./lines.js" */
/** @import { Choice, Scene, Search, Step } from "./search.js" */

/**
 * For a skip, the attack on the square, in the order that the listings test the lines. For a rejected board, the first
 * pair that clash.
 * @param {Step} step
 * @param {string} piece
 * @returns {Attack | undefined}
 */
export function conflictAt({ act, pieces }, piece) {
  if (act.kind === "reject") return clashes(pieces, piece)[0];
  if (act.kind !== "skip") return undefined;
  const attacks = attacksOn([act.row, act.column], pieces, piece);
  return ["column", "falling", "rising"].flatMap((line) => attacks.filter((attack) => attack.line === line))[0];
}

/**
 * What came off on the way to a step, if anything did.
 * @param {Step} step
 * @param {string} piece
 */
export const backtracking = ({ removed }, piece) => (removed.length > 0 ? `Backtracked: ${counted(removed.length, piece)} came off first.` : "");

/**
 * A headline, and the sentences that give the reasons for it.
 * @param {Search} search
 * @param {Scene} scene
 */
export function narrate(search, scene) {
  const { step } = scene;
  const [headline, ...reasons] = account(search, scene);
  return [headline, backtracking(step, search.position.piece), ...reasons, search.isLast(step) ? ending(search, step) : ""].filter(Boolean);
}

/**
 * @param {Search} search
 * @param {Step} step
 */
function ending({ about, position: { n, surface, given, blocked } }, { number, solutions, restarts }) {
  if (!about.counts && solutions > 0) return "It stops here: it looks for one solution, and cannot count.";
  if (!about.counts && number > 0) return `It gives up after ${counted(restarts + 1, "layout")}, which does not prove that there is no solution.`;
  const subject = given.length + blocked.length > 0 ? "this position" : `the ${n} × ${n} ${surface === "torus" ? "torus" : "board"}`;
  return `The search is over: ${subject} has ${solutions === 0 ? "no solution" : counted(solutions, "solution")}.`;
}

/**
 * @param {Search} search
 * @param {Scene} scene
 * @returns {string[]}
 */
function account(search, scene) {
  const { n, piece } = search.position;
  const { step } = scene;
  const { act } = step;
  const conflict = conflictAt(step, piece);
  switch (act.kind) {
    case "place":
      return [`Place ${aPiece(piece)} on ${squareName([act.row, act.column])}.`, ...placement(search, scene, act)];
    case "skip":
      return [`Skip ${squareName([act.row, act.column])}.`, conflict ? refusal(conflict, piece) : ""];
    case "choose":
      return choice(search, scene, act);
    case "move":
      return [`Move the ${piece} in row ${act.row} to column ${act.column}.`, ...repair(scene, act)];
    case "restart":
      return [
        "Start again.",
        `Attacks remain after ${search.bounds.turns} turns, so every ${piece} comes off.`,
        `This is layout ${step.restarts + 1} of at most ${search.bounds.layouts}.`,
      ];
    case "reject":
      return ["Reject this board.", conflict ? `The ${piece}s in rows ${conflict.from[0]} and ${conflict.to[0]} share a ${lineName(conflict)}.` : ""];
    case "solution":
      return [
        `Solution ${grouped(step.solutions)}.`,
        n === 0 ? "With no rows to fill, the empty board counts." : `Every row has its ${piece}, and none is attacked.`,
      ];
    default:
      return opening(search);
  }
}

/**
 * The attacks that follow no straight line. The search's own variables know nothing of them.
 * @param {Search} search
 */
function furtherAttack({ position: { piece, surface } }) {
  return [piece === "amazon" && "a knight's move", surface === "torus" && "a wrapped diagonal"].filter(Boolean).join(" or ");
}

/** @param {Search} search */
function opening(search) {
  const { position: { n, piece, given, blocked }, bounds: { open, further } } = search;
  const variant = further.length > 0 ? `The search passes over any square that a placed ${piece} attacks by ${furtherAttack(search)}.` : "";
  if (given.length + blocked.length === 0) return ["An empty board.", `Find room for ${counted(n, piece)}, with none attacking another.`, variant];
  const headline = "The position to finish.";
  if (clashes(given, piece).length > 0) return [headline, `Two given ${piece}s attack each other, so every square is closed.`];
  const closed = [
    ...upTo(n).filter((row) => open[row].length === 0).map((row) => `Row ${row}`),
    ...upTo(n).filter((column) => !open.some((columns) => columns.includes(column))).map((column) => `Column ${column}`),
  ];
  return [
    headline,
    `A square is closed if it is blocked or a given ${piece} attacks it${variant && " in a straight line"}, and the search tries only the open ones.`,
    variant,
    closed.length > 0 ? `${closed[0]} has no open square.` : "",
  ];
}

/**
 * @param {Attack} attack
 * @param {string} piece
 */
function refusal(attack, piece) {
  const [row, column] = attack.to;
  const sum = { row: "", column: "", falling: `: row − col is ${signed(row - column)} for both`, rising: `: row + col is ${row + column} for both` };
  return `The ${piece} in row ${attack.from[0]} holds that ${lineName(attack)}${sum[attack.line]}.`;
}

/**
 * Why a piece goes where it does, and what it leads to.
 * @param {Search} search
 * @param {Scene} scene
 * @param {{row: number, column: number}} square
 */
function placement(search, scene, { row, column }) {
  const { about, position: { piece, given } } = search;
  const chosen = scene.step.choices.at(-1);
  const because = isAmong(given, [row, column]) ? ["This one is given."] : undefined;
  if (about.inOrder) return [...(because ?? [inTurn(search, scene, row, column)]), outlook(search, scene)];
  if (!chosen) return because ?? [`First every row gets a ${piece}, on an open square with the fewest conflicts.`, ...fewest(scene, row, column)];
  const which = chosen.free === 1 ? `the only ${candidate(search)}` : `${candidate(search)} ${chosen.tried} of ${chosen.free}`;
  const effect = about.name === "links"
    ? "It covers its row, its column and two diagonals, which unlinks every other option on them."
    : "Every square that it attacks stops being free.";
  return [...(because ?? [`This is ${which} in ${chosen.line} ${chosen.index}.`]), effect];
}

/**
 * Why a row-by-row search takes this square.
 * @param {Search} search
 * @param {Scene} scene
 * @param {number} row
 * @param {number} column
 */
function inTurn(search, { step: { pieces, removed } }, row, column) {
  const { about, position: { piece }, bounds: { open, further } } = search;
  if (about.name === "naive") return further.length > 0 ? "Straight lines are not tested until the board is full." : `The placed ${piece}s are not compared until the board is full.`;
  if (about.name !== "bitmask") return `No ${piece} above it holds any of its lines.`;
  const above = pieces.slice(0, -1);
  const before = removed.find((square) => square[0] === row)?.[1] ?? -1;
  const passed = upTo(column).filter((other) => other > before && attacksOn([row, other], above, piece).length === 0);
  if (passed.length === 0) return `It is the ${before < 0 ? "first" : "next"} square of its row that no mask rules out.`;
  const causes = [
    passed.some((other) => !open[row].includes(other)) && "the position",
    passed.some((other) => isReached([row, other], above, further)) && furtherAttack(search),
  ];
  const [columns, them] = passed.length === 1 ? ["column", "it"] : ["columns", "them"];
  return `The masks allow ${columns} ${listed(passed.map(String))} too, but ${causes.filter(Boolean).join(" or ")} closes ${them}.`;
}

/**
 * @param {Search} search
 * @param {Scene} scene
 */
function outlook({ position: { n }, bounds: { open } }, { step, onward }) {
  const row = step.pieces.length;
  if (row === n) return "That was the last row.";
  if (open[row].length === 0) return `Row ${row} has no open square.`;
  return onward ? `On to row ${row}.` : `That leaves nothing to try in row ${row}.`;
}

/**
 * What a strategy that chooses a line calls the squares that it may take.
 * @param {Search} search
 */
export const candidate = ({ about }) => (about.name === "links" ? "option" : "free square");

/**
 * @param {Search} search
 * @param {Scene} scene
 * @param {Choice} act
 */
function choice(search, { step: { pieces }, variables }, { line, index, free }) {
  const { n, piece } = search.position;
  if (free === 0) return [`${capitalised(line)} ${index} has no ${candidate(search)} left.`, `It must get a ${piece} and cannot, so this is a dead end.`];
  const headline = `Choose ${line} ${index}.`;
  if (free === 1) return [headline, `It has only 1 ${candidate(search)}, so the move is forced.`];
  const masks = variables.flatMap((variable) => (variable.shape === "masks" ? variable.value : []));
  const sizes = [0, 1].flatMap((axis) =>
    upTo(n)
      .filter((at) => !pieces.some((square) => square[axis] === at))
      .map((at) => upTo(n).filter((along) => (axis === 0 ? masks[at] >>> along : masks[along] >>> at) & 1).length));
  const ties = sizes.filter((size) => size === free).length;
  const has = `It has ${counted(free, candidate(search))}`;
  if (ties === 1) return [headline, `${has}, and every other empty row or column has more.`];
  return [headline, `${has}, and no empty row or column has fewer.`, `Of the ${ties} lines with as few, none is nearer the middle.`];
}

/**
 * The conflicts of a row's squares as `repair` has them, with −1 for a closed one.
 * @param {Scene} scene
 * @param {number} row
 */
const conflictsIn = ({ variables }, row) => variables.flatMap((variable) => (variable.shape === "grid" ? variable.value[row] : []));

/**
 * The conflicts of the square that `repair` took, and whether it had a choice.
 * @param {Scene} scene
 * @param {number} row
 * @param {number} column
 * @param {number} [from] The column that it had to leave.
 */
function fewest(scene, row, column, from) {
  const conflicts = conflictsIn(scene, row);
  const ties = upTo(conflicts.length).filter((other) => other !== from && conflicts[other] === conflicts[column]).length;
  return [`Here it has ${conflicts[column] || "none"}.`, ties > 1 ? `Chance picked among ${ties} squares that tie.` : ""];
}

/**
 * @param {Scene} scene
 * @param {{row: number, from: number, column: number}} move
 */
function repair(scene, { row, from, column }) {
  const conflicts = conflictsIn(scene, row);
  const isSolved = scene.variables.some(({ name, value }) => name === "attacked" && Array.isArray(value) && value.length === 0);
  const change = Math.sign(conflicts[column] - conflicts[from]);
  return [
    `In column ${from} it had ${counted(conflicts[from], "conflict")}, and chance picked it to move.`,
    ...fewest(scene, row, column, from),
    change < 0 ? "" : `That is ${change > 0 ? "worse" : "no better"}, but it may not stay, and no other open square has fewer.`,
    isSolved ? "Now none is attacked." : "",
  ];
}
