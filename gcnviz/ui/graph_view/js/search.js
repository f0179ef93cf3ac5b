// Finds nodes by id or name.

import { element } from "./dom.js";

const MOST_MATCHES = 8;

export function attachSearch(box, view) {
  const input = box.querySelector("input");
  const list = box.querySelector("ul");
  let matches = [];
  let active = 0;

  const show = (open) => {
    const { network } = view;
    const items = matches.map((node, index) => {
      const title = network.titles?.[node];
      const item = element("li", "", title ? `${title} (${network.ids[node]})` : network.ids[node]);
      Object.assign(item, { role: "option", ariaSelected: index === active });
      item.onpointerdown = (event) => {
        event.preventDefault();
        choose(node);
      };
      return item;
    });
    list.replaceChildren(...(items.length ? items : [element("li", "", "No node matches")]));
    list.hidden = !open;
    input.ariaExpanded = open;
  };
  const close = () => {
    input.value = "";
    view.stage.focus({ preventScroll: true });
  };
  const choose = (node) => {
    close();
    view.goTo(node);
  };

  input.oninput = input.onfocus = () => {
    const query = input.value.trim();
    matches = query ? bestMatches(view.network, query) : [];
    active = 0;
    show(query !== "");
  };
  input.onblur = () => show(false);
  input.onkeydown = (event) => {
    // Outside the shadow root this does not look like typing, and R or C would reach Streamlit.
    event.stopPropagation();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && matches.length) choose(matches[active]);
    else if (step && matches.length) {
      event.preventDefault();
      active = (active + step + matches.length) % matches.length;
      show(true);
    }
  };
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The exact id first, then whole names, then names that start with the query, then the rest. */
function bestMatches(network, query) {
  network.searchable ??= [network.ids, network.titles ?? []].map((texts) => texts.map(folded));
  const wanted = folded(query);
  const words = wanted.split(/\s+/);
  const [whole, starting, containing] = [[], [], []];
  for (const texts of network.searchable) {
    texts.forEach((text, node) => {
      if (!words.every((word) => text.includes(word))) return;
      const rank = text === wanted ? whole : text.startsWith(wanted) ? starting : containing;
      if (rank.length < MOST_MATCHES) rank.push(node);
    });
  }
  const ranked = [network.ids.indexOf(query), ...whole, ...starting, ...containing];
  return [...new Set(ranked)].filter((node) => node >= 0).slice(0, MOST_MATCHES);
}
