/**
 * @file Draws the search tree: a dot for each placement and a cross for each pruned branch, faint until reached.
 * A tree that is too large is drawn a stretch of steps at a time, hanging from the placements that lead to it.
 */

import { find, svg } from "./dom.js";
import { upTo } from "./lines.js";
import { counted, grouped, squareName } from "./words.js";

/** @import { Square } from "./engine.js" */
/** @import { Playable, Step } from "./search.js" */

/**
 * @typedef {object} Branch
 * @property {number} number The step that makes it. The root's is 0.
 * @property {string} kind
 * @property {Square} square
 * @property {number} level
 * @property {Branch | undefined} parent
 */

/** With more, leaves are under a pixel apart on a phone. */
const MOST_LEAVES = 300;
/** No tree with that few leaves has more steps. */
const MOST_TREE_STEPS = 2000;
/** The steps that are drawn at once, of a larger tree. */
const STRETCH = 120;
/** In pixels, as are all lengths here. */
const LARGEST_RADIUS = 8;
const LABELLED_RADIUS = 6;
const EDGE = LARGEST_RADIUS + 2;

/**
 * In the order of the search, a branch with anything below it is followed at once by its first child.
 * @param {Branch[]} branches
 */
const leavesOf = (branches) => branches.filter((branch, index) => branches[index + 1]?.parent !== branch);

export class Tree {
  /** @type {Branch[]} */
  branches = [];
  /** @type {{branch: Branch, element: SVGElement}[]} */
  drawn = [];
  /** The first step of the stretch that `branches` holds. */
  first = 0;
  /** @type {Step | undefined} */
  step;

  /**
   * @param {HTMLElement} root
   * @param {Playable} search
   * @param {(position: number) => void} seek
   */
  constructor(root, search, seek) {
    this.search = search;
    this.seek = seek;
    this.canvas = find(root, "svg", SVGSVGElement);
    this.remark = find(root, "small", HTMLElement);
    this.canvas.style.setProperty("--levels", String(search.position.n));

    const { ended, steps, nodes } = search.known;
    if (ended && steps <= MOST_TREE_STEPS) this.branches = this.grow(1, steps);
    this.isWhole = this.branches.length > 0 && leavesOf(this.branches).length <= MOST_LEAVES;
    const pruned = this.branches.length - 1 - nodes;
    if (this.isWhole) this.describe(counted(nodes, "node") + (pruned > 0 ? `, ${grouped(pruned)} pruned` : ""));
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  /** @param {string} text */
  describe(text) {
    this.remark.textContent = text;
    this.canvas.setAttribute("aria-label", `Search tree: ${text}`);
  }

  /**
   * The branches of these steps, after those that they hang from.
   * @param {number} first
   * @param {number} last
   */
  grow(first, last) {
    /** @type {Branch[]} */
    const path = [{ number: 0, kind: "start", square: [0, 0], level: 0, parent: undefined }];
    /** @type {(number: number, kind: string, square: Square, level: number) => Branch} */
    const sprout = (number, kind, square, level) => (path[level] = { number, kind, square, level, parent: path[level - 1] });
    const standing = this.search.at(first).step.pieces.filter(([, , number]) => number < first);
    const branches = [path[0], ...standing.map((piece, depth) => sprout(piece[2], "place", piece, depth + 1))];
    this.search.stretch(first, last).forEach(([act, depth], index) => {
      if (act.kind === "place" || act.kind === "skip") {
        branches.push(sprout(first + index, act.kind, [act.row, act.column], depth + Number(act.kind === "skip")));
      } else if (depth > 0 && (act.kind !== "choose" || act.free === 0)) {
        path[depth].kind = act.kind === "solution" ? "solution" : "reject";
      }
    });
    return branches;
  }

  /** How far across each branch is, from 0 to 1: leaves evenly, and the rest midway between their outer children. */
  spread() {
    const leaves = leavesOf(this.branches);
    const across = new Map(leaves.map((leaf, index) => [leaf, (index + 0.5) / leaves.length]));
    /** @type {Map<Branch, number>} */
    const lastChild = new Map();
    for (const branch of [...this.branches].reverse()) {
      if (!branch.parent) continue;
      const own = across.get(branch) ?? 0;
      const last = lastChild.get(branch.parent) ?? own;
      lastChild.set(branch.parent, last);
      across.set(branch.parent, (own + last) / 2);
    }
    return across;
  }

  draw() {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width === 0) return;
    const across = this.spread();
    const rows = Math.max(this.search.position.n, 1);
    /** @param {Branch} branch */
    const x = (branch) => (across.get(branch) ?? 0) * width;
    /** @param {Branch} branch */
    const y = ({ level }) => EDGE + (level * (height - 2 * EDGE)) / rows;

    // Each level's marks are as large as its closest pair allows.
    const radii = upTo(rows + 1).map((wanted) => {
      const xs = this.branches.filter(({ level }) => level === wanted).map(x);
      const gaps = xs.slice(1).map((right, index) => right - xs[index]);
      return Math.max(0.7, Math.min(LARGEST_RADIUS, (0.3 * height) / rows, 0.45 * Math.min(...gaps)));
    });

    this.drawn = this.branches.map((branch) => {
      const { parent, kind } = branch;
      const element = svg("g", { "data-kind": kind });
      const radius = parent ? radii[branch.level] : 3;
      element.style.setProperty("--weight", String(Math.max(0.6, Math.min(1.4, radius / 2.2))));
      if (parent) {
        element.append(
          svg("title", {}, `Step ${grouped(branch.number)}: ${squareName(branch.square)}`),
          svg("line", { x1: x(parent), y1: y(parent), x2: x(branch), y2: y(branch) }),
        );
      }
      element.append(...branchMark(branch, x(branch), y(branch), radius, this.search.about.inOrder));
      element.addEventListener("click", () => this.seek(branch.number));
      return { branch, element };
    });
    // Children first, so that each dot covers the ends of the lines below it.
    this.canvas.replaceChildren(...this.drawn.map(({ element }) => element).reverse());
    this.paint();
  }

  /** @param {Step} step */
  show(step) {
    this.step = step;
    const first = Math.floor(Math.max(step.number - 1, 0) / STRETCH) * STRETCH + 1;
    if (this.isWhole || first === this.first) return this.paint();
    this.first = first;
    this.branches = this.grow(first, first + STRETCH - 1);
    const last = Math.min(first + STRETCH - 1, this.search.known.ended ? this.search.known.steps : Infinity);
    this.describe(`the part from step ${grouped(first)} to ${grouped(last)}`);
    this.draw();
  }

  paint() {
    if (!this.step) return;
    const { number, pieces } = this.step;
    const path = [0, number, ...pieces.map((piece) => piece[2])];
    for (const { branch, element } of this.drawn) {
      element.classList.toggle("reached", branch.number <= number);
      element.classList.toggle("judged", branch.number < number);
      element.classList.toggle("path", path.includes(branch.number));
    }
  }
}

/**
 * A cross for a skip, a diamond for a solution, and otherwise a dot. Where the level tells the row and there is room,
 * the mark tells the column.
 * @param {Branch} branch
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {boolean} labelled
 */
function branchMark({ kind, square }, x, y, radius, labelled) {
  if (kind === "skip") {
    const arm = Math.min(3, radius * 0.7);
    return [svg("path", { d: `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}` })];
  }
  const reach = Math.max(radius * 1.3, 6);
  const dot = kind === "solution"
    ? svg("polygon", { points: `${x - reach},${y} ${x},${y - reach} ${x + reach},${y} ${x},${y + reach}` })
    : svg("circle", { cx: x, cy: y, r: radius });
  return labelled && radius >= LABELLED_RADIUS ? [dot, svg("text", { x, y }, String(square[1]))] : [dot];
}
