// The buttons along the top.

import { downloadPng } from "./download.js";
import { ZOOM_STEP } from "./gestures.js";

export function attachToolbar(root, view) {
  const actions = {
    in: () => view.camera.zoomBy(ZOOM_STEP),
    out: () => view.camera.zoomBy(1 / ZOOM_STEP),
    fit: () => view.fit(),
    download: () => downloadPng(view.scene, view.projection, view.size),
  };
  for (const button of root.querySelectorAll(".actions button")) {
    button.onclick = actions[button.dataset.action];
  }
  for (const button of root.querySelectorAll(".tools button")) {
    button.onclick = () => view.useTool(button.dataset.tool);
  }
}

export function showTools(root, tools, active) {
  root.dataset.tool = active ?? "";
  root.querySelector(".tools").hidden = tools.length < 2;
  root.querySelector(".hint").hidden = active !== "add" && active !== "remove";
  for (const button of root.querySelectorAll(".tools button")) {
    button.hidden = !tools.includes(button.dataset.tool);
    button.ariaPressed = button.dataset.tool === active;
  }
}
