// The best moves on a board that the user types.

import { solve } from "./api.js";
import { laidBy, squaresOf, textOf } from "./board.js";
import { choice, counted, html, note, placeIn } from "./dom.js";
import { sentence } from "./notices.js";
import { choose, current, edit, step } from "./state.js";

const MOST_MOVES = 20;
const RACK_TILES = 7;
const ITERATIONS = 300;

const [playButton, undoButton] = ["#board-play", "#board-undo"].map((id) => document.querySelector(id));
const undoable = [];
let playChosen;

function setBoard(change, squares, more) {
  const { board, letters } = current().state;
  const text = squares.some((tile) => tile !== ".") ? textOf(squares) : undefined;
  if (text !== board) undoable.push({ board, ...(more && "letters" in more && { letters }) });
  change({ board: text, chosen: null, ...more });
}

export const fromBoard = {
  // While tiles are being erased, a suggestion that was sent away stays away.
  change: (squares, isErasing) => setBoard(edit, squares, isErasing && current().state.chosen === "none" && { chosen: "none" }),
  dismiss: () => choose({ chosen: "none" }),
  undo: () => undoable.length && step({ ...undoable.pop(), chosen: null }),
};

export function setUp(section) {
  playButton.addEventListener("click", () => playChosen?.());
  undoButton.addEventListener("click", fromBoard.undo);
  section.querySelector("#board-clear").addEventListener("click", () => setBoard(step, squaresOf()));
}

const tileSetOf = ({ tiles = "english" }, { choices }) => (choices && Object.hasOwn(choices.tiles, tiles) ? choices.tiles[tiles] : undefined);

/** Without a suggestion, which may be for another rack by now. The buttons stay in the order of Tab. */
export function drawBoard(state, page, board) {
  board.draw(squaresOf(state.board), tileSetOf(state, page));
  playChosen = null;
  playButton.setAttribute("aria-disabled", true);
  undoButton.setAttribute("aria-disabled", !undoable.length);
}

const signed = (value) => (value > 0 ? `+${value}` : String(value));

/** As the command does: by equity where that can be worked out, and with an empty bag by playing the game out. */
async function judged(state, page, squares) {
  const [rack, tiles] = [state.letters.replace(/[\s/,]/g, ""), tileSetOf(state, page)];
  const position = { cgp: `${textOf(squares)} ${rack}/ 0/0 0`, tiles: state.tiles, lexicon: state.lexicon };
  const ask = (job) => solve({ ...position, ...job }, page.signal);
  async function ranked(rank, remark) {
    const { count, moves } = await ask({ kind: "scrabble.moves", rank, limit: MOST_MOVES, use_all: Boolean(state.use_all) });
    const heading = count > MOST_MOVES ? `The best of ${counted(count, "move")}` : counted(count, "move");
    return { heading, moves, remark, worth: rank === "equity" && ["equity", (move) => move.equity.toFixed(1)] };
  }
  if (state.rank === "score") return ranked("score");
  const unseen = (tiles?.count ?? Infinity) - squares.filter((tile) => tile !== ".").length - rack.length;
  try {
    if (unseen > 0 && unseen <= RACK_TILES && !state.use_all) {
      const { value, exact, line } = await ask({ kind: "scrabble.endgame" });
      const remark = `The bag is empty. The players take these turns, ${exact ? "with best play" : "as far as could be searched"}.`;
      return { heading: `Endgame: ${signed(value)} for you`, moves: line, remark, isLine: true };
    }
    if (tiles && !tiles.has_leaves) return await ranked("score", "These are ranked by score, since this tile set has no values for the tiles that you keep.");
    if (state.rank !== "simulate" || state.use_all) return await ranked("equity", "Equity is the score, plus what the tiles that you keep are worth.");
    const { moves } = await ask({ kind: "scrabble.simulate", iterations: ITERATIONS });
    return { heading: "The best moves, played on", moves, remark: `Each was played on ${ITERATIONS} times, with random racks.`, worth: ["gains", (move) => move.mean.toFixed(1)] };
  } catch (error) {
    if (!/but the \w+ set has only/.test(error.message)) throw error;
    return ranked("score", sentence(`these are ranked by score, since ${error.message.replace(/^\w+: /, "")}`));
  }
}

export async function draw(state, page, board) {
  if (!state.letters?.trim()) return note("Give your tiles to see their moves.");
  const squares = squaresOf(state.board);
  const { heading, moves, remark, worth, isLine } = await judged(state, page, squares);
  const place = state.chosen === "none" ? -1 : placeIn(moves, state.chosen);
  const suggested = laidBy(squares, ...(isLine ? moves.slice(0, place + 1) : [moves[place]]));
  board.draw(squares, tileSetOf(state, page), { suggested });
  if (suggested.size && !(isLine && place)) {
    playChosen = () => setBoard(step, squares.map((tile, square) => suggested.get(square) ?? tile), { letters: moves[place].leave });
    playButton.setAttribute("aria-disabled", false);
  }
  const faint = (text) => html("span", { class: "note" }, text);
  const buttons = moves.map((move, index) =>
    choice(index, place, () => choose({ chosen: index }), "move", [
      [faint(move.at ?? ""), " ", html("strong", {}, move.at ? move.word : move.word ? `Exchange ${move.word}` : "Pass"), " ", html("strong", {}, move.score), " "],
      html("small", { class: "note" }, [isLine && (index % 2 ? "opponent" : "you"), move.leave && `keeps ${move.leave}`, worth && `${worth[0]} ${worth[1](move)}`].filter(Boolean).join(" · ")),
    ]),
  );
  return [html("h3", {}, heading), html("div", { class: "scroll" }, buttons), remark && note(remark)];
}
