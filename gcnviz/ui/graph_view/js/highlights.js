// The top canvas, for what changes with the pointer: hover, selection, lasso and unconfirmed picks.

import { drawInnerText } from "./lettering.js";
import { Pen } from "./pen.js";
import { TRAIN } from "./scene.js";
import { toCss } from "./theme.js";

const MOST_MARKS = 3000;

export function drawHighlights(canvas, scene, projection, size, state) {
  const { hovered, selected, lasso, pending, linking } = state;
  canvas.hidden = hovered === null && selected === null && !lasso && !pending.length && !linking.pointer;
  if (canvas.hidden) return;
  canvas.width = Math.round(size.width * size.ratio); // Setting the size also clears it.
  canvas.height = Math.round(size.height * size.ratio);
  const pen = new Pen(canvas.getContext("2d"), scene, projection, size);
  if (selected !== null) drawNeighbourhood(pen, selected, 2.4);
  if (hovered !== null && hovered !== selected) drawNeighbourhood(pen, hovered, 1.2);
  drawLinking(pen, linking);
  for (const { tool, nodes } of pending) {
    if (tool === "link" || tool === "cut") drawPair(pen, nodes, tool === "cut");
    for (const node of nodes.slice(0, MOST_MARKS)) {
      if (tool === "add") pen.node(node, { role: TRAIN });
      else if (tool === "remove" && scene.paint.roles?.[node] === TRAIN) unmark(pen, node);
    }
  }
  if (lasso) drawLasso(pen, lasso);
}

function drawLinking(pen, { anchor, pointer, doomed }) {
  if (doomed) drawPair(pen, doomed, true);
  if (anchor === null) return;
  if (pointer) pen.segment(pen.at(anchor), pen.place(...pointer), pen.ink, 2);
  pen.ring(anchor, 2);
}

function drawPair(pen, [one, other], cut) {
  pen.segment(pen.at(one), pen.at(other), pen.paper, 5);
  pen.segment(pen.at(one), pen.at(other), pen.ink, 2.4, cut);
  for (const node of [one, other]) pen.node(node, { grow: 1.5 });
}

function drawNeighbourhood(pen, node, ringThickness) {
  const { scene } = pen;
  const links = scene.linksOf(node).slice(-MOST_MARKS);
  const crowded = links.length > 40;
  for (const [other, overlay] of links) {
    const rgb = overlay ? scene.overlayColour(overlay) : scene.theme.ink;
    const colour = toCss(rgb, overlay ? 1 : crowded ? 0.45 : 0.75);
    const thickness = pen.line + (crowded ? 0 : 0.5);
    pen.segment(pen.at(node), pen.at(other), colour, thickness, overlay?.dashed);
  }
  const grow = Math.max(3.4 - pen.radius, 0.5);
  for (const each of [...links.map(([other]) => other), node]) {
    pen.node(each, { grow });
    drawInnerText(pen, each);
  }
  pen.ring(node, ringThickness * scene.scale);
}

function unmark(pen, node) {
  pen.context.beginPath();
  pen.context.arc(...pen.at(node), pen.extent(node) + 1.5, 0, 2 * Math.PI);
  pen.context.fillStyle = pen.paper;
  pen.context.fill();
  pen.node(node, { role: 0 });
}

function drawLasso(pen, outline) {
  const { context } = pen;
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(...pen.place(x, y));
  context.closePath();
  context.fillStyle = toCss(pen.scene.theme.ink, 0.09);
  context.fill();
  context.setLineDash([5, 4]);
  pen.stroke(pen.ink, 1.4);
}
