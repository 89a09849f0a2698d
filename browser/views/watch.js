/** @file Drives the lesson page's Watch view. */

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  STRATEGIES, appears, assertResponsive, click, count, counters, figures, finish, go, json, panel, paste, position, press, read, says, scrub, squares, text, texts, trace, until,
} from "../lesson.js";
import { assertTrue, moments } from "../truth.js";

const SENTENCE = "#watch .sentence";

test("each step shows the JSON trace's board, with sentences that are true of it", () =>
  trace("4", {}, async (page) => {
    const searches = [
      ["3 --strategy naive", "n=3&strategy=naive"],
      ["4 --strategy hashset", "n=4&strategy=hashset"],
      ["8 --strategy bitmask --given b4 --given d5", "n=8&given=b4+d5&strategy=bitmask"],
      ["5 --strategy links --blocked 2,2", "n=5&strategy=links&blocked=2,2"],
      ["4 --strategy forward", "n=4&strategy=forward"],
      ["6 --strategy repair", "n=6&strategy=repair"],
    ];
    for (const [words, hash] of searches) {
      await go(page, hash);
      const shown = await page.evaluate(() => {
        const [forward, lane] = [document.querySelector("#forward"), document.querySelector(".lane")];
        const look = () => ({
          pieces: [...lane.querySelectorAll(".standing")].map(({ x, y }) => [y.baseVal.value, x.baseVal.value]),
          sentences: lane.querySelector(".sentence").textContent,
        });
        const steps = [look()];
        while (forward.ariaDisabled === "false") {
          forward.click();
          steps.push(look());
        }
        return steps;
      });
      const expected = moments(json(`trace ${words}`));
      assert.deepEqual(shown.map(({ pieces }) => pieces), expected.map(({ pieces }) => pieces), words);
      shown.forEach(({ sentences }, step) => assertTrue(sentences, expected[step], `${words}, step ${step}`));
    }
  }));

test("a sentence names the squares that a position closes, and the line that the search has come back to", () =>
  trace("4", { hash: "#n=8&given=b4+d5&strategy=bitmask&step=1" }, async (page) => {
    assert.match(await text(page, SENTENCE), /row 0, column 2\. The masks allow columns 0 and 1 too, but the position closes them/);
    await go(page, "n=8&strategy=forward&step=16");
    assert.match(await text(page, SENTENCE), /Backtracked: .* This is free square \d of \d in (row|column) \d/);
  }));

test("repair gives up after as many layouts as its listing has", () =>
  trace("4", { hash: "#n=3&strategy=repair&step=Infinity" }, async (page) => {
    const layouts = 1 + json("trace 3 --strategy repair").steps.filter(({ event }) => event === "restart").length;
    await says(page, SENTENCE, new RegExp(`It gives up after ${layouts} layouts, which does not prove`));
    assert.match(await text(page, ".listing [data-tags~=layouts]"), new RegExp(`range\\(${layouts}\\)`));
  }));

test("every variable on show has its name in the listing", () =>
  trace("4", {}, async (page) => {
    for (const strategy of STRATEGIES) {
      await go(page, `strategy=${strategy}&step=2`);
      for (const language of ["python", "javascript", "rust"]) {
        await page.select(".code select", language);
        const code = (await texts(page, ".listing li")).map((line) => line.replace(/(#|\/\/) .*/, "")).join("\n");
        for (const name of await texts(page, ".variables dt")) assert.match(code, new RegExp(`\\b${name}\\b`), `${strategy} in ${language}`);
      }
    }
  }));

test("the counters end at the command line's figures", () =>
  trace("4", {}, async (page) => {
    const boards = [["0", "n=0"], ["4 --piece rook", "n=4&piece=rook"], ["7 --given b4 --blocked 0,0", "n=7&given=b4&blocked=0,0"], ["4 --given 0,0 --given 1,1", "n=4&given=0,0+1,1"]];
    for (const [words, hash] of boards) {
      for (const strategy of STRATEGIES.slice(0, words.includes("rook") ? 3 : 5)) {
        await go(page, `${hash}&strategy=${strategy}&step=Infinity`);
        await until(page, () => document.querySelector("#forward[aria-disabled=true]") && document.querySelector(".gallery [aria-busy=false]"));
        const expected = figures(`${words} --strategy ${strategy}`);
        assert.deepEqual([...(await counters(page)), await count(page, ".gallery li")], [...expected, expected[2]], `${words} ${strategy}`);
      }
    }
  }));

test("the size, the piece and another run are chosen in the page", () =>
  trace("12 --strategy repair --seed 5", {}, async (page) => {
    for (const seed of [5, 6]) {
      await finish(page);
      const { columns, nodes } = json(`find 12 --strategy repair --seed ${seed} --threads 1 --stats`);
      assert.deepEqual(await counters(page), [Number(nodes), 0, 1]);
      assert.deepEqual((await squares(page, ".standing")).sort(), columns.map((column, row) => `${row},${column}`).sort());
      await click(page, "Another run");
    }
    await page.select("#size", "5");
    await page.select("#piece", "rook");
    assert.deepEqual(await read(page, "#strategy :disabled", "value"), ["links", "forward", "repair"]);
    await finish(page);
    assert.deepEqual([await page.title(), await counters(page)], ["5 rooks, step by step", figures("5 --piece rook --strategy bitmask")]);

    // Of a long list of solutions, the latest are shown in order.
    const listed = async () => {
      await appears(page, ".gallery [aria-busy=false]");
      return (await read(page, ".gallery button", "title")).map((title) => parseInt(title.slice(9)));
    };
    const hundredFrom = (first) => Array.from({ length: 100 }, (_, index) => first + index);
    assert.deepEqual(await listed(), hundredFrom(21));
    await page.click(".gallery [title^='Solution 110,']");
    assert.deepEqual(await listed(), hundredFrom(11));
  }));

test("amazons and the torus are played, checked and measured, and Try says that it has neither", () =>
  trace("5 --piece amazon --strategy bitmask", { hash: "#step=2" }, async (page) => {
    assert.match(await text(page, SENTENCE), /an amazon on row 1, column 3\. The masks allow column 2 too, but a knight's move closes it/);
    await page.select("#piece", "torus queen");
    await finish(page);
    assert.deepEqual([await page.title(), await counters(page)], ["5 torus queens, step by step", figures("5 --surface torus --strategy bitmask")]);
    await click(page, "Try");
    assert.deepEqual(await read(page, "#try > :is(.banner, .card)", "hidden"), [false, true]);
    await go(page, "view=check&n=4&piece=queen&surface=torus");
    await paste(page, "1 3 0 2\n");
    assert.equal((await panel(page, "check"))[0], "Wrong");
    await click(page, "Measure");
    await page.click("#run");
    await says(page, "#measure tbody tr:nth-child(4)", /^728/);
  }));

test("the board, the code, the variables and the tree explain a step", () =>
  trace("4", { hash: "#strategy=hashset&step=3" }, async (page) => {
    assert.deepEqual([await squares(page, ".marked"), await count(page, ".board .attack, .board .cross")], [["0,0", "1,1"], 2]);
    assert.deepEqual((await texts(page, ".listing [aria-current]")).map((line) => line.trim()), ["if row - col in falling or row + col in rising:", "continue"]);
    await scrub(page, 4);
    assert.deepEqual(await texts(page, ".variables dd"), ["1", "2", "[0, 2]", "{0, 2}", "{−1, 0}", "{0, 3}"]);
    assert.deepEqual([await count(page, ".tree g[data-kind=skip]"), await count(page, ".tree g.reached[data-kind=skip]")], [44, 2]);
    await scrub(page, 9);
    assert.deepEqual(await squares(page, ".gone"), ["1,2"]);
    assert.match(await text(page, ".listing .undone"), /board\.pop\(\)/);
    await go(page, "strategy=bitmask&step=2");
    assert.deepEqual(await texts(page, ".variables dd"), ["1", "2", "[0, 2]", "1010", "0011", "0100"]);

    await go(page, "n=6&strategy=links&step=3");
    const third = moments(json("trace 6 --strategy links"))[3];
    const lines = [0, 1, 2, 3, 4, 5];
    const rowsLeft = lines.filter((row) => row !== third.pieces[0][0]);
    assert.deepEqual(await texts(page, ".tally[data-line=row]"), rowsLeft.map((row) => String(third.freeIn("row", row, third.pieces).length)));
    assert.deepEqual(await texts(page, ".items del"), third.pieces[0].map(String));

    await go(page, "n=6&strategy=repair&step=7");
    const { pieces, attackers, line } = moments(json("trace 6 --strategy repair"))[7];
    const empty = lines.flatMap((row) => line("row", row)).filter((square) => !pieces.some((piece) => String(piece) === String(square)));
    assert.deepEqual(await texts(page, "#watch .number"), empty.map((square) => String(attackers(square, pieces.filter(([row]) => row !== square[0])).length)));
  }));

test("the mouse and the keyboard move through the search alike, and side by side pruning finishes first", () =>
  trace("4", {}, async (page) => {
    await click(page, "hashset");
    const moves = [["Step forward", "ArrowRight", 1], ["Next solution", "n", 27], ["Step back", "ArrowLeft", 26], ["Next solution", "n", 27], ["Reset", "Home", 0]];
    for (const [, key, step] of [...moves, ["", "ArrowLeft", 0]]) {
      await press(page, key);
      assert.equal(await position(page), step, key);
    }
    for (const [button, , step] of moves) {
      await click(page, button);
      assert.equal(await position(page), step, button);
    }
    await page.select("#beside", "naive");
    await scrub(page, 62);
    assert.deepEqual(await texts(page, ".finish"), ["Done in 62 steps", "596 steps"]);
    await press(page, "End");
    assert.deepEqual([await counters(page), await read(page, "#next", "ariaDisabled")], [[16, 60, 2, 340, 256, 2], ["true"]]);
    await click(page, "naive");
    assert.deepEqual(await texts(page, "h2"), ["naive", "hashset"]);
  }));

test("playback keeps to its speed, pauses, and ends on a page that stays small", () =>
  trace("4", { hash: "#n=8&strategy=hashset" }, async (page) => {
    // The test gives the page its frames, a tenth of a second apart.
    await page.evaluate(() => {
      let [now, frame] = [0, undefined];
      performance.now = () => now;
      Object.assign(window, { requestAnimationFrame: (next) => ((frame = next), 1), cancelAnimationFrame: (id) => id && (frame = undefined) });
      window.wait = (tenths) => Array.from({ length: tenths }, () => frame?.((now += 100)));
    });
    const after = async (key, tenths) => {
      await press(page, key);
      await page.evaluate((tenths) => window.wait(tenths), tenths);
      return [await position(page), ...(await read(page, SENTENCE, "ariaLive"))];
    };
    assert.deepEqual([await after("Space", 21), await after("=", 20), await after("Space", 20)], [[4, "off"], [14, "off"], [14, "polite"]]);
    await page.select("#speed", "10000");
    assert.deepEqual([await after("p", 20), await counters(page), await text(page, "#play")], [[15_812, "polite"], [2056, 15_720, 92], "Play"]);
    assert((await count(page, "*")) < 2000);
  }));

test("a search that would take years can be run on without a freeze, stopped, and stepped back", () =>
  trace("4", { hash: "#n=32&strategy=naive" }, async (page) => {
    await assertResponsive(page, async () => {
      await press(page, "End");
      await until(page, () => document.querySelector("#scrubber").valueAsNumber > 1e7);
    });
    await click(page, "Pause");
    const stopped = await position(page);
    await click(page, "Step back");
    assert.equal(await position(page), stopped - 1);
    assert.match(await text(page, "#position"), /\+$/);
    await go(page, "n=7&strategy=naive&step=Infinity");
    await says(page, "#position", /Step 1,784,342 \/ 1,784,342$/);
    assert.deepEqual(await counters(page), figures("7 --strategy naive"));
  }));
