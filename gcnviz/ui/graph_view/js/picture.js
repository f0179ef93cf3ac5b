// The main canvas. Edges are kept between paints, and a slow picture slides instead of redrawing.

import { drawEdges, sameEdges } from "./edges.js";
import { drawLettering } from "./lettering.js";
import { Pen } from "./pen.js";
import { Raster, packed } from "./raster.js";
import { TRAIN, VALIDATION } from "./scene.js";

export class Picture {
  /** Milliseconds that the last drawing of edges and nodes took, and when it ended. */
  cost = 0;
  drawnAt = 0;
  #raster = null;
  #edgePixels = null;
  #drawn = null;

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
  }

  draw(scene, projection, size) {
    const start = performance.now();
    const [width, height] = [size.width, size.height].map((side) => Math.round(side * size.ratio));
    if (this.#raster?.width !== width || this.#raster.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#raster = new Raster(width, height);
      this.#edgePixels = new Uint32Array(width * height);
      this.#drawn = null;
    }
    const raster = this.#raster;
    const { positions } = scene.network;
    const reusable =
      this.shows(projection) &&
      this.#drawn.positions === positions &&
      sameEdges(scene, this.#drawn.scene);
    if (reusable) {
      raster.pixels.set(this.#edgePixels);
    } else {
      drawEdges(raster, scene, projection, size.ratio);
      this.#edgePixels.set(raster.pixels);
    }
    drawDiscs(raster, scene, projection, size.ratio);
    this.context.putImageData(raster.image, 0, 0);
    const pen = new Pen(this.context, scene, projection, size);
    drawMarks(pen);
    drawLettering(pen);
    this.canvas.style.transform = "";
    this.#drawn = { scene, projection, positions };
    this.drawnAt = performance.now();
    if (!reusable) this.cost = this.drawnAt - start;
  }

  shows({ scale, left, top }) {
    const drawn = this.#drawn?.projection;
    return drawn?.scale === scale && drawn.left === left && drawn.top === top;
  }

  /** Moves what is already drawn to where a new projection puts it. */
  slide({ scale, left, top }) {
    const drawn = this.#drawn.projection;
    const zoom = scale / drawn.scale;
    const [x, y] = [left - drawn.left * zoom, top - drawn.top * zoom].map(Math.round);
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }
}

function drawDiscs(raster, scene, projection, ratio) {
  const { positions, count } = scene.network;
  const { codes, roles } = scene.paint;
  const { lit } = scene;
  const scale = projection.scale * ratio,
    left = projection.left * ratio,
    top = projection.top * ratio;
  const radius = scene.sizes(projection).radius * ratio;
  const rim = radius > 4 * ratio ? ratio : 0;
  const colours = scene.colours.map(packed);
  const [paper, greyed, unpainted] = [scene.theme.paper, scene.greyed, scene.unpainted].map(packed);
  for (const wanted of lit ? [0, 1] : [1]) {
    for (let node = 0; node < count; node++) {
      if (lit && lit[node] !== wanted) continue;
      if (roles && (roles[node] === TRAIN || roles[node] === VALIDATION)) continue;
      const x = positions[2 * node] * scale + left,
        y = positions[2 * node + 1] * scale + top;
      if (x < -radius || y < -radius || x > raster.width + radius || y > raster.height + radius)
        continue;
      if (rim) raster.disc(x, y, radius + rim, paper);
      raster.disc(x, y, radius, wanted ? (colours[codes[node]] ?? unpainted) : greyed);
    }
  }
}

function drawMarks(pen) {
  const { scene } = pen;
  const { roles, ringed } = scene.paint;
  for (const role of roles ? [VALIDATION, TRAIN] : []) {
    for (let node = roles.indexOf(role); node >= 0; node = roles.indexOf(role, node + 1)) {
      if (pen.sees(node)) pen.node(node, { lit: scene.isLit(node) });
    }
  }
  const thickness = (ringed.length > 50 ? 1 : 1.6) * scene.scale;
  for (const node of ringed) if (pen.sees(node)) pen.ring(node, thickness);
}
