// Everything that changes the state. Each action ends by saying how much has to be drawn again.

import { GLOSSARY, poFile, tidy } from "./po.js";
import {
  NO_FILTER,
  NO_MESSAGE,
  NO_REPLACING,
  ROWS_AT_A_TIME,
  canApprove,
  filteredRows,
  glossaryKey,
  indexed,
  isWork,
  koreanOf,
  state,
  workToSave,
} from "./state.js";
import { words } from "./strings.js";

const REVIEWED = { state: "reviewed", findings: [], note: "", earlier: null };

/** Set by main.js. `view` makes all anew, `list` the rows, and `status` only changes in place. */
export const draw = { view() {}, list() {}, status() {} };

export function start({ data, view, server, storage }) {
  const work = new Map([...storage.readAll()].filter(([, value]) => isWork(value)));
  Object.assign(state, { server, storage, work }, indexed(data));
  for (const [key, piece] of work) {
    if (piece.madeAt < data.madeAt && isOvertaken(key, piece)) setWork(key, undefined);
  }
  storage.follow((key, value) => {
    takeWork(key, isWork(value) ? value : undefined);
    draw.status();
  });
  showView(view);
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

/** The server's faults are about work, so they go when that does. */
function takeWork(key, work) {
  if (work) {
    state.work.set(key, work);
  } else {
    state.work.delete(key);
    state.faults.delete(key);
  }
}

function setWork(key, work) {
  takeWork(key, work);
  state.storage.write(key, work);
  state.isFileBehind = true;
}

function workOn(row, changes) {
  const { address, page, english, korean } = row;
  const untouched = { page, english, seen: korean, korean, waived: [], isApproved: false };
  const { madeAt } = state.data;
  return { ...untouched, ...state.work.get(row.key), address, madeAt, ...changes };
}

function report(text, isProblem = false) {
  state.message = { text, isProblem };
  draw.status();
}

/** The places listed under Replace are out of date. Any other view may be typed in by now. */
function reportChange(text, isProblem) {
  if (state.view === "replace") draw.view();
  report(text, isProblem);
}

export function showView(view) {
  state.view = view;
  if (!state.isWriting) state.message = NO_MESSAGE;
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
  setWork(row.key, edited(row, changes));
  draw.status();
}

/** Give a row's work with these changes, or undefined if that leaves the row as the site has it. */
function edited(row, changes) {
  const work = workOn(row, changes);
  if (work.korean !== koreanOf(row)) work.isApproved = false;
  const isUntouched = work.korean === row.korean && !work.isApproved && !work.waived.length;
  return isUntouched ? undefined : work;
}

export function takeProposal(row) {
  applyUndoably(words.undoProposal, [[row.key, edited(row, { korean: row.proposal })]]);
  report("");
}

export function discard(key) {
  applyUndoably(words.undoDiscard, [[key, undefined]]);
  report(words.discarded);
}

/** Take pairs of a key and its new work. `save` is what the server did for them, if anything. */
function applyUndoably(label, pairs, save) {
  const changes = pairs.map(([key, after]) => ({ key, before: state.work.get(key), after }));
  for (const { key, after } of changes) setWork(key, after);
  state.undoable = { label, changes, save };
}

/** Have the server judge a row's work, if it still has some. */
export async function check(row) {
  const work = state.work.get(row.key);
  if (!work) return;
  const { faults } = await state.server.post("check", correctionOf(row, work));
  if (!faults || state.work.get(row.key)?.korean !== work.korean) return;
  state.faults.set(row.key, faults);
  draw.status();
}

/** Take the Korean in a row's box as the last word. Say whether that went through. */
export async function approve(row) {
  if (!canApprove(row)) {
    report(words.outcomes.empty, true);
    return false;
  }
  const work = workOn(row, { seen: row.korean, isApproved: true });
  return commit(words.undoApproval(row.english), new Map([[row, work]]));
}

/** `texts` maps rows to their new Korean. `term` is a glossary entry to add, if any. */
export async function replaceAll(texts, term) {
  const works = new Map([...texts].map(([row, korean]) => [row, workOn(row, { korean })]));
  if (!(await commit(words.undoReplacement(works.size), works))) return;
  const { text, isProblem } = term ? await addTerm(term) : { text: "", isProblem: false };
  if (!isProblem) state.replacing = NO_REPLACING;
  state.ticks = new Map();
  reportChange(`${words.replaced(works.size)} ${text}`.trim(), isProblem);
}

async function addTerm({ english, korean }) {
  if (!state.server) {
    const { madeAt } = state.data;
    const work = { address: GLOSSARY, page: "", english, seen: "", korean, waived: [], madeAt };
    const key = glossaryKey(english);
    state.undoable.changes.push({ key, before: state.work.get(key), after: work });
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
  applyUndoably(label, [...works].map(([row, work]) => [row.key, work]));
  report("");
  return true;
}

function correctionOf(row, { korean, seen, waived }) {
  return { page: row.page, id: row.id, korean, original: seen, waived };
}

/** The catalog is changed by one request at a time. */
async function write(action, request) {
  state.isWriting = true;
  report(words.saving);
  const answer = await state.server.post(action, request);
  state.isWriting = false;
  return answer;
}

async function saveToServer(label, works) {
  if (state.isWriting) return false;
  const rowsById = new Map([...works.keys()].map((row) => [row.id, row]));
  const workBefore = new Map(state.work);
  const corrections = [...works].map(([row, work]) => correctionOf(row, work));
  const answer = await write("save", { corrections });

  const rowsBefore = new Map();
  const settled = [];
  for (const card of answer.cards ?? []) {
    const row = rowsById.get(card.id);
    if (!row) continue;
    const isTypedSince = state.work.get(row.key) !== workBefore.get(row.key);
    const typed = koreanOf(row);
    if (card.state !== "reviewed") {
      // Someone else's Korean came first. The reviewer's stays in the box, beside it.
      row.korean = card.korean;
      if (!isTypedSince) setWork(row.key, works.get(row));
      continue;
    }
    rowsBefore.set(row, { ...row });
    Object.assign(row, REVIEWED, { korean: card.korean });
    if (isTypedSince) setWork(row.key, edited(row, { korean: typed, seen: row.korean }));
    else settled.push([row.key, undefined]);
  }
  if (answer.undo) applyUndoably(label, settled, { name: answer.undo, rowsBefore });

  if (answer.outcome === "saved") {
    report(words.saved);
  } else if (answer.outcome === "refused") {
    const { key, english } = rowsById.get(answer.id);
    state.faults.set(key, answer.faults);
    report(words.refused(english, answer.faults.find((fault) => fault.blocks).message), true);
  } else {
    report(problemIn(answer), true);
  }
  return answer.outcome === "saved";
}

function problemIn(answer) {
  return answer.problem ?? words.outcomes[answer.outcome] ?? words.outcomes.other;
}

/** What has been typed since the last action stays as it is. */
export async function undo() {
  if (state.isWriting) return;
  const last = state.undoable;
  state.undoable = null;
  let isPartial = false;
  if (last.save) {
    const answer = await write("undo", { undo: last.save.name });
    if (answer.outcome === "unreachable") state.undoable ??= last;
    if (answer.outcome !== "undone") return report(problemIn(answer), true);
    isPartial = answer.spared > 0;
    for (const [row, before] of last.save.rowsBefore) Object.assign(row, before);
  }
  for (const { key, before, after } of last.changes) {
    if (state.work.get(key) === after) setWork(key, before);
  }
  reportChange(isPartial ? words.partlyUndone : words.undone, isPartial);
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
  state.isFileBehind = false;
  report(words.fileSaved(pieces.length));
}
