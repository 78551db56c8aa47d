// Files of jobs: sending one, following it, and this browser's recent ones.

import { address, isFinished, json, post, request, save, unlessAway } from "./api.js";
import { button, counted, html, invitation, note, number, table } from "./dom.js";
import { acceptFiles, bookOf, requireContent, stemOf } from "./forms.js";
import { act, reworded, sentence } from "./notices.js";
import { link, stateOf, step, store, stored } from "./state.js";
import { token } from "./token.js";

const MOST_FAILURES = 100;
const MOST_RECENT = 20;
const LONGEST_RESULT = 20_000;
const WHOLE_ID = /^\w{16}(\.\d+)?$/;
const DOWNLOADS = { xlsx: "Excel", csv: "CSV", jsonl: "JSON Lines", pdf: "PDF book", html: "Pages to print" };

const recent = () => stored(localStorage, "batches") ?? [];
const keepRecent = (batches) => store(localStorage, "batches", batches.slice(0, MOST_RECENT));
const forget = (id) => keepRecent(recent().filter((batch) => batch.id !== id));
const linkTo = (id, text) => html("a", { href: link("batches", { ...stateOf("batches"), id }) }, text);

export const shown = () => "batch";

export function setUp(section) {
  async function send(file) {
    requireContent(file);
    const { kind, lexicon, encoding } = stateOf("batches");
    const { batch } = await post(address("batches", { kind, lexicon, encoding, name: file.name }), file);
    keepRecent([{ id: batch, name: file.name, sent: Date.now() }, ...recent()]);
    step({ id: batch }, "batches");
  }
  acceptFiles(section.querySelector("#upload"), (file) => act(section, `Sending ${file.name}…`, () => send(file)));
}

function recentList() {
  const rows = recent().map(({ id, name, sent }) => [linkTo(id, name), new Date(sent).toLocaleString()]);
  return rows.length > 0 && [html("h3", {}, "Recent batches from this browser"), table(["File", "Sent"], rows)];
}

function download(path, format, name, state, section) {
  const isBook = format === "pdf" || format === "html";
  const stem = stemOf(name).slice(0, 150) + (isBook ? "" : "-results");
  const href = address(`${path}/results`, { format, name: stem, ...(isBook && bookOf(state, state.title)) });
  // A plain link streams to disk, but can neither carry a token nor say why a book cannot be made.
  function onclick(event) {
    if (!token() && !isBook) return;
    event.preventDefault();
    act(section, "Making the file…", () => save(href, `${stem}.${format}`));
  }
  return html("a", { class: "button", href, download: `${stem}.${format}`, "data-key": format, onclick }, DOWNLOADS[format]);
}

async function firstFailures(path, signal) {
  const response = await request(`${path}/results?status=failed`, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let lines = [""];
  while (lines.length <= MOST_FAILURES) {
    const { value, done } = await unlessAway(reader.read());
    if (done) break;
    lines = [...lines.slice(0, -1), ...(lines.at(-1) + value).split("\n")];
  }
  await reader.cancel();
  return lines.slice(0, -1).slice(0, MOST_FAILURES).map((line) => JSON.parse(line));
}

/** A row's cells with their names; or its text, if it never became a job. */
function cellsOf(input) {
  try {
    const { kind, meta, ...fields } = JSON.parse(input);
    const text = (value) => (Array.isArray(value) ? value.map(text).join(", ") : typeof value === "object" ? JSON.stringify(value) : String(value));
    return Object.entries({ ...fields, ...meta }).map(([name, value]) => html("span", { class: "cell" }, html("small", {}, name), " ", text(value), " "));
  } catch {
    return input ?? "";
  }
}

const placeOf = ({ sheet, line }) => (sheet ? `${sheet}, row ${number(line)}` : `Line ${number(line)}`);

function failureTable(failures, count) {
  const rows = failures.map(({ job, error }) => [linkTo(job, placeOf(error)), cellsOf(error.input), sentence(reworded(error.message))]);
  return [
    html("h3", {}, count > failures.length ? `The first ${failures.length} failures` : counted(count, "failure")),
    table(["Where", "What it holds", "What went wrong"], rows),
  ];
}

async function drawBatch(id, state, { section, signal, show }) {
  const path = `batches/${encodeURIComponent(id)}`;
  const name = recent().find((batch) => batch.id === id)?.name;
  const summary = (batch) => {
    const counts = ["done", "failed", "cancelled"].filter((status) => batch[status] || status === "done").map((status) => `${number(batch[status])} ${status}`);
    return [
      html("h2", {}, name ?? `Batch ${id}`),
      html("progress", { "aria-label": "Progress", max: batch.total || 1, value: batch.done + batch.failed }),
      html("p", { class: "counts" }, batch.total || !isFinished(batch) ? `${counted(batch.total, "job")}: ${counts.join(", ")}` : "The file is empty: it holds no jobs."),
      batch.notes.map((text) => note(reworded(text))),
    ];
  };
  const cancel = button("Cancel", () => act(section, "Cancelling…", () => request(`${path}/cancel`, { method: "POST" })));
  let batch = await json(path, { signal }).catch((error) => {
    if (error.status === 404) forget(id);
    throw error;
  });
  while (!isFinished(batch)) {
    const { workers } = await json("healthz", { signal });
    show(summary(batch), note(workers ? "Solving…" : "No worker is running. The jobs will wait for one."), cancel);
    batch = await json(`${path}?wait=0.5`, { signal });
  }
  return [
    summary(batch),
    note(`Batch ${id}, kept until ${new Date(batch.expires_at).toLocaleString()}.`),
    batch.total > 0 && html("div", { class: "row" }, Object.keys(DOWNLOADS).map((format) => download(path, format, name ?? id, state, section))),
    batch.failed > 0 && failureTable(await firstFailures(path, signal), batch.failed),
    recentList(),
  ];
}

async function drawJob(id, { signal, show }) {
  for (let wait = 0; ; wait = 10) {
    const line = await json(`jobs/${encodeURIComponent(id)}?wait=${wait}`, { signal });
    const text = JSON.stringify(line, null, 2);
    const nodes = [
      html("h2", {}, `Job ${id} is ${line.status}`),
      line.error && html("p", { class: "error" }, `${placeOf(line.error)}: ${reworded(line.error.message)}`),
      html("pre", { tabindex: 0 }, text.length > LONGEST_RESULT ? `${text.slice(0, LONGEST_RESULT)}…` : text),
      linkTo(id.split(".")[0], "Its batch"),
    ];
    if (isFinished(line)) return nodes;
    show(nodes);
  }
}

export function draw(state, page) {
  const id = state.id?.trim();
  if (!id || (page.isDraft && !WHOLE_ID.test(id))) {
    return [invitation("A table needs a header row, such as start and end for ladders, letters for Scrabble, or Theme and Words for a book."), recentList()];
  }
  return id.includes(".") ? drawJob(id, page) : drawBatch(id, state, page);
}
