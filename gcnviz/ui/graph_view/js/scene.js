// Everything that decides how the graph looks: geometry, paint, theme and the legend's filter.

import { clamp, fromHex, mix } from "./theme.js";

export const TRAIN = 1;
export const VALIDATION = 2;
export const NEW = 4;
export const INK = "currentColor";

export class Scene {
  constructor(network, paint, theme, filter, scale) {
    Object.assign(this, { network, theme, filter, scale });
    this.painted = paint?.codes.length === network.count;
    this.paint = this.painted ? paint : blankPaint(network.count);
    this.colours = this.paint.colours.map(fromHex);
    this.unpainted = mix(theme.paper, theme.ink, 0.3);
    this.greyed = mix(theme.paper, theme.ink, 0.14);
    this.overlays = this.paint.overlays.filter(({ name }) => !filter.hiddenOverlays.has(name));
    /** Which nodes keep their colour; null if all do. */
    this.lit = this.paint.emphasis;
    if (filter.names.size || filter.roles.size) {
      const emphasis = this.lit;
      this.lit = new Uint8Array(network.count).map(
        (_, node) => this.passesFilter(node) && emphasis?.[node] !== 0,
      );
    }
  }

  passesFilter(node) {
    const { names, roles } = this.filter;
    return (
      (!names.size || names.has(this.paint.names[this.paint.codes[node]])) &&
      (!roles.size || roles.has(this.paint.roles?.[node]))
    );
  }

  isLit(node) {
    return this.lit === null || this.lit[node] !== 0;
  }

  colourOf(node) {
    return this.colours[this.paint.codes[node]] ?? this.unpainted;
  }

  overlayColour({ colour }) {
    return colour === INK ? this.theme.ink : fromHex(colour);
  }

  /** Each neighbour of a node, and the overlay that joins them or null for a given edge. */
  linksOf(node) {
    const { network, paint } = this;
    const links = [];
    for (const place of network.placesOf(node)) {
      if (paint.edgeStrength?.[place >> 1] !== 0) links.push([network.edges[place ^ 1], null]);
    }
    for (const overlay of this.overlays) {
      const { edges, strength } = overlay;
      for (let at = edges.indexOf(node); at >= 0; at = edges.indexOf(node, at + 1)) {
        if (strength?.[at >> 1] !== 0) links.push([edges[at ^ 1], overlay]);
      }
    }
    return links;
  }

  /** Sizes in CSS pixels. Nodes touch when seen from afar, and grow slower than the gaps do. */
  sizes(projection) {
    const gap = this.network.gap * projection.scale;
    const radius = Math.min(0.47 * gap, this.scale * Math.min(1.15 * gap ** 0.58, 15));
    return {
      gap,
      radius: Math.max(radius, Math.min(0.8 * gap, 1.15), 0.6),
      line: this.scale * clamp(0.5 + radius / 11, 0.7, 1.6),
    };
  }
}

function blankPaint(count) {
  const none = { colours: [], names: [], ringed: [], fields: [], captions: [], overlays: [] };
  return { ...none, codes: new Uint8Array(count), emphasis: null, selected: null, focus: null };
}
