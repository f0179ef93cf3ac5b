// Saves the view, with its legend underneath, as a PNG.

import { element } from "./dom.js";
import { legendEntries } from "./legend.js";
import { Picture } from "./picture.js";
import { INK } from "./scene.js";
import { toCss } from "./theme.js";

const EXPORT_RATIO = 3;

export function downloadPng(scene, projection, { width, height }) {
  const picture = new Picture(element("canvas", ""));
  picture.draw(scene, projection, { width, height, ratio: EXPORT_RATIO });

  const canvas = element("canvas", "");
  const context = canvas.getContext("2d");
  const em = 13 * scene.scale;
  const font = `${em}px ${scene.theme.font}`;
  context.font = font;
  const entries = legendEntries(scene).filter(({ set, off }) => !(off && set === "hiddenOverlays"));
  const keys = flow(context, entries, em, width);
  canvas.width = picture.canvas.width;
  canvas.height = (height + (keys.length ? keys.at(-1).y + 1.5 * em : 0)) * EXPORT_RATIO;
  context.fillStyle = toCss(scene.theme.paper);
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture.canvas, 0, 0);
  Object.assign(context, { font, textBaseline: "middle" });
  for (const key of keys) {
    context.setTransform(
      EXPORT_RATIO,
      0,
      0,
      EXPORT_RATIO,
      key.x * EXPORT_RATIO,
      (height + key.y) * EXPORT_RATIO,
    );
    drawKey(context, key, em, toCss(scene.theme.ink));
  }
  Object.assign(element("a", ""), { href: canvas.toDataURL(), download: "graph.png" }).click();
}

/** Sets the entries in rows. A ramp has text on both sides of its swatch; the rest, after it. */
function flow(context, entries, em, width) {
  let [x, y] = [em, em];
  return entries.map((entry) => {
    const { shape, name, end, count } = entry;
    const counted = count === undefined ? name : `${name} (${count.toLocaleString("en")})`;
    const [before, after] = shape === "ramp" ? [`${name} `, end] : ["", counted];
    const swatchStart = context.measureText(before).width;
    const swatchWidth = em * ({ title: 0, ramp: 9, solid: 1.3, dashed: 1.3 }[shape] ?? 0.8);
    const extent = swatchStart + swatchWidth + context.measureText(after).width + 1.4 * em;
    if (x > em && x + extent > width) [x, y] = [em, y + 1.5 * em];
    x += extent;
    return { ...entry, before, after, swatchStart, swatchWidth, x: x - extent, y };
  });
}

function drawKey(
  context,
  { shape, colour, colours, off, before, after, swatchStart, swatchWidth },
  em,
  ink,
) {
  const half = 0.38 * em;
  context.globalAlpha = off ? 0.4 : 1;
  context.fillStyle = ink;
  context.fillText(before, 0, 0);
  context.fillText(after, swatchStart + swatchWidth + 0.35 * em, 0);
  context.fillStyle = context.strokeStyle = colour === INK ? ink : (colour ?? ink);
  context.lineWidth = colour ? 2 : 1.2;
  context.setLineDash(shape === "dashed" ? [4, 2.5] : []);
  context.beginPath();
  if (shape === "ramp") {
    context.fillStyle = context.createLinearGradient(swatchStart, 0, swatchStart + swatchWidth, 0);
    colours.forEach((stop, index) =>
      context.fillStyle.addColorStop(index / (colours.length - 1), stop),
    );
    context.fillRect(swatchStart, -half, swatchWidth, 2 * half);
  } else if (shape === "disc") {
    context.arc(half, 0, half, 0, 2 * Math.PI);
    context.fill();
  } else if (shape === "train" || shape === "validation") {
    context.translate(half, 0);
    context.rotate(shape === "train" ? Math.PI / 4 : 0);
    context.strokeRect(-0.75 * half, -0.75 * half, 1.5 * half, 1.5 * half);
  } else if (shape === "new") {
    for (const [x, y] of [[0, half], [half, -half], [2 * half, half]]) context.lineTo(x, y);
    context.closePath();
    context.stroke();
  } else if (colour) {
    context.moveTo(0, 0);
    context.lineTo(swatchWidth, 0);
    context.stroke();
  }
}
