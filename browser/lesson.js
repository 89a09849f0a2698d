/** @file What the tests of the lesson page share: opening it, and reading and working it as a student would. */

import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { queens, scratch, visit } from "./harness.js";

/** @import { Page } from "puppeteer-core" */

export const STRATEGIES = ["naive", "hashset", "bitmask", "links", "forward", "repair"];

/**
 * Writes the page of `queens trace WORDS`.
 * @param {string} words
 */
export function written(words) {
  const file = join(scratch, `${words.replace(/\W+/g, "-").slice(0, 99)}.html`);
  if (!existsSync(file)) queens("trace", ...words.split(" "), "--out", file);
  return file;
}

/** @type {(page: Page, condition: (...values: any[]) => unknown, ...values: unknown[]) => Promise<unknown>} */
export const until = (page, condition, ...values) => page.waitForFunction(condition, { polling: 30, timeout: 60_000 }, ...values);
/** @type {(page: Page, selector: string) => Promise<unknown>} */
export const appears = (page, selector) => until(page, (selector) => document.querySelector(selector) !== null, selector);
/** @type {(page: Page) => Promise<unknown>} */
export const started = (page) => appears(page, "#starting[hidden]");

/**
 * Waits until an element's text matches.
 * @param {Page} page
 * @param {string} selector
 * @param {RegExp} pattern
 */
export async function says(page, selector, pattern) {
  const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent);
  await until(page, matches, selector, pattern.source).catch(async () => assert.match(await text(page, selector), pattern));
}

/**
 * Visits the page of `queens trace WORDS`.
 * @param {string} words
 * @param {Parameters<typeof visit>[1]} options
 * @param {Parameters<typeof visit>[2]} drive
 */
export function trace(words, options, drive) {
  return visit(written(words), options, async (page) => {
    await started(page);
    await drive(page);
  });
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await started(page);
}

/**
 * Types another address, or goes through the history by so many entries, and waits until the page has followed.
 * @param {Page} page
 * @param {string | number} where
 */
export function go(page, where) {
  const follow = (where) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      if (typeof where === "number") return history.go(where);
      history.replaceState(null, "", "#");
      location.hash = where;
    });
  return page.evaluate(follow, where);
}

/**
 * Clicks the one button or label in sight that has this name.
 * @param {Page} page
 * @param {string} name
 */
export async function click(page, name) {
  const find = (name) => {
    const isNamed = (control) => (control.ariaLabel ?? control.textContent.trim()) === name && control.checkVisibility();
    const controls = [...document.querySelectorAll("button, label, summary")].filter(isNamed);
    if (controls.length !== 1) throw new Error(`${controls.length} controls are called ${name}`);
    controls[0].scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = controls[0].getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  await page.mouse.click(...(await page.evaluate(find, name)));
}

/**
 * Presses keys in turn. `Control+z` holds the first down.
 * @param {Page} page
 * @param {...string} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    const [, held, struck] = /^(?:(\w+)\+)?(.+)$/.exec(key);
    if (held) await page.keyboard.down(held);
    await page.keyboard.press(struck === "Space" ? " " : struck);
    if (held) await page.keyboard.up(held);
  }
}

/**
 * Sets a field or the scrubber, as an edit would.
 * @param {Page} page
 * @param {string} selector
 * @param {string | number} value
 */
export function fill(page, selector, value) {
  const set = (selector, value) => Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event("input"));
  return page.evaluate(set, selector, value);
}

/**
 * Pastes `text`, `times` over, in place of what the view's box holds.
 * @param {Page} page
 * @param {string} text
 * @param {number} times
 */
export function paste(page, text, times = 1) {
  const send = (text, times) => {
    const box = document.querySelector("main > :not([hidden]) .box textarea");
    // Firefox hides the data of a clipboard event that a script has made.
    const clipboardData = { getData: () => text.repeat(times), files: [] };
    box.focus();
    box.select();
    const isLeftToBrowser = box.dispatchEvent(Object.assign(new Event("paste", { cancelable: true }), { clipboardData }));
    if (isLeftToBrowser) document.execCommand("insertText", false, text.repeat(times));
  };
  return page.evaluate(send, text, times);
}

/**
 * Opens a file in the view's box.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export async function openFile(page, name, content) {
  writeFileSync(join(scratch, name), content);
  await (await page.$("main > :not([hidden]) [type=file]")).uploadFile(join(scratch, name));
}

/** @type {(page: Page, selector: string, property: string) => Promise<any[]>} */
export const read = (page, selector, property) =>
  page.evaluate((selector, property) => [...document.querySelectorAll(selector)].map((element) => element[property]), selector, property);
/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const texts = (page, selector) => read(page, selector, "textContent");
/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) => (await texts(page, selector)).join();
/** @type {(page: Page, selector: string) => Promise<number>} */
export const count = async (page, selector) => (await texts(page, selector)).length;
/** @type {(page: Page) => Promise<string>} */
export const address = (page) => page.evaluate(() => location.hash);
/** @type {(page: Page) => Promise<number>} */
export const position = async (page) => (await read(page, "#scrubber", "valueAsNumber"))[0];
/** @type {(page: Page, step: number) => Promise<unknown>} */
export const scrub = (page, step) => fill(page, "#scrubber", step);
/** @type {(text: string) => number} */
export const numberIn = (text) => Number(text.replaceAll(",", ""));
/** @type {(words: string) => any} What `queens WORDS` prints as JSON. */
export const json = (words) => JSON.parse(queens(...words.split(" "), "--format", "json"));

/**
 * The headline and the sentence of a view's panel, once it is no longer at work.
 * @param {Page} page
 * @param {string} view
 */
export async function panel(page, view) {
  await appears(page, `#${view} .sentence[aria-busy=false]`);
  return texts(page, `#${view} .sentence > *`);
}

/**
 * Nodes, checks and solutions, for each lane in turn.
 * @param {Page} page
 */
export async function counters(page) {
  return (await texts(page, ".counters dd:not([data-count=depth])")).map(numberIn);
}

/**
 * The command line's nodes, checks and solutions.
 * @param {string} words
 */
export function figures(words) {
  const { nodes, checks, solutions } = json(`count ${words} --stats`);
  return [nodes, checks, solutions].map(Number);
}

/**
 * Runs the searches to their ends.
 * @param {Page} page
 */
export async function finish(page) {
  await press(page, "End");
  await appears(page, "#forward[aria-disabled=true]");
}

/**
 * The squares of some of the boards' marks, as "row,column".
 * @param {Page} page
 * @param {string} selector
 */
export function squares(page, selector) {
  const list = (selector) => [...document.querySelectorAll(selector)].map((mark) => `${mark.getAttribute("y")},${mark.getAttribute("x")}`);
  return page.evaluate(list, `main > :not([hidden]) .board ${selector}`);
}

/**
 * Presses a button, and returns what it put on the clipboard.
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<string>}
 */
export async function copied(page, selector) {
  await page.evaluate(() => addEventListener("copy", ({ target }) => (window.copied = target.value), { once: true }));
  await page.click(selector);
  return page.evaluate(() => window.copied);
}

/**
 * Fails unless all of these are wholly on the screen, with nothing over their top edges.
 * @param {Page} page
 * @param {...string} selectors
 */
export async function assertInSight(page, ...selectors) {
  const isInSight = (selector) => {
    const elements = [...document.querySelectorAll(selector)];
    return elements.length > 0 && elements.every((element) => {
      const { top, bottom, left, width } = element.getBoundingClientRect();
      return width > 0 && bottom <= innerHeight + 1 && !!document.elementFromPoint(left + width / 2, top + 2)?.closest(`${selector}, .playfield`);
    });
  };
  for (const selector of selectors) assert(await page.evaluate(isInSight, selector), `${selector} is not in sight at ${await address(page)}`);
}

/**
 * Fails if the page does not keep turning to other work while `task` runs. Turns are counted, and not timed, so that a
 * busy machine does not matter.
 * @param {Page} page
 * @param {() => Promise<unknown>} task
 */
export async function assertResponsive(page, task) {
  await page.evaluate(() => {
    window.turns = 0;
    setInterval(() => window.turns++, 10);
  });
  await task();
  assert((await page.evaluate(() => window.turns)) > 5, "the page froze");
}
