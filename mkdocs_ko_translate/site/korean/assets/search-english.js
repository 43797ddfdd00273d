// An English word finds a section by its English original, but the reader sees the Korean. So the
// word to mark is its translation, which the site itself shows: the two are in the same sections.

// How often the two must meet, by Dice's coefficient. A loanword's sound is nearly proof enough.
const LEAST_AGREEMENT = 0.4;
const SOUND_BONUS = 0.33;
// How far the best word must be ahead of the next.
const LEAST_LEAD = 1.2;

// The consonants that English letters may become. A letter that is not here becomes none.
const CONSONANTS_OF_LETTERS = {
  b: "[ㅂㅍ]", c: "[ㅋㅅ]", ch: "[ㅊㅋㅅ]", ck: "ㅋ", d: "ㄷ", f: "ㅍ", g: "[ㄱㅈ]", h: "ㅎ", j: "ㅈ", k: "ㅋ", l: "ㄹ", m: "ㅁ",
  n: "[ㄴㅇ]", ng: "(?:ㅇㄱ?|ㄴㅈ)", p: "ㅍ", ph: "ㅍ", q: "ㅋ", r: "ㄹ?", s: "[ㅅㅈ]", sh: "ㅅ", t: "[ㅌㅊ]", th: "[ㅅㅌㄷㅈ]",
  tio: "[ㅅㅊ]", v: "ㅂ", x: "ㅋㅅ", z: "ㅈ",
};

/** Give a test of whether a Korean word is an English one, written by its sound. */
function soundsLike(english) {
  const undoubled = english.replace(/(.)\1/g, "$1");
  const letters = undoubled.replace(/(?<=...)(?:s|ed)$/, "").match(/[cpst]h|ck|ng|tio|./g);
  const pattern = new RegExp(`^(?=..)${letters.map((letter) => CONSONANTS_OF_LETTERS[letter] ?? "").join("")}ㅅ?$`);
  const beginsWithConsonant = letters[0] in CONSONANTS_OF_LETTERS;
  const beginsAlike = (word) => Boolean(onsetOf(word[0])) === beginsWithConsonant;
  return (word) => looksForeign(word) && beginsAlike(word) && pattern.test(soundOf(word).replace(/[ㅏ-ㅣ]/g, ""));
}

/** Give a function from an English word, and the sections that have it, to its Korean on this site. */
function translationFinder({ words, sectionCounts, nounOf }) {
  const headOf = remembered((word) => nounOf(word) ?? withoutEndings(word).findLast((head) => head.length > 1) ?? word);
  const totals = remembered(() => groupedBy(words, (word) => [headOf(word)]));
  return (english, sections) => {
    const isLoan = soundsLike(english), scores = [];
    for (const [head, shared] of groupedBy(sections, (section) => new Set(section.koreanWords.map(headOf)))) {
      if (isEnding(head) || shared.length < sections.length / 10) continue;
      const elsewhere = sum(totals().get(head).map((word) => sectionCounts.get(word) - 1));
      // Dice's coefficient, less for few sections, where words meet by chance.
      const agreement = (2 * shared.length - 1) / (sections.length + Math.max(shared.length, elsewhere + 1) + 2);
      scores.push({ head, score: agreement + (isLoan(head) ? SOUND_BONUS : 0) });
    }
    const [best, second] = scores.sort((a, b) => b.score - a.score);
    if (!best || best.score < LEAST_AGREEMENT) return undefined;
    if (second && best.score < LEAST_LEAD * second.score) return undefined;
    return best.head;
  };
}
