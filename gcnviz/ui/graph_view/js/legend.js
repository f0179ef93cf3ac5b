// The legend: what it lists, and the filter that clicking on it sets.

import { element, swatch } from "./dom.js";
import { NEW, TRAIN, VALIDATION } from "./scene.js";

const ROLE_KEYS = [
  [TRAIN, "Train", "train"],
  [VALIDATION, "Validation", "validation"],
  [NEW, "Newly added", "new"],
];

/** Each entry has a `shape` and a `name`; those that filter also have a `set` and their `member`. */
export function legendEntries({ paint, filter }) {
  const entries = paint.title ? [{ shape: "title", name: paint.title }] : [];
  if (paint.ramp) {
    const colours = paint.colours.filter((_, code) => !paint.names[code]);
    entries.push({ shape: "ramp", name: paint.ramp[0], end: paint.ramp[1], colours });
  }
  const filtering = (set, member) => ({
    set,
    member,
    off: filter[set].size > 0 && !filter[set].has(member),
  });
  const counts = tally(paint.codes, paint.colours.length);
  paint.names.forEach((name, code) => {
    const colour = paint.colours[code];
    if (name)
      entries.push({
        shape: "disc",
        name,
        colour,
        count: counts[code],
        ...filtering("names", name),
      });
  });
  const roleCounts = tally(paint.roles ?? [], NEW + 1);
  for (const [role, name, shape] of ROLE_KEYS) {
    if (roleCounts[role])
      entries.push({ shape, name, count: roleCounts[role], ...filtering("roles", role) });
  }
  for (const { name, colour, dashed, edges, strength } of paint.overlays.filter(
    ({ name }) => name,
  )) {
    const count = edges.length / 2 - (strength ? tally(strength, 1)[0] : 0);
    const toggle = { set: "hiddenOverlays", member: name, off: filter.hiddenOverlays.has(name) };
    entries.push({ shape: dashed ? "dashed" : "solid", name, colour, count, ...toggle });
  }
  return entries;
}

function tally(codes, size) {
  const counts = new Uint32Array(size);
  for (let at = 0; at < codes.length; at++) if (codes[at] < size) counts[codes[at]]++;
  return counts;
}

export class Legend {
  filter = { names: new Set(), roles: new Set(), hiddenOverlays: new Set() };
  #structure = "";

  constructor(root, onFilter) {
    Object.assign(this, { root, onFilter });
  }

  /** Drops filters on what the new paint does not list, which nobody could otherwise undo. */
  prune(paint) {
    const { names, roles } = this.filter;
    for (const name of names) if (!paint.names.includes(name)) names.delete(name);
    for (const role of roles) if (!paint.roles?.includes(role)) roles.delete(role);
  }

  clear() {
    for (const set of Object.values(this.filter)) set.clear();
  }

  /** Buttons are kept while only their counts change, so that a click survives live painting. */
  show(entries) {
    const structure = JSON.stringify(entries.map(({ count, off, ...fixed }) => fixed));
    if (structure !== this.#structure)
      this.root.replaceChildren(...entries.map((entry) => this.#build(entry)));
    this.#structure = structure;
    entries.forEach(({ set, member, count, off }, index) => {
      if (!set) return;
      const button = this.root.children[index];
      button.lastChild.textContent = count.toLocaleString("en");
      button.classList.toggle("off", off);
      button.ariaPressed = this.filter[set].has(member);
    });
  }

  #build({ shape, name, end, colour, colours, set, member }) {
    if (shape === "title") return element("span", "title", name);
    if (shape === "ramp") {
      return element("span", "", name, swatch(shape, `linear-gradient(to right, ${colours})`), end);
    }
    const parts = [swatch(shape, colour), element("span", "name", name), element("span", "count")];
    const button = element("button", "", ...parts);
    button.title = `${name}: click to ${set === "hiddenOverlays" ? "hide or show" : "filter"}`;
    button.onclick = () => {
      if (!this.filter[set].delete(member)) this.filter[set].add(member);
      this.onFilter();
    };
    return button;
  }
}
