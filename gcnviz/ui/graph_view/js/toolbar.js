// The buttons along the top.

import { downloadPng } from "./download.js";
import { ZOOM_STEP } from "./gestures.js";

const LASSO_HINT = "Click, or drag to lasso. Shift-drag or right-drag to pan.";
const HINTS = {
  add: LASSO_HINT,
  remove: LASSO_HINT,
  link: "Drag from one node to another, or click each in turn.",
  cut: "Click an edge. Zoom in to tell close ones apart.",
};

export function attachToolbar(root, view) {
  const actions = {
    in: () => view.camera.zoomBy(ZOOM_STEP),
    out: () => view.camera.zoomBy(1 / ZOOM_STEP),
    fit: () => view.fit(),
    replay: () => view.arrive(),
    download: () => downloadPng(view.scene, view.projection, view.size),
  };
  for (const button of root.querySelectorAll("button[data-action]")) {
    button.onclick = actions[button.dataset.action];
  }
  for (const button of root.querySelectorAll(".tools button")) {
    button.onclick = () => view.useTool(button.dataset.tool);
  }
}

export function showTools(root, tools, active) {
  root.dataset.tool = active ?? "";
  root.querySelector(".tools").hidden = tools.length < 2;
  const hint = HINTS[active];
  Object.assign(root.querySelector(".hint"), { hidden: !hint, textContent: hint });
  for (const button of root.querySelectorAll(".tools button")) {
    button.hidden = !tools.includes(button.dataset.tool);
    button.ariaPressed = button.dataset.tool === active;
  }
}
