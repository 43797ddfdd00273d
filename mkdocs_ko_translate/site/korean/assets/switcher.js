(koreanHome) => {
  // Instant navigation keeps the header, with the links of the first page that was opened.
  const twins = () => document.querySelector(".ko-translate-links");
  const twin = (code) => twins().getAttribute(`data-${code}`);
  document.querySelectorAll("a[data-ko-translate]").forEach((link) => {
    link.href = twin(link.dataset.koTranslate);
  });
  // Material fetches a sitemap under each rel="alternate" link, and then takes over clicks on it.
  // To all other readers of the page, a trailing space changes nothing.
  document.querySelectorAll("link[rel=alternate][hreflang]").forEach((link) => {
    const isOurs = [link.hreflang, link.hreflang.replace("-", "_")].some((code) => twin(code) !== null);
    if (isOurs || link.hreflang === "x-default") link.rel = "alternate ";
  });
  if (window.koTranslateSwitcher) return;
  window.koTranslateSwitcher = true;

  const LINKS = "a[data-ko-translate],.ko-translate-notice a";
  function named() {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return document.getElementById(location.hash.slice(1));
    }
  }
  // The address names the reader's place only until they scroll back, or open the page again.
  let isAddressStale = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  let lastScroll = 0;
  addEventListener("scroll", () => {
    isAddressStale ||= scrollY < lastScroll;
    lastScroll = scrollY;
  }, { passive: true });
  function section() {
    const top = (element) => element.getBoundingClientRect().top;
    const target = named();
    if (scrollY) {
      if (target && top(target) > -40 && top(target) < innerHeight) return location.hash;
      const above = [...document.querySelectorAll("h2[id],h3[id],h4[id]")].filter((h) => h.offsetParent && top(h) < 120);
      if (above.length) return `#${above.pop().id}`;
    }
    return isAddressStale ? "" : location.hash;
  }
  // Tabbing to the switcher scrolls the page, so what counts is the section before the first Tab.
  let beforeTabbing = null;
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Tab") beforeTabbing ??= section();
    else if (key !== "Shift" && !target.closest?.(`${LINKS},.md-select`)) beforeTabbing = null;
  }, true);
  for (const type of ["wheel", "pointerdown", "hashchange"]) {
    addEventListener(type, () => (beforeTabbing = null), { capture: true, passive: true });
  }

  // Content tabs have the same ids in every language.
  const TABS = "ko-translate-tabs";
  function noteTabs(link) {
    const ids = [...document.querySelectorAll(".tabbed-set > input:checked")].map((input) => input.id);
    if (ids.length) sessionStorage.setItem(TABS, JSON.stringify({ path: link.pathname, ids }));
  }
  addEventListener("DOMContentLoaded", () => {
    if (!document.querySelector(".tabbed-set")) return;
    const noted = JSON.parse(sessionStorage.getItem(TABS));
    sessionStorage.removeItem(TABS);
    if (noted?.path !== location.pathname) return;
    for (const input of document.querySelectorAll(".tabbed-set > input")) {
      if (noted.ids.includes(input.id)) input.checked = true;
    }
  }, true);

  const home = new URL(koreanHome, location).href;
  function follow(event) {
    const link = event.target.closest?.("a[href]");
    if (link?.matches(LINKS)) {
      Object.assign(link, { search: location.search, hash: beforeTabbing ?? section() });
      noteTabs(link);
    } else if (link?.href.startsWith?.(home) && !location.href.startsWith(home)) {
      // The root sitemap lists this page, but instant navigation would keep the English header.
      link.target ||= "_self";
    }
  }
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, follow, true);
}
