/** @file Joins the controls, the keyboard and the page's address to the player and the lanes. */

import { find } from "./dom.js";
import { Lane } from "./lane.js";
import { grouped } from "./narration.js";
import { Player } from "./player.js";
import { Timeline } from "./timeline.js";

/** @import { Reel } from "./timeline.js" */

const puzzle = { n: Number(document.body.dataset.n), piece: String(document.body.dataset.piece) };
/** @type {Reel[]} */
const reels = JSON.parse(find(document, "#reels", HTMLScriptElement).text);

const radios = [...find(document, "#strategy", HTMLElement).querySelectorAll("input")];
const beside = find(document, "#beside", HTMLSelectElement);
const scrubber = find(document, "#scrubber", HTMLInputElement);
const speed = find(document, "#speed", HTMLSelectElement);
/** @param {string} selector */
const control = (selector) => find(document, selector, HTMLElement);

const player = new Player(render);
/** @type {Map<Reel, Lane>} */
const built = new Map();
/** @type {Lane[]} */
let lanes = [];

/** @param {Reel} reel */
function laneOf(reel) {
  const lane = built.get(reel) ?? new Lane(new Timeline(reel, puzzle), (position) => player.seek(position));
  built.set(reel, lane);
  return lane;
}

/**
 * Shows one strategy, or two, by name.
 * @param {string | null} firstName
 * @param {string | null} secondName
 * @param {number} position
 */
function choose(firstName, secondName, position) {
  const first = reels.find(({ name }) => name === firstName) ?? reels[0];
  const second = reels.find((reel) => reel.name === secondName && reel !== first);
  for (const radio of radios) radio.checked = radio.value === first.name;
  for (const option of beside.options) option.disabled = option.value === first.name;
  beside.value = second?.name ?? "";

  lanes = (second ? [first, second] : [first]).map(laneOf);
  control("#lanes").replaceChildren(...lanes.map(({ root }) => root));
  player.end = Math.max(...lanes.map(({ timeline }) => timeline.last.number));
  scrubber.max = String(player.end);
  // Room for the longest text, so that the scrubber keeps its length under the pointer.
  control("#position").style.minWidth = `${positionText(player.end).length - 3}ch`;
  player.seek(position);
}

/** @param {number} position */
function positionText(position) {
  return `Step ${grouped(position)} / ${grouped(player.end)}`;
}

/** The step of the next solution in either lane, or infinity. */
function nextSolution() {
  return Math.min(...lanes.map(({ timeline }) => timeline.solutionAfter(player.position)?.number ?? Infinity));
}

function render() {
  const { position, end, playing } = player;
  for (const lane of lanes) lane.show(position, playing);
  scrubber.value = String(position);
  scrubber.setAttribute("aria-valuetext", `Step ${position} of ${end}`);
  control("#position").textContent = positionText(position);
  control("#play").classList.toggle("playing", playing);
  control("#play span").textContent = playing ? "Pause" : "Play";
  // Not `disabled`, which would throw the keyboard's focus away at either end of the search.
  const idle = { reset: position === 0, back: position === 0, forward: position === end, next: nextSolution() > end };
  for (const [id, isIdle] of Object.entries(idle)) control(`#${id}`).setAttribute("aria-disabled", String(isIdle));
}

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
  player.speed = Number(speed.value);
}

/** @type {{button?: string, keys: string[], run: () => void}[]} */
const ACTIONS = [
  { button: "#play", keys: [" ", "p", "P"], run: () => player.toggle() },
  { button: "#forward", keys: ["ArrowRight"], run: () => player.seek(player.position + 1) },
  { button: "#back", keys: ["ArrowLeft"], run: () => player.seek(player.position - 1) },
  { button: "#reset", keys: ["Home"], run: () => player.seek(0) },
  { button: "#next", keys: ["n", "N"], run: () => nextSolution() <= player.end && player.seek(nextSolution()) },
  { keys: ["End"], run: () => player.seek(player.end) },
  { keys: ["+", "="], run: () => changeSpeed(1) },
  { keys: ["-"], run: () => changeSpeed(-1) },
];

/**
 * Whether the focused control has a use of its own for this key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (key === " ") return target instanceof HTMLButtonElement || target instanceof HTMLSelectElement;
  return key.startsWith("Arrow") && radios.some((radio) => radio === target);
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  choose(wanted.get("strategy"), wanted.get("beside"), Math.trunc(Number(wanted.get("step"))) || 0);
}

for (const { button, run } of ACTIONS) if (button) control(button).addEventListener("click", run);
document.addEventListener("keydown", (event) => {
  const action = ACTIONS.find(({ keys }) => keys.includes(event.key));
  if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
  event.preventDefault();
  action.run();
});
for (const radio of radios) {
  radio.addEventListener("change", () => {
    // Choosing the strategy on the right swaps the two.
    choose(radio.value, radio.value === beside.value ? lanes[0].timeline.name : beside.value, 0);
  });
  // After a click, though not after a key, the arrows go back to stepping.
  radio.addEventListener("pointerup", () => setTimeout(() => radio.blur()));
}
beside.addEventListener("change", () => choose(lanes[0].timeline.name, beside.value, 0));
scrubber.addEventListener("input", () => player.seek(scrubber.valueAsNumber));
speed.addEventListener("change", () => changeSpeed(0));
window.addEventListener("hashchange", followAddress);

changeSpeed(0);
followAddress();
