// Talking to the server.

const WAIT_SECONDS = 20;
const dialog = document.querySelector("#token-dialog");

export const token = () => sessionStorage.getItem("token");

function askForToken() {
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve, reject) => {
    const settle = () => (dialog.returnValue === "given" ? resolve() : reject(new Error("this server needs a token")));
    dialog.returnValue = "";
    dialog.addEventListener("close", settle, { once: true });
  });
}

dialog.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", event.target.elements.token.value);
  event.target.reset();
  dialog.close("given");
});

export async function request(path, options = {}) {
  const headers = token() ? { Authorization: `Bearer ${token()}` } : {};
  const response = await fetch(path, { ...options, headers }).catch((error) => {
    throw error instanceof TypeError ? new Error("the server does not answer") : error;
  });
  if (response.status === 401) return askForToken().then(() => request(path, options));
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Error(body?.error?.message ?? `the server answered ${response.status}`);
}

export const json = async (path, options) => (await request(path, options)).json();

export const isFinished = ({ status }) => status !== "queued" && status !== "running";

export async function requireWorker(signal) {
  if (!(await json("healthz", { signal })).workers) throw new Error("no worker is running; start `lexmill worker`");
}

export async function solve(job, signal) {
  let line = await json("jobs?wait=2", { method: "POST", body: JSON.stringify(job), signal });
  while (!isFinished(line)) {
    await requireWorker(signal);
    line = await json(`jobs/${line.job}?wait=${WAIT_SECONDS}`, { signal });
  }
  if (!line.result) throw new Error(line.error?.message ?? "the job was cancelled");
  return line.result;
}
