// Building the page. Text only ever goes in as text nodes, so nothing that a user types becomes markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) node.append(child);
  }
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function show(container, ...children) {
  container.replaceChildren();
  fill(container, {}, children);
}

export const number = (value) => value.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const note = (text) => html("p", { class: "note" }, text);

export const invitation = (text, example, href) =>
  html("div", { class: "invitation" }, html("p", {}, text), href && html("a", { href }, example));

export const table = (names, rows) =>
  html(
    "table",
    {},
    html("tr", {}, names.map((name) => html("th", {}, name))),
    rows.map((cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)))),
  );

/** A button in an answer. Its key lets it keep the focus when the answer is drawn anew. */
export const button = (text, onclick, more = {}) => html("button", { type: "button", "data-key": text, onclick, ...more }, text);

function chooseNeighbour(event) {
  const neighbour = { ArrowUp: event.target.previousSibling, ArrowDown: event.target.nextSibling }[event.key];
  if (!neighbour) return;
  event.preventDefault();
  neighbour.focus();
  neighbour.click();
}

/** One of a list, in which `place` is chosen. The list is one stop for Tab, and the arrow keys reach the rest. */
export const choice = (index, place, onclick, className, ...children) =>
  html(
    "button",
    { class: `choice ${className}`, "data-key": index, "aria-pressed": String(index === place), tabindex: index === Math.max(place, 0) ? 0 : -1, onclick, onkeydown: chooseNeighbour },
    children,
  );

/** The place in a list that a state names, or else the first. */
export const placeIn = (list, text) => (Object.hasOwn(list, text) && text !== "length" ? Number(text) : 0);

/** What is no whole number stays text, for the server to refuse. */
export const whole = (text) => (/^\s*\d+\s*$/.test(text ?? "") ? Number(text) : text);
