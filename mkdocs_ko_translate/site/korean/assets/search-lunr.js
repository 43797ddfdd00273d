// The search of MkDocs' own themes loads this as lunr's plugin for Korean. It takes the place of
// lunr's index, and the theme's worker and result list stay as they are.
lunr.ko = function () {
  const originals = new Map();
  this.add = (doc) => originals.set({ ...doc }, doc);
  this.build = () => {
    const search = koreanSearch([...originals.keys()]);
    const result = ({ entry, text, score }) => {
      // The worker shows the beginning of a result's text.
      const [start, end] = excerptRange(entry.text, text, 200);
      originals.get(entry).text = (start ? "… " : "") + entry.text.slice(start, end);
      return { ref: entry.location, score };
    };
    // A page's entry repeats the text of its sections, and its first section repeats its title.
    const distinct = ({ page, hits }) => {
      const sections = hits.filter((hit) => hit.entry !== page && hit.entry.title !== page.title);
      const top = hits.find((hit) => hit.entry === page);
      const opening = hits.find((hit) => hit.entry !== page && hit.entry.title === page.title);
      if (!top) return hits;
      if (!sections.length || top.title.length || opening?.score >= sections[0].score) return [top, ...sections];
      return opening ? [...sections, top] : sections;
    };
    return { search: (query) => flatList(search(query).map(distinct)).map(result) };
  };
};
