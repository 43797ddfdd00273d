// An English word finds a section by its English original, but the reader sees the Korean. So the
// word to mark is its translation, which the site itself shows: the two are in the same sections.

const LEAST_AGREEMENT = 0.3;

/** Give a function from an English word, and the sections that have it, to its Korean on this site. */
function translationFinder({ words, sectionCounts, nounOf }) {
  const headOf = remembered((word) => nounOf(word) ?? withoutEndings(word).findLast((stem) => stem.length > 1) ?? word);
  const totals = remembered(() => groupedBy(words, (word) => [headOf(word)]));
  return (english, sections) => {
    const isLoan = soundsLike(english), scores = [];
    for (const [head, shared] of groupedBy(sections, (section) => new Set(section.words.map(headOf)))) {
      if (isEnding(head) || shared.length < sections.length / 10) continue;
      const elsewhere = sum(totals().get(head).map((word) => sectionCounts.get(word) - 1));
      // Dice's coefficient, less for few sections, where words meet by chance.
      const agreement = (2 * shared.length - 1) / (sections.length + Math.max(shared.length, elsewhere + 1) + 2);
      scores.push({ head, score: agreement + (isLoan(head) ? LEAST_AGREEMENT : 0) });
    }
    const [best, second] = scores.sort((a, b) => b.score - a.score);
    return best?.score >= LEAST_AGREEMENT && best.score !== second?.score ? best.head : undefined;
  };
}
