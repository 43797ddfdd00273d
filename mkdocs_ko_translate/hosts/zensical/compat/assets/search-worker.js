// Zensical's search worker, with the same messages and another engine.
const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const PAGE_SIZE = 10;
const MARKUP = /<[^>]*>|&(?:amp|lt|gt);/g;
const shown = (markup) => ({ "&amp;": "&", "&lt;": "<", "&gt;": ">" })[markup] ?? "";
const plain = (html) => html.replace(MARKUP, shown);

/** Give where a letter of the plain text starts in the HTML, in which the dialog marks matches. */
function offsetIn(html, offset) {
  for (const { 0: markup, index } of html.matchAll(MARKUP)) {
    if (index + shown(markup).length > offset) break;
    offset += markup.length - shown(markup).length;
  }
  return offset;
}

function match(field, html, places = []) {
  const ranges = merged(places).map((place) => {
    const [start, end] = [offsetIn(html, place.start), offsetIn(html, place.end)];
    return { start, end, value: end - start };
  });
  return { field, value: { highlight: { ranges } } };
}

function tagCounts(entries) {
  const byTag = groupedBy(entries, (entry) => entry.tags);
  return [...byTag].map(([value, tagged]) => ({ node: { value, count: tagged.length }, children: [] }));
}

const withWords = ({ hits, words }) => hits.map((hit) => ({ ...hit, words }));

let items, entries, search;

/** With tags chosen and nothing typed, `input` is no string, and asks for all that has them. */
function hitsFor({ input, filter }) {
  const tags = filter.input.data.operands.map((operand) => operand.data.value);
  const hits = typeof input === "string" ? flatList(search(plain(input)).map(withWords)) : entries.map((entry) => ({ entry }));
  return hits.filter(({ entry }) => tags.every((tag) => entry.tags.includes(tag)));
}

function result(query) {
  const hits = hitsFor(query), from = query.page?.from ?? 0;
  const pageAt = (start) => (start >= 0 && start < hits.length ? { from: start } : undefined);
  const counted = query.input ? hits.map((hit) => hit.entry) : entries;
  return {
    items: hits.slice(from, from + PAGE_SIZE).map(({ entry: { id }, title, text, words }) => (
      { id, words, matches: [match("title", items[id].title, title), match("text", items[id].text, text)] }
    )),
    aggregations: [{ type: "term", data: { field: "tags", value: tagCounts(counted) } }],
    pagination: { total: hits.length, prev: pageAt(from - PAGE_SIZE), next: pageAt(from + PAGE_SIZE) },
  };
}

addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    items = data.items;
    entries = items.map((item, id) => ({ ...item, id, title: plain(item.title), text: plain(item.text) }));
    search = koreanSearch(entries);
    postMessage({ type: READY });
  } else if (type === QUERY) {
    postMessage({ type: RESULT, data: result(data) });
  }
});
