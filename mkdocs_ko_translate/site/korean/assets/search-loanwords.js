// A loanword has many spellings, which keep its consonants and differ in its vowels.

// Syllables that are common in loanwords and rare in other words. Without one of them, a vowel
// makes another word: 검사 and 감사, 개시 and 게시.
const FOREIGN = /^ㄹ|ㅋ|[ㄴㄷㄹㅁㅂㅌㅍㅎ]ㅔ|[ㅌㅍ][ㅓㅡㅣㅠ]|ㅍㅐ.|ㅅ[ㅑㅕㅖㅛㅠ]|ㅅㅜ[ㅣㅔ]|ㅇㅜㅔ|[ㅈㅊ][ㅑㅕㅛㅠ]|(?:[ㄷㅂㅅㅈㅊ]ㅡ|ㄷㅣ|ㅂㅓ)(?=[ㄱ-ㅎ][ㅏ-ㅣ]|$)/;
const looksForeign = (word) => FOREIGN.test(keysOf(word));

// What is spelled in two ways and heard as one, in order.
const SAME_SOUNDS = [
  [/[ㄲㄸㅃㅆㅉㅐㅒ]/g, swapping("ㄲㄸㅃㅆㅉㅐㅒ", "ㄱㄷㅂㅅㅈㅔㅖ")], // 쓰레드, 네비게이션
  [/(?<=[ㅅㅈㅊ])[ㅑㅕㅖㅛㅠ]/g, swapping("ㅑㅕㅖㅛㅠ", "ㅏㅓㅔㅗㅜ")], // 아키텍쳐
  [/(?<=[ㅅㅈㅊ])ㅜ(?=[ㅣㅔ])/g, ""], // 캐쉬
  [/ㅎㅗㅏ/g, "ㅍㅏ"], // 화일
  [/[ㄱㅂㅅ](?![ㅏ-ㅣ])/g, swapping("ㄱㅂㅅ", "ㅋㅍㅌ")], // 네트웍
  [/([ㄱ-ㅎ])(?=\1)(?!ㅇ)|ㅌ(?=ㅊ)/g, ""], // 맵핑
  [/ㅇ(?=[ㅏ-ㅣ])|ㅡ/g, ""],
  [/ㅗㅜ/g, "ㅗ"], // 윈도우
];
const soundOf = (word) => SAME_SOUNDS.reduce((keys, [spelled, heard]) => keys.replace(spelled, heard), keysOf(word));
const unvoiced = swapping("ㄱㄷㅂㅈㅊ", "ㅋㅌㅍㅅㅅ");
const consonantsOf = (sound) => sound.replace(/[ㅏ-ㅣ]/g, "").replace(/./g, unvoiced);

// How unlikely it is that one sound was written for the other. A lone vowel stands against none.
const DISTANCES = new Map([
  [1, "ㅓ/ㅗ"],
  [2, "ㅏ/ㅓ ㅏ/ㅗ ㅓ/ㅔ ㅔ/ㅣ ㅔ/ㅔㅣ ㅣ/ ㅜ/ㅠ ㅜ/ ㅏ/ㅑ ㅓ/ㅕ ㅔ/ㅑ ㅣㅓ/ㅣㅏ ㅅ/ㅈ"],
  [3, "ㅏ/ㅔ ㅏ/ㅔㅣ ㅣ/ㅔㅣ ㅣ/ㅏㅣ ㅓ/ㅣ ㅗ/ㅜ ㅓ/ㅜ ㅓ/ ㅔ/ ㅜㅓ/ㅜㅔ ㅗㅏ/ㅜㅓ"],
  [4, "ㄱ/ㅋ ㄷ/ㅌ ㅂ/ㅍ ㅈ/ㅊ"],
].flatMap(([distance, list]) => list.split(" ").flatMap((pair) => {
  return [[pair, distance], [pair.split("/").reverse().join("/"), distance]];
})));

/** Compare two sounds with the same consonants, by each consonant and the vowels between them. */
function distanceBetween(one, other) {
  const [parts, others] = [one, other].map((sound) => sound.split(/([ㄱ-ㅎ])/));
  return sum(parts.map((part, n) => (part === others[n] ? 0 : DISTANCES.get(`${part}/${others[n]}`) ?? Infinity)));
}

/** Give the parts of a word that may be a word themselves, such as 스레드 in 멀티스레드를. */
function* partsOf(word) {
  for (let start = 0; start < word.length; start++) {
    for (let end = start + 1; end <= word.length; end++) {
      const quality = fit(word, start, end);
      if (quality >= 0.5) yield { part: word.slice(start, end), penalty: quality < WHOLE ? 1 : 0 };
    }
  }
}

/** Take a site's vocabulary, and give a function that lists its other spellings of a word. */
function spellingFinder({ words }) {
  const loanwords = words.filter((word) => word.length <= 20).map((word) => [word, consonantsOf(soundOf(word))]);

  function* alike(word, isOnSite) {
    const sound = soundOf(word), consonants = consonantsOf(sound), isForeign = looksForeign(word);
    // A longer word can differ more. A word that the site has is no mistake for 코드's 카드.
    const allowance = isOnSite ? (sound.length - 1) / 2 : sound.length - 1.5;
    const holders = consonants ? loanwords.filter(([, theirs]) => theirs.includes(consonants)) : [];
    for (const { part, penalty } of holders.flatMap(([holder]) => [...partsOf(holder)])) {
      const theirs = soundOf(part);
      if (part === word || consonantsOf(theirs) !== consonants) continue;
      const distance = distanceBetween(sound, theirs) + penalty, marks = isForeign + looksForeign(part);
      if (distance <= [-1, 0, allowance][marks] && (word.length > 1 || !distance)) yield { part, distance };
    }
  }

  return (word, isOnSite) => {
    const found = [word, ...withoutEndings(word)].flatMap((stem) => {
      return [...alike(stem, isOnSite)].map(({ part, distance }) => ({ spelling: part + word.slice(stem.length), distance }));
    });
    const least = -greatest(found, ({ distance }) => -distance, -Infinity);
    return [...new Set(found.filter(({ distance }) => distance <= least + 1).map(({ spelling }) => spelling))];
  };
}

// The consonants that English letters may become. A letter that is not here becomes none.
const CONSONANTS_OF_LETTERS = {
  ng: "(?:ㅇㅋ?|ㄴㅅ)", ck: "ㅋ", b: "ㅍ", p: "ㅍ", f: "ㅍ", v: "ㅍ", d: "ㅌ", t: "[ㅌㅅ]", c: "[ㅋㅅ]", g: "[ㅋㅅ]", k: "ㅋ", q: "ㅋ",
  s: "ㅅ", z: "ㅅ", j: "ㅅ", x: "ㅋㅅ", l: "ㄹ", r: "ㄹ?", m: "ㅁ", n: "[ㄴㅇ]", h: "ㅎ?",
};

/** Give a test of whether a Korean word is an English one, written by its sound. */
function soundsLike(english) {
  const letters = english.replace(/(.)\1/g, "$1").match(/ng|ck|./g);
  const consonants = letters.map((letter) => CONSONANTS_OF_LETTERS[letter] ?? "").join("");
  const pattern = new RegExp(`^(?=..)${consonants}${english.endsWith("s") ? "?" : ""}$`);
  return (word) => looksForeign(word) && pattern.test(consonantsOf(soundOf(word)));
}
