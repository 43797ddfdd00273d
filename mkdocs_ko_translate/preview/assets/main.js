// The review layer of a Korean page. Each page that the preview serves calls `start`.

import { Actions } from "./actions.js";
import { Dock } from "./dock.js";
import { loadStyles } from "./dom.js";
import { EditorForm } from "./editor-form.js";
import { Page } from "./page.js";
import { keepPlace } from "./place.js";
import { Server } from "./server.js";
import { Store } from "./state.js";

let running;

export async function start(data) {
  if (window !== top && data.view.page === null) return; // such as a demo that a page embeds
  // With instant navigation one document shows page after page, so the last run is undone first.
  running?.abort();
  const { signal } = (running = new AbortController());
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
  // The page comes last, since it scrolls to where the dock has left room.
  for (const part of [dock, page]) store.subscribe((state) => signal.aborted || part.draw(state));
  if (store.state.open) actions.open(store.state.open.id);
  else store.update({});
  listenToPage(store, actions, page, dock, signal);

  let reloads;
  server.follow(data.view.digest, ({ view, mustReload, isRebuilt, isBack }) => {
    actions.takeView(view, { isRebuilt, isBack });
    if (!mustReload || (reloads && !isRebuilt)) return;
    // New English is worth interrupting an idle editor for. A newer table of contents is not.
    const reload = () => !actions.isBusy && (isRebuilt || !store.state.open) && location.reload();
    clearInterval(reloads);
    reloads = setInterval(reload, 1000);
    reload();
  });
  signal.addEventListener("abort", () => clearInterval(reloads));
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

  const commandFor = ({ target, key, code, altKey, ctrlKey, metaKey }) => {
    const isCommand = ctrlKey || metaKey;
    if (code === "KeyZ" && altKey && !isCommand && store.state.isShown) return () => actions.undo();
    if (key !== "Enter" || target.closest(".ko-translate-editor")) return null;
    const card = target.matches(".ko-translate-segment") && cardAt(target);
    if (card) return () => actions.open(card.id);
    return isCommand && !target.closest("a, input, textarea") ? () => actions.openNext() : null;
  };
  listen("keydown", (event) => {
    const command = !event.isComposing && commandFor(event);
    if (!command) return;
    take(event);
    if (!event.repeat) command();
  });

  for (const type of ["mouseover", "focusin"]) {
    listen(type, (event) => dock.peek(cardAt(event.target, true)));
  }
}
