/** @file The Yours view: a reader's code is run, or a log is pasted, and the judge's reading of it is played by Watch. */

import { Box } from "./box.js";
import { announce, find } from "./dom.js";
import { Editor } from "./editor.js";
import { Background } from "./engine.js";
import { Kept } from "./kept.js";
import { OWN_LISTINGS } from "./lesson.js";
import { Replay } from "./replay.js";
import { Sandbox } from "./sandbox.js";
import { asSentence, counted } from "./words.js";

/** @import { Host, Lesson } from "./lesson.js" */
/** @import { Reading } from "./replay.js" */
/** @import { Run } from "./sandbox.js" */
/** @import { Watch } from "./watch.js" */
/** @typedef {Reading & {outcome: "right" | "wrong" | "unreadable", reason: string}} LogVerdict */

const REPLAY_SECONDS = 30;

export class Yours {
  root = find(document, "#yours", HTMLElement);
  all = find(this.root, "#finds", HTMLInputElement);
  sandbox = new Sandbox();
  /** @type {Kept<Run & {source: string, name: string, n: number} | null>} Its log is kept, so that a reload runs nothing. */
  lastRun = new Kept("sessionStorage", "run", null);
  /** @type {unknown[]} What the judge was last asked. */
  asked = [];
  /** @type {LogVerdict | undefined} */
  verdict;
  /** @type {Replay | undefined} None while the judge is at work. */
  replay;
  judging = Promise.resolve();

  /**
   * @param {Host} host
   * @param {Lesson} lesson
   * @param {Watch} watch
   */
  constructor(host, lesson, watch) {
    this.host = host;
    this.lesson = lesson;
    this.watch = watch;
    this.background = new Background(host.code);
    this.box = new Box(this.part(".box"), new Kept("localStorage", "log", ""), () => host.amend({ step: 0 }));
    this.editor = new Editor(this.part(".editor"), () => this.report());
    this.modes = [...this.part(".segments").querySelectorAll("input")];
    for (const mode of this.modes) {
      mode.addEventListener("change", () => host.change({ own: mode.value === "log" ? "log" : this.editor.name || OWN_LISTINGS[0], step: 0 }));
    }
    this.editor.menu.addEventListener("change", () => host.change({ own: this.editor.menu.value, step: 0 }));
    this.all.addEventListener("change", () => host.amend({ finds: this.all.checked ? "all" : "any", step: 0 }));
    this.part("#start").addEventListener("click", () => (this.sandbox.isRunning ? this.sandbox.stop() : this.run()));
    this.editor.field.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey) && !this.sandbox.isRunning) this.run();
    });
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  get isLog() {
    return this.lesson.own === "log";
  }

  /** The run of the listing on show, at the size on show, if that was the last. */
  get currentRun() {
    const run = this.lastRun.value;
    return !this.isLog && run?.name === this.editor.name && run.n === this.lesson.n ? run : undefined;
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    if (lesson.own !== this.lesson.own || lesson.n !== this.lesson.n) this.sandbox.stop();
    this.lesson = lesson;
    const { isLog, editor } = this;
    if (!isLog) editor.open(editor.names.includes(lesson.own) ? lesson.own : OWN_LISTINGS[0]);
    for (const mode of this.modes) mode.checked = (mode.value === "log") === isLog;
    this.part(".box").hidden = !isLog;
    this.part(".editor").hidden = isLog;
    this.all.checked = lesson.finds === "all";

    const run = this.currentRun;
    const log = isLog ? this.box.text : (run?.log ?? "");
    // A log that was cut short has not lost the solutions that it never came to.
    const all = this.all.checked && !run?.trouble;
    const asked = [log, lesson.n, all, run];
    if (asked.some((part, index) => part !== this.asked[index])) {
      this.asked = asked;
      this.judging = this.judge(log, all);
    } else if (this.replay) this.watch.show(lesson, this.replay);
    this.report();
  }

  hide() {
    this.sandbox.stop();
    this.background.cancel();
    if (!this.replay) this.asked = [];
  }

  focus() {
    (this.isLog ? this.box : this.editor).field.focus();
  }

  async run() {
    const { source, name } = this.editor;
    const { n } = this.lesson;
    const running = this.sandbox.run(source, n);
    this.report();
    const run = await running;
    this.lastRun.set({ ...run, source, name, n });
    if (this.root.hidden || !this.currentRun) return this.report();
    this.host.amend({ step: 0 });
    if (run.line) return this.editor.selectLine(run.line);
    // On a narrow screen the verdict and the board lie below the editor. If only one fits, it is the board.
    if (getComputedStyle(this.root).position === "sticky") return;
    await this.judging;
    this.part(".sentence").scrollIntoView();
    if (!run.trouble) this.watch.lanes.at(0)?.board.root.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} log
   * @param {boolean} all
   */
  async judge(log, all) {
    const { n } = this.lesson;
    this.background.cancel();
    this.watch.hide();
    this.verdict = this.replay = undefined;
    if (log.trim()) {
      const { value, error, cancelled } = await this.background.ask({ replay: { n, all } }, REPLAY_SECONDS, new TextEncoder().encode(log));
      if (cancelled) return;
      this.verdict = value ?? { outcome: "unreadable", reason: error ?? `it took more than ${REPLAY_SECONDS} seconds`, events: [], fault: null };
    }
    this.replay = new Replay(n, log, this.verdict);
    this.host.amend({ step: this.lesson.step || (this.verdict?.fault ? this.replay.known.steps : 0) });
  }

  report() {
    const [kind, headline, ...sentences] = this.standing();
    announce(this.part(".sentence"), kind, headline, sentences.filter(Boolean).join(" "));
    this.part("#start").textContent = this.sandbox.isRunning ? "Stop" : "Run";
  }

  /** The colour, the headline and the sentences for what is now in the box or the editor. */
  standing() {
    const { verdict, currentRun: run, isLog, editor, box } = this;
    if (this.sandbox.isRunning) return ["busy", "Running…"];
    if (!this.replay) return ["busy", "Reading the log…"];
    if (isLog && box.refusal) return ["skip", "Not played", box.refusal];
    if (isLog && !verdict) return ["start", "Nothing to play yet", "Make your solver print a line whenever it places a queen or takes one back, and paste those lines."];
    if (!isLog && !run) {
      const origin = OWN_LISTINGS.includes(editor.name) ? "" : "This code came in a link. It runs only when you press Run.";
      return ["start", "Not run yet", origin, "N is the size in the title, and what the code prints is its log."];
    }
    if (run && run.source !== editor.source) return ["start", "Changed since it ran", "The board shows the last run. Press Run to see this code's."];
    const trouble = run?.trouble ?? "";
    if (!verdict) return ["skip", trouble ? "Not finished" : "No log", trouble || "It printed nothing. Call console.log whenever it places a queen or takes one back."];
    if (verdict.outcome === "wrong") return ["reject", `Wrong for ${counted(this.lesson.n, "queen")}`, asSentence(verdict.reason), trouble];
    if (trouble) return ["skip", "Not finished", trouble, verdict.outcome === "right" ? "No step of its log is wrong." : ""];
    return verdict.outcome === "right" ? ["solution", "Right", asSentence(verdict.reason)] : ["skip", "Unreadable", asSentence(verdict.reason)];
  }
}
