// Draws the current view from its state.
//
// A view has `shown(state)`, which of its answers the state asks for, and `draw(state, page)`, which gives that answer.
// It may have `setUp(section)`, and `drawAtOnce(state, page)` for what needs no server.

import { forgetAnswers, json, noteTyping, pause, remembered } from "./api.js";
import * as batches from "./batches.js";
import { show } from "./dom.js";
import { fillForms, watchForms } from "./forms.js";
import * as ladder from "./ladder.js";
import * as lexicons from "./lexicons.js";
import { clearNotice, showError } from "./notices.js";
import * as scrabble from "./scrabble.js";
import * as search from "./search.js";
import { current, follow, link, openView, stateOf } from "./state.js";
import { mayAskAgain } from "./token.js";

const RETRY_MS = 2000;

const views = { ladder, search, scrabble, batches, lexicons };
const sectionOf = (name) => document.querySelector(`#view-${name}`);
const tabs = document.querySelectorAll("header a");
let drawing = new AbortController();
let choices;

function drawFrame(view) {
  for (const name of Object.keys(views)) sectionOf(name).hidden = name !== view;
  for (const tab of tabs) {
    tab.href = link(tab.dataset.view, stateOf(tab.dataset.view));
    if (tab.closest("nav")) tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  }
  document.title = `${sectionOf(view).querySelector("h1").textContent} · Lexmill`;
}

/** Until the new answer comes, the old one is greyed and cannot be used. */
function setBusy(section, isBusy) {
  section.querySelector(".result").inert = isBusy;
  section.querySelector(".answer").setAttribute("aria-busy", isBusy);
  section.querySelector(".answer > .working").hidden = !isBusy;
}

/** The focus and the scrolling of a list stay where they were. */
function replaceResult(section, nodes, focused) {
  const result = section.querySelector(".result");
  const [key, scrolled] = [(result.contains(document.activeElement) ? document.activeElement : focused)?.dataset.key, result.querySelector(".scroll")?.scrollTop];
  const hadFocus = document.activeElement === document.body || result.contains(document.activeElement);
  setBusy(section, false);
  show(result, nodes);
  const list = result.querySelector(".scroll");
  if (list) {
    const chosen = list.querySelector("[aria-pressed=true]") ?? list.firstChild ?? list;
    list.scrollTop = Math.max(Math.min(scrolled ?? 0, chosen.offsetTop), chosen.offsetTop + chosen.offsetHeight - list.clientHeight);
  }
  if (hadFocus) [...result.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key)?.focus({ preventScroll: true });
}

/** Scroll no further than it takes to see the part that was asked for or chosen, or the top of a tall one. */
function reveal(section, cause) {
  const board = section.querySelector("#board-panel:not([hidden]) #board-frame");
  const part = board ?? section.querySelector(".result .chosen") ?? (cause === "submit" && section.querySelector(".answer"));
  if (part) part.scrollIntoView({ block: part.offsetHeight > innerHeight ? "start" : "nearest" });
}

/** `cause` is "edit", "submit", "choice", "visit", or "retry" after a fault that may pass. */
async function draw(cause) {
  drawing.abort();
  const { signal } = (drawing = new AbortController());
  const { view, state, isDraft } = current();
  const [section, shown] = [sectionOf(view), views[view].shown(state)];
  const focused = section.querySelector(".result :focus");
  let hasOldFault = cause === "retry";
  function showAnswer(...nodes) {
    if (hasOldFault) clearNotice(section);
    hasOldFault = false;
    replaceResult(section, nodes, focused);
  }
  const page = { section, signal, shown, isDraft, choices, show: showAnswer };
  if (cause === "edit") noteTyping();
  if (cause === "submit") {
    mayAskAgain();
    forgetAnswers();
  }
  if (cause !== "retry") {
    clearNotice(section);
    setBusy(section, true);
  }
  drawFrame(view);
  fillForms(section, state, shown, choices);
  views[view].drawAtOnce?.(state, page);
  try {
    page.choices = await remembered("choices", signal, () => json("choices", { signal }));
    if (page.choices !== choices) {
      fillForms(section, state, shown, (choices = page.choices));
      views[view].drawAtOnce?.(state, page);
    }
    const nodes = await views[view].draw(state, page);
    signal.throwIfAborted();
    showAnswer(nodes);
    if (cause === "submit" || cause === "choice") reveal(section, cause);
  } catch (error) {
    if (signal.aborted) return;
    replaceResult(section, []);
    if (!(hasOldFault && error.isPassing)) showError(section, error, () => draw("submit"), cause === "edit" || cause === "retry");
    if (error.isPassing) pause(RETRY_MS, signal).then(() => draw("retry"), () => {});
  }
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openView(tab.dataset.view);
  });
}
for (const [name, view] of Object.entries(views)) {
  watchForms(sectionOf(name));
  view.setUp?.(sectionOf(name));
}
follow(Object.keys(views), draw);
