// What is known about each segment, and the actions that change it. cards.py describes a card.

import { stored } from "./dom.js";

export class Cards extends EventTarget {
  #byId = new Map();
  #server;
  #newest = 0;
  #undoable = stored("sessionStorage", "undo", []);

  constructor(view, server) {
    super();
    this.#server = server;
    this.take(view);
  }

  get(id) {
    return this.#byId.get(id);
  }

  get all() {
    return [...this.#byId.values()];
  }

  /** Those of the open page, without the navigation's. */
  get own() {
    return this.all.filter((card) => card.page === this.view.page);
  }

  get canUndo() {
    return this.#undoable.get().length > 0;
  }

  /** Take a view from the server, unless a save has been answered since it was made. */
  take(view, isRebuilt = false) {
    if (view.snapshot < this.#newest && !isRebuilt) return;
    this.view = view;
    this.#newest = view.snapshot;
    this.#byId = new Map(view.cards.map((card) => [card.id, card]));
    this.announce();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** Save corrections as reviewed: all of them, or none. */
  async save(corrections) {
    const answer = await this.#server.post("save", { corrections });
    if (answer.undo) this.#undoable.set([...this.#undoable.get(), answer.undo]);
    return this.#absorb(answer);
  }

  async undo() {
    const answer = await this.#server.post("undo", { undo: this.#undoable.get().at(-1) });
    if (["undone", "forgotten"].includes(answer.outcome))
      this.#undoable.set(this.#undoable.get().slice(0, -1));
    return this.#absorb(answer);
  }

  /** An answer has only the fields that a save changed. A view as new as the answer has them all. */
  #absorb(answer) {
    if (answer.snapshot > this.#newest) {
      this.#newest = answer.snapshot;
      for (const changes of answer.cards.filter(({ id }) => this.get(id))) {
        this.#byId.set(changes.id, { ...this.get(changes.id), ...changes });
      }
    }
    this.announce();
    return answer;
  }
}

export const needsReview = (card) => ["machine", "pending", "failed"].includes(card.state);

/** The words of a card's `shown`, or of a text in the same form, without its markup. */
export const wordsOf = (pieces) => pieces.filter((_, index) => index % 2 === 0).join("");
