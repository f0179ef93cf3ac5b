// A class box forgets what was typed in it unless Enter is pressed. This sends it on a click elsewhere.

const BOXES = ":is(.st-key-class, .st-key-table-class) input";
let typed = null;

export default function ({ data, setStateValue }) {
  const closing = new AbortController();
  const on = (type, act) =>
    document.addEventListener(type, act, { capture: true, signal: closing.signal });
  on("input", ({ target }) => target.matches(BOXES) && (typed = target.value));
  on("keydown", ({ key }) => ["Enter", "Escape", "Tab"].includes(key) && (typed = null));
  on("pointerdown", ({ target }) => {
    if (typed === null || target.closest(".st-key-class, .st-key-table-class")) return;
    if (!target.closest("[role=listbox], [role=option]")) {
      setStateValue("typed", { text: typed, tab: data, at: Date.now() });
    }
    typed = null;
  });
  return () => closing.abort();
}
