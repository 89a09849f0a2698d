/** @file The position in the searches, the clock that moves it, and the survey that runs ahead of it. */

/** @import { Playable } from "./search.js" */

/** The most seconds that one frame may stand for, so that a tab in the background does not run ahead. */
const LONGEST_FRAME = 0.25;
/** The milliseconds that the survey may take before the page has a turn. */
const SURVEY_SLICE = 12;
/** The milliseconds of surveying that nobody has asked for. A search that takes longer may take years. */
const IDLE_SURVEY = 6000;
/** The milliseconds between reports of a survey's progress. */
const REPORT_EVERY = 120;

export class Player {
  position = 0;
  /** Steps a second. */
  speed = 1;
  playing = false;
  /** @type {Playable[]} */
  #searches = [];
  /** @type {(() => number) | undefined} Where to stop, which may lie beyond the survey, or not be known yet. */
  #goal;
  #frame = 0;
  #timer = 0;
  #surveyed = 0;
  #reported = 0;

  /** @param {() => void} changed Called whenever the position or the end changes, or movement starts or stops. */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * @param {Playable[]} searches
   * @param {number} position
   */
  load(searches, position) {
    this.#searches = searches;
    this.#surveyed = 0;
    this.seek(position);
  }

  /** Stops all work, until the next seek. */
  rest() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.playing = false;
    this.#goal = undefined;
  }

  /** The search that holds `end` back, unless all have been surveyed to their ends. */
  get #laggard() {
    return this.#searches.filter(({ known }) => !known.ended).sort((a, b) => a.known.steps - b.known.steps).at(0);
  }

  /** Whether `end` is the true end. */
  get endIsKnown() {
    return !this.#laggard;
  }

  /** The last position that can be shown at once. */
  get end() {
    return this.#laggard?.known.steps ?? Math.max(...this.#searches.map(({ known }) => known.steps));
  }

  /** Whether it is playing, or on its way to a far step. */
  get moving() {
    return this.playing || this.#goal !== undefined;
  }

  /** The step that it is on, or on its way to if that is known. */
  get destination() {
    const goal = this.#goal?.() ?? Infinity;
    return Number.isFinite(goal) ? goal : this.position;
  }

  /**
   * Pauses at a step, or at the nearest that there is.
   * @param {number} position
   */
  seek(position) {
    this.#pursue(() => Math.max(0, position));
  }

  /** The next solution of any search, or the end if there turns out to be none. */
  seekSolution() {
    const wanted = this.#searches.map((search) => search.at(this.position).step.solutions + 1);
    this.#pursue(() => Math.min(...this.#searches.map((search, lane) => search.solution(wanted[lane])?.number ?? Infinity)));
  }

  /** Whether a solution may lie ahead. */
  get mayFindMore() {
    return this.#searches.some((search) => !search.known.ended || search.at(this.position).step.solutions < search.known.solutions);
  }

  /** @param {() => number} goal */
  #pursue(goal) {
    this.rest();
    this.#goal = goal;
    this.#work(true);
  }

  /** Whether more of the searches must be known. Playback is given a few seconds' lead. */
  get #isBehind() {
    return this.#surveyed < IDLE_SURVEY || (this.#goal?.() ?? this.position + 3 * this.speed) >= this.end;
  }

  /** @param {boolean} urgent Whether to report even if the last report is fresh. */
  #work(urgent) {
    clearTimeout(this.#timer);
    const began = performance.now();
    const isThere = () => this.#goal !== undefined && this.#goal() <= this.end;
    while (this.#laggard && !isThere() && this.#isBehind && performance.now() < began + SURVEY_SLICE) this.#laggard.survey();
    this.#surveyed += performance.now() - began;

    const arrives = isThere() || this.endIsKnown;
    if (this.#goal) this.position = Math.min(this.#goal(), this.end);
    if (arrives) this.#goal = undefined;
    const goesOn = !this.endIsKnown && this.#isBehind;
    if (goesOn) this.#timer = setTimeout(() => this.#work(false));
    if (urgent || arrives || !goesOn || began > this.#reported + REPORT_EVERY) {
      this.changed();
      this.#reported = performance.now();
    }
  }

  /** Pauses, or plays: from the start again if the search is over. */
  toggle() {
    if (this.moving) return this.seek(this.position);
    if (this.endIsKnown && this.position === this.end) this.position = 0;
    this.playing = true;
    this.changed();

    let before = performance.now();
    let due = 0;
    /** @param {number} now */
    const tick = (now) => {
      // However many steps are due, only the last is drawn.
      due += Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME) * this.speed;
      before = now;
      const steps = Math.floor(due);
      due -= steps;
      if (this.endIsKnown && this.position + steps >= this.end) return this.seek(this.end);
      this.position = Math.min(this.position + steps, this.end);
      if (!this.endIsKnown && this.position + this.speed >= this.end) this.#work(true);
      else if (steps > 0) this.changed();
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }
}
