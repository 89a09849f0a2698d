/** @file The lesson page as a whole: its address, its history, its size and frames. */

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { scratch, visit } from "../harness.js";
import { address, click, copied, counters, figures, go, json, position, press, read, reload, says, scrub, squares, started, text, texts, trace, until, written } from "../lesson.js";

test("it is under 1.5 MB at any size", () => {
  const everySquare = Array.from({ length: 1024 }, (_, index) => `--blocked ${index >> 5},${index & 31}`);
  for (const words of ["4", `32 ${everySquare.join(" ")}`]) assert(statSync(written(words)).size < 1.5e6);
});

test("any copy opens on any step, and an address without a size keeps the copy's", () =>
  trace("10", { hash: "#step=38" }, async (page) => {
    assert.deepEqual([await texts(page, "h2"), await position(page)], [["bitmask"], 38]);
    await go(page, "n=9&strategy=bitmask&step=8,745");
    await says(page, "#position", /Step 8,745 \/ 8,745/);
    assert.deepEqual([await counters(page), await read(page, "#notice", "hidden")], [figures("9 --strategy bitmask"), [true]]);
  }));

test("the address keeps up with the step, so a reload or a copied link opens on it", () =>
  trace("4 --given 0,1", {}, async (page) => {
    await page.select("#size", "5");
    await click(page, "hashset");
    await page.select(".code select", "rust");
    await page.select("#beside", "links");
    await scrub(page, 38);
    assert.equal(await address(page), "#n=5&strategy=hashset&beside=links&code=rust&step=38");
    assert.equal(await copied(page, "#link"), await page.evaluate(() => location.href));
    const before = await text(page, ".lane .sentence");
    await reload(page);
    assert.equal(await text(page, ".lane .sentence"), before);

    const lags = await page.evaluate(() => Array.from({ length: 60 }, () => {
      document.querySelector("#forward").click();
      return location.hash.endsWith(`step=${document.querySelector("#scrubber").value}`);
    }));
    assert(lags.every(Boolean), "the address lags behind a key that is held down");
    await page.select("#speed", "60");
    await press(page, "p");
    await until(page, () => document.querySelector("#scrubber").valueAsNumber > 110);
    const paused = await page.evaluate(() => (document.querySelector("#play").click(), location.hash));
    assert(paused.endsWith(`step=${await position(page)}`), paused);
  }));

test("the browser's Back and Forward go through what the reader did", () =>
  trace("4", {}, async (page) => {
    const state = async () => [await text(page, ".tabs [aria-current]"), await text(page, "#watch h2"), await position(page)].join(" ");
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
    await click(page, "bitmask");
    await press(page, "n");
    await click(page, "Check");
    const solution = json("trace 4 --strategy bitmask").steps.filter(({ event }) => event !== "remove").findIndex(({ event }) => event === "solution") + 1;
    for (const expected of [`Watch bitmask ${solution}`, "Watch bitmask 0", "Watch naive 3", "Watch naive 0"]) {
      await go(page, -1);
      assert.equal(await state(), expected);
    }
    await go(page, 1);
    assert.equal(await state(), "Watch naive 3");
  }));

test("a bad address says what it ignored, as text, and keeps the rest", () =>
  trace("4", {}, async (page) => {
    const complaints = [
      ["n=99", /n=99 \(it must be a number from 0 to 32\)/],
      ["strategy=<img src=x>", /strategy=<img src=x> \(choose from naive, hashset/],
      ["strategy=split", /split only counts/],
      ["piece=rook&beside=links", /links cannot place rooks/],
      ["beside=naive", /already shown/],
      ["colour=red&__proto__=1&step=7", /colour=red \(the page has no such setting\); __proto__=1 .*; step=7 \(it is set twice\)/],
      ["check=all+last+counts", /check=last \(it cannot go with all\); check=counts/],
      ["view=nowhere&code=cobol&own=theirs", /view=nowhere.*code=cobol.*own=theirs/],
      ["given=4,4+b4&blocked=0,1", /given=4,4 \(.*\); blocked=0,1 \(that square is already taken\)/],
      [`given=${Array.from({ length: 5000 }, (_, index) => index).join("+")}`, /more squares than a board has/],
    ];
    for (const [hash, complaint] of complaints) {
      await go(page, `step=2&${hash}`);
      assert.match(await text(page, "#notice"), complaint);
      assert.equal(await position(page), 2, hash);
    }
    await go(page, "step=9999");
    assert.match(await text(page, "#notice"), /step=9999 \(the last step is 596\)/);
    await go(page, "given=b4&step=1");
    assert.deepEqual([await read(page, "#notice", "hidden"), await squares(page, ".standing")], [[true], ["0,1"]]);
  }));

test("it works in a frame that allows only scripts, whether the frame names the file or holds it", async () => {
  const file = written("4");
  const held = readFileSync(file, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const course = join(scratch, "course.html");
  for (const [source, step] of [[`src="${basename(file)}#step=5"`, 6], [`srcdoc="${held}"`, 1]]) {
    writeFileSync(course, `<!DOCTYPE html><meta charset="utf-8"><iframe ${source} sandbox="allow-scripts" width="1200" height="700"></iframe>`);
    await visit(course, {}, async (page) => {
      const frame = await (await page.$("iframe")).contentFrame();
      const push = (selector) => frame.evaluate((selector) => document.querySelector(selector).click(), selector);
      await started(frame);
      await push("#forward");
      await says(frame, "#position", new RegExp(`Step ${step} / 596`));
      await push(".tabs [value=yours]");
      await push("#start");
      await says(frame, "#yours .sentence", /^Right/);
    });
  }
});
