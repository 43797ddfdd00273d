// Search for Korean pages. Korean glues particles to its nouns, and spaces its compounds at will,
// so there is no index of words: each word of a query becomes a pattern that is run over the text.

const codePoints = (from, count) => Array.from({ length: count }, (_, n) => String.fromCharCode(from + n));
const anyOf = (words) => words.trim().split(/\s+/).join("|");
const quoted = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isHangul = (letter) => letter >= "가" && letter <= "힣";

// The keys that type each syllable. While a word is typed, its keys are the beginning of the
// finished word's: 미들웽 is 미들웨 and the first key of 어.
const INITIALS = [..."ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"];
const VOWELS = "ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ".split(" ");
const FINALS = " ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ".split(" ");
const KEYS = INITIALS.flatMap((initial) => VOWELS.flatMap((vowel) => FINALS.map((final) => initial + vowel + final)));
const SYLLABLES = codePoints(0xac00, KEYS.length);
const keysOf = (letter) => (isHangul(letter) ? KEYS[letter.charCodeAt(0) - 0xac00] : letter);

/** Give a pattern for all that the last letter of a query may become. */
function completions(letter) {
  const beginning = (keys) => `[${SYLLABLES.filter((_, n) => KEYS[n].startsWith(keys)).join("")}]`;
  const keys = keysOf(letter);
  const settled = INITIALS.includes(keys.at(-1)) && SYLLABLES[KEYS.indexOf(keys.slice(0, -1))];
  return `(?:${letter}|${beginning(keys)}${settled ? `|${settled} ?${beginning(keys.at(-1))}` : ""})`;
}

// Endings only rank the places where a word could be cut. The site's own text decides, and a word
// with an ending that is not here is still found by its longest beginning.
const PARTICLES = anyOf(`이 가 은 는 을 를 의 에 에서 에게 한테 께 로 으로 와 과 랑 이랑 도 만 나 이나 란 이란 라는 이라는
  라고 이라고 부터 까지 보다 처럼 마다 조차 밖에 대로 든지 이든 로서 으로서 로써 으로써 들 뿐 요 인 인가 입니다 입니까 이다 이며 이고 이면 예요 이에요`);
const VERB = "[하한할함합해했되된될됨됩돼됐][가-힣]{0,4}|시[키킨킬킵켜][가-힣]{0,3}";
const ENDING = new RegExp(`^(?:(?:${PARTICLES}){1,3}|${VERB})(?![가-힣])`);
const ENGLISH_ENDING = /^(?:[a-z]?(?:ing|ed)|e?s|e|y|ie[sd])(?![a-z])/i;
const isEnding = (text) => (ENDING.exec(text) ?? ENGLISH_ENDING.exec(text))?.[0] === text;
// Only a noun takes these, so where the site has 정확도를, the 도 is no particle.
const AFTER_NOUN = "(?:[을를이가]|입니다|으?로|에서?)(?![가-힣])";
const QUESTION_WORDS = new RegExp(`^(?:${anyOf("어떻게 무엇 무엇인가요 뭐 왜 방법 법 및 a an the to of in on for and how do i what is")})$`);

const LONGEST_NOUN = 10;
const WEIGHTS = { pageTitle: 8, title: 3, tags: 4, text: 2, english: 0.8, phrase: 1.5, otherForm: 0.85 };

/** Write a word as a pattern that allows a space between any two syllables. */
const spaced = (word) => [...word].map(quoted).join("\0").replace(/(?<=[가-힣])\0|\0(?=[가-힣ㄱ-ㅎ])/g, " ?").replaceAll("\0", "");

/** Say how well the text from `start` to `end` stands as a word, from 0 to 1. */
function fit(text, start, end) {
  const found = text.slice(start, end), before = text[start - 1] ?? " ", rest = text.slice(end, end + 12);
  let begins, ends;
  if (isHangul(found[0])) begins = !isHangul(before) ? 1 : found.length < 2 || found.includes(" ") ? 0 : 0.6;
  else if (/^[a-z\d]/i.test(found)) begins = !/[a-z\d]/i.test(before) ? 1 : /^[a-z][A-Z]/.test(before + found) ? 0.6 : 0;
  else begins = 1;
  if (isHangul(found.at(-1))) ends = !isHangul(rest[0]) || ENDING.test(rest);
  else ends = !/^[a-z\d]/i.test(rest) || ENGLISH_ENDING.test(rest);
  // 이 벤치 is not 이벤: a match across a space must not stop in the middle of the next word.
  const isAccident = !ends && /^. .$/.test(found);
  return isAccident ? 0 : begins * (ends ? 1 : found.length < 2 ? 0.2 : 0.5);
}

function occurrences(pattern, text) {
  const found = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); ) {
    const quality = fit(text, match.index, pattern.lastIndex);
    if (quality) found.push({ start: match.index, end: pattern.lastIndex, quality });
    else pattern.lastIndex = match.index + 1;
  }
  return found;
}

/**
 * Take the entries of a theme's index, as plain text, and give a function that searches them.
 * An entry has `location`, `title` and `text`, and may have `tags`, `boost`, `english_title` and
 * `english`. The result has the pages, best first, each as its matching entries, best first.
 */
function koreanSearch(entries) {
  const pages = new Map();
  const sections = entries.map((entry) => {
    const path = entry.location.split("#")[0];
    if (!pages.has(path)) pages.set(path, { entry });
    const fields = { title: entry.title ?? "", text: entry.text ?? "", tags: (entry.tags ?? []).join(", ") };
    Object.assign(fields, { english_title: entry.english_title ?? "", english: entry.english ?? "" });
    return { entry, page: pages.get(path), fields, all: Object.values(fields).join("\n") };
  });
  const everything = sections.map((section) => section.all).join("\n");
  const occurs = (source, least = 0.01) => {
    const pattern = new RegExp(source, "gi");
    for (let match; (match = pattern.exec(everything)); pattern.lastIndex = match.index + 1) {
      if (fit(everything, match.index, pattern.lastIndex) >= least) return true;
    }
    return false;
  };
  const isNoun = (word) => new RegExp(`${spaced(word)}${AFTER_NOUN}`).test(everything);

  /** Give the word without its ending, where the site has that as a word. */
  function stemOf(word) {
    for (let length = word.length - 1; length >= (isHangul(word[0]) ? 1 : 3); length--) {
      const stem = word.slice(0, length), ending = word.slice(length);
      if (!isEnding(ending) || !occurs(spaced(stem) + (ending === "s" ? "\\b" : ""), 0.6)) continue; // CORS is no plural
      return isNoun(stem) ? stem : stemOf(stem) ?? stem;
    }
  }

  /** Give the ways in which a page may have a word. `least` is the poorest fit that counts. */
  function formsOf(word, isBeingTyped) {
    const whole = spaced(word), forms = [];
    if (occurs(whole)) forms.push({ source: whole, weight: 1, least: 0 });
    const stem = !(forms.length && isNoun(word) && !/[을를은는]$/.test(word)) && stemOf(word);
    if (stem) forms.push({ source: spaced(stem), weight: WEIGHTS.otherForm, least: 0.6 });
    if (isBeingTyped && /[가-힣ㄱ-ㅎ]$/.test(word)) {
      const source = (word.length > 1 ? `${spaced(word.slice(0, -1))} ?` : "") + completions(word.at(-1));
      // A finished word is taken as it stands. Its completions then count only in titles.
      const isFinished = occurs(whole, 0.6) || Boolean(stem);
      if (occurs(source)) forms.push({ source, weight: isFinished ? 0.4 : 1, least: 0, titlesOnly: isFinished });
    }
    return forms;
  }

  /** Give a word as terms. One that the site lacks is cut after its longest known beginning. */
  function termsOf(word, isBeingTyped) {
    const forms = formsOf(word, isBeingTyped);
    if (forms.length || !isHangul(word[0])) return [{ word, forms }];
    for (let length = Math.min(word.length - 1, LONGEST_NOUN); length >= 2; length--) {
      const head = word.slice(0, length), rest = word.slice(length);
      if (!occurs(spaced(head), 0.6)) continue;
      const others = rest.length < 2 || isEnding(rest) ? [] : termsOf(rest, isBeingTyped);
      return [...termsOf(head, false), ...others.map((term) => ({ ...term, isOptional: !term.forms.length }))];
    }
    return [{ word, forms }];
  }

  function parse(query) {
    const terms = [], unwanted = [];
    const chunks = query.normalize("NFKC").replace(/[\u1100-\u1112]/g, (jamo) => INITIALS[jamo.charCodeAt(0) - 0x1100])
      .toLowerCase().slice(0, 200).match(/"[^"]+"|\S+/g) ?? [];
    chunks.forEach((chunk, chunkNumber) => {
      const words = chunk.replace(/^[+-]?(?:title|text|tags):|[~^]\d*$/g, "")
        .match(/[가-힣ㄱ-ㅎ]+|[^\P{L}가-힣ㄱ-ㅎ\u1160-\u11ff](?:[^\P{L}가-힣ㄱ-ㅎ]|\d|[._]+(?=[a-z\d]))*[+#]*|\d[a-z\d]*(?:\.\d+)*/gu) ?? [];
      if (/^-[^-]/.test(chunk) && chunks.length > 1 && !occurs(quoted(chunk))) {
        unwanted.push(...words.map((word) => new RegExp(spaced(word), "gi")));
      } else if (/^".+"$/.test(chunk)) {
        terms.push({ word: chunk.slice(1, -1), forms: [{ source: quoted(chunk.slice(1, -1)), weight: 1, least: 0 }] });
      } else {
        words.forEach((word, number) => {
          const isLast = chunkNumber === chunks.length - 1 && number === words.length - 1;
          if (number && isHangul(word[0]) && isEnding(word)) return; // the particle of API를
          const isOptional = QUESTION_WORDS.test(word) || (terms.length > 0 && (isEnding(word) || /^[ㄱ-ㅎ]+$/.test(word)));
          terms.push(...termsOf(word, isLast).map((term) => ({ isOptional, ...term })));
        });
      }
    });
    // Words that a page has side by side, with or without a space or a particle, count once more.
    const either = (term) => `(?:${term.forms.map((form) => form.source).join("|")})`;
    const known = terms.filter((term) => term.forms.length);
    const source = known.map(either).join(`(?:${PARTICLES}|s)?[ -]?`);
    const phrase = known.length > 1 ? [{ forms: [{ source, weight: WEIGHTS.phrase, least: 0 }], isPhrase: true, isOptional: true }] : [];
    return { terms: [...terms, ...phrase], unwanted };
  }

  /** Find a term in one section. A title counts for more, the more of it the term fills. */
  function measure(section, forms) {
    const present = forms.filter(({ pattern }) => section.all.search(pattern) >= 0);
    if (!present.length) return null;
    const find = (field) => {
      const best = new Map();
      for (const { pattern, weight, least, titlesOnly } of present) {
        for (const place of titlesOnly && field !== "title" ? [] : occurrences(pattern, section.fields[field])) {
          const quality = place.quality < least ? 0 : place.quality * weight;
          if (quality > (best.get(place.start)?.quality ?? 0)) best.set(place.start, { ...place, quality });
        }
      }
      return [...best.values()];
    };
    const inTitle = (field, places) => Math.max(0, ...places.map(({ start, end, quality }) => {
      return quality * (0.5 + (end - start) / section.fields[field].length);
    }));
    const places = { title: find("title"), text: find("text") };
    const title = Math.max(inTitle("title", places.title), WEIGHTS.english * inTitle("english_title", find("english_title")));
    const count = sum(places.text.map((place) => place.quality)) + WEIGHTS.english * sum(find("english").map((place) => place.quality));
    const titleWeight = section.entry === section.page.entry ? WEIGHTS.pageTitle : WEIGHTS.title;
    const heading = titleWeight * title + WEIGHTS.tags * inTitle("tags", find("tags"));
    return heading || count ? { places, heading, count } : null;
  }

  return (query) => {
    const { terms, unwanted } = parse(query);
    const saturated = (count) => (WEIGHTS.text * count) / (count + 3);
    const results = new Map();
    const entryIn = (map, key, fresh) => map.get(key) ?? map.set(key, fresh).get(key);
    const allowed = sections.filter((section) => unwanted.every((pattern) => !occurrences(pattern, section.all).length));
    for (const term of terms) {
      const forms = term.forms.map((form) => ({ ...form, pattern: new RegExp(form.source, "gi") }));
      const byPage = new Map();
      for (const section of allowed) {
        const match = measure(section, forms);
        if (match) entryIn(byPage, section.page, []).push({ section, ...match });
      }
      const rarity = Math.log(1 + pages.size / (byPage.size || 1)) * (term.isOptional && !term.isPhrase ? 0.3 : 1);
      for (const [page, matches] of byPage) {
        const result = entryIn(results, page, { page, score: 0, required: 0, hits: new Map() });
        const heading = matches.reduce((best, match) => Math.max(best, match.heading), 0);
        result.score += rarity * (heading + saturated(sum(matches.map((match) => match.count + match.heading / WEIGHTS.title))));
        result.required += term.isOptional ? 0 : 1;
        result.hasPhrase ||= term.isPhrase;
        for (const { section, places, heading, count } of matches) {
          const hit = entryIn(result.hits, section, { entry: section.entry, score: 0, title: [], text: [], found: new Map() });
          hit.score += rarity * (1 + heading + saturated(count));
          hit.title = hit.title.concat(places.title);
          hit.text = hit.text.concat(places.text);
          const [field] = ["title", "text"].filter((name) => places[name].length), place = places[field]?.[0];
          if (!term.isPhrase) hit.found.set(term.word, place ? section.fields[field].slice(place.start, place.end) : term.word);
        }
      }
    }
    // A page that lacks some of the words is listed only where none has them side by side, and
    // it can stand beside the fuller ones.
    const greatest = (list, value) => list.reduce((best, result) => Math.max(best, value(result)), 0);
    const words = terms.filter((term) => !term.isOptional).map((term) => term.word);
    const found = [...results.values()].filter((result) => result.required || !words.length);
    const most = greatest(found, (result) => result.required);
    const rank = (result) => result.score * (result.page.entry.boost ?? 1) * (most ? result.required / most : 1) ** 2;
    const fullest = found.filter((result) => result.required === most);
    const bar = fullest.some((result) => result.hasPhrase) ? Infinity : greatest(fullest, rank) / 2;
    return found
      .filter((result) => result.required === most || rank(result) > bar)
      .sort((a, b) => rank(b) - rank(a))
      .map((result) => ({
        page: result.page.entry,
        hits: [...result.hits.values()].sort((a, b) => b.score - a.score)
          .map((hit) => ({ ...hit, missing: words.filter((word) => !hit.found.has(word)) })),
      }));
  };
}

/** Give where to cut a stretch of `length` letters from a text, around its best match. */
function excerptRange(text, places, length) {
  const best = places.reduce((one, other) => (other.quality > one.quality ? other : one), places[0]);
  const start = !best || best.end < length / 2 ? 0 : text.indexOf(" ", best.start - length / 4) + 1;
  const from = best ? Math.min(start, best.start) : 0;
  return [from, Math.min(text.length, from + length)];
}
