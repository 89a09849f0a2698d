/**
 * @file The code beside the board. Each file in `listings/` is a whole program, and a comment that begins with a colon
 * says when its line runs and when it is shown: see "Working on it" in the manual's page on the viewer.
 */

import { find, html } from "./dom.js";
import { lineName, upTo } from "./lines.js";
import { conflictAt } from "./narration.js";

/** @import { Position } from "./engine.js" */
/** @import { Search, Step } from "./search.js" */

/** The languages, by the names that an address gives them. */
export const LANGUAGES = { python: "Python", javascript: "JavaScript", rust: "Rust" };

/** @type {Record<string, Record<string, string> | undefined>} By strategy, and then by language. */
const LISTINGS = JSON.parse(find(document, "#listings", HTMLScriptElement).text);

const TAGS = /\s+(?:#|\/\/): (.*?)\s*(?:rook=(.*))?$/;
const KEYWORDS = "and|as|break|const|continue|def|else|fn|for|from|function|if|import|in|is|let|loop|mut|not|of|or|return|struct|type|use|while";
/** Splits a line into plain text, comments, strings and keywords, in turn. */
const TOKENS = new RegExp(`((?:# |// ).*)|("[^"]*")|\\b(${KEYWORDS})\\b`);

/**
 * A listing's lines as they are for this board.
 * @param {string} source
 * @param {Position} position
 * @param {Search["bounds"]} bounds
 */
function tailored(source, { n, piece, given, blocked }, { open, further, layouts, turns }) {
  const grid = open.map((columns) => `"${upTo(n).map((column) => (columns.includes(column) ? "." : "x")).join("")}"`);
  return source.trimEnd().split(/\r?\n/).flatMap((line) => {
    const [comment = "", words = "", forRooks] = TAGS.exec(line) ?? [];
    const tags = words.split(" ");
    if (tags.includes("queen") && piece === "rook") return [];
    if (tags.includes("variant") && further.length === 0) return [];
    if (tags.includes("puzzle") && given.length + blocked.length === 0) return [];
    let text = line.slice(0, line.length - comment.length);
    if (forRooks && piece === "rook") text = text.replace(/\S.*/, forRooks);
    if (tags.includes("size")) text = text.replace("4", String(n));
    if (tags.includes("further")) {
      text = text.replace(/([([])1, 2([)\]])/, (_, before, after) => further.map((apart) => before + apart.join(", ") + after).join(", "));
    }
    if (tags.includes("layouts")) text = text.replace("100", String(layouts));
    if (tags.includes("turns")) text = text.replace("100", String(turns));
    if (tags.includes("grid")) text = text.replace(/".*"/, grid.join(", "));
    return [{ text, tags }];
  });
}

/** The line that prints each kind of step, for the judge to read. */
const LOG_LINES = { place: 'console.log("place", row, col);', remove: 'console.log("remove", row, col);', solution: 'console.log("solution", board);' };

/**
 * A JavaScript listing for a reader to edit: it takes its size from `N`, and prints a log. A listing with no tags
 * does that as it is.
 * @param {string} name
 */
export function editable(name) {
  const anyBoard = { n: 0, piece: "queen", surface: "plane", given: [], blocked: [] };
  const lines = tailored(LISTINGS[name]?.javascript ?? "", anyBoard, { open: [], further: [], layouts: 0, turns: 0 });
  const logging = lines.flatMap(({ text, tags }, index) => {
    if (tags.includes("size")) return ["solve(N);"];
    const begun = Object.entries(LOG_LINES).filter(([tag]) => lines.findIndex((line) => line.tags.includes(tag)) === index);
    return [...begun.map(([, statement]) => text.replace(/\S.*/, statement)), text];
  });
  return `${logging.join("\n")}\n`;
}

/** @param {string} text */
function highlighted(text) {
  const styles = ["", "comment", "string", "keyword"];
  return text.split(TOKENS).flatMap((part, index) => (!part ? [] : [index % 4 === 0 ? part : html("span", styles[index % 4], part)]));
}

export class Listing {
  /**
   * @param {HTMLElement} root
   * @param {Search} search
   * @param {string} language
   */
  constructor(root, search, language) {
    this.root = root;
    this.piece = search.position.piece;
    const source = LISTINGS[search.about.name]?.[language];
    this.lines = (source ? tailored(source, search.position, search.bounds) : []).map(({ text, tags }) => {
      const indent = text.search(/\S|$/);
      const element = html("li", "", html("code", "", html("span", "indent", text.slice(0, indent)), ...highlighted(text.slice(indent))));
      element.dataset.tags = tags.join(" ");
      // A line that is too long wraps under its own first word.
      element.style.setProperty("--indent", String(indent));
      return { text, tags, element };
    });
    this.text = this.lines.map(({ text }) => `${text}\n`).join("");
    root.replaceChildren(...this.lines.map(({ element }) => element));
  }

  /**
   * Marks the lines that a step runs, and those that backtracked on the way to it. Returns the first that runs.
   * @param {Step} step
   */
  show(step) {
    const { kind } = step.act;
    const conflict = conflictAt(step, this.piece);
    const wanted = conflict ? [`${kind}-${conflict.line}`, `${kind}-${lineName(conflict)}`] : [kind];
    const running = this.lines.filter(({ tags }) => tags.some((tag) => wanted.includes(tag)));
    for (const line of this.lines) {
      line.element.ariaCurrent = running.includes(line) ? "step" : null;
      line.element.classList.toggle("undone", step.removed.length > 0 && line.tags.includes("remove"));
    }
    if (running.length > 0 && kind !== "start") this.reveal(running[0].element, running[running.length - 1].element);
    return running[0]?.text.trim() ?? "";
  }

  /**
   * Scrolls the listing, but never the page, if these lines are out of its view.
   * @param {HTMLElement} first
   * @param {HTMLElement} last
   */
  reveal(first, last) {
    const { root } = this;
    const [top, bottom] = [first.offsetTop, last.offsetTop + last.offsetHeight];
    if (top < root.scrollTop || bottom > root.scrollTop + root.clientHeight) root.scrollTop = (top + bottom - root.clientHeight) / 2;
  }
}
