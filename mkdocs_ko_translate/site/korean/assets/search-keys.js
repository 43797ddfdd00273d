// Hangul as the keys that type it on the standard keyboard, 두벌식. While a word is typed, its keys
// are the beginning of the finished word's: 미들웽 is 미들웨 and the first key of 어.

const INITIALS = [..."ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"];
const VOWELS = "ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ".split(" ");
const FINALS = " ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ".split(" ");
const KEYS = INITIALS.flatMap((initial) => VOWELS.flatMap((vowel) => FINALS.map((final) => initial + vowel + final)));
const SYLLABLES = KEYS.map((_, n) => String.fromCharCode(0xac00 + n));

const pairs = (letters, values) => [...letters].map((letter, n) => [letter, values[n]]);
const KEYS_OF = new Map([
  ...pairs(SYLLABLES, KEYS),
  ...pairs("ㅘㅙㅚㅝㅞㅟㅢㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ", [...VOWELS, ...FINALS].filter((keys) => keys.length > 1)),
]);
const keysOf = (text) => text.replace(/[ㄱ-ㅣ가-힣]/g, (letter) => KEYS_OF.get(letter) ?? letter);
// A consonant ends a syllable unless a vowel follows it.
const SYLLABLE_KEYS = new RegExp(`[ㄱ-ㅎ](?:${[...VOWELS].reverse().join("|")})(?:(?:${FINALS.slice(1).reverse().join("|")})(?![ㅏ-ㅣ]))?`, "g");
const composed = (keys) => keys.replace(SYLLABLE_KEYS, (syllable) => SYLLABLES[KEYS.indexOf(syllable)]);

/** Give a pattern for all that the last letter of a query may become. */
function completions(letter) {
  const beginning = (keys) => `[${SYLLABLES.filter((_, n) => KEYS[n].startsWith(keys)).join("")}]`;
  const keys = keysOf(letter);
  const choices = [letter, beginning(keys)];
  // The last consonant may turn out to begin the next syllable.
  const shorter = SYLLABLES[KEYS.indexOf(keys.slice(0, -1))];
  if (shorter && INITIALS.includes(keys.at(-1))) choices.push(`${shorter} ?${beginning(keys.at(-1))}`);
  return `(?:${choices.join("|")})`;
}

const LATIN_KEYS = "qwertyuiopasdfghjklzxcvbnmQWERTOP";
const HANGUL_KEYS = "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ";
const OTHER_KEY = new Map([...pairs(LATIN_KEYS, HANGUL_KEYS), ...pairs(HANGUL_KEYS, LATIN_KEYS)]);

/** Give what the same keys type in the keyboard's other mode. */
function inOtherLayout(text) {
  // No word has Shift on every key, so that is Caps Lock.
  const keys = /^[^a-z]{3,}$/.test(text) ? keysOf(text.toLowerCase()) : keysOf(text);
  return composed(keys.replace(/[a-zㄱ-ㅣ]/gi, (key) => OTHER_KEY.get(key) ?? OTHER_KEY.get(key.toLowerCase())));
}
