// Material's search worker, with the same messages and another engine.
const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&#39;": "'", "&amp;": "&" };
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function plain(html) {
  const withoutInlineTags = String(html ?? "").replace(/<\/?(?:code|su[bp]|small)>/g, "");
  const text = withoutInlineTags.replace(/(?:<\/?\w+>|\s)+/g, " ");
  return text.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity).normalize().trim();
}

function marked(text, places, from = 0, to = text.length) {
  let html = "", position = from;
  for (const { start, end } of merged(places)) {
    if (start < from || end > to) continue;
    html += `${escaped(text.slice(position, start))}<mark>${escaped(text.slice(start, end))}</mark>`;
    position = end;
  }
  return html + escaped(text.slice(position, to));
}

function item({ entry, score = 0, title = [], text = [], missing = [], unseen = [] }, words) {
  const [from, to] = excerptRange(entry.text, text, 160);
  let excerpt = marked(entry.text, text, from, to);
  if (from > 0) excerpt = `… ${excerpt}`;
  if (to < entry.text.length) excerpt += " …";
  if (unseen.length) excerpt += ` (영어 원문: <mark>${escaped(unseen[0])}</mark>)`;
  // The terms that are true go into the link, for the page to mark.
  const terms = [...words.map((word) => [word, true]), ...missing.map((word) => [word, false])];
  const { location, tags } = entry;
  return { location, tags, score, title: marked(entry.title, title), text: excerpt && `<p>${excerpt}</p>`, terms: Object.fromEntries(terms) };
}

/** The theme wants a page's own entry among its sections', though it may have no match. */
function itemsOf({ page, hits, words }) {
  const shown = hits.some((hit) => hit.entry === page) ? hits : [...hits, { entry: page }];
  return shown.map((hit) => item(hit, words));
}

/** Complete the last word of the query from the best title. */
function suggestions(query, [best]) {
  const last = query.split(/[\s-]+/).pop().toLowerCase();
  const words = best?.hits[0].entry.title.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.filter((word) => last && word.startsWith(last)).slice(0, 1);
}

let search, options;
addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    search = koreanSearch(data.docs.map((doc) => ({ ...doc, title: plain(doc.title), text: plain(doc.text) })));
    options = data.options;
    postMessage({ type: READY });
  } else if (type === QUERY) {
    const pages = search(data);
    const result = { items: pages.map(itemsOf) };
    if (options?.suggest) result.suggest = suggestions(data, pages);
    postMessage({ type: RESULT, data: result });
  }
});
