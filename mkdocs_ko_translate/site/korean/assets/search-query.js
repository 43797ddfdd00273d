// A query as terms. A term has forms: the patterns by which this site may have it. A form's `least`
// is the poorest fit that counts.

// Only a noun takes these, so where the site has 정확도를, the 도 is no particle.
const AFTER_NOUN = "(?:[을를이가]|입니다|으?로|에서?)(?![가-힣])";
// These may follow a noun, but far more often end a verb: 줄이면, 도와요.
const VERBAL_ENDING = new RegExp(`^(?:${COPULAS}|.*요)$`);
// These cannot follow that sound, so 지은 is 짓다, and 입력가 is on the way to 입력값.
const WRONG_PARTICLE = new RegExp(keysOf("(?:[ㅏ-ㅣ](?:은|을|과)|[ㄱ-ㅎ](?<!인)(?:가|는|를|와))$"));
const QUESTION_WORDS = new RegExp(`^(?:${anyOf("어떻게 무엇 무엇인가요 뭐 왜 방법 법 및 a an the to of in on for and how do i what is")})$`);
const WORD = new RegExp([
  /[가-힣ㄱ-ㅣ]+/,
  /[^\P{L}가-힣ㄱ-ㅣ\u1160-\u11ff](?:[^\P{L}가-힣ㄱ-ㅣ]|\d|[._]+(?=[a-z\d]))*[+#]*/u, // other letters: oauth2, os.path, c++
  /\d[a-z\d]*(?:\.\d+)*/, // 3.11
].map((kind) => kind.source).join("|"), "gu");
const LUNR_SYNTAX = /^[+-]?(?:title|text|tags):|[~^]\d*$/g;
const LONGEST_NOUN = 10;
// How a form differs from the word as it was typed, and what it counts for.
const KINDS = { same: 1, noun: 0.85, inflected: 0.85, completed: 1, continued: 0.4, phrase: 1.5 };
// The share of that which is left to a loanword's other spelling.
const OTHER_SPELLING = 0.6;
// How well the site has a chunk of the query.
const [ABSENT, PARTLY, AS_WORDS] = [0, 1, 2];

const form = (source, kind = "same", least = 0) => ({ source, kind, least, weight: KINDS[kind] });
const weakened = (original, share) => ({ ...original, weight: original.weight * share });
const hasWrongParticle = (word) => WRONG_PARTICLE.test(keysOf(word));
const quoteIn = (chunk) => chunk.toLowerCase().match(/^-?"(.+)"$/)?.[1];
const wordsOf = (chunk) => chunk.toLowerCase().replace(LUNR_SYNTAX, "").match(WORD) ?? [];

/**
 * Give a verb's words as forms. Those that are about as certain share one, since each form is a pass over
 * the text. A gerund may take particles: 내보내기를.
 */
function verbForms(verbs) {
  const byCertainty = groupedBy(verbs, ({ certainty }) => [2 ** Math.round(Math.log2(certainty))]);
  const best = Math.max(...byCertainty.keys());
  return [...byCertainty].map(([certainty, alike]) => {
    const longestFirst = alike.map((verb) => verb.word).sort((a, b) => b.length - a.length);
    const source = `(?:${longestFirst.join("|")})(?:(?<=기)|(?![가-힣]))`;
    return weakened(form(source, "inflected", 1), certainty / best);
  });
}

/** Cut a query at its spaces, and not within quotes. Loose letters stay loose, as they were typed. */
function chunksOf(query) {
  const text = query.slice(0, 200).replace(/[^ㄱ-ㅣ]+/g, (run) => run.normalize("NFKC"));
  const withKeys = text.replace(/[\u1100-\u1112]/g, (jamo) => INITIALS[jamo.charCodeAt(0) - 0x1100]);
  return withKeys.match(/-?"[^"]+"|\S+/g) ?? [];
}

/** Take all of a site's text and its vocabulary, and give the functions that read a query for it. */
function queryReader(everything, vocabulary) {
  const verbsOf = verbFinder(vocabulary), spellingsOf = spellingFinder(vocabulary);
  const bestFit = remembered((source) => {
    let best = 0;
    for (const { quality } of occurrences(new RegExp(source, "gi"), everything)) {
      best = Math.max(best, quality);
      if (best >= WHOLE) break;
    }
    return best;
  });
  const ifOnSite = (source) => (bestFit(source) ? [form(source)] : []);
  const isWord = (word) => bestFit(spaced(word)) >= WHOLE;
  const takesParticles = remembered((word) => new RegExp(spaced(word) + AFTER_NOUN).test(everything));

  /** 함수 and 할당 only look like forms of 하다. */
  function isMereEnding(word) {
    if (!isEnding(word)) return false;
    return PARTICLE.test(word) || /^.기?$/.test(word) || !vocabulary.isNoun(word);
  }

  /** Give the word without its ending, where the site has that as a word. */
  function bareWordOf(word) {
    const bare = withoutEndings(word).find((head) => {
      const ending = word.slice(head.length);
      const boundary = ending === "s" ? "\\b" : ""; // CORS is no plural
      return isMereEnding(ending) && bestFit(spaced(head) + boundary) >= WHOLE;
    });
    if (!bare || takesParticles(bare)) return bare;
    return bareWordOf(bare) ?? bare;
  }

  /** Say whether a verb's form may as well be this noun. 들어가는 is not 들어. */
  function mayBeNoun(word, noun) {
    if (hasWrongParticle(word)) return false;
    const ending = word.slice(noun.length);
    return takesParticles(noun) && isEnding(ending) && !VERBAL_ENDING.test(ending);
  }

  /** Give the forms of a word as it is spelled, with any ending. */
  function inflections(word) {
    const forms = ifOnSite(spaced(word));
    const isBareNoun = forms.length && takesParticles(word) && !/[을를은는]$/.test(word);
    const bare = isBareNoun ? undefined : bareWordOf(word);
    if (!isHangul(word[0])) return bare ? [...forms, form(spaced(bare), "inflected", WHOLE)] : forms;
    const verbs = verbsOf(word);
    if (bare && (!verbs.length || mayBeNoun(word, bare))) forms.push(form(spaced(bare), "noun", WHOLE));
    return [...forms, ...verbForms(verbs)];
  }

  /** Give the longer words that a word begins. A finished word's count only in titles. */
  function continuations(word, isBeingTyped, isFinished) {
    const isShort = word.length === 1;
    if (isShort && isFinished) return [];
    if (!isShort && !isBeingTyped) return [];
    const last = isBeingTyped ? completions(word.at(-1)) : word;
    // One syllable is no match by itself, so its whole word is.
    const source = isShort ? `(?<![가-힣])${last}[가-힣]*` : `${spaced(word.slice(0, -1))} ?${last}`;
    if (!bestFit(source)) return [];
    const kind = isBeingTyped && !isFinished ? "completed" : "continued";
    return [{ ...form(source, kind), titlesOnly: isFinished }];
  }

  function formsOf(word, isBeingTyped) {
    const forms = inflections(word);
    if (!/[가-힣ㄱ-ㅎ]$/.test(word)) return forms;
    const has = (kind) => forms.some((other) => other.kind === kind);
    const isUnfinished = has("noun") && hasWrongParticle(word) && !isWord(word);
    const longer = isUnfinished ? continuations(word, isBeingTyped, false) : [];
    if (longer.length) return longer;
    forms.push(...continuations(word, isBeingTyped, has("noun") || isWord(word)));
    if (has("inflected") && !takesParticles(word)) return forms;
    const share = forms.length ? OTHER_SPELLING : 1;
    const others = spellingsOf(word, forms.length > 0).flatMap(inflections);
    return [...forms, ...others.map((other) => ({ ...weakened(other, share), kind: "respelled" }))];
  }

  const standsAlone = (word, isBeingTyped) => isWord(word) || (word.length > 1 && formsOf(word, isBeingTyped).length > 0);

  /** Give a word as terms. One that the site lacks is cut after its longest known beginning. */
  function termsOf(word, isBeingTyped) {
    const forms = formsOf(word, isBeingTyped);
    if (forms.length || !isHangul(word[0])) return [{ word, forms }];
    for (let length = Math.min(word.length - 1, LONGEST_NOUN); length >= 1; length--) {
      const head = word.slice(0, length), rest = word.slice(length);
      const isKnown = length > 1 ? isWord(head) : vocabulary.isNoun(head);
      if (!isKnown && !spellingsOf(head, false).some(isWord)) continue;
      // One syllable, or a like sound, begins many a word by chance. So the rest must be a word too.
      const isCertain = isKnown && length > 1;
      if (!isCertain && !standsAlone(rest, isBeingTyped)) continue;
      const others = rest.length < 2 || isMereEnding(rest) ? [] : termsOf(rest, isBeingTyped);
      return [...termsOf(head, false), ...others.map((term) => ({ ...term, isOptional: !term.forms.length }))];
    }
    return [{ word, forms }];
  }

  /** Give the terms of what stands between two spaces. */
  function chunkTerms(chunk, isLast, isFirst) {
    const quote = quoteIn(chunk);
    if (quote) return [{ word: quote, forms: ifOnSite(literal(quote)), isQuoted: true }];
    return wordsOf(chunk).flatMap((word, number, words) => {
      if (number && isHangul(word[0]) && isMereEnding(word)) return []; // the particle of API를
      const followsWord = number > 0 || !isFirst;
      const isFragment = isMereEnding(word) || /^[ㄱ-ㅎ]+$/.test(word);
      const isOptional = QUESTION_WORDS.test(word) || (followsWord && isFragment);
      return termsOf(word, isLast && number === words.length - 1).map((term) => ({ isOptional, ...term }));
    });
  }

  /** Where a chunk finds nothing but would in the keyboard's other mode, take each as it finds more. */
  function inRightLayout(chunks) {
    const presence = (chunk, number) => {
      const terms = chunkTerms(chunk, number === chunks.length - 1, true);
      if (!terms.every((term) => term.forms.length)) return ABSENT;
      return terms.every((term) => isWord(term.word)) ? AS_WORDS : PARTLY;
    };
    const typed = chunks.map(presence);
    if (!typed.includes(ABSENT)) return chunks;
    const others = chunks.map(inOtherLayout), swapped = others.map(presence);
    // Any consonant begins some word, so the ㅊ that C++ would be says nothing.
    const isRescued = (other, number) => typed[number] === ABSENT && swapped[number] !== ABSENT && /[가-힣a-z]/i.test(other);
    if (!others.some(isRescued)) return chunks;
    return chunks.map((chunk, number) => (swapped[number] > typed[number] ? others[number] : chunk));
  }

  /** Words that a page has side by side, with or without a space or a particle, count once more. */
  function phraseOf(terms) {
    const known = terms.filter((term) => term.forms.length);
    if (known.length < 2) return [];
    const anyForm = (term) => `(?:${term.forms.map(({ source }) => source).join("|")})`;
    const between = `(?:${PARTICLES}|s)?[ -]?`;
    return [{ forms: [form(known.map(anyForm).join(between), "phrase")], isPhrase: true, isOptional: true }];
  }

  /** A compound has each of its words: 명령줄 has 줄, which alone is no match inside a word. */
  function withCompounds(terms) {
    const compounds = terms.slice(1).map((second, number) => {
      const first = terms[number];
      return first.isQuoted || second.isQuoted ? [] : formsOf(first.word + second.word, number === terms.length - 2);
    });
    return terms.map((term, number) => {
      const withPrevious = compounds[number - 1] ?? [], withNext = compounds[number] ?? [];
      return { ...term, forms: [...term.forms, ...withPrevious, ...withNext] };
    });
  }

  function parse(query) {
    const all = chunksOf(query);
    const isUnwanted = (chunk) => /^-[^-]/.test(chunk) && all.length > 1 && !bestFit(literal(chunk));
    const sourcesOf = (chunk) => (quoteIn(chunk) ? [literal(quoteIn(chunk))] : wordsOf(chunk).map(spaced));
    const chunks = inRightLayout(all.filter((chunk) => !isUnwanted(chunk)));
    const terms = chunks.flatMap((chunk, number) => chunkTerms(chunk, number === chunks.length - 1, number === 0));
    const unwanted = all.filter(isUnwanted).flatMap(sourcesOf).map((source) => new RegExp(source, "gi"));
    return { terms: [...withCompounds(terms), ...phraseOf(terms)], unwanted };
  }

  return { parse, inflections };
}
