// Talking to the server.

import { html } from "./dom.js";
import { askForToken, token } from "./token.js";

const WAIT_SECONDS = 10;
const TYPING_PAUSE_MS = 250;
const ANSWERS_KEPT = 30;
const SLOW_KINDS = ["scrabble.endgame", "scrabble.simulate"];

/** A fault that may pass by itself, so that it is worth trying again. */
const passing = (message) => Object.assign(new Error(message), { isPassing: true });

export function address(path, query) {
  return `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
}

/** Also for reading a body, which breaks off if the server goes. */
export const unlessAway = (promise) =>
  promise.catch((error) => {
    throw error instanceof TypeError ? passing("the server does not answer") : error;
  });

export async function request(path, options = {}) {
  const sent = token();
  const response = await unlessAway(fetch(path, { ...options, headers: sent ? { Authorization: `Bearer ${sent}` } : {} }));
  if (response.status === 401) return askForToken(sent).then(() => request(path, options));
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  const message = body?.error?.message ?? `the server answered ${response.status}`;
  throw response.status >= 502 ? passing(message) : Object.assign(new Error(message), { status: response.status });
}

export const json = async (path, options) => unlessAway((await request(path, options)).json());

export const post = (path, body, signal) => json(path, { method: "POST", body, signal });

export function pause(ms, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    setTimeout(resolve, ms);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

const answers = new Map();
let typedAt = -Infinity;

export const noteTyping = () => (typedAt = performance.now());

export const forgetAnswers = () => answers.clear();

/** A recent answer comes at once, so that redrawing is free. A new question waits until the typing pauses. */
export async function remembered(question, signal, ask) {
  const key = JSON.stringify(question);
  let answer = answers.get(key);
  if (!answer) {
    await pause(typedAt + TYPING_PAUSE_MS - performance.now(), signal);
    answer = await ask();
  }
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > ANSWERS_KEPT) answers.delete(answers.keys().next().value);
  signal.throwIfAborted();
  return answer;
}

export const isFinished = ({ status }) => status !== "queued" && status !== "running";

export async function requireWorker(signal) {
  if (!(await json("healthz", { signal })).workers) throw passing("no worker is running to solve this");
}

/** A slow job is cancelled if nobody waits for it any more. */
export const solve = (job, signal) =>
  remembered(job, signal, async () => {
    const isSlow = SLOW_KINDS.includes(job.kind);
    let line = await post(`jobs?keep=10m&wait=${isSlow ? 0 : 2}`, JSON.stringify(job), isSlow ? null : signal);
    try {
      while (!isFinished(line)) {
        await requireWorker(signal);
        line = await json(`jobs/${line.job}?wait=${WAIT_SECONDS}`, { signal });
      }
    } finally {
      if (!isFinished(line)) request(`batches/${line.job.split(".")[0]}/cancel`, { method: "POST" }).catch(() => {});
    }
    if (!line.result) throw new Error(line.error?.message ?? "the job was cancelled");
    return line.result;
  });

/** A list as the server's readers take it: without bullets or numbers, and with any marks between its words. */
export async function readWords(text, signal) {
  if (!text?.trim()) return { words: [], notes: [] };
  return remembered(["words", text], signal, () => post("puzzles/words", text, signal));
}

export async function save(path, name) {
  const url = URL.createObjectURL(await unlessAway((await request(path)).blob()));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** A job always gives the same result, so the file holds what the page shows. */
export async function saveResult(job, name, format, book = {}) {
  const { batch } = await post("batches?keep=10m", JSON.stringify(job));
  try {
    while (!isFinished(await json(`batches/${batch}?wait=2`))) await requireWorker();
    await save(address(`batches/${batch}/results`, { format, ...book }), `${name}.${format}`);
  } finally {
    request(`batches/${batch}`, { method: "DELETE" }).catch(() => {});
  }
}
