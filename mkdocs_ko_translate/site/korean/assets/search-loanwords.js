// A loanword has many spellings, which sound alike. They are compared by sound, in keys.

// Syllables that are common in loanwords and rare in other words. Without one of them, a vowel
// makes another word: 검사 and 감사, 개시 and 게시.
const FOREIGN = new RegExp([
  "^ㄹ|ㅋ|.[ㄴㄹㅁ]ㅓ|[ㅂㅅㄱ]ㅡㄹㄹ", // 라인, 캐시, 채널, 블록
  "[ㄴㄷㄹㅁㅂㅌㅍㅎ]ㅔ|ㅇㅜㅔ|[ㅌㅍ][ㅓㅠ]|ㅌㅣ|ㅍㅡ", // 메뉴, 웨어, 필터, 파티, 샘플
  "(?:[ㄷㅁㅂㅌㅍ]ㅏ|ㅔ)ㅇㅣ|ㅅㅜ[ㅣㅔ]|[ㅅㅈㅊ][ㅑㅕㅖㅛㅠ](?!ㅆ)", // 파일, 머쉰, 옵션
  "(?:[ㄷㅂㅅㅈㅊㅌ]ㅡ|.ㄱㅡ|ㄷㅣ|ㅂㅓ)(?=[ㄱ-ㅎ][ㅏ-ㅣ]|$)", // with no final: 소스, 태그, 보디, 서버
  "(?:ㅔ[ㄱㄴㄹㅁㅂㅅㅇ]|[^ㅇㅈ]ㅣㅅ|ㅍㅣ[ㄱㄴㅇ]|[ㅌㅍ]ㅐ[ㄴㄹㅂ]|ㄹㅐ[ㄱㄴㅁㅂ]|ㅈㅡㅁ)(?![ㅏ-ㅣ])", // with one: 엔진, 타깃, 매핑
].join("|"));
const looksForeign = (word) => FOREIGN.test(keysOf(word));

// What is spelled in two ways and heard as one, in order.
const SAME_SOUNDS = [
  [/[ㄲㄸㅃㅆㅉㅐㅒ]/g, swapping("ㄲㄸㅃㅆㅉㅐㅒ", "ㄱㄷㅂㅅㅈㅔㅖ")], // 쓰레드, 네비게이션
  [/(?<=[ㅅㅈㅊ])[ㅑㅕㅖㅛㅠ]/g, swapping("ㅑㅕㅖㅛㅠ", "ㅏㅓㅔㅗㅜ")], // 아키텍쳐
  [/(?<=[ㅅㅈㅊ])ㅜ(?=[ㅣㅔ])/g, ""], // 캐쉬
  [/ㅗ[ㅔㅣ]/g, "ㅜㅔ"], // 미들왜어
  [/ㅎㅗㅏ/g, "ㅍㅏ"], // 화일
  [/[ㄱㅂㅅ](?![ㅏ-ㅣ])/g, swapping("ㄱㅂㅅ", "ㅋㅍㅌ")], // 네트웍
  [/([ㄱ-ㅎ])(?=\1)(?!ㅇ)|ㅌ(?=ㅊ)/g, ""], // 맵핑
  [/ㅇ(?=[ㅏ-ㅣ])|ㅡ/g, ""],
  [/(?<=ㅗ)ㅜ|([ㅏ-ㅣ])(?=\1)/g, ""], // 윈도우
];
const soundOf = (word) => SAME_SOUNDS.reduce((keys, [spelling, sound]) => keys.replace(spelling, sound), keysOf(word));

// How unlikely it is that one sound was written for the other, or for none.
const COSTS = new Map([
  [1, "ㅓㅗ"],
  [1.5, "ㅏㅓ"],
  [2, "ㅏㅗ ㅓㅔ ㅔㅣ ㅜㅠ ㅏㅑ ㅓㅕ ㅔㅑ ㅅㅈ"],
  [2.5, "ㅏㅔ ㅓㅠ"],
  [3, "ㅓㅣ ㅗㅜ ㅓㅜ ㅏ ㅓ ㅔ ㅗ ㅜ ㅣ"],
  [4, "ㄱㅋ ㄷㅌ ㅂㅍ ㅈㅊ ㅌㅊ ㄴㅇ ㄹ"],
].flatMap(([cost, list]) => list.split(" ").flatMap((pair) => [[pair, cost], [[...pair].reverse().join(""), cost]])));
const ANY_OTHER_COST = 6;
const costOf = (one, other = "") => (one === other ? 0 : COSTS.get(one + other) ?? ANY_OTHER_COST);

/** Levenshtein's distance, with those costs. */
function distanceBetween(one, other) {
  let row = [0];
  for (const sound of other) row.push(row.at(-1) + costOf(sound));
  for (const sound of one) {
    const next = [row[0] + costOf(sound)];
    for (let n = 0; n < other.length; n++) {
      next.push(Math.min(row[n] + costOf(sound, other[n]), row[n + 1] + costOf(sound), next[n] + costOf(other[n])));
    }
    row = next;
  }
  return row.at(-1);
}

const LONGEST_LOANWORD = 12;
const heard = (word) => ({ word, sound: soundOf(word), isForeign: looksForeign(word) });
const onsetOf = remembered((syllable) => soundOf(syllable).match(/^[ㄱ-ㅎ]?/)[0]);

/** Give the nouns with an onset, and the halves of compounds, such as 스레드 in 멀티스레드. */
function candidatesIn(nouns, onset) {
  const halves = nouns.flatMap((noun) => [...noun].flatMap((_, cut) => [noun.slice(0, cut), noun.slice(cut)]));
  const words = new Set([...halves.filter((half) => half.length > 1), ...nouns]), whole = new Set(nouns);
  return [...words].filter((word) => onsetOf(word[0]) === onset)
    .map((word) => ({ ...heard(word), penalty: whole.has(word) ? 0 : 1 }));
}

/** Say how far apart two spellings may be. It is below 0 where they cannot be one word. */
function allowance(typed, other, isOnSite) {
  const { length } = typed.sound;
  const syllables = Math.min(typed.word.length, other.word.length);
  const areBothForeign = typed.isForeign && other.isForeign;
  if (syllables < 2) return areBothForeign ? 0 : -1;
  // Long words seldom sound the same by chance, however they look: 불리언.
  if (!typed.isForeign && !other.isForeign) return syllables > 2 && !isOnSite ? 1 : -1;
  const widest = Math.min(length - 1.5, ANY_OTHER_COST + 1);
  if (!isOnSite) return areBothForeign ? widest : widest / 2;
  // A word that the site has is seldom a slip for another.
  if (!areBothForeign) return 0;
  return Math.min(length / 2 - 0.5, length < 10 ? 2 : 5);
}

/** Take a site's vocabulary, and give a function that lists its other spellings of a word. */
function spellingFinder({ words, nounOf }) {
  const possibleNouns = (word) => (nounOf(word) ? [nounOf(word)] : [word, ...withoutEndings(word)]);
  const nouns = remembered(() => [...new Set(words.flatMap(possibleNouns))].filter((noun) => noun.length <= LONGEST_LOANWORD));
  const candidatesWith = remembered((onset) => candidatesIn(nouns(), onset));

  function* alike(word, isOnSite) {
    const typed = heard(word);
    for (const other of candidatesWith(onsetOf(word[0]))) {
      if (other.word.startsWith(word) || Math.abs(other.sound.length - typed.sound.length) > 2) continue;
      const most = allowance(typed, other, isOnSite);
      if (most < 0) continue;
      const distance = distanceBetween(typed.sound, other.sound) + other.penalty;
      if (distance <= most) yield { spelling: other.word, distance };
    }
  }

  return (word, isOnSite) => {
    const found = possibleNouns(word).flatMap((noun) => {
      const ending = word.slice(noun.length);
      return [...alike(noun, isOnSite)].map(({ spelling, distance }) => ({ spelling: spelling + ending, distance }));
    });
    const least = Math.min(...found.map(({ distance }) => distance));
    return [...new Set(found.filter(({ distance }) => distance <= least + 1).map(({ spelling }) => spelling))];
  };
}
