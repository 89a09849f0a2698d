/** @file The Try view: a board to place pieces and blocks on, with its completions, hints and exercises. */

import { LAST_SEED } from "./address.js";
import { hintFor, safeSquares, standing } from "./advice.js";
import { Board, mark } from "./board.js";
import { button, find, html } from "./dom.js";
import { Background } from "./engine.js";
import { ARROWS, isShortcut, isTextField } from "./keys.js";
import { EMPTY_BOARD, obstacle, positionOf } from "./lesson.js";
import { allSquares, attacksOn, clashes, isAmong, isSame, upTo } from "./lines.js";
import { asSentence, capitalised, counted, grouped, numberFrom, squareName } from "./words.js";

/** @import { Completions } from "./advice.js" */
/** @import { Square } from "./engine.js" */
/** @import { Host, Lesson } from "./lesson.js" */

/** The seconds that a count or an exercise may take. */
const TRY_SECONDS = 10;

export class Try {
  root = find(document, "#try", HTMLElement);
  grid = find(this.root, ".squares", HTMLElement);
  blocking = find(this.root, "[name=tool][value=block]", HTMLInputElement);
  heat = find(this.root, "#heat", HTMLInputElement);
  number = find(this.root, "#number", HTMLInputElement);
  /** @type {HTMLElement[]} Row by row. */
  cells = [];
  /** @type {Square | undefined} The square under the pointer or the keyboard's focus. */
  pointed;
  /** @type {Square[]} */
  hinted = [];
  /** @type {number[][] | undefined} How many of all the completions use each square, once that is known. */
  uses;
  /** The exercise that is known to be on the board, as its size, its number and its queens. */
  confirmed = "";
  /** @type {Completions | undefined} */
  completions;
  wantsHint = false;

  /**
   * @param {Host} host
   * @param {Lesson} lesson
   */
  constructor(host, lesson) {
    this.host = host;
    this.lesson = lesson;
    this.background = new Background(host.code);
    this.tallier = new Background(host.code);
    this.setter = new Background(host.code);
    this.part("#hint").addEventListener("click", () => this.hint());
    this.part("#undo").addEventListener("click", () => host.takeBack());
    this.part("#clear").addEventListener("click", () => host.change({ placed: [], blocked: this.posedBlocks, step: 0 }));
    this.part("#plain").addEventListener("click", () => host.change({ piece: "queen", surface: "plane", step: 0 }));
    this.part("#bare").addEventListener("click", () => host.change(EMPTY_BOARD));
    this.part("#exercise").addEventListener("click", () => this.setExercise(Math.floor(Math.random() * 100_000)));
    this.part("#open").addEventListener("click", () => this.openExercise());
    this.number.addEventListener("keydown", ({ key }) => key === "Enter" && this.openExercise());
    this.heat.addEventListener("change", () => this.tally());
    document.addEventListener("keydown", (event) => {
      const key = this.root.hidden ? "" : event.key.toLowerCase();
      if (key === "h" && isShortcut(event)) this.hint();
      else if (key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !isTextField(event.target)) host.takeBack();
      else return;
      event.preventDefault();
    });
    this.grid.addEventListener("pointerleave", () => this.point(undefined));
    this.grid.addEventListener("focusout", () => this.point(undefined));
    this.watchers = host.strategies.filter(({ steps }) => steps).map((about) => ({
      about,
      element: button(about.name, () => host.change({ view: "watch", strategy: about.name, beside: "", step: 0 })),
    }));
    this.part(".watchers").append(...this.watchers.map(({ element }) => element));
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  get posedBlocks() {
    return this.lesson.blocked.filter((square) => isAmong(this.host.posed, square));
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    const { n, piece, given, placed, blocked, exercise } = (this.lesson = lesson);
    this.hide();
    const isVariant = piece === "amazon" || lesson.surface !== "plane";
    this.part(".banner").hidden = !isVariant;
    for (const selector of [".card", "footer"]) this.part(selector).hidden = isVariant;
    this.completions = this.uses = undefined;
    this.hinted = [];
    this.wantsHint = false;
    if (isVariant) return;
    if (this.board?.rows !== n) this.layOut(n);
    const isExercise = this.confirmed === String([n, exercise, given]);
    this.part(".advice").textContent = isExercise && placed.length + blocked.length === 0
      ? `Finish this board: there is exactly one way. The ringed queens are given. It is exercise ${exercise} of this size.`
      : "";
    this.part("[name=tool][value=piece] + span").textContent = `Place a ${piece}`;
    // Without commas, so that it can be copied to the command line as it is.
    this.number.value = String(exercise);
    this.part("#undo").ariaDisabled = String(!this.host.canTakeBack);
    this.part("#clear").ariaDisabled = String(placed.length + blocked.length === this.posedBlocks.length);
    this.part("#bare").hidden = given.length + this.posedBlocks.length === 0;
    for (const { about, element } of this.watchers) element.hidden = obstacle(about, lesson) !== "";
    this.label();
    this.draw();
    this.count();
    if (exercise !== "" && !isExercise) this.setExercise(exercise, true);
  }

  hide() {
    for (const background of [this.background, this.tallier, this.setter]) background.cancel();
  }

  focus() {
    if (this.part(".card").hidden) this.part("#plain").focus();
    else (this.cells.find(({ tabIndex }) => tabIndex === 0) ?? this.part("#hint")).focus();
  }

  /** @param {number} n */
  layOut(n) {
    this.board = new Board(find(this.root, ".board", SVGSVGElement), n, n);
    this.pointed = undefined;
    this.cells = allSquares(n).map((square, index) => {
      const cell = Object.assign(html("div", ""), { role: "gridcell", tabIndex: index === 0 ? 0 : -1 });
      cell.addEventListener("click", (event) => this.toggle(square, this.blocking.checked || event.shiftKey));
      cell.addEventListener("contextmenu", (event) => {
        event.preventDefault();
        this.toggle(square, true);
      });
      cell.addEventListener("keydown", (event) => this.press(square, event));
      cell.addEventListener("pointerenter", () => this.point(square));
      cell.addEventListener("focus", () => {
        for (const other of this.cells) other.tabIndex = other === cell ? 0 : -1;
        this.point(square);
      });
      return cell;
    });
    const rows = upTo(n).map((row) => Object.assign(html("div", "", ...this.cells.slice(row * n, row * n + n)), { role: "row" }));
    this.grid.replaceChildren(...rows);
  }

  /**
   * @param {Square} square
   * @param {KeyboardEvent} event
   */
  press(square, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { n } = this.lesson;
    const arrow = ARROWS[event.key] ?? { Home: [0, -n], End: [0, n] }[event.key];
    const key = event.key.toLowerCase();
    if (arrow) {
      const [row, column] = arrow.map((offset, axis) => Math.max(0, Math.min(Number(square[axis]) + offset, n - 1)));
      this.cells[row * n + column].focus();
    } else if (key === "enter" || key === " ") this.toggle(square, this.blocking.checked);
    else if (key === "x") this.toggle(square, true);
    else return;
    event.preventDefault();
  }

  /**
   * Empties a square that holds something, and puts a piece or a block on one that does not.
   * @param {Square} square
   * @param {boolean} block
   */
  toggle(square, block) {
    const { given, placed, blocked, piece } = this.lesson;
    /** @param {Square[]} squares */
    const toggled = (squares) => (isAmong(squares, square) ? squares.filter((other) => !isSame(other, square)) : [...squares, square]);
    if (isAmong(given, square)) this.part(".advice").textContent = `That ${piece} is given, so it stays. “Empty the board” takes it off.`;
    else if (isAmong(placed, square) || !(block || isAmong(blocked, square))) this.host.change({ placed: toggled(placed), step: 0 });
    else this.host.change({ blocked: toggled(blocked), step: 0 });
  }

  /** @param {Square | undefined} square */
  point(square) {
    this.pointed = square;
    this.draw();
  }

  /** Names each square for a screen reader. */
  label() {
    const { n, piece, given, placed, blocked } = this.lesson;
    const safe = safeSquares(positionOf(this.lesson));
    /** @type {[Square[], string][]} */
    const kinds = [[given, `given ${piece}`], [placed, piece], [blocked, "blocked"], [safe, "safe"]];
    allSquares(n).forEach((square, index) => {
      this.cells[index].ariaLabel = `${capitalised(squareName(square))}: ${kinds.find(([squares]) => isAmong(squares, square))?.[1] ?? "attacked"}`;
    });
  }

  draw() {
    const { n, piece, given: pieces, blocked } = positionOf(this.lesson);
    const { pointed, hinted } = this;
    const empty = allSquares(n).filter((square) => !isAmong(pieces, square) && !isAmong(blocked, square));
    const attacked = empty.filter((square) => attacksOn(square, pieces, piece).length > 0);
    const fighting = pieces.filter((square) => attacksOn(square, pieces, piece).length > 0);
    const uses = this.heat.checked ? this.uses : undefined;
    // A piece shows the squares that it attacks, and any other square the pieces that attack it.
    const onPiece = pointed && isAmong(pieces, pointed);
    const reach = onPiece ? attacked.filter((square) => attacksOn(square, [pointed], piece).length > 0) : [];
    const threats = pointed && !onPiece ? attacksOn(pointed, pieces, piece) : [];
    this.board?.show(pieces, [
      mark.blocks(blocked),
      ...reach.map((square) => mark.tint(square, "reach")),
      ...fighting.map((square) => mark.tint(square, "fighting")),
      mark.crosses(attacked, "attacked"),
      ...(uses ? empty.filter((square) => !isAmong(attacked, square)) : []).map((square) => {
        const count = uses?.[square[0]][square[1]];
        return mark.number(square, String(count), count ? "clear" : "");
      }),
      ...threats.map((attack) => mark.attack(attack, "attack threat")),
      ...clashes(pieces, piece).map((attack) => mark.attack(attack, "attack lasting")),
      mark.rings(this.lesson.given),
      ...pieces.map((square) => mark.piece(square, piece, isAmong(fighting, square) ? "standing fighting" : "standing")),
      ...hinted.map((square) => mark.tint(square, "hinted")),
    ]);
  }

  /**
   * @param {string} headline
   * @param {[string, string]} standing
   * @param {boolean} busy
   */
  say(headline, [kind, sentence], busy) {
    this.part(".sentence strong").textContent = headline;
    this.part(".sentence span").textContent = sentence;
    this.part(".sentence").ariaBusy = String(busy);
    this.part(".card").dataset.kind = kind;
  }

  /** Finds some completions at once, for hints, and then counts them all if that can be done in time. */
  async count() {
    const { n, piece, surface, given, blocked, placed } = this.lesson;
    const position = positionOf(this.lesson);
    this.part(".sentence").ariaBusy = "true";
    this.part("#heat-note").textContent = "";
    const first = await this.background.ask({ completions: { position: { n, piece, surface, given, blocked }, placed } }, TRY_SECONDS);
    if (first.cancelled) return;
    if (!first.value) return this.say("Not counted", ["start", first.error ?? "That took too long."], false);
    /** @type {Completions} */
    const completions = (this.completions = first.value);
    const { found, all } = completions;
    /** @param {number} count */
    const exactly = (count) => (count === 0 ? "No completion" : position.given.length === n ? "Solved" : counted(count, "completion"));
    const atLeast = found === 0 ? "No completion found yet" : `At least ${counted(found, "completion")}`;
    const [kind, sentence] = standing(position, completions);
    this.say(all ? exactly(found) : atLeast, [kind, all ? sentence : `${sentence} Still counting…`], !all);
    if (this.wantsHint) this.hint();
    if (all) this.uses = completions.uses;
    this.tally();
    if (all) return;

    const { value, cancelled } = await this.background.ask({ count: { position } }, TRY_SECONDS);
    if (cancelled) return;
    if (value === undefined) this.say(atLeast, [kind, `${sentence} A full count takes more than ${TRY_SECONDS} seconds.`], false);
    else {
      this.completions = value === 0 ? { ...completions, all: true, culprit: placed.at(-1) ?? null } : completions;
      this.say(exactly(value), standing(position, this.completions), false);
    }
  }

  /** Draws how many completions use each square, if that is wanted. Where they are many, it takes a search of its own. */
  async tally() {
    const note = this.part("#heat-note");
    this.tallier.cancel();
    note.textContent = "";
    if (this.heat.checked && this.completions && !this.uses) {
      note.textContent = "Going through every completion…";
      const { value, cancelled } = await this.tallier.ask({ uses: { position: positionOf(this.lesson) } }, TRY_SECONDS);
      if (cancelled) return;
      this.uses = value;
      note.textContent = value ? "" : `No numbers: the completions take more than ${TRY_SECONDS} seconds to go through. Place a few more ${this.lesson.piece}s.`;
    }
    this.draw();
  }

  hint() {
    this.wantsHint = !this.completions;
    if (!this.completions) return;
    const [text, ...squares] = hintFor(positionOf(this.lesson), this.completions);
    this.part(".advice").textContent = text;
    this.hinted = squares;
    this.draw();
  }

  openExercise() {
    const seed = numberFrom(this.number.value);
    if (Number.isInteger(seed) && seed >= 0 && seed <= LAST_SEED) this.setExercise(seed);
    else this.part(".advice").textContent = `An exercise's number is a whole number from 0 to ${grouped(LAST_SEED)}.`;
  }

  /**
   * @param {number} seed
   * @param {boolean} isInAddress Whether the state names it already, perhaps with its queens and the student's.
   */
  async setExercise(seed, isInAddress = false) {
    const { n } = this.lesson;
    this.part(".advice").textContent = "Making the exercise…";
    const { value: given, error, cancelled } = await this.setter.ask({ exercise: { n, seed } }, TRY_SECONDS);
    if (cancelled) return;
    if (!given) {
      if (isInAddress) this.host.amend({ exercise: "" });
      this.part(".advice").textContent = asSentence(error ?? "that took too long; try again, or choose a smaller board");
      return;
    }
    this.confirmed = String([n, seed, given]);
    // The numbers on the squares would give the answer away.
    this.heat.checked = false;
    const isFree = (/** @type {Square} */ square) => !isAmong(given, square);
    const exercise = { piece: "queen", given, exercise: seed };
    if (isInAddress) this.host.amend({ ...exercise, placed: this.lesson.placed.filter(isFree), blocked: this.lesson.blocked.filter(isFree) });
    else this.host.change({ ...EMPTY_BOARD, ...exercise });
  }
}
