// Finding ladders, and making puzzles of them.

import { readWords, saveResult, solve } from "./api.js";
import { button, choice, counted, html, invitation, note, placeIn, whole } from "./dom.js";
import { bookOf } from "./forms.js";
import { act } from "./notices.js";
import { choose, link, step } from "./state.js";

const MOST_LISTED = 50;
const MOST_PUZZLES_LISTED = 400;

const NO_LADDER = {
  different_lengths: ({ start, end }) => `“${start}” and “${end}” differ in length.`,
  start_not_a_word: ({ start }) => `“${start}” is not in the lexicon.`,
  end_not_a_word: ({ end }) => `“${end}” is not in the lexicon.`,
  not_connected: ({ start, end }) => `No chain of words joins “${start}” and “${end}”.`,
};

export const shown = ({ show }) => (show === "make" ? "make" : "find");

export const draw = (state, page) => (page.shown === "make" ? made(state, page) : found(state, page));

/** For each word, its letters, with the one that changed in a <mark>. */
function marked(ladder, className) {
  return ladder.map((word, step) => {
    const before = [...ladder[Math.max(step - 1, 0)]];
    return [...word].map((letter, place) => html(letter === before[place] ? "span" : "mark", { class: className }, letter));
  });
}

/** The chosen ladder in tiles, beside a list to choose from. */
function oneOf(ladders, chosen, heading, footnote) {
  const place = placeIn(ladders, chosen);
  const rungs = marked(ladders[place], "tile").map((word, step) => html("li", { "aria-label": ladders[place][step] }, word));
  const buttons = ladders.map((ladder, index) =>
    choice(index, place, () => choose({ chosen: index }), "", marked(ladder).map((word) => [html("span", { class: "step" }, word), " "])),
  );
  const others = heading && [html("h3", {}, heading), html("div", { class: "scroll" }, buttons)];
  return html("div", { class: "beside" }, html("ol", { class: "ladder chosen" }, rungs), html("div", { class: "others" }, others, footnote && note(footnote)));
}

async function found({ start, end, avoid, lexicon, chosen }, { signal }) {
  if (!start?.trim() || !end?.trim()) {
    return invitation("The ladder will stand here.", "Try cold to warm", link("ladder", { start: "cold", end: "warm" }));
  }
  const { words, notes } = await readWords(/\p{L}/u.test(avoid ?? "") ? avoid : "", signal);
  const question = { start, end, lexicon, avoid: words.flatMap((item) => item.split(/\s+/)) };
  const [best, { count, ladders }] = await Promise.all([
    solve({ kind: "ladder", ...question, prefer: "familiar" }, signal),
    solve({ kind: "ladder.all", ...question, limit: MOST_LISTED }, signal),
  ]);
  if (best.reason) return [html("h2", {}, "There is no ladder"), html("p", {}, NO_LADDER[best.reason](best))];
  const listed = [best.ladder, ...ladders.filter((ladder) => ladder.join() !== best.ladder.join())].slice(0, MOST_LISTED);
  const footnote = count === 1 ? "It is the only shortest ladder." : `The first has the best-known words.${count > MOST_LISTED ? ` ${MOST_LISTED} are shown.` : ""}`;
  return [
    html("h2", {}, `${best.start} to ${best.end} in ${counted(best.steps, "step")}`),
    oneOf(listed, chosen, count > 1 && counted(count, "shortest ladder"), footnote),
    notes.map(note),
  ];
}

async function made(state, { section, signal }) {
  const [least, last] = [whole(state.least) ?? 4, state.last?.trim() || undefined];
  const job = {
    kind: "ladder.generate",
    length: whole(state.length) ?? (last ? undefined : 4),
    end: last,
    steps: [least, whole(state.most) ?? least],
    number: whole(state.number) ?? 12,
    unique: Boolean(state.unique),
    fresh_ends: Boolean(state.fresh_ends),
    lexicon: state.source,
    par_lexicon: state.par_lexicon,
    seed: whole(state.seed),
  };
  const { puzzles } = await solve(job, signal);
  const ladders = puzzles.slice(0, MOST_PUZZLES_LISTED).map(({ ladder }) => ladder);
  const solutions = counted(puzzles[placeIn(ladders, state.chosen)].solutions, "shortest ladder");
  const saving = (text, format) => button(text, () => act(section, "Making the file…", () => saveResult(job, "ladders", format, bookOf(state))));
  return [
    html("h2", {}, counted(puzzles.length, "new puzzle")),
    oneOf(ladders, state.chosen, puzzles.length > ladders.length ? `The first ${ladders.length}` : "With their answers", `The chosen puzzle has ${solutions}.`),
    html("div", { class: "row actions" }, button("Other puzzles", () => step({ seed: (Number(state.seed) || 0) + 1, chosen: null })), saving("Download PDF", "pdf"), saving("Download CSV", "csv")),
  ];
}
