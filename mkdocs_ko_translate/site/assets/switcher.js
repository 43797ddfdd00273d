(() => {
  // Material fetches a sitemap under each rel="alternate" link, and then takes over clicks on it.
  // To all other readers of the page, a trailing space changes nothing.
  document.querySelectorAll("link[rel=alternate][hreflang=en],link[rel=alternate][hreflang=ko],link[hreflang=x-default]")
    .forEach((link) => (link.rel = "alternate "));
  const section = () => {
    const named = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const top = (element) => element.getBoundingClientRect().top;
    if (!scrollY || (named && top(named) > -40 && top(named) < innerHeight)) return location.hash;
    const above = [...document.querySelectorAll("h2[id],h3[id],h4[id]")].filter((h) => h.offsetParent && top(h) < 120);
    return above.length ? "#" + above.pop().id : location.hash;
  };
  // Instant navigation keeps the header, with the links of the first page that was opened.
  const update = (hash) => document.querySelectorAll("a[data-ko-translate]").forEach((link) => {
    link.href = document.querySelector(".ko-translate-links").dataset[link.dataset.koTranslate] + hash;
  });
  update("");
  if (window.koTranslateSwitcher) return;
  window.koTranslateSwitcher = true;
  for (const type of ["click", "auxclick", "contextmenu"]) {
    addEventListener(type, (event) => event.target.closest?.("a[data-ko-translate]") && update(section()), true);
  }
})();
