// Put new wording into a segment's element.
//
// Wording comes as pieces: prose at the even places, and at the odd ones a tag such as `<x1/>`,
// `<b2>` or `</b2>`, whose number is that of a slot. A reviewer's may have an option: `<b0 em>` for
// emphasis of their own, or `<b2 https://…>` for another address.

const tagsOf = (pieces) => pieces.filter((_, index) => index % 2);

/** The element shows `before`. Its own code, links and formulas are moved, and so stay alive. */
export function reword(segment, before, after, slots) {
  const live = slotsIn(segment, before);
  const open = [document.createDocumentFragment()];
  for (const [index, piece] of after.entries()) {
    if (index % 2 === 0) {
      open.at(-1).append(piece);
    } else if (piece.startsWith("</")) {
      if (open.length > 1) open.pop();
    } else {
      const node = live.get(piece) ?? makeSlot(piece, slots);
      live.delete(piece);
      open.at(-1).append(node);
      if (piece.startsWith("<b")) {
        node.replaceChildren();
        open.push(node);
      }
    }
  }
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
    found.set(tag, node);
    if (tag.startsWith("<b")) unvisited.push([...node.children]);
  }
  return unvisited[0].length ? new Map() : found;
}

/** A slot's HTML is copied from the English page, and never comes from a translator. */
function makeSlot(tag, slots) {
  const [, kind, number, option] =
    tag.match(/^<(x)(\d+) ?(.*)\/>$/) ?? tag.match(/^<(b)(\d+) ?(.*)>$/);
  if (["em", "strong"].includes(option)) return document.createElement(option);
  const { content } = Object.assign(document.createElement("template"), {
    innerHTML: slots[number - 1],
  });
  if (/^https?:/i.test(option)) content.querySelector("a")?.setAttribute("href", option);
  return kind === "x" ? content : (content.firstElementChild ?? document.createElement("span"));
}
