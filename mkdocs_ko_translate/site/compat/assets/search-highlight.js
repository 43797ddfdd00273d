// Marks the words of `?h=` on a result's page. The theme's own code would mark the 표 of 표시.

// Other scripts read the text of these.
const UNMARKED = "script, style, textarea, svg, .arithmatex, .mermaid";

function textsIn(content) {
  const texts = [], walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest(UNMARKED)) texts.push(walker.currentNode);
  }
  return texts;
}

function markWords(address) {
  const words = new URL(address).searchParams.get("h")?.match(/\S+/g);
  const content = document.querySelector("[data-md-component=content]");
  if (!words || !content) return;
  for (const mark of content.querySelectorAll("mark[data-md-highlight]")) mark.replaceWith(...mark.childNodes);
  content.normalize();
  const patterns = words.map((word) => new RegExp(spaced(word), "gi"));
  for (const text of textsIn(content)) {
    const places = patterns.flatMap((pattern) => [...occurrences(pattern, text.data)]);
    for (const { start, end } of merged(places).reverse()) {
      const mark = document.createElement("mark"), word = text.splitText(start);
      mark.dataset.mdHighlight = "";
      word.splitText(end - start);
      word.replaceWith(mark);
      mark.append(word);
    }
  }
}

// With instant navigation, either may change without the other.
document$.subscribe(() => markWords(location));
location$.subscribe(markWords);
