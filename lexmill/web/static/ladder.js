import { go, link, onSubmit, remember } from "./address.js";
import { solve } from "./api.js";
import { counted, html, invitation, note, show } from "./dom.js";

const MOST_LISTED = 50;

const NO_LADDER = {
  different_lengths: ({ start, end }) => `“${start}” and “${end}” differ in length.`,
  start_not_a_word: ({ start }) => `“${start}” is not in the lexicon.`,
  end_not_a_word: ({ end }) => `“${end}” is not in the lexicon.`,
  not_connected: ({ start, end }) => `No chain of words joins “${start}” and “${end}”.`,
};

export function setUp(section) {
  onSubmit(section.querySelector("form"), (fields) => go("ladder", fields));
}

/** For each word, its letters, with the one that changed in a <mark>. */
function marked(ladder, className) {
  return ladder.map((word, step) => {
    const before = [...ladder[Math.max(step - 1, 0)]];
    return [...word].map((letter, place) => html(letter === before[place] ? "span" : "mark", { class: className }, letter));
  });
}

export async function draw({ start, end, avoid = "", lexicon, chosen }, answer, signal) {
  if (!start || !end) {
    return show(answer, invitation("The ladder will stand here.", "Try cold to warm", link("ladder", { start: "cold", end: "warm" })));
  }
  const job = { kind: "ladder.all", start, end, lexicon, avoid: avoid.split(/[\s,]+/).filter(Boolean), limit: MOST_LISTED };
  const result = await solve(job, signal);
  if (result.reason) return show(answer, html("h2", {}, "There is no ladder"), html("p", {}, NO_LADDER[result.reason](result)));

  const tiles = html("ol", { class: "ladder" });
  const buttons = result.ladders.map((ladder, index) =>
    html("button", { class: "choice", onclick: () => choose(index) }, marked(ladder).map((word) => [html("span", { class: "step" }, word), " "])),
  );
  function choose(index) {
    const ladder = result.ladders[index];
    show(tiles, marked(ladder, "tile").map((word, step) => html("li", { "aria-label": ladder[step] }, word)));
    buttons.forEach((button, other) => (button.ariaPressed = other === index));
    remember({ chosen: index });
  }
  choose(result.ladders[Number(chosen)] ? Number(chosen) : 0);
  const others = html(
    "div",
    { class: "others" },
    html("h3", {}, counted(result.count, "shortest ladder")),
    buttons,
    result.count > MOST_LISTED && note(`The first ${MOST_LISTED} are shown.`),
  );
  show(
    answer,
    html("h2", {}, `${result.start} to ${result.end} in ${counted(result.steps, "step")}`),
    html("div", { class: "beside" }, tiles, result.count > 1 ? others : note("It is the only shortest ladder.")),
  );
}
