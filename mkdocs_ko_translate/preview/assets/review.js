(data) => {
  // With instant navigation this runs once for each page, so the last run is undone first.
  window.koTranslateReview?.abort();
  const { signal } = (window.koTranslateReview = new AbortController());
  const add = (parent, tag, className, text = "") => {
    const element = Object.assign(document.createElement(tag), { className, textContent: text });
    signal.addEventListener("abort", () => element.remove());
    return parent.appendChild(element);
  };
  const segments = () => [...document.querySelectorAll(".ko-translate-segment")];

  function highlightTerms(on) {
    sessionStorage.koTranslateTerms = on ? "on" : "";
    const ranges = [];
    for (const segment of on ? segments() : []) {
      const walker = document.createTreeWalker(segment, NodeFilter.SHOW_TEXT);
      for (let node; (node = walker.nextNode()); ) {
        for (const term of new Set(data.cards[segment.dataset.card].terms)) {
          for (let at = -1; (at = node.data.indexOf(term, at + 1)) >= 0; ) {
            ranges.push(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + term.length }));
          }
        }
      }
    }
    CSS.highlights?.set("ko-translate-term", new Highlight(...ranges));
  }

  function showBadge() {
    const badge = add(document.body, "aside", "ko-translate-badge");
    badge.lang = "en";
    for (const state of ["reviewed", "machine", "pending", "failed"]) {
      const count = segments().filter((segment) => segment.dataset.state === state).length;
      add(badge, "span", "ko-translate-count", `${count} ${state}`).dataset.state = state;
    }
    const label = add(badge, "label", "ko-translate-terms");
    const box = Object.assign(add(label, "input", ""), { type: "checkbox", checked: !!sessionStorage.koTranslateTerms });
    label.append(" terms");
    box.onchange = () => highlightTerms(box.checked);
    highlightTerms(box.checked);
    if (data.problem) add(badge, "div", "ko-translate-problem", data.problem).role = "alert";
  }

  function showCards() {
    const card = Object.assign(add(document.body, "div", "ko-translate-card"), { hidden: true, lang: "en", role: "tooltip", id: "ko-translate-card" });
    const show = ({ target }) => {
      if (card.contains(target)) return;
      const segment = target.closest?.(".ko-translate-segment");
      card.hidden = !segment;
      if (!segment) return;
      const { english, where, reasons } = data.cards[segment.dataset.card];
      card.replaceChildren();
      add(card, "div", "", english);
      reasons.forEach((reason) => add(card, "div", "ko-translate-problem", reason));
      add(card, "div", "ko-translate-where", `${segment.dataset.state} · ${where}`);
      segment.setAttribute("aria-describedby", card.id);
      const box = segment.getBoundingClientRect();
      const fitsBelow = box.bottom + card.offsetHeight < innerHeight;
      card.style.top = `${scrollY + (fitsBelow ? box.bottom : box.top - card.offsetHeight)}px`;
      card.style.left = `${Math.max(0, Math.min(box.left, innerWidth - card.offsetWidth - 20))}px`;
    };
    addEventListener("mouseover", show, { signal });
    addEventListener("focusin", show, { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && (card.hidden = true), { signal });
  }

  // Korean is not as tall as the English was, so the place is kept by segment and not by pixel.
  function keepPlace() {
    const [page, index, top] = JSON.parse(sessionStorage.koTranslatePlace || "[]");
    delete sessionStorage.koTranslatePlace;
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const anchor = isReload && page === data.page && segments()[index];
    if (anchor) addEventListener("load", () => setTimeout(() => scrollBy(0, anchor.getBoundingClientRect().top - top)));
    addEventListener("pagehide", () => {
      const tops = segments().map((segment) => segment.getBoundingClientRect().top);
      const first = tops.findIndex((value) => value > 0);
      if (scrollY) sessionStorage.koTranslatePlace = JSON.stringify([data.page, first, tops[first]]);
    }, { signal });
  }

  // Hidden tabs let go of their connection, of which a browser has only a few.
  async function awaitKorean() {
    const query = new URLSearchParams({ page: data.page, version: data.version });
    while (!signal.aborted) {
      const shown = new AbortController();
      document.addEventListener("visibilitychange", () => shown.abort(), { signal: shown.signal });
      const options = { signal: AbortSignal.any([signal, shown.signal]) };
      const answer = !document.hidden && (await fetch(`/livereload/ko-translate?${query}`, options).then((r) => r.text(), () => ""));
      shown.abort();
      if (answer === "reload") return location.reload();
      if (!answer) await new Promise((resume) => setTimeout(resume, 1000));
    }
  }

  const start = () => [showBadge, showCards, keepPlace, awaitKorean].forEach((step) => step());
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", start) : start();
}
