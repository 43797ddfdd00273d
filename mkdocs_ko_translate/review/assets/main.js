// The frame around the views: the title, the site's progress, and the line that says what happened.

import { LANGUAGE } from "./common/basics.js";
import { Client } from "./common/client.js";
import { fill, h, isComposing } from "./common/dom.js";
import { SharedValues, canStore } from "./common/storage.js";
import { draw, saveFile, showView, start, undo } from "./actions.js";
import { button } from "./dom.js";
import { findingsView } from "./findings-view.js";
import { replaceView } from "./replace-view.js";
import { canEdit, isComplete, progressOf, state } from "./state.js";
import { words } from "./strings.js";
import { textsView } from "./texts-view.js";

const VIEWS = { texts: textsView, replace: replaceView, findings: findingsView };

const given = JSON.parse(document.getElementById("start").textContent);
const hasStorage = canStore();
const tabs = h("div.tabs");
const siteBar = h("progress");
const siteFigures = h("span", { id: "progress" });
const warning = h("p.box.warning", { id: "warning", role: "alert" });
const main = h("main");
const message = h("span", { id: "message", role: "status" });
const undoButton = button("", undo, "button.undo");
const fileButton = button("", saveFile, "button.primary");
const footer = h("footer", null, message, undoButton, fileButton);
let current;

draw.view = () => {
  const offered = { texts: state.rows.size, replace: state.rows.size && canEdit(), findings: true };
  const names = Object.keys(VIEWS).filter((name) => offered[name]);
  const shown = offered[state.view] ? state.view : "findings";
  const hadFocus = tabs.contains(document.activeElement);
  fill(tabs, names.map((name) => button(words.views[name], () => showView(name))));
  const tab = tabs.children[names.indexOf(shown)];
  tab.ariaCurrent = "true";
  if (hadFocus) tab.focus();
  current = VIEWS[shown]();
  fill(main, current.element);
  scrollTo(0, 0);
  draw.status();
};

draw.list = () => {
  current.drawList();
  draw.status();
};

draw.status = () => {
  const pages = state.pages.map(progressOf);
  const done = pages.reduce((sum, page) => sum + page.done, 0);
  const total = pages.reduce((sum, page) => sum + page.total, 0);
  Object.assign(siteBar, { max: total || 1, value: done });
  siteFigures.textContent = words.progress(done, total);

  setText(warning, warningText());
  setText(message, state.message.text);
  message.className = state.message.isProblem ? "alert" : "";
  undoButton.hidden = !state.undoable;
  undoButton.textContent = state.undoable?.label ?? "";
  const toSave = [...state.work.values()].filter(isComplete).length;
  fileButton.textContent = words.saveFile(toSave);
  fileButton.disabled = !toSave;
  fileButton.hidden = Boolean(state.server) || !(state.rows.size || toSave);
  footer.hidden = fileButton.hidden && undoButton.hidden && !state.message.text;
  current.refresh?.();
};

/** A screen reader says a live region again whenever it is written to. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function warningText() {
  if (!canEdit()) return words.readOnly;
  const isWorkKept = hasStorage && !state.storage.hasRefused;
  if (isWorkKept || !state.rows.size) return "";
  return state.server ? words.noStorageServed : words.noStorageInFile;
}

addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  if (event.repeat && event.key === "Enter") {
    event.preventDefault(); // or it would approve text that nobody has read
  } else if (!state.server && (event.ctrlKey || event.metaKey) && event.code === "KeyS") {
    event.preventDefault();
    if (!event.repeat) fileButton.click();
  } else {
    current.onKey?.(event);
  }
});

addEventListener("beforeunload", (event) => {
  if (state.storage.hasRefused && state.isFileBehind) event.preventDefault();
});

document.documentElement.lang = LANGUAGE;
document.title = [words.title, given.data.site].filter(Boolean).join(" · ");
const siteProgress = h("div.site-progress", null, siteFigures, siteBar);
document.body.append(
  h("header.top", null, h("h1", null, document.title), siteProgress, tabs),
  warning,
  main,
  footer,
);
const storageName = JSON.stringify([given.data.site, given.server ? "served" : "file"]);
start({
  ...given,
  server: given.server && new Client({ folder: "../", ...given.server }),
  storage: new SharedValues(`ko-translate-review ${storageName} `),
});
