// The pages with their progress, the filters, and the rows that pass them.

import { fill, h, isCommandEnter, redraw, stepOf } from "./common/dom.js";
import { approve, discard, setFilter, showRowAt } from "./actions.js";
import { button, field, longList, select } from "./dom.js";
import { badge, pageLabel, ruleLabel, sides } from "./parts.js";
import { GLOSSARY } from "./po.js";
import { rowView } from "./row.js";
import {
  NEEDS,
  ROWS_AT_A_TIME,
  canEdit,
  isDone,
  isError,
  progressOf,
  state,
  workWithoutRow,
} from "./state.js";
import { words } from "./strings.js";

const STATUS_FILTERS = ["left", "failed", "missing", "machine", "reviewed", "mine"];
const NARROW = matchMedia("(max-width: 56rem)");

export function textsView() {
  const pages = pageList();
  const others = otherWork();
  const list = h("div", { id: "rows" });
  const count = h("p.faint", { id: "count" });
  const pager = h("div.pager");
  const element = h(
    "div.texts",
    null,
    pages.element,
    h("section", null, filterBar(), others.element, count, list, pager),
  );
  let shown = [];

  function drawList() {
    const { listed, firstShown } = state;
    const rows = listed.slice(firstShown, firstShown + ROWS_AT_A_TIME);
    shown = rows.map((row) => rowView(row, () => approveAndMoveOn(row)));
    fill(list, shown.map((view) => view.element));
    const end = firstShown + rows.length;
    count.textContent = rows.length ? words.range(firstShown + 1, end, listed.length) : words.none;
    fill(
      pager,
      firstShown > 0 && button(words.previous, () => goTo(firstShown - ROWS_AT_A_TIME)),
      end < listed.length && button(words.next, () => goTo(end)),
      nextPage() && button(words.nextPage(pageLabel(nextPage().name)), goToNextPage),
    );
  }

  function goTo(index) {
    const row = state.listed[index];
    if (!row) return;
    showRowAt(index);
    const view = shown.find((each) => each.row === row);
    view.box.focus({ preventScroll: true });
    view.element.scrollIntoView({ block: "nearest" });
  }

  /** Go to the first row from `index` on that needs a review, on the next page if need be. */
  function goToOpenRow(index) {
    const found = state.listed.findIndex((row, at) => at >= index && !isDone(row));
    if (found >= 0) goTo(found);
    else if (nextPage()) goToNextPage();
  }

  function goToNextPage() {
    setFilter({ page: nextPage().name });
    goTo(Math.max(state.listed.findIndex((row) => !isDone(row)), 0));
  }

  async function approveAndMoveOn(row) {
    const focus = document.activeElement;
    if (!canEdit() || !(await approve(row))) return;
    // The reviewer may have gone elsewhere, or typed on, while the server was saving.
    if (document.activeElement === focus && element.isConnected && isDone(row)) {
      goToOpenRow(state.listed.indexOf(row) + 1);
    }
  }

  function onKey(event) {
    const row = shown.find((view) => view.element.contains(event.target))?.row;
    if (isCommandEnter(event)) {
      if (row) approveAndMoveOn(row);
      else goToOpenRow(0);
    } else if (stepOf(event)) {
      goTo(row ? state.listed.indexOf(row) + stepOf(event) : state.firstShown);
    } else if (!(event.key === "Enter" && event.target.matches("textarea"))) {
      return; // a text is one line, so Enter alone does nothing in its box
    }
    event.preventDefault();
  }

  function refresh() {
    pages.refresh();
    others.refresh();
    for (const view of shown) view.refresh();
  }

  drawList();
  return { element, drawList, refresh, onKey };
}

/** Give the next page with something left, where one page is chosen. */
function nextPage() {
  const index = state.pages.findIndex((page) => page.name === state.filter.page);
  if (index < 0) return undefined;
  return state.pages.slice(index + 1).find((page) => !page.rows.every(isDone));
}

function pageList() {
  const summary = h("summary");
  const details = h("details", { open: !NARROW.matches }, summary);
  function choice(name, ...content) {
    function choose() {
      setFilter({ page: name }, name === null ? "need" : "reading");
      document.querySelector("select[name=order]").value = state.order;
      details.open = !NARROW.matches;
      scrollTo(0, 0);
    }
    return { name, element: button(content, choose, "button.page") };
  }
  const items = state.pages
    .filter((page) => page.rows.length)
    .map((page) => {
      const figures = h("span.faint");
      const bar = h("progress");
      const errors = h("span");
      const label = h("span.name", null, pageLabel(page.name));
      return { ...choice(page.name, label, errors, figures, bar), page, figures, bar, errors };
    });
  const choices = [choice(null, words.allPages), ...items];
  details.append(h("div.pages", null, choices.map((each) => each.element)));

  function refresh() {
    const chosen = state.filter.page;
    summary.textContent = `${words.page}: ${chosen === null ? words.allPages : pageLabel(chosen)}`;
    for (const { name, element } of choices) element.ariaCurrent = name === chosen ? "true" : null;
    for (const { page, figures, bar, errors } of items) {
      const { done, total } = progressOf(page);
      const share = `${done}/${total}`;
      if (figures.textContent === share) continue;
      figures.textContent = share;
      Object.assign(bar, { max: total, value: done });
      const openFindings = page.rows.filter((row) => !isDone(row)).flatMap((row) => row.findings);
      const count = openFindings.filter(isError).length;
      fill(errors, count > 0 && badge(words.errors(count), "error"));
    }
  }
  return { element: h("nav", { "aria-label": words.pages }, details), refresh };
}

function filterBar() {
  const { filter, order } = state;
  const rules = new Set(state.data.findings.filter((f) => f.row).map((finding) => finding.rule));
  const statuses = STATUS_FILTERS.map((name) => [name, words.statuses[name]]);
  const findings = [
    ...Object.keys(NEEDS).map((name) => [name, words.needs[name]]),
    ...[...rules].sort().map((rule) => [rule, ruleLabel(rule)]),
  ];
  function choose(name, choices) {
    const onChoose = (value) => setFilter({ [name]: value });
    return select(name, [["", words.any], ...choices], filter[name], onChoose);
  }
  const search = h("input", {
    type: "search",
    name: "query",
    value: filter.query,
    oninput: () => setFilter({ query: search.value }),
  });
  const orders = Object.entries(words.orders);
  return [
    h(
      "div.fields",
      null,
      field(words.words, search),
      field(words.status, choose("status", statuses)),
      field(words.finding, choose("finding", findings)),
      field(words.order, select("order", orders, order, (value) => setFilter({}, value))),
    ),
    canEdit() && h("p.faint.keys", null, words.keys),
  ];
}

/** Work that belongs to no row here is shown as it was typed, and never in another row. */
function otherWork() {
  const summary = h("summary");
  const list = h("div");
  const about = h("p", null, state.server ? words.otherWorkServed : words.otherWorkInFile);
  const element = h("details.box.warning", { id: "other-work" }, summary, about, list);
  function refresh() {
    const pieces = workWithoutRow();
    element.hidden = !pieces.length;
    summary.textContent = words.otherWork(pieces.length);
    redraw(list, [pieces], () => longList(pieces, otherPiece));
  }
  return { element, refresh };
}

function otherPiece([key, { address, page, english, korean }]) {
  const where = address === GLOSSARY ? words.glossary : pageLabel(page);
  const drop = button(words.discard, () => discard(key), "button.quiet");
  const header = h("header", null, h("span.faint.where", null, where), drop);
  return h("article.row", null, header, sides(english, korean));
}
