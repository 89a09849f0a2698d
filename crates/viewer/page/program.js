/** @file What the card of one of our strategies shows beside its board: the code, its variables and its calls. */

import { copyOnClick, find } from "./dom.js";
import { OWN_LISTINGS } from "./lesson.js";
import { LANGUAGES, Listing } from "./listing.js";
import { narrate } from "./narration.js";
import { callStack, variableList } from "./variables.js";

/** @import { Commentary } from "./lane.js" */
/** @import { Host } from "./lesson.js" */
/** @import { Scene, Search } from "./search.js" */

/** @type {Record<string, string | undefined>} How to read the board, by the shape of a variable that is drawn on it. */
const BOARD_KEYS = {
  mask: "Each mask is for the next row, with bit 0 first. Its 1s are the strokes on the board's open squares.",
  masks: "A dot is a square that is still possible. The numbers count each line's dots.",
  grid: "A number is a square's conflicts: the queens of other rows that attack it.",
};

/** @implements {Commentary} */
export class Program {
  language = "";

  /**
   * @param {HTMLElement} root The card.
   * @param {Search} search
   * @param {Host} host
   */
  constructor(root, search, host) {
    this.root = root;
    this.search = search;
    const { about } = search;
    this.part(".idea").textContent = `${about.idea}. Time ${about.time}, space ${about.space}.`;
    this.part(".key").textContent = search.at(1).variables.map(({ shape }) => BOARD_KEYS[shape]).find(Boolean) ?? "";
    this.part(".calls").hidden = !about.counts;
    this.part(".transcript").remove();

    this.menu = find(root, ".code select", HTMLSelectElement);
    this.menu.append(...Object.entries(LANGUAGES).map(([value, name]) => new Option(name, value)));
    this.menu.addEventListener("change", () => host.amend({ code: this.menu.value }));
    copyOnClick(this.part(".copy"), () => this.listing?.text ?? "");
    this.part(".edit").hidden = !OWN_LISTINGS.includes(about.name);
    this.part(".edit").addEventListener("click", () => host.change({ view: "yours", own: about.name, step: 0 }));
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /** @param {string} language */
  list(language) {
    if (language === this.language) return;
    this.language = this.menu.value = language;
    this.listing = new Listing(this.part(".listing"), this.search, language);
    this.part(".code header").hidden = this.listing.lines.length === 0;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.part(".variables dl").replaceChildren(...variableList(this.search, scene));
    this.part(".calls ol").replaceChildren(...callStack(this.search, scene.step));
    this.part(".running").textContent = this.listing?.show(scene.step) ?? "";
    return narrate(this.search, scene);
  }
}
