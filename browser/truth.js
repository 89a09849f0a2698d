/**
 * @file Every sentence that Watch may say, with what must hold of the board for it to be true. It knows only the rules
 * of chess, the puzzle, and the command line's JSON trace: none of the page's code or variables.
 */

import assert from "node:assert/strict";

const range = (n) => [...Array(n).keys()];
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const has = (squares, square) => squares.some((other) => same(other, square));
const AXIS = { row: 0, column: 1 };

/**
 * What is so at each numbered step of a trace, from step 0.
 * @param {{n: number, piece: string, surface?: string, given?: number[][], blocked?: number[][], steps: object[]}} trace
 */
export function moments({ n, piece, surface, given = [], blocked = [], steps }) {
  const shares = (a, b) => (a[0] === b[0] ? "row" : a[1] === b[1] ? "column" : piece !== "rook" && Math.abs(a[0] - b[0]) === Math.abs(a[1] - b[1]) ? "diagonal" : "");
  const wraps = surface === "torus" ? [-n, 0, n] : [0];
  const apart = (a, b) => wraps.flatMap((down) => wraps.map((across) => [Math.abs(a[0] - b[0] + down), Math.abs(a[1] - b[1] + across)]));
  /** Whether a piece attacks a square by a leap or a wrapped diagonal, and along no straight line. */
  const isReached = (square, pieces) => pieces.some((other) => !shares(other, square) &&
    apart(other, square).some(([rows, columns]) => (piece !== "rook" && rows === columns) || (piece === "amazon" && rows * columns === 2)));
  const attackers = (square, pieces) => pieces.filter((other) => !same(other, square) && shares(other, square));
  const isPeaceful = (pieces) => pieces.every((square) => attackers(square, pieces).length === 0);
  const isOpen = (square) => isPeaceful(given) && !has(blocked, square) && attackers(square, given).length === 0;
  const line = (kind, index) => range(n).map((along) => (kind === "row" ? [index, along] : [along, index]));
  const freeIn = (kind, index, pieces) => line(kind, index).filter((square) => isOpen(square) && attackers(square, pieces).length === 0 && !isReached(square, pieces));
  const countFrom = (pieces) => (pieces.length === n ? 1 : freeIn("row", pieces.length, pieces).reduce((sum, square) => sum + countFrom([...pieces, square]), 0));
  const rules = { n, piece, surface, given, blocked, shares, isReached, attackers, isPeaceful, isOpen, line, freeIn, total: countFrom([]) };

  let [pieces, removed, chosen, layouts, moves, solutions] = [[], [], [], 1, 0, 0];
  const all = [{ ...rules, event: "start", pieces, removed }];
  for (const step of steps) {
    const { event, row, col } = step;
    const [before, square, earlierMoves] = [pieces, [row, col], moves];
    if (event === "remove" || event === "move") pieces = pieces.filter(([other]) => other !== row);
    if (event === "remove") {
      removed = [...removed, square];
      continue;
    }
    if (event === "place" || event === "move") pieces = [...pieces, square];
    if (event === "choose") chosen = [...chosen.slice(0, pieces.length), row === null ? ["column", col] : ["row", row]];
    if (event === "restart") [pieces, layouts, moves] = [[], layouts + 1, 0];
    moves += Number(event === "move");
    solutions += Number(event === "solution");
    all.push({ ...rules, ...step, square, pieces, before, removed, chosen: chosen[before.length], layouts, earlierMoves, solutions });
    removed = [];
  }
  return all.map((moment, index) => ({ ...moment, all, next: all[index + 1], end: all.at(-1) }));
}

const others = (m) => m.pieces.filter(([row]) => row !== m.row);
const conflicts = (m, column) => m.attackers([m.row, column], others(m)).length;
/** The conflicts of each square that `repair` might have taken. */
const offered = (m) => range(m.n).filter((column) => column !== m.from && m.isOpen([m.row, column])).map((column) => conflicts(m, column));
const isFewest = (m) => conflicts(m, m.col) === Math.min(...offered(m));
const inRow = (m, row) => m.pieces.find((square) => square[0] === row);
/** The squares that no placed piece attacks, between the one last tried in this row and this one. */
const passed = (m) => range(m.col).filter((column) => column > (m.removed.find(([row]) => row === m.row)?.[1] ?? -1) && m.attackers([m.row, column], m.before).length === 0);
const emptyLines = (m) => Object.keys(AXIS).flatMap((kind) => range(m.n).filter((index) => !m.pieces.some((square) => square[AXIS[kind]] === index)).map((index) => [kind, index]));
const size = (m, line) => m.freeIn(...line, m.pieces).length;
const isChosen = (m, kind, index) => String(m.chosen) === String([kind.toLowerCase(), index]);

/** @type {[RegExp, (moment: any, ...groups: any[]) => boolean][]} A group that is a number arrives as one. */
export const SENTENCES = [
  [/An empty board/, (m) => m.event === "start" && m.given.length + m.blocked.length === 0],
  [/Find room for (\d+) (\w+?)s?, with none attacking another/, (m, n, piece) => n === m.n && piece === m.piece],
  [/The position to finish/, (m) => m.event === "start" && m.given.length + m.blocked.length > 0],
  [/Two given \w+ attack each other, so every square is closed/, (m) => !m.isPeaceful(m.given)],
  [/A square is closed if it is blocked or a given \w+ attacks it(?: in a straight line)?, and the search tries only the open ones/, (m) =>
    m.all.every(({ event, square }) => !["place", "skip", "move"].includes(event) || m.isOpen(square))],
  [/The search passes over any square that a placed \w+ attacks by (a knight's move)?(?: or )?(a wrapped diagonal)?/, (m, leap, wrap) =>
    !!leap === (m.piece === "amazon") && !!wrap === (m.surface === "torus") &&
    m.all.every(({ event, square, before }) => !["place", "skip"].includes(event) || !m.isReached(square, before))],
  [/(Row|Column) (\d+) has no open square/, (m, kind, index) => !m.line(kind.toLowerCase(), index).some(m.isOpen)],
  [/Backtracked: (\d+) \w+ came off first/, (m, count) => count === m.removed.length],
  [/(Place|Skip)(?: (?:a queen|a rook|an amazon) on)? row (\d+), column (\d+)/, (m, verb, ...square) => m.event === verb.toLowerCase() && same(square, m.square)],
  [/This one is given/, (m) => has(m.given, m.square)],
  [/(?:The placed \w+ are not compared|Straight lines are not tested) until the board is full/, (m) => m.pieces.length === m.n || m.next?.event !== "reject"],
  [/No \w+ above it holds any of its lines/, (m) => m.attackers(m.square, m.before).length === 0 && !m.isReached(m.square, m.before)],
  [/It is the (first|next) square of its row that no mask rules out/, (m, which) => passed(m).length === 0 && (which === "next") === m.removed.some(([row]) => row === m.row)],
  [/The masks allow columns? (.*) too, but (the position)?(?: or )?(a knight's move|a wrapped diagonal|a knight's move or a wrapped diagonal)? closes (?:it|them)/, (m, list, position, further) =>
    String(String(list).match(/\d+/g)) === String(passed(m)) &&
    passed(m).every((column) => (position && !m.isOpen([m.row, column])) || (further && m.isReached([m.row, column], m.before)))],
  [/That was the last row/, (m) => m.row === m.n - 1],
  [/On to row (\d+)/, (m, row) => row === m.row + 1 && m.next.row === row],
  [/That leaves nothing to try in row (\d+)/, (m, row) => row === m.row + 1 && m.freeIn("row", row, m.pieces).length === 0 && m.line("row", row).some(m.isOpen)],
  [/The \w+ in row (\d+) holds that (column|diagonal)/, (m, row, line) => m.shares(inRow(m, row), m.square) === line],
  [/The \w+ in row (\d+) holds that diagonal: row ([−+]) col is (−?\d+) for both/, (m, row, sign, sum) =>
    [inRow(m, row), m.square].every(([r, c]) => (sign === "+" ? r + c : r - c) === Number(String(sum).replace("−", "-")))],
  [/Reject this board/, (m) => m.pieces.length === m.n && !m.isPeaceful(m.pieces)],
  [/The \w+ in rows (\d+) and (\d+) share a (\w+)/, (m, a, b, line) => m.shares(inRow(m, a), inRow(m, b)) === line],
  [/Solution (\d+)/, (m, number) => m.event === "solution" && number === m.solutions],
  [/With no rows to fill, the empty board counts/, (m) => m.n === 0],
  [/Every row has its \w+, and none is attacked/, (m) => m.pieces.length === m.n && m.isPeaceful(m.pieces) && !m.pieces.some((square) => m.isReached(square, m.pieces))],
  [/The search is over: (?:this position|the \d+ × \d+ (?:board|torus)) has (no|\d+) solutions?/, (m, total) => !m.next && (total === "no" ? 0 : total) === m.total],

  [/Choose (row|column) (\d+)/, (m, ...line) => m.event === "choose" && isChosen(m, ...line)],
  [/(Row|Column) (\d+) has no (?:option|free square) left/, (m, ...line) => isChosen(m, ...line) && size(m, m.chosen) === 0],
  [/It must get a queen and cannot, so this is a dead end/, (m) => emptyLines(m).some((line) => isChosen(m, ...line)) && m.next?.removed.length !== 0],
  [/It has only 1 (?:option|free square), so the move is forced/, (m) => size(m, m.chosen) === 1],
  [/It has (\d+) (?:options|free squares), and every other empty row or column has more/, (m, free) =>
    free === size(m, m.chosen) && emptyLines(m).every((line) => isChosen(m, ...line) || size(m, line) > free)],
  [/It has (\d+) (?:options|free squares), and no empty row or column has fewer/, (m, free) =>
    free === size(m, m.chosen) && emptyLines(m).every((line) => size(m, line) >= free)],
  [/Of the (\d+) lines with as few, none is nearer the middle/, (m, count) => {
    const away = ([, index]) => Math.abs(index - (m.n - 1) / 2);
    const tied = emptyLines(m).filter((line) => size(m, line) === size(m, m.chosen));
    return tied.length === count && tied.every((line) => away(line) >= away(m.chosen));
  }],
  [/This is the only (?:option|free square) in (row|column) (\d+)/, (m, ...line) => isChosen(m, ...line) && String(m.freeIn(...line, m.before)) === String(m.square)],
  [/This is (?:option|free square) (\d+) of (\d+) in (row|column) (\d+)/, (m, place, of, ...line) =>
    isChosen(m, ...line) && m.freeIn(...line, m.before).length === of && same(m.freeIn(...line, m.before)[place - 1], m.square)],
  [/It covers its row, its column and two diagonals, which unlinks every other option on them|Every square that it attacks stops being free/, (m) =>
    m.next.event === "solution" || m.next.free === m.freeIn(...m.next.chosen, m.pieces).length],

  [/First every row gets a queen, on an open square with the fewest conflicts/, (m) => m.row === m.before.length && m.isOpen(m.square) && isFewest(m)],
  [/Here it has (none|\d+)/, (m, count) => (count === "none" ? 0 : count) === conflicts(m, m.col)],
  [/Chance picked among (\d+) squares that tie/, (m, count) => isFewest(m) && offered(m).filter((other) => other === conflicts(m, m.col)).length === count],
  [/Move the queen in row (\d+) to column (\d+)/, (m, ...square) => m.event === "move" && same(square, m.square)],
  [/In column (\d+) it had (\d+) conflicts?, and chance picked it to move/, (m, from, count) => from === m.from && count > 0 && count === conflicts(m, from)],
  [/That is (worse|no better), but it may not stay, and no other open square has fewer/, (m, how) =>
    isFewest(m) && Math.sign(conflicts(m, m.col) - conflicts(m, m.from)) === Number(how === "worse")],
  [/Now none is attacked/, (m) => m.isPeaceful(m.pieces)],
  [/Start again/, (m) => m.event === "restart"],
  // In a puzzle, a queen with nowhere to go takes a turn and makes no move.
  [/Attacks remain after (\d+) turns, so every queen comes off/, (m, turns) =>
    !m.isPeaceful(m.before) && (m.given.length + m.blocked.length > 0 ? m.earlierMoves <= turns : m.earlierMoves === turns)],
  [/This is layout (\d+) of at most (\d+)/, (m, layout, most) => layout === m.layouts && (m.end.event === "solution" ? m.end.layouts <= most : m.end.layouts === most)],
  [/It stops here: it looks for one solution, and cannot count/, (m) => !m.next && m.event === "solution"],
  [/It gives up after (\d+) layouts?, which does not prove that there is no solution/, (m, layouts) => !m.next && m.solutions === 0 && layouts === m.layouts],
].map(([pattern, isTrue]) => [new RegExp(`^(?:${pattern.source})\\.$`), isTrue]);

/**
 * Fails unless each sentence of `text` is known and true, and a tie or a move that gains nothing is explained.
 * Returns the patterns that were met.
 * @param {string} text
 * @param {any} moment
 * @param {string} where
 */
export function assertTrue(text, moment, where) {
  if (moment.event === "move") {
    assert.equal(/that tie/.test(text), offered(moment).filter((count) => count === conflicts(moment, moment.col)).length > 1, `${where}: ${text}`);
    assert.equal(/That is/.test(text), conflicts(moment, moment.col) >= conflicts(moment, moment.from), `${where}: ${text}`);
  }
  return text.split(/(?<=\.) /).map((sentence) => {
    const [pattern, isTrue] = SENTENCES.find(([pattern]) => pattern.test(sentence)) ?? assert.fail(`${where}: nothing tests "${sentence}"`);
    const groups = pattern.exec(sentence).slice(1).map((group) => (/^\d+$/.test(group) ? Number(group) : group));
    assert(isTrue(moment, ...groups), `${where}: "${sentence}" is untrue`);
    return pattern;
  });
}
