/** @file Holds every sentence of many small searches against its board. It runs the page's own modules, with no browser. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { Engine } from "../crates/viewer/page/engine.js";
import { narrate } from "../crates/viewer/page/narration.js";
import { Search } from "../crates/viewer/page/search.js";
import { json } from "./lesson.js";
import { SENTENCES, assertTrue, moments } from "./truth.js";

const BOARDS = [
  ..."0 1 2 3 4 5 6 7".split(" "),
  "4 --piece rook",
  "5 --surface torus",
  "7 --surface torus --given 3,0",
  "4 --piece amazon",
  "7 --piece amazon --blocked 1,3",
  "6 --piece amazon --surface torus",
  "5 --piece rook --given 2,2 --blocked 0,0",
  "8 --given b4 --given d5",
  "7 --given 6,2 --blocked 0,0 --blocked 3,4",
  "6 --blocked 0,1 --blocked 1,3 --blocked 2,2 --blocked 5,0",
  "6 --given 0,0",
  "5 --given 0,0 --given 3,3",
  "4 --given 1,1",
  "4 --blocked 2,0 --blocked 2,1 --blocked 2,2 --blocked 2,3",
  "4 --blocked 0,2 --blocked 1,2 --blocked 2,2 --blocked 3,2",
];

test("every sentence of every strategy is true of its board, and each that can be said is", async () => {
  const engine = await Engine.start(gunzipSync(readFileSync(new URL("../crates/viewer/page/engine.wasm.gz", import.meta.url))));
  const met = new Set();
  for (const about of engine.ask({ about: {} }).strategies.filter(({ steps }) => steps)) {
    for (const board of BOARDS.filter((words) => about.rooks || !/rook|amazon|torus/.test(words))) {
      // These have thousands of steps that are much alike.
      if ((about.name === "naive" && /^(5$|[67])/.test(board)) || (about.name === "hashset" && board === "7")) continue;
      const trace = json(`trace ${board} --strategy ${about.name} --seed 1`);
      const { n, piece, surface, given = [], blocked = [] } = trace;
      const search = new Search(engine, 0, about, { n, piece, surface, given, blocked }, 1);
      while (!search.known.ended) search.survey();
      const all = moments(trace);
      assert.equal(search.known.steps, all.length - 1);
      // A step of `repair` is found by running it from the start, so a long one is sampled at both ends.
      for (const [number, moment] of [...all.entries()].filter(([number]) => about.counts || number < 300 || number > all.length - 3)) {
        const text = narrate(search, search.at(number)).join(" ");
        for (const pattern of assertTrue(text, moment, `${about.name} ${board}, step ${number}`)) met.add(pattern);
      }
    }
  }
  assert.deepEqual(SENTENCES.map(([pattern]) => pattern).filter((pattern) => !met.has(pattern)), []);
});
