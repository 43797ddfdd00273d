// Put new wording into a segment's element.
//
// Wording comes as pieces: prose at the even places, and at the odd ones a tag such as `<x1/>`,
// `<b2>` or `</b2>`, whose number is that of a slot.

const numberOf = (tag) => Number(tag.match(/\d+/)[0]);
const tagsOf = (pieces) => pieces.filter((_, index) => index % 2);

/** The element shows `before`. Its own code, links and formulas are moved, and so stay alive. */
export function reword(segment, before, after, slots) {
  const live = slotsIn(segment, before);
  const open = [document.createDocumentFragment()];
  after.forEach((piece, index) => {
    if (index % 2 === 0) return open.at(-1).append(piece);
    if (piece.startsWith("</")) return open.length > 1 && open.pop();
    const number = numberOf(piece);
    let node = live.get(number) ?? authorsMarkup(slots[number - 1]);
    if (piece.startsWith("<b")) {
      node = node.nodeType === Node.ELEMENT_NODE ? node : node.firstElementChild;
      (node ??= document.createElement("span")).replaceChildren();
    }
    open.at(-1).append(node);
    if (piece.startsWith("<b")) open.push(node);
  });
  segment.replaceChildren(open[0]);
}

/** Find the element of each slot. Find none if a script has changed the segment's shape. */
function slotsIn(segment, pieces) {
  const found = new Map();
  const unvisited = [[...segment.children]];
  for (const tag of tagsOf(pieces)) {
    if (tag.startsWith("</")) {
      if (unvisited.pop().length) return new Map();
      continue;
    }
    const node = unvisited.at(-1).shift();
    if (!node) return new Map();
    found.set(numberOf(tag), node);
    if (tag.startsWith("<b")) unvisited.push([...node.children]);
  }
  return unvisited[0].length ? new Map() : found;
}

/** A slot's HTML is copied from the English page, and never comes from a translator. */
function authorsMarkup(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
