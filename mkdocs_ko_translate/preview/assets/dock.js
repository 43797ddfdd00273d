// The strip at the foot of the window: counts, troubles, the page's own actions, and the editor.

import { LANGUAGE } from "../../review/assets/common/basics.js";
import { redraw, withCode } from "../../review/assets/common/dom.js";
import { followColours, keepRoom, setRoom, stayOnScreen } from "./dock-fit.js";
import { button, element } from "./dom.js";
import { approvable, needsReview, otherDrafts, ownCards, wordsOf } from "./state.js";
import { say } from "./strings.js";
import { showOutcome, showTrouble } from "./troubles.js";

const STATES = ["reviewed", "machine", "pending", "failed"];

export class Dock {
  #actions;
  #form;
  #page;
  #canEdit;
  #counts = element("div", "counts");
  #peek = element("div", "peek");
  #troubles = element("div", "troubles", { role: "status" });
  #list = element("div", "labels");
  #handle;
  #buttons;
  #panel;
  #drawn = null;

  constructor(actions, form, page, server, signal) {
    this.#actions = actions;
    this.#form = form;
    this.#page = page;
    this.#canEdit = server.canEdit;
    this.#buttons = makeButtons(actions, server);
    const names = { ariaLabel: say("show"), title: say("show") };
    this.#handle = button("handle", "한", () => actions.show(true), names);
    const buttons = element("div", "buttons", {}, ...Object.values(this.#buttons));
    const bar = element("div", "bar", {}, this.#counts, this.#peek, buttons);
    this.#panel = element("div", "panel", {}, form.element, this.#list, this.#troubles, bar);
    const properties = { lang: LANGUAGE, ariaLabel: say("dock") };
    const dock = element("aside", "dock", properties, this.#panel, this.#handle);
    // A theme takes bare letters for its shortcuts.
    for (const type of ["keydown", "keyup", "keypress"]) {
      dock.addEventListener(type, (event) => event.stopPropagation());
    }
    // A key that is held down presses a button once.
    dock.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.repeat) event.preventDefault();
    });
    document.body.append(dock);
    signal.addEventListener("abort", () => dock.remove());
    keepRoom(this.#panel, () => page.reveal(), signal);
    stayOnScreen(dock, signal);
    followColours(dock, signal);
    this.peek(null);
  }

  /** Show the English of what is under the pointer or has the focus. */
  peek(card) {
    this.#peek.lang = card ? "en" : LANGUAGE;
    this.#peek.replaceChildren(...withCode(card?.english ?? say("hint")));
  }

  draw(state) {
    const before = this.#drawn ?? state;
    this.#drawn = state;
    this.#panel.hidden = !state.isShown;
    this.#handle.hidden = state.isShown;
    const toggle = state.isShown ? this.#buttons.hide : this.#handle;
    if (state.isShown !== before.isShown) toggle.focus();
    this.#form.draw(state);
    this.#drawCounts(state);
    this.#drawButtons(state);
    this.#drawList(state);
    this.#drawTroubles(state);
    if (state.list !== before.list) this.#list.firstElementChild?.focus();
    setRoom(this.#panel);
  }

  #drawCounts(state) {
    const own = ownCards(state);
    const count = (name) => {
      const number = own.filter((card) => card.state === name).length;
      const label = say(name === "machine" && state.view.reviewedOnly ? "unpublished" : name);
      const counter = element("span", "count", {}, say("count", { number, name: label }));
      counter.dataset.state = name;
      counter.hidden = !number && ["pending", "failed"].includes(name); // room for the English
      return counter;
    };
    this.#counts.replaceChildren(...STATES.map(count));
  }

  #drawButtons(state) {
    const { draft, labels, approve, undo, terms, site } = this.#buttons;
    const drafts = otherDrafts(state).length;
    draft.hidden = !drafts;
    draft.textContent = say("drafts", { drafts });
    draft.ariaExpanded = state.list === "drafts";
    const labelsLeft = this.#labelsOf(state).filter(needsReview).length;
    labels.textContent = labelsLeft ? say("labelsLeft", { number: labelsLeft }) : say("labels");
    labels.ariaExpanded = state.list === "labels";
    // Not `disabled`, which would throw the focus out of a button that has just done its work.
    approve.ariaDisabled = !this.#canEdit || !approvable(state).length;
    const last = state.saves.at(-1)?.what;
    const isElsewhere = last?.page && last.page !== state.view.page;
    undo.ariaDisabled = !this.#canEdit || !last;
    undo.ariaBusy = state.writing === "undo";
    undo.textContent = isElsewhere ? say("undoOn", last) : say("undo");
    terms.ariaPressed = state.showsTerms;
    const left = state.left?.toLocaleString(LANGUAGE);
    site.textContent = left ? say("siteLeft", { left }) : say("site");
  }

  /** The text that cannot be clicked: titles, navigation labels and alt text. */
  #labelsOf({ cards, view }) {
    const isHere = (card) => [view.page, ""].includes(card.page) || this.#page.isOnPage(card);
    return [...cards.values()].filter(
      (card) => card.isLabel && card.state !== "exempt" && isHere(card),
    );
  }

  #drawList(state) {
    const ofLabel = ({ id, english, shown, state }) => ({
      id,
      english,
      state,
      text: wordsOf(shown),
    });
    const ofDraft = ({ id, english, page, korean }) => {
      return { id, english, state: "pending", text: `${page || say("navigation")}: ${korean}` };
    };
    let rows = [];
    if (state.list === "labels") rows = this.#labelsOf(state).map(ofLabel);
    if (state.list === "drafts") rows = otherDrafts(state).map(ofDraft);
    const drawRow = ({ id, english, state, text }) => {
      const row = button("label", text, () => this.#actions.open(id), { title: english });
      row.dataset.state = state;
      return row;
    };
    const hasNoLabels = state.list === "labels" && !rows.length;
    redraw(this.#list, [rows, hasNoLabels], () =>
      hasNoLabels ? [say("noLabels")] : rows.map(drawRow),
    );
  }

  #drawTroubles({ view, result }) {
    const { troubles, modelTrouble, loading, manualPage, outdated } = view;
    const line = (name, ...children) => element("div", name, {}, ...children);
    const retry = () => button("retry", say("retry"), () => this.#actions.retry());
    const canRetry = this.#canEdit && view.hasModel;
    redraw(this.#troubles, [troubles, modelTrouble, loading, manualPage, outdated, result], () => [
      ...troubles.map((trouble) => line("problem", ...showTrouble(trouble))),
      modelTrouble && line("problem", ...showTrouble(modelTrouble), " ", canRetry && retry()),
      loading && line("news", ...showTrouble(loading)),
      manualPage && line("news", ...withCode(say("manualPage", { file: manualPage }))),
      outdated.length &&
        line("problem", ...showTrouble({ kind: "outdated", problem: outdated[0].fix })),
      ...outdated.map(
        ({ file, line: number, english }) =>
          english && line("news", ...withCode(`\`${file}:${number}\` ${english}`)),
      ),
      result && line("news", ...showOutcome(result)),
    ]);
  }
}

function makeButtons(actions, server) {
  const ifAble = (act) => (event) => {
    if (event.currentTarget.ariaDisabled !== "true") act();
  };
  const approvePage = ifAble(() => actions.approvePage());
  const undo = ifAble(() => actions.undo());
  return {
    review: button("review", say("review"), () => actions.openNext(), { title: "Ctrl+Enter" }),
    draft: button("draft", "", () => actions.toggleList("drafts")),
    labels: button("list", "", () => actions.toggleList("labels")),
    approve: button("approve-page", say("approvePage"), approvePage),
    undo: button("undo", "", undo, { title: "Alt+Z" }),
    terms: button("show-terms", say("terms"), () => actions.toggleTerms()),
    hide: button("hide", say("hide"), () => actions.show(false)),
    // With a target, a theme's instant navigation leaves the link alone.
    site: element("a", "site", { href: server.reviewPage, target: "_self" }),
  };
}
