// Korean for the search of MkDocs' own themes, which matches whole words only.
// Each beginning of a Korean word is indexed, and a query loses its particle.
lunr.ko = function () {
  const particle = new RegExp("^([가-힣]{2,}?)(?:PARTICLES)$");
  const pieces = (token) => token.toString().match(/[가-힣]+|[^\s가-힣!-\/:-@\[-^`{-~“”‘’]+(?:\.\w+)*/g) || [];
  const tokens = (token, words) => words.map((word) => token.clone(() => word));
  const beginnings = (word) => /^[가-힣]/.test(word) ? [...word].map((_, end) => word.slice(0, end + 1)) : [word];
  const forIndex = (token) => tokens(token, pieces(token).flatMap(beginnings));
  const forQuery = (token) => {
    if (token.toString().includes("*")) return token;
    const words = pieces(token).map((word) => word.replace(particle, "$1"));
    // The particle of `API를` is a piece of its own.
    return tokens(token, words.filter((word, index) => !index || !/^(?:PARTICLES)$/.test(word)));
  };
  lunr.Pipeline.registerFunction(forIndex, "korean-index");
  lunr.Pipeline.registerFunction(forQuery, "korean-query");
  this.pipeline.reset();
  this.pipeline.add(forIndex, lunr.stopWordFilter, lunr.stemmer);
  this.searchPipeline.reset();
  this.searchPipeline.add(forQuery, lunr.stemmer);
};
