/** @file One strategy's card: its board, sentence, counters, state, tree and solutions. */

import { Board } from "./board.js";
import { find, html } from "./dom.js";
import { Gallery } from "./gallery.js";
import { counted, grouped, narrate } from "./narration.js";
import { Tree } from "./tree.js";

/** @import { Label, Step, Timeline, Value } from "./timeline.js" */

const COUNTERS = /** @type {const} */ (["depth", "nodes", "checks", "solutions"]);

export class Lane {
  /**
   * @param {Timeline} timeline
   * @param {(position: number) => void} seek
   */
  constructor(timeline, seek) {
    const template = find(document, "#lane", HTMLTemplateElement);
    this.root = find(document.importNode(template.content, true), ".lane", HTMLElement);
    this.timeline = timeline;
    /** @type {Step | undefined} */
    this.step = undefined;
    this.root.setAttribute("aria-label", timeline.name);
    this.part("h2").textContent = timeline.name;
    this.part(".idea").textContent = timeline.idea;
    if (timeline.labels.some(({ shape }) => shape === "mask")) this.part(".state small").textContent = "bit 0 first";
    this.pictures = [
      new Board(find(this.root, ".board", SVGSVGElement), timeline.puzzle),
      new Tree(this.part(".tree"), timeline, seek),
      new Gallery(this.part(".gallery"), timeline, seek),
    ];
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /**
   * @param {number} position
   * @param {boolean} playing
   */
  show(position, playing) {
    // A screen reader cannot keep up with playback, so it is told only of single steps and of where playback stops.
    this.part(".sentence").setAttribute("aria-live", playing ? "off" : "polite");
    const { timeline } = this;
    const step = timeline.at(position);
    if (step === this.step && playing) return;

    const [headline, reasons] = narrate(timeline, step);
    this.part(".sentence strong").textContent = headline;
    this.part(".sentence span").textContent = reasons;
    const finished = step === timeline.last;
    this.part(".finish").textContent = `${finished ? "Done in " : ""}${counted(timeline.last.number, "step")}`;
    this.root.classList.toggle("finished", finished);
    this.root.dataset.kind = step.kind;
    this.part("header").style.setProperty("--progress", String(step.number / timeline.last.number));
    for (const name of COUNTERS) this.part(`[data-count=${name}]`).textContent = grouped(step[name]);
    if (step.state !== this.step?.state) {
      const variables = step.state.flatMap(([label, value]) => [
        html("dt", "", timeline.labels[label].name),
        html("dd", "", variable(timeline.labels[label], value, timeline.puzzle.n)),
      ]);
      this.part(".state dl").replaceChildren(...variables);
    }
    for (const picture of this.pictures) picture.show(step);
    this.step = step;
  }
}

/**
 * A variable's value. A mask starts with column 0, as the board does, and not with its highest bit.
 * @param {Label} label
 * @param {Value} value
 * @param {number} n
 */
function variable({ shape }, value, n) {
  if (typeof value === "number") {
    const bits = Array.from({ length: n }, (_, column) => (value >>> column) & 1);
    return html("span", "mask", ...bits.map((bit) => html("span", bit ? "set" : "", String(bit))));
  }
  const numbers = value.join(", ").replaceAll("-", "−");
  return shape === "set" ? `{${numbers}}` : `[${numbers}]`;
}
