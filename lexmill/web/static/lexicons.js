// The word lists that the server has, and adding one.

import { address, json, request } from "./api.js";
import { button, counted, html, note, number, table } from "./dom.js";
import { acceptFiles, requireContent, stemOf } from "./forms.js";
import { act } from "./notices.js";
import { choose, stateOf, step } from "./state.js";

const pathOf = (name) => `lexicons/${encodeURIComponent(name)}`;
let added;

export const shown = () => "list";

export function setUp(section) {
  async function add(file, mayReplace) {
    requireContent(file);
    const { name: typed, encoding } = stateOf("lexicons");
    const name = (typed?.trim() || stemOf(file.name).replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "")).toLowerCase();
    if (/^\.*$|\//.test(name)) throw Object.assign(new Error("give the list a name of letters and digits"), { control: "name" });
    if (!mayReplace && (await json("lexicons")).some((known) => known.name === name && !known.built_in)) {
      throw Object.assign(new Error(`there is already a list named “${name}”`), { remedy: "Replace it", mend: () => adding(file, true) });
    }
    const body = new FormData();
    body.append("file", file);
    added = await json(address(pathOf(name), { encoding }), { method: "PUT", body });
    step({ name: null }, "lexicons");
  }
  const adding = (file, mayReplace) => act(section, `Sending ${file.name}…`, () => add(file, mayReplace));
  acceptFiles(section.querySelector("form"), adding);
}

/** Removing a list takes a second press, since it cannot be undone. */
function removal(name, state, section) {
  const remove = () => request(pathOf(name), { method: "DELETE" }).then(() => step({ chosen: null }, "lexicons"));
  const more = { "data-key": name, "aria-label": `Remove ${name}` };
  if (state.chosen !== name) return button("Remove", () => choose({ chosen: name }), more);
  return button("Remove for everyone?", () => act(section, "Removing…", remove), { ...more, "aria-label": `Remove ${name} for everyone?`, class: "danger" });
}

export async function draw(state, { section, signal }) {
  const lexicons = await json("lexicons", { signal });
  const rows = lexicons.map(({ name, count, built_in }) => [name, number(count), built_in ? "built in" : removal(name, state, section)]);
  const isNew = lexicons.some(({ name }) => name === added?.name);
  return [
    html("h2", {}, "Lexicons on this server"),
    isNew && [html("p", { class: "counts" }, `“${added.name}” was added, with ${counted(added.count, "word")}.`), added.notes.map(note)],
    table(["Name", "Words", ""], rows),
  ];
}
