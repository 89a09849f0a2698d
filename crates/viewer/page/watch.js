/** @file The Watch view: joins the controls and the keyboard to the player and the lanes. */

import { find, segment } from "./dom.js";
import { isShortcut } from "./keys.js";
import { Lane } from "./lane.js";
import { obstacle, positionOf } from "./lesson.js";
import { Player } from "./player.js";
import { Program } from "./program.js";
import { Search } from "./search.js";
import { Transcript } from "./transcript.js";
import { grouped } from "./words.js";

/** @import { Host, Lesson } from "./lesson.js" */
/** @import { Replay } from "./replay.js" */

export class Watch {
  root = find(document, "#watch", HTMLElement);
  beside = find(document, "#beside", HTMLSelectElement);
  scrubber = find(document, "#scrubber", HTMLInputElement);
  speed = find(document, "#speed", HTMLSelectElement);
  player = new Player(() => this.render());
  /** @type {Lane[]} */
  lanes = [];
  /** What the lanes were built for. */
  subject = "";
  /** @type {Replay | undefined} The reader's own search, which takes the first lane in the Yours view. */
  own;
  /** @type {number | undefined} The step that the state asked for, until the reader moves the player. */
  asked;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.choices = host.strategies.filter(({ steps }) => steps).map((about) => ({
      about,
      option: new Option(about.name),
      ...segment("radio", "strategy", about.name),
    }));
    this.control("#strategy").append(...this.choices.map(({ label }) => label));
    this.beside.append(...this.choices.map(({ option }) => option));
    for (const { input } of this.choices) {
      input.addEventListener("change", () => {
        // Choosing the strategy on the right swaps the two.
        const beside = input.value === this.beside.value ? this.lanes[0].search.about.name : this.beside.value;
        host.change({ strategy: input.value, beside, step: 0 });
      });
    }
    this.beside.addEventListener("change", () => host.change({ beside: this.beside.value, step: 0 }));
    this.control("#reseed").addEventListener("click", () => host.change({ seed: (this.seed + 1) % 2 ** 32, step: 0 }));
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.speed.addEventListener("change", () => this.changeSpeed(0));
    this.seed = 0;
    this.changeSpeed(0);
    this.listen();
  }

  /** @param {string} selector */
  control(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /** @param {number} step */
  seek(step) {
    this.asked = undefined;
    this.player.seek(step);
  }

  /**
   * Goes to a step that was picked below the board, and brings the board back into sight.
   * @param {number} step
   * @param {Lane} lane
   */
  pick(step, lane) {
    this.seek(step);
    lane.part(".stage").scrollIntoView({ block: "nearest" });
    this.focus();
  }

  focus() {
    this.control("#play").focus({ preventScroll: true });
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    const { speed } = this;
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
    this.player.speed = Number(speed.value);
  }

  listen() {
    const { player } = this;
    /** @type {{button?: string, keys: string[], run: () => void}[]} */
    const actions = [
      { button: "#play", keys: [" ", "p", "P"], run: () => player.toggle() },
      { button: "#forward", keys: ["ArrowRight"], run: () => player.seek(player.position + 1) },
      { button: "#back", keys: ["ArrowLeft"], run: () => player.seek(player.position - 1) },
      { button: "#reset", keys: ["Home"], run: () => player.seek(0) },
      { button: "#next", keys: ["n", "N"], run: () => player.mayFindMore && player.seekSolution() },
      { keys: ["End"], run: () => player.seek(Infinity) },
      { keys: ["+", "="], run: () => this.changeSpeed(1) },
      { keys: ["-"], run: () => this.changeSpeed(-1) },
    ];
    /** @param {() => void} run */
    const act = (run) => {
      this.asked = undefined;
      run();
    };
    for (const { button, run } of actions) if (button) this.control(button).addEventListener("click", () => act(run));
    document.addEventListener("keydown", (event) => {
      const action = actions.find(({ keys }) => keys.includes(event.key));
      if (!action || this.root.hidden || this.lanes.length === 0 || !isShortcut(event)) return;
      event.preventDefault();
      // A key that is held down steps on, but does not flicker between Play and Pause.
      if (!event.repeat || action.button !== "#play") act(action.run);
    });
  }

  /**
   * @param {Lesson} lesson
   * @param {Replay} [own]
   */
  show(lesson, own) {
    const { host, player } = this;
    for (const { about, input, label, option } of this.choices) {
      const why = obstacle(about, lesson);
      input.checked = about.name === lesson.strategy;
      input.disabled = why !== "";
      option.disabled = input.disabled || (input.checked && !own);
      label.title = why || about.idea;
    }
    this.beside.value = lesson.beside;
    this.seed = lesson.seed;
    const shown = [own ? "" : lesson.strategy, lesson.beside].flatMap((name) => host.strategies.filter((about) => about.name === name));
    this.control("#reseed").hidden = shown.every(({ counts }) => counts);

    const position = positionOf(lesson);
    const subject = JSON.stringify([position, lesson.strategy, lesson.beside, lesson.seed]);
    const isNew = subject !== this.subject || own !== this.own;
    if (isNew) {
      this.hide();
      this.subject = subject;
      this.own = own;
      const pick = this.pick.bind(this);
      this.lanes = shown.map((about, lane) => {
        const search = new Search(host.engine, lane, about, position, lesson.seed);
        return new Lane(search, pick, (root) => new Program(root, search, host));
      });
      if (own) this.lanes.unshift(new Lane(own, pick, (root) => new Transcript(root, own)));
      this.control("#lanes").replaceChildren(...this.lanes.map(({ root }) => root));
    }
    for (const lane of this.lanes) lane.list(lesson.code);
    this.asked = lesson.step;
    if (isNew) player.load(this.lanes.map(({ search }) => search), lesson.step);
    else if (player.moving && lesson.step === player.destination) this.render();
    else player.seek(lesson.step);
  }

  hide() {
    this.player.rest();
    for (const lane of this.lanes) {
      lane.gallery.stop();
      lane.scene = undefined;
    }
  }

  render() {
    const { position, end, endIsKnown, moving, mayFindMore, destination } = this.player;
    for (const lane of this.lanes) lane.show(position, moving);
    this.scrubber.max = String(end);
    this.scrubber.value = String(position);
    this.scrubber.setAttribute("aria-valuetext", `Step ${position} of ${endIsKnown ? "" : "more than "}${end}`);
    /** @param {number} step */
    const text = (step) => `Step ${grouped(step)} / ${grouped(end)}${endIsKnown ? "" : "+"}`;
    this.control("#position").textContent = text(position);
    // Room for the longest text, so that the scrubber keeps its length under the pointer.
    this.control("#position").style.minWidth = `${text(end).length * 0.88 - 1}ch`;
    this.control("#play").classList.toggle("playing", moving);
    this.control("#play span").textContent = moving ? "Pause" : "Play";
    // Not `disabled`, which would throw the keyboard's focus away at either end of the search.
    const idle = { reset: position === 0, back: position === 0, forward: endIsKnown && position === end, next: !mayFindMore };
    for (const [id, isIdle] of Object.entries(idle)) this.control(`#${id}`).setAttribute("aria-disabled", String(isIdle));

    const { asked } = this;
    if (asked !== undefined && !moving) {
      if (!this.own && endIsKnown && Number.isFinite(asked) && asked > end) this.host.ignored(`step=${asked} (the last step is ${end})`);
      this.asked = position;
    }
    this.host.stepped(destination, asked === undefined);
  }
}
