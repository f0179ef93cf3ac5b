// Text on the canvas: cluster names, each node's own short text, and names when there is room.

import { clamp, isLight, toCss } from "./theme.js";

const ROOMY_GAP = 24; // Pixels between nodes at which text beside them starts to fit.
const MOST_NAMES = 150;
const LONGEST_NAME = 30;
const REGION_GAP = 85; // Pixels between regions at which their names can be read.

export function drawLettering(pen) {
  const { network, paint, scale } = pen.scene;
  const taken = [];
  drawFocusNames(pen, taken);
  pen.font(13 * scale, 600);
  for (const { text, x, y } of paint.focus ? [] : legibleCaptions(pen)) {
    const [left, top] = pen.place(x, y);
    [0, 1, -1].some((row) =>
      writeIfClear(pen, taken, text, left, top + 18 * scale * row, 15 * scale),
    );
  }
  if (pen.gap < ROOMY_GAP * (paint.nodeText ? 0.7 : 1)) return;

  const nodes = [...network.ids.keys()].filter((node) => pen.scene.isLit(node) && pen.sees(node));
  const named = paint.focus?.nodes.slice(0, 2) ?? [];
  const beside = nodes.filter((node) => !drawInnerText(pen, node) && !named.includes(node));
  beside.sort((a, b) => network.placesOf(b).length - network.placesOf(a).length);
  if (!paint.nodeText)
    taken.push(...nodes.map((node) => [...pen.at(node), pen.radius, pen.radius]));
  const size = 12 * scale;
  pen.font(size);
  for (const node of beside.slice(0, MOST_NAMES)) {
    const text = paint.nodeText ? paint.nodeText[node] : network.name(node);
    // Bare numbers as names would be clutter; the tooltip has them.
    if (!text || (!paint.nodeText && /^\d+$/.test(text))) continue;
    const [x, y] = pen.at(node);
    const offset = pen.extent(node) + 0.5 * size + 2;
    [offset, -offset].some((dy) => writeIfClear(pen, taken, text, x, y + dy, size));
  }
}

/** Those of no level, and those of the finest level of detail that has room. */
function legibleCaptions({ scene, projection }) {
  const { captions } = scene.paint;
  const spacings = captions.map(({ spacing }) => spacing);
  const roomy = spacings.filter((spacing) => spacing * projection.scale >= REGION_GAP);
  const level = Math.min(...roomy, Math.max(...spacings));
  return captions.filter(({ spacing }) => !spacing || spacing === level);
}

/** The upper of the two is named above its node, and the lower below. */
function drawFocusNames(pen, taken) {
  const { network, paint, scale } = pen.scene;
  const pair = [...(paint.focus?.nodes.slice(0, 2) ?? [])];
  pair.sort((a, b) => pen.at(a)[1] - pen.at(b)[1]);
  pen.font(13 * scale, 600);
  pair.forEach((node, lower) => {
    const [x, y] = pen.at(node);
    const offset = (pen.extent(node) + 15 * scale) * (lower ? 1 : -1);
    writeIfClear(pen, taken, network.name(node), x, y + offset, 15 * scale, 2 * LONGEST_NAME);
  });
}

/** Writes a node's text inside it if it fits, and returns whether it did. */
export function drawInnerText(pen, node) {
  const text = pen.scene.paint.nodeText?.[node];
  if (!text || pen.radius < 7) return false;
  // Judged by the longest text, so that all go inside their nodes or none do.
  const { paint } = pen.scene;
  paint.longestText ??= paint.nodeText.reduce((most, each) => Math.max(most, each.length), 0);
  const size = pen.radius * Math.min(3.3 / paint.longestText, 1.1);
  if (size < 8.5) return false;
  pen.font(size, 600);
  pen.context.fillStyle = isLight(pen.scene.colourOf(node)) ? "#14171c" : "#fff";
  const [x, y] = pen.at(node);
  pen.context.fillText(text, x, y + 0.06 * size);
  return true;
}

function writeIfClear(pen, taken, whole, anchor, y, height, longest = LONGEST_NAME) {
  const { context } = pen;
  const text = whole.length > longest ? `${whole.slice(0, longest - 1).trimEnd()}…` : whole;
  const half = context.measureText(text).width / 2 + 2;
  const x = anchor > 0 && anchor < pen.width ? clamp(anchor, half, pen.width - half) : anchor;
  const box = [x, y, half, height / 2];
  const overlaps = ([otherX, otherY, halfWidth, halfHeight]) =>
    Math.abs(otherX - x) < halfWidth + box[2] && Math.abs(otherY - y) < halfHeight + box[3];
  if (taken.some(overlaps)) return false;
  taken.push(box);
  context.strokeStyle = toCss(pen.scene.theme.paper, 0.88);
  context.lineWidth = height / 3.5;
  context.strokeText(text, x, y);
  context.fillStyle = pen.ink;
  context.fillText(text, x, y);
  return true;
}
