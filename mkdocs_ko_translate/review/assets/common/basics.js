// The reader's language, and helpers that need no page.

const firstKnown = navigator.languages.find((tag) => /^(ko|en)\b/i.test(tag)) ?? "en";
export const LANGUAGE = firstKnown.slice(0, 2).toLowerCase();

/** Give the start and end of each use of `piece`. */
export function spansOf(piece, text) {
  const spans = [];
  let start = piece ? text.indexOf(piece) : -1;
  while (start >= 0) {
    const end = start + piece.length;
    spans.push([start, end]);
    start = text.indexOf(piece, end);
  }
  return spans;
}

export function groupsOf(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
