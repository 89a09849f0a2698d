/** @file What the card of a reader's own search shows beside its board: the lines of the log around each step. */

import { find, html } from "./dom.js";
import { backtracking } from "./narration.js";
import { asSentence, grouped, squareName } from "./words.js";

/** @import { Commentary } from "./lane.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Scene } from "./search.js" */

const LINES_SHOWN = 9;
const LONGEST_SHOWN = 200;

/** @implements {Commentary} */
export class Transcript {
  /**
   * @param {HTMLElement} root The card.
   * @param {Replay} replay
   */
  constructor(root, replay) {
    this.replay = replay;
    this.lines = find(root, ".transcript ol", HTMLElement);
    this.running = find(root, ".running", HTMLElement);
    find(root, ".program", HTMLElement).remove();
    find(root, ".transcript", HTMLElement).hidden = !replay.lines.some(Boolean);
  }

  /** @param {Scene} scene */
  show({ step }) {
    const { lines, steps, fault } = this.replay;
    const { line } = steps[step.number];
    const first = Math.max(0, Math.min(line - Math.ceil(LINES_SHOWN / 2), lines.length - LINES_SHOWN));
    this.lines.replaceChildren(...lines.slice(first, first + LINES_SHOWN).map((text, index) => {
      const item = html("li", "", html("span", "", String(first + index + 1)), html("code", "", text.slice(0, LONGEST_SHOWN)));
      item.ariaCurrent = first + index + 1 === line ? "step" : null;
      return item;
    }));
    this.running.textContent = lines[line - 1]?.slice(0, LONGEST_SHOWN) ?? "";

    const { act } = step;
    if (act.kind === "start") return ["An empty board.", steps.length > 1 ? "Press Play, or take your search one step at a time." : "Your search will be played here."];
    if (fault && act.kind === "wrong") return ["The first wrong step.", asSentence(fault.sentence), fault.board.length > 0 ? "The faint queens show that board." : ""];
    const [headline, source] = act.kind === "place"
      ? [`Place a queen on ${squareName([act.row, act.column])}.`, `This is line ${line} of the log.`]
      : [`Solution ${grouped(step.solutions)}.`, `Line ${line} of the log has filled the board.`];
    return [headline, backtracking(step, "queen"), source, this.replay.isLast(step) ? "It is the last step." : ""].filter(Boolean);
  }
}
