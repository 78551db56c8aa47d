// A word-search grid, with its hits ringed.

import { svg } from "./dom.js";

const STEPS = { E: [0, 1], SE: [1, 1], S: [1, 0], SW: [1, -1], W: [0, -1], NW: [-1, -1], N: [-1, 0], NE: [-1, 1] };
const RING = 0.78;
const BASELINE = 0.19;
const COLOURS = 6;

const segmenter = new Intl.Segmenter();

/** Each row as its cells, which are characters as a reader sees them. Rows are spaced where cells would fuse. */
export function cellsOf(grid) {
  const rows = grid.map((row) => Array.from(segmenter.segment(row), ({ segment }) => segment));
  const isSpaced = rows.every((row) => row.length > 1 && row.every((cell, col) => col % 2 === 0 || cell === " "));
  return isSpaced ? rows.map((row) => row.filter((_, col) => col % 2 === 0)) : rows;
}

export const colourOf = (index) => `colour-${index % COLOURS}`;

/** The straight stretches of a hit, as a first cell and a number of further steps: one, unless it wraps. */
function stretches({ start, end, direction }, rows, cols) {
  const [down, right] = STEPS[direction];
  const found = [{ row: start[0], col: start[1], steps: 0 }];
  for (let [row, col] = start; row !== end[0] || col !== end[1]; ) {
    const isInside = row + down >= 0 && row + down < rows && col + right >= 0 && col + right < cols;
    [row, col] = [(row + down + rows) % rows, (col + right + cols) % cols];
    if (isInside) found.at(-1).steps += 1;
    else found.push({ row, col, steps: 0 });
  }
  return found;
}

function rings(hit, rows, cols, colour) {
  const [down, right] = STEPS[hit.direction];
  return stretches(hit, rows, cols).map(({ row, col, steps }) =>
    svg("rect", {
      class: `ring ${colour}`,
      x: -RING / 2,
      y: -RING / 2,
      width: steps * Math.hypot(down, right) + RING,
      height: RING,
      rx: RING / 2,
      transform: `translate(${col} ${row}) rotate(${(Math.atan2(down, right) * 180) / Math.PI})`,
    }),
  );
}

export function drawGrid(grid, hits, words) {
  const cells = cellsOf(grid);
  const [rows, cols] = [cells.length, cells[0].length];
  const picture = svg(
    "svg",
    { class: "grid", viewBox: `-0.6 -0.6 ${cols + 0.2} ${rows + 0.2}`, role: "img", "aria-label": `Grid: ${grid.join(", ")}` },
    hits.map((hit) => rings(hit, rows, cols, colourOf(words.indexOf(hit.word)))),
    cells.map((row, y) => row.map((cell, x) => svg("text", { x, y: y + BASELINE }, cell))),
  );
  picture.style.setProperty("--cols", cols);
  return picture;
}
