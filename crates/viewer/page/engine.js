/** @file Talks to the WebAssembly module, which holds every search and the checker. `engine/src/lib.rs` answers. */

/**
 * A row and a column. More may follow them.
 * @typedef {[number, number, ...unknown[]]} Square
 */

/** @typedef {{n: number, piece: string, surface: string, given: Square[], blocked: Square[]}} Position */

/**
 * What a strategy says of itself.
 * @typedef {object} About
 * @property {string} name
 * @property {string} idea
 * @property {string} time
 * @property {string} space
 * @property {boolean} steps
 * @property {boolean} counts
 * @property {boolean} rooks
 * @property {boolean} amazons
 * @property {boolean} plane
 * @property {boolean} torus
 * @property {boolean} puzzles
 * @property {boolean} inOrder
 */

/** One instance of the module. Its source is also sent to workers, so it names nothing else in this file. */
export class Engine {
  /** @param {Uint8Array<ArrayBuffer>} code */
  static async start(code) {
    return new Engine((await WebAssembly.instantiate(code)).instance);
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.module = /** @type {{memory: WebAssembly.Memory, reserve(length: number): number, answer(): number, length(): number}} */ (
      /** @type {unknown} */ (exports)
    );
  }

  /**
   * The answer to a request. A refusal is thrown.
   * @param {object} request
   * @param {Uint8Array} file
   * @returns {any}
   */
  ask(request, file = new Uint8Array()) {
    const { module } = this;
    const line = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
    // Memory may grow during any call, which replaces its buffer.
    const input = module.reserve(line.length + file.length);
    new Uint8Array(module.memory.buffer, input).set(line);
    new Uint8Array(module.memory.buffer, input + line.length).set(file);
    const output = module.answer();
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(module.memory.buffer, output, module.length())));
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok;
  }
}

/** The whole of a worker. Its first message is the module, and the others are requests. */
function serveRequests() {
  /** @type {Promise<Engine> | undefined} */
  let started;
  onmessage = async ({ data }) => {
    if (!started) return void (started = Engine.start(data));
    try {
      const engine = await started;
      const began = performance.now();
      const value = engine.ask(data.request, data.file);
      postMessage({ value, seconds: (performance.now() - began) / 1000 });
    } catch (error) {
      postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  };
}

const WORKER_SOURCE = URL.createObjectURL(new Blob([`${Engine};(${serveRequests})()`], { type: "text/javascript" }));

/** @typedef {{value?: any, seconds?: number, error?: string, late?: true, cancelled?: true}} Reply */

/** An engine on a thread of its own, for requests that may take long. A new request cancels the one before it. */
export class Background {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((reply: Reply) => void) | undefined} */
  #settle;

  /** @param {Uint8Array} code */
  constructor(code) {
    this.code = code;
  }

  /**
   * @param {object} request
   * @param {number} seconds How long to wait, before the thread is ended and the reply is `late`.
   * @param {Uint8Array} [file]
   * @returns {Promise<Reply>}
   */
  ask(request, seconds, file) {
    this.cancel();
    if (!this.#worker) {
      this.#worker = new Worker(WORKER_SOURCE);
      // After a failure the module's state is unknown, so the next request gets a new one.
      this.#worker.onmessage = ({ data }) => ("error" in data ? this.#end(data) : this.#settle?.(data));
      this.#worker.onerror = () => this.#end({ error: "this browser would not start a background thread" });
      this.#worker.postMessage(this.code);
    }
    this.#worker.postMessage({ request, file });
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#end({ late: true }), seconds * 1000);
      this.#settle = (reply) => {
        clearTimeout(timer);
        this.#settle = undefined;
        resolve(reply);
      };
    });
  }

  cancel() {
    if (this.#settle) this.#end({ cancelled: true });
  }

  /** @param {Reply} reply */
  #end(reply) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#settle?.(reply);
  }
}
