/** @file Opens the page that `queens report` writes, and prints it. Poppler's programs read the PDF. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { DESKTOP, PHONE, assertFitsWidth, assertFollowsScheme, queens, scratch, visit } from "./harness.js";
import { texts } from "./lesson.js";

const PEER = "<b>mine</b> & co";
/** It is right up to n = 5, crashes at 7, and otherwise prints a wrong count. */
const PEER_COMMAND = "case {n} in 1) echo 1;; 2|3) echo 0;; 4) echo 2;; 5) echo 10;; 7) echo oops >&2; exit 3;; *) echo 7;; esac";
const folder = join(scratch, "report");
/** Away from the rest of the report, which it must not need. */
const file = join(scratch, "alone.html");
/** The recorded run, whose tables are as wide as a default run's are. */
const recorded = join(scratch, "recorded", "index.html");

before(() => {
  queens("report", "--out", folder, "--max-n", "8", "--budget", "0.2", "--threads", "2", "--peer", `${PEER}=${PEER_COMMAND}`);
  copyFileSync(join(folder, "index.html"), file);
  queens("report", "--from", fileURLToPath(new URL("../reports/recorded", import.meta.url)), "--out", join(scratch, "recorded"));
});

/** The texts of the cells in each row of the section or the table that has this name. */
const rowsOf = async (page, name) =>
  (await page.$(`::-p-aria([name="${name.replaceAll('"', '\\"')}"][role="region"])`)).$$eval("tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText)));

for (const viewport of [DESKTOP, PHONE]) {
  test(`the report shows every plot, whole and named, in a window ${viewport.width} pixels wide`, () =>
    visit(file, { viewport }, async (page) => {
      await assertFitsWidth(page);
      const written = readdirSync(folder).filter((name) => name.endsWith(".svg"));
      for (const name of ["time.svg", "nodes.svg", "depth.svg", "first-nodes.svg"]) assert(written.includes(name), name);
      const plots = await page.$$("figure [role=img]");
      assert.equal(plots.length, written.length);
      for (const plot of plots) {
        assert.match((await page.accessibility.snapshot({ root: plot, interestingOnly: false })).name, /\w/);
        const { x, width, height } = await plot.boundingBox();
        assert(width > 280 && height > 60 && x >= 0 && x + width <= viewport.width, `${width} × ${height} at ${x}`);
        assert(await plot.$("path"));
      }
    }));
}

test("a wrong peer is named as text, marked in the table, the legend and the findings, and its output is shown", () =>
  visit(file, {}, async (page) => {
    const marked = `${PEER} (wrong)`;
    const row = (await rowsOf(page, "Complexity")).find(([name]) => name.includes(marked));
    assert.deepEqual(row.slice(-2), ["wrong", "wrong"]);
    const legend = await page.$eval(".legend", (first) => [...first.querySelectorAll("text")].map((name) => name.textContent));
    for (const name of ["naive", "hashset", "bitmask", marked]) assert(legend.includes(name), name);
    assert.equal((await texts(page, "li")).filter((finding) => finding.includes(`The peer ${marked} takes`)).length, 1);
    const printed = (await rowsOf(page, `What ${PEER} printed`)).map((cells) => cells.join(" "));
    assert.match(printed[1], /^6\s+4\s+exit status: 0\s.*"7"\s+nothing$/s);
    assert.match(printed[2], /^7\s+40\s+exit status: 3\s.*nothing\s+"oops"$/s);
    assert.equal(await page.$("b"), null);
  }));

test("the contents lead to every section", () =>
  visit(recorded, {}, async (page) => {
    const links = "nav[aria-label=Contents] a";
    assert.deepEqual(await texts(page, links), await texts(page, "h2"));
    for (const link of await page.$$(links)) {
      await link.click();
      assert.deepEqual(await texts(page, ":target"), [await link.evaluate(({ textContent }) => textContent)]);
    }
  }));

test("the report follows light and dark mode", () => visit(file, {}, assertFollowsScheme));

const POINTERS = [["hover", DESKTOP], ["focus", DESKTOP], ["tap", { ...PHONE, hasTouch: true, isMobile: true }]];
for (const [action, viewport] of POINTERS) {
  test(`exact values show on ${action}, inside their plot`, () =>
    visit(recorded, { viewport }, async (page) => {
      const shown = () => page.$$eval(".panel", (all) => all.filter((panel) => getComputedStyle(panel).display !== "none").map((panel) => panel.textContent));
      const point = (reading) => (action === "focus" ? reading.evaluate((element) => element.focus()) : reading[action]());
      assert.deepEqual(await shown(), []);
      for (const plot of await page.$$(".queens-plot")) {
        const readings = await plot.$$("[role=note]");
        for (const reading of [readings[0], readings.at(-1)]) {
          await point(reading);
          assert.equal((await shown()).length, 1);
          const [inner, outer] = [await (await reading.$(".panel")).boundingBox(), await plot.boundingBox()];
          assert(inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width, "sideways");
          assert(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height, "up and down");
        }
      }
      await point(await page.$("[role=note][aria-label^='depth 5.']"));
      assert.match(String(await shown()), /^depth 5naive: [\d,]+hashset: ([\d,]+)bitmask: \1[a-z]/);
    }));
}

// A4 is the narrower, and the recorded run is the wider. Letter is the shorter, and the run with a peer is the taller.
for (const [format, which, path] of [["A4", "the recorded run", recorded], ["Letter", "a run with a peer", file]]) {
  test(`${which} prints on ${format} with its whole complexity table on the first page, in light colours`, () =>
    visit(path, {}, async (page) => {
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
      const pdf = join(scratch, "printed.pdf");
      const tables = await page.$$eval("table", (all) =>
        all.map((table) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent))));
      await page.pdf({ path: pdf, format, printBackground: true });

      // In the order of drawing, a row's cells follow one another however they wrap. What is clipped is not drawn.
      const bare = (text) => text.normalize("NFKC").replace(/\s/g, "");
      const pages = execFileSync("pdftotext", ["-raw", pdf, "-"], { encoding: "utf8" }).split("\f").map(bare);
      assert.equal(tables[0][0].length, 10);
      for (const row of tables[0]) assert(pages[0].includes(bare(row.join(""))), `${row} in ${pages[0]}`);
      for (const row of tables.flat()) assert(pages.some((text) => text.includes(bare(row.join("")))), String(row));

      const pixels = execFileSync("pdftoppm", ["-gray", "-r", "60", "-singlefile", pdf]);
      const share = (isCounted) => pixels.filter(isCounted).length / pixels.length;
      assert(share((grey) => grey > 220) > 0.8 && share((grey) => grey < 128) > 0.002, "dark ink on light paper");
    }));
}
