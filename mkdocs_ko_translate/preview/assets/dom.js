// The layer's own elements and styles, whose names must not meet a theme's.

import { h } from "../../review/assets/common/dom.js";

/** `element("p", "hint", { lang: "en" }, "Words")` is `<p class="ko-translate-hint" lang="en">`. */
export function element(tag, name, properties, ...children) {
  return h(`${tag}.ko-translate-${name}`, properties, children);
}

export function button(name, label, onclick, properties = {}) {
  return element("button", name, { type: "button", onclick, ...properties }, label);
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
