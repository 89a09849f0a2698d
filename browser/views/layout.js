/** @file What is in sight on each screen, and where the keyboard goes. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { BROWSER, DESKTOP, PHONE, PHONE_ON_ITS_SIDE, assertFitsWidth, assertFollowsScheme, visit } from "../harness.js";
import { appears, assertInSight, click, go, panel, position, press, read, started, text, trace } from "../lesson.js";

const VIEWS = ["watch", "try", "yours", "check", "measure"];
const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel || document.activeElement.tagName);

test("on a desk, a phone and a phone on its side, every view fits, and the first screen has its boards and their controls", () =>
  visit(fileURLToPath(new URL("../../reports/lesson.html", import.meta.url)), {}, async (page) => {
    await started(page);
    for (const viewport of [DESKTOP, PHONE, PHONE_ON_ITS_SIDE]) {
      await page.setViewport(viewport);
      const screens = [
        ["n=8&strategy=hashset&step=40", ".lane .board", "#play", "#beside", "#watch .sentence"],
        ["n=9&strategy=forward&beside=bitmask&step=70", ".lane .board", "#play", "#beside", "#watch .sentence strong"],
        ["n=32&strategy=links&beside=repair&step=50&given=0,0"],
        ["view=try&n=9", "#try .board", "#hint"],
        ["view=yours", "#start"],
        ["view=check", "#example"],
        ["view=measure", "#run"],
      ];
      for (const [hash, ...inSight] of screens) {
        await go(page, hash);
        await assertFitsWidth(page);
        await assertInSight(page, ...inSight);
        assert(await page.evaluate(() => [...document.querySelectorAll(".card")].every((card) => card.scrollWidth <= card.clientWidth)), hash);
      }
    }
  }));

test("picking a solution or a branch brings the board into sight", () =>
  trace("4", {}, async (page) => {
    for (const viewport of [DESKTOP, PHONE, PHONE_ON_ITS_SIDE]) {
      await page.setViewport(viewport);
      for (const [picked, step] of [[".gallery button", 27], [".tree g:nth-last-child(2) circle", 1]]) {
        await go(page, "n=4&strategy=hashset&step=62");
        await appears(page, picked);
        await page.evaluate(() => scrollTo(0, 1e4));
        await page.click(picked);
        assert.equal(await position(page), step);
        await assertInSight(page, ".lane .board", "#watch .sentence");
      }
    }
  }));

test("in each view, Tab reaches every control once, in sight and with a name", () =>
  trace("4", { viewport: PHONE }, async (page) => {
    for (const view of VIEWS) {
      await go(page, `view=${view}&n=5&strategy=bitmask&step=50`);
      const controls = await page.evaluate(() => {
        const isStop = (control) => control.tabIndex >= 0 && !control.disabled && control.checkVisibility() && (control.type !== "radio" || control.checked);
        window.controls = [...document.querySelectorAll("main :is(button, select, input, textarea, summary, [tabindex])")].filter(isStop);
        document.querySelector("#link").focus();
        return window.controls.length;
      });
      for (let stop = 0; stop < controls; stop++) {
        await press(page, "Tab");
        const fault = await page.evaluate((stop) => {
          const control = document.activeElement;
          const { top, bottom, left, width } = control.getBoundingClientRect();
          const middle = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
          if (control !== window.controls[stop]) return `${control.outerHTML.slice(0, 99)} is out of turn`;
          if (!control.contains(document.elementFromPoint(left + width / 2, middle))) return `${control.outerHTML.slice(0, 99)} is out of sight`;
          return (control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent).trim() ? "" : `${control.outerHTML} has no name`;
        }, stop);
        assert.equal(fault, "", view);
      }
    }
  }));

test("Space plays after a click, but presses a button that Tab has reached, and a field or a menu keeps its keys", () =>
  trace("4", { hash: "#strategy=hashset" }, async (page) => {
    await page.select("#speed", "1");
    for (const name of ["Step forward", "bitmask", "Watch"]) {
      await click(page, name);
      await press(page, "Space");
      assert.equal(await text(page, "#play"), "Pause", name);
      await press(page, "Space");
      assert.equal(await text(page, "#play"), "Play", name);
    }
    await click(page, "Reset");
    await press(page, "Tab", "Tab", "Tab", "Space", "Space");
    assert.deepEqual([await focused(page), await position(page), await text(page, "#play")], ["forward", 2, "Play"]);
    await page.focus("#beside");
    await press(page, "End");
    assert.deepEqual([await read(page, "#beside", "value"), await position(page)], [["repair"], 0]);

    await go(page, "view=yours&own=log");
    await panel(page, "yours");
    await page.type("#yours .box textarea", "p n");
    assert.deepEqual([await read(page, "#yours .box textarea", "value"), await text(page, "#play")], [["p n"], "Play"]);
  }));

test("the focus is never lost with a control that goes away", () =>
  trace("4", { hash: "#n=5&strategy=bitmask&given=0,0&step=Infinity" }, async (page) => {
    const enter = async (selector) => {
      await page.focus(selector);
      await press(page, "Enter");
      return focused(page);
    };
    await page.focus(".gallery [tabindex='0']");
    await press(page, "ArrowLeft");
    assert.match(await focused(page), /^Solution 1,/);
    await press(page, "Enter");
    assert.deepEqual([await focused(page), await text(page, "#watch .sentence strong")], ["play", "Solution 1."]);
    assert.match(await enter("#edit"), /^Row 0, column 0/);
    assert.equal(await enter(".watchers button:nth-child(2)"), "play");
    assert.equal(await enter("#empty"), "play");
    assert.equal(await enter(".code .edit"), "Your JavaScript");
  }));

if (BROWSER === "chromium") test("it follows light and dark mode", () => trace("4", {}, assertFollowsScheme));
