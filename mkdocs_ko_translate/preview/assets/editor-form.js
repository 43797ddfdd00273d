// How the open draft looks, and the keys of its box.

import { isCommandEnter, isComposing, redraw, stepOf, withCode } from "../../review/assets/common/dom.js";
import { button, element } from "./dom.js";
import { guard } from "./guard.js";
import { isBlank, openCard, openDraft, openWaivers } from "./state.js";
import { say, sayFault } from "./strings.js";
import { showOutcome } from "./troubles.js";

const SAVE_KEYS = /Mac|iP/.test(navigator.platform) ? "⌘+Enter" : "Ctrl+Enter";

export class EditorForm {
  #actions;
  #canEdit;
  #drawn = {};
  #english = element("div", "english", { lang: "en", id: "ko-translate-english" });
  #context = element("div", "context");
  #box = null;
  #lost = element("div", "lost");
  #findings = element("div", "findings", { id: "ko-translate-findings", ariaLive: "polite" });
  #conflict = element("div", "conflict", { role: "alert" });
  #message = element("div", "message", { role: "alert" });
  #scope = element("div", "scope", { role: "radiogroup", ariaLabel: say("scope") });
  #place = element("span", "place");
  #save;
  #ask;
  #discard;

  constructor(actions, canEdit) {
    this.#actions = actions;
    this.#canEdit = canEdit;
    this.#save = button("save", "", () => actions.save(), { title: SAVE_KEYS, disabled: !canEdit });
    this.#ask = button("ask", "", () => actions.askAgain());
    this.#discard = button("discard", say("discard"), () => this.#dropDraft());
    const buttons = element("div", "buttons", {}, this.#save, this.#ask);
    buttons.append(
      button("skip", say("skip"), () => actions.skip(1), { title: "Alt+↓" }),
      button("close", say("close"), () => actions.close(), { title: "Esc" }),
      this.#discard,
      this.#scope,
    );
    const source = element("div", "side", {}, this.#english, this.#context, this.#place);
    const foot = element("div", "foot", {}, this.#message, buttons);
    const target = element("div", "side", {}, this.#lost, this.#findings, this.#conflict, foot);
    const properties = { hidden: true, role: "group", ariaLabel: say("editor") };
    this.element = element("div", "editor", properties, source, target);
    this.element.addEventListener("keydown", (event) => this.#takeKey(event));
  }

  draw(state) {
    const isNewlyOpen = state.open?.key !== this.#drawn.open?.key;
    this.#drawn = state;
    const { open } = state;
    const draft = openDraft(state);
    const card = openCard(state);
    if (!draft) return this.#close();
    this.element.hidden = false;
    if (isNewlyOpen || this.#box?.value !== draft.korean) this.#renewBox(draft.korean, isNewlyOpen);
    const waived = openWaivers(state);
    this.#box.ariaInvalid = open.faults.some(
      (fault) => fault.blocks && !waived.includes(fault.rule),
    );
    this.#drawButtons(state, draft, card);
    this.#place.textContent = card ? `${say(card.state)} · ${card.place}` : draft.page;

    const lost = (card?.markup ?? []).filter((piece) => !draft.korean.includes(piece.guarded));
    const isChanged = card && ![draft.original, draft.korean].includes(card.korean);
    const theirs = isChanged && !state.writing ? card.korean : null;
    const offer = open.offer === draft.korean ? null : open.offer;
    const message = open.message ?? this.#reasonNotToSave(card);
    const earlierEnglish = draft.earlierEnglish ?? card?.previous;
    redraw(this.#english, [draft.english], withCode);
    redraw(this.#context, [card?.terms, card?.notes, earlierEnglish], context);
    redraw(this.#lost, [lost], () => lost.map((piece) => this.#chip(piece)));
    redraw(this.#findings, [open.faults, open.key], () =>
      open.faults.map((fault) => this.#finding(fault)),
    );
    redraw(this.#conflict, [draft.earlierEnglish, theirs, offer, open.replaces], this.#conflicts);
    redraw(this.#message, [message], () => (message ? showOutcome(message) : []));
    redraw(this.#scope, [card?.uses], (uses) => (uses > 1 ? this.#choices(uses) : []));
    for (const tick of this.#findings.querySelectorAll("input")) {
      tick.checked = waived.includes(tick.value);
    }
    for (const radio of this.#scope.querySelectorAll("input")) {
      radio.checked = radio.value === String(Boolean(draft.everywhere));
    }
  }

  #reasonNotToSave(card) {
    if (!this.#canEdit) return { outcome: "forbidden" };
    return card ? null : { outcome: "gone" };
  }

  #drawButtons(state, draft, card) {
    let verb = draft.korean && draft.korean === card?.korean ? "approve" : "save";
    if (state.open.replaces) verb = "replaceThem";
    if (state.writing === "save") verb = "saving";
    const keys = () => element("kbd", "keys", { ariaHidden: true }, SAVE_KEYS);
    redraw(this.#save, [verb], () => [say(verb), keys()]);
    this.#save.ariaDisabled = isBlank(state);
    this.#ask.textContent = say(state.open.isAsking ? "asking" : "ask");
    this.#ask.hidden = !this.#canEdit || !state.view.hasModel || !card;
    this.#discard.hidden = !state.drafts[draft.id];
  }

  #close() {
    const box = this.#box;
    this.#box = null;
    if (this.element.contains(document.activeElement)) document.activeElement.blur();
    box?.remove();
    this.element.hidden = true;
  }

  /** A browser's Ctrl+Z reaches all that a box has ever held. So each text gets its own. */
  #renewBox(value, takesFocus) {
    const old = this.#box;
    const box = element("textarea", "box", { lang: "ko", rows: 3, spellcheck: false, value });
    Object.assign(box, { ariaLabel: say("korean"), readOnly: !this.#canEdit });
    box.setAttribute("aria-describedby", `${this.#english.id} ${this.#findings.id}`);
    box.oninput = () => {
      if (box === this.#box) this.#actions.change({ korean: box.value });
    };
    const pieces = () => (openCard(this.#drawn)?.markup ?? []).map((piece) => piece.guarded);
    guard(box, pieces, () => this.#actions.tell("guarded"));
    this.#box = box;
    this.#lost.before(box);
    // The focus moves before the old box goes, so that a phone's keyboard stays up.
    if (takesFocus || document.activeElement === old) this.#focus();
    old?.remove();
  }

  #takeKey(event) {
    if (isComposing(event)) return;
    if (event.key === "Escape") {
      this.#actions.close();
    } else if (isCommandEnter(event)) {
      if (!event.repeat) this.#save.click(); // held down, it would approve unread text
    } else if (stepOf(event)) {
      this.#actions.skip(stepOf(event));
    } else if (event.key !== "Enter" || event.target !== this.#box) {
      return; // a segment is one line, so Enter alone does nothing in the box
    }
    event.preventDefault();
  }

  #focus() {
    this.#box.focus({ preventScroll: true });
  }

  /** Replace the text as typing would, so that Ctrl+Z brings the old one back. */
  #replaceText(text) {
    this.#focus();
    this.#box.select();
    this.#insert(text);
  }

  #dropDraft() {
    const card = openCard(this.#drawn);
    if (card) this.#replaceText(card.korean);
    this.#actions.discard();
  }

  #insert(text) {
    if (document.execCommand("insertText", false, text)) return;
    this.#box.setRangeText(text, this.#box.selectionStart, this.#box.selectionEnd, "end");
    this.#actions.change({ korean: this.#box.value });
  }

  /** A button that puts a lost piece back, around the selected words if it wraps any. */
  #chip({ opener, closer }) {
    const putBack = () => {
      const { value, selectionStart: start, selectionEnd: end } = this.#box;
      this.#focus();
      this.#insert(closer ? opener + value.slice(start, end) + closer : opener);
      const caret = this.#box.selectionEnd - closer.length;
      if (start === end) this.#box.setSelectionRange(caret, caret);
    };
    const chip = button("chip", `${say("putBack")} `, putBack);
    chip.append(...withCode(closer ? `${opener}…${closer}` : opener));
    return chip;
  }

  #finding(fault) {
    const words = withCode(sayFault(fault));
    const finding = element("div", "finding", { title: fault.message }, ...words);
    finding.dataset.severity = fault.blocks ? "error" : "warning";
    if (fault.canWaive) {
      const tick = element("input", "tick", { type: "checkbox", value: fault.rule });
      tick.onchange = () => this.#actions.waive(fault.rule, tick.checked);
      finding.append(" ", element("label", "waive", {}, tick, say("waive")));
    }
    return finding;
  }

  /** Show whatever other wording the reviewer has to decide about. */
  #conflicts = (earlierEnglish, theirs, offer, replaces) => {
    const line = (key) => element("div", "line", {}, say(key));
    const quote = (...words) => element("blockquote", "theirs", { lang: "ko" }, ...words);
    const parts = earlierEnglish ? [line("englishChanged")] : [];
    if (theirs !== null) {
      const saveMine = () => {
        this.#focus();
        this.#actions.saveMine();
      };
      parts.push(
        line("entryChanged"),
        quote(theirs),
        button("keep-mine", say("keepMine"), saveMine),
      );
      parts.push(button("take-theirs", say("takeTheirs"), () => this.#dropDraft()));
    }
    if (offer) {
      const take = button("take-offer", say("takeOffer"), () => this.#replaceText(offer));
      parts.push(line("offer"), quote(offer), take);
    }
    for (const { page, korean } of replaces ?? []) {
      parts.push(quote(element("b", "name", {}, page || say("navigation")), korean));
    }
    return parts;
  };

  #choices(uses) {
    return [false, true].map((everywhere) => {
      const properties = { type: "radio", name: "ko-translate-scope", value: everywhere };
      const radio = element("input", "tick", properties);
      radio.onchange = () => this.#actions.change({ everywhere });
      const label = everywhere ? say("everywhere", { uses }) : say("hereOnly");
      return element("label", "choice", {}, radio, label);
    });
  }
}

function context(terms = [], notes = [], earlierEnglish = "") {
  const line = (name, text) =>
    element("div", "line", {}, element("b", "name", {}, say(name)), ...withCode(text));
  const term = ({ english, korean, note }) =>
    element("span", "term", { title: note }, `${english} → ${korean || say("kept")}`);
  return [
    terms.length && element("div", "terms", {}, ...terms.map(term)),
    earlierEnglish && line("earlierEnglish", earlierEnglish),
    ...notes.map((note) => line("note", note)),
  ];
}
