// The editor: one segment's draft, and what can be done with it. editor-form.js draws it.

import { needsReview } from "./cards.js";
import { EditorForm } from "./editor-form.js";
import { say, sayOutcome } from "./strings.js";

const CHECK_AFTER_MS = 250;
const IN_USE_FOR_MS = 3000;

export class Editor extends EventTarget {
  #cards;
  #drafts;
  #page;
  #server;
  #form;
  #draft = null;
  #faults = [];
  #message = "";
  #waitingFor = "";
  #checkTimer;
  #usedAt = -Infinity;

  constructor(cards, drafts, page, server) {
    super();
    [this.#cards, this.#drafts, this.#page, this.#server] = [cards, drafts, page, server];
    this.#form = new EditorForm({
      type: (korean) => this.#change({ korean }),
      waive: (rule, isWaived) => this.#waive(rule, isWaived),
      choose: (everywhere) => this.#change({ everywhere }),
      save: () => this.#save(),
      skip: (step) => this.#skip(step),
      cancel: () => this.#cancel(),
      ask: () => this.#askAgain(),
      keepMine: () => this.#keepMine(),
      takeTheirs: () => this.#takeTheirs(),
    });
    this.element = this.#form.element;
    cards.addEventListener("change", () => this.#followCards());
  }

  get isOpen() {
    return this.#draft !== null;
  }

  /** True while a reload could cost a keystroke. */
  get isInUse() {
    if (!this.isOpen) return false;
    const isRecent = performance.now() - this.#usedAt < IN_USE_FOR_MS;
    return isRecent || Boolean(this.#waitingFor) || this.#drafts.has(this.#draft.id);
  }

  /** The drafts that were left for another segment. */
  get otherDrafts() {
    return this.#drafts.all.filter((draft) => draft.id !== this.#draft?.id);
  }

  /** Take a card, or a draft whose card may be gone. */
  open(card) {
    this.#draft = this.#drafts.for(card);
    this.#drafts.openId = card.id;
    this.#faults = card.faults ?? [];
    this.#message = "";
    this.#usedAt = performance.now();
    this.#draw();
    this.#form.focus();
    this.#page.point(card.id);
    if (this.#drafts.has(card.id)) this.#check();
  }

  /** Go on where the page was before it was loaded again. */
  reopen() {
    const id = this.#drafts.openId;
    const card = this.#cards.get(id) ?? this.#drafts.all.find((draft) => draft.id === id);
    if (card) this.open(card);
  }

  /** Open the next segment that nobody has reviewed, going round the page. */
  openNext() {
    const cards = this.#cards.own;
    const at = cards.findIndex((card) => card.id === this.#draft?.id);
    const next = [...cards.slice(at + 1), ...cards.slice(0, Math.max(at, 0))].find(needsReview);
    if (next) return this.open(next);
    this.close();
    this.dispatchEvent(new Event("finished"));
  }

  /** What was typed is kept. */
  close() {
    const id = this.#draft?.id;
    this.#draft = null;
    this.#drafts.openId = "";
    this.#page.point(null);
    this.#draw();
    this.#page.elementOf(id)?.focus({ preventScroll: true });
  }

  get #card() {
    return this.#cards.get(this.#draft.id);
  }

  #draw() {
    const status = { faults: this.#faults, message: this.#message, waitingFor: this.#waitingFor };
    const abilities = { canEdit: this.#server.canEdit, canAsk: this.#cards.view.hasModel };
    this.#form.draw(this.#draft, this.#draft && this.#card, { ...status, ...abilities });
    this.dispatchEvent(new Event("change"));
  }

  #change(changes) {
    this.#draft = { ...this.#draft, ...changes };
    this.#drafts.keep(this.#draft);
    this.#message = "";
    this.#usedAt = performance.now();
    this.#draw();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_AFTER_MS);
  }

  #waive(rule, isWaived) {
    const others = this.#draft.waived.filter((name) => name !== rule);
    this.#change({ waived: isWaived ? [...others, rule] : others });
  }

  /** A draft that nobody has typed in follows its card. Any other is left as it is. */
  #followCards() {
    this.#drafts.followEnglish(this.#cards);
    if (!this.isOpen || this.#waitingFor === "save") return;
    const card = this.#cards.get(this.#drafts.openId);
    const isTyped = this.#drafts.has(this.#drafts.openId) || this.#form.isComposing;
    if (!card && !isTyped) return this.close();
    if (card && card.id !== this.#draft.id) {
      this.#draft = this.#drafts.for(card);
      this.#check();
    } else if (card && !isTyped && card.korean !== this.#draft.original) {
      [this.#draft, this.#faults] = [this.#drafts.for(card), card.faults];
    }
    this.#draw();
  }

  async #check() {
    const draft = this.#draft;
    if (!draft || !this.#server.canEdit) return;
    const { faults } = await this.#server.post("check", draft);
    if (!faults || draft !== this.#draft) return;
    this.#faults = faults;
    this.#draw();
  }

  /** Give the answer, or null if the editor is busy or has moved on meanwhile. */
  async #await(action, request) {
    if (this.#waitingFor === "save" || this.#waitingFor === action) return null;
    const { id } = this.#draft;
    [this.#waitingFor, this.#message] = [action, ""];
    this.#draw();
    const answer = await request();
    if (this.#waitingFor === action) this.#waitingFor = "";
    this.#usedAt = performance.now();
    this.#draw();
    return this.#draft?.id === id ? answer : null;
  }

  async #save() {
    const draft = this.#draft;
    const answer = await this.#await("save", async () => {
      const answer = await this.#cards.save([draft]);
      const isUnchanged = this.#drafts.for(draft).korean === draft.korean;
      if (answer.outcome === "saved" && isUnchanged) this.#drafts.drop(draft.id);
      return answer;
    });
    if (!answer) return this.#followCards();
    if (answer.outcome !== "saved") {
      this.#faults = answer.faults ?? this.#faults;
      this.#message = sayOutcome(answer);
      this.#followCards();
    } else if (this.#draft.korean !== draft.korean) {
      this.#change({ original: this.#card.korean }); // typed on meanwhile
    } else {
      this.openNext();
    }
  }

  async #askAgain() {
    const draft = this.#draft;
    const answer = await this.#await("ask", () => this.#server.post("ask", draft));
    if (!answer) return;
    if (answer.outcome !== "answered") this.#message = sayOutcome(answer);
    else if (answer.korean === draft.korean) this.#message = say("sameAnswer");
    else this.#form.replaceText(answer.korean);
    this.#draw();
  }

  #keepMine() {
    this.#change({ original: this.#card.korean });
    this.#form.focus();
    this.#save();
  }

  #takeTheirs() {
    const { korean } = this.#card;
    this.#form.replaceText(korean);
    this.#change({ original: korean });
  }

  #skip(step) {
    const cards = this.#cards.own.filter((card) => card.state !== "exempt");
    const at = cards.findIndex((card) => card.id === this.#draft.id);
    if (cards.length) this.open(cards.at((at + step) % cards.length));
  }

  #cancel() {
    this.#drafts.drop(this.#draft.id);
    this.close();
  }
}
