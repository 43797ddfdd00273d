// Titles, navigation labels and alt text. A theme writes these without our marks, so they are
// found by their words.

import { textNodesIn } from "./dom.js";
import { wordsOf } from "./state.js";

const ATTRIBUTES = ["alt", "title", "aria-label", "placeholder"];
const NOT_LABELS = ".ko-translate-segment, pre, code, script, style";

// Quotes in a title are curled on their way into the theme.
const plain = (text) =>
  text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();

/** Map the id of each card to the text nodes and attributes that show it, each with its element.
 * That is noted now, since a theme takes a `title` off its element to show a tooltip. */
export function findLabels(view, built) {
  const byWords = new Map();
  for (const card of view.cards) {
    const pieces = built[card.id];
    if (pieces?.length !== 1 || !(card.isLabel || card.kind === "heading")) continue;
    const words = plain(pieces[0]);
    byWords.set(words, [...(byWords.get(words) ?? []), card]);
  }
  const texts = textNodesIn(document.body).filter(
    (node) => !node.parentElement.closest(NOT_LABELS),
  );
  const attributes = [...document.body.querySelectorAll(ATTRIBUTES.map((name) => `[${name}]`))]
    .flatMap((owner) => ATTRIBUTES.map((name) => owner.getAttributeNode(name)))
    .filter(Boolean);
  const found = new Map();
  for (const node of [...texts, ...attributes]) {
    const card = likeliest(node, byWords.get(plain(node.nodeValue)) ?? [], view.page);
    if (card) found.set(card.id, [...(found.get(card.id) ?? []), { node, owner: ownerOf(node) }]);
  }
  return found;
}

const ownerOf = (node) => node.ownerElement ?? node.parentElement;

export function relabel(labels, pieces) {
  for (const { node } of labels)
    node.nodeValue = node.nodeValue.replace(/\S(.*\S)?/s, () => wordsOf(pieces));
}

/** Two pages may have one title. A link tells which is meant. */
function likeliest(node, candidates, openPage) {
  const path = ownerOf(node)
    .closest("a[href]")
    ?.pathname?.replace(/index\.html$/, "");
  const rank = (card) => {
    if (card.kind === "attribute") return node.ownerElement ? 4 : 0;
    if (card.url && path?.endsWith(`/${card.url}`)) return 3;
    return card.page === "" ? 2 : card.page === openPage ? 1.5 : 1;
  };
  return candidates.filter(rank).sort((one, other) => rank(other) - rank(one))[0];
}
