// Everything that changes the state. Each action ends by saying how much has to be drawn again.

import { GLOSSARY, poFile, tidy } from "./po.js";
import {
  NO_FILTER,
  NO_REPLACING,
  ROWS_AT_A_TIME,
  filteredRows,
  glossaryKey,
  indexed,
  isWork,
  koreanOf,
  state,
  workToSave,
} from "./state.js";
import { words } from "./strings.js";

/** Set by main.js. `view` makes all anew, `list` the rows, and `status` only changes in place. */
export const draw = { view() {}, list() {}, status() {} };

export function start({ data, view, server, storage }) {
  const work = new Map([...storage.readAll()].filter(([, value]) => isWork(value)));
  Object.assign(state, { view, server, storage, work });
  takeData(data);
  storage.follow((key, value) => {
    if (isWork(value)) state.work.set(key, value);
    else state.work.delete(key);
    draw.status();
  });
  draw.view();
}

function takeData(data) {
  Object.assign(state, indexed(data), { faults: new Map() });
  for (const [key, work] of state.work) {
    if (work.madeAt < data.madeAt && isOvertaken(key, work)) setWork(key, undefined);
  }
  relist();
}

/** Say whether newer data has this work, or other Korean than that which it only approved. */
function isOvertaken(key, work) {
  if (work.address === GLOSSARY) {
    return state.data.terms.some((t) => t.english === work.english && t.korean === work.korean);
  }
  const row = state.rows.get(key);
  if (!row) return false;
  const hasItsKorean = row.state === "reviewed" && tidy(row.korean) === tidy(work.korean);
  const hasLanded = hasItsKorean && !row.findings.some(({ rule }) => work.waived.includes(rule));
  return hasLanded || (work.korean === work.seen && work.seen !== row.korean);
}

function relist() {
  Object.assign(state, { listed: filteredRows(), firstShown: 0 });
}

function setWork(key, work) {
  if (work) state.work.set(key, work);
  else state.work.delete(key);
  state.storage.write(key, work);
  state.hasUnsavedWork = true;
}

function workOn(row, changes) {
  const { address, page, english, korean } = row;
  const untouched = { page, english, seen: korean, korean, waived: [], isApproved: false };
  const { madeAt } = state.data;
  return { ...untouched, ...state.work.get(row.key), address, madeAt, ...changes };
}

function say(text, isProblem = false) {
  state.message = { text, isProblem };
  draw.status();
}

export function showView(view) {
  state.view = view;
  relist();
  draw.view();
}

export function showTexts(filter) {
  state.filter = { ...NO_FILTER, ...filter };
  showView("texts");
}

export function setFilter(changes, order = state.order) {
  Object.assign(state, { filter: { ...state.filter, ...changes }, order });
  relist();
  draw.list();
}

/** Show the stretch of the list that has the row at `index`. */
export function showRowAt(index) {
  const first = index - (index % ROWS_AT_A_TIME);
  if (first === state.firstShown) return;
  state.firstShown = first;
  draw.list();
}

export function edit(row, changes) {
  const work = workOn(row, changes);
  work.isApproved &&= work.korean === koreanOf(row);
  const isUntouched = work.korean === row.korean && !work.isApproved && !work.waived.length;
  setWork(row.key, isUntouched ? undefined : work);
  draw.status();
}

export function discard(key) {
  remember(words.undoDiscard, [[key, undefined]]);
  state.faults.delete(key);
  say(words.discarded);
}

/** Apply pairs of a key and its new work, so that they can be undone. */
function remember(label, pairs, token) {
  const changes = pairs.map(([key, after]) => ({ key, before: state.work.get(key), after }));
  for (const { key, after } of changes) setWork(key, after);
  state.undo = { label, changes, token };
}

/** Have the server judge a row's work. A waiver lasts only while its fault does. */
export async function check(row) {
  const korean = koreanOf(row);
  const answer = await state.server.post("check", correctionOf(row, workOn(row)));
  if (answer.outcome !== "checked" || koreanOf(row) !== korean) return;
  state.faults.set(row.key, answer.faults);
  const waived = state.work.get(row.key)?.waived ?? [];
  const needed = waived.filter((rule) => answer.faults.some((fault) => fault.rule === rule));
  if (needed.length < waived.length) edit(row, { waived: needed });
  draw.status();
}

/** Take the Korean in a row's box as the last word. Say whether that went through. */
export async function approve(row) {
  if (!tidy(koreanOf(row)) && !row.mayBeBlank) {
    say(words.outcomes.empty, true);
    return false;
  }
  if (state.server && state.work.get(row.key)?.waived.length) await check(row);
  const work = workOn(row, { seen: row.korean, isApproved: true });
  return commit(words.undoApproval(row.english), new Map([[row, work]]));
}

/** `texts` maps rows to their new Korean. `term` is a glossary entry to add, if any. */
export async function replaceAll(texts, term) {
  const works = new Map([...texts].map(([row, korean]) => [row, workOn(row, { korean })]));
  if (works.size && !(await commit(words.undoReplacement(works.size), works))) return;
  let outcome = { text: words.replaced(works.size), isProblem: false };
  if (term) {
    const added = await addTerm(term);
    outcome = { text: `${outcome.text} ${added.text}`, isProblem: added.isProblem };
  }
  if (!outcome.isProblem) Object.assign(state, { replacing: NO_REPLACING, ticks: new Map() });
  state.message = outcome;
  draw.view();
}

async function addTerm({ english, korean }) {
  if (!state.server) {
    const { madeAt } = state.data;
    const work = { address: GLOSSARY, page: "", english, seen: "", korean, waived: [], madeAt };
    const key = glossaryKey(english);
    state.undo?.changes.push({ key, before: state.work.get(key), after: work });
    setWork(key, work);
    return { text: words.termAsked, isProblem: false };
  }
  const answer = await state.server.post("glossary", { english, korean });
  if (answer.outcome !== "added") return { text: problemIn(answer), isProblem: true };
  state.data.terms.push({ english, korean, uses: 0 });
  return { text: words.termAdded(answer.file), isProblem: false };
}

async function commit(label, works) {
  if (state.server) return saveToServer(label, works);
  remember(label, [...works].map(([row, work]) => [row.key, work]));
  say("");
  return true;
}

function correctionOf(row, { korean, seen, waived }) {
  return { page: row.page, id: row.id, korean, original: seen, waived };
}

async function saveToServer(label, works) {
  if (state.isSaving) return false;
  state.isSaving = true;
  say(words.saving);
  const drafts = new Map([...works.keys()].map((row) => [row, state.work.get(row.key)]));
  const corrections = [...works].map(([row, work]) => correctionOf(row, work));
  const answer = await state.server.post("save", { corrections });
  state.isSaving = false;

  const rowsById = new Map([...works.keys()].map((row) => [row.id, row]));
  const settled = [];
  for (const card of answer.cards ?? []) {
    const row = rowsById.get(card.id);
    if (!row) continue;
    const isTypedSince = state.work.get(row.key) !== drafts.get(row);
    const typed = koreanOf(row);
    row.korean = card.korean;
    if (card.state !== "reviewed") {
      // Someone else's Korean came first. The reviewer's stays in the box, beside it.
      if (!isTypedSince) setWork(row.key, works.get(row));
      continue;
    }
    Object.assign(row, { state: "reviewed", findings: [], note: "", earlier: null });
    state.faults.delete(row.key);
    if (isTypedSince) edit(row, { korean: typed, seen: row.korean });
    else settled.push([row.key, undefined]);
  }
  if (answer.undo) remember(label, settled, answer.undo);

  const refused = answer.outcome === "refused" && rowsById.get(answer.id);
  if (refused) {
    state.faults.set(refused.key, answer.faults);
    say(words.refused(refused.english, answer.faults.find((fault) => fault.blocks).message), true);
  } else {
    say(answer.outcome === "saved" ? words.saved : problemIn(answer), answer.outcome !== "saved");
  }
  return answer.outcome === "saved";
}

function problemIn(answer) {
  return answer.problem ?? words.outcomes[answer.outcome] ?? words.outcomes.other;
}

/** What has been typed since the last action stays as it is. */
export async function undo() {
  const last = state.undo;
  state.undo = null;
  let [data, isPartial] = [null, false];
  if (last.token) {
    const answer = await state.server.post("undo", { undo: last.token });
    if (answer.outcome === "unreachable") state.undo ??= last;
    if (answer.outcome !== "undone") return say(problemIn(answer), true);
    isPartial = answer.spared > 0;
    data = await fetch("data").then((response) => response.json());
  }
  for (const { key, before, after } of last.changes) {
    if (state.work.get(key) === after) setWork(key, before);
  }
  if (data) takeData(data);
  state.message = { text: isPartial ? words.partlyUndone : words.undone, isProblem: isPartial };
  return data || state.view !== "texts" ? draw.view() : draw.status();
}

export function setReplacing(changes) {
  state.replacing = { ...state.replacing, ...changes };
  if ("wanted" in changes) state.ticks = new Map();
}

export function setTick(name, isTicked) {
  state.ticks.set(name, isTicked);
}

export function saveFile() {
  const pieces = workToSave();
  const file = new Blob([poFile(pieces)], { type: "text/x-gettext-translation" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: "review.po",
  });
  link.click();
  state.hasUnsavedWork = false;
  say(words.fileSaved(pieces.length));
}
