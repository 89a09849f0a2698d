/** @file Keeps the address bar up to date, and gives the browser's Back somewhere to go. */

/** Chromium and Firefox allow a page 200 changes of address in 10 seconds. These keep below that. */
const ADDRESS_EVERY = 100;
const ADDRESS_BURST = 80;

export class AddressBar {
  /** @type {{address: string, state: object} | undefined} A change that has not been written yet. */
  #waiting;
  #timer = 0;
  /** When the writes so far would have ended, had they been evenly spaced. */
  #paidUntil = 0;
  /** The kind of change that made the latest entry of the history, if more of that kind may join it. */
  #run = "";
  /** The address that the page last wrote or followed. */
  #known = location.hash;

  /** Whether the reader has gone to another address, of which the page is about to hear. It must not be written over. */
  get #isLeft() {
    return location.hash !== this.#known;
  }

  /**
   * Makes an entry in the history.
   * @param {string} address
   * @param {object} state
   * @param {string} run Changes of one kind in a row, such as steps, share an entry, if they give it a name.
   * @param {boolean} unhurried Whether more changes are coming, so that this one can wait.
   */
  push(address, state, run, unhurried) {
    if (run && run === this.#run) return this.replace(address, state, unhurried);
    this.#flush();
    if (this.#isLeft || location.hash === `#${address}`) return;
    this.forget();
    this.#run = run;
    this.#paidUntil = Math.max(this.#paidUntil, performance.now()) + ADDRESS_EVERY;
    try {
      history.pushState(state, "", linkTo(address));
      this.#known = location.hash;
    } catch {
      this.replace(address, state, true);
    }
  }

  /**
   * Changes the latest entry: at once, unless it has changed very often of late.
   * @param {string} address
   * @param {object} state
   * @param {boolean} unhurried
   */
  replace(address, state, unhurried) {
    this.#waiting = { address, state };
    if (this.#paidUntil - performance.now() < (unhurried ? 0 : ADDRESS_BURST * ADDRESS_EVERY)) this.#flush();
    else this.#timer ||= setTimeout(() => this.#flush(), ADDRESS_EVERY);
  }

  /** Forgets a change that is still waiting, because the reader has gone to another address. */
  forget() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#waiting = undefined;
    this.#run = "";
    this.#known = location.hash;
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#waiting || this.#isLeft) return;
    const { address, state } = this.#waiting;
    try {
      if (location.hash !== `#${address}`) {
        this.#paidUntil = Math.max(this.#paidUntil, performance.now()) + ADDRESS_EVERY;
        history.replaceState(state, "", linkTo(address));
        this.#known = location.hash;
      }
      this.#waiting = undefined;
    } catch {
      // Safari allows fewer changes, and throws at the rest.
      this.#timer = setTimeout(() => this.#flush(), 10 * ADDRESS_EVERY);
    }
  }
}

/** @param {string} address */
export const linkTo = (address) => `${location.href.split("#")[0]}#${address}`;
