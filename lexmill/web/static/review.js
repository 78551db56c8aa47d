// A recorded game, turn by turn. The state holds the file's bytes, one to a character.

import { address, post, remembered, requireWorker } from "./api.js";
import { laidBy, squaresOf, textOf } from "./board.js";
import { button, choice, counted, html, invitation, note, placeIn, table } from "./dom.js";
import { acceptFiles, requireContent } from "./forms.js";
import { act, sentence } from "./notices.js";
import { choose, step } from "./state.js";

const LARGEST_GAME = 1 << 20;
const MISTAKE = 5;

export function setUp(section) {
  async function open(file) {
    requireContent(file);
    if (file.size > LARGEST_GAME) throw new Error(`the file ${file.name} is far too large to be one game`);
    const game = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
    step({ show: "review", game, file: file.name, chosen: null, best: null }, "scrabble");
  }
  acceptFiles(section.querySelector("#game-file"), (file) => act(section, `Reading ${file.name}…`, () => open(file)));
}

export const drawBoard = (_, { choices }, board) => board.draw(squaresOf(), choices?.tiles.english, { isFixed: true });

function moveIn(text) {
  const [, at, word] = text?.match(/^(\d+[A-O]|[A-O]\d+) (\S+)/) ?? [];
  return { at, word };
}

const lossOf = (turn) => (turn.judged_by ? turn.equity_lost : turn.points_lost);

function remarksOn(turn) {
  const [best, loss] = [turn.best_play ?? turn.best, lossOf(turn)];
  const measure = turn.judged_by === "equity" ? "of equity" : "points";
  return [
    turn.withdrawn && "The play was withdrawn.",
    !turn.rack_known && "The record does not give the whole rack, so this turn is not judged.",
    best && (loss > 0 ? `The best play was ${best}, by ${loss.toFixed(1)} ${measure}.` : loss === null ? `The best play was ${best}.` : "Nothing was better."),
    turn.bingos_missed.length && `Bingos missed: ${turn.bingos_missed.join(", ")}.`,
    turn.not_in_lexicon.length && `Not in the lexicon: ${turn.not_in_lexicon.join(", ")}.`,
    turn.note && sentence(turn.note),
  ].filter(Boolean);
}

export async function draw(state, { signal, choices }, board) {
  const { game, file, lexicon, encoding } = state;
  if (!game) return invitation("Open a GCG file to step through its game.");
  const path = address("games/review", { name: file, tiles: state.tiles, lexicon, encoding });
  const { tiles, turns, positions, players, notes } = await remembered([path, game], signal, async () => {
    await requireWorker(signal);
    return post(path, Uint8Array.from(game, (character) => character.charCodeAt(0)), signal);
  });
  const place = placeIn(turns, state.chosen);
  const [turn, squares] = [turns[place], [...positions[place].board.join("")]];
  const best = turn.best_play ?? turn.best;
  board.draw(squares, choices.tiles[tiles], { suggested: laidBy(squares, moveIn(state.best && best ? best : turn.played)), isFixed: true });

  const goTo = (index) => turns[index] && choose({ chosen: index, best: null });
  const stepper = (text, index) => button(text, () => goTo(index), { "aria-disabled": String(!turns[index]) });
  const explore = () => step({ show: "moves", board: textOf(squares), letters: turn.rack, tiles: tiles === "english" ? null : tiles, chosen: null });
  const buttons = turns.map((one, index) =>
    choice(index, place, () => goTo(index), lossOf(one) >= MISTAKE ? "move mistake" : "move", [
      [html("span", { class: "note" }, one.turn), " ", html("strong", {}, one.played), " ", html("strong", {}, one.score), " "],
      html("small", { class: "note" }, one.player, lossOf(one) > 0 && ` · lost ${lossOf(one).toFixed(1)}`),
    ]),
  );
  return [
    html("h3", {}, `${file ?? "The game"}, turn ${turn.turn} of ${turns.length}`),
    html(
      "div",
      { class: "row" },
      stepper("Previous", place - 1),
      stepper("Next", place + 1),
      best && button("Show the best play", () => choose({ best: !state.best && "on" }), { "aria-pressed": String(Boolean(state.best)) }),
      button("Explore", explore),
    ),
    html("p", { class: "verdict" }, html("strong", {}, `${turn.player}${turn.rack ? ` has ${turn.rack}` : ""}, at ${positions[place].scores.join(" to ")}.`), " ", remarksOn(turn).join(" ")),
    html("div", { class: "scroll" }, buttons),
    table(["Player", "Equity lost", "Mistakes"], players.map((player) => [player.player, `${player.equity_lost.toFixed(1)} in ${counted(player.judged_turns, "turn")}`, player.mistakes])),
    notes.map(note),
  ];
}
