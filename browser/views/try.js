/** @file Drives the lesson page's Try view. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, queens } from "../harness.js";
import { address, appears, click, count, counters, figures, fill, finish, go, numberIn, panel, press, read, reload, says, squares, text, texts, trace } from "../lesson.js";

const cell = (square) => `.squares [aria-label^="Row ${square.replace(",", ", column ")}:"]`;
const standing = async (page) => (await panel(page, "try"))[0];
const counted = (words) => `${Number(queens("count", ...words.split(" "))).toLocaleString("en")} completions`;
const sumOfUses = async (page) => (await texts(page, "#try .number")).map(numberIn).reduce((sum, uses) => sum + uses, 0);
const HEAT = "Show how many completions use each square";

/** The given queens of `queens puzzle`. */
function exercise(n, seed) {
  const rows = queens("puzzle", String(n), "--seed", seed).trim().split("\n").slice(-n);
  return rows.flatMap((text, row) => (text.includes("Q") ? [`${row},${text.indexOf("Q")}`] : []));
}

test("the mouse places and blocks, the completions are the command line's, and a search goes on from there", () =>
  trace("4", { hash: "#view=try&n=8" }, async (page) => {
    assert.deepEqual(await panel(page, "try"), ["92 completions", "8 queens to go."]);
    await page.click(cell("4,1"));
    await page.click(cell("0,0"), { button: "right" });
    assert.equal(await standing(page), counted("8 --given b4 --blocked 0,0"));
    await page.click(cell("3,3"));
    await page.hover(cell("6,3"));
    assert.equal(await count(page, ".threat"), 2);
    await page.click(cell("6,3"));
    assert.deepEqual(await panel(page, "try"), ["No completion", "The queens on row 4, column 1 and row 6, column 3 share a diagonal."]);
    assert.deepEqual(await squares(page, "use.fighting"), ["4,1", "3,3", "6,3"]);
    await page.click(cell("6,3"));
    await click(page, "links");
    await finish(page);
    assert.deepEqual(await counters(page), figures("8 --given b4 --given d5 --blocked 0,0 --strategy links"));
  }));

test("the keyboard and a finger do the same", () =>
  trace("4", { hash: "#view=try&n=6", viewport: PHONE }, async (page) => {
    await page.focus(cell("0,0"));
    await press(page, "ArrowUp", "ArrowRight", "Enter", "ArrowDown", "ArrowDown", "x");
    assert.match(await address(page), /blocked=2,1&placed=0,1$/);
    await click(page, "Clear");
    await page.tap(cell("0,1"));
    await click(page, "Block a square");
    await page.tap(cell("2,1"));
    assert.match(await address(page), /blocked=2,1&placed=0,1$/);
    const labels = await read(page, ["0,1", "1,2", "1,3", "2,1"].map(cell).join(), "ariaLabel");
    assert.deepEqual(labels.map((label) => label.split(": ")[1]), ["queen", "attacked", "safe", "blocked"]);
  }));

test("a hint blames the queen or the block that is in the way", () =>
  trace("4", { hash: "#view=try&n=6&placed=0,1" }, async (page) => {
    // The one completion has a queen on row 2, column 5.
    await page.click(cell("2,5"), { button: "right" });
    const cases = [
      [undefined, /A block is in the way\. Unblock row 2, column 5, and there is a way to finish/, "2,5"],
      ["n=6&placed=0,1+1,4+3,3", /take off the queen on row 1, column 4/, "1,4"],
      ["n=6&placed=0,1&blocked=2,5", /Unblock row 2, column 5.* go back to before the queen on row 0, column 1/, "2,5"],
      ["n=4&blocked=0,1+0,2+1,0", /Unblock row 0, column 1, and there is a way to finish/, "0,1"],
      ["n=4&blocked=0,1+0,2+1,0&placed=3,3", /Unblock row 0, column 1 and take off your queens/, "0,1"],
      ["n=3&blocked=0,0", /No move helps/, ""],
    ];
    for (const [hash, advice, marked] of cases) {
      if (hash) await go(page, `view=try&${hash}`);
      await press(page, "h");
      await says(page, ".advice", advice);
      assert.equal(String(await squares(page, ".hinted")), marked);
    }
  }));

test("Take back undoes any change, in order, and across a reload", () =>
  trace("4", { hash: "#view=try&n=6&strategy=naive&given=0,1" }, async (page) => {
    const changes = [
      () => page.click(cell("1,3")),
      () => page.click(cell("5,5"), { button: "right" }),
      () => page.click(cell("1,3")),
      () => click(page, "Clear"),
      () => click(page, "Empty the board"),
      () => page.select("#size", "5"),
    ];
    const settings = async () => (await address(page)).slice(1).split("&").sort();
    const earlier = [];
    for (const change of changes) {
      earlier.unshift(await settings());
      await change();
    }
    assert.deepEqual(earlier[1], earlier.at(-1), "Clear returns to the first position");
    await reload(page);
    for (const [index, expected] of earlier.entries()) {
      await (index % 2 ? click(page, "Take back") : press(page, "Control+z"));
      assert.deepEqual(await settings(), expected);
    }
    assert.deepEqual(await read(page, "#undo", "ariaDisabled"), ["true"]);
  }));

test("an exercise is the command line's, outlasts Clear and Check's example, and hints lead to its one completion", () =>
  trace("4", { hash: "#view=try&n=8" }, async (page) => {
    await click(page, "New exercise");
    await says(page, ".advice", /exactly one way/);
    const given = exercise(8, /exercise (\S+)/.exec(await text(page, ".advice"))[1]);
    await page.click(cell(given[0]));
    assert.match(await text(page, ".advice"), /is given, so it stays/);
    await page.click(".squares [aria-label$=safe]");
    for (const name of ["Clear", "Check", "Show an example"]) await click(page, name);
    await says(page, "#check .sentence", /Wrong/);
    await click(page, "Try");
    assert.deepEqual(await squares(page, ".standing"), given);
    for (let left = 8 - given.length; left > 0; left--) {
      assert.equal(await standing(page), "1 completion");
      await press(page, "h");
      await page.click(cell((await squares(page, ".hinted"))[0]));
    }
    assert.equal(await standing(page), "Solved");

    await go(page, "n=7&blocked=0,0&view=try&placed=1,1");
    await click(page, "Clear");
    assert.match(await address(page), /&blocked=0,0$/);
  }));

test("an exercise opens by its number, with commas or without", () =>
  trace("4", { hash: "#n=8&exercise=12,345" }, async (page) => {
    await says(page, ".advice", /exercise 12345 /);
    assert.deepEqual(await squares(page, ".standing"), exercise(8, "12345"));
    await fill(page, "#number", "54,321");
    await click(page, "Open");
    await says(page, ".advice", /exercise 54321 /);
    assert.deepEqual(await squares(page, ".standing"), exercise(8, "54321"));
    await fill(page, "#number", "5,4");
    await click(page, "Open");
    assert.match(await text(page, ".advice"), /is a whole number/);
    await page.select("#size", "3");
    await click(page, "New exercise");
    await says(page, ".advice", /3/);
  }));

test("the numbers on the squares come for a large board too, or the page says why not", () =>
  trace("4", { hash: "#view=try&n=8&placed=4,1+3,3" }, async (page) => {
    await click(page, HEAT);
    await appears(page, "#try .number");
    assert.equal(await sumOfUses(page), 2 * 6);
    await page.select("#size", "12");
    await appears(page, "#try .number");
    assert.deepEqual([await sumOfUses(page), await standing(page)], [12 * 14_200, counted("12")]);

    // The page's ten seconds pass in one.
    await page.select("#size", "32");
    await says(page, "#heat-note", /Going through every completion/);
    await page.evaluate((wait = setTimeout) => (window.setTimeout = (run, delay) => wait(run, delay / 10)));
    for (let presses = 0; presses < 2; presses++) await click(page, HEAT);
    await says(page, "#heat-note", /No numbers: the completions take more than 10 seconds/);
    await press(page, "h");
    assert.match(await text(page, "#try .sentence"), /At least [\d,]+ completion/);
    assert.equal(await count(page, ".hinted"), 1);
  }));
