/** @file Finding and making elements. Text always goes in as text, never as markup. */

/**
 * The element that the page's own markup promises.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * An HTML element.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * A button that does something.
 * @param {string | Node} content
 * @param {() => void} press
 */
export function button(content, press) {
  const element = html("button", "", content);
  element.addEventListener("click", press);
  return element;
}

/**
 * A labelled radio button or check box, for a row of `.segments`.
 * @param {"radio" | "checkbox"} type
 * @param {string} name
 * @param {string} value
 */
export function segment(type, name, value) {
  const input = Object.assign(document.createElement("input"), { type, name, value });
  return { input, label: html("label", "", input, html("span", "", value)) };
}

/**
 * Makes a button copy some text, and say for a moment that it has.
 * @param {HTMLElement} control
 * @param {() => string} text
 */
export function copyOnClick(control, text) {
  const caption = control.textContent;
  control.addEventListener("click", () => {
    // `navigator.clipboard` is closed to a page in another site's frame. Copying a selection is not.
    const carrier = Object.assign(document.createElement("textarea"), { className: "unseen", value: text(), readOnly: true });
    control.after(carrier);
    carrier.select();
    control.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    carrier.remove();
    control.focus();
    setTimeout(() => (control.textContent = caption), 1500);
  });
}

/**
 * Fills in a `.sentence` panel.
 * @param {HTMLElement} panel
 * @param {string} kind Its colour. While it is "busy", a screen reader waits for the next.
 * @param {string} headline
 * @param {string} sentence
 */
export function announce(panel, kind, headline, sentence) {
  panel.dataset.kind = kind;
  panel.ariaBusy = String(kind === "busy");
  find(panel, "strong", HTMLElement).textContent = headline;
  find(panel, "span", HTMLElement).textContent = sentence;
}
