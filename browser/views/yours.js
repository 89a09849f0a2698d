/** @file Drives the lesson page's Yours view: a reader's own log, and a reader's own code. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createServer } from "node:http";
import { test } from "node:test";

import { PHONE, QUEENS } from "../harness.js";
import {
  address, assertInSight, assertResponsive, click, copied, count, counters, figures, fill, finish, go, openFile, panel, paste, position, press, read, reload, says, squares, text, texts, trace,
} from "../lesson.js";

const CODE = ".editor textarea";
const source = async (page) => (await read(page, CODE, "value"))[0];

/** Runs this code, or else what is in the editor, and returns the verdict. */
async function run(page, code) {
  if (code !== undefined) await fill(page, CODE, code);
  await click(page, "Run");
  return panel(page, "yours");
}

/** The judge's sentence, from the command line. */
function judged(log, ...words) {
  const { stdout } = spawnSync(QUEENS, ["check", "--log", "--format", "verdict", ...words], { input: log, encoding: "utf8" });
  return JSON.parse(stdout).reason;
}

test("a pasted log plays beside hashset, and stops at its first wrong step with the judge's sentence", () =>
  trace("4", { hash: "#view=yours&own=log" }, async (page) => {
    const log = "Placing queen at (1, 1)\nPlacing queen at (2, 3)\nRemoving queen from (2, 3)\nPlacing queen at (2, 4)\nPlacing queen at (3, 3)\nPlacing queen at (4, 2)\n";
    await click(page, "It must find every solution");
    await paste(page, log);
    const [headline, sentence] = await panel(page, "yours");
    assert.equal(headline, "Wrong for 4 queens");
    assert(sentence.includes(judged(log, "--size", "4").slice(1)), sentence);
    assert.deepEqual([await position(page), await squares(page, ".marked")], [4, ["0,0", "2,2"]]);
    assert.match(await text(page, ".transcript [aria-current]"), /^5Placing queen at \(3, 3\)/);

    await page.select("#beside", "hashset");
    await page.select("#speed", "300");
    await click(page, "Play");
    await says(page, "#position", /Step 62 \/ 62/);
    assert.deepEqual(await texts(page, ".finish"), ["Stopped after 4 steps", "Done in 62 steps"]);
    assert((await text(page, ".lane:first-child .sentence")).includes(sentence));
    await click(page, "Reset");
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
    await reload(page);
    await panel(page, "yours");
    assert.match(await text(page, ".lane:first-child .sentence"), /row 1, column 3\. Backtracked: 1 queen came off first\. This is line 4/);

    await openFile(page, "log.txt", Buffer.from("\uFEFFput 0 1\r\nput 1 3\r\nput 2 0\r\nput 3 2 <b>\r\n", "utf16le"));
    await says(page, "#yours .sentence", /^Right/);
    await finish(page);
    assert.deepEqual([await text(page, ".lane:first-child .sentence strong"), await count(page, "b")], ["Solution 1.", 0]);
    await paste(page, "Homework 3\n");
    assert.equal((await panel(page, "yours"))[0], "Unreadable");
  }));

test("each of our listings is right as it stands, with the command line's nodes", () =>
  trace("4", { hash: "#n=6&strategy=links", viewport: PHONE }, async (page) => {
    await click(page, "Edit and run");
    for (const name of ["links", "forward", "bitmask", "hashset"]) {
      if (name !== "links") await page.select(".editor select", name);
      assert.equal((await run(page))[0], "Right", name);
      await assertInSight(page, "#yours .sentence", "#play", ".lane .board");
      await finish(page);
      const [nodes, , solutions] = figures(`6 --strategy ${name}`);
      assert.deepEqual(await counters(page), [nodes, NaN, solutions]);
    }
  }));

test("each of the three bugs is shown on the board, and can be mended", () =>
  trace("4", { hash: "#view=yours&n=6" }, async (page) => {
    const bugs = [
      ["bug-1", /attack/, "col - board[r] === row - r", "Math.abs(col - board[r]) === row - r"],
      ["bug-2", /never taken back/, "fill(row + 1);\n  }\n  if (last >= 0) {", "fill(row + 1);"],
      ["bug-3", /solution/, "Math.abs(row - col)", "row - col + N"],
    ];
    for (const [name, fault, wrong, mended] of bugs) {
      await page.select(".editor select", name);
      const [headline, sentence] = await run(page);
      assert.deepEqual([headline, await text(page, ".lane .sentence strong")], ["Wrong for 6 queens", "The first wrong step."]);
      assert.match(sentence, fault);
      assert((await count(page, ".lane .marked")) > 0, name);
      await fill(page, CODE, (await source(page)).replace(wrong, mended));
      assert.equal((await panel(page, "yours"))[0], "Changed since it ran");
      assert.equal((await run(page))[0], "Right", name);
    }
  }));

test("edits outlast a reload, another listing and Restore, and a reload runs nothing", () =>
  trace("4", { hash: "#view=yours" }, async (page) => {
    const original = await source(page);
    await page.focus(CODE);
    await press(page, "Control+End");
    await page.keyboard.type("  // mine\nconsole.log(`at ${Math.random()}`.replace(/\\d/g, (d) => 'abcdefghij'[d]));");
    const edited = await source(page);
    assert.match(edited, /mine\n {2}console/);
    await press(page, "Control+Enter");
    assert.equal((await panel(page, "yours"))[0], "Right");
    await page.evaluate(() => document.activeElement.blur());
    await finish(page);
    const played = await text(page, ".transcript");
    await reload(page);
    assert.deepEqual([(await panel(page, "yours"))[0], await source(page), await text(page, ".transcript")], ["Right", edited, played]);
    for (const name of ["bug-1", "hashset"]) await page.select(".editor select", name);
    await click(page, "Restore the original");
    assert.equal(await source(page), original);
    await click(page, "Bring back my edits");
    assert.equal(await source(page), edited);
  }));

test("code in a link waits to be run, and replaces none of the reader's", () =>
  trace("4", { hash: "#view=yours" }, async (page) => {
    const sent = 'console.log("place", 0, 1 + 1); // 100% & <b>é</b> #';
    await fill(page, CODE, sent);
    const link = await copied(page, "#link");
    await fill(page, CODE, "// my own");
    await page.evaluate(() => new MutationObserver(() => (window.ran ||= !!document.querySelector("iframe"))).observe(document.body, { childList: true }));
    await go(page, link.split("#")[1]);
    assert.match((await panel(page, "yours")).join(), /Not run yet,This code came in a link/);
    assert.deepEqual([await source(page), await page.evaluate(() => window.ran ?? false)], [sent, false]);
    assert.doesNotMatch(await address(page), /source/);
    await reload(page);
    assert.deepEqual([(await panel(page, "yours"))[0], await source(page)], ["Not run yet", sent]);
    await run(page);
    assert.match(await text(page, ".transcript"), /place 0 2/);
    await page.select(".editor select", "hashset");
    assert.equal(await source(page), "// my own");
  }));

test("code that fails names its line, and code that runs on or floods is stopped", () =>
  trace("4", { hash: "#view=yours" }, async (page) => {
    assert.match((await run(page, "let a;\nlet b = ;\n")).join(), /Not finished,It failed on line 2 of the code: SyntaxError/);
    assert.match((await run(page, 'console.log("place", 0, 0);\n\nmissing();')).join(), /Not finished,It failed on line 3 of the code: ReferenceError.*No step of its log is wrong/);
    assert.equal(await page.$eval(CODE, (field) => field.value.slice(field.selectionStart, field.selectionEnd)), "missing();");
    assert.match((await run(page, 'for (;;) console.log("x".repeat(9999));')).join(), /Not finished,It was stopped when it had printed 5 MB/);
    await assertResponsive(page, async () => {
      assert.match((await run(page, 'console.log("place", 0, 1); for (;;);')).join(), /Not finished,It was stopped after 5 seconds/);
    });
    assert.deepEqual([await text(page, "#position"), await count(page, "iframe")], ["Step 0 / 1", 0]);
    await click(page, "Run");
    await click(page, "Stop");
    assert.match((await panel(page, "yours")).join(), /Not finished,It was stopped\./);
  }));

test("code reaches neither the page, nor its storage, nor the network", async () => {
  const requests = [];
  const server = createServer((request, response) => response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(requests.push(request.url) && ""));
  server.on("upgrade", (request, socket) => socket.destroy(void requests.push(request.url)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const host = `127.0.0.1:${server.address().port}`;
  const attempts = {
    document: "document.title",
    parent: "parent.location",
    storage: "localStorage.length",
    database: 'indexedDB.open("any")',
    fetch: `fetch("http://${host}/fetch", { mode: "no-cors" })`,
    request: `{ const request = new XMLHttpRequest(); request.open("GET", "http://${host}/request", false); request.send(); }`,
    script: `importScripts("http://${host}/script")`,
    module: `import("http://${host}/module")`,
    socket: `new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${host}/socket"), { onopen, onerror }))`,
  };
  const code = Object.entries(attempts).map(([name, attempt]) => `try { await (async () => ${attempt})(); reached.push("${name}"); } catch {}`);
  try {
    await trace("4", { hash: "#view=yours", expected: new RegExp(`${host}|Content.Security.Policy`) }, async (page) => {
      await page.evaluate(() => (new BroadcastChannel("any").onmessage = () => (window.heard = true)));
      await run(page, `const reached = [];\n${code.join("\n")}
        try { new BroadcastChannel("any").postMessage("hello"); } catch {}
        console.log("origin", self.origin, "reached", reached);`);
      assert.equal(await text(page, ".transcript li:first-child code"), "origin null reached []");
      assert.equal(await page.evaluate(() => window.heard ?? false), false);
      assert.deepEqual(requests, []);
      // The same browser does reach the server when nothing forbids it.
      const other = await page.browser().newPage();
      await other.goto(`http://${host}/allowed`);
      await other.close();
      assert(requests.includes("/allowed"));
    });
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
