/** @file Drives the lesson page's Measure view. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, copied, figures, read, reload, says, text, texts, trace, until } from "../lesson.js";

const table = (page) => texts(page, "#measure tbody tr");

test("the table has the command line's nodes and a time beside each, and is copied with its growth", () =>
  trace("4", { hash: "#view=measure" }, async (page) => {
    const strategies = ["naive", "split"];
    for (const name of ["hashset", "bitmask", "symmetry", "split"]) {
      const [isTicked] = await read(page, `#measure [value=${name}]`, "checked");
      if (isTicked !== strategies.includes(name)) await click(page, name);
    }
    await page.select("#limit", "0.1");
    await page.click("#run");
    await says(page, ".status", /Done/);

    const [headings, ...rows] = (await copied(page, "#spreadsheet")).split("\n").slice(0, -1).map((line) => line.split("\t"));
    const [growth, theory] = rows.splice(-2);
    assert.deepEqual(headings, ["n", "solutions", ...strategies.flatMap((name) => [`${name} nodes`, `${name} seconds`])]);
    strategies.forEach((name, index) => {
      const filled = rows.filter((row) => row[2 + 2 * index] !== "");
      for (const row of [filled[0], filled[Math.min(filled.length - 1, 5)]]) {
        const [nodes, , solutions] = figures(`${row[0]} --strategy ${name}`);
        assert.deepEqual([row[1], row[2 + 2 * index]].map(Number), [solutions, nodes], name);
        assert(Number(row[3 + 2 * index]) > 0);
      }
    });
    assert.deepEqual([growth, theory].map(String), [await text(page, "tfoot tr:first-child > *"), await text(page, "tfoot tr:last-child > *")].map((row) => row.replaceAll("× ", "")));
    assert(Number(growth[2]) > 10, "naive's nodes grow more than tenfold");
    assert.match(await copied(page, "#markdown"), /^\| n \| solutions \| naive nodes .*\n\| --: .*\n\| 4 \| 2 \| 340 \| [\d.]+ [nµm]?s \|[^]*\| growth /);
    assert.deepEqual(await texts(page, ".chart g text"), strategies);
  }));

test("the table outlasts Stop twice, a tick, another piece and a reload, and can be brought back", () =>
  trace("4", { hash: "#view=measure&piece=rook" }, async (page) => {
    assert((await read(page, "#measure :disabled", "value")).includes("split"));
    await page.select("#limit", "10");
    await page.click("#run");
    await until(page, () => document.querySelector("#measure tbody").textContent.includes("5120"));
    await page.click("#stop", { count: 2 });
    assert.equal(await text(page, ".status"), "Stopped.");
    const measured = await table(page);
    assert.match(measured[0], /^424340/);

    await click(page, "hashset");
    assert.match((await table(page))[0], /^424340/);
    await click(page, "hashset");
    for (const piece of ["queen", "rook"]) await page.select("#piece", piece);
    await reload(page);
    await click(page, "Start afresh");
    assert.equal((await table(page))[0], "4");
    await click(page, "Bring the table back");
    assert.deepEqual(await table(page), measured);
  }));
