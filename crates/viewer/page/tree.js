/** @file Draws the search tree: a dot for each placement and a cross for each pruned branch, faint until reached. */

import { find, svg } from "./dom.js";
import { counted, grouped } from "./narration.js";
import { piecesAt } from "./timeline.js";

/** @import { Step, Timeline } from "./timeline.js" */

/** With more, leaves are under a pixel apart on a phone. */
const MOST_LEAVES = 300;
/** In pixels, as are all lengths here. */
const LARGEST_RADIUS = 8;
const LABELLED_RADIUS = 6;
const EDGE = LARGEST_RADIUS + 2;

export class Tree {
  /**
   * @param {HTMLElement} root
   * @param {Timeline} timeline
   * @param {(position: number) => void} seek
   */
  constructor(root, timeline, seek) {
    this.timeline = timeline;
    this.seek = seek;
    this.canvas = find(root, "svg", SVGSVGElement);
    this.step = timeline.at(0);
    /** @type {{step: Step, element: SVGElement}[]} */
    this.drawn = [];

    this.branches = timeline.steps.filter(({ kind }) => kind !== "solution" && kind !== "reject");
    // In the order of the search, a step with anything below it is followed at once by its first child.
    this.leaves = this.branches.filter((step, index) => this.branches[index + 1]?.parent !== step);
    const pruned = this.branches.length - 1 - timeline.last.nodes;
    const size = counted(timeline.last.nodes, "node") + (pruned > 0 ? `, ${grouped(pruned)} pruned` : "");
    const readable = this.leaves.length <= MOST_LEAVES;
    find(root, "small", HTMLElement).textContent = readable ? size : `${size}: too large to draw`;
    if (!readable) {
      this.canvas.remove();
      return;
    }
    this.canvas.setAttribute("aria-label", `Search tree: ${size}`);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  /** How far across each branch is, from 0 to 1: leaves evenly, and the rest midway between their outer children. */
  spread() {
    const across = new Map(this.leaves.map((leaf, index) => [leaf, (index + 0.5) / this.leaves.length]));
    /** @type {Map<Step, number>} */
    const lastChild = new Map();
    for (const step of [...this.branches].reverse()) {
      if (!step.parent) continue;
      const own = across.get(step) ?? 0;
      const last = lastChild.get(step.parent) ?? own;
      lastChild.set(step.parent, last);
      across.set(step.parent, (own + last) / 2);
    }
    return across;
  }

  draw() {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width === 0) return;
    const across = this.spread();
    const rows = Math.max(this.timeline.puzzle.n, 1);
    /** @param {Step} step */
    const level = (step) => (step.parent ? step.row + 1 : 0);
    /** @param {Step} step */
    const x = (step) => (across.get(step) ?? 0) * width;
    /** @param {Step} step */
    const y = (step) => EDGE + (level(step) * (height - 2 * EDGE)) / rows;

    // Each level's marks are as large as its closest pair allows.
    const radii = Array.from({ length: rows + 1 }, (_, wanted) => {
      const xs = this.branches.filter((step) => level(step) === wanted).map(x);
      const gaps = xs.slice(1).map((right, index) => right - xs[index]);
      return Math.max(0.7, Math.min(LARGEST_RADIUS, (0.3 * height) / rows, 0.45 * Math.min(...gaps)));
    });

    this.drawn = this.branches.map((step) => {
      const next = this.timeline.at(step.number + 1);
      const judged = next.parent === step && (next.kind === "solution" || next.kind === "reject");
      const element = svg("g", { "data-kind": judged ? next.kind : step.kind });
      const radius = step.parent ? radii[level(step)] : 3;
      element.style.setProperty("--weight", String(Math.max(0.6, Math.min(1.4, radius / 2.2))));
      if (step.parent) element.append(svg("line", { x1: x(step.parent), y1: y(step.parent), x2: x(step), y2: y(step) }));
      element.append(...branchMark(step, x(step), y(step), judged && next.kind === "solution" ? Math.max(radius, 4) : radius));
      element.addEventListener("click", () => this.seek(step.number));
      return { step, element };
    });
    // Children first, so that each dot covers the ends of the lines below it.
    this.canvas.replaceChildren(...this.drawn.map(({ element }) => element).reverse());
    this.show(this.step);
  }

  /** @param {Step} current */
  show(current) {
    this.step = current;
    const path = [this.timeline.at(0), ...piecesAt(current), current];
    for (const { step, element } of this.drawn) {
      element.classList.toggle("reached", step.number <= current.number);
      element.classList.toggle("judged", step.number < current.number);
      element.classList.toggle("path", path.includes(step));
    }
  }
}

/**
 * A cross for a skip; otherwise a dot, with its column if there is room.
 * @param {Step} step
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function branchMark(step, x, y, radius) {
  if (step.kind === "skip") {
    const arm = Math.min(3, radius * 0.7);
    return [svg("path", { d: `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}` })];
  }
  const dot = svg("circle", { cx: x, cy: y, r: radius });
  return radius < LABELLED_RADIUS ? [dot] : [dot, svg("text", { x, y }, String(step.column))];
}
