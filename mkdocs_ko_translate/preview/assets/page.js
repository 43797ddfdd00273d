// The page itself: keeps its text and marks in step with the cards, and finds one from the other.

import { stored, textNodesIn } from "./dom.js";
import { findLabels, ownerOf, relabel } from "./labels.js";
import { reword } from "./segments.js";

export class Page {
  #cards;
  #showing;
  #segments = new Map();
  #labels;
  #isMarked = true;
  #terms = stored("sessionStorage", "terms", false);
  #current = null;

  /** `built` has the wording that each segment was served with. */
  constructor(cards, built, signal) {
    this.#cards = cards;
    this.#showing = { ...built };
    for (const segment of document.querySelectorAll(".ko-translate-segment")) {
      const id = segment.dataset.segment;
      this.#segments.set(id, [...(this.#segments.get(id) ?? []), segment]); // a theme may repeat it
    }
    this.#labels = findLabels(cards, built);
    cards.addEventListener("change", () => this.#paint(), { signal });
  }

  set isMarked(isMarked) {
    this.#isMarked = isMarked;
    this.#paint();
  }

  get showsTerms() {
    return this.#terms.get();
  }

  set showsTerms(isOn) {
    this.#terms.set(isOn);
    this.#paint();
  }

  /** Text outside the body belongs to a link or a control, so it counts only `withLabels`. */
  cardAt(target, withLabels = false) {
    if (!(target instanceof Element) || target.closest(".ko-translate-dock")) return null;
    const labelAt = () => {
      const isAt = (node) => ownerOf(node) === target || ownerOf(node).parentElement === target;
      return this.#cards.get([...this.#labels].find(([, nodes]) => nodes.some(isAt))?.[0]);
    };
    if (target.matches("img") && labelAt()) return labelAt();
    const segment = target.closest(".ko-translate-segment");
    if (segment) return this.#cards.get(segment.dataset.segment);
    return withLabels ? labelAt() : null;
  }

  isOnPage(card) {
    return this.#segments.has(card.id) || this.#labels.has(card.id);
  }

  elementOf(id) {
    const elements = this.#segments.get(id) ?? (this.#labels.get(id) ?? []).map(ownerOf);
    return elements.find((element) => element.getClientRects().length) ?? elements[0];
  }

  /** Mark the text that is being edited, and bring it into view. Pass null for none. */
  point(id) {
    delete this.#current?.dataset.koTranslateCurrent;
    this.#current = id && this.elementOf(id);
    if (!this.#current) return;
    this.#current.dataset.koTranslateCurrent = "";
    let folded;
    while ((folded = this.#current.closest("details:not([open])"))) folded.open = true;
    this.reveal();
  }

  reveal() {
    this.#current?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }

  #paint() {
    for (const card of this.#cards.all) {
      const before = this.#showing[card.id];
      const segments = this.#segments.get(card.id) ?? [];
      if (before && JSON.stringify(before) !== JSON.stringify(card.shown)) {
        segments.forEach((segment) => reword(segment, before, card.shown, card.slots));
        relabel(this.#labels.get(card.id) ?? [], card.shown);
        this.#showing[card.id] = card.shown;
      }
      segments.forEach((segment) => this.#mark(segment, card));
    }
    this.#highlightTerms();
  }

  #mark(segment, card) {
    const isMarked = this.#isMarked && card.state !== "exempt";
    const attributes = {
      "data-state": isMarked && card.state,
      "data-unpublished": isMarked && card.state === "machine" && this.#cards.view.reviewedOnly,
      tabindex: isMarked && "0",
    };
    for (const [name, value] of Object.entries(attributes)) {
      value ? segment.setAttribute(name, value) : segment.removeAttribute(name);
    }
  }

  #highlightTerms() {
    const ranges = [];
    for (const card of this.showsTerms && this.#isMarked ? this.#cards.all : []) {
      const words = card.terms.flatMap((term) => [term.korean, term.written]).filter(Boolean);
      for (const node of (this.#segments.get(card.id) ?? []).flatMap(textNodesIn)) {
        ranges.push(...words.flatMap((word) => rangesOf(word, node)));
      }
    }
    CSS.highlights?.set("ko-translate-term", new Highlight(...ranges));
  }
}

function rangesOf(word, node) {
  const ranges = [];
  for (let at = -1; (at = node.data.indexOf(word, at + 1)) >= 0;) {
    const ends = { startOffset: at, endOffset: at + word.length };
    ranges.push(new StaticRange({ startContainer: node, endContainer: node, ...ends }));
  }
  return ranges;
}
