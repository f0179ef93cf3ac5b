// Decides when to draw: once a frame at most, and a slow picture only when the camera rests.

import { onceDrawn } from "./board.js";
import { drawHighlights } from "./highlights.js";
import { Picture } from "./picture.js";
import { showTooltip } from "./tooltip.js";

const QUICK_MS = 9; // A picture this quick is redrawn on every frame of a gesture.
const SMOOTH_MS = 70; // A slower one loses its edges while the nodes move.
const REST_MS = 110;
const DUTY = 12; // During a long gesture, a slow picture may take one part in this of the time.

export class Display {
  #request = 0;
  #stale = true;
  #movedAt = 0;
  #gestureStart = 0;

  constructor(root, view) {
    Object.assign(this, { root, view });
    this.picture = new Picture(root.querySelector(".picture"));
    this.highlights = root.querySelector(".highlights");
    this.tooltip = root.querySelector(".tooltip");
  }

  /** The scene or the size changed. */
  redraw() {
    this.#stale = true;
    this.refresh();
  }

  cameraMoved() {
    const now = performance.now();
    if (now - this.#movedAt > REST_MS) this.#gestureStart = now;
    this.#movedAt = now;
    this.refresh();
  }

  /** Only the highlights changed. */
  refresh() {
    this.root.dataset.settled = false;
    this.#request ||= requestAnimationFrame(() => this.#frame());
  }

  /** Refreshes only after the timers already set, such as the one that sends a pick. */
  refreshLater() {
    this.stop();
    this.#request = -1;
    setTimeout(() => {
      this.#request = 0;
      this.refresh();
    });
  }

  stop() {
    cancelAnimationFrame(this.#request);
  }

  #frame() {
    this.#request = 0;
    const { picture, root, view } = this;
    const { scene, projection, size, camera, hovered } = view;
    if (!size.width || !size.height) return;
    view.followFocus();
    const now = performance.now();
    const waited = now - Math.max(picture.drawnAt, this.#gestureStart);
    const due = now - this.#movedAt > REST_MS || waited > DUTY * picture.cost;
    const moved = !picture.shows(projection);
    const bare = Boolean(view.gliding) && picture.cost > SMOOTH_MS;
    if (picture.cost < QUICK_MS || due || !moved) {
      if (this.#stale || moved) picture.draw(scene, projection, size, bare);
      this.#stale = false;
    } else {
      picture.slide(projection);
      this.refresh();
    }
    drawHighlights(this.highlights, scene, projection, size, view);
    root.classList.toggle("hovering", hovered !== null);
    if (hovered === null) this.tooltip.hidden = true;
    else showTooltip(this.tooltip, scene, hovered, view.screenPosition(hovered), size);
    const waiting = onceDrawn.get(view.options.key);
    if (waiting && onceDrawn.delete(view.options.key)) setTimeout(waiting);

    // For tests, which cannot read a canvas as they can a page.
    Object.assign(root.dataset, {
      camera: [camera.x, camera.y, camera.zoom].map((value) => value.toFixed(4)).join(" "),
      nodes: scene.network.count,
      pending: view.pending.length,
      paints: this.#stale ? root.dataset.paints : scene.painted ? view.paintCount : 0,
      settled: !this.#request && !camera.destination && !view.gliding,
    });
  }
}
