// Draws the given edges and the overlays, with no more ink than leaves the nodes readable.

import { clamp, isLight, mix } from "./theme.js";

const PIXEL_BUDGET = 6e6; // Past this length of line in view, long edges are drawn by sample.
const LONG_PIXELS = 100; // Shorter edges are likelier to be in the sample.
const UNLIT_WEIGHT = 0.15;
const PASSING_WEIGHT = 0.2; // For an edge with neither end in view, unless there are few edges.
const FEW_EDGES = 200;

// coverage: the mean opacity to aim for over the whole graph. opacity: the limits for one edge.
// reach: edges longer than this many node gaps fade, as they hide more than they show.
const GIVEN = { coverage: 0.075, opacity: [0.004, 0.5], reach: 5, ceiling: 0.5 };
const OVERLAID = { coverage: 0.06, opacity: [0.03, 1.3], reach: 24, ceiling: 0.92 };

export function drawEdges(raster, scene, projection, ratio) {
  const { network, paint, theme, overlays } = scene;
  const line = scene.sizes(projection).line * ratio;
  const [scale, left, top] = ["scale", "left", "top"].map((name) => projection[name] * ratio);
  const frame = { scale, left, top };
  raster.fill(theme.paper);

  const given = { edges: network.edges, strength: paint.edgeStrength };
  const fade = overlays.some(({ edges }) => edges.length) ? 0.7 : 1;
  drawLayer(raster, scene, frame, given, GIVEN, { thin: line, thick: line, fade, dash: 0 });
  raster.dry(mix(theme.paper, theme.ink, 0.8), GIVEN.ceiling);

  for (const overlay of overlays) {
    // A few edges, such as a path, can afford to be bold.
    const bold = clamp(2.6 - 0.4 * Math.log10(overlay.edges.length + 1), 1.3, 2.4);
    const dash = overlay.dashed ? 2.5 * ratio + 2.5 * line : 0;
    const pen = { thin: line, thick: bold * line, fade: 1, dash };
    drawLayer(raster, scene, frame, overlay, OVERLAID, pen);
    const lift = isLight(theme.paper) ? 0 : 0.15; // Translucent colour sinks into a dark ground.
    raster.dry(mix(scene.overlayColour(overlay), theme.ink, lift), OVERLAID.ceiling);
  }
}

function drawLayer(raster, scene, { scale, left, top }, { edges, strength }, style, pen) {
  const { lit, network } = scene;
  const { positions } = network;
  const { width, height } = raster;
  const reach = style.reach * network.gap * scale;
  const passingWeight = edges.length > 2 * FEW_EDGES ? PASSING_WEIGHT : 1;
  /** A bit for each side of the view that a point is beyond. */
  const beyond = (x, y) => (x < 0) | ((x > width) << 1) | ((y < 0) << 2) | ((y > height) << 3);

  /** Calls `visit` for each edge in view. Returns the ink of all edges, in view or not. */
  const eachEdge = (visit) => {
    let ink = 0;
    for (let edge = 0; 2 * edge < edges.length; edge++) {
      const share = strength ? strength[edge] / 255 : 1;
      if (!share) continue;
      const a = edges[2 * edge],
        b = edges[2 * edge + 1];
      const x0 = positions[2 * a] * scale + left,
        y0 = positions[2 * a + 1] * scale + top;
      const x1 = positions[2 * b] * scale + left,
        y1 = positions[2 * b + 1] * scale + top;
      const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
      let weight = length > reach ? share * (0.15 + (0.85 * reach) / length) : share;
      ink += length * weight;
      const start = beyond(x0, y0),
        end = beyond(x1, y1);
      if (start & end) continue;
      if (start && end) weight *= passingWeight;
      visit(edge, length, weight, share, x0, y0, x1, y1);
    }
    return ink;
  };

  const seen = { length: 0, ink: 0 };
  const ink = eachEdge((edge, length, weight) => {
    seen.length += Math.min(length, width);
    seen.ink += Math.min(length, width) * weight;
  });
  // A layout covers about 0.6 of the unit square. A crowded part may be twice as dark as the mean.
  const room = Math.min((0.6 * scale ** 2) / ink, (2 * width * height) / seen.ink);
  const opacity =
    pen.fade * clamp((style.coverage * room * scene.scale) / pen.thick, ...style.opacity);
  const sampled = Math.min(PIXEL_BUDGET / seen.length, 1);

  eachEdge((edge, length, weight, share, x0, y0, x1, y1) => {
    const chance = clamp((sampled * LONG_PIXELS) / length, sampled, 1);
    if (chance < 1 && (Math.imul(edge, 0x9e3779b1) >>> 0) / 2 ** 32 > chance) return;
    if (lit && !lit[edges[2 * edge]] && !lit[edges[2 * edge + 1]]) weight *= UNLIT_WEIGHT;
    const thickness = pen.thin + (pen.thick - pen.thin) * share;
    const darkness = Math.min(opacity / chance, style.opacity[1]) * weight;
    raster.line(x0, y0, x1, y1, thickness, darkness, pen.dash);
  });
}

/** Whether two scenes have the same edge layer, which is then not drawn again. */
export function sameEdges(one, other) {
  return (
    one.network === other.network &&
    one.scale === other.scale &&
    JSON.stringify(one.theme) === JSON.stringify(other.theme) &&
    sameArray(one.lit, other.lit) &&
    sameArray(one.paint.edgeStrength, other.paint.edgeStrength) &&
    one.overlays.length === other.overlays.length &&
    one.overlays.every((overlay, index) => {
      const { colour, dashed, edges, strength } = other.overlays[index];
      const samePen = overlay.colour === colour && overlay.dashed === dashed;
      return samePen && sameArray(overlay.edges, edges) && sameArray(overlay.strength, strength);
    })
  );
}

function sameArray(one, other) {
  if (!one || !other) return !one && !other;
  return one.length === other.length && one.every((value, at) => value === other[at]);
}
