// Titles, navigation labels and alt text. A theme writes these without our marks, so they are
// found by their words.

import { groupsOf } from "../../review/assets/common/basics.js";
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
  const mayBeLabel = (card) => card.isLabel || card.kind === "heading";
  const cards = view.cards.filter((card) => mayBeLabel(card) && built[card.id]?.length === 1);
  const byWords = groupsOf(cards, (card) => plain(built[card.id][0]));
  const texts = textNodesIn(document.body).filter(
    (node) => !node.parentElement.closest(NOT_LABELS),
  );
  const attributes = [...document.body.querySelectorAll(ATTRIBUTES.map((name) => `[${name}]`))]
    .flatMap((owner) => ATTRIBUTES.map((name) => owner.getAttributeNode(name)))
    .filter(Boolean);
  const labels = [...texts, ...attributes].map((node) => ({ node, owner: ownerOf(node) }));
  const idOf = ({ node }) => {
    const candidates = byWords.get(plain(node.nodeValue));
    return candidates && likeliest(node, candidates, view.page)?.id;
  };
  const found = groupsOf(labels, idOf);
  found.delete(undefined);
  return found;
}

const ownerOf = (node) => node.ownerElement ?? node.parentElement;

export function relabel(labels, pieces) {
  for (const { node } of labels) {
    node.nodeValue = node.nodeValue.replace(/\S(.*\S)?/s, () => wordsOf(pieces));
  }
}

/** Two pages may have one title. A link tells which is meant. */
function likeliest(node, candidates, openPage) {
  const path = ownerOf(node)
    .closest("a[href]")
    ?.pathname?.replace(/index\.html$/, "");
  const rank = (card) => {
    if (card.kind === "attribute") return node.ownerElement ? 5 : 0;
    if (card.url && path?.endsWith(`/${card.url}`)) return 4;
    if (card.page === "") return 3;
    return card.page === openPage ? 2 : 1;
  };
  return candidates.filter(rank).sort((one, other) => rank(other) - rank(one))[0];
}
