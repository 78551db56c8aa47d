// A Scrabble board to type on. Upper case is a tile, lower case a blank, and "." an empty square.

import { html, show } from "./dom.js";

const SIZE = 15;
const COLUMNS = "ABCDEFGHIJKLMNO";
const PREMIUMS = { d: ["2L", "double-letter"], t: ["3L", "triple-letter"], D: ["2W", "double-word"], T: ["3W", "triple-word"] };
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Board {
  squares = Array(SIZE * SIZE).fill(".");
  preview = new Map();

  constructor(panel, onChange) {
    this.onChange = onChange;
    this.isDown = toggle(panel.querySelector("#board-direction"));
    this.isBlank = toggle(panel.querySelector("#board-blank"));
    this.inputs = this.squares.map((_, square) =>
      html("input", {
        "aria-label": `${COLUMNS[square % SIZE]}${Math.floor(square / SIZE) + 1}`,
        autocomplete: "off",
        spellcheck: "false",
        tabindex: square === 112 ? 0 : -1, // one stop for Tab; the arrow keys reach the rest
        onfocus: () => this.#enter(square),
        onkeydown: (event) => this.#press(event, square),
        oninput: (event) => this.#type(event.data ?? "", square),
      }),
    );
    const label = (text) => html("span", { "aria-hidden": "true" }, text);
    const rows = [...COLUMNS].map((_, row) => [label(row + 1), this.inputs.slice(row * SIZE, (row + 1) * SIZE)]);
    show(panel.querySelector("#board"), label(""), [...COLUMNS].map(label), rows);
  }

  /** The rows as CGP writes them. */
  get text() {
    return this.squares.join("").match(/.{15}/gu).join("/").replace(/\.+/g, (run) => run.length);
  }

  load(text, tiles) {
    const squares = [...text.replace(/\d{1,2}/g, (run) => ".".repeat(run)).replaceAll("/", "")];
    this.squares = this.squares.map((_, square) => (squares.length === SIZE * SIZE ? squares[square] : "."));
    this.tiles = tiles;
    this.showMove(null);
  }

  showMove(move) {
    this.preview = new Map();
    if (move) {
      const first = (move.at.match(/\d+/)[0] - 1) * SIZE + COLUMNS.indexOf(move.at.match(/[A-O]/)[0]);
      [...move.word].forEach((tile, place) => {
        const square = first + place * (/^\d/.test(move.at) ? 1 : SIZE);
        if (this.squares[square] === ".") this.preview.set(square, tile);
      });
    }
    const premiums = this.tiles.premiums.join("");
    this.inputs.forEach((input, square) => {
      const tile = this.preview.get(square) ?? this.squares[square];
      const [text, premium] = PREMIUMS[premiums[square]] ?? ["", ""];
      input.value = tile === "." ? "" : tile;
      input.placeholder = square === 112 ? "★" : text;
      input.className = tile === "." ? premium : this.preview.has(square) ? "new" : "old";
      input.classList.toggle("blank", tile !== tile.toUpperCase());
    });
  }

  change(tiles) {
    for (const [square, tile] of tiles) this.squares[square] = tile;
    this.showMove(null);
    this.onChange();
  }

  #enter(square) {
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
    if (event.key in MOVES) this.#step(square, MOVES[event.key]);
    else if (event.key === "Enter") this.isDown.flip();
    else if (event.key === "Backspace" && this.squares[square] === ".") {
      this.change([[this.#step(square, this.isDown.on ? MOVES.ArrowUp : MOVES.ArrowLeft), "."]]);
    } else return;
    event.preventDefault();
  }

  #type(text, square) {
    if (!text) return this.change([[square, "."]]);
    for (const typed of text.toLowerCase().normalize()) {
      const letter = typed in this.tiles.values ? typed : typed.normalize("NFD")[0];
      if (typed === "?") this.isBlank.flip();
      if (typed === " " || letter in this.tiles.values) {
        this.squares[square] = typed === " " ? "." : this.isBlank.on ? letter : letter.toUpperCase();
        if (this.isBlank.on) this.isBlank.flip();
        square = this.#step(square, this.isDown.on ? MOVES.ArrowDown : MOVES.ArrowRight);
      }
    }
    this.change([]);
  }
}

function toggle(button) {
  const state = {
    on: false,
    flip() {
      button.ariaPressed = state.on = !state.on;
    },
  };
  button.addEventListener("click", () => {
    state.flip();
    button.closest("#board-panel").querySelector("input[tabindex='0']").focus();
  });
  return state;
}
