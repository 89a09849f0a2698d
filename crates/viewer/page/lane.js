/** @file The card of one search: its board, sentence, counters, tree and solutions. */

import { Board } from "./board.js";
import { find } from "./dom.js";
import { Gallery } from "./gallery.js";
import { drawScene } from "./scene.js";
import { Tree } from "./tree.js";
import { counted, grouped } from "./words.js";

/** @import { Playable, Scene } from "./search.js" */

/**
 * What a card shows beside its board: a strategy's code, or a reader's log.
 * @typedef {object} Commentary
 * @property {(scene: Scene) => string[]} show Follows a step, and returns its headline and its sentences.
 * @property {(language: string) => void} [list] Shows the code in this language.
 */

export class Lane {
  /** @type {Scene | undefined} */
  scene;

  /**
   * @param {Playable} search
   * @param {(position: number, lane: Lane) => void} pick Goes to a step that was picked in the tree or the gallery.
   * @param {(root: HTMLElement) => Commentary} comment
   */
  constructor(search, pick, comment) {
    const template = find(document, "#lane", HTMLTemplateElement);
    this.root = find(document.importNode(template.content, true), ".lane", HTMLElement);
    this.search = search;
    const { about, position: { n } } = search;
    this.root.setAttribute("aria-label", about.name);
    this.part("h2").textContent = about.name;
    this.commentary = comment(this.root);

    const isTallied = search.at(1).variables.some(({ shape }) => shape === "masks");
    this.board = new Board(find(this.root, ".board", SVGSVGElement), n, n, isTallied);
    this.gallery = new Gallery(this.part(".gallery"), search, (step) => pick(step, this));
    // A search that cannot count is no tree, and finds one board at most.
    this.tree = about.counts ? new Tree(this.part(".tree"), search, (step) => pick(step, this)) : undefined;
    for (const selector of [".tree", ".gallery"]) this.part(selector).hidden = !about.counts;
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /** @param {string} language */
  list(language) {
    this.commentary.list?.(language);
    this.scene = undefined;
  }

  /**
   * @param {number} position
   * @param {boolean} moving
   */
  show(position, moving) {
    // A screen reader cannot keep up with playback, so it is told only of single steps and of where playback stops.
    this.part(".sentence").setAttribute("aria-live", moving ? "off" : "polite");
    const { search } = this;
    const { steps, ended } = search.known;
    const number = Math.min(position, steps);
    const finished = ended && number === steps;
    const isRight = search.at(number).step.act.kind !== "wrong";
    this.part(".finish").textContent = `${finished ? (isRight ? "Done in " : "Stopped after ") : ended ? "" : "over "}${counted(steps, "step")}`;
    this.part(".finish").hidden = steps === 0;
    this.part("header").style.setProperty("--progress", String(steps === 0 ? 1 : number / steps));
    this.root.classList.toggle("finished", finished);
    if (number === this.scene?.step.number) return;

    const scene = (this.scene = search.at(number));
    const { step } = scene;
    const [headline, ...reasons] = this.commentary.show(scene);
    this.part(".sentence strong").textContent = headline;
    this.part(".sentence span").textContent = reasons.join(" ");
    this.root.dataset.kind = !isRight || (step.act.kind === "choose" && step.act.free === 0) ? "reject" : step.act.kind;
    const counts = { depth: step.pieces.length, nodes: step.nodes, checks: step.checks, solutions: step.solutions };
    for (const [name, count] of Object.entries(counts)) this.part(`[data-count=${name}]`).textContent = Number.isNaN(count) ? "–" : grouped(count);
    drawScene(this.board, search, scene);
    this.gallery.show(step);
    this.tree?.show(step);
  }
}
