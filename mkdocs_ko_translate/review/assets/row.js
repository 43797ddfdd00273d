// One text: its English, a box with its Korean, and what there is to know about it.

import { fill, h } from "../../preview/assets/common/dom.js";
import { check, discard, edit } from "./actions.js";
import { button, checkbox, folded } from "./dom.js";
import { badge, faultLine, inEnglish, labelled, pageLabel, remedyLines } from "./parts.js";
import { tidy } from "./po.js";
import { canEdit, isStale, koreanOf, state, statusOf } from "./state.js";
import { words } from "./strings.js";

const CHECK_AFTER_MS = 300;

/** Give a row's element, its box, and a function that brings both up to date in place. */
export function rowView(row, approveAndMoveOn) {
  let timer;
  function change(changes) {
    edit(row, changes);
    clearTimeout(timer);
    if (state.server) timer = setTimeout(check, CHECK_AFTER_MS, row);
  }
  const box = h("textarea", {
    lang: "ko",
    rows: 1,
    spellcheck: false,
    readOnly: !canEdit(),
    placeholder: words.noKorean,
    "aria-label": words.koreanOf(row.english),
    oninput: () => change({ korean: box.value }),
  });
  const grower = h("div.grower", null, box); // as tall as an unseen copy of the text
  const status = h("span");
  const remarks = h("div.remarks");
  const approval = button(words.approve, approveAndMoveOn, "button.approve");
  const revert = button(words.discard, () => discard(row.key), "button.quiet");
  const element = h(
    "article.row",
    null,
    h("header", null, status, h("span.faint.where", null, pageLabel(row.page)), revert, approval),
    h("div.sides", null, h("div.english", { lang: "en" }, row.english), grower),
    remarks,
  );

  let remarksShown;
  function refresh() {
    const [korean, work, name] = [koreanOf(row), state.work.get(row.key), statusOf(row)];
    if (box.value !== korean) box.value = korean;
    grower.dataset.text = korean;
    if (element.dataset.status !== name) fill(status, badge(words.statuses[name], name));
    element.dataset.status = name;
    revert.hidden = !work;
    approval.hidden = !canEdit();
    approval.disabled = !tidy(korean) && !row.mayBeBlank;
    approval.textContent = state.server && korean !== row.korean ? words.save : words.approve;
    // Making them anew would take the focus from a waiver's checkbox.
    const faults = state.faults.get(row.key);
    const inputs = JSON.stringify([korean, row.korean, row.state, isStale(row), faults, !work]);
    const isTicking = remarks.contains(document.activeElement);
    if (inputs !== remarksShown && !(isTicking && document.activeElement.type === "checkbox")) {
      fill(remarks, remarksOn(row, change));
      remarksShown = inputs;
    }
  }
  refresh();
  return { row, element, box, refresh };
}

function remarksOn(row, change) {
  const korean = koreanOf(row);
  const inKorean = (text) => h("span", { lang: "ko" }, text);
  const terms = state.data.terms.filter((term) => row.terms?.includes(term.english));
  const lost = korean && !state.server ? row.markup.filter((piece) => !korean.includes(piece)) : [];
  return [
    isStale(row) && labelled(words.stale, inKorean(row.korean), "p.alert"),
    row.isWithheld && h("p.alert", null, words.withheld),
    lost.map((piece) => labelled(words.lost, h("code", null, piece), "p.alert")),
    faultsOf(row, change),
    row.note && labelled(words.needs.note, inEnglish(row.note)),
    row.note &&
      row.proposal &&
      labelled(words.proposal, [
        inKorean(row.proposal),
        " ",
        canEdit() && button(words.useProposal, () => change({ korean: row.proposal })),
      ]),
    row.exceptions?.map((reason) => labelled(words.needs.exception, inEnglish(reason))),
    row.earlier && labelled(words.needs.reworded, row.earlier.english && words.was(row.earlier.english)),
    row.earlier?.korean && labelled(words.earlierKorean, inKorean(row.earlier.korean)),
    terms.length > 0 && labelled(words.glossary, terms.map(termText).join(", "), "p.faint"),
  ];
}

function termText({ english, korean }) {
  return korean ? `${english} → ${korean}` : `${english} (${words.kept})`;
}

/** The server's word on what is typed takes the place of the findings about what was stored. */
function faultsOf(row, change) {
  const work = state.work.get(row.key);
  const live = state.faults.get(row.key)?.map(({ rule, message, blocks }) => {
    return { rule, message, severity: blocks ? "error" : "warning" };
  });
  const isReworded = koreanOf(row) !== row.korean;
  const stored = row.findings.filter((finding) => finding.rule !== "missing");
  const faults = live ?? stored;
  const rules = new Set([...faults.map((fault) => fault.rule), ...(work?.waived ?? [])]);
  const waivers = [...rules].filter((rule) => canEdit() && state.data.waivable.includes(rule));
  function setWaiver(rule, isWaived) {
    const others = state.work.get(row.key)?.waived.filter((each) => each !== rule) ?? [];
    change({ waived: isWaived ? [...others, rule] : others });
  }
  return [
    !live && isReworded && stored.length > 0 && h("p.faint", null, words.aboutStored),
    faults.map(faultLine),
    waivers.map((rule) =>
      checkbox(words.waive(rule), work?.waived.includes(rule), (is) => setWaiver(rule, is)),
    ),
    !live && stored.length > 0 && folded(words.remedy, () => h("div", null, stored.map(remedyLines))),
  ];
}
