// Where a word begins and ends, in text that glues endings to words and spaces compounds at will.

const anyOf = (words) => words.trim().split(/\s+/).join("|");
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const isHangul = (letter) => letter >= "가" && letter <= "힣";

// Forms of 이다, which follow a noun as a particle does.
const COPULAS = anyOf("인 인가 입니다 입니까 이다 이며 이고 이면 예요 이에요");
// Endings only rank the places where a word could be cut. The site's own text decides, and a word
// with an ending that is not here is still found by its longest beginning.
const PARTICLES = anyOf(`이 가 은 는 을 를 의 에 에서 에게 한테 께 로 으로 와 과 랑 이랑 도 만 나 이나 란 이란 라는 이라는
  라고 이라고 부터 까지 보다 처럼 마다 조차 밖에 대로 든지 이든 이든지 로서 으로서 로써 으로써 들 뿐 요 ${COPULAS}`);
// These make a verb of a noun, but not of one syllable: 포함 and 역할 are words of their own.
const VERB = "[하한할함합해했되된될됨됩돼됐][가-힣]{0,4}|시[키킨킬킵켜][가-힣]{0,3}";
// Nothing follows these, so 지나가는 is not 지 with three particles, nor 속이는 속 with two.
const INNER_PARTICLE = `(?![가을를은는])(?:${PARTICLES})(?<!이)`;
const PARTICLE = new RegExp(`^(?:${INNER_PARTICLE}){0,2}(?:${PARTICLES})(?![가-힣])`);
const ENDING = new RegExp(`${PARTICLE.source}|^(?:${VERB})(?![가-힣])`);
const ENGLISH_ENDING = /^(?:[a-z]?(?:ing|ed)|e?s|e|y|ie[sd])(?![a-z])/i;
const isEnding = (text) => (ENDING.exec(text) ?? ENGLISH_ENDING.exec(text))?.[0] === text;

/** Give what is left of a word without each ending that it may have, the longest first. */
function withoutEndings(word) {
  const shortest = isHangul(word[0]) ? 1 : 3, heads = [];
  for (let length = word.length - 1; length >= shortest; length--) {
    const ending = word.slice(length);
    if (isEnding(ending) && (length > 1 || PARTICLE.test(ending))) heads.push(word.slice(0, length));
  }
  return heads;
}

/** Write a word as a pattern that allows a space between any two syllables. */
function spaced(word) {
  const besideHangul = /(?<=[가-힣])(?=.)|(?<=.)(?=[가-힣ㄱ-ㅎ])/;
  return word.split(besideHangul).map(literal).join(" ?");
}

/** How well a match fits that ends with its word, though it may be the second half of a compound. */
const WHOLE = 0.6;

/** Say how well a match begins a word, after the letter `before`. */
function startFit(found, before) {
  if (isHangul(found[0]) && isHangul(before)) {
    const mayEndCompound = found.length > 1 && !found.includes(" ");
    return mayEndCompound ? WHOLE : 0;
  }
  const isCamelCase = /^[a-z][A-Z]/.test(before + found);
  if (isCamelCase) return WHOLE;
  return /^[a-z\d]{2}/i.test(before + found) ? 0 : 1;
}

function endsWord(found, rest) {
  if (!isHangul(found.at(-1))) return !/^[a-z\d]/i.test(rest) || ENGLISH_ENDING.test(rest);
  if (!isHangul(rest[0])) return true;
  return found.length > 1 ? ENDING.test(rest) : PARTICLE.test(rest);
}

/** Say how well the text from `start` to `end` stands as a word, from 0 to 1. */
function fit(text, start, end) {
  const found = text.slice(start, end);
  const quality = startFit(found, text[start - 1] ?? " ");
  if (endsWord(found, text.slice(end, end + 12))) return quality;
  // 표시 has nothing to do with 표, nor 이 벤치 with 이벤.
  return /^(?:. )?.$/.test(found) ? 0 : quality / 2;
}

function* occurrences(pattern, text) {
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); ) {
    const quality = fit(text, match.index, pattern.lastIndex);
    if (quality) yield { start: match.index, end: pattern.lastIndex, quality };
    else pattern.lastIndex = match.index + 1;
  }
}

/** Put places in their order, and join those that overlap. */
function merged(places) {
  const ranges = [];
  for (const { start, end } of [...places].sort((a, b) => a.start - b.start)) {
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  }
  return ranges;
}
