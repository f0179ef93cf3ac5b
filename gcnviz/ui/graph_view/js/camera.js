// What part of the graph is in view. Cameras outlive their views, so no rerun can reset one.

import { clamp } from "./theme.js";

const cameras = new Map();
const FLIGHT_MS = 320;
const ZOOM_LIMITS = [0.4, 400];

export function cameraNamed(name) {
  if (!cameras.has(name)) cameras.set(name, new Camera());
  return cameras.get(name);
}

/** Calls `step` each frame with an eased share that ends at 1. Returns a function that stops it. */
export function animate(step, duration = FLIGHT_MS, ease = (time) => 1 - (1 - time) ** 3) {
  let start;
  const instant = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let request = requestAnimationFrame(function frame() {
    start ??= performance.now();
    const time = instant ? 1 : Math.min((performance.now() - start) / duration, 1);
    if (time < 1) request = requestAnimationFrame(frame);
    step(ease(time));
  });
  return () => cancelAnimationFrame(request);
}

class Camera {
  x = 0.5;
  y = 0.5;
  zoom = 1;
  /** The size, in graph units, of what fills the view at zoom 1. */
  span = [1, 1];
  /** Pixels kept clear for the legend; shared, so that views in a group line up. */
  footer = 0;
  views = new Set();
  destination = null;
  /** The turn of the last focus that it flew to. */
  focused = null;
  /** The geometry key that each view last showed. */
  #subjects = new Map();
  #touched = false;
  #land = () => {};

  /** Fits new nodes. For known ones it only widens, and only if nobody has moved it. */
  frame(viewKey, { key, bounds: { left, top, right, bottom } }) {
    if (!this.#subjects.size || key !== (this.#subjects.get(viewKey) ?? key)) {
      this.#stop();
      Object.assign(this, { x: (left + right) / 2, y: (top + bottom) / 2, zoom: 1, span: [0, 0] });
      this.footer = 0;
      this.#touched = false;
    }
    this.#subjects.set(viewKey, key);
    if (this.#touched) return;
    const reach = [
      Math.max(right - this.x, this.x - left),
      Math.max(bottom - this.y, this.y - top),
    ];
    this.span = this.span.map((side, axis) => Math.max(side, 2 * reach[axis], 0.2));
    for (const view of this.views) view.display.redraw();
  }

  /** The room for legends only grows, so that the graph does not jump as their counts change. */
  keepClear(height) {
    if (height <= this.footer) return;
    this.footer = height;
    for (const view of this.views) view.display.redraw();
  }

  fit({ left, top, right, bottom }) {
    const span = [Math.max(right - left, 0.2), Math.max(bottom - top, 0.2)];
    this.flyTo({ x: (left + right) / 2, y: (top + bottom) / 2, zoom: 1, span });
    this.#touched = false;
  }

  /** Zooms by `factor` about the graph point (x, y). */
  zoomAbout(x, y, factor) {
    const zoom = clamp(this.zoom * factor, ...ZOOM_LIMITS);
    const closer = 1 - this.zoom / zoom;
    this.zoom = zoom;
    this.moveBy((x - this.x) * closer, (y - this.y) * closer);
  }

  zoomBy(factor) {
    this.flyTo({ zoom: (this.destination ?? this).zoom * factor });
  }

  moveBy(dx, dy) {
    this.#stop();
    this.#touched = true;
    this.x += dx;
    this.y += dy;
    this.#moved();
  }

  flyTo(target) {
    const from = { x: this.x, y: this.y, zoom: this.zoom, span: this.span };
    const to = { ...(this.destination ?? from), ...target };
    to.zoom = clamp(to.zoom, ...ZOOM_LIMITS);
    this.#stop();
    this.#touched = true;
    this.destination = to;
    this.#land = animate((share) => {
      const between = (start, end) => start * (1 - share) + end * share;
      this.x = between(from.x, to.x);
      this.y = between(from.y, to.y);
      // The width in view changes evenly, which keeps the destination on a straight path.
      this.zoom = 1 / between(1 / from.zoom, 1 / to.zoom);
      this.span = from.span.map((side, axis) => between(side, to.span[axis]));
      if (share === 1) this.destination = null;
      this.#moved();
    });
    this.#moved();
  }

  /** A graph point (x, y) appears at (x * scale + left, y * scale + top), in CSS pixels. */
  project(width, height, margin, header) {
    const room = [width - 2 * margin, height - 2 * margin - header - this.footer];
    const scale =
      this.zoom * Math.max(Math.min(room[0] / this.span[0], room[1] / this.span[1]), 20);
    const left = width / 2 - this.x * scale;
    const top = (height + header - this.footer) / 2 - this.y * scale;
    return { scale, left, top };
  }

  #moved() {
    for (const view of this.views) view.display.cameraMoved();
  }

  #stop() {
    this.#land();
    this.destination = null;
  }
}
