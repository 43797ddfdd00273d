// The report: what the check found on the site as it is stored, and what to do about it.

import { groupsOf } from "./common/basics.js";
import { h } from "./common/dom.js";
import { showTexts } from "./actions.js";
import { button, folded, longList } from "./dom.js";
import {
  badge,
  faultLine,
  inEnglish,
  pageLabel,
  remedyLines,
  ruleLabel,
  sides,
  toneOf,
  totalOf,
} from "./parts.js";
import { errorsFirst, isError, state } from "./state.js";
import { words } from "./strings.js";

const STATES = ["reviewed", "machine", "missing", "failed"];
const OPEN_PAGES = 10;

export function findingsView() {
  const { exceptions, leftInEnglish } = state.data;
  const pages = reportedPages();
  const element = h(
    "div.report",
    null,
    summaryBox(),
    section("next", words.nextSteps, nextSteps()),
    section("findings", words.findingsByPage, findingsByPage(pages)),
    section("pages", words.pages, pages.length > 0 && pageTable(pages)),
    section("terms", words.terms, termTable()),
    section("exceptions", words.exceptions, listedByReason(exceptions)),
    section("english", words.leftInEnglish, listedByReason(leftInEnglish)),
  );
  return { element };
}

function section(id, title, content) {
  return content && h("section", { id }, h("h2", null, title), content);
}

/** A finding may be about a file that is no page, such as a broken catalog. */
function reportedPages() {
  const pages = new Map(state.data.pages.map((page) => [page.name, page]));
  for (const [name, findings] of groupsOf(state.data.findings, (finding) => finding.page)) {
    if (!pages.has(name)) pages.set(name, { name, findings });
  }
  return [...pages.values()].sort(errorsFirst);
}

/** Give the share that is in Korean, rounded down so that 100 means all. */
function percentOf([reviewed, machine, missing, failed]) {
  return Math.floor((100 * (reviewed + machine)) / (reviewed + machine + missing + failed || 1));
}

function summaryBox() {
  const { findings, pages } = state.data;
  const counts = STATES.map((name) => pages.reduce((sum, p) => sum + (p.counts[name] ?? 0), 0));
  const total = counts.reduce((sum, count) => sum + count);
  const each = STATES.map((name, index) => `${words.statuses[name]}: ${counts[index]}`);
  const tone = toneOf(findings);
  return h(
    `section.box.${tone}`,
    { id: "summary" },
    h("p", null, h("b", null, words.verdicts[tone](totalOf(findings)))),
    h("p", null, words.inKorean(percentOf(counts), total)),
    h("p.faint", null, each.join(" · ")),
    h("p.faint", null, words.asOf(new Date(state.data.madeAt))),
  );
}

function nextSteps() {
  // A fix begins with the step to take. What follows differs from one text to the next.
  const firstSentence = ({ fix, message }) => (fix || message).split(/(?<=\.) (?=[A-Z])/)[0];
  const groups = [...groupsOf(state.data.findings, firstSentence)];
  const steps = groups.map(([fix, findings]) => ({ fix, findings }));
  steps.sort((one, other) => errorsFirst(one, other) || mostFindingsFirst(one, other));
  function step({ fix, findings }) {
    const rules = [...new Set(findings.map((finding) => ruleLabel(finding.rule)))].join(", ");
    const summary = [totalBadge(findings), " ", inEnglish(fix), aside(rules)];
    return folded(summary, () => longList(findings, findingBox));
  }
  return steps.length > 0 && longList(steps, step);
}

function mostFindingsFirst(one, other) {
  return other.findings.length - one.findings.length;
}

function aside(text) {
  return h("span.faint", null, ` (${text})`);
}

function totalBadge(findings) {
  return badge(totalOf(findings), toneOf(findings));
}

function findingsByPage(pages) {
  const faulty = pages.filter((page) => page.findings.length);
  function content({ findings }) {
    const missing = findings.filter((finding) => finding.rule === "missing");
    const others = findings.filter((finding) => finding.rule !== "missing");
    others.sort((one, other) => isError(other) - isError(one));
    const lack = () => longList(missing, findingBox);
    return h(
      "div.inset",
      null,
      longList(others, findingBox),
      missing.length > 0 && folded(words.noKoreanFor(missing.length), lack),
    );
  }
  function page(each) {
    const summary = [h("b", null, pageLabel(each.name)), " ", totalBadge(each.findings)];
    return folded(summary, () => content(each), faulty.indexOf(each) < OPEN_PAGES);
  }
  return faulty.length > 0 && longList(faulty, page);
}

function findingBox(finding) {
  const { row, place, severity } = finding;
  const { english, korean } = row ?? finding;
  const open = () => showTexts({ page: row.page, query: row.english });
  return h(
    `div.finding.box.${severity}`,
    null,
    h("header", null, h("code.where", null, place), row && button(words.open, open)),
    (english || korean) && sides(english, korean),
    faultLine(finding),
    remedyLines(finding),
  );
}

/** The columns whose numbers are in `wide` are left out on a phone. */
function table(headings, rows, wide = []) {
  function cells(tag, contents) {
    const selector = (column) => (wide.includes(column) ? `${tag}.wide` : tag);
    return contents.map((content, column) => h(selector(column), null, content));
  }
  const body = rows.map((contents) => h("tr", null, cells("td", contents)));
  return h("table", null, h("tr", null, cells("th", headings)), body);
}

function pageTable(pages) {
  const rows = pages.map(({ name, counts, findings }) => {
    const figures = STATES.map((each) => counts?.[each] ?? 0);
    const texts = [`${percentOf(figures)}%`, ...figures.map(String)];
    return [pageLabel(name), ...texts.map((text) => counts && text), totalOf(findings)];
  });
  const headings = [words.page, words.share, ...STATES.map((name) => words.statuses[name])];
  return table([...headings, words.views.findings], rows, [2, 3, 4, 5]);
}

function termTable() {
  const broken = groupsOf(state.data.findings, (finding) => finding.term);
  const terms = state.data.terms.map((t) => ({ ...t, findings: broken.get(t.english) ?? [] }));
  const usedFirst = (one, other) => Math.sign(other.uses) - Math.sign(one.uses);
  terms.sort((one, other) => mostFindingsFirst(one, other) || usedFirst(one, other));
  const rows = terms.map(({ english, korean, uses, findings }) => [
    english,
    korean ? h("span", { lang: "ko" }, korean) : `(${words.kept})`,
    uses ? String(uses) : words.unused,
    totalOf(findings),
  ]);
  const byTerm = terms
    .filter(({ findings }) => findings.length)
    .map(({ english, findings }) =>
      folded([english, " ", totalBadge(findings)], () => longList(findings, findingBox)),
    );
  const headings = [words.term, words.korean, words.segments, words.views.findings];
  return terms.length > 0 && [table(headings, rows), byTerm];
}

function listedByReason(items) {
  const entry = ({ place, english, korean }) =>
    h("div.box", null, h("code", null, place), english && sides(english, korean));
  const group = ([reason, alike]) =>
    folded([inEnglish(reason), aside(alike.length)], () => longList(alike, entry));
  return items.length > 0 && longList([...groupsOf(items, (item) => item.reason)], group);
}
