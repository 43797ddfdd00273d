(koreanHome) => {
  // Instant navigation keeps the header, with the links of the first page that was opened.
  const twins = () => document.querySelector(".ko-translate-links");
  const twin = (code) => twins().getAttribute(`data-${code}`);
  const update = (rest) => document.querySelectorAll("a[data-ko-translate]").forEach((link) => {
    link.href = twin(link.dataset.koTranslate) + rest;
  });
  update("");
  // Material fetches a sitemap under each rel="alternate" link, and then takes over clicks on it.
  // To all other readers of the page, a trailing space changes nothing.
  document.querySelectorAll("link[rel=alternate][hreflang]").forEach((link) => {
    const isOurs = [link.hreflang, link.hreflang.replace("-", "_")].some((code) => twin(code) !== null);
    if (isOurs || link.hreflang === "x-default") link.rel = "alternate ";
  });
  if (window.koTranslateSwitcher) return;
  window.koTranslateSwitcher = true;

  function named() {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return document.getElementById(location.hash.slice(1));
    }
  }
  function section() {
    const top = (element) => element.getBoundingClientRect().top;
    const target = named();
    if (!scrollY || (target && top(target) > -40 && top(target) < innerHeight)) return location.hash;
    const above = [...document.querySelectorAll("h2[id],h3[id],h4[id]")].filter((h) => h.offsetParent && top(h) < 120);
    return above.length ? `#${above.pop().id}` : location.hash;
  }
  // Tabbing to the switcher scrolls the page, so what counts is the section before the first Tab.
  let beforeTabbing = null;
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Tab") beforeTabbing ??= section();
    else if (key !== "Shift" && !target.closest?.("a[data-ko-translate],.md-select")) beforeTabbing = null;
  }, true);
  for (const type of ["wheel", "pointerdown", "hashchange"]) {
    addEventListener(type, () => (beforeTabbing = null), { capture: true, passive: true });
  }

  const home = new URL(koreanHome, location).href;
  function follow(event) {
    const link = event.target.closest?.("a[href]");
    if (link?.matches("[data-ko-translate]")) {
      update(location.search + (beforeTabbing ?? section()));
    } else if (link?.matches(".ko-translate-notice a[hreflang]")) {
      link.hash = location.hash;
    } else if (link?.href.startsWith?.(home) && !location.href.startsWith(home)) {
      // The root sitemap lists this page, but instant navigation would keep the English header.
      link.target ||= "_self";
    }
  }
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, follow, true);
}
