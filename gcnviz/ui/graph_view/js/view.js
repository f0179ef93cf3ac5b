// One graph view: its state, and what the controls can do to it.

import { PAINT_EVENT, latestPaints } from "./board.js";
import { animate, cameraNamed } from "./camera.js";
import { Display } from "./display.js";
import { attachKeys, attachPointer } from "./gestures.js";
import { Legend, legendEntries } from "./legend.js";
import { Linking } from "./linking.js";
import { Network } from "./network.js";
import { outboxFor } from "./outbox.js";
import { Scene } from "./scene.js";
import { attachSearch } from "./search.js";
import { readTheme } from "./theme.js";
import { attachToolbar, showTools } from "./toolbar.js";
import { unpack } from "./wire.js";

const HEADER = 30;
const PICK_REACH = 9;
const READING_GAP = 26; // Pixels between nodes after flying to one.
const MOST_GLIDING_NODES = 5000;
const ARRIVAL_MS = 3200;
const ARRIVAL_REST = 0.2; // The share of that for which the nodes wait at their origin.
const FOCUS_FILL = 0.6; // The share of the view that a focus spans.

export class View {
  size = { width: 0, height: 0, ratio: 1 };
  hovered = null;
  lasso = null;
  gliding = null;
  paintCount = 0;
  /** The node that search found, in a view whose selection Python does not keep. */
  #found = null;
  #closing = new AbortController();

  constructor(root) {
    this.root = root;
    this.stage = root.querySelector(".stage");
    this.display = new Display(root, this);
    this.linking = new Linking(this);
    this.legend = new Legend(root.querySelector(".legend"), () => this.#compose());
    attachPointer(this.stage, this);
    attachKeys(this.stage, this);
    attachToolbar(root, this);
    attachSearch(root.querySelector(".search"), this);
    const { signal } = this.#closing;
    const onPaint = ({ detail }) => detail === this.options.key && this.#takePaint();
    window.addEventListener(PAINT_EVENT, onPaint, { signal });
    window.addEventListener("resize", () => this.#measure(), { signal }); // Also a new pixel ratio.
    this.observer = new ResizeObserver(() => this.#measure());
    this.observer.observe(this.stage);
  }

  /** Streamlit calls this on mounting, and whenever the data or the theme may have changed. */
  update(bytes, send) {
    const [options, geometry] = unpack(bytes);
    const previous = this.options;
    Object.assign(this, { options, send, outbox: outboxFor(options.address) });
    const { root } = this;
    root.dataset.key = options.key;
    root.style.height = options.height;
    root.style.setProperty("--scale", options.scale);
    root.querySelector(".search").hidden = !options.search;
    this.theme = readTheme(root);
    this.camera?.views.delete(this);
    this.camera = cameraNamed(options.camera);
    this.camera.views.add(this);
    if (options.digest !== previous?.digest) this.#takeNetwork(new Network(unpack(geometry)[0]));
    root.querySelector(".replay").hidden = !this.network.origin;
    this.camera.frame(options.key, this.network);
    this.useTool(options.tools.includes(this.tool) ? this.tool : options.tools[0]);
    this.#takePaint();
  }

  close() {
    this.#closing.abort();
    this.observer.disconnect();
    this.camera.views.delete(this);
    this.gliding?.();
    this.display.stop();
  }

  get projection() {
    const { width, height } = this.size;
    const margin = 8 + Math.min(400 * this.network.gap, 20) * this.options.scale;
    return this.camera.project(width, height, margin, HEADER);
  }

  get editing() {
    return this.tool === "add" || this.tool === "remove";
  }

  get pending() {
    return this.outbox.pending.filter(({ geometry }) => geometry === this.network.key);
  }

  get selected() {
    const latest = this.pending.findLast(({ tool }) => tool === "inspect");
    return latest ? (latest.nodes[0] ?? null) : (this.#found ?? this.scene.paint.selected);
  }

  toGraph([x, y]) {
    const { scale, left, top } = this.projection;
    return [(x - left) / scale, (y - top) / scale];
  }

  screenPosition(node) {
    const { scale, left, top } = this.projection;
    const { positions } = this.network;
    return [positions[2 * node] * scale + left, positions[2 * node + 1] * scale + top];
  }

  nodeAt(point) {
    const { projection } = this;
    const reach = Math.max(this.scene.sizes(projection).radius + 3, PICK_REACH);
    return this.network.nearest(...this.toGraph(point), reach / projection.scale);
  }

  panBy(dx, dy) {
    const { scale } = this.projection;
    this.camera.moveBy(-dx / scale, -dy / scale);
  }

  zoomAt(point, factor) {
    this.camera.zoomAbout(...this.toGraph(point), factor);
  }

  fit() {
    this.camera.fit(this.network.bounds);
  }

  goTo(node) {
    const [x, y] = this.network.positions.subarray(2 * node);
    const closer = READING_GAP / this.scene.sizes(this.projection).gap;
    this.camera.flyTo({ x, y, zoom: this.camera.zoom * Math.max(closer, 1) });
    if (this.options.tools.includes("inspect")) this.#pick("inspect", [node]);
    else this.#found = node;
  }

  /** Flies to the paint's focus, once for each turn. */
  followFocus() {
    const { camera, network, projection, size } = this;
    const { focus } = this.scene.paint;
    if (!focus || focus.turn === camera.focused) return;
    camera.focused = focus.turn;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const places = [...focus.nodes].map((node) => network.positions[2 * node + axis]);
      return [Math.min(...places), Math.max(...places)];
    });
    const scale = Math.min(
      (FOCUS_FILL * size.width) / (right - left),
      (FOCUS_FILL * (size.height - camera.footer)) / (bottom - top),
      (3.5 * READING_GAP) / network.gap,
    );
    const zoom = Math.max((camera.zoom * scale) / projection.scale, 1);
    if (zoom === 1) this.fit();
    else camera.flyTo({ x: (left + right) / 2, y: (top + bottom) / 2, zoom });
  }

  /** Moves the nodes from the geometry's origin into place. */
  arrive() {
    const eased = (time) => Math.sin((Math.PI / 2) * time) ** 2;
    const ease = (time) => eased(Math.max((time - ARRIVAL_REST) / (1 - ARRIVAL_REST), 0));
    this.#glide(this.network.origin, ARRIVAL_MS, ease);
  }

  useTool(tool) {
    if (tool !== this.tool) this.linking.clear();
    this.tool = tool;
    showTools(this.root, this.options.tools, tool);
  }

  hover(node) {
    if (node === this.hovered) return;
    this.hovered = node;
    this.display.refresh();
  }

  point(at) {
    if (this.linking.active) this.linking.follow(at);
    this.hover(this.tool === "cut" ? null : this.nodeAt(at));
  }

  clickAt(point) {
    if (!this.linking.active) return this.click(this.nodeAt(point));
    const pair = this.linking.click(point);
    if (pair) this.#pick(this.tool, pair);
  }

  click(node) {
    if (node === null) this.#deselect();
    else if (this.tool && !this.linking.active) this.#pick(this.tool, [node]);
  }

  setLasso(outline) {
    this.lasso = outline;
    this.display.refresh();
  }

  /** Nodes that the legend has filtered out are left alone. */
  closeLasso() {
    const nodes = this.network.within(this.lasso).filter((node) => this.scene.passesFilter(node));
    if (nodes.length) this.#pick(this.tool, nodes, true);
  }

  escape() {
    if (this.lasso) return this.setLasso(null);
    if (this.linking.anchor !== null) return this.linking.clear();
    this.#deselect();
    this.legend.clear();
    this.#compose();
  }

  #deselect() {
    this.#found = null;
    const chosen = this.selected !== null || this.scene.paint.focus;
    if (chosen && this.options.tools.includes("inspect")) this.#pick("inspect", []);
    this.display.refresh();
  }

  #pick(tool, nodes, lasso = false) {
    this.outbox.post({ tool, nodes, lasso, geometry: this.network.key }, this.send);
    this.root.dataset.pending = this.pending.length;
    this.display.refreshLater();
  }

  #takeNetwork(network) {
    const old = this.network;
    this.network = network;
    this.gliding?.();
    this.gliding = null;
    const same = old?.key === network.key && old.count === network.count;
    if (!same) {
      this.hovered = this.lasso = this.#found = null;
      this.linking.clear();
      this.legend.clear();
    }
    if (network.origin) this.arrive();
    else if (same && network.count <= MOST_GLIDING_NODES) this.#glide(old.positions);
  }

  #glide(from, ...timing) {
    const { network } = this;
    const to = (network.home ??= network.positions);
    this.gliding?.();
    network.positions = from;
    const step = (share) => {
      network.positions = to.map((end, at) => from[at] * (1 - share) + end * share);
      if (share === 1) this.gliding = null;
      this.display.redraw();
    };
    this.gliding = animate(step, ...timing);
  }

  #takePaint() {
    const paint = latestPaints.get(this.options.key);
    if (paint && paint !== this.paint) {
      this.paint = paint;
      this.paintCount++;
      this.outbox.confirm(paint.confirmed);
      this.legend.prune(paint);
    }
    this.#compose();
  }

  #compose() {
    this.scene = new Scene(
      this.network,
      this.paint,
      this.theme,
      this.legend.filter,
      this.options.scale,
    );
    this.legend.show(legendEntries(this.scene));
    this.camera.keepClear(this.legend.root.offsetHeight);
    this.display.redraw();
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (this.size.width && width !== this.size.width) this.camera.footer = 0;
    this.size = { width, height, ratio: Math.min(devicePixelRatio, 2) };
    this.camera.keepClear(this.legend.root.offsetHeight);
    this.display.redraw();
  }
}
