// Forms, which only show the state and report changes to it.

import { html, show } from "./dom.js";
import { edit, submit } from "./state.js";

const ENCODINGS = {
  "": "Detect it",
  "utf-8": "UTF-8",
  cp1252: "Western European",
  cp1250: "Central European",
  "iso-8859-2": "Central European (ISO)",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1257: "Baltic",
  cp932: "Japanese",
  gb18030: "Chinese",
};
const PAPERS = { "": "US Letter", a4: "A4", "6x9": "6 × 9 inches" };

const fieldsOf = (section) => section.querySelectorAll("form :is(input, select, textarea)[name]");

/** A form with `data-show` makes its answer the one that is shown. */
export function watchForms(section) {
  const showing = (form) => ("show" in form.dataset ? { show: form.dataset.show } : {});
  for (const field of fieldsOf(section)) {
    field.addEventListener("input", () => {
      const value = field.type === "checkbox" ? field.checked && "on" : field.value;
      edit({ ...showing(field.form), [field.name]: value, ...("keepsChoice" in field.dataset || { chosen: null }) });
    });
  }
  for (const form of section.querySelectorAll("form")) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit({ ...showing(form), ...(event.submitter?.name && { show: event.submitter.value, chosen: null }) });
    });
  }
}

/** The options of a select that names a list in `data-options`. Its first option, if written out, stays. */
function optionsFor(select, choices) {
  const named = (names) => Object.fromEntries(names.map((name) => [name, name]));
  const lexicons = named(choices?.lexicons.filter((name) => name !== "offensive") ?? []);
  const lists = { encodings: ENCODINGS, papers: PAPERS, lexicons, tiles: named(Object.keys(choices?.tiles ?? {})) };
  return lists[select.dataset.options] ?? {};
}

const written = new WeakMap();

function fillOptions(select, value, choices) {
  if (!written.has(select)) written.set(select, Object.fromEntries([...select.options].map((option) => [option.value, option.text])));
  const options = new Map([...Object.entries(written.get(select)), ...Object.entries(optionsFor(select, choices))]);
  if (value && !options.has(value)) options.set(value, value); // so that it never shows another choice than the one in force
  if ([...options.keys()].join() === [...select.options].map((option) => option.value).join()) return;
  show(select, [...options].map(([value, text]) => html("option", { value }, text)));
}

/** An element with `data-for` is shown only for the answers that it lists. */
export function fillForms(section, state, shown, choices) {
  for (const field of fieldsOf(section)) {
    const value = state[field.name] ?? "";
    if (field.tagName === "SELECT") fillOptions(field, value, choices);
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.value !== value) field.value = value;
    if (value) field.closest("details")?.setAttribute("open", "");
  }
  for (const part of section.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(shown);
  for (const mode of section.querySelectorAll("button[name=show]")) mode.setAttribute("aria-pressed", mode.value === shown);
}

/** Call `take` with a file that is dropped on the zone, or chosen with the file input inside it. */
export function acceptFiles(zone, take) {
  const input = zone.querySelector("input[type=file]");
  input.addEventListener("change", () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
}

export function requireContent(file) {
  if (!file.size) throw new Error(`the file ${file.name} is empty`);
}

export const stemOf = (name) => name.replace(/(\.[^.]+)?(\.gz|\.zst)?$/, "") || name;

/** The options of a book, as the server takes them. */
export const bookOf = ({ paper, large_print }, title) => ({ paper, large_print, title });
