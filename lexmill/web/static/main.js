// Shows the view that the address names. A view has `setUp(section, choices)` and `draw(state, answer, signal)`.

import { current } from "./address.js";
import { json } from "./api.js";
import * as batches from "./batches.js";
import { html, note, show, showError } from "./dom.js";
import * as ladder from "./ladder.js";
import * as scrabble from "./scrabble.js";
import * as search from "./search.js";

const views = { ladder, search, scrabble, batches };
const sectionOf = (name) => document.querySelector(`#view-${name}`);
let drawing = new AbortController();
let ready = null;

async function setUp() {
  const choices = await json("choices");
  const options = (names) => names.map((name) => html("option", {}, name));
  for (const select of document.querySelectorAll("select[name=lexicon]")) {
    show(select, html("option", { value: "" }, "default"), options(choices.lexicons.filter((name) => name !== "offensive")));
  }
  show(document.querySelector("select[name=tiles]"), options(Object.keys(choices.tiles)));
  for (const [name, view] of Object.entries(views)) view.setUp(sectionOf(name), choices);
}

function fillForms(section, state) {
  for (const field of section.querySelectorAll("form :is(input, select, textarea)[name]")) {
    if (field.type === "checkbox") field.checked = field.name in state;
    else if (field.name in state) field.value = state[field.name];
  }
}

async function route() {
  drawing.abort();
  const { signal } = (drawing = new AbortController());
  const { view, state } = current();
  const name = Object.hasOwn(views, view) ? view : "ladder";
  const section = sectionOf(name);
  const answer = section.querySelector(".answer");
  for (const other of Object.keys(views)) sectionOf(other).hidden = other !== name;
  for (const tab of document.querySelectorAll("nav a")) {
    const isCurrent = tab.hash.split("?")[0] === `#${name}`;
    tab.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent && view === name) tab.hash = location.hash; // so that coming back to a tab finds it as it was
  }
  document.title = `${section.querySelector("h1").textContent} · Lexmill`;
  const slow = setTimeout(() => signal.aborted || show(answer, note("Working…")), 400);
  try {
    await (ready ??= setUp().catch((error) => ((ready = null), Promise.reject(error))));
    fillForms(section, state);
    const drawn = views[name].draw(state, answer, signal);
    if (name === "batches") clearTimeout(slow); // it shows its own progress
    await drawn;
    const isStacked = answer.offsetLeft === section.offsetLeft; // on a phone, the answer is below the form
    if (isStacked && Object.keys(state).length) answer.scrollIntoView({ block: "nearest", behavior: "smooth" });
  } catch (error) {
    if (!signal.aborted) showError(answer, error);
  } finally {
    clearTimeout(slow);
  }
}

addEventListener("hashchange", route);
route();
