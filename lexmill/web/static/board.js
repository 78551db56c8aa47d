// A Scrabble board to type on. Its squares are an array: upper case is a tile, lower case a blank, and "." empty.
// It holds only the cursor. The tiles are in the view's state, and come back through `draw`.

import { html, show } from "./dom.js";

const SIZE = 15;
const CENTRE = 112;
const COLUMNS = "ABCDEFGHIJKLMNO";
const PREMIUMS = { d: ["2L", "double-letter"], t: ["3L", "triple-letter"], D: ["2W", "double-word"], T: ["3W", "triple-word"] };
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** The rows as CGP writes them, and back. */
export const textOf = (squares) => squares.join("").match(/.{15}/gu).join("/").replace(/\.+/g, (run) => run.length);

export function squaresOf(text = "") {
  const squares = [...text.replace(/\d{1,2}/g, (run) => ".".repeat(run)).replaceAll("/", "")];
  return squares.length === SIZE * SIZE ? squares : Array(SIZE * SIZE).fill(".");
}

/** The tiles that some moves lay, by square. */
export function laidBy(squares, ...moves) {
  const laid = new Map();
  for (const { at, word } of moves.filter((move) => move?.at)) {
    const first = (at.match(/\d+/)[0] - 1) * SIZE + COLUMNS.indexOf(at.match(/[A-O]/)[0]);
    [...word].forEach((tile, place) => {
      const square = first + place * (/^\d/.test(at) ? 1 : SIZE);
      if (squares[square] === "." && !laid.has(square)) laid.set(square, tile);
    });
  }
  return laid;
}

export class Board {
  #isPastEdge = false;

  /** `on` has `change(squares, isErasing)`, `dismiss()` for the suggested move, and `undo()`. */
  constructor(panel, on) {
    Object.assign(this, { on, frame: panel.querySelector("#board-frame"), hint: panel.querySelector("#board-hint") });
    this.isDown = this.#toggle(panel.querySelector("#board-direction"));
    this.isBlank = this.#toggle(panel.querySelector("#board-blank"));
    const zoom = panel.querySelector("#board-zoom");
    zoom.addEventListener("click", () => zoom.setAttribute("aria-pressed", this.frame.classList.toggle("whole")));
    this.inputs = squaresOf().map((_, square) =>
      html("input", {
        "aria-label": `${COLUMNS[square % SIZE]}${Math.floor(square / SIZE) + 1}`,
        autocomplete: "off",
        spellcheck: "false",
        tabindex: square === CENTRE ? 0 : -1, // one stop for Tab; the arrow keys reach the rest
        onfocus: () => this.#enter(square),
        onpointerdown: () => this.#setPastEdge(false),
        onkeydown: (event) => this.#press(event, square),
        oninput: (event) => (event.inputType?.startsWith("delete") ? this.#erase(square) : this.#type(event.data ?? event.target.value, square)),
      }),
    );
    const label = (text) => html("span", { "aria-hidden": "true" }, text);
    const rows = [...COLUMNS].map((_, row) => [label(row + 1), this.inputs.slice(row * SIZE, (row + 1) * SIZE)]);
    show(panel.querySelector("#board"), label(""), [...COLUMNS].map(label), rows);
  }

  /** `tiles` is the tile set, once the server has said what it is. */
  draw(squares, tiles, { suggested = new Map(), isFixed = false } = {}) {
    Object.assign(this, { squares, tiles, suggested, isFixed });
    const premiums = tiles?.premiums.join("") ?? "";
    this.inputs.forEach((input, square) => {
      const tile = suggested.get(square) ?? squares[square];
      const [text, premium] = PREMIUMS[premiums[square]] ?? ["", ""];
      [input.value, input.readOnly] = [tile === "." ? "" : tile, isFixed];
      input.placeholder = square === CENTRE ? "★" : text;
      input.className = tile === "." ? premium : suggested.has(square) ? "new" : "old";
      input.classList.toggle("blank", tile !== tile.toUpperCase());
    });
    // On a phone the board is wider than its frame.
    if (this.frame.contains(document.activeElement)) return;
    const [first, last] = [this.inputs[Math.min(...suggested.keys())], this.inputs[Math.max(...suggested.keys())]];
    const middle = first ? (first.offsetLeft + last.offsetLeft + last.offsetWidth) / 2 : this.frame.scrollWidth / 2;
    this.frame.scrollLeft = middle - this.frame.clientWidth / 2;
  }

  #toggle(button) {
    const toggle = { on: false, flip: () => button.setAttribute("aria-pressed", (toggle.on = !toggle.on)) };
    button.addEventListener("click", () => {
      toggle.flip();
      this.inputs.find((input) => input.tabIndex === 0).focus();
    });
    return toggle;
  }

  #setPastEdge(isPast) {
    this.#isPastEdge = isPast;
    this.hint.textContent = "";
  }

  #enter(square) {
    this.#setPastEdge(false);
    this.inputs.forEach((input, other) => (input.tabIndex = other === square ? 0 : -1));
    this.inputs[square].select();
  }

  #step(square, [down, right]) {
    const [row, col] = [Math.floor(square / SIZE) + down, (square % SIZE) + right];
    const next = row >= 0 && row < SIZE && col >= 0 && col < SIZE ? row * SIZE + col : square;
    this.inputs[next].focus();
    return next;
  }

  #press(event, square) {
    if (Object.hasOwn(MOVES, event.key)) this.#step(square, MOVES[event.key]);
    else if (this.isFixed) return;
    else if (event.key === "Enter") this.isDown.flip();
    else if (event.key === "Backspace" || event.key === "Delete") this.#erase(square, event.key === "Backspace");
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.on.undo();
    else return;
    this.#setPastEdge(false);
    event.preventDefault();
  }

  /** A suggested tile only takes its move away. On an empty square, Backspace takes the tile before. */
  #erase(square, goesBack = false) {
    if (this.suggested.has(square)) return this.on.dismiss();
    if (goesBack && this.squares[square] === ".") square = this.#step(square, this.isDown.on ? MOVES.ArrowUp : MOVES.ArrowLeft);
    this.on.change(this.squares.with(square, "."), true);
  }

  #type(text, square) {
    const squares = [...this.squares];
    const isTile = (letter) => (this.tiles ? Object.hasOwn(this.tiles.values, letter) : /\p{L}/u.test(letter));
    for (const typed of text.toLowerCase().normalize()) {
      const letter = isTile(typed) ? typed : typed.normalize("NFD")[0];
      if (typed === "?") this.isBlank.flip();
      else if (this.#isPastEdge) this.hint.textContent = "That is the edge of the board.";
      else if (typed !== " " && !isTile(letter)) this.hint.textContent = `There is no tile “${typed}” in this set.`;
      else {
        const isTypedThrough = squares[square].toLowerCase() === letter;
        if (this.isBlank.on && typed !== " ") (squares[square] = letter), this.isBlank.flip();
        else if (!isTypedThrough) squares[square] = typed === " " ? "." : letter.toUpperCase();
        const next = this.#step(square, this.isDown.on ? MOVES.ArrowDown : MOVES.ArrowRight);
        this.#setPastEdge(next === square);
        square = next;
      }
    }
    this.on.change(squares, false);
  }
}
