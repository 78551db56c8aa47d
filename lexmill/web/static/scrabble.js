import { current, go, link, onSubmit, remember } from "./address.js";
import { solve } from "./api.js";
import { Board } from "./board.js";
import { counted, html, invitation, note, show, showError } from "./dom.js";

const MOST_WORDS = 2000;
const MOST_MOVES = 20;
const TYPING_PAUSE_MS = 250;

const panel = document.querySelector("#board-panel");
const moveList = document.querySelector("#moves");
let board, tileSets, searching, pause;

export function setUp(section, choices) {
  tileSets = choices.tiles;
  board = new Board(panel, () => {
    remember({ board: board.text, chosen: null });
    searching?.abort();
    clearTimeout(pause);
    pause = setTimeout(() => findMoves(current().state), TYPING_PAUSE_MS);
  });
  const form = section.querySelector("form");
  form.querySelector("[value=moves]").formNoValidate = true; // the board can be set up before there is a rack
  onSubmit(form, (fields) => go("scrabble", { ...fields, board: current().state.board }));
  form.elements.letters.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || panel.hidden) return;
    event.preventDefault();
    form.requestSubmit(form.querySelector("[value=moves]"));
  });
  panel.querySelector("#board-play").addEventListener("click", () => board.change(board.preview));
  panel.querySelector("#board-clear").addEventListener("click", () => board.change(board.squares.map((_, square) => [square, "."])));
}

async function findMoves({ letters, tiles, lexicon, chosen }) {
  searching?.abort();
  const { signal } = (searching = new AbortController());
  if (!letters) return show(moveList, note("Give your tiles to see their moves."));
  try {
    const cgp = `${board.text} ${letters.replace(/[\s/]/g, "")}/ 0/0 0`;
    const { count, moves } = await solve({ kind: "scrabble.moves", cgp, tiles, lexicon, limit: MOST_MOVES }, signal);
    const buttons = moves.map(({ at, word, score, leave }, index) =>
      html(
        "button",
        { class: "choice move", onclick: () => choose(index) },
        html("span", { class: "note" }, at), " ", html("strong", {}, word), " ",
        html("span", { class: "note" }, leave && `keeps ${leave}`), " ", html("strong", {}, score),
      ),
    );
    function choose(index) {
      board.showMove(moves[index]);
      buttons.forEach((button, other) => (button.ariaPressed = other === index));
      remember({ chosen: index });
    }
    show(moveList, html("h3", {}, count > MOST_MOVES ? `The best of ${counted(count, "move")}` : counted(count, "move")), html("div", { class: "scroll" }, buttons));
    choose(moves[Number(chosen)] ? Number(chosen) : 0);
  } catch (error) {
    if (!signal.aborted) showError(moveList, error);
  }
}

function scoredWord({ word, score, blanks }) {
  const unplaced = [...blanks];
  const letters = [...word].reverse().map((letter) => {
    const isBlank = unplaced.includes(letter) && unplaced.splice(unplaced.indexOf(letter), 1);
    return isBlank ? html("mark", { title: "blank" }, letter) : letter;
  });
  return html("li", {}, html("span", {}, letters.reverse()), " ", html("small", {}, score));
}

export async function draw(state, answer, signal) {
  const { letters, tiles, lexicon } = state;
  const isOnBoard = state.show === "moves";
  [panel.hidden, moveList.hidden, answer.hidden] = [!isOnBoard, !isOnBoard, isOnBoard];
  signal.addEventListener("abort", () => (searching?.abort(), clearTimeout(pause)));
  if (isOnBoard) {
    board.load(state.board ?? "", Object.hasOwn(tileSets, tiles) ? tileSets[tiles] : tileSets.english);
    return findMoves(state);
  }
  if (!letters) return show(answer, invitation("The words will stand here.", "Try retain?", link("scrabble", { letters: "retain?" })));

  const result = await solve({ kind: "scrabble", letters, tiles, lexicon, limit: MOST_WORDS }, signal);
  const groups = [...Map.groupBy(result.words, ({ word }) => word.length)].sort(([one], [other]) => other - one);
  show(
    answer,
    html("h2", {}, `${result.letters} makes ${counted(result.count, "word")}`),
    result.count > MOST_WORDS && note(`The best ${counted(MOST_WORDS, "word")} are shown.`),
    groups.map(([length, words]) => [html("h3", {}, counted(length, "letter")), html("ul", { class: "scored" }, words.map(scoredWord))]),
  );
}
