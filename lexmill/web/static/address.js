// The address holds all the state, as #view?name=value, so a reload or a shared link loses nothing.

export function current() {
  const [view, query = ""] = location.hash.slice(1).split("?");
  return { view, state: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(view, state) {
  return `#${view}?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

/** Show a new state, as a step that Back undoes. */
export function go(view, state) {
  const hash = link(view, state);
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

/** Note a change that is already on the screen. */
export function remember(changes) {
  const { view, state } = current();
  history.replaceState(null, "", link(view, { ...state, ...changes }));
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(form, event.submitter)));
  });
}
