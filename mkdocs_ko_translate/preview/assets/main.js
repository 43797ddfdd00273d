// The review layer of a Korean page. Each page that the preview serves calls `start`.

import { Cards } from "./cards.js";
import { Dock } from "./dock.js";
import { loadStyles } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Page } from "./page.js";
import { keepPlace } from "./place.js";
import { Server } from "./server.js";

let running;

export async function start(data) {
  if (window !== top && data.view.page === null) return; // such as a demo that a page embeds
  // With instant navigation one document shows page after page, so the last run is undone first.
  running?.abort();
  const { signal } = (running = new AbortController());
  await loadStyles(new URL("review.css", import.meta.url));
  if (signal.aborted) return;

  const server = new Server(data, signal);
  const cards = new Cards(data.view, server);
  const page = new Page(cards, data.built, signal);
  const editor = new Editor(cards, new Drafts(data.path), page, server);
  const dock = new Dock(cards, editor, page, server, signal);
  cards.announce();
  keepPlace(data.path, signal);
  editor.reopen();
  listenToPage(page, editor, dock, signal);

  let reloads;
  server.follow(data.view.digest, ({ view, mustReload, isRebuilt }) => {
    cards.take(view, isRebuilt);
    if (!mustReload || (reloads && !isRebuilt)) return;
    // New English is worth interrupting an idle editor for. A newer table of contents is not.
    const reload = () => !(isRebuilt ? editor.isInUse : editor.isOpen) && location.reload();
    clearInterval(reloads);
    reloads = setInterval(reload, 1000);
    reload();
  });
  signal.addEventListener("abort", () => clearInterval(reloads));
}

function listenToPage(page, editor, dock, signal) {
  const listen = (type, listener) => addEventListener(type, listener, { signal, capture: true });
  const edit = (event, card) => {
    event.preventDefault();
    event.stopPropagation();
    editor.open(card);
  };

  listen("click", (event) => {
    const card = dock.isShown && page.cardAt(event.target, event.altKey);
    if (!card) return;
    if (event.altKey) return edit(event, card);
    const isControl = event.target.closest("a[href], button, input, select, textarea");
    if (!isControl && getSelection().isCollapsed) editor.open(card);
  });

  listen("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || editor.element.contains(event.target)) return;
    const card = event.target.matches(".ko-translate-segment") && page.cardAt(event.target);
    if (card) return edit(event, card);
    if ((event.ctrlKey || event.metaKey) && !event.target.closest("a, input, textarea")) {
      dock.show(true);
      editor.openNext();
    }
  });

  for (const type of ["mouseover", "focusin"]) {
    listen(type, (event) => dock.peek(page.cardAt(event.target, true)));
  }
}
