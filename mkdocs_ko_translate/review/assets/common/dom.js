// Making elements, and reading keys. A string only ever becomes a text node.

const COMPOSING_KEY = 229;

/** `h("p.note", {lang: "ko"}, "text")`. Children that are false, null or empty are left out. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const drawnFrom = new WeakMap();

/**
 * Fill a part anew only if its inputs have changed, so that the focus stays and no screen reader
 * repeats it. `make` is given the inputs. A part with nothing in it is hidden.
 */
export function redraw(part, inputs, make) {
  const json = JSON.stringify(inputs);
  if (drawnFrom.get(part) === json) return;
  drawnFrom.set(part, json);
  fill(part, make(...inputs));
  part.hidden = !part.hasChildNodes();
}

/** Give a message as nodes, with what it has in backticks set as code. */
export function withCode(message) {
  const piece = (text, index) => (index % 2 ? h("code", null, text) : text);
  return message.split(/`([^`]+)`/).map(piece);
}

/** Safari ends a composition before it sends the key that ended it, which has a code of its own. */
export function isComposing(event) {
  return event.isComposing || event.keyCode === COMPOSING_KEY;
}

export function isCommandEnter(event) {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey);
}

/** Give 1 for Alt+↓, -1 for Alt+↑, and 0 for any other key. */
export function stepOf(event) {
  if (!event.altKey) return 0;
  return { ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0;
}
