// The page itself: keeps its text and marks in step with the state, and finds a card's text on it.

import { groupsOf, spansOf } from "../../review/assets/common/basics.js";
import { textNodesIn } from "./dom.js";
import { findLabels, relabel } from "./labels.js";
import { reword } from "./segments.js";

export class Page {
  #showing;
  #segments;
  #labels;
  #drawn = {};
  #current = null;

  /** `built` has the wording that each segment was served with. */
  constructor(view, built) {
    this.#showing = { ...built };
    const segments = document.querySelectorAll(".ko-translate-segment"); // a theme may repeat one
    this.#segments = groupsOf(segments, (segment) => segment.dataset.segment);
    this.#labels = findLabels(view, built);
  }

  /** Text outside the body belongs to a link or a control, so it counts only `withLabels`. */
  idAt(target, withLabels = false) {
    if (!(target instanceof Element) || target.closest(".ko-translate-dock")) return null;
    const isAt = ({ owner }) => owner === target || owner.parentElement === target;
    const labelAt = () => [...this.#labels].find(([, labels]) => labels.some(isAt))?.[0];
    if (target.matches("img") && labelAt()) return labelAt();
    const segment = target.closest(".ko-translate-segment");
    if (segment) return segment.dataset.segment;
    return withLabels ? labelAt() : null;
  }

  isOnPage(card) {
    return this.#segments.has(card.id) || this.#labels.has(card.id);
  }

  reveal() {
    this.#current?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }

  draw(state) {
    const before = this.#drawn;
    this.#drawn = state;
    if (state.view !== before.view) showNotice(state.view.notice);
    if (["cards", "isShown", "showsTerms"].some((name) => state[name] !== before[name])) {
      this.#paint(state);
    }
    if (state.open?.key === before.open?.key) return;
    this.#point(state.open?.id);
    // The box had the focus, unless one of the dock's buttons has closed it.
    if (!state.open && document.activeElement === document.body) {
      this.#elementOf(before.open.id)?.focus({ preventScroll: true });
    }
  }

  #elementOf(id) {
    const elements =
      this.#segments.get(id) ?? (this.#labels.get(id) ?? []).map(({ owner }) => owner);
    return elements.find((element) => element.getClientRects().length) ?? elements[0];
  }

  /** Mark the text that is being edited, and bring it into view. */
  #point(id) {
    delete this.#current?.dataset.koTranslateCurrent;
    this.#current = this.#elementOf(id);
    if (!this.#current) return;
    this.#current.dataset.koTranslateCurrent = "";
    for (let outer = this.#current; outer; outer = outer.parentElement) unfold(outer);
    this.reveal();
  }

  #paint(state) {
    for (const card of state.cards.values()) {
      const before = this.#showing[card.id];
      const segments = this.#segments.get(card.id) ?? [];
      if (before && JSON.stringify(before) !== JSON.stringify(card.shown)) {
        // Korean in a code block needs a build, and so comes with a reload.
        const prose = segments.filter((segment) => !segment.dataset.codeLine);
        for (const segment of prose) reword(segment, before, card.shown, card.slots);
        relabel(this.#labels.get(card.id) ?? [], card.shown);
        this.#showing[card.id] = card.shown;
      }
      segments.forEach((segment) => mark(segment, card, state));
    }
    this.#highlightTerms(state.showsTerms && state.isShown ? state.cards.values() : []);
  }

  #highlightTerms(cards) {
    const ranges = [];
    for (const card of cards) {
      const words = card.terms.flatMap((term) => [term.korean, term.written]).filter(Boolean);
      for (const node of (this.#segments.get(card.id) ?? []).flatMap(textNodesIn)) {
        ranges.push(...words.flatMap((word) => rangesOf(word, node)));
      }
    }
    CSS.highlights?.set("ko-translate-term", new Highlight(...ranges));
  }
}

function showNotice(text) {
  const notice = document.querySelector(".ko-translate-notice");
  if (!notice) return;
  notice.hidden = !text;
  notice.firstElementChild.textContent = text;
}

function mark(segment, card, { isShown, view }) {
  const isMarked = isShown && card.state !== "exempt";
  const attributes = {
    "data-state": isMarked && card.state,
    "data-unpublished": isMarked && card.state === "machine" && view.reviewedOnly,
    tabindex: isMarked && "0",
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value) segment.setAttribute(name, value);
    else segment.removeAttribute(name);
  }
}

/** Open an element if it is a folded block, or a content tab in either of pymdownx's styles. */
function unfold(outer) {
  if (outer.matches("details")) outer.open = true;
  if (!outer.matches(".tabbed-block, .tabbed-set:not(.tabbed-alternate) > .tabbed-content")) return;
  const tabs = [...outer.parentElement.children].filter((each) => each.matches("div"));
  const switches = outer.closest(".tabbed-set")?.querySelectorAll(":scope > input");
  switches?.[tabs.indexOf(outer)]?.click();
}

function rangesOf(word, node) {
  const inNode = { startContainer: node, endContainer: node };
  return spansOf(word, node.data).map(
    ([startOffset, endOffset]) => new StaticRange({ ...inNode, startOffset, endOffset }),
  );
}
