/** @file Opens the page that `queens report` writes. */

import assert from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { DESKTOP, PHONE, assertFitsWidth, assertFollowsScheme, queens, scratch, visit } from "./harness.js";

const PEER = "<b>mine</b> & co";
const folder = join(scratch, "report");
/** Away from the rest of the report, which it must not need. */
const file = join(scratch, "alone.html");

before(() => {
  const peer = `${PEER}=echo 1 0 2 10 4 40 92`;
  queens("report", "--out", folder, "--max-n", "8", "--budget", "0.05", "--peer", peer);
  copyFileSync(join(folder, "index.html"), file);
});

for (const viewport of [DESKTOP, PHONE]) {
  test(`the report shows every plot, whole and named, in a window ${viewport.width} pixels wide`, () =>
    visit(file, { viewport }, async (page) => {
      await assertFitsWidth(page);
      const written = readdirSync(folder).filter((name) => name.endsWith(".svg"));
      for (const name of ["time.svg", "nodes.svg", "depth.svg"]) assert(written.includes(name), name);
      const plots = await page.getByRole("figure").getByRole("img", { name: /\w/ }).all();
      assert.equal(plots.length, written.length);
      for (const plot of plots) {
        const { x, width, height } = await plot.boundingBox();
        assert(width > 280 && height > 200 && x >= 0 && x + width <= viewport.width, `${width} × ${height} at ${x}`);
        assert((await plot.locator("path, rect").count()) > 0);
      }
    }));
}

test("the report names each strategy and the peer, as text, in its tables and its first plot", () =>
  visit(file, {}, async (page) => {
    const tables = (await page.getByRole("table").allInnerTexts()).join();
    const plot = await page.getByRole("figure").first().textContent();
    for (const name of ["naive", "hashset", "bitmask", PEER]) assert(tables.includes(name) && plot.includes(name), name);
    assert.equal(await page.locator("b").count(), 0);
  }));

test("the report follows light and dark mode", () => visit(file, {}, assertFollowsScheme));
