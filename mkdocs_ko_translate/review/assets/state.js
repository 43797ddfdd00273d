// The page's one state, and what follows from it. Only actions.js changes it.
//
// A *row* is one use of a text, as the site has it. *Work* is what the reviewer has done to a row:
// {address, page, english, seen, korean, waived, isApproved, madeAt}. `seen` is the Korean that
// they began from, and `madeAt` dates the data that they worked on.

import { groupsOf } from "./common/basics.js";
import { GLOSSARY, tidy } from "./po.js";

const DONE = ["reviewed", "approved", "corrected"];

export const ROWS_AT_A_TIME = 40;
export const NO_FILTER = { page: null, status: "", finding: "", query: "" };
export const NO_MESSAGE = { text: "", isProblem: false };
export const NO_REPLACING = {
  wanted: "",
  replacement: "",
  english: "",
  sound: "",
  addsTerm: false,
};

export const state = {
  data: null,
  /** In the order in which they are shown: those with errors first. */
  pages: [],
  /** By key. */
  rows: new Map(),
  /** By the key of its row, which this data may lack. */
  work: new Map(),
  /** What the server's checks make of the work on a row, by its key. */
  faults: new Map(),
  storage: null,
  /** Null where the page is a file. */
  server: null,
  view: "texts",
  filter: NO_FILTER,
  order: "need",
  /** The rows that passed the filter when it was set, so that none moves while it is read. */
  listed: [],
  firstShown: 0,
  replacing: NO_REPLACING,
  /** The places whose tick the reviewer has changed, by their names. */
  ticks: new Map(),
  /** True while the server saves or undoes. */
  isWriting: false,
  /** True if the work has changed since the PO file was last saved. */
  isFileBehind: false,
  message: NO_MESSAGE,
  /** The last change that was not typed: {label, changes, save}. */
  undoable: null,
};

/** Give each row its page, findings and key. */
export function indexed(data) {
  const rows = new Map();
  const findingsOn = groupsOf(data.findings, (finding) => finding.page);
  for (const page of data.pages) {
    page.findings = findingsOn.get(page.name) ?? [];
    for (const uses of groupsOf(page.rows, (row) => row.english).values()) {
      // Work is found by the very English, and not by the address, which a neighbour can change.
      uses.forEach((row, number) => {
        row.key = JSON.stringify([page.name, row.english, number, uses.length]);
      });
    }
    for (const row of page.rows) {
      row.page = page.name;
      row.address ??= "";
      row.korean ??= "";
      row.note ??= "";
      row.earlier ??= null;
      row.markup ??= [];
      row.findings = (row.findings ?? []).map((number) => data.findings[number]);
      for (const finding of row.findings) finding.row ??= row;
      rows.set(row.key, row);
    }
  }
  return { data, rows, pages: [...data.pages].sort(errorsFirst) };
}

/** Anything may have written to the browser's storage. */
export function isWork(value) {
  const texts = ["address", "page", "english", "seen", "korean"].map((name) => value?.[name]);
  return texts.every((text) => typeof text === "string") && Array.isArray(value.waived);
}

export function isError(finding) {
  return finding.severity === "error";
}

/** Order things that have findings. A lack of Korean comes after what takes a person to mend. */
export function errorsFirst(one, other) {
  const rank = ({ findings }) => {
    const errors = findings.filter(isError);
    if (errors.some((finding) => finding.rule !== "missing")) return 0;
    return errors.length ? 1 : 2;
  };
  return rank(one) - rank(other);
}

export function canEdit() {
  return !state.server || state.server.canEdit;
}

export function koreanOf(row) {
  return state.work.get(row.key)?.korean ?? row.korean;
}

export function canApprove(row) {
  return Boolean(tidy(koreanOf(row)) || row.mayBeBlank);
}

/** Empty Korean counts only where it was approved, which only that of a fragment can be. */
export function isComplete(work) {
  return work.isApproved || tidy(work.korean) !== "";
}

export function isStale(row) {
  const work = state.work.get(row.key);
  return Boolean(work) && work.seen !== row.korean;
}

export function statusOf(row) {
  const work = state.work.get(row.key);
  if (!work) return row.state;
  if (isStale(row)) return "stale";
  if (state.server || !isComplete(work)) return "unsaved";
  return work.korean === work.seen ? "approved" : "corrected";
}

export function isDone(row) {
  return DONE.includes(statusOf(row));
}

/** A page that a person translated whole has counts, but no rows. */
export function progressOf({ rows, counts }) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const withoutRow = total - rows.length;
  const done = rows.filter(isDone).length + Math.min(counts.reviewed ?? 0, withoutRow);
  return { done, total };
}

/** Why a row may need a person, the most pressing first. */
export const NEEDS = {
  failed: (row) => row.state === "failed",
  note: (row) => Boolean(row.note),
  exception: (row) => Boolean(row.exceptions),
  reworded: (row) => Boolean(row.earlier),
};

const BY_URGENCY = [
  ...Object.values(NEEDS),
  (row) => row.findings.some((finding) => finding.rule !== "missing"),
  (row) => row.state === "missing",
  () => true,
];

/** Unfinished work comes first, and what is done last. */
function rankOf(row) {
  const urgency = BY_URGENCY.findIndex((applies) => applies(row));
  if (isDone(row)) return BY_URGENCY.length + urgency;
  return state.work.has(row.key) ? -1 : urgency;
}

export function folding(text) {
  return text.normalize("NFC").toLowerCase();
}

export function filteredRows() {
  const { page, status, finding, query } = state.filter;
  const wanted = folding(query).split(/\s+/).filter(Boolean);
  const rows = state.pages
    .filter((each) => page === null || each.name === page)
    .flatMap((each) => each.rows)
    .filter((row) => hasStatus(row, status) && hasFinding(row, finding) && hasWords(row, wanted));
  if (state.order !== "need") return rows;
  const ranks = [...groupsOf(rows, rankOf)].sort(([one], [other]) => one - other);
  return ranks.flatMap(([, alike]) => alike);
}

function hasStatus(row, status) {
  if (status === "left") return !isDone(row);
  if (status === "mine") return state.work.has(row.key);
  return !status || statusOf(row) === status;
}

function hasFinding(row, name) {
  if (name in NEEDS) return NEEDS[name](row);
  return !name || row.findings.some((finding) => finding.rule === name);
}

function hasWords(row, wanted) {
  if (!wanted.length) return true;
  const text = `${row.english}\n${koreanOf(row)}`.toLowerCase();
  return wanted.every((word) => text.includes(word));
}

/** List the keys and work that no row here has: glossary entries, and work on other English. */
export function workWithoutRow() {
  return [...state.work].filter(([key]) => !state.rows.has(key));
}

/** List the work for the PO file, with today's address where there is one. */
export function workToSave() {
  const ofRows = [...state.rows.values()]
    .filter((row) => state.work.has(row.key))
    .map((row) => ({ ...state.work.get(row.key), address: row.address }));
  return [...ofRows, ...workWithoutRow().map(([, work]) => work)].filter(isComplete);
}

export function glossaryKey(english) {
  return JSON.stringify([GLOSSARY, folding(english)]);
}
