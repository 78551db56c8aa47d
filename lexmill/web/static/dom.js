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

/** Call `take` with a file that is dropped on the zone, or chosen with the file input inside it. */
export function acceptFiles(zone, take) {
  const input = zone.querySelector("input[type=file]");
  input.addEventListener("change", () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
}

export function showError(container, error) {
  container.hidden = false;
  show(container, html("p", { class: "error", role: "alert" }, error.message[0].toUpperCase() + error.message.slice(1)));
}
