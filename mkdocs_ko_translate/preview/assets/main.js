// The review layer of a Korean page. Each page that the preview serves calls `start`.

import { Actions } from "./actions.js";
import { isCommandEnter, isComposing } from "../../review/assets/common/dom.js";
import { Dock } from "./dock.js";
import { loadStyles } from "./dom.js";
import { EditorForm } from "./editor-form.js";
import { Page } from "./page.js";
import { keepPlace } from "./place.js";
import { Server } from "./server.js";
import { Store } from "./state.js";

const RELOAD_CHECK_MS = 1000;

let running;

export async function start(data) {
  if (window !== top && data.view.page === null) return; // such as a demo that a page embeds
  // With instant navigation one document shows page after page, so the last run is undone first.
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  await loadStyles(new URL("review.css", import.meta.url));
  if (signal.aborted) return;

  const server = new Server(data, signal);
  const store = new Store(data.view, signal);
  const actions = new Actions(store, server);
  const page = new Page(data.view, data.built);
  const form = new EditorForm(actions, server.canEdit);
  const dock = new Dock(actions, form, page, server, signal);
  keepPlace(data.path, signal);
  actions.takeView(data.view, { isRebuilt: true });
  store.subscribe((state) => {
    if (signal.aborted) return;
    dock.draw(state);
    page.draw(state); // last, since it scrolls to where the dock has left room
  });
  if (store.state.open) actions.open(store.state.open.id);
  else store.update({});
  listenToPage(store, actions, page, dock, signal);
  listenToServer(store, actions, server, signal);
}

function listenToServer(store, actions, server, signal) {
  let timer;
  server.follow(store.state.view.digest, ({ view, mustReload, isRebuilt, isBack }) => {
    actions.takeView(view, { isRebuilt, isBack });
    const isAlreadyWaiting = timer && !isRebuilt;
    if (!mustReload || isAlreadyWaiting) return;
    const reloadIfIdle = () => {
      // New English is worth interrupting an idle editor for. A newer table of contents is not.
      const mayInterrupt = isRebuilt || !store.state.open;
      if (mayInterrupt && !actions.isBusy) location.reload();
    };
    clearInterval(timer);
    timer = setInterval(reloadIfIdle, RELOAD_CHECK_MS);
    reloadIfIdle();
  });
  signal.addEventListener("abort", () => clearInterval(timer));
}

function listenToPage(store, actions, page, dock, signal) {
  const listen = (type, listener) => addEventListener(type, listener, { signal, capture: true });
  const cardAt = (target, withLabels) => store.state.cards.get(page.idAt(target, withLabels));
  const take = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  listen("click", (event) => {
    const card = store.state.isShown && cardAt(event.target, event.altKey);
    if (!card) return;
    const isControl = event.target.closest("a[href], button, input, select, textarea");
    if (event.altKey) take(event);
    if (event.altKey || (!isControl && getSelection().isCollapsed)) actions.open(card.id);
  });

  const commandFor = (event) => {
    const { target } = event;
    const isUndo = event.code === "KeyZ" && event.altKey && !event.ctrlKey && !event.metaKey;
    if (isUndo && store.state.isShown) return () => actions.undo();
    if (event.key !== "Enter" || target.closest(".ko-translate-editor")) return null;
    const card = target.matches(".ko-translate-segment") && cardAt(target);
    if (card) return () => actions.open(card.id);
    if (!isCommandEnter(event) || target.closest("a, input, textarea")) return null;
    return () => actions.openNext();
  };
  listen("keydown", (event) => {
    const command = !isComposing(event) && commandFor(event);
    if (!command) return;
    take(event);
    if (!event.repeat) command();
  });

  for (const type of ["mouseover", "focusin"]) {
    listen(type, (event) => dock.peek(cardAt(event.target, true)));
  }
}
