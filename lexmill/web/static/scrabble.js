// The Scrabble view, which has four answers: a rack's words, a study list, the moves on a board and a game's review.

import { Board } from "./board.js";
import * as moves from "./moves.js";
import * as review from "./review.js";
import { drawStudyList, drawWords } from "./words.js";

let board;

export const shown = ({ show }) => (["moves", "study", "review"].includes(show) ? show : "words");

export function setUp(section) {
  board = new Board(section.querySelector("#board-panel"), moves.fromBoard);
  moves.setUp(section);
  review.setUp(section);
}

export function drawAtOnce(state, page) {
  ({ moves: moves.drawBoard, review: review.drawBoard })[page.shown]?.(state, page, board);
}

export function draw(state, page) {
  return { words: drawWords, study: drawStudyList, moves: moves.draw, review: review.draw }[page.shown](state, page, board);
}
