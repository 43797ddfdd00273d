// Search for Korean pages. Korean glues particles to its nouns, and spaces its compounds at will,
// so there is no index of words: each word of a query becomes patterns that are run over the text.

const WEIGHTS = { pageTitle: 8, title: 3, tags: 4, text: 2, english: 0.8, optional: 0.3 };
const MOST_MARKED_WORDS = 30;

function sectionsOf(entries) {
  const pages = new Map();
  return entries.map((entry) => {
    const page = valueIn(pages, entry.location.split("#")[0], entry);
    const field = (name) => [name, [entry[name] ?? ""].flat().join(", ")];
    const fields = Object.fromEntries(["title", "text", "tags", "english_title", "english"].map(field));
    const all = Object.values(fields).join("\n");
    return { entry, page, fields, all, koreanWords: [...new Set(all.match(/[가-힣]+/g))] };
  });
}

/** List the site's Korean words, as they stand between spaces. */
function vocabularyOf(sections) {
  const sectionCounts = new Map();
  for (const { koreanWords } of sections) {
    for (const word of koreanWords) sectionCounts.set(word, (sectionCounts.get(word) ?? 0) + 1);
  }
  // No verb takes these, though one may take 을 or 는.
  const isNoun = (word) => ["를", "의", "에", "에서", "으로", "과"].some((particle) => sectionCounts.has(word + particle));
  const nounOf = remembered((word) => {
    const shortest = word.length < 3 ? 1 : 2;
    return [word, ...withoutEndings(word)].findLast((head) => head.length >= shortest && isNoun(head));
  });
  return { words: [...sectionCounts.keys()], sectionCounts, isNoun, nounOf };
}

const allOf = (placesByField) => Object.values(placesByField).flat();
const shareOf = (text, { start, end }) => (end - start) / text.length;
const compiled = (forms) => forms.map((form) => ({ ...form, pattern: new RegExp(form.source, "gi") }));

/** Give where a field has any of the forms, with the best quality for each place. */
function placesIn(section, field, forms) {
  const best = new Map();
  for (const { pattern, kind, weight, least, titlesOnly } of forms) {
    if (titlesOnly && field !== "title") continue;
    for (const place of occurrences(pattern, section.fields[field])) {
      const quality = place.quality < least ? 0 : place.quality * weight;
      if (quality > (best.get(place.start)?.quality ?? 0)) best.set(place.start, { ...place, quality, kind });
    }
  }
  return [...best.values()];
}

/** Find a term in one section. A title counts for more, the more of it the term fills. */
function matchIn(section, forms) {
  const present = forms.filter(({ pattern }) => section.all.search(pattern) >= 0);
  if (!present.length) return null;
  const places = Object.fromEntries(Object.keys(section.fields).map((field) => [field, placesIn(section, field, present)]));
  const inTitle = (field) => greatest(places[field], (place) => place.quality * (0.5 + shareOf(section.fields[field], place)));
  const inText = (field) => sum(places[field].map((place) => place.quality));
  const title = Math.max(inTitle("title"), WEIGHTS.english * inTitle("english_title"));
  const titleWeight = section.entry === section.page ? WEIGHTS.pageTitle : WEIGHTS.title;
  const heading = titleWeight * title + WEIGHTS.tags * inTitle("tags");
  const count = inText("text") + WEIGHTS.english * inText("english");
  if (!heading && !count) return null;
  return { section, places, heading, count, kinds: allOf(places).map((place) => place.kind) };
}

const spellingsAt = (section, places, field) => places[field].map(({ start, end }) => section.fields[field].slice(start, end));
// A link separates its words by spaces, and its page allows for one between any two syllables.
const unspaced = (word) => word.replace(/(?<=[가-힣]) (?=[가-힣])/g, "");
const saturated = (count) => (WEIGHTS.text * count) / (count + 3);

/** Add a term's matches on a page to that page's result. */
function addMatches(result, term, matches, rarity) {
  const total = sum(matches.map((match) => match.count + match.heading / WEIGHTS.title));
  result.score += rarity * (greatest(matches, (match) => match.heading) + saturated(total));
  result.hasPhrase ||= term.isPhrase;
  const isAsTyped = ({ kinds }) => kinds.some((kind) => kind !== "inflected" && kind !== "respelled");
  if (!term.isOptional) {
    result.requiredCount += 1;
    result.lacksTypedForm ||= !matches.some(isAsTyped);
  }
  const inPageTitle = matches.find(({ section, heading }) => heading && section.entry === result.page);
  result.hasVerbInTitle ||= inPageTitle?.kinds.includes("inflected");
  for (const { section, places, heading, count } of matches) {
    const hit = valueIn(result.hits, section, { entry: section.entry, score: 0, title: [], text: [], found: new Set(), unseen: [] });
    hit.score += rarity * (1 + heading + saturated(count));
    hit.title = hit.title.concat(places.title);
    hit.text = hit.text.concat(places.text);
    if (term.isPhrase) continue;
    hit.found.add(term.word);
    const visible = [...spellingsAt(section, places, "title"), ...spellingsAt(section, places, "text")];
    if (!visible.length && !term.isOptional) hit.unseen.push(...spellingsAt(section, places, "english"));
    for (const word of visible) result.words.add(unspaced(word));
  }
}

/** Put the pages in order, without those that have too few of the words. */
function ranked(results, hasRequiredWords) {
  const found = results.filter((result) => result.requiredCount || !hasRequiredWords);
  const most = greatest(found, (result) => result.requiredCount);
  const coverage = (result) => (most ? result.requiredCount / most : 1);
  const rank = (result) => result.score * (result.page.boost ?? 1) * coverage(result) ** 2;
  // A page that lacks some of the words is listed only where none has them side by side, and
  // it can stand beside the fuller ones.
  const fullest = found.filter((result) => result.requiredCount === most);
  const bar = fullest.some((result) => result.hasPhrase) ? Infinity : greatest(fullest, rank) / 2;
  const listed = found.filter((result) => result.requiredCount === most || rank(result) > bar).sort((a, b) => rank(b) - rank(a));
  // A page that has the words as they were typed comes first, but 내보내는 is first the page
  // named 내보내기.
  const exact = listed.findIndex((result) => result.requiredCount === most && !result.lacksTypedForm);
  if (exact > 0 && listed[0].lacksTypedForm) {
    const position = listed[0].hasVerbInTitle ? 1 : 0;
    const [promoted] = listed.splice(exact, 1);
    listed.splice(position, 0, promoted);
  }
  return listed;
}

/**
 * Take the entries of a theme's index, as plain text, and give a function that searches them.
 * An entry has `location`, `title` and `text`, and may have `tags`, `boost`, `english_title` and
 * `english`. The result has the pages, best first, each with its `hits`, best first, and the `words`
 * that matched, as it spells them. A hit has the places to mark in its `title` and `text`, the
 * query's words that it is `missing`, and the English ones that it has but are `unseen` in Korean.
 */
function koreanSearch(entries) {
  const sections = sectionsOf(entries), vocabulary = vocabularyOf(sections);
  const pageCount = new Set(sections.map((section) => section.page)).size;
  const { parse, inflections } = queryReader(sections.map((section) => section.all).join("\n"), vocabulary);
  const translationOf = translationFinder(vocabulary);

  /** Add the places of an English word's Korean. They are marked, and count for nothing. */
  function markTranslation(term, matches) {
    const isWhole = (place) => place.quality >= WHOLE;
    const holders = matches.filter(({ places }) => allOf(places).some(isWhole));
    const korean = translationOf(term.word, holders.map((match) => match.section));
    const forms = compiled(korean ? inflections(korean) : []);
    for (const { section, places } of holders) {
      for (const field of ["title", "text"]) places[field].push(...placesIn(section, field, forms).filter(isWhole));
      const { title, english_title } = section.fields;
      const fillsTitle = places.english_title.some((place) => shareOf(english_title, place) >= 0.5);
      if (fillsTitle && !places.title.length) places.title.push({ start: 0, end: title.length, quality: 1 });
    }
  }

  return (query) => {
    const { terms, unwanted } = parse(query);
    const allowed = sections.filter((section) => unwanted.every((pattern) => occurrences(pattern, section.all).next().done));
    const results = new Map();
    for (const term of terms) {
      const forms = compiled(term.forms);
      const matches = allowed.map((section) => matchIn(section, forms)).filter(Boolean);
      const isInEnglish = matches.some(({ places }) => places.english.length || places.english_title.length);
      if (isInEnglish && !term.isOptional) markTranslation(term, matches);
      const byPage = groupedBy(matches, (match) => [match.section.page]);
      let rarity = Math.log(1 + pageCount / byPage.size);
      if (term.isOptional && !term.isPhrase) rarity *= WEIGHTS.optional;
      for (const [page, onPage] of byPage) {
        const result = valueIn(results, page, { page, score: 0, requiredCount: 0, hits: new Map(), words: new Set() });
        addMatches(result, term, onPage, rarity);
      }
    }
    const required = terms.filter((term) => !term.isOptional).map((term) => term.word);
    return ranked([...results.values()], required.length > 0).map(({ page, hits, words }) => ({
      page,
      words: [...words].slice(0, MOST_MARKED_WORDS),
      hits: [...hits.values()].sort((a, b) => b.score - a.score)
        .map((hit) => ({ ...hit, missing: required.filter((word) => !hit.found.has(word)) })),
    }));
  };
}

/** Make one list of the pages' hits, in which each page's best comes before any page's second. */
const flatList = (pages) => [...pages.map((hits) => hits[0]), ...pages.flatMap((hits) => hits.slice(1))];

/** Give where to cut a stretch of `length` letters from a text, around its best match. */
function excerptRange(text, places, length) {
  if (!places.length) return [0, Math.min(text.length, length)];
  const best = places.reduce((one, other) => (other.quality > one.quality ? other : one));
  const wordStart = text.indexOf(" ", best.start - length / 4) + 1;
  const from = best.end < length / 2 ? 0 : Math.min(wordStart, best.start);
  return [from, Math.min(text.length, from + length)];
}
