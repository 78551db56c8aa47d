// Telling the user what is going on or went wrong, in the page's own words and where they can see it.

import { button, html } from "./dom.js";
import { mayAskAgain } from "./token.js";

/** Where the server names an option of the command line: the page's words for that, and the control. */
const OPTIONS = [
  [/give --kind/, "choose the kind of job", "kind"],
  [/name (it with|its) --encoding/, "choose its encoding", "encoding"],
  [/--tiles names another/, "choose another tile set", "tiles"],
];

/** The controls that stand for fields of a job, where their names differ. */
const CONTROLS = { cgp: "letters", rack: "letters", grid: "puzzle", steps: "least", end: "last", limit: "how_many" };

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?!…]$/.test(text) ? "" : ".");

export const reworded = (message) => OPTIONS.reduce((text, [option, words]) => text.replace(option, words), message);

const labelOf = (control) => control.labels[0].textContent.trim().split(/[\n,]/)[0].trim();

function controlNamed(section, name) {
  const controls = [...section.querySelectorAll(`form [name="${name}"], form [name="${CONTROLS[name]}"]`)];
  return controls.find((control) => !control.closest("[hidden]") && control.labels?.length);
}

function explain(section, error) {
  let control = controlNamed(section, error.control ?? OPTIONS.find(([option]) => option.test(error.message))?.[2]);
  const text = reworded(error.message).replace(/(?<=^|; )(\w+)(\[\d+\])?: /g, (prefix, field) => {
    const named = controlNamed(section, field);
    control ??= named;
    return !named ? prefix : field === "cgp" ? "" : `${labelOf(named)}: `;
  });
  return { text: /^[^ ]*\.\w/.test(text) ? text : sentence(text), control: control ?? (/unknown lexicon/.test(text) && controlNamed(section, "lexicon")) };
}

const mending = new WeakMap();

/** Word of work that is still going on stays. */
export function clearNotice(section) {
  section.querySelector(".notice .error")?.remove();
  for (const control of section.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  mending.get(section)?.abort();
}

/** The page scrolls to it, unless the user is typing: then, if it would be out of sight, it floats over the page. */
function notify(section, content, isTyping = false) {
  const notice = section.querySelector(".notice");
  notice.classList.remove("floating");
  notice.append(content);
  const { top, bottom } = notice.getBoundingClientRect();
  if (isTyping) notice.classList.toggle("floating", top < 0 || bottom > innerHeight);
  else notice.scrollIntoView({ block: "nearest" });
}

/** It offers the control that mends the error, or else to call `again`. */
export function showError(section, error, again, isTyping = false) {
  clearNotice(section);
  const { text, control } = explain(section, error);
  const goTo = () => (control.closest("details")?.setAttribute("open", ""), control.focus());
  const remedy = error.remedy ?? (error.isPassing && "Try again");
  const offer = control ? button(`Go to “${labelOf(control)}”`, goTo) : remedy && button(remedy, error.mend ?? again);
  if (control) control.setAttribute("aria-invalid", "true");
  notify(section, html("div", { class: "error" }, html("p", { role: "alert" }, text), offer), isTyping);
  return control;
}

/** Do something that is no part of drawing, such as sending a file. It is done again once its fault is mended. */
export async function act(section, doing, work) {
  const again = () => act(section, doing, work);
  mayAskAgain();
  clearNotice(section);
  const status = html("p", { class: "working", role: "status" }, doing);
  notify(section, status, true);
  try {
    await Promise.resolve().then(work).finally(() => status.remove());
  } catch (error) {
    const control = showError(section, error, again);
    mending.set(section, new AbortController());
    // In the capturing phase, since the change of state that follows clears this notice.
    if (control?.tagName === "SELECT") {
      control.addEventListener("input", () => setTimeout(again), { capture: true, signal: mending.get(section).signal });
    }
  }
}
