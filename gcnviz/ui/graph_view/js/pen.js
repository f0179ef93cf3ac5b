// Smooth shapes on a canvas, in CSS pixels: the few things drawn over the mass of nodes and edges.

import { NEW, TRAIN, VALIDATION } from "./scene.js";
import { clamp, mix, toCss } from "./theme.js";

export class Pen {
  constructor(context, scene, projection, { width, height, ratio }) {
    Object.assign(this, { context, scene, projection, width, height }, scene.sizes(projection));
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.lineJoin = context.lineCap = "round";
    this.ink = toCss(scene.theme.ink);
    this.paper = toCss(scene.theme.paper);
  }

  place(x, y) {
    const { scale, left, top } = this.projection;
    return [x * scale + left, y * scale + top];
  }

  at(node) {
    const { positions } = this.scene.network;
    return this.place(positions[2 * node], positions[2 * node + 1]);
  }

  sees(node) {
    const [x, y] = this.at(node);
    return x > -30 && y > -30 && x < this.width + 30 && y < this.height + 30;
  }

  /** How far a node's shape reaches from its centre. */
  extent(node, role = this.scene.paint.roles?.[node]) {
    if (role === TRAIN) return Math.max(1.25 * this.radius + 1.8, 4 * this.scene.scale);
    if (role === NEW) return Math.max(1.45 * this.radius, 3.6);
    return role === VALIDATION ? Math.max(1.2 * this.radius, 2.4) : this.radius;
  }

  /** A node in its role's shape: a diamond to train, a square to validate, a triangle if new. */
  node(node, { role = this.scene.paint.roles?.[node], lit = true, grow = 0 } = {}) {
    const { context, scene } = this;
    const [x, y] = this.at(node);
    const extent = this.extent(node, role) + grow;
    context.beginPath();
    if (role === TRAIN) {
      context.moveTo(x, y - extent);
      context.lineTo(x + extent, y);
      context.lineTo(x, y + extent);
      context.lineTo(x - extent, y);
      context.closePath();
    } else if (role === VALIDATION) {
      const half = extent * 0.72;
      context.rect(x - half, y - half, 2 * half, 2 * half);
    } else if (role === NEW) {
      for (const turn of [0, 1, 2].map((third) => (2 * Math.PI * third) / 3)) {
        context.lineTo(x + extent * Math.sin(turn), y - extent * Math.cos(turn));
      }
      context.closePath();
    } else {
      context.arc(x, y, extent, 0, 2 * Math.PI);
    }
    context.fillStyle = toCss(lit ? scene.colourOf(node) : scene.greyed);
    context.fill();
    const outline = clamp(extent / 5, 1.2, 2.4);
    if (!lit) this.stroke(toCss(mix(scene.theme.paper, scene.theme.ink, 0.28)), 0.8);
    else if (role === TRAIN) this.stroke(this.ink, outline);
    else if (role === VALIDATION || role === NEW)
      this.stroke(toCss(scene.theme.ink, 0.7), clamp(extent / 7, 0.5, 1.3));
    else this.stroke(this.paper, 1);
  }

  ring(node, thickness) {
    const radius = Math.max(this.extent(node), 3) + 1.5 + thickness;
    this.context.beginPath();
    this.context.arc(...this.at(node), radius, 0, 2 * Math.PI);
    this.stroke(toCss(this.scene.theme.paper, 0.8), thickness + 2);
    this.stroke(this.ink, thickness);
  }

  segment(from, to, colour, thickness, dashed = false) {
    const { context } = this;
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...to);
    context.setLineDash(dashed ? [5, 5] : []);
    this.stroke(colour, thickness);
    context.setLineDash([]);
  }

  stroke(colour, thickness) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = thickness;
    this.context.stroke();
  }

  font(size, weight = 400) {
    this.context.font = `${weight} ${size}px ${this.scene.theme.font}`;
    this.context.textAlign = "center";
    this.context.textBaseline = "middle";
  }
}
