/** @file The position in the search, and the clock that moves it. */

/** The most seconds that one frame may stand for, so that a tab in the background does not run ahead. */
const LONGEST_FRAME = 0.25;

export class Player {
  position = 0;
  end = 0;
  /** Steps a second. */
  speed = 1;
  playing = false;
  #frame = 0;

  /** @param {() => void} changed Called whenever the position changes, or playback starts or stops. */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * Pauses at a step, or at the nearest that there is.
   * @param {number} position
   */
  seek(position) {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.position = Math.max(0, Math.min(position, this.end));
    this.changed();
  }

  /** Pauses, or plays: from the start again if the search is over. */
  toggle() {
    if (this.playing) return this.seek(this.position);
    if (this.position === this.end) this.position = 0;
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
      if (this.position + steps >= this.end) return this.seek(this.end);
      this.position += steps;
      if (steps > 0) this.changed();
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }
}
