/** @file A box for a program's output, which may be typed, pasted, dropped or opened. It never loses its text to a button. */

import { find } from "./dom.js";
import { NOT_KEPT } from "./kept.js";
import { counted } from "./words.js";

/** @import { Kept } from "./kept.js" */

/** All 14,200 boards of n = 12 take 2.2 MB as grids. */
export const MOST_MEGABYTES = 5;
export const MOST_BYTES = MOST_MEGABYTES * 1e6;
/** A browser takes seconds to lay out a long text, so more characters than this are kept out of sight. */
const MOST_IN_SIGHT = 50_000;

export class Box {
  /** Why the box is empty, if it refused what came last. */
  refusal = "";
  /** What a button or a file last replaced. */
  #earlier = "";
  #example = "";
  /** @type {FileReader | undefined} */
  #reader;

  /**
   * @param {HTMLElement} root
   * @param {Kept<string>} kept
   * @param {() => void} changed
   */
  constructor(root, kept, changed) {
    this.kept = kept;
    this.changed = changed;
    this.field = find(root, "textarea", HTMLTextAreaElement);
    this.restore = find(root, ".restore", HTMLElement);
    this.note = find(root, ".remark", HTMLElement);
    const picker = find(root, "[type=file]", HTMLInputElement);
    this.field.addEventListener("input", () => this.#take(this.field.value));
    this.field.addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
    this.field.addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
    picker.addEventListener("change", () => {
      for (const file of picker.files ?? []) this.#open(file);
      picker.value = "";
    });
    find(root, ".open", HTMLElement).addEventListener("click", () => picker.click());
    find(root, ".wipe", HTMLElement).addEventListener("click", () => this.fill(""));
    this.restore.addEventListener("click", () => {
      const earlier = this.#earlier;
      this.#earlier = "";
      this.fill(earlier);
      if (this.restore.hidden) this.field.focus();
    });
    this.#display();
  }

  get text() {
    return this.kept.value;
  }

  /**
   * Replaces the text, which can then be brought back.
   * @param {string} text
   * @param {string} refusal
   */
  fill(text, refusal = "") {
    if (![text, "", this.#example].includes(this.text)) this.#earlier = this.text;
    this.#take(text, refusal);
    this.#display();
  }

  /**
   * Shows a text of the page's own, which never takes the place of the one that can be brought back.
   * @param {string} text
   */
  showExample(text) {
    this.fill(text);
    this.#example = text;
  }

  /**
   * @param {string} text
   * @param {string} refusal
   */
  #take(text, refusal = "") {
    this.#reader?.abort();
    // Typing into a box that holds a long text out of sight replaces that text.
    if (this.text.length > MOST_IN_SIGHT && this.text !== text) this.#earlier = this.text;
    this.kept.set(text);
    this.refusal = refusal;
    if (text.length > MOST_IN_SIGHT) this.field.value = "";
    this.#describe();
    this.changed();
  }

  #display() {
    this.field.value = this.text.length > MOST_IN_SIGHT ? "" : this.text;
    this.#describe();
  }

  #describe() {
    const { text, kept } = this;
    const held = text.length > MOST_IN_SIGHT ? `The box holds ${counted(text.length, "character")}, which are too many to show.` : "";
    this.note.textContent = `${held} ${text && !kept.isSafe ? NOT_KEPT : ""}`.trim();
    this.restore.hidden = this.#earlier === "";
  }

  /**
   * Leaves a short text to the browser.
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  #receive(event, transfer) {
    const text = transfer?.getData("text/plain") ?? "";
    const file = text ? undefined : transfer?.files[0];
    if (!file && text.length <= MOST_IN_SIGHT) return;
    event.preventDefault();
    if (file) this.#open(file);
    else if (text.length > MOST_BYTES) this.#refuseAsLong("The paste");
    else this.fill(text);
  }

  /** @param {string} name */
  #refuseAsLong(name) {
    this.fill("", `${name} is over this page's limit of ${MOST_MEGABYTES} MB.`);
  }

  /** @param {File} file */
  #open(file) {
    if (file.size > MOST_BYTES) return this.#refuseAsLong(file.name);
    this.fill("");
    // Unlike `file.text()`, this follows a byte-order mark, as the command does.
    const reader = (this.#reader = new FileReader());
    reader.onload = () => (String(reader.result).trim() ? this.fill(String(reader.result)) : this.fill("", `${file.name} is empty.`));
    reader.onerror = () => this.fill("", `${file.name} could not be opened.`);
    reader.readAsText(file);
  }
}
