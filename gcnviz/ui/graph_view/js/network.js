// The geometry that Python sent, and the questions asked of it.

export class Network {
  #incident = null;

  constructor(message) {
    Object.assign(this, message);
    this.count = this.ids.length;
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let node = 0; node < this.count; node++) {
      box.left = Math.min(box.left, this.positions[2 * node]);
      box.right = Math.max(box.right, this.positions[2 * node]);
      box.top = Math.min(box.top, this.positions[2 * node + 1]);
      box.bottom = Math.max(box.bottom, this.positions[2 * node + 1]);
    }
    this.bounds = box;
  }

  name(node) {
    return this.titles?.[node] || this.ids[node];
  }

  /** Where `node` occurs in `edges`: at place p, the edge is p >> 1 and its other end is at p ^ 1. */
  placesOf(node) {
    this.#incident ??= groupPlaces(this.edges, this.count);
    const { starts, places } = this.#incident;
    return places.subarray(starts[node], starts[node + 1]);
  }

  /** The node nearest to a graph point and within `reach` of it, or null. */
  nearest(x, y, reach) {
    const { positions, count } = this;
    let best = null;
    let shortest = reach * reach;
    for (let node = 0; node < count; node++) {
      const squared = (positions[2 * node] - x) ** 2 + (positions[2 * node + 1] - y) ** 2;
      if (squared <= shortest) [best, shortest] = [node, squared];
    }
    return best;
  }

  /** The nodes that a closed outline of graph points winds around. */
  within(outline) {
    const { positions, count } = this;
    const heights = outline.map(([, y]) => y);
    const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
    const inside = [];
    for (let node = 0; node < count; node++) {
      const y = positions[2 * node + 1];
      if (y >= top && y <= bottom && winding(outline, positions[2 * node], y)) inside.push(node);
    }
    return inside;
  }
}

function winding(outline, x, y) {
  let turns = 0;
  let from = outline.at(-1);
  for (const to of outline) {
    if (from[1] > y !== to[1] > y) {
      const crossing = from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]);
      if (crossing > x) turns += to[1] > y ? 1 : -1;
    }
    from = to;
  }
  return turns;
}

function groupPlaces(edges, count) {
  const starts = new Uint32Array(count + 1);
  for (const node of edges) starts[node + 1]++;
  for (let node = 0; node < count; node++) starts[node + 1] += starts[node];
  const next = starts.slice();
  const places = new Uint32Array(edges.length);
  for (let place = 0; place < edges.length; place++) places[next[edges[place]]++] = place;
  return { starts, places };
}
