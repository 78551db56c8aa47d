// Solving word searches, and making them.

import { address, post, readWords, remembered, saveResult, solve } from "./api.js";
import { button, counted, html, invitation, note, whole } from "./dom.js";
import { acceptFiles, bookOf, requireContent, stemOf } from "./forms.js";
import { cellsOf, colourOf, drawGrid } from "./grid.js";
import { act } from "./notices.js";
import { link, stateOf, step } from "./state.js";

const MOST_CELLS = 10_000;
const EXAMPLE = { title: "In the woods", words: "badger, beaver, deer, hedgehog, heron, otter, red kite, squirrel, stoat, vole, wren" };

export const shown = ({ show, puzzle }) => (show === "make" || (!show && !puzzle) ? "make" : "solve");

/** A puzzle in the one layout that leaves no doubt. */
const asText = ({ grid, words, wrap }) =>
  [`${grid.length} ${cellsOf(grid)[0].length}`, ...grid, ...(wrap ? ["WRAP"] : []), words.length, ...words].join("\n");

function wordsInFile(file, { encoding, puzzle = "" }) {
  const form = new FormData();
  form.append("puzzle", new Blob([puzzle]).size < 1 << 20 ? puzzle : "");
  form.append("file", file);
  return post(address("puzzles/words", { encoding }), form);
}

/** A file of words goes with the grid that is there. Any other takes the place of both. */
async function openToSolve(file) {
  const { encoding, puzzle } = stateOf("search");
  const before = puzzle ? await post("puzzles/read", puzzle).catch(() => []) : [];
  const listed = before.length && (await wordsInFile(file, { encoding, puzzle }));
  let puzzles = await post(address("puzzles/read", { encoding, name: file.name }), file).catch((error) => {
    if (!listed) throw error;
  });
  const hasOwnGrid = puzzles?.some(({ grid }) => !grid.every((row) => listed && listed.words.includes(row)) || !listed.fits_puzzle);
  const isWords = listed && (!puzzles || (listed.fits_puzzle && !hasOwnGrid && puzzles[0].grid.join() !== before[0].grid.join()));
  const notes = isWords ? [`The words are from ${file.name}.`, ...listed.notes] : puzzles[0].notes;
  if (isWords) puzzles = before.map((known) => ({ ...known, words: listed.words }));
  const text = puzzles.map(asText).join("\n\n");
  opened.set(text, notes);
  step({ show: "solve", puzzle: text }, "search");
}

async function openToMake(file) {
  const { encoding, title } = stateOf("search");
  const { words, notes } = await wordsInFile(file, { encoding });
  opened.set(words.join("\n"), notes);
  step({ show: "make", words: words.join("\n"), title: title ?? stemOf(file.name) }, "search");
}

/** What the readers said of files, by the text that each became. */
const opened = new Map();

export function setUp(section) {
  for (const [form, open] of [["#solve-search", openToSolve], ["#make-search", openToMake]]) {
    acceptFiles(section.querySelector(form), (file) => act(section, `Reading ${file.name}…`, () => (requireContent(file), open(file))));
  }
}

function wordList(words, hits, missing = []) {
  const hitsOf = Map.groupBy(hits, (hit) => hit.word);
  const place = ({ start, direction }) => `row ${start[0] + 1}, column ${start[1] + 1}, ${direction}`;
  const item = (word, index) => {
    const places = (hitsOf.get(word) ?? []).map(place).join("; ");
    return html("li", { class: places ? colourOf(index) : "plain", title: places || null }, word, html("span", { class: "unseen" }, ` ${places}`));
  };
  return html("ul", { class: "words" }, words.map(item), missing.map((word) => html("li", { class: "missing" }, word, html("small", {}, " missing"))));
}

const wordsOf = (hits) => [...new Set(hits.map((hit) => hit.word))];

const gridOrNote = (grid, hits, words) =>
  grid.length * grid[0].length > MOST_CELLS ? note("The grid is too large to draw.") : drawGrid(grid, hits, words);

const sheet = (heading, ...parts) => html("article", { class: "sheet" }, html("h2", {}, heading), parts);

async function solved({ grid, words, wrap, notes }, signal) {
  const job = words.length ? { kind: "puzzle", words } : { kind: "puzzle.scan", min_length: 4 };
  const { found, missing = [] } = await solve({ ...job, grid: cellsOf(grid), wrap }, signal);
  const present = wordsOf(found);
  const summary = words.length ? `${present.length} of ${counted(present.length + missing.length, "word")} found` : `${counted(present.length, "word")} of the lexicon found`;
  return sheet(summary, gridOrNote(grid, found, present), wordList(present, found, missing), notes.map(note));
}

async function drawSolved({ puzzle, wrap }, { signal }) {
  const puzzles = await remembered(["puzzles", puzzle], signal, () => post("puzzles/read", puzzle, signal));
  const sheets = await Promise.all(puzzles.map((one) => solved({ ...one, wrap: one.wrap || Boolean(wrap) }, signal)));
  const isWrapped = !wrap && puzzles.some((one) => one.wrap);
  return [
    html("div", { class: "sheets" }, sheets),
    isWrapped && note("Words may wrap at the edges, since the puzzle itself says WRAP."),
    opened.get(puzzle)?.map(note),
    html("div", { class: "row actions" }, button("Print", () => print())),
  ];
}

async function drawMade(state, { section, signal }) {
  const { words, notes } = await readWords(state.words, signal);
  const [sides, title] = [state.size?.trim().split(/\s*[x×]\s*/i).map(whole), state.title?.trim() || "Word search"];
  const size = sides?.length === 2 ? sides : sides?.[0] || undefined;
  const job = { kind: "puzzle.generate", words, size, level: state.level, shape: state.shape, message: state.message, seed: whole(state.seed) };
  const { grid, found, message } = await solve(job, signal);
  const hidden = wordsOf(found).sort(new Intl.Collator().compare);
  const savePdf = () => saveResult({ ...job, meta: { title } }, title, "pdf", bookOf(state, title));
  return [
    html(
      "div",
      { class: "sheets" },
      sheet(title, gridOrNote(grid, [], hidden), wordList(hidden, []), message && note("The first letters left over spell a message.")),
      sheet("Answer key", gridOrNote(grid, found, hidden), wordList(hidden, found), message && note(message)),
    ),
    [...(opened.get(state.words) ?? []), ...notes].map(note),
    html(
      "div",
      { class: "row actions" },
      button("Another layout", () => step({ seed: (Number(state.seed) || 0) + 1 })),
      button("Download PDF", () => act(section, "Making the PDF…", savePdf)),
      button("Print", () => print()),
    ),
  ];
}

export function draw(state, page) {
  const isMaking = page.shown === "make";
  if ((isMaking ? state.words : state.puzzle)?.trim()) return isMaking ? drawMade(state, page) : drawSolved(state, page);
  return invitation("The grid will stand here.", "Make a woodland puzzle", link("search", { ...state, show: "make", ...EXAMPLE }));
}
