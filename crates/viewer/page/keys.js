/** @file Decides whether a key is for the page's shortcuts, or for the control that has the focus. */

/** Whether the focus was last moved by a click or a tap, after which a reader does not think of it as being anywhere. */
let wasPointed = false;
addEventListener("pointerdown", () => (wasPointed = true), { capture: true });
addEventListener("keydown", ({ key }) => (wasPointed &&= key !== "Tab"), { capture: true });

/**
 * Whether a shortcut may take this key.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element) || isTextField(target)) return false;
  if (target.matches("[type=checkbox], summary")) return key !== " ";
  if (wasPointed) return true;
  if (target.matches("[type=radio]")) return !key.startsWith("Arrow");
  // Pressing the tab that is already open would do nothing.
  if (target.matches("button:not([aria-current])")) return key !== " ";
  return !target.matches("select");
}

/** @param {EventTarget | null} target */
export const isTextField = (target) => target instanceof Element && target.matches("textarea, [type=text]");

/** @type {Record<string, [down: number, across: number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
