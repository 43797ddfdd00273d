// Material remembers linked tabs by their labels. A Korean page reads and writes that list in
// English, so that one choice holds in both languages. `labels` is the English page's markup.
(labels) => {
  const hasRun = window.koTranslateTabs; // instant navigation runs this for each page with tabs
  window.koTranslateTabs = Object.assign(document.createElement("template"), { innerHTML: labels }).content;
  if (hasRun) return;

  const labelsIn = (root) => [...root.querySelectorAll(".tabbed-labels > label")];
  const textOf = (label) => label.textContent.trim();
  function translated(names, from, to) {
    const twins = new Map(labelsIn(to).map((label) => [label.htmlFor, textOf(label)]));
    const words = new Map(labelsIn(from).map((label) => [textOf(label), twins.get(label.htmlFor)]));
    twins.forEach((name) => words.delete(name)); // a person's page may order its tabs otherwise
    return names && [...new Set(names.map((name) => words.get(name) ?? name))];
  }
  const [get, set] = [__md_get, __md_set];
  __md_get = (key, ...rest) => {
    const value = get(key, ...rest);
    return key === "__tabs" ? translated(value, koTranslateTabs, document) : value;
  };
  __md_set = (key, value, ...rest) => {
    set(key, key === "__tabs" ? translated(value, document, koTranslateTabs) : value, ...rest);
  };
}
