// The strip at the foot of the window: counts, troubles, the page's own actions, and the editor.
// The page is made shorter by its height, so that it covers nothing.

import { wordsOf } from "./cards.js";
import { button, element, fill, stored, withCode } from "./dom.js";
import { LANGUAGE, say, sayOutcome } from "./strings.js";

const STATES = ["reviewed", "machine", "pending", "failed"];

export class Dock {
  #cards;
  #editor;
  #page;
  #server;
  #isShown = stored("localStorage", "shown", true);
  #counts = element("div", "counts");
  #peek = element("div", "peek");
  #troubles = element("div", "troubles", { role: "status" });
  #labels = element("div", "labels", { hidden: true });
  #handle = button("handle", "한", () => this.show(true), {
    ariaLabel: say("show"),
    title: say("show"),
  });
  #buttons;
  #panel;
  #result = "";
  #troublesKey = "";

  constructor(cards, editor, page, server, signal) {
    [this.#cards, this.#editor, this.#page, this.#server] = [cards, editor, page, server];
    const bar = element("div", "bar", {}, this.#counts, this.#peek, this.#makeButtons());
    this.#panel = element("div", "panel", {}, editor.element, this.#labels, this.#troubles, bar);
    const properties = { lang: LANGUAGE, ariaLabel: say("dock") };
    const dock = element("aside", "dock", properties, this.#panel, this.#handle);
    // A theme takes bare letters for its shortcuts.
    for (const type of ["keydown", "keyup", "keypress"]) {
      dock.addEventListener(type, (event) => event.stopPropagation());
    }
    document.body.append(dock);
    signal.addEventListener("abort", () => dock.remove());
    makeRoom(dock, this.#panel, () => page.reveal(), signal);
    followColours(dock, signal);
    cards.addEventListener("change", () => this.#draw());
    editor.addEventListener("change", () => {
      if (editor.isOpen) [this.#labels.hidden, this.#result] = [true, ""];
      this.#draw();
      setRoom(this.#panel);
    });
    editor.addEventListener("finished", () => this.#report(say("allReviewed")));
    this.#apply();
    this.peek(null);
  }

  get isShown() {
    return this.#isShown.get();
  }

  show(isShown) {
    if (!isShown) this.#editor.close();
    this.#isShown.set(isShown);
    this.#apply();
    (isShown ? this.#buttons.hide : this.#handle).focus();
  }

  /** Show the English of what is under the pointer or has the focus. */
  peek(card) {
    this.#peek.lang = card ? "en" : LANGUAGE;
    this.#peek.replaceChildren(...withCode(card?.english ?? say("hint")));
  }

  #apply() {
    this.#panel.hidden = !this.isShown;
    this.#handle.hidden = this.isShown;
    this.#page.isMarked = this.isShown;
  }

  #makeButtons() {
    this.#buttons = {
      review: button("review", say("review"), () => this.#editor.openNext(), {
        title: "Ctrl+Enter",
      }),
      draft: button("draft", "", () => this.#editor.open(this.#editor.otherDrafts[0])),
      labels: button("list", say("labels"), () => this.#toggleLabels()),
      approve: button("approve-page", say("approvePage"), () => this.#approvePage()),
      undo: button("undo", say("undo"), () => this.#undo()),
      terms: button("show-terms", say("terms"), () => {
        this.#page.showsTerms = !this.#page.showsTerms;
        this.#draw();
      }),
      hide: button("hide", say("hide"), () => this.show(false)),
    };
    return element("div", "buttons", {}, ...Object.values(this.#buttons));
  }

  #draw() {
    const { own, view, canUndo } = this.#cards;
    const count = (state) => {
      const number = own.filter((card) => card.state === state).length;
      const name = say(state === "machine" && view.reviewedOnly ? "unpublished" : state);
      const counter = element("span", "count", {}, say("count", { number, name }));
      counter.dataset.state = state;
      return counter;
    };
    this.#counts.replaceChildren(...STATES.map(count));
    const { draft, labels, approve, undo, terms } = this.#buttons;
    const drafts = this.#editor.otherDrafts.length;
    Object.assign(draft, { hidden: !drafts, textContent: say("drafts", { drafts }) });
    // Not `disabled`, which would throw the focus out of a button that has just done its work.
    approve.ariaDisabled = !this.#server.canEdit || !this.#approvable().length;
    undo.ariaDisabled = !this.#server.canEdit || !canUndo;
    terms.ariaPressed = this.#page.showsTerms;
    labels.ariaExpanded = !this.#labels.hidden;
    this.#drawTroubles(view);
  }

  #drawTroubles({ problems, modelProblem, willRetry, loading, written, outdated }) {
    const key = JSON.stringify([
      problems,
      modelProblem,
      willRetry,
      loading,
      written,
      outdated,
      this.#result,
    ]);
    if (key === this.#troublesKey) return; // a screen reader would say it all again
    this.#troublesKey = key;
    const line = (name, text, ...more) =>
      text && element("div", name, {}, ...withCode(text), ...more);
    const retry = button("retry", say("retry"), () => this.#server.post("retry"));
    const canRetry = this.#server.canEdit && this.#cards.view.hasModel;
    fill(this.#troubles, [
      ...problems.map((problem) => line("problem", problem)),
      line("problem", modelProblem, willRetry && ` ${say("willRetry")}`, " ", canRetry && retry),
      line("news", loading),
      line("news", written && say("written", { file: written })),
      line("problem", outdated.length && `${say("outdated")} ${outdated[0].fix}`),
      ...outdated.map(({ file, line: number, english }) =>
        line("news", english && `\`${file}:${number}\` ${english}`),
      ),
      line("news", this.#result),
    ]);
  }

  #report(result) {
    this.#result = result;
    this.#draw();
  }

  #approvable() {
    const drafted = new Set(this.#editor.otherDrafts.map((draft) => draft.id));
    return this.#cards.own.filter((card) => card.state === "machine" && !drafted.has(card.id));
  }

  async #approvePage() {
    if (this.#buttons.approve.ariaDisabled === "true") return;
    if (this.#editor.isOpen) this.#editor.close();
    const cards = this.#approvable();
    const answer = await this.#cards.save(
      cards.map(({ id, page, korean }) => ({ id, page, korean, original: korean })),
    );
    this.#report(
      answer.outcome === "saved" ? say("approved", { number: cards.length }) : sayOutcome(answer),
    );
    if (answer.outcome === "refused") this.#editor.open(this.#cards.get(answer.id));
  }

  async #undo() {
    if (this.#buttons.undo.ariaDisabled === "true") return;
    const answer = await this.#cards.undo();
    this.#report(sayOutcome(answer));
  }

  /** List the text that cannot be clicked: titles, navigation labels and alt text. */
  #toggleLabels() {
    const isHere = (card) =>
      [this.#cards.view.page, ""].includes(card.page) || this.#page.isOnPage(card);
    const row = (card) => {
      const made = button("label", wordsOf(card.shown), () => this.#editor.open(card), {
        title: card.english,
      });
      made.dataset.state = card.state;
      return made;
    };
    const isOpening = this.#labels.hidden;
    if (isOpening && this.#editor.isOpen) this.#editor.close();
    const cards = this.#cards.all.filter(
      (card) => card.isLabel && card.state !== "exempt" && isHere(card),
    );
    fill(this.#labels, !isOpening ? [] : cards.length ? cards.map(row) : [say("noLabels")]);
    this.#labels.firstElementChild?.focus();
    this.#draw();
  }
}

function setRoom(panel) {
  document.documentElement.style.setProperty("--ko-translate-dock", `${panel.offsetHeight}px`);
}

/** Keep the page clear of the dock, and the dock clear of a phone's keyboard. */
function makeRoom(dock, panel, onResize, signal) {
  const observer = new ResizeObserver(() => {
    setRoom(panel);
    onResize();
  });
  observer.observe(panel);
  signal.addEventListener("abort", () => observer.disconnect());
  const lift = () => {
    const { height, offsetTop, scale } = visualViewport;
    const covered = scale > 1.01 ? 0 : document.documentElement.clientHeight - height - offsetTop;
    dock.style.bottom = `${Math.max(covered, 0)}px`;
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, lift, { signal });
}

/** Themes each have their own switch for dark mode, but all of them then use light text. */
function followColours(dock, signal) {
  const follow = () => {
    const [red, green, blue] = getComputedStyle(document.body)
      .color.match(/[\d.]+/g)
      .map(Number);
    dock.dataset.scheme = red + green + blue > 382 ? "dark" : "light";
  };
  const observer = new MutationObserver(follow);
  for (const root of [document.documentElement, document.body])
    observer.observe(root, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow, { signal });
  document.body.addEventListener("transitionend", follow, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  follow();
}
