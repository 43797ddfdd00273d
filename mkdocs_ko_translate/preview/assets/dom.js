// Small helpers for making elements. Text only ever enters the page as text nodes.

/** `element("p", "hint", { lang: "en" }, "Words")` is `<p class="ko-translate-hint" lang="en">`. */
export function element(tag, name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.className = `ko-translate-${name}`;
  made.append(...children.filter(Boolean));
  return made;
}

export function button(name, label, onclick, properties = {}) {
  return element("button", name, { type: "button", onclick, ...properties }, label);
}

/** Give a message as nodes, with what it has in backticks set as code. */
export function withCode(message) {
  const piece = (text, index) => (index % 2 ? element("code", "code", {}, text) : text);
  return message.split(/`([^`]+)`/).map(piece);
}

/** Put children into an element, and hide it if there are none. */
export function fill(parent, children) {
  parent.replaceChildren(...children.filter(Boolean));
  parent.hidden = !parent.hasChildNodes();
}

const drawnFrom = new WeakMap();

/** Fill a part anew only if its inputs have changed: focus stays, and no screen reader repeats it. */
export function redraw(part, inputs, make) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(part) !== key) fill(part, make(...inputs));
  drawnFrom.set(part, key);
}

export function textNodesIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

let styles;

/** An adopted sheet outlasts instant navigation, which clears the head. */
export async function loadStyles(url) {
  styles ??= fetch(url).then(async (response) => {
    document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(await response.text()));
  });
  await styles;
  if (document.readyState === "loading") {
    await new Promise((resume) => addEventListener("DOMContentLoaded", resume));
  }
}
