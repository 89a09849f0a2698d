/** @file The Check view: a solver's output goes to the judge, and its verdict comes back with boards to draw. */

import { Board, mark } from "./board.js";
import { Box } from "./box.js";
import { announce, find, html, svg } from "./dom.js";
import { Background } from "./engine.js";
import { Kept } from "./kept.js";
import { flagsClash, isPuzzle, positionOf } from "./lesson.js";
import { attacksOn, isAmong, upTo } from "./lines.js";
import { asSentence, counted } from "./words.js";

/** @import { Square } from "./engine.js" */
/** @import { Host, Lesson } from "./lesson.js" */

/**
 * @typedef {{caption: string, rows: number, columns: number, pieces: [number, number, string][], attacks: [Square, Square][]}} Drawing
 * @typedef {{outcome: keyof typeof OUTCOMES, reason: string, isMisread: boolean, tookSize: boolean, doubts: string[], report: string,
 *   wrong: Drawing[], wrongInAll: number, missing: Drawing[], missingInAll: number | null}} Verdict
 */

const CHECK_SECONDS = 30;
/** The colour and the headline of each of the judge's outcomes. Nothing else here is green. */
const OUTCOMES = { right: ["solution", "Right"], wrong: ["reject", "Wrong"], unreadable: ["skip", "Unreadable"] };

export class Check {
  root = find(document, "#check", HTMLElement);
  flags = [...find(this.root, ".flags", HTMLElement).querySelectorAll("input")];
  queen = find(this.root, "#symbol", HTMLInputElement);
  pattern = find(this.root, "#pattern", HTMLInputElement);
  skip = find(this.root, "#skip", HTMLInputElement);

  /**
   * @param {Host} host
   * @param {Lesson} lesson
   */
  constructor(host, lesson) {
    this.lesson = lesson;
    this.background = new Background(host.code);
    this.box = new Box(this.part(".box"), new Kept("sessionStorage", "answer", ""), () => this.judge());
    for (const flag of this.flags) {
      flag.addEventListener("change", () => {
        const on = this.flags.filter((other) => other.checked && !flagsClash(flag.value, other.value));
        host.amend({ check: on.map(({ value }) => value) });
      });
    }
    for (const field of [this.queen, this.pattern, this.skip]) field.addEventListener("input", () => this.judge());
    this.part("#example").addEventListener("click", () => this.showExample());
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    this.lesson = lesson;
    for (const flag of this.flags) flag.checked = lesson.check.includes(flag.value);
    this.part(".side").textContent = `${lesson.n} × ${lesson.n}`;
    this.judge();
  }

  hide() {
    this.background.cancel();
  }

  focus() {
    this.box.field.focus();
  }

  /** An answer for the board on show, whose last solution has been spoilt. */
  async showExample() {
    const position = positionOf(this.lesson);
    this.say("busy", "Making an example…", "");
    const { value, cancelled } = await this.background.ask({ completions: { position, placed: [] } }, CHECK_SECONDS);
    if (cancelled) return;
    /** @type {number[][]} */
    const boards = value?.samples ?? [];
    const spoilt = boards.pop() ?? upTo(position.n);
    if (position.n > 1) spoilt[position.n - 1] = spoilt[0];
    this.box.showExample([...boards, spoilt].map((columns) => `[${columns.join(", ")}]\n`).join(""));
  }

  async judge() {
    const { text, refusal } = this.box;
    this.background.cancel();
    if (refusal) return this.say("skip", "Not checked", refusal);
    if (text.trim() === "") return this.say("start", "Nothing to check yet", "Paste what your solver printed, as it is: grids, lists of columns, squares or a count.");
    this.say("busy", "Checking…", "");
    const flags = Object.fromEntries(this.flags.map(({ value, checked }) => [value, checked]));
    const size = flags.size || (isPuzzle(this.lesson) && !flags.counts);
    const reading = { queen: [...this.queen.value.trim()].at(0), pattern: this.pattern.value || null, skip: this.skip.value ? [this.skip.value] : [] };
    const question = { ...flags, ...reading, size, position: positionOf(this.lesson) };
    const { value, error, cancelled } = await this.background.ask({ check: question }, CHECK_SECONDS, new TextEncoder().encode(text));
    if (cancelled) return;
    if (!value) return this.say("skip", "Not checked", asSentence(error ?? `it took more than ${CHECK_SECONDS} seconds`));
    /** @type {Verdict} */
    const verdict = value;
    const [kind, headline] = OUTCOMES[verdict.outcome];
    this.say(kind, headline, asSentence(verdict.reason) + (verdict.tookSize ? " The answer names no size, so it is judged for the one in the title." : ""));
    if (verdict.isMisread) find(this.root, "details", HTMLDetailsElement).open = true;
    this.part(".doubts").replaceChildren(...verdict.doubts.map((doubt) => html("li", "", `Warning: ${doubt}`)));
    this.part(".doubts").hidden = verdict.doubts.length === 0;
    this.exhibit(".wrong", verdict.wrong, verdict.wrongInAll);
    this.exhibit(".missing", verdict.missing, verdict.missingInAll ?? 0);
    this.part(".report").hidden = verdict.report === "";
    this.part(".report pre").textContent = verdict.report;
  }

  /**
   * Takes away all of the last verdict.
   * @param {string} kind
   * @param {string} headline
   * @param {string} sentence
   */
  say(kind, headline, sentence) {
    announce(this.part(".sentence"), kind, headline, sentence);
    for (const selector of [".doubts", ".wrong", ".missing", ".report"]) this.part(selector).hidden = true;
  }

  /**
   * @param {string} selector
   * @param {Drawing[]} drawings
   * @param {number} inAll
   */
  exhibit(selector, drawings, inAll) {
    this.part(selector).hidden = drawings.length === 0;
    this.part(`${selector} small`).textContent = inAll > drawings.length ? `${drawings.length} of ${counted(inAll, "board")}` : "";
    const { blocked, given } = positionOf(this.lesson);
    const figures = drawings.map(({ caption, rows, columns, pieces, attacks }) => {
      const picture = svg("svg", { class: "board", role: "img" });
      const fighting = attacks.flat();
      new Board(picture, rows, columns).show(pieces, [
        ...(rows === this.lesson.n && columns === rows ? [mark.blocks(blocked), mark.rings(given)] : []),
        ...fighting.map((square) => mark.tint(square, "fighting")),
        // A leap, or an attack across a joined edge, has no straight line.
        ...attacks.flatMap(([from, to]) => attacksOn(to, [from], "queen")).map((attack) => mark.attack(attack, "attack lasting")),
        ...pieces.map((square) => mark.piece(square, square[2], isAmong(fighting, square) ? "standing fighting" : "standing")),
      ]);
      return html("li", "", picture, html("p", "", caption));
    });
    this.part(`${selector} ol`).replaceChildren(...figures);
  }
}
