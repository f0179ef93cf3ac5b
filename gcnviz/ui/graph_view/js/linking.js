// The tools that draw and cut edges: which pair the pointer means just now.

const EDGE_REACH = 7; // Pixels.

export class Linking {
  /** The node that a new edge starts from, and the graph point that it has been drawn to. */
  anchor = null;
  pointer = null;
  /** The two ends of the edge that a click would cut. */
  doomed = null;

  constructor(view) {
    this.view = view;
  }

  get active() {
    return this.view.tool === "link" || this.view.tool === "cut";
  }

  clear() {
    this.anchor = this.pointer = this.doomed = null;
    this.view.display.refresh();
  }

  follow(point) {
    const { view } = this;
    this.pointer = view.toGraph(point);
    if (view.tool === "cut") {
      this.doomed = nearestEdge(view.scene, this.pointer, EDGE_REACH / view.projection.scale);
    }
    view.display.refresh();
  }

  /** The pair that a click here completes, or null. */
  click(point) {
    this.follow(point);
    const { anchor, doomed, view } = this;
    const node = view.nodeAt(point);
    this.clear();
    if (view.tool === "cut") return doomed;
    if (anchor === null) this.anchor = node;
    return anchor === null || node === null || node === anchor ? null : [anchor, node];
  }
}

/** The ends of the drawn edge nearest to a graph point and within `reach` of it, or null. */
function nearestEdge({ network, paint }, [x, y], reach) {
  const { positions, edges } = network;
  let [best, shortest] = [null, reach * reach];
  for (let at = 0; at < edges.length; at += 2) {
    if (paint.edgeStrength?.[at >> 1] === 0) continue;
    const a = edges[at],
      b = edges[at + 1];
    const fromX = x - positions[2 * a],
      fromY = y - positions[2 * a + 1];
    const alongX = positions[2 * b] - positions[2 * a],
      alongY = positions[2 * b + 1] - positions[2 * a + 1];
    const projected = (fromX * alongX + fromY * alongY) / (alongX ** 2 + alongY ** 2);
    const share = Math.min(Math.max(projected, 0), 1);
    const squared = (fromX - share * alongX) ** 2 + (fromY - share * alongY) ** 2;
    if (squared < shortest) [best, shortest] = [[a, b], squared];
  }
  return best;
}
