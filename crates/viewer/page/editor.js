/** @file The code of the Yours view. Each listing keeps its own edits, so that choosing another loses nothing. */

import { find } from "./dom.js";
import { Kept, NOT_KEPT } from "./kept.js";
import { OWN_LISTINGS } from "./lesson.js";
import { upTo } from "./lines.js";
import { editable } from "./listing.js";
import { capitalised } from "./words.js";

/** @returns {Kept<string[]>} The code that links have brought. It is read afresh, since another tab may add to it. */
const keptLinks = () => new Kept("localStorage", "links", /** @type {string[]} */ ([]));

export class Editor {
  name = "";
  #links = keptLinks().value;
  /** @type {Map<string, Kept<string>>} By listing. An empty one stands for the original. */
  #drafts = new Map();
  /** @type {Map<string, string>} The edits that Restore has set aside. */
  #setAside = new Map();

  /**
   * @param {HTMLElement} root
   * @param {() => void} changed
   */
  constructor(root, changed) {
    this.changed = changed;
    this.field = find(root, "textarea", HTMLTextAreaElement);
    this.gutter = find(root, ".gutter", HTMLElement);
    this.menu = find(root, "select", HTMLSelectElement);
    this.restore = find(root, ".restore", HTMLElement);
    this.note = find(root, ".remark", HTMLElement);
    this.field.addEventListener("input", () => this.#save());
    this.field.addEventListener("scroll", () => (this.gutter.scrollTop = this.field.scrollTop));
    this.field.addEventListener("keydown", (event) => this.#keepIndent(event));
    this.restore.addEventListener("click", () => {
      const { name, source } = this;
      this.field.value = source === this.#original ? (this.#setAside.get(name) ?? source) : this.#original;
      this.#setAside.set(name, source);
      this.#save();
    });
  }

  get source() {
    return this.field.value;
  }

  get names() {
    return [...OWN_LISTINGS, ...this.#links.map((_, index) => `link-${index + 1}`)];
  }

  get #original() {
    return OWN_LISTINGS.includes(this.name) ? editable(this.name) : this.#links[this.names.indexOf(this.name) - OWN_LISTINGS.length];
  }

  get #draft() {
    const draft = this.#drafts.get(this.name) ?? new Kept("localStorage", `code/${this.name}`, "");
    this.#drafts.set(this.name, draft);
    return draft;
  }

  /**
   * Takes in the code of a link as a listing of its own, and returns its name.
   * @param {string} source
   */
  receive(source) {
    const kept = keptLinks();
    const text = source.replace(/\r\n?/g, "\n");
    this.#links = [...new Set([...kept.value, ...this.#links, text])];
    kept.set(this.#links);
    return `link-${this.#links.indexOf(text) + 1}`;
  }

  /** @param {string} name One of `names`. */
  open(name) {
    if (name === this.name) return;
    this.name = name;
    this.menu.replaceChildren(...this.names.map((value) => new Option(value.includes("-") ? capitalised(value.replace("-", " ")) : value, value)));
    this.menu.value = name;
    this.field.value = this.#draft.value || this.#original;
    this.field.setSelectionRange(0, 0);
    this.field.scrollTop = 0;
    this.#describe();
  }

  /** @param {number} line From 1. */
  selectLine(line) {
    const lines = this.source.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.field.focus();
    this.field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.field.scrollTop = (this.field.scrollHeight * line) / lines.length - this.field.clientHeight / 2;
  }

  #save() {
    this.#draft.set(this.source === this.#original ? "" : this.source);
    this.#describe();
    this.changed();
  }

  #describe() {
    const isEdited = this.source !== this.#original;
    const canReturn = !isEdited && ![undefined, this.source].includes(this.#setAside.get(this.name));
    this.restore.textContent = canReturn ? "Bring back my edits" : "Restore the original";
    this.restore.ariaDisabled = String(!isEdited && !canReturn);
    this.note.textContent = isEdited && !this.#draft.isSafe ? NOT_KEPT : "";
    this.gutter.textContent = upTo(this.source.split("\n").length).map((line) => `${line + 1}\n`).join("");
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const line = this.source.slice(0, this.field.selectionStart).split("\n").at(-1) ?? "";
    // Unlike a change of `value`, this is a step that the browser can undo.
    if (document.execCommand("insertText", false, `\n${line.slice(0, line.search(/\S|$/))}`)) event.preventDefault();
  }
}
