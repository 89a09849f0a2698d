/** @file The solutions found so far, as small boards that lead back to their steps. */

import { chequers, inWords, mark } from "./board.js";
import { button, find, html, svg } from "./dom.js";
import { ARROWS } from "./keys.js";
import { grouped } from "./words.js";

/** @import { Playable, Step } from "./search.js" */

/** All 92 for eight queens, but not all 40,320 for eight rooks. */
const MOST_SHOWN = 100;
/** The milliseconds of one frame that may go to finding solutions again. */
const GALLERY_SLICE = 5;

export class Gallery {
  /** @type {Map<number, HTMLElement>} By the solution's number. */
  items = new Map();
  #frame = 0;

  /**
   * @param {HTMLElement} root
   * @param {Playable} search
   * @param {(position: number) => void} seek
   */
  constructor(root, search, seek) {
    this.search = search;
    this.seek = seek;
    this.list = find(root, "ol", HTMLElement);
    this.remark = find(root, "small", HTMLElement);
    this.list.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * The boards are one stop for Tab, and the arrows move among them.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const boards = [...this.list.querySelectorAll("button")];
    const at = boards.findIndex((board) => board === event.target);
    const [down, across] = ARROWS[event.key] ?? [];
    if (at < 0 || down === undefined || across === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const inRow = boards.filter((board) => board.offsetTop === boards[0].offsetTop).length;
    boards[at + down * inRow + across]?.focus();
  }

  /** @param {Step} step */
  show(step) {
    this.stop();
    const before = Math.max(0, step.solutions - MOST_SHOWN);
    const none = this.search.isLast(step) ? "none" : "none yet";
    this.remark.textContent = step.solutions === 0 ? none : before > 0 ? `the latest ${MOST_SHOWN}` : "";

    // Boards that stay are left alone, which keeps the keyboard's focus and costs no layout.
    for (const [number, item] of this.items) {
      if (number > before && number <= step.solutions) continue;
      if (item.contains(document.activeElement)) this.list.focus({ preventScroll: true });
      item.remove();
      this.items.delete(number);
    }
    const deadline = performance.now() + GALLERY_SLICE;
    /** @type {HTMLElement | null} */
    let following = null;
    for (let number = step.solutions; number > before; number--) {
      if (!this.items.has(number) && performance.now() > deadline) {
        this.#frame ||= requestAnimationFrame(() => this.show(step));
        continue;
      }
      /** @type {HTMLElement} */
      const item = this.items.get(number) ?? this.list.insertBefore(this.thumbnail(number), following);
      item.classList.toggle("current", number === step.solutions && step.act.kind === "solution");
      find(item, "button", HTMLElement).tabIndex = number === step.solutions ? 0 : -1;
      this.items.set(number, item);
      following = item;
    }
    this.list.ariaBusy = String(this.#frame !== 0);
  }

  /** Gives up on the boards that are not yet drawn. */
  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  /** @param {number} number */
  thumbnail(number) {
    const solution = /** @type {Step} */ (this.search.solution(number));
    const { n } = this.search.position;
    const side = Math.max(n, 1);
    const picture = svg("svg", { viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" }, ...chequers(n, n), mark.dots(solution.pieces));
    const link = button(picture, () => this.seek(solution.number));
    link.title = `Solution ${grouped(number)}, at step ${grouped(solution.number)}`;
    link.setAttribute("aria-label", `${link.title}; ${inWords(solution.pieces)}`);
    return html("li", "", link);
  }
}
