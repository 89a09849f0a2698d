/** @file Drives the lesson page's Check view. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { QUEENS, queens } from "../harness.js";
import { click, count, fill, go, openFile, panel, paste, read, reload, says, squares, text, texts, trace } from "../lesson.js";

const CHECK = { hash: "#view=check" };
const SAMPLES = fileURLToPath(new URL("../../crates/cli/tests/boards", import.meta.url));
const SOLUTION = "1 3 0 2\n";
const inBox = async (page) => (await read(page, "#check textarea", "value"))[0];
const colour = (page) => page.$eval("#check .sentence", ({ dataset }) => dataset.kind);

/** Fails unless the page says what `queens check WORDS` does, is green only if that is right, and names no flag. */
async function assertAgrees(page, words, input) {
  const { stdout } = spawnSync(QUEENS, ["check", "--format", "verdict", ...words.split(" ").filter(Boolean)], { input, encoding: "utf8" });
  const { verdict, reason } = JSON.parse(stdout);
  const [headline, sentence] = await panel(page, "check");
  assert.deepEqual([headline.toLowerCase(), (await colour(page)) === "solution"], [verdict, verdict === "right"], `${words}: ${input}`);
  assert(sentence.includes(reason.slice(1).split(";")[0]), `${sentence} is not ${reason}`);
  assert.doesNotMatch((await read(page, "#check", "innerText"))[0], /\s--[a-z]/);
  return verdict;
}

test("green means right: an empty, a partial or a repeated board is not, with a position or without", () =>
  trace("4", CHECK, async (page) => {
    const answers = [[SOLUTION, "right"], ["....\n".repeat(4), "wrong"], [".Q..\n...Q\n....\n....\n", "wrong"], [SOLUTION.repeat(2), "wrong"]];
    for (const [hash, words] of [["n=4", ""], ["n=4&placed=0,1", "--size 4 --given 0,1"]]) {
      await go(page, `view=check&${hash}`);
      for (const [answer, expected] of answers) {
        await paste(page, answer);
        assert.equal(await assertAgrees(page, words, answer), expected);
      }
    }
  }));

test("a verdict goes with its text, when the next file is refused or the box is emptied", () =>
  trace("4", CHECK, async (page) => {
    await paste(page, SOLUTION);
    const refusals = [["large.txt", Buffer.alloc(5e6 + 1), /large.txt is over this page's limit of 5 MB/], ["empty.txt", "", /empty.txt is empty/]];
    for (const [name, content, refusal] of refusals) {
      await says(page, "#check .sentence", /^Right/);
      await openFile(page, name, content);
      await says(page, "#check .sentence", refusal);
      await click(page, "Only the last board counts");
      assert.deepEqual([(await panel(page, "check"))[0], await colour(page), await inBox(page), await read(page, ".report", "hidden")], ["Not checked", "skip", "", [true]]);
      await click(page, "Bring back my text");
    }
    await says(page, "#check .sentence", /^Right/);
    const atOnce = await page.$eval("#check textarea", (box) => {
      Object.assign(box, { value: "0 1 2 3" }).dispatchEvent(new Event("input"));
      return document.querySelector("#check .sentence").dataset.kind;
    });
    assert.equal(atOnce, "busy");
    await click(page, "Clear");
    assert.equal((await panel(page, "check"))[0], "Nothing to check yet");
  }));

test("a bare count is judged for the title's size, and the boxes mean what the flags do", () =>
  trace("4", CHECK, async (page) => {
    const cases = [
      ["n=8", "--size 8", "92\n"],
      ["n=8", "--size 8", "91\n"],
      ["n=3", "--size 3", "No solution\n"],
      ["n=5", "", SOLUTION],
      ["n=5&check=size", "--size 5", SOLUTION],
      ["n=4&check=last", "--last", `0 1 2 3\n${SOLUTION}`],
      ["n=4&check=counts", "--counts", "4 2\n5 10\n6 5\n"],
      ["n=4&given=0,2", "--size 4 --given 0,2", SOLUTION],
      ["n=3&piece=rook", "--piece rook", "0 1 2\n"],
    ];
    for (const [hash, words, answer] of cases) {
      await go(page, `view=check&${hash}`);
      await paste(page, answer);
      await assertAgrees(page, words, answer);
    }
  }));

test("an answer that is misread names the page's own controls, which mend it", () =>
  trace("4", { hash: "#view=check&n=8" }, async (page) => {
    await paste(page, "Lösungen: 92\n");
    assert.equal(await assertAgrees(page, "--size 8", "Lösungen: 92\n"), "unreadable");
    assert.match(await text(page, "#check .sentence"), /with “A pattern for the count”/);
    assert.deepEqual(await read(page, "details", "open"), [true]);
    await fill(page, "#pattern", ": (");
    assert.match((await panel(page, "check")).join(), /Not checked,“A pattern for the count” cannot be used/);
    await fill(page, "#pattern", ": (\\d+)");
    assert.equal((await panel(page, "check"))[0], "Right");

    const grid = "tried 0 0 1 1\nz y y z\ny z z y\nz y y z\ny z z y\n";
    for (const [field, value] of [["#pattern", ""], ["#symbol", "z"], ["#skip", "tried"]]) await fill(page, field, value);
    await paste(page, grid);
    await assertAgrees(page, "--skip tried --queen z", grid);
    assert.deepEqual(await squares(page, "use.fighting"), ["0,0", "0,3", "1,1", "1,2", "2,0", "2,3", "3,1", "3,2"]);
  }));

test("the example is for the board on show, draws what is wrong and missing, and loses no text", () =>
  trace("4", { hash: "#view=check&n=6&check=all" }, async (page) => {
    await paste(page, "my own");
    await click(page, "Show an example");
    await says(page, "#check .sentence", /^Wrong/);
    await assertAgrees(page, "--all", await inBox(page));
    assert.deepEqual([await count(page, ".wrong li"), await count(page, ".missing .standing")], [1, 6]);
    assert((await squares(page, "use.fighting")).length >= 2);
    await click(page, "Clear");
    await click(page, "Bring back my text");
    await reload(page);
    assert.equal(await inBox(page), "my own");
  }));

test("files as people save them get the command line's verdict", () =>
  trace("4", { hash: "#view=check&n=6&check=all" }, async (page) => {
    for (const folder of ["all-six", "not-all"]) {
      for (const name of readdirSync(join(SAMPLES, folder))) {
        const content = readFileSync(join(SAMPLES, folder, name));
        await page.$eval("#check .wipe", (button) => button.click());
        await openFile(page, name, content);
        await says(page, "#check .sentence", /^(Right|Wrong|Unreadable)/);
        await assertAgrees(page, "--all", content);
      }
    }
  }));

test("pasted text stays text, a long paste is checked out of sight, and one past 5 MB is refused", () =>
  trace("4", { hash: "#view=check&n=10&check=size+all" }, async (page) => {
    const elements = await count(page, "img, script, b");
    await paste(page, '<img src=x onerror="window.ran=1"><script>window.ran=1</script>\n.Q..\n..<b>Q\nQ...\n..Q.\n');
    await panel(page, "check");
    assert.deepEqual([await count(page, "img, script, b"), await page.evaluate(() => window.ran ?? false)], [elements, false]);
    await paste(page, queens("solve", "10"));
    assert.deepEqual([(await panel(page, "check"))[0], await inBox(page)], ["Right", ""]);
    assert.match(String(await texts(page, "#check .remark")), /too many to show/);
    await paste(page, SOLUTION, 1e6);
    assert.match((await panel(page, "check")).join(), /Not checked,The paste is over this page's limit of 5 MB/);
  }));
