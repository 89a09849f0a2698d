/** @file Runs the `queens` binary, and opens what it writes under watch, in the browser that `BROWSER` names. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

/** @import { Browser, Page, Viewport } from "puppeteer-core" */

export const QUEENS = process.env.QUEENS || fileURLToPath(new URL("../target/debug/queens", import.meta.url));
export const BROWSER = process.env.BROWSER === "firefox" ? "firefox" : "chromium";
const LAUNCHES = {
  // Chromium's own sandbox does not start as root or in most containers. It opens only the pages under test.
  chromium: { names: ["chromium", "chromium-browser", "google-chrome"], browser: "chrome", args: ["--disable-gpu", "--disable-quic", "--no-sandbox"] },
  firefox: { names: ["firefox-esr", "firefox"], browser: "firefox" },
};

export const PHONE = { width: 360, height: 740 };
export const PHONE_ON_ITS_SIDE = { width: 740, height: 360 };
export const DESKTOP = { width: 1280, height: 800 };

/** A folder that lasts as long as the process. */
export const scratch = mkdtempSync(join(tmpdir(), "queens-browser-"));

/** @type {Promise<Browser> | undefined} It starts with the first visit, and serves every test of the process. */
let started;

function launch() {
  const { names, ...options } = LAUNCHES[BROWSER];
  const candidates = names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  const executablePath = candidates.find((path) => existsSync(path));
  assert(executablePath, `none of ${names.join(", ")} is on PATH; install one`);
  return puppeteer.launch({ executablePath, timeout: 120_000, ...options });
}

after(async () => {
  await (await started)?.close();
  rmSync(scratch, { recursive: true });
});

/**
 * What the binary prints. It must succeed.
 * @param {...string} words
 */
export function queens(...words) {
  assert(existsSync(QUEENS), `there is no ${QUEENS}; run \`cargo build\`, or set QUEENS to the binary's path`);
  return execFileSync(QUEENS, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
}

/**
 * Opens a file in a new tab for `drive`. Then fails if the page asked for anything but itself, or logged an error or a
 * warning. Faults that match `expected` are let pass.
 * @param {string} file
 * @param {{hash?: string, viewport?: Viewport, expected?: RegExp}} options
 * @param {(page: Page) => Promise<void>} drive
 */
export async function visit(file, { hash = "", viewport = DESKTOP, expected }, drive) {
  const page = await (await (started ??= launch())).newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => ["error", "warn"].includes(message.type()) && faults.push(message.text()));
  // A worker's script is made by the page, and a frame shows a file beside it.
  const isOwn = (request) => /^(blob|data|about):/.test(request.url()) || (request.isNavigationRequest() && request.url().startsWith("file:"));
  page.on("request", (request) => isOwn(request) || faults.push(`request: ${request.url()}`));
  try {
    await page.setViewport(viewport);
    await page.goto(pathToFileURL(file).href + hash);
    await drive(page);
  } finally {
    await page.evaluate(() => location.protocol === "file:" && localStorage.clear());
    await page.close();
    // A fault explains a failure in `drive` better than that failure does.
    assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
  }
}

/**
 * Fails if the page scrolls sideways.
 * @param {Page} page
 */
export async function assertFitsWidth(page) {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  assert.equal(excess, 0, "pixels wider than the window");
}

/**
 * Fails unless the page is dark on light in light mode, and light on dark in dark mode. Only Chromium can be switched.
 * @param {Page} page
 */
export async function assertFollowsScheme(page) {
  for (const [value, sign] of [["light", 1], ["dark", -1]]) {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    const contrast = await page.evaluate(() => {
      const { backgroundColor, color } = getComputedStyle(document.body);
      const lightness = (rgb) => rgb.match(/[\d.]+/g).slice(0, 3).reduce((sum, channel) => sum + channel / 3, 0);
      return lightness(backgroundColor) - lightness(color);
    });
    assert(sign * contrast > 150, `in ${value} mode the background is lighter than the text by ${contrast} of 255`);
  }
}
