// Each view has one state: some named strings. Its form, its address and its answer are all drawn from that.
//
// The address is #view?name=value, so a reload or a shared link loses nothing. The tab remembers the other views.

const LONGEST_ADDRESS = 60_000;
const RETRY_MS = 1000;

let now, redraw, retry;
const others = stored(sessionStorage, "views") ?? {};

export function stored(storage, key) {
  try {
    return JSON.parse(storage.getItem(key));
  } catch {
    return null;
  }
}

export function store(storage, key, value) {
  try {
    storage.setItem(key, JSON.stringify(value));
  } catch {
    // It is full or forbidden, and the value lasts until a reload.
  }
}

export const current = () => now;

export const stateOf = (view) => (view === now.view ? now.state : (others[view] ?? {}));

export function link(view, state) {
  const query = String(new URLSearchParams(state));
  return query && query.length < LONGEST_ADDRESS ? `#${view}?${query}` : `#${view}`;
}

function changed(state, changes) {
  const entries = Object.entries({ ...state, ...changes }).filter(([, value]) => value || value === 0);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

function save(method) {
  clearTimeout(retry);
  others[now.view] = now.state;
  store(sessionStorage, "views", others);
  try {
    history[method](now, "", link(now.view, now.state));
  } catch {
    retry = setTimeout(() => save(method), RETRY_MS); // browsers limit how often the address may change
  }
}

function become(next, method, cause) {
  now = next;
  save(method);
  redraw(cause);
}

/** Something was typed. All the typing up to the next `submit` is one step for Back. */
export function edit(changes) {
  become({ ...now, state: changed(now.state, changes), isDraft: true }, now.isDraft ? "replaceState" : "pushState", "edit");
}

export function submit(changes) {
  const state = changed(now.state, changes);
  const isNew = !now.isDraft && link(now.view, state) !== link(now.view, now.state);
  become({ ...now, state, isDraft: false }, isNew ? "pushState" : "replaceState", "submit");
}

/** A step of its own for Back. A view that the user has left in the meantime changes out of sight. */
export function step(changes, view = now.view) {
  if (view === now.view) return become({ view, state: changed(now.state, changes) }, "pushState", "submit");
  others[view] = changed(stateOf(view), changes);
  store(sessionStorage, "views", others);
}

/** Another part of the same answer was chosen, which is no step for Back. */
export const choose = (changes) => become({ ...now, state: changed(now.state, changes) }, "replaceState", "choice");

export const openView = (view) => view !== now.view && become({ view, state: stateOf(view) }, "pushState", "visit");

/** Call `draw(cause)` now and after every change. */
export function follow(views, draw) {
  function arrive() {
    const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
    const view = views.includes(name) ? name : views[0];
    become(history.state ?? { view, state: Object.fromEntries(new URLSearchParams(query)) }, "replaceState", "visit");
  }
  redraw = draw;
  addEventListener("popstate", arrive);
  arrive();
}
