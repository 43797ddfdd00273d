// What has been typed and not saved. It outlasts a reload, and a change to its English.

import { stored } from "./dom.js";

const SIMILAR = 0.4;

export class Drafts {
  #drafts;
  #open;

  constructor(path) {
    this.#drafts = stored("sessionStorage", `drafts:${path}`, {});
    this.#open = stored("sessionStorage", `open:${path}`, "");
  }

  /** A draft begins as the card's own Korean, and remembers which that was. */
  for(card) {
    const { id, page, kind, english, korean } = card;
    const fresh = { id, page, kind, english, korean, original: korean, waived: [] };
    return this.#drafts.get()[id] ?? fresh;
  }

  get all() {
    return Object.values(this.#drafts.get());
  }

  has(id) {
    return id in this.#drafts.get();
  }

  keep(draft) {
    if (draft.korean === draft.original && !draft.earlierEnglish) return this.drop(draft.id);
    this.#drafts.set({ ...this.#drafts.get(), [draft.id]: draft });
  }

  drop(id) {
    const { [id]: _, ...others } = this.#drafts.get();
    this.#drafts.set(others);
  }

  /** The id of the card that the editor has open, or "". */
  get openId() {
    return this.#open.get();
  }

  set openId(id) {
    this.#open.set(id);
  }

  /** Move each draft whose English was reworded to the card that took its place. */
  followEnglish(cards) {
    for (const draft of this.all.filter(({ id }) => !cards.get(id))) {
      const free = cards.all.filter((card) => card.page === draft.page && !this.has(card.id));
      const heir = mostSimilar(draft, free);
      if (!heir) continue;
      this.drop(draft.id);
      const earlierEnglish = draft.earlierEnglish ?? draft.english;
      this.keep({ ...this.for(heir), korean: draft.korean, earlierEnglish });
      if (this.openId === draft.id) this.openId = heir.id;
    }
  }
}

function mostSimilar(draft, cards) {
  const words = (text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const ours = words(draft.english);
  let [best, bestScore] = [null, SIMILAR];
  for (const card of cards.filter(({ kind }) => kind === draft.kind)) {
    const theirs = words(card.english);
    const score =
      (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size);
    if (score > bestScore) [best, bestScore] = [card, score];
  }
  return best;
}
