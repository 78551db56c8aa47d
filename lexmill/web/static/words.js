// Lists of Scrabble words: those of a rack, and those to study.

import { saveResult, solve } from "./api.js";
import { button, counted, html, invitation, note, number, table, whole } from "./dom.js";
import { act } from "./notices.js";
import { link, step } from "./state.js";

const MOST_WORDS = 20_000;
const MOST_OF_A_LENGTH = 150;
const MOST_ROWS = 1000;

function filtersOf({ tiles, lexicon, starts_with, ends_with, contains, pattern }) {
  return { tiles, lexicon, starts_with, ends_with, contains, pattern };
}

function scoredWord({ word, score, blanks }) {
  const unplaced = [...blanks];
  const letters = [...word].reverse().map((letter) => {
    const isBlank = unplaced.includes(letter) && unplaced.splice(unplaced.indexOf(letter), 1);
    return isBlank ? html("mark", { title: "blank" }, letter) : letter;
  });
  return html("li", {}, html("span", {}, letters.reverse()), " ", html("small", {}, score));
}

export async function drawWords(state, { signal }) {
  if (!state.letters?.trim()) return invitation("The words will stand here.", "Try retain?", link("scrabble", { ...state, letters: "retain?" }));
  const lengths = { min_length: whole(state.min_length), max_length: whole(state.max_length) };
  const job = { kind: "scrabble", letters: state.letters, ...filtersOf(state), ...lengths, use_all: Boolean(state.use_all), limit: MOST_WORDS };
  const { letters, count, words } = await solve(job, signal);
  const groups = [...Map.groupBy(words, ({ word }) => word.length)].sort(([one], [other]) => other - one);
  const most = groups.length > 1 ? MOST_OF_A_LENGTH : MOST_WORDS;
  const onlyOf = (length) => button(`All the words of ${counted(length, "letter")}`, () => step({ min_length: length, max_length: length }));
  return [
    html("h2", {}, `${letters} makes ${counted(count, "word")}`),
    count > MOST_WORDS && note(`These are among the ${number(MOST_WORDS)} that score most. The filters reach the rest.`),
    groups.map(([length, words]) => [
      html("h3", {}, counted(length, "letter")),
      html("ul", { class: "scored" }, words.slice(0, most).map(scoredWord)),
      words.length > most && html("div", { class: "row actions" }, onlyOf(length)),
    ]),
  ];
}

const unbroken = (text) => html("span", { class: "unbroken" }, text);

const hooked = ({ word, front_hooks, back_hooks }) =>
  html("span", { class: "hooked" }, html("small", {}, front_hooks), " ", html("strong", {}, word), " ", html("small", {}, back_hooks));

export async function drawStudyList(state, { section, signal }) {
  const length = state.length === "any" ? undefined : (whole(state.length) ?? 7);
  const job = { kind: "lexicon.search", ...filtersOf(state), min_length: length, max_length: length, order: "probability", limit: whole(state.how_many) ?? 100 };
  const { count, words } = await solve(job, signal);
  const sets = [...Map.groupBy(words.slice(0, MOST_ROWS), (word) => word.alphagram)];
  const answers = (anagrams) =>
    state.quiz ? html("details", {}, html("summary", {}, counted(anagrams.length, "word")), anagrams.map(hooked)) : anagrams.map(hooked);
  return [
    html("h2", {}, words.length < count ? `The likeliest ${number(words.length)} of ${counted(count, "word")}` : counted(count, "word")),
    count > 0 && [
      html("div", { class: "row" }, button("Download CSV", () => act(section, "Making the file…", () => saveResult(job, "study-list", "csv")))),
      note(`Beside each word are the letters that make another before or after it. Draws are the ways to draw its tiles.${words.length > MOST_ROWS ? ` The first ${number(MOST_ROWS)} are shown, and the file has them all.` : ""}`),
      table(["Tiles", "Words", "Draws"], sets.map(([alphagram, anagrams]) => [unbroken(alphagram.toUpperCase()), answers(anagrams), unbroken(number(anagrams[0].draws))])),
    ],
  ];
}
