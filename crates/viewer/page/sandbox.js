/**
 * @file Runs a reader's JavaScript, and gathers what it prints.
 *
 * The code runs in a worker, so it has no document and can be ended at any time. A sandboxed frame starts that worker,
 * so it has an origin of its own, and shares no storage or channel with the page or its site. Both inherit the page's
 * content security policy, which allows no request.
 */

import { MOST_BYTES, MOST_MEGABYTES } from "./box.js";

/**
 * @typedef {object} Run
 * @property {string} log
 * @property {string} trouble Why it did not end by itself, or "".
 * @property {number} line The line of the code at which it failed, or 0.
 */

const RUN_SECONDS = 5;

/**
 * The whole of the worker.
 * @param {string} source
 * @param {number} n
 * @param {number} mostCharacters
 */
function runProgram(source, n, mostCharacters) {
  // Lines go one by one at first, so that little is lost if the code then never returns, and later in batches.
  const [PROMPT_LINES, BATCH] = [2000, 500];
  const send = postMessage.bind(self);
  let [waiting, lines, characters] = ["", 0, 0];
  /** @param {...unknown} values */
  const print = (...values) => {
    if (characters > mostCharacters) throw new RangeError("too much output");
    const line = `${values.map((value) => (typeof value === "object" ? JSON.stringify(value) : String(value))).join(" ")}\n`;
    waiting += line;
    characters += line.length;
    if (++lines > PROMPT_LINES && lines % BATCH !== 0) return;
    send({ text: waiting });
    waiting = "";
  };
  /** @type {(error?: string, line?: number) => void} */
  const end = (error, line) => send({ text: waiting, ended: true, error, line });

  // The function opens on the code's first line, so that lines keep their numbers.
  const script = URL.createObjectURL(new Blob([`program = async () => {${source}\n};`], { type: "text/javascript" }));
  const scope = /** @type {{importScripts(url: string): void, program(): Promise<void>}} */ (/** @type {unknown} */ (self));
  Object.assign(scope, { N: n, postMessage: undefined });
  Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print });
  addEventListener("error", (event) => {
    event.preventDefault();
    end(String(event.error ?? event.message).replace(/Failed to execute .*?: /, ""), event.filename === script ? event.lineno : undefined);
  });
  scope.importScripts(script);
  scope.program().then(() => end(), (error) => end(String(error), parseInt(String(error?.stack).split(`${script}:`)[1])));
}

/** The whole of the frame. It is sent a worker's source, and a port to which it passes all that the worker says. */
function hostProgram() {
  onmessage = ({ data, ports: [port] }) => {
    const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
    worker.onmessage = (event) => port.postMessage(event.data);
    worker.onerror = () => port.postMessage({ ended: true, error: "this browser would not start a background thread" });
  };
}

export class Sandbox {
  /** @type {((trouble: string, line?: number) => void) | undefined} */
  #end;

  get isRunning() {
    return this.#end !== undefined;
  }

  /**
   * @param {string} source
   * @param {number} n
   * @returns {Promise<Run>}
   */
  run(source, n) {
    this.stop();
    const program = `(${runProgram})(${JSON.stringify(source)}, ${n}, ${MOST_BYTES});`;
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: `<script>(${hostProgram})()</${"script"}>` });
    frame.sandbox.add("allow-scripts");
    const { port1, port2 } = new MessageChannel();
    let log = "";
    return new Promise((resolve) => {
      let timer = 0;
      const end = (this.#end = (trouble, line = 0) => {
        this.#end = undefined;
        clearTimeout(timer);
        port1.close();
        // A worker ends with the frame that made it.
        frame.remove();
        resolve({ log, trouble, line });
      });
      port1.onmessage = ({ data }) => {
        log += String(data?.text ?? "");
        if (log.length > MOST_BYTES) {
          log = log.slice(0, log.lastIndexOf("\n", MOST_BYTES) + 1);
          end(`It was stopped when it had printed ${MOST_MEGABYTES} MB.`);
        } else if (data?.ended && data.error === undefined) end("");
        else if (data?.ended) {
          // A bracket that is never closed is found only after the last line.
          const line = Math.min(Number(data.line) || 0, source.split("\n").length);
          end(`It failed${line ? ` on line ${line} of the code` : ""}: ${String(data.error).slice(0, 200)}.`, line);
        }
      };
      frame.onload = () => {
        frame.contentWindow?.postMessage(program, "*", [port2]);
        timer = setTimeout(() => end(`It was stopped after ${RUN_SECONDS} seconds.`), RUN_SECONDS * 1000);
      };
      document.body.append(frame);
    });
  }

  stop() {
    this.#end?.("It was stopped.");
  }
}
