// What is known about the node under the pointer.

import { element, swatch } from "./dom.js";
import { NEW, TRAIN, VALIDATION } from "./scene.js";
import { clamp, toCss } from "./theme.js";

const ROLE_NAMES = { [TRAIN]: "Train label", [VALIDATION]: "Validation label" };
const OFFSET = 18;

export function showTooltip(tooltip, scene, node, [x, y], { width, height }) {
  const { network, paint } = scene;
  const given = scene.linksOf(node).filter(([, overlay]) => !overlay);
  const rows = [
    ["Id", network.titles?.[node] ? network.ids[node] : undefined],
    ...paint.fields.map(({ name, codes, values }) => [name, values[codes[node]]]),
    ["Role", ROLE_NAMES[paint.roles?.[node]]],
    ["Added", paint.roles?.[node] === NEW && "by a later export"],
    ["Neighbours", given.length && given.length.toLocaleString("en")],
  ];
  tooltip.replaceChildren(
    element("strong", "", swatch("disc", toCss(scene.colourOf(node))), network.name(node)),
    ...rows
      .filter(([, value]) => value)
      .flatMap(([name, value]) => [element("span", "name", name), element("span", "", value)]),
  );
  tooltip.hidden = false;
  const beside = (at, extent, room) =>
    clamp(at + OFFSET + extent < room ? at + OFFSET : at - OFFSET - extent, 4, room);
  const [left, top] = [
    beside(x, tooltip.offsetWidth, width),
    beside(y, tooltip.offsetHeight, height),
  ];
  tooltip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}
