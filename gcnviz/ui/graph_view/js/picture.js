// The main canvas. Edges are kept between paints, and a slow picture slides instead of redrawing.

import { drawEdges, sameEdges } from "./edges.js";
import { drawLettering } from "./lettering.js";
import { Pen } from "./pen.js";
import { Raster, packed } from "./raster.js";
import { NEW, TRAIN, VALIDATION } from "./scene.js";

const SHAPED = [NEW, VALIDATION, TRAIN];
const FEW_RINGS = 30; // More go under the nodes, or in a dense cluster they would hide its colours.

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

  /** `bare` leaves out the edges, for a picture that must be quick. */
  draw(scene, projection, size, bare = false) {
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
      !this.#drawn.bare &&
      sameEdges(scene, this.#drawn.scene);
    if (reusable) {
      raster.pixels.set(this.#edgePixels);
    } else if (bare) {
      raster.fill(scene.theme.paper);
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
    this.#drawn = { scene, projection, positions, bare };
    this.drawnAt = performance.now();
    if (!reusable && !bare) this.cost = this.drawnAt - start;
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
  const { codes, roles, ringed } = scene.paint;
  const { lit, theme } = scene;
  const scale = projection.scale * ratio,
    left = projection.left * ratio,
    top = projection.top * ratio;
  const radius = scene.sizes(projection).radius * ratio;
  const rim = radius > 4 * ratio ? ratio : 0;
  const colours = scene.colours.map(packed);
  const [paper, ink] = [theme.paper, theme.ink].map(packed);
  const [greyed, unpainted] = [scene.greyed, scene.unpainted].map(packed);
  const disc = (node, reach, colour) => {
    const x = positions[2 * node] * scale + left,
      y = positions[2 * node + 1] * scale + top;
    if (x < -reach || y < -reach || x > raster.width + reach || y > raster.height + reach) return;
    raster.disc(x, y, reach, colour);
  };
  const layer = (wanted) => {
    for (let node = 0; node < count; node++) {
      if (lit && lit[node] !== wanted) continue;
      if (roles?.[node] && SHAPED.includes(roles[node])) continue;
      if (rim) disc(node, radius + rim, paper);
      disc(node, radius, wanted ? (colours[codes[node]] ?? unpainted) : greyed);
    }
  };
  if (lit) layer(0);
  if (ringed.length > FEW_RINGS) {
    const reach = radius + rim + Math.min(radius, 2 * ratio);
    for (const node of ringed) disc(node, reach, ink);
    for (const node of ringed) disc(node, radius + rim, greyed);
  }
  layer(1);
}

/** Nodes in colour go over the greyed, and ringed ones over all. */
function drawMarks(pen) {
  const { scene } = pen;
  const { roles, ringed } = scene.paint;
  for (const lit of scene.lit ? [false, true] : [true]) {
    for (const role of roles ? SHAPED : []) {
      for (let node = roles.indexOf(role); node >= 0; node = roles.indexOf(role, node + 1)) {
        if (scene.isLit(node) === lit && pen.sees(node)) pen.node(node, { lit });
      }
    }
    if (!lit && roles) redrawFewLit(pen);
  }
  if (ringed.length > FEW_RINGS) return;
  for (const node of ringed) pen.ring(node, 1.6 * scene.scale);
  for (const node of ringed) pen.node(node, { grow: Math.max(3 - pen.extent(node), 0) });
}

function redrawFewLit(pen) {
  const { lit } = pen.scene;
  const nodes = [...lit.keys()].filter((node) => lit[node]);
  if (nodes.length <= 20 * FEW_RINGS) for (const node of nodes) pen.node(node);
}
