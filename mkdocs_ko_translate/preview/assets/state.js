// The editor's one state, and what follows from it. Only actions.js changes it. The page, the dock
// and the form draw it, and remember nothing but what they drew.

import { SharedValues, stored } from "../../review/assets/common/storage.js";
import { draftFor } from "./drafts.js";

export class Store {
  #drafts;
  #kept;
  #listeners = [];

  constructor(view, signal) {
    // Projects that are served one after another share an address, and so the browser's storage.
    this.#drafts = new SharedValues(`ko-translate-drafts:${view.site}:`);
    this.#kept = {
      saves: stored("sessionStorage", `saves:${view.site}`, []),
      open: stored("sessionStorage", `open:${view.site}`, null),
      isShown: stored("localStorage", "shown", true),
      showsTerms: stored("sessionStorage", "terms", false),
    };
    const open = this.#kept.open.get();
    this.state = {
      /** What the server last said of this page. cards.py describes it, and a card. */
      view,
      /** The view's cards by id, with the saves that have been answered since. */
      cards: new Map(),
      /** The number of the newest view or answer. An older view is out of date. */
      newest: 0,
      /** How much of the site nobody has reviewed, once that is known. */
      left: null,
      /** What is typed and not saved, on any page and in any tab, by id. */
      drafts: this.#readDrafts(),
      /** The saves of this tab that can be undone, the latest last. */
      saves: this.#kept.saves.get(),
      /** The text in the box, and all that lasts only until another is opened. Null if closed. */
      open: open?.address === location.pathname ? open : null,
      /** "save", "undo" or "": the catalog is changed by one request at a time. */
      writing: "",
      /** The outcome that the bar reports. */
      result: null,
      /** "labels", "drafts" or "": the list above the bar. */
      list: "",
      isShown: this.#kept.isShown.get(),
      showsTerms: this.#kept.showsTerms.get(),
    };
    this.#guardDrafts(signal);
  }

  update(changes) {
    const before = this.state;
    this.state = { ...before, ...changes };
    for (const [name, kept] of Object.entries(this.#kept)) {
      if (this.state[name] !== before[name]) kept.set(this.state[name]);
    }
    const { drafts } = this.state;
    for (const id of Object.keys({ ...before.drafts, ...drafts })) {
      const isSame = JSON.stringify(drafts[id]) === JSON.stringify(before.drafts[id]);
      if (!isSame) this.#drafts.write(id, drafts[id]);
    }
    this.#draw();
  }

  subscribe(draw) {
    this.#listeners.push(draw);
  }

  #draw() {
    for (const draw of this.#listeners) draw(this.state);
  }

  #readDrafts() {
    return Object.fromEntries(this.#drafts.readAll());
  }

  /** Follow what other tabs type, and ask before leaving with text that no storage has. */
  #guardDrafts(signal) {
    const read = () => {
      this.state = { ...this.state, drafts: this.#readDrafts() };
      this.#draw();
    };
    const warn = (event) => {
      if (this.#drafts.hasRefused) event.preventDefault();
    };
    this.#drafts.follow(read, signal);
    addEventListener("pageshow", read, { signal });
    addEventListener("beforeunload", warn, { signal });
  }
}

/** The card in the box. There is none if it is closed, or if its English is gone. */
export const openCard = ({ open, cards }) => cards.get(open?.id);

/** The draft in the box. Until someone changes it, it is the card's own Korean. */
export function openDraft(state) {
  const card = openCard(state);
  return state.drafts[state.open?.id] ?? (card && draftFor(card, state.cards));
}

/** The checks that a save of the open draft would waive. */
export const openWaivers = (state) => openDraft(state).waived ?? openCard(state)?.waived ?? [];

/** True where the box has neither Korean to approve nor any that was typed. */
export function isBlank(state) {
  const { korean, original } = openDraft(state);
  return !korean.trim() && !original;
}

export const otherDrafts = ({ drafts, open }) =>
  Object.values(drafts).filter((draft) => draft.id !== open?.id);

/** The cards of the page itself. */
export const ownCards = ({ cards, view }) =>
  [...cards.values()].filter((card) => card.page === view.page);

/** What a reviewer goes through here: the page, and then the text that belongs to no page. */
export function cardsInTurn(state) {
  const shared = [...state.cards.values()].filter((card) => card.page === "");
  return [...ownCards(state), ...shared].filter((card) => card.state !== "exempt");
}

export const approvable = (state) =>
  ownCards(state).filter((card) => card.state === "machine" && !state.drafts[card.id]);

export const needsReview = (card) => ["machine", "pending", "failed"].includes(card.state);

/** The words of a card's `shown`, or of a text in the same form, without its markup. */
export const wordsOf = (pieces) => pieces.filter((_, index) => index % 2 === 0).join("");
