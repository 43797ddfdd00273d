// Find and replace in the prose of inline Markdown, mending the particle after the new word.

import { spansOf } from "./common/basics.js";

const LINK_TARGET = String.raw`\]\((?:[^()]|\([^()]*\))*\)|\]\[[^\[\]]*\]`;
// A row lists the markup of its English. These are for what a reviewer has added or changed.
const NOT_PROSE = new RegExp(
  [
    String.raw`\\.`,
    "(?<!`)(`+)(?!`).+?(?<!`)\\1(?!`)",
    LINK_TARGET,
    "</?[A-Za-z][^<>]*>",
    String.raw`\w+://[!-~]*`,
    String.raw`&#?\w+;`,
  ].join("|"),
  "g",
);
// What may stand between a word and its particle, and is not read aloud: 큐**를, 큐(queue)를.
const SILENT = String.raw`(?:[*_"'”’]|${LINK_TARGET}|\]|\{[^{}]*\}|</\w+>|\([ -'*-~]+\))*`;
const HANGUL = /[가-힣]/;

/** Give the offset of each use of `wanted` in the prose. `markup` lists pieces to stay out of. */
export function offsetsIn(korean, wanted, markup) {
  const spans = spansOf(wanted, korean);
  if (!spans.length) return [];
  const closed = [
    ...[...korean.matchAll(NOT_PROSE)].map((match) => [match.index, match.index + match[0].length]),
    ...markup.flatMap((piece) => spansOf(piece, korean)),
  ];
  const isProse = ([start, end]) => closed.every(([from, to]) => to <= start || end <= from);
  return spans.filter(isProse).map(([start]) => start);
}

export function isInsideWord(korean, offset) {
  return HANGUL.test(korean.charAt(offset - 1));
}

/** Say how a word ends, or give undefined where its spelling is not Hangul. */
export function soundOf(word, { sounds }) {
  const last = word.replace(/\([^()]*\)$|[*_"'”’]+$/, "").slice(-1);
  if (!HANGUL.test(last)) return undefined;
  return sounds[(last.charCodeAt(0) - "가".charCodeAt(0)) % sounds.length];
}

/** Give the stretch that replacing at `offset` changes, and its new text. */
export function changeAt(korean, offset, { wanted, replacement, sound }, { pattern, forms }) {
  const end = offset + wanted.length;
  const following = new RegExp(`^(${SILENT})(${pattern})`).exec(korean.slice(end));
  if (!following || !sound) return { start: offset, end, text: replacement };
  const [whole, silent, particle] = following;
  const text = replacement + silent + forms[particle][sound];
  return { start: offset, end: end + whole.length, text };
}

/** The last offset goes first, so that the others still hold. */
export function replacedAt(korean, offsets, request, particles) {
  let text = korean;
  for (const offset of [...offsets].sort((a, b) => b - a)) {
    const change = changeAt(text, offset, request, particles);
    text = text.slice(0, change.start) + change.text + text.slice(change.end);
  }
  return text;
}
