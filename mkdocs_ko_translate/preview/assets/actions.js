// All that changes the state: what a reviewer does, and what the server says.
//
// Anything may happen while a request is under way. So an answer is applied to the state as it is
// by then, and it reaches the box only if that has stayed open.

import { followEnglish, withDraft, withoutDraft } from "./drafts.js";
import {
  approvable,
  cardsInTurn,
  isBlank,
  needsReview,
  openCard,
  openDraft,
  openWaivers,
} from "./state.js";

const CHECK_AFTER_MS = 250;
const COUNT_AFTER_MS = 1000;
const IN_USE_FOR_MS = 3000;

/** True for an answer that may be different at another try. */
const isTrouble = (answer) => ["unreachable", "problem"].includes(answer?.outcome);

export class Actions {
  #store;
  #server;
  #checkTimer;
  #countTimer;

  constructor(store, server) {
    this.#store = store;
    this.#server = server;
  }

  get #state() {
    return this.#store.state;
  }

  /** True while a reload could cost a keystroke, or the answer to a request. */
  get isBusy() {
    const { open, drafts, writing } = this.#state;
    if (writing) return true;
    if (!open) return false;
    return open.isAsking || open.id in drafts || Date.now() - open.usedAt < IN_USE_FOR_MS;
  }

  // What the server says.

  /** Take a view, unless a save has been answered since it was made. */
  takeView(view, { isRebuilt = false, isBack = false } = {}) {
    const before = this.#state;
    if (isBack || (before.view.modelTrouble && !view.modelTrouble)) this.#forgetTrouble();
    if (view.snapshot < before.newest && !isRebuilt) return;
    const cards = new Map(view.cards.map((card) => [card.id, card]));
    const { drafts, moves } = followEnglish(before.drafts, cards, view.page);
    let { open } = this.#state;
    if (moves.has(open?.id)) open = { ...open, id: moves.get(open.id), isWarned: false };
    if (!cards.has(open?.id) && !drafts[open?.id]) open = null;
    this.#store.update({ view, cards, newest: view.snapshot, drafts, open });
    const was = openCard(before);
    const is = openCard(this.#state);
    if (was && (was.id !== is?.id || was.korean !== is.korean)) this.#check();
    if (isRebuilt || view.snapshot !== before.view.snapshot) this.#countSoon();
  }

  #forgetTrouble() {
    if (isTrouble(this.#state.result)) this.#store.update({ result: null });
    if (isTrouble(this.#state.open?.message)) this.#updateOpen({ message: null });
  }

  /** Counting goes through the whole site, so it waits for a pause between saves. */
  #countSoon() {
    clearTimeout(this.#countTimer);
    if (!this.#server.canEdit) return;
    this.#countTimer = setTimeout(async () => {
      const { left } = await this.#server.post("count");
      if (left !== undefined) this.#store.update({ left });
    }, COUNT_AFTER_MS);
  }

  // Moving about. None of this drops a draft.

  /** Open a card or a draft. One of another page is opened there. */
  open(id) {
    const { cards, drafts } = this.#state;
    const card = cards.get(id);
    const address = card ? location.pathname : drafts[id].address;
    const open = {
      id,
      address,
      key: Math.random(),
      faults: card?.faults ?? [],
      usedAt: Date.now(),
    };
    this.#store.update({ open, isShown: true, list: "", result: null });
    if (address !== location.pathname) location.assign(address);
    else if (drafts[id] || card.waived.length) this.#check();
  }

  /** Open the next text that nobody has reviewed, going round the page. */
  openNext() {
    const cards = cardsInTurn(this.#state);
    const after = cards.findIndex((card) => card.id === this.#state.open?.id) + 1;
    const next = [...cards.slice(after), ...cards.slice(0, after)].find(needsReview);
    if (next) this.open(next.id);
    else this.#store.update({ open: null, isShown: true, result: { outcome: "pageReviewed" } });
  }

  skip(step) {
    const cards = cardsInTurn(this.#state);
    const at = cards.findIndex((card) => card.id === this.#state.open.id);
    if (cards.length) this.open(cards.at((at + step) % cards.length).id);
  }

  close() {
    const { open, drafts } = this.#state;
    this.#store.update({ open: null, result: drafts[open?.id] ? { outcome: "draftKept" } : null });
  }

  toggleList(list) {
    this.#store.update({ open: null, result: null, list: list === this.#state.list ? "" : list });
  }

  toggleTerms() {
    this.#store.update({ showsTerms: !this.#state.showsTerms });
  }

  show(isShown) {
    this.#store.update({ open: null, isShown });
  }

  // The draft in the box.

  change(changes) {
    const draft = openDraft(this.#state);
    if (!draft) return;
    this.#store.update({
      drafts: withDraft(this.#state.drafts, { ...draft, ...changes }),
      open: { ...this.#state.open, message: null, replaces: null, usedAt: Date.now() },
    });
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_AFTER_MS);
  }

  waive(rule, isWaived) {
    const others = openWaivers(this.#state).filter((name) => name !== rule);
    this.change({ waived: isWaived ? [...others, rule] : others });
  }

  discard() {
    const { drafts, open } = this.#state;
    const stillOpen = openCard(this.#state) ? { ...open, message: null, replaces: null } : null;
    this.#store.update({ drafts: withoutDraft(drafts, open.id), open: stillOpen });
    this.#check();
  }

  tell(outcome) {
    this.#updateOpen({ message: { outcome } });
  }

  async askAgain() {
    const { key, isAsking } = this.#state.open;
    if (isAsking) return;
    this.#updateOpen({ isAsking: true, message: null });
    const answer = await this.#server.post("ask", openDraft(this.#state));
    if (!this.#isOpen(key)) return;
    this.#updateOpen({ isAsking: false, usedAt: Date.now() });
    if (answer.outcome !== "answered") this.#updateOpen({ message: answer });
    else if (this.#state.drafts[this.#state.open.id]) this.#updateOpen({ offer: answer.korean });
    else this.change({ korean: answer.korean });
  }

  async #check() {
    if (!openDraft(this.#state) || !this.#server.canEdit) return;
    const { key } = this.#state.open;
    const request = this.#correction();
    const { faults } = await this.#server.post("check", request);
    if (faults && this.#isOpen(key) && openDraft(this.#state).korean === request.korean) {
      this.#updateOpen({ faults });
    }
  }

  #correction() {
    const { id, page, korean, original, everywhere } = openDraft(this.#state);
    const waivers = { waived: openWaivers(this.#state), dropsOtherWaivers: true };
    const replacing = this.#state.open.replaces ?? [];
    return { id, page, korean, original, everywhere, replacing, ...waivers };
  }

  #isOpen(key) {
    return this.#state.open?.key === key && Boolean(openDraft(this.#state));
  }

  #updateOpen(changes) {
    this.#store.update({ open: { ...this.#state.open, ...changes } });
  }

  // Changes to the catalog.

  async save() {
    const { open, writing } = this.#state;
    const draft = openDraft(this.#state);
    if (writing || !draft) return;
    if (isBlank(this.#state)) return this.tell("blank");
    if (draft.earlierEnglish && !open.isWarned) {
      return this.#updateOpen({ isWarned: true, message: { outcome: "checkEnglish" } });
    }
    this.#updateOpen({ message: null });
    const answer = await this.#write("save", { corrections: [this.#correction()] }, draft);
    const isSaved = answer.outcome === "saved";
    if (isSaved) this.#settle(draft, answer);
    if (!this.#isOpen(open.key)) {
      if (!isSaved) this.#store.update({ result: { outcome: "notSaved" } });
    } else if (!isSaved) {
      const { faults = this.#state.open.faults, replaces } = answer;
      this.#updateOpen({ message: answer, faults, replaces, usedAt: Date.now() });
    } else if (!this.#state.drafts[this.#state.open.id]) {
      this.openNext();
    }
  }

  /** Drop a draft that is saved. If it was typed on meanwhile, it now begins from the save. */
  #settle(saved, answer) {
    const { drafts } = this.#state;
    const draft = drafts[saved.id];
    if (!draft) return;
    const original = answer.cards.find((card) => card.id === saved.id).korean;
    const isSame = draft.korean === saved.korean;
    this.#store.update({
      drafts: isSame ? withoutDraft(drafts, draft.id) : withDraft(drafts, { ...draft, original }),
    });
  }

  saveMine() {
    this.change({ original: openCard(this.#state).korean });
    this.save();
  }

  async approvePage() {
    const cards = approvable(this.#state);
    if (this.#state.writing || !cards.length) return;
    this.close();
    const corrections = cards.map(({ id, page, korean }) => ({
      id,
      page,
      korean,
      original: korean,
    }));
    const answer = await this.#write("save", { corrections });
    if (answer.outcome === "refused" && this.#state.cards.has(answer.id)) this.open(answer.id);
    const approved = { outcome: "approved", number: cards.length };
    this.#store.update({ result: answer.outcome === "saved" ? approved : answer });
  }

  /** What was typed for that save becomes a draft again. */
  async undo() {
    const last = this.#state.saves.at(-1);
    if (this.#state.writing || !last) return;
    const answer = await this.#write("undo", { undo: last.undo });
    let { saves, drafts } = this.#state;
    if (!isTrouble(answer)) saves = saves.slice(0, -1);
    if (answer.outcome === "undone" && last.draft && !drafts[last.draft.id]) {
      const { everywhere: _, ...draft } = last.draft;
      drafts = withDraft(drafts, draft);
    }
    const outcome = answer.outcome === "undone" && answer.spared ? "partlyUndone" : answer.outcome;
    this.#store.update({ saves, drafts, result: { ...answer, outcome, what: last.what } });
  }

  retry() {
    this.#server.post("retry");
  }

  /** An answer has only the fields that it changed. A view as new as the answer has them all. */
  async #write(action, request, draft) {
    this.#store.update({ writing: action });
    const answer = await this.#server.post(action, request);
    let { cards, newest, saves } = this.#state;
    if (answer.snapshot > newest) {
      cards = new Map(cards);
      newest = answer.snapshot;
      for (const changes of (answer.cards ?? []).filter(({ id }) => cards.has(id))) {
        cards.set(changes.id, { ...cards.get(changes.id), ...changes });
      }
    }
    if (answer.undo) {
      const what = { page: request.corrections[0].page, english: draft?.english };
      saves = [...saves, { undo: answer.undo, what, draft }];
    }
    this.#store.update({ writing: "", cards, newest, saves });
    return answer;
  }
}
