/** @file Drives the page that `queens trace` writes. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, assertFitsWidth, assertFollowsScheme, queens, scratch, visit } from "./harness.js";

/** @import { Page } from "playwright-core" */

/**
 * Visits the page of `queens trace WORDS`.
 * @param {string} words
 * @param {Parameters<typeof visit>[1]} options
 * @param {Parameters<typeof visit>[2]} drive
 */
function trace(words, options, drive) {
  const file = join(scratch, "trace.html");
  queens("trace", ...words.split(" "), "--out", file);
  return visit(file, options, drive);
}

/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();
/** @type {(page: Page) => Promise<number>} */
const position = async (page) => Number(await page.getByRole("slider").inputValue());
/** @type {(page: Page, step: number) => Promise<void>} */
const scrub = (page, step) => page.getByRole("slider").fill(String(step));

/**
 * Nodes, checks and solutions, for each lane in turn.
 * @param {Page} page
 */
async function counters(page) {
  return (await texts(page, ".counters dd:not([data-count=depth])")).map((text) => Number(text.replaceAll(",", "")));
}

/**
 * The squares of some of the board's marks, as "row,column".
 * @param {Page} page
 * @param {string} selector
 */
function squares(page, selector) {
  const read = (marks) => marks.map((mark) => `${mark.getAttribute("y")},${mark.getAttribute("x")}`);
  return page.locator(`.board ${selector}`).evaluateAll(read);
}

test("naive at n = 3 plays to step 66, with 39 nodes and 27 boards", () =>
  trace("3 --strategy naive", {}, async (page) => {
    assert.deepEqual(await counters(page), [0, 0, 0]);
    await page.getByLabel("Speed").selectOption("300");
    await click(page, "Play");
    await page.getByText("Step 66 / 66").waitFor();
    assert.deepEqual(await counters(page), [39, 27, 0]);
    assert.match(await page.innerText(".sentence"), /3 × 3 board has no solution/);
    assert.equal(await page.innerText("#play"), "Play");
  }));

test("every step shows the board that the JSON trace has at that step", () =>
  trace("4", {}, async (page) => {
    for (const strategy of ["hashset", "bitmask", "naive"]) {
      const [board, expected] = [[], []];
      for (const { event, row, col } of JSON.parse(queens("trace", "4", "--strategy", strategy, "--format", "json")).steps) {
        if (event === "place") board.push(`${row},${col}`);
        if (event === "remove") board.pop();
        else expected.push(`${event} ${board.length} ${board.join(" ")}`);
      }
      await page.getByRole("radio", { name: strategy }).check();
      const shown = await page.evaluate(() => {
        const [forward, lane] = [document.querySelector("#forward"), document.querySelector(".lane")];
        const steps = [];
        while (forward.ariaDisabled === "false") {
          forward.click();
          const pieces = [...lane.querySelectorAll(".piece")].map(({ x, y }) => `${y.baseVal.value},${x.baseVal.value}`);
          steps.push(`${lane.dataset.kind} ${lane.querySelector("[data-count=depth]").textContent} ${pieces.join(" ")}`);
        }
        return steps;
      });
      assert.deepEqual(shown, expected, strategy);
    }
  }));

/** Nodes, checks and solutions. The crate's own tests hold the page's data to each solver's tally. */
const TOTALS = {
  0: { naive: [0, 1, 1], hashset: [0, 0, 1], bitmask: [0, 0, 1] },
  1: { naive: [1, 1, 1], hashset: [1, 1, 1], bitmask: [1, 0, 1] },
  4: { naive: [340, 256, 2], hashset: [16, 60, 2], bitmask: [16, 0, 2] },
  "4 --piece rook": { naive: [340, 256, 24], hashset: [64, 164, 24], bitmask: [64, 0, 24] },
};

for (const [words, totals] of Object.entries(TOTALS)) {
  test(`the counters of \`trace ${words}\` end at each strategy's totals`, () =>
    trace(words, {}, async (page) => {
      for (const [strategy, expected] of Object.entries(totals)) {
        await page.getByRole("radio", { name: strategy }).check();
        await page.keyboard.press("End");
        assert.deepEqual(await counters(page), expected, strategy);
        assert.equal(await page.locator(".gallery li").count(), expected[2]);
      }
    }));
}

test("the board, the sentence, the state and the tree explain a step", () =>
  trace("4", { hash: "#strategy=hashset&step=3" }, async (page) => {
    assert.deepEqual(await texts(page, ".sentence > *"), ["Skip row 1, column 1.", "The queen in row 0 holds that diagonal."]);
    assert.deepEqual(await squares(page, ".marked"), ["0,0", "1,1"]);
    assert.equal(await page.locator(".board .attack, .board .cross").count(), 2);
    await click(page, "Step forward");
    assert.deepEqual(await squares(page, ".marked"), ["1,2"]);
    assert.deepEqual(await texts(page, ".state dd"), ["{0, 2}", "{−1, 0}", "{0, 3}"]);
    assert.equal(await page.locator(".tree g[data-kind=skip]").count(), 44);
    assert.equal(await page.locator(".tree g.reached[data-kind=skip]").count(), 2);
    await scrub(page, 9);
    assert.match(await page.innerText(".sentence"), /row 1, column 3\.\s+Backtracked: 1 queen came off/);

    await page.getByRole("radio", { name: "bitmask" }).check();
    assert.deepEqual(await texts(page, ".state dd"), ["0000", "0000", "0000"]);
    await scrub(page, 2);
    assert.deepEqual(await texts(page, ".state dd"), ["1010", "0011", "0100"]);
    assert.match(await page.innerText(".sentence"), /nothing to try in row 2/);
    await click(page, "Next solution");
    assert.deepEqual(await squares(page, ".marked"), ["0,1", "1,3", "2,0", "3,2"]);

    await page.getByRole("radio", { name: "naive" }).check();
    await scrub(page, 5);
    assert.deepEqual(await texts(page, ".sentence > *"), ["Reject this board.", "The queens in rows 0 and 1 share a column."]);
    assert.deepEqual(await squares(page, ".marked"), ["0,0", "1,0"]);
  }));

test("rooks clash only in a column", () =>
  trace("3 --piece rook", { hash: "#step=13" }, async (page) => {
    assert.deepEqual(await squares(page, "use[href='#rook']"), ["0,0", "1,1", "2,1"]);
    assert.match(await page.innerText(".sentence"), /rooks in rows 1 and 2 share a column/);
  }));

test("the mouse and the keyboard move through the search alike", () =>
  trace("4", {}, async (page) => {
    await page.getByRole("radio", { name: "hashset" }).check();
    const moves = [
      ["Step forward", "ArrowRight", 1],
      ["Next solution", "n", 27],
      ["Step back", "ArrowLeft", 26],
      ["Next solution", "n", 27],
      ["Next solution", "n", 40],
      ["Reset", "Home", 0],
    ];
    for (const [, key, step] of [...moves, ["", "ArrowLeft", 0]]) {
      await page.keyboard.press(key);
      assert.equal(await position(page), step, key);
    }
    for (const [button, , step] of moves) {
      await click(page, button);
      assert.equal(await position(page), step, button);
    }
    await page.keyboard.press("End");
    assert.deepEqual(await counters(page), [16, 60, 2]);
    assert(await page.getByRole("button", { name: "Next solution" }).isDisabled());
    await page.getByRole("button", { name: "Solution 1, at step 27" }).click();
    assert.deepEqual([await position(page), await page.locator(".gallery li").count()], [27, 1]);
    await page.locator(".tree g[data-kind=place] circle").last().click();
    assert.equal(await position(page), 1);
  }));

test("playback keeps to its speed, and pauses", () =>
  trace("4 --strategy hashset", {}, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.keyboard.press("Space");
    await page.clock.runFor(2100);
    assert.equal(await position(page), 4);
    assert.equal(await page.getAttribute(".sentence", "aria-live"), "off");
    await page.keyboard.press("+");
    await page.clock.runFor(2000);
    assert.equal(await position(page), 14);
    await page.keyboard.press("Space");
    await page.clock.runFor(2000);
    assert.equal(await position(page), 14);
    assert.equal(await page.getAttribute(".sentence", "aria-live"), "polite");
  }));

test("side by side, pruning finishes first", () =>
  trace("4", {}, async (page) => {
    await page.getByLabel("Run beside").selectOption("hashset");
    await scrub(page, 62);
    assert.deepEqual(await texts(page, ".finish"), ["596 steps", "Done in 62 steps"]);
    await page.keyboard.press("End");
    assert.deepEqual(await counters(page), [340, 256, 2, 16, 60, 2]);
    await page.getByRole("radio", { name: "hashset" }).check();
    assert.deepEqual(await texts(page, "h2"), ["hashset", "naive"]);
  }));

test("hashset at n = 8 plays to its 92 solutions on a page that stays small", () =>
  trace("8", { hash: "#strategy=nonsense&step=x" }, async (page) => {
    assert.match(await page.innerText("footer"), /naive takes too many steps/);
    assert.match(await page.textContent(".tree"), /too large to draw/);
    await page.getByLabel("Speed").selectOption("10000");
    await click(page, "Play");
    await page.getByText("Done in 15,812 steps").waitFor();
    assert.deepEqual(await counters(page), [2056, 15720, 92]);
    assert.equal(await page.locator(".gallery li").count(), 92);
    assert((await page.locator("*").count()) < 1000);
  }));

test("a long list of solutions shows the latest, in order, forwards and back", () =>
  trace("5 --piece rook --strategy bitmask", { hash: "#step=9999" }, async (page) => {
    const listed = () => page.locator(".gallery button").evaluateAll((all) => all.map(({ title }) => parseInt(title.slice(9))));
    const hundredFrom = (first) => Array.from({ length: 100 }, (_, index) => first + index);
    assert.deepEqual(await listed(), hundredFrom(21));
    await page.getByRole("button", { name: "Solution 110," }).click();
    assert.deepEqual(await listed(), hundredFrom(11));
  }));

for (const [words, hash] of [["4", "#strategy=hashset&step=40"], ["9", "#beside=bitmask&step=70000"]]) {
  test(`\`trace ${words}\` fits a phone at ${hash}`, () =>
    trace(words, { hash, viewport: PHONE }, async (page) => {
      await assertFitsWidth(page);
      const spills = (lanes) => lanes.some((lane) => lane.scrollWidth > lane.clientWidth);
      assert(!(await page.locator(".lane").evaluateAll(spills)));
    }));
}

test("it follows light and dark mode", () => trace("4", {}, assertFollowsScheme));

test("every control and picture has a name for a screen reader", () =>
  trace("4", { hash: "#strategy=hashset&step=27", viewport: PHONE }, async (page) => {
    const outline = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(outline, /- (button|slider|combobox|radio|img)(?! ")\b/);
    assert.match(outline, /img "4 by 4 board, columns from row 0 down: 1, 3, 0, 2"/);
  }));
