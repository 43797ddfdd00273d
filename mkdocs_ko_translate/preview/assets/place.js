// Keep the reader's place through a reload. Text above may have come, gone or changed in height,
// so the place is a segment and not a pixel.

import { stored } from "../../review/assets/common/storage.js";

const CANDIDATES = 12; // the first in view may be the very one that was edited

const segments = () => [...document.querySelectorAll(".ko-translate-segment")];
const withId = (id) => document.querySelector(`[data-segment="${id}"]`);
const topOf = (segment) => segment.getBoundingClientRect().top;

export function keepPlace(path, signal) {
  const place = stored("sessionStorage", "place", {});
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (isReload && place.get().path === path) restore(place.get());
  place.set({});
  addEventListener("pagehide", () => place.set({ path, ...note() }), { signal });
}

function note() {
  const inView = scrollY ? segments().filter((segment) => topOf(segment) > 0) : [];
  const anchor = (segment) => ({ id: segment.dataset.segment, top: topOf(segment) });
  return {
    anchors: inView.slice(0, CANDIDATES).map(anchor),
    focused: document.activeElement?.dataset.segment,
  };
}

function restore({ anchors, focused }) {
  withId(focused)?.focus({ preventScroll: true });
  const found = anchors.filter(({ id }) => withId(id));
  // An id ends in a count of the same text, which a copy that is added above would shift.
  const anchor = found.find(({ id }) => !withId(id.replace(/_.*/, "_1"))) ?? found[0];
  if (!anchor) return;
  const go = () => scrollBy({ top: topOf(withId(anchor.id)) - anchor.top, behavior: "instant" });
  go();
  // The browser restores its own idea of the place until the page has loaded.
  const goLast = () => setTimeout(go);
  if (document.readyState === "complete") goLast();
  else addEventListener("load", goLast);
}
