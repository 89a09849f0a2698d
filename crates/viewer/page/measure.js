/** @file The Measure view: fills in the table of nodes and time by n, on this machine. */

import { duration, plot } from "./chart.js";
import { copyOnClick, find, html, segment } from "./dom.js";
import { Background } from "./engine.js";
import { Kept } from "./kept.js";
import { inability } from "./lesson.js";
import { upTo } from "./lines.js";
import { grouped } from "./words.js";

/** @import { Host, Lesson } from "./lesson.js" */
/** @typedef {{n: number, solutions: number, nodes: number, seconds: number}} Measurement */
/** @typedef {{points: Measurement[], passed: number}} Results `passed` is a limit that the next size is known to pass, or 0. */

const FIRST_SIZE = 4;
/** The rows that an empty table shows. */
const LEAST_ROWS = 5;
/** A browser's clock may tick only once a millisecond, so a quick count is repeated for at least this many seconds. */
const LEAST_TIMED = 0.02;
/** The best of this many timings is kept, or of as many as the limit has room for. */
const TIMINGS = 3;

export class Measure {
  root = find(document, "#measure", HTMLElement);
  limit = find(this.root, "#limit", HTMLSelectElement);
  chart = find(this.root, ".chart", SVGSVGElement);
  /** @type {Kept<Record<string, Results | undefined>>} By surface, piece and strategy. Only "Start afresh" takes any away. */
  results = new Kept("sessionStorage", "measured", {});
  /** @type {Record<string, Results | undefined> | undefined} What it took away, until more is measured. */
  cleared;
  rules = { piece: "", surface: "" };
  running = false;

  /** @param {Host} host */
  constructor(host) {
    this.background = new Background(host.code);
    this.choices = host.strategies.filter(({ counts }) => counts).map((about) => ({ about, ...segment("checkbox", "measured", about.name) }));
    for (const { about, input } of this.choices) {
      input.checked = about.inOrder || Object.keys(this.results.value).some((key) => key.endsWith(` ${about.name}`));
      input.addEventListener("change", () => this.draw());
    }
    this.part(".segments").append(...this.choices.map(({ label }) => label));
    this.part("#run").addEventListener("click", () => this.run());
    this.part("#stop").addEventListener("click", () => this.hide());
    this.part("#afresh").addEventListener("click", () => {
      this.hide();
      const { cleared, results } = this;
      this.cleared = cleared ? undefined : results.value;
      results.set(cleared ?? {});
      this.report(false, "");
    });
    copyOnClick(this.part("#markdown"), () => this.asMarkdown());
    copyOnClick(this.part("#spreadsheet"), () => this.asSpreadsheet());
    new ResizeObserver(() => this.draw()).observe(this.chart);
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /** @param {Lesson} lesson */
  show({ piece, surface }) {
    if (piece === this.rules.piece && surface === this.rules.surface) return;
    this.hide();
    this.rules = { piece, surface };
    for (const { about, input, label } of this.choices) {
      label.title = inability(about, this.rules);
      input.disabled = label.title !== "";
    }
    this.report(false, "");
  }

  hide() {
    this.background.cancel();
    if (this.running) this.report(false, "Stopped.");
  }

  focus() {
    this.part("#run").focus();
  }

  /** The strategies that are ticked, each with what is known of it. */
  get columns() {
    return this.choices.filter(({ input }) => input.checked && !input.disabled).map(({ about }) => {
      const key = `${this.rules.surface} ${this.rules.piece} ${about.name}`;
      return { about, key, ...(this.results.value[key] ?? { points: [], passed: 0 }) };
    });
  }

  /**
   * @param {boolean} running
   * @param {string} status
   */
  report(running, status) {
    this.running = running;
    this.part("#run").ariaDisabled = String(running);
    this.part("#stop").ariaDisabled = String(!running);
    this.part(".status").textContent = status;
    this.draw();
  }

  /** Adds to the shortest column, until the next count of each looks like passing the limit. */
  async run() {
    this.cleared = undefined;
    for (;;) {
      const limit = Number(this.limit.value);
      const hasRoom = (/** @type {Results} */ { points, passed }) =>
        passed < limit && (points.at(-1)?.seconds ?? 0) * Math.max(growth(points, "seconds") ?? 1, 2) <= limit;
      const column = this.columns.filter(hasRoom).sort((a, b) => a.points.length - b.points.length).at(0);
      if (!column) break;
      const { about, key, points } = column;
      const n = FIRST_SIZE + points.length;
      this.report(true, `Counting n = ${n} with ${about.name}…`);
      const { value: point, error, cancelled } = await this.measure(about.name, n, limit);
      if (cancelled) return;
      if (error) return this.report(false, `Stopped: ${error}.`);
      this.results.set({ ...this.results.value, [key]: point ? { points: [...points, point], passed: 0 } : { points, passed: limit } });
    }
    this.report(false, this.columns.length > 0 ? "Done. A column ends where its next count would pass the limit." : "Tick a strategy to measure.");
  }

  /**
   * One cell. Nodes are tallied in a run of their own, since the tally takes time.
   * @param {string} strategy
   * @param {number} n
   * @param {number} limit
   */
  async measure(strategy, n, limit) {
    const count = { strategy, position: { n, ...this.rules, given: [], blocked: [] } };
    const patience = 4 * limit + 2;
    const tally = await this.background.ask({ tally: count }, patience);
    if (!tally.value) return tally;
    /** @type {number[]} */
    const timings = [];
    for (let times = 1; timings.length < TIMINGS && (timings.length === 0 || timings[0] * TIMINGS < limit); ) {
      const timed = await this.background.ask({ repeat: { ...count, times } }, patience);
      if (timed.seconds === undefined) return timed;
      if (timed.seconds >= LEAST_TIMED) timings.push(timed.seconds / times);
      else times = Math.ceil(times * Math.min(20, (1.5 * LEAST_TIMED) / timed.seconds));
    }
    return { value: { n, ...tally.value, seconds: Math.min(...timings) } };
  }

  /**
   * The table as text: its headings, and then a row for each size.
   * @param {(count: number) => string} number
   * @param {(seconds: number) => string} time
   * @param {string} timeHeading
   * @param {number} leastRows
   */
  cells(number, time, timeHeading, leastRows = 0) {
    const rows = upTo(Math.max(leastRows, ...this.columns.map(({ points }) => points.length))).map((index) => {
      const points = this.columns.map(({ points }) => points.at(index));
      const solutions = [...new Set(points.flatMap((point) => (point ? [number(point.solutions)] : [])))];
      return [String(FIRST_SIZE + index), solutions.join(" or "), ...points.flatMap((point) => (point ? [number(point.nodes), time(point.seconds)] : ["", ""]))];
    });
    return [["n", "solutions", ...this.columns.flatMap(({ about: { name } }) => [`${name} nodes`, `${name} ${timeHeading}`])], ...rows];
  }

  /**
   * The rows under the figures: how they grew, and what the theory says.
   * @param {string} sign What stands before a factor.
   */
  footing(sign = "× ") {
    /** @param {number | undefined} factor */
    const times = (factor) => (factor ? `${sign}${factor.toFixed(1)}` : "");
    return [
      ["growth", "", ...this.columns.flatMap(({ points }) => [times(growth(points, "nodes")), times(growth(points, "seconds"))])],
      ["theory", "", ...this.columns.flatMap(({ about }) => ["", about.time])],
    ];
  }

  asSpreadsheet() {
    return [...this.cells(String, (seconds) => seconds.toPrecision(3), "seconds"), ...this.footing("")].map((row) => `${row.join("\t")}\n`).join("");
  }

  asMarkdown() {
    const [headings, ...rows] = this.cells(grouped, duration, "time");
    return [headings, headings.map(() => "--:"), ...rows, ...this.footing()].map((row) => `| ${row.join(" | ")} |\n`).join("");
  }

  draw() {
    /** @type {(text: string, scope: string, colSpan?: number) => HTMLElement} */
    const heading = (text, scope, colSpan = 1) => Object.assign(html("th", "", text), { scope, colSpan });
    /** @param {string[]} cells */
    const row = ([first, ...rest]) => html("tr", "", heading(first, "row"), ...rest.map((text) => html("td", "", text)));
    this.part("thead").replaceChildren(
      html("tr", "", Object.assign(html("td", ""), { colSpan: 2 }), ...this.columns.map(({ about }) => heading(about.name, "colgroup", 2))),
      html("tr", "", ...["n", "solutions", ...this.columns.flatMap(() => ["nodes", "time"])].map((text) => heading(text, "col"))),
    );
    this.part("tbody").replaceChildren(...this.cells(grouped, duration, "", LEAST_ROWS).slice(1).map(row));
    this.part("tfoot").replaceChildren(...this.footing().map(row));
    const isEmpty = this.columns.every(({ points }) => points.length === 0);
    for (const selector of ["#markdown", "#spreadsheet"]) this.part(selector).ariaDisabled = String(isEmpty);
    this.part("#afresh").textContent = this.cleared ? "Bring the table back" : "Start afresh";
    this.part("#afresh").ariaDisabled = String(isEmpty && !this.cleared);
    this.part(".plot").hidden = isEmpty;
    plot(this.chart, this.columns.map(({ about, points }) => ({ name: about.name, points })));
  }
}

/**
 * The factor for one step of n, over the last two steps, since odd and even sizes differ.
 * @param {Measurement[]} points
 * @param {"nodes" | "seconds"} figure
 */
function growth(points, figure) {
  const recent = points.slice(-3).map((point) => point[figure]);
  return recent.length < 2 || recent[0] === 0 ? undefined : (recent[recent.length - 1] / recent[0]) ** (1 / (recent.length - 1));
}
