// One text: its English, a box with its Korean, and what there is to know about it.

import { h, redraw } from "./common/dom.js";
import { check, discard, edit, takeProposal } from "./actions.js";
import { button, checkbox, folded } from "./dom.js";
import { badge, faultLine, inEnglish, labelled, pageLabel, remedyLines } from "./parts.js";
import { canApprove, canEdit, isStale, koreanOf, state, statusOf } from "./state.js";
import { words } from "./strings.js";

const CHECK_AFTER_MS = 300;

/** Give a row's element, its box, and a function that brings both up to date in place. */
export function rowView(row, approveAndMoveOn) {
  let timer;
  function checkSoon() {
    clearTimeout(timer);
    if (state.server) timer = setTimeout(check, CHECK_AFTER_MS, row);
  }
  function oninput() {
    edit(row, { korean: box.value });
    checkSoon();
  }
  function useProposal() {
    takeProposal(row);
    checkSoon();
  }
  const box = h("textarea", {
    lang: "ko",
    rows: 1,
    spellcheck: false,
    readOnly: !canEdit(),
    placeholder: words.noKorean,
    "aria-label": words.koreanOf(row.english),
    oninput,
  });
  const grower = h("div.grower", null, box); // as tall as an unseen copy of the text
  const status = h("span");
  const remarks = remarksOn(row, useProposal);
  const approval = button(words.approve, approveAndMoveOn, "button.approve");
  const revert = button(words.discard, () => discard(row.key), "button.quiet");
  const element = h(
    "article.row",
    null,
    h("header", null, status, h("span.faint.where", null, pageLabel(row.page)), revert, approval),
    h("div.sides", null, h("div.english", { lang: "en" }, row.english), grower),
    remarks.element,
  );

  function refresh() {
    const korean = koreanOf(row);
    if (box.value !== korean) box.value = korean;
    grower.dataset.text = korean;
    element.dataset.status = statusOf(row);
    redraw(status, [statusOf(row)], (name) => badge(words.statuses[name], name));
    revert.hidden = !state.work.has(row.key);
    approval.hidden = !canEdit();
    approval.disabled = !canApprove(row);
    approval.textContent = state.server && korean !== row.korean ? words.save : words.approve;
    remarks.refresh();
  }
  refresh();
  return { row, element, box, refresh };
}

/** Each part is drawn by itself, so that a control keeps the focus while another part changes. */
function remarksOn(row, useProposal) {
  const alerts = h("div");
  const faults = h("div");
  const waivers = h("div");
  const remedy = h("div");
  const notes = h("div");

  function refresh() {
    redraw(alerts, [isStale(row), row.korean, row.isWithheld, lostMarkup(row)], alertLines);

    // The server's word on what is typed takes the place of the findings about what was stored.
    const live = state.faults.get(row.key)?.map(asFinding);
    const stored = live ? [] : storedFindings(row);
    const found = live ?? stored;
    const areOutdated = stored.length > 0 && koreanOf(row) !== row.korean;
    redraw(faults, [found, areOutdated], faultLines);
    redraw(remedy, [stored], remedyFold);

    const waived = waivedOn(row);
    const rules = [...found.map(({ rule }) => rule), ...waived];
    const waivable = state.data.waivable.filter((rule) => canEdit() && rules.includes(rule));
    redraw(waivers, [waivable], () => waivable.map((rule) => waiver(row, rule)));
    for (const [index, tick] of waivers.querySelectorAll("input").entries()) {
      tick.checked = waived.includes(waivable[index]);
    }

    redraw(notes, [row.note, row.earlier], () => noteLines(row, useProposal));
  }
  return { element: h("div.remarks", null, alerts, faults, waivers, remedy, notes), refresh };
}

function inKorean(text) {
  return h("span", { lang: "ko" }, text);
}

/** A server's checks say this themselves. */
function lostMarkup(row) {
  const korean = koreanOf(row);
  if (state.server || !korean) return [];
  return row.markup.filter((piece) => !korean.includes(piece));
}

function alertLines(hasChanged, sitesKorean, isWithheld, lost) {
  return [
    hasChanged && labelled(words.stale, inKorean(sitesKorean), "p.alert"),
    isWithheld && h("p.alert", null, words.withheld),
    lost.map((piece) => labelled(words.lost, h("code", null, piece), "p.alert")),
  ];
}

function asFinding({ rule, message, blocks }) {
  return { rule, message, severity: blocks ? "error" : "warning" };
}

/** Each is given without its row, since `redraw` compares them as JSON. */
function storedFindings(row) {
  const findings = row.findings.filter((finding) => finding.rule !== "missing");
  return findings.map((finding) => ({ ...finding, row: null }));
}

function faultLines(findings, areOutdated) {
  return [areOutdated && h("p.faint", null, words.aboutStored), findings.map(faultLine)];
}

function remedyFold(findings) {
  const content = () => h("div", null, findings.map(remedyLines));
  return findings.length > 0 && folded(words.remedy, content);
}

function waivedOn(row) {
  return state.work.get(row.key)?.waived ?? [];
}

function waiver(row, rule) {
  return checkbox(words.waive(rule), false, (isWaived) => {
    const others = waivedOn(row).filter((each) => each !== rule);
    edit(row, { waived: isWaived ? [...others, rule] : others });
  });
}

function noteLines(row, useProposal) {
  const { note, proposal, exceptions, earlier } = row;
  const terms = state.data.terms.filter((term) => row.terms?.includes(term.english));
  const use = canEdit() && button(words.useProposal, useProposal);
  return [
    note && labelled(words.needs.note, inEnglish(note)),
    note && proposal && labelled(words.proposal, [inKorean(proposal), " ", use]),
    exceptions?.map((reason) => labelled(words.needs.exception, inEnglish(reason))),
    earlier && labelled(words.needs.reworded, earlier.english && words.was(earlier.english)),
    earlier?.korean && labelled(words.earlierKorean, inKorean(earlier.korean)),
    terms.length > 0 && labelled(words.glossary, terms.map(termText).join(", "), "p.faint"),
  ];
}

function termText({ english, korean }) {
  return korean ? `${english} → ${korean}` : `${english} (${words.kept})`;
}
