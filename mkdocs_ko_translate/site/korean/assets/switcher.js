(koreanHome) => {
  // Instant navigation keeps the header, with the links of the first page that was opened.
  const twin = (code) => document.querySelector(".ko-translate-links").getAttribute(`data-${code}`);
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
  function hashTarget() {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return document.getElementById(location.hash.slice(1));
    }
  }
  const top = (element) => element.getBoundingClientRect().top;
  const isInView = (element) => element && top(element) > -40 && top(element) < innerHeight;
  // A theme may still be scrolling to the address. Once it has got there, the reader may leave.
  let reached = performance.getEntriesByType("navigation")[0]?.type === "navigate" ? "" : location.href;
  addEventListener("scroll", () => {
    if (location.hash && reached !== location.href && isInView(hashTarget())) reached = location.href;
  }, { passive: true });
  function section() {
    const target = hashTarget();
    if (scrollY && isInView(target)) return location.hash;
    const headings = [...document.querySelectorAll("h2[id],h3[id],h4[id]")];
    const above = headings.filter((heading) => heading.offsetParent && top(heading) < 120);
    if (scrollY && above.length) return `#${above.pop().id}`;
    const isBackAtTop = target && reached === location.href && scrollY < innerHeight;
    return isBackAtTop ? "" : location.hash;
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
