/** @file Reads the state from an address such as `#n=8&strategy=hashset&step=38`, and writes it back. */

import { OWN_LISTINGS, asShown, flagsClash, obstacle, workable } from "./lesson.js";
import { isAmong } from "./lines.js";
import { LANGUAGES } from "./listing.js";
import { numberFrom } from "./words.js";

/** @import { About, Engine, Square } from "./engine.js" */
/** @import { Lesson } from "./lesson.js" */

/** @type {Lesson} */
export const PLAIN = {
  view: "watch", n: 4, piece: "queen", surface: "plane", strategy: "", beside: "", seed: 0,
  given: [], blocked: [], placed: [], exercise: "", code: "python", check: [], own: OWN_LISTINGS[0], finds: "all", step: 0,
};

const SQUARE_LISTS = /** @type {const} */ (["given", "placed", "blocked"]);
const CHOICES = {
  view: ["watch", "try", "yours", "check", "measure"],
  piece: ["queen", "rook", "amazon"],
  surface: ["plane", "torus"],
  code: Object.keys(LANGUAGES),
  finds: ["all", "any"],
};
/** Seeds and exercises have numbers up to this. */
export const LAST_SEED = 2 ** 32 - 1;
const CHECK_FLAGS = ["size", "all", "last", "counts"];
/** A complaint quotes no more of the address than this. */
const MOST_QUOTED = 40;

/**
 * The state that an address asks for, and what it had to ignore. What the address leaves out is as in `defaults`,
 * except that an address with a size of its own brings its own squares. `source` is code, which is no part of the state.
 * @param {string} address
 * @param {Lesson} defaults
 * @param {Engine} engine
 */
export function readAddress(address, defaults, engine) {
  /** @type {{largest: number, strategies: About[]}} */
  const { largest, strategies } = engine.ask({ about: {} });
  const wanted = new URLSearchParams(address);
  const lesson = { ...defaults };
  /** @type {string[]} */
  const ignored = [];
  /** @type {(key: string, value: string, why: string) => undefined} */
  const ignore = (key, value, why) => {
    const part = value ? `${key}=${value}` : key;
    ignored.push(`${part.length > MOST_QUOTED ? `${part.slice(0, MOST_QUOTED)}…` : part} (${why})`);
  };
  /** @type {(key: string, value: string, choices: string[]) => string | undefined} */
  const oneOf = (key, value, choices) => (choices.includes(value) ? value : ignore(key, value, `choose from ${choices.join(", ")}`));
  /** @type {(key: string, most: number) => number | undefined} */
  const number = (key, most) => {
    const text = wanted.get(key);
    if (!text) return undefined;
    const value = numberFrom(text);
    const range = most === Infinity ? "from 0 up" : `from 0 to ${most}`;
    return value >= 0 && value <= most ? Math.trunc(value) : ignore(key, text, `it must be a number ${range}`);
  };
  /** @param {string} key */
  const words = (key) => [...new Set((wanted.get(key) ?? "").split(/[\s;]+/).filter(Boolean))];

  const seen = new Set();
  for (const [key, value] of wanted) {
    if (!Object.hasOwn(PLAIN, key) && key !== "source") ignore(key, value, "the page has no such setting");
    else if (seen.has(key)) ignore(key, value, "it is set twice");
    seen.add(key);
  }
  for (const key of /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES))) {
    const value = wanted.get(key);
    if (value) lesson[key] = oneOf(key, value, CHOICES[key]) ?? lesson[key];
  }
  // Joining the edges changes nothing for rooks.
  if (lesson.piece === "rook") lesson.surface = "plane";
  const n = number("n", largest);
  lesson.n = n ?? lesson.n;
  lesson.step = number("step", Infinity) ?? lesson.step;
  lesson.seed = number("seed", LAST_SEED) ?? lesson.seed;
  lesson.exercise = number("exercise", LAST_SEED) ?? "";
  if (lesson.exercise !== "" && !wanted.has("view") && !wanted.has("given")) lesson.view = "try";
  const own = wanted.get("own");
  if (own) lesson.own = /^link-\d{1,6}$/.test(own) ? own : (oneOf("own", own, ["log", ...OWN_LISTINGS]) ?? lesson.own);
  lesson.check = [];
  for (const flag of words("check").filter((flag) => oneOf("check", flag, CHECK_FLAGS))) {
    const rival = lesson.check.find((other) => flagsClash(flag, other));
    if (rival) ignore("check", flag, `it cannot go with ${rival}`);
    else lesson.check.push(flag);
  }

  /** @type {Square[]} */
  const taken = [];
  for (const key of SQUARE_LISTS) {
    const texts = n === undefined && !wanted.has(key) ? lesson[key].map(String) : words(key);
    if (texts.length > largest ** 2) ignore(key, texts.splice(0).join(" "), "that is more squares than a board has");
    lesson[key] = texts.flatMap((text) => {
      try {
        const square = engine.ask({ square: { text, n: lesson.n } });
        if (isAmong(taken, square)) throw new Error("that square is already taken");
        taken.push(square);
        return [square];
      } catch (error) {
        return ignore(key, text, /** @type {Error} */ (error).message.slice(0, 5 * MOST_QUOTED)) ?? [];
      }
    });
  }

  const watchable = strategies.filter(({ steps }) => steps).map(({ name }) => name);
  for (const key of /** @type {const} */ (["strategy", "beside"])) {
    const name = wanted.get(key);
    if (!name) continue;
    const about = strategies.find((about) => about.name === name);
    const why = about && (key === "beside" && name === lesson.strategy && lesson.view !== "yours" ? "it is already shown" : obstacle(about, asShown(lesson)));
    lesson[key] = (why ? ignore(key, name, why) : oneOf(key, name, watchable)) ?? lesson[key];
  }
  return { lesson: workable(lesson, strategies), ignored, source: wanted.get("source") };
}

/**
 * An address that opens on this state, in any copy of the page.
 * @param {Lesson} lesson
 * @param {Lesson} defaults What this copy opens on.
 */
export function addressOf(lesson, defaults) {
  const keys = /** @type {(keyof Lesson)[]} */ (Object.keys(PLAIN));
  /** @param {Lesson[keyof Lesson]} value */
  const text = (value) => (Array.isArray(value) ? value.join("+") : String(value));
  /** @param {keyof Lesson} key */
  const isTelling = (key) => key === "n" || [PLAIN, defaults].some((usual) => text(usual[key]) !== text(lesson[key]));
  return keys.filter((key) => text(lesson[key]) && isTelling(key)).map((key) => `${key}=${text(lesson[key])}`).join("&");
}
