/** @file Starts the module, holds the state, and keeps the views and the address in step with it. */

import { PLAIN, addressOf, readAddress } from "./address.js";
import { Check } from "./check.js";
import { copyOnClick, find } from "./dom.js";
import { Engine } from "./engine.js";
import { AddressBar, linkTo } from "./history.js";
import { Kept } from "./kept.js";
import { EMPTY_BOARD, asShown, isPuzzle, workable } from "./lesson.js";
import { upTo } from "./lines.js";
import { Measure } from "./measure.js";
import { Try } from "./try.js";
import { Watch } from "./watch.js";
import { counted } from "./words.js";
import { Yours } from "./yours.js";

/** @import { Square } from "./engine.js" */
/** @import { Host, Lesson, View } from "./lesson.js" */

/** A notice lists no more of an address's faults than this. */
const MOST_COMPLAINTS = 5;
/** So many changes of position can be taken back. */
const MOST_UNDONE = 200;

/** @param {Lesson} lesson */
const boardOf = ({ n, piece, surface, given, placed, blocked, exercise }) => ({ n, piece, surface, given, placed, blocked, exercise });

/** @param {string} selector */
const pagePart = (selector) => find(document, selector, HTMLElement);

/** @implements {Host} */
class Page {
  size = find(document, "#size", HTMLSelectElement);
  piece = find(document, "#piece", HTMLSelectElement);
  tabs = [...pagePart(".tabs").querySelectorAll("button")];
  bar = new AddressBar();
  /** @type {string[]} */
  complaints = [];
  /** @type {Square[]} */
  posed = [];
  /** @type {Kept<{board: Partial<Lesson>, posed: Square[]}[]>} The positions before this one, with the latest last. */
  earlier = new Kept("sessionStorage", `positions${location.pathname}`, []);

  /**
   * @param {Engine} engine
   * @param {Uint8Array} code
   */
  constructor(engine, code) {
    this.engine = engine;
    this.code = code;
    const { largest, strategies } = engine.ask({ about: {} });
    this.strategies = strategies;
    this.defaults = this.lesson = readAddress(String(document.body.dataset.opening), PLAIN, engine).lesson;
    this.watch = new Watch(this);
    this.yours = new Yours(this, this.lesson, this.watch);
    /** @type {Record<string, View>} */
    this.views = { watch: this.watch, try: new Try(this, this.lesson), yours: this.yours, check: new Check(this, this.lesson), measure: new Measure(this) };

    this.size.append(...upTo(largest + 1).map((n) => new Option(String(n))));
    this.size.addEventListener("change", () => this.change({ ...EMPTY_BOARD, n: Number(this.size.value) }));
    this.piece.addEventListener("change", () => {
      const [piece, surface = "plane"] = this.piece.value.split(" ").reverse();
      this.change({ piece, surface, exercise: "", step: 0 });
    });
    for (const tab of this.tabs) {
      // The steps of Yours are not those of Watch.
      tab.addEventListener("click", () => this.change({ view: tab.value, step: (tab.value === "yours") === (this.lesson.view === "yours") ? this.lesson.step : 0 }));
    }
    pagePart("#edit").addEventListener("click", () => this.change({ view: "try" }));
    pagePart("#empty").addEventListener("click", () => this.change(EMPTY_BOARD));
    pagePart("#notice button").addEventListener("click", () => {
      this.complain([]);
      this.views[this.lesson.view].focus();
    });
    copyOnClick(pagePart("#link"), () => this.link);
    // A button that is idle keeps the focus, so the keyboard can still press it.
    addEventListener("click", (event) => event.target instanceof Element && event.target.closest("[aria-disabled=true]") && event.stopPropagation(), { capture: true });
    addEventListener("hashchange", () => this.followAddress(true));
  }

  /** A link to what is on show. Unlike the address, it holds the code in the editor. */
  get link() {
    const { lesson, defaults } = this;
    if (lesson.view !== "yours" || lesson.own === "log") return linkTo(addressOf(lesson, defaults));
    return linkTo(`${addressOf({ ...lesson, own: defaults.own, step: 0 }, defaults)}&${new URLSearchParams({ source: this.yours.editor.source })}`);
  }

  /** @param {boolean} isChange Whether the page has shown another address before. */
  followAddress(isChange) {
    this.bar.forget();
    const { lesson, ignored, source } = readAddress(location.hash.slice(1), this.defaults, this.engine);
    this.complain(ignored);
    if (isChange) this.remember(lesson);
    this.posed = history.state?.posed ?? lesson.blocked;
    if (!source) return this.show(lesson);
    this.lesson = lesson;
    this.amend({ view: "yours", own: this.yours.editor.receive(source), step: 0 });
  }

  /**
   * Notes the position, if it is about to change.
   * @param {Lesson} next
   */
  remember(next) {
    const board = boardOf(this.lesson);
    if (JSON.stringify(board) !== JSON.stringify(boardOf(next))) this.earlier.set([...this.earlier.value, { board, posed: this.posed }].slice(-MOST_UNDONE));
  }

  get canTakeBack() {
    return this.earlier.value.length > 0;
  }

  takeBack() {
    const last = this.earlier.value.at(-1);
    if (!last) return;
    this.earlier.set(this.earlier.value.slice(0, -1));
    this.posed = last.posed;
    this.go({ ...this.lesson, ...last.board, step: 0 }, "move");
  }

  /** @param {Partial<Lesson>} changes */
  change(changes) {
    const next = { ...this.lesson, ...changes };
    this.remember(next);
    if (changes.given) this.posed = next.blocked;
    this.go(next, Object.keys(changes).every((key) => ["placed", "blocked", "step"].includes(key)) ? "move" : "");
  }

  /**
   * @param {Lesson} lesson
   * @param {string} run As for `AddressBar.push`.
   */
  go(lesson, run) {
    const next = workable(lesson, this.strategies);
    this.complain([]);
    this.bar.push(addressOf(next, this.defaults), { posed: this.posed }, run, false);
    this.show(next);
  }

  /** @param {Partial<Lesson>} changes */
  amend(changes) {
    const next = workable({ ...this.lesson, ...changes }, this.strategies);
    this.bar.replace(addressOf(next, this.defaults), { posed: this.posed }, false);
    this.show(next);
  }

  /**
   * @param {number} step
   * @param {boolean} byReader
   */
  stepped(step, byReader) {
    const { moving } = this.watch.player;
    const hasMoved = step !== this.lesson.step;
    this.lesson = { ...this.lesson, step };
    const [address, state] = [addressOf(this.lesson, this.defaults), { posed: this.posed }];
    if (hasMoved && byReader) this.bar.push(address, state, "step", moving);
    // Playback may have left a change waiting, which a pause writes at once.
    else if (hasMoved || byReader) this.bar.replace(address, state, moving);
  }

  /** @param {string} complaint */
  ignored(complaint) {
    this.complain([...this.complaints, complaint]);
  }

  /** @param {string[]} complaints */
  complain(complaints) {
    this.complaints = complaints;
    const more = complaints.length > MOST_COMPLAINTS ? [`and ${complaints.length - MOST_COMPLAINTS} more`] : [];
    pagePart("#notice").hidden = complaints.length === 0;
    pagePart("#notice span").textContent = `Ignored in the address: ${[...complaints.slice(0, MOST_COMPLAINTS), ...more].join("; ")}.`;
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    this.lesson = lesson;
    const focused = document.activeElement;
    const { view, n, piece, surface, given, placed, blocked } = asShown(lesson);
    const kind = surface === "plane" ? piece : `${surface} ${piece}`;
    document.title = `${counted(n, kind)}, step by step`;
    Object.assign(document.body.dataset, { view, n });
    this.size.value = String(n);
    this.piece.value = kind;
    this.piece.disabled = view === "yours";
    for (const option of this.piece.options) option.text = n === 1 ? option.value : `${option.value}s`;
    for (const tab of this.tabs) tab.ariaCurrent = tab.value === view ? "page" : null;

    const pieces = given.length + placed.length;
    const parts = [pieces > 0 && `${counted(pieces, piece)} given`, blocked.length > 0 && `${counted(blocked.length, "square")} blocked`];
    pagePart("#puzzle").hidden = !isPuzzle(lesson) || !["watch", "check"].includes(view);
    pagePart("#puzzle span").textContent = `${view === "check" ? "Boards must keep to" : "Going on from"} a position with ${parts.filter(Boolean).join(" and ")}.`;

    for (const [name, other] of Object.entries(this.views)) {
      const isShown = name === view || (name === "watch" && view === "yours");
      pagePart(`#${name}`).hidden = !isShown;
      if (!isShown) other.hide();
    }
    this.views[view].show(asShown(lesson));
    // The keyboard must not be left on a control that has gone.
    if (focused && focused !== document.body && focused.getClientRects().length === 0) this.views[view].focus();
  }
}

/** The module, which the page holds gzipped and in base 64. */
async function unpackModule() {
  const text = atob(find(document, "#module", HTMLScriptElement).text);
  const packed = new Blob([new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))]);
  return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

try {
  const code = await unpackModule();
  new Page(await Engine.start(code), code).followAddress(false);
  pagePart("#starting").hidden = true;
} catch (error) {
  pagePart("#starting").textContent = `This page could not start. It needs a browser from 2023 or later, with WebAssembly turned on: ${error}`;
}
