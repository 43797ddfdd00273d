// How the editor looks, and its keys. It keeps no state but the text box's own.

import { button, element, fill, withCode } from "./dom.js";
import { guard } from "./guard.js";
import { say, sayFault } from "./strings.js";

const SAVE_KEYS = /Mac|iP/.test(navigator.platform) ? "⌘+Enter" : "Ctrl+Enter";

export class EditorForm {
  isComposing = false;
  #actions;
  #card = null;
  #drawn = new Map();
  #english = element("div", "english", { lang: "en", id: "ko-translate-english" });
  #context = element("div", "context");
  #box = element("textarea", "box", { lang: "ko", rows: 3, spellcheck: false });
  #lost = element("div", "lost");
  #findings = element("div", "findings", { id: "ko-translate-findings", ariaLive: "polite" });
  #conflict = element("div", "conflict", { role: "alert" });
  #message = element("div", "message", { role: "alert" });
  #scope = element("div", "scope", { role: "radiogroup", ariaLabel: say("scope") });
  #place = element("span", "place");
  #save;
  #ask;

  constructor(actions) {
    this.#actions = actions;
    this.#save = button("save", "", actions.save, { title: SAVE_KEYS });
    this.#ask = button("ask", "", actions.ask);
    const buttons = element("div", "buttons", {}, this.#save, this.#ask);
    buttons.append(
      button("skip", say("skip"), () => actions.skip(1), { title: "Alt+↓" }),
      button("cancel", say("cancel"), actions.cancel, { title: "Esc" }),
      this.#scope,
    );
    const source = element("div", "side", {}, this.#english, this.#context, this.#place);
    const target = element("div", "side", {}, this.#box, this.#lost, this.#findings);
    target.append(this.#conflict, this.#message, buttons);
    const properties = { hidden: true, role: "group", ariaLabel: say("editor") };
    this.element = element("div", "editor", properties, source, target);
    this.#box.ariaLabel = say("korean");
    this.#box.setAttribute("aria-describedby", `${this.#english.id} ${this.#findings.id}`);
    this.#listen();
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  /** Replace the text as typing would, so that the box's own undo brings the old one back. */
  replaceText(text) {
    this.focus();
    this.#box.select();
    this.#insert(text);
  }

  /** `card` is missing where the draft's English is gone. */
  draw(draft, card, { faults, message, waitingFor, canEdit, canAsk }) {
    this.element.hidden = !draft;
    if (!draft) return;
    this.#card = card;
    if (this.#box.value !== draft.korean && !this.isComposing) this.#box.value = draft.korean;
    this.#box.readOnly = !canEdit;
    this.#box.ariaInvalid = faults.some(
      (fault) => fault.blocks && !draft.waived.includes(fault.rule),
    );
    const verb =
      waitingFor === "save" ? "saving" : draft.korean === card?.korean ? "approve" : "save";
    this.#save.replaceChildren(say(verb), element("kbd", "keys", { ariaHidden: true }, SAVE_KEYS));
    this.#save.disabled = !canEdit;
    this.#ask.textContent = say(waitingFor === "ask" ? "asking" : "ask");
    this.#ask.hidden = !canEdit || !canAsk || !card;
    this.#place.textContent = card ? `${say(card.state)} · ${card.place}` : "";

    const lost = (card?.markup ?? []).filter((piece) => !draft.korean.includes(piece.guarded));
    const hasConflict =
      Boolean(card) &&
      ![draft.original, draft.korean].includes(card.korean) &&
      waitingFor !== "save";
    const notice = message || (!canEdit && say("forbidden")) || (!card && say("gone")) || "";
    this.#redraw(this.#english, [draft.english], withCode);
    this.#redraw(
      this.#context,
      [card?.terms, card?.notes, draft.earlierEnglish ?? card?.previous],
      context,
    );
    this.#redraw(this.#lost, [lost], () => lost.map((piece) => this.#chip(piece)));
    this.#redraw(this.#findings, [faults, draft.id], () =>
      faults.map((f) => this.#finding(f, draft)),
    );
    this.#redraw(
      this.#conflict,
      [hasConflict && card.korean, draft.earlierEnglish],
      this.#conflicts,
    );
    this.#redraw(this.#message, [notice], () => (notice ? withCode(notice) : []));
    this.#redraw(this.#scope, [card?.uses, draft.id], (uses) => this.#choices(uses, draft));
  }

  /** A part is made again only if its inputs have changed, so that focus stays within it. */
  #redraw(part, inputs, make) {
    const key = JSON.stringify(inputs);
    if (this.#drawn.get(part) !== key) fill(part, make(...inputs));
    this.#drawn.set(part, key);
  }

  #listen() {
    const box = this.#box;
    box.addEventListener("input", () => this.#actions.type(box.value));
    box.addEventListener("compositionstart", () => (this.isComposing = true));
    box.addEventListener("compositionend", () => (this.isComposing = false));
    const pieces = () => (this.#card?.markup ?? []).map((piece) => piece.guarded);
    guard(box, pieces, () => {
      this.#redraw(this.#message, [say("guarded")], withCode);
    });
    this.element.addEventListener("keydown", (event) => {
      // Safari ends the composition before it sends the key that ended it, as key code 229.
      if (event.isComposing || event.keyCode === 229) return;
      const step = event.altKey && { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") this.#actions.cancel();
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#save.click();
      else if (step) this.#actions.skip(step);
      else if (event.key !== "Enter" || event.target !== box) return;
      event.preventDefault(); // a segment is one line, so a bare Enter adds nothing either
    });
  }

  #insert(text) {
    if (document.execCommand("insertText", false, text)) return;
    this.#box.setRangeText(text, this.#box.selectionStart, this.#box.selectionEnd, "end");
    this.#actions.type(this.#box.value);
  }

  /** A button that puts a lost piece back, around the selected words if it wraps any. */
  #chip({ opener, closer }) {
    const putBack = () => {
      const { value, selectionStart: start, selectionEnd: end } = this.#box;
      this.focus();
      this.#insert(closer ? opener + value.slice(start, end) + closer : opener);
      const caret = this.#box.selectionEnd - closer.length;
      if (start === end) this.#box.setSelectionRange(caret, caret);
    };
    const chip = button("chip", `${say("putBack")} `, putBack);
    chip.append(...withCode(closer ? `${opener}…${closer}` : opener));
    return chip;
  }

  #finding(fault, draft) {
    const finding = element(
      "div",
      "finding",
      { title: fault.message },
      ...withCode(sayFault(fault)),
    );
    finding.dataset.severity = fault.blocks ? "error" : "warning";
    if (fault.canWaive) {
      const tick = element("input", "tick", {
        type: "checkbox",
        checked: draft.waived.includes(fault.rule),
      });
      tick.onchange = () => this.#actions.waive(fault.rule, tick.checked);
      finding.append(" ", element("label", "waive", {}, tick, say("waive")));
    }
    return finding;
  }

  #conflicts = (theirs, earlierEnglish) => {
    const reworded = earlierEnglish && element("div", "line", {}, say("englishChanged"));
    if (theirs === false) return [reworded];
    return [
      reworded,
      element("div", "line", {}, say("entryChanged")),
      element("blockquote", "theirs", { lang: "ko" }, theirs),
      button("keep-mine", say("keepMine"), this.#actions.keepMine),
      button("take-theirs", say("takeTheirs"), this.#actions.takeTheirs),
    ];
  };

  #choices(uses, draft) {
    const choice = (everywhere) => {
      const checked = everywhere === Boolean(draft.everywhere);
      const radio = element("input", "tick", {
        type: "radio",
        name: "ko-translate-scope",
        checked,
      });
      radio.onchange = () => this.#actions.choose(everywhere);
      const label = everywhere ? say("everywhere", { uses }) : say("hereOnly");
      return element("label", "choice", {}, radio, label);
    };
    return uses > 1 ? [choice(false), choice(true)] : [];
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
