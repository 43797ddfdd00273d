// The review page's controls.

import { h } from "./common/dom.js";
import { words } from "./strings.js";

const AT_A_TIME = 100;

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
