/** @file Runs each listing as the page shows it, and compares its steps with the solver's. It needs python3 and rustc. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { scratch } from "./harness.js";
import { STRATEGIES, copied, go, json, trace } from "./lesson.js";

/** @typedef {{text: string, tags: string[]}} Line */

/** @type {(name: string, text: string) => string} */
function saved(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}
/** @type {(program: string, ...words: string[]) => string} */
const output = (program, ...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe", timeout: 120_000 });

/**
 * For each language: a statement that prints a step, a `choice` that takes the given picks in turn and fails on one
 * that is not offered, and how to run some programs.
 */
const LANGUAGES = {
  python: {
    print: (event, square) => `print("${event}"${square ? ", row, col" : ""})`,
    before: (statement, jump) => `${statement}; ${jump}`,
    choice: (picks) => `picks = iter([${picks}]); choice = lambda a: a[a.index(next(picks))]`,
    run: (programs) => programs.map((program) => output("python3", saved("listing.py", program))),
  },
  javascript: {
    print: (event, square) => `console.log("${event}"${square ? ", row, col" : ""});`,
    before: (statement, jump) => `{ ${statement} ${jump} }`,
    choice: (picks) => `const picks = [${picks}]; const choice = (a) => a[a.indexOf(picks.shift())].valueOf();`,
    run: (programs) => programs.map((program) => output(process.execPath, saved("listing.mjs", program))),
  },
  rust: {
    print: (event, square) => `println!("${event}${square ? " {row} {col}" : ""}");`,
    before: (statement, jump) => `${statement} ${jump}`,
    choice: (picks) => `fn choice(list: Vec<usize>) -> usize {
      static NEXT: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
      let pick = [${picks}][NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)];
      assert!(list.contains(&pick));
      pick
    }`,
    // A module each in one program, because the compiler is slow to start.
    run(programs) {
      const modules = programs.map((program, index) => `mod m${index} {\n${program}\npub fn run() { main() } }\n`);
      const calls = programs.map((_, index) => `m${index}::run(); println!("next");`);
      const source = saved("listing.rs", `${modules.join("")}fn main() { ${calls.join(" ")} }`);
      output("rustc", "--edition=2024", "-Dwarnings", "-o", join(scratch, "listing"), source);
      return output(join(scratch, "listing")).split("next\n").slice(0, -1);
    },
  },
};

const ON_A_SQUARE = ["place", "skip", "remove", "move"];
const EVENT = /^(place|skip|remove|move|solution|reject|choose|restart)\b/;

/**
 * The listing, with a print wherever the page would mark it as running. The print follows the marked lines, unless
 * they jump away or recurse.
 * @param {Line[]} lines
 * @param {typeof LANGUAGES.python} language
 * @param {number[]} picks
 */
function instrumented(lines, { print, before, choice }, picks) {
  const eventOf = (line) => line?.tags.map((tag) => EVENT.exec(tag)?.[1]).find(Boolean);
  const runs = [];
  for (const line of lines) {
    const last = runs.at(-1)?.at(-1);
    if (eventOf(line) && eventOf(line) === eventOf(last) && !/continue|return/.test(last.text)) runs.at(-1).push(line);
    else if (!line.tags.includes("random")) runs.push([line]);
  }
  const program = runs.flatMap((run) => {
    const [event, texts] = [eventOf(run[0]), run.map(({ text }) => text)];
    if (!event) return texts;
    const statement = print(event, ON_A_SQUARE.includes(event));
    const jump = /(continue|return[^;]*);?/;
    if (jump.test(texts.at(-1))) return [...texts.slice(0, -1), texts.at(-1).replace(jump, (text) => before(statement, text))];
    const call = texts.findIndex((text) => text.trimStart().startsWith("fill("));
    return texts.toSpliced(call < 0 ? texts.length : call, 0, texts[0].replace(/\S.*/, statement));
  });
  return [...(picks.length > 0 ? [choice(picks)] : []), ...program].join("\n");
}

/** Whether a board is a solution, by the rule alone. */
const isPeaceful = (board) => board.every((a, upper) => board.every((b, lower) => lower <= upper || ![0, lower - upper].includes(Math.abs(a - b))));

/** The first seed with which `repair` has to start again, so that every line of its listing runs. */
let seed = 0;
while (!json(`trace 6 --strategy repair --seed ${seed}`).steps.some(({ event }) => event === "restart")) assert(++seed < 100);

/** Each has the page's address and the command line's words. */
function cases(strategy) {
  const n = strategy === "naive" ? 4 : 6;
  const variants = STRATEGIES.indexOf(strategy) < 3 ? [["n=3&piece=rook", "3 --piece rook"], ["n=5&surface=torus", "5 --surface torus"]] : [];
  // On a board with no solution, `repair` uses up its layouts.
  const hopeless = strategy === "repair" ? [["n=2", "2"]] : [];
  return [[`n=${n}&seed=${seed}`, `${n} --seed ${seed}`], ["n=5&given=3,1&blocked=0,0+2,4", "5 --given 3,1 --blocked 0,0 --blocked 2,4"], ...variants, ...hopeless];
}

for (const [name, language] of Object.entries(LANGUAGES)) {
  test(`each ${name} listing takes the solver's steps, and prints its solutions`, () =>
    trace("4", {}, async (page) => {
      const [programs, checks] = [[], []];
      for (const strategy of STRATEGIES) {
        for (const [address, words] of cases(strategy)) {
          await go(page, `${address}&strategy=${strategy}&code=${name}`);
          const lines = await page.$$eval(".listing li", (all) => all.map((line) => ({ text: line.textContent, tags: line.dataset.tags.split(" ") })));
          const text = lines.map((line) => `${line.text}\n`).join("");
          assert.equal(await copied(page, ".code .copy"), text);
          assert.doesNotMatch(text, /(#|\/\/):/);

          const { steps } = json(`trace ${words} --strategy ${strategy}`);
          const isRandom = strategy === "repair";
          const picks = isRandom ? steps.flatMap(({ event, row, col }) => ({ place: [col], move: [row, col] })[event] ?? []) : [];
          const solutions = steps.filter(({ event }) => event === "solution").map(({ columns }) => columns);
          assert(solutions.length > 0 || words === "2", `${strategy} ${words} has no solution`);
          programs.push(instrumented(lines, language, picks), text);
          checks.push((traced, plain) => {
            const expected = steps.map(({ event, row, col }) => (ON_A_SQUARE.includes(event) ? `${event} ${row} ${col}` : event));
            assert.deepEqual(traced.trimEnd().split("\n").slice(0, -1), expected, `${strategy} ${words}`);
            if (solutions.length === 0) assert.match(plain, /^(None|null|gave up)$/m);
            else if (isRandom) assert(isPeaceful(JSON.parse(plain)), plain);
            else assert.deepEqual(JSON.parse(plain), solutions, `${strategy} ${words}`);
          });
        }
      }
      const outputs = language.run(programs);
      checks.forEach((check, index) => check(outputs[2 * index], outputs[2 * index + 1]));
    }));
}
