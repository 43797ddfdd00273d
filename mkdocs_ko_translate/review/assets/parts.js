// The pieces that more than one view shows.

import { h, withCode } from "./common/dom.js";
import { isError } from "./state.js";
import { words } from "./strings.js";

export function pageLabel(name) {
  return name || words.siteText;
}

export function ruleLabel(rule) {
  return words.rules[rule] ?? rule;
}

/** The checks and the editor write in English, whatever the page's language. */
export function inEnglish(message) {
  return h("span", { lang: "en" }, withCode(message));
}

export function badge(text, tone) {
  return h(`span.badge.${tone}`, null, text);
}

/** Say "2 errors, 1 warning". */
export function totalOf(findings) {
  const errors = findings.filter(isError).length;
  const warnings = findings.length - errors;
  return [errors && words.errors(errors), warnings && words.warnings(warnings)]
    .filter(Boolean)
    .join(", ");
}

export function toneOf(findings) {
  if (findings.some(isError)) return "error";
  return findings.length ? "warning" : "fine";
}

export function labelled(label, content, selector = "p") {
  return h(selector, null, h("b", null, label), " ", content);
}

export function sides(english, korean) {
  const halves = [h("div", { lang: "en" }, english), h("div", { lang: "ko" }, korean)];
  return h("div.sides", null, halves);
}

export function faultLine({ rule, severity, message }) {
  const label = badge(`${words[severity]} · ${ruleLabel(rule)}`, severity);
  return h("p", null, label, " ", inEnglish(message));
}

export function remedyLines({ effect, fix }) {
  return [
    effect && labelled(words.effect, inEnglish(effect), "p.faint"),
    fix && labelled(words.fix, inEnglish(fix), "p.faint"),
  ];
}
