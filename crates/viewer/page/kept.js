/** @file Values that outlast a reload. */

/**
 * One value in the browser's storage. A sandboxed frame has no storage, and any may be full: the value then lasts only
 * as long as the page, and `isSafe` says so.
 * @template T
 */
export class Kept {
  isSafe = true;

  /**
   * @param {"localStorage" | "sessionStorage"} storage The first outlasts the tab too.
   * @param {string} name
   * @param {T} initial
   */
  constructor(storage, name, initial) {
    this.storage = storage;
    // The number is the version of what is stored.
    this.key = `queens-1/${name}`;
    this.value = initial;
    try {
      this.value = /** @type {T} */ (JSON.parse(window[storage].getItem(this.key) ?? "null") ?? initial);
    } catch {
      this.isSafe = false;
    }
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    try {
      // An older value must not come back in place of one that has no room.
      window[this.storage].removeItem(this.key);
      window[this.storage].setItem(this.key, JSON.stringify(value));
      this.isSafe = true;
    } catch {
      this.isSafe = false;
    }
  }
}

export const NOT_KEPT = "This browser will not keep it across a reload.";
