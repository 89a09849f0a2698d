/** @file The solutions found so far, as small boards that lead back to their steps. */

import { inWords, squares } from "./board.js";
import { find, html, svg } from "./dom.js";
import { grouped } from "./narration.js";
import { piecesAt } from "./timeline.js";

/** @import { Step, Timeline } from "./timeline.js" */

/** All 92 for eight queens, but not all 40,320 for eight rooks. */
const MOST_SHOWN = 100;

export class Gallery {
  /**
   * @param {HTMLElement} root
   * @param {Timeline} timeline
   * @param {(position: number) => void} seek
   */
  constructor(root, timeline, seek) {
    this.timeline = timeline;
    this.seek = seek;
    this.list = find(root, "ol", HTMLElement);
    this.remark = find(root, "small", HTMLElement);
    /** @type {Map<Step, HTMLElement>} */
    this.items = new Map();
  }

  /** @param {Step} step */
  show(step) {
    const first = Math.max(0, step.solutions - MOST_SHOWN);
    const none = step === this.timeline.last ? "none" : "none yet";
    this.remark.textContent = step.solutions === 0 ? none : first > 0 ? `the latest ${MOST_SHOWN}` : "";

    // Boards that stay are left alone, which keeps the keyboard's focus and costs no layout.
    const wanted = new Set(this.timeline.solutions.slice(first, step.solutions));
    for (const [solution, item] of this.items) {
      if (wanted.has(solution)) continue;
      item.remove();
      this.items.delete(solution);
    }
    /** @type {HTMLElement | null} */
    let following = null;
    for (const solution of [...wanted].reverse()) {
      /** @type {HTMLElement} */
      const item = this.items.get(solution) ?? this.list.insertBefore(this.thumbnail(solution), following);
      item.classList.toggle("current", solution === step);
      this.items.set(solution, item);
      following = item;
    }
  }

  /** @param {Step} solution */
  thumbnail(solution) {
    const { n } = this.timeline.puzzle;
    const side = Math.max(n, 1);
    const dots = piecesAt(solution).map(({ row, column }) => `M${column + 0.5} ${row + 0.5}h0`);
    const picture = svg("svg", { viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" }, ...squares(n));
    picture.append(svg("path", { class: "dots", d: dots.join("") }));
    const button = html("button", "", picture);
    button.title = `Solution ${grouped(solution.solutions)}, at step ${grouped(solution.number)}`;
    button.setAttribute("aria-label", `${button.title}; ${inWords(solution)}`);
    button.addEventListener("click", () => this.seek(solution.number));
    return html("li", "", button);
  }
}
