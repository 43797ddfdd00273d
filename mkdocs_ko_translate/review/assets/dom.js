// Making elements. A string only ever becomes a text node.

import { words } from "./strings.js";

const AT_A_TIME = 100;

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

export function button(label, onclick, selector = "button") {
  return h(selector, { type: "button", onclick }, label);
}

export function checkbox(label, checked, onToggle) {
  const onchange = (event) => onToggle(event.target.checked);
  return h("label.check", null, h("input", { type: "checkbox", checked, onchange }), label);
}

export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/** `choices` are pairs of a value and its label. */
export function select(name, choices, chosen, onChoose) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { name, onchange: (event) => onChoose(event.target.value) }, options);
}

/** Set what an English message has in backticks as code. */
export function withCode(message) {
  const pieces = message.split("`");
  const isBalanced = pieces.length % 2 === 1;
  const parts = pieces.map((piece, index) => (index % 2 ? h("code", null, piece) : piece));
  return h("span", { lang: "en" }, isBalanced ? parts : message);
}

/** A list of any length, which makes its elements as the reader asks for more. */
export function longList(items, elementOf) {
  const list = h("div");
  const more = button("", showMore, "button.more");
  function showMore() {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + AT_A_TIME).map(elementOf));
    more.textContent = words.showMore(items.length - list.childElementCount);
    more.hidden = list.childElementCount === items.length;
  }
  showMore();
  return h("div", null, list, more);
}

/** A `details` element whose content is made when it first opens. */
export function folded(summary, makeContent, isOpen = false) {
  const details = h("details", { open: isOpen }, h("summary", null, summary));
  function complete() {
    if (details.open && details.childElementCount === 1) details.append(makeContent());
  }
  details.ontoggle = complete;
  complete();
  return details;
}

export function groupsOf(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
