// Smooth lines and discs written straight into pixels. Without a GPU this is many times faster
// than canvas paths, and crossing lines can be made to level off instead of turning black.

const FULL = 256; // The ink that one opaque line leaves in a pixel.
const LEVELS = 4096;

export class Raster {
  constructor(width, height) {
    Object.assign(this, { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.ink = new Float32Array(width * height);
  }

  fill(rgb) {
    this.pixels.fill(packed(rgb));
  }

  /** Adds a line to the wet ink. `dash` is the length of a dash, or 0. */
  line(x0, y0, x1, y1, thickness, weight, dash) {
    const { ink, width, height } = this;
    // Walk along the longer axis, u, and cover a span of the other, v.
    const steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
    const u0 = steep ? y0 : x0,
      u1 = steep ? y1 : x1,
      v0 = steep ? x0 : y0,
      v1 = steep ? x1 : y1;
    if (u0 === u1) return;
    const uSize = steep ? height : width,
      vSize = steep ? width : height;
    const uStride = steep ? width : 1,
      vStride = steep ? 1 : width;
    const slope = (v1 - v0) / (u1 - u0);
    const stretch = Math.sqrt(1 + slope * slope);
    const half = (Math.max(thickness, 1) * stretch) / 2;
    const amount = FULL * weight * Math.min(thickness, 1);
    const first = Math.max(Math.round(Math.min(u0, u1)), 0) | 0;
    const last = Math.min(Math.round(Math.max(u0, u1)), uSize) | 0;
    let centre = v0 + slope * (first + 0.5 - u0);
    for (let u = first; u < last; u++, centre += slope) {
      const low = centre - half,
        high = centre + half;
      if (low < 0 || high >= vSize) continue;
      if (dash && (Math.abs(u - u0) * stretch) % (1.7 * dash) > dash) continue;
      const start = low | 0,
        end = high | 0;
      let at = u * uStride + start * vStride;
      ink[at] += amount * (start + 1 - low);
      for (let v = start + 1; v < end; v++) ink[(at += vStride)] += amount;
      ink[at + vStride] += amount * (high - end);
    }
  }

  /** Lays the wet ink on the pixels. However many lines cross, opacity stays below `ceiling`. */
  dry(rgb, ceiling) {
    const { ink, pixels } = this;
    const colour = packed(rgb);
    const opacities = new Uint8Array(LEVELS).map(
      (_, level) => 255 * ceiling * Math.tanh(level / FULL / ceiling),
    );
    for (let at = 0; at < ink.length; at++) {
      const level = ink[at] | 0;
      if (level) pixels[at] = blend(pixels[at], colour, opacities[Math.min(level, LEVELS - 1)]);
    }
    ink.fill(0);
  }

  /** `colour` is from `packed`. */
  disc(x, y, radius, colour) {
    const { pixels, width, height } = this;
    const outer = radius + 0.5;
    const left = Math.max(x - outer, 0) | 0,
      right = Math.min(x + outer, width - 1) | 0;
    const top = Math.max(y - outer, 0) | 0,
      bottom = Math.min(y + outer, height - 1) | 0;
    for (let row = top; row <= bottom; row++) {
      const dy = row + 0.5 - y;
      for (let column = left; column <= right; column++) {
        const dx = column + 0.5 - x;
        const cover = outer - Math.sqrt(dx * dx + dy * dy);
        const at = row * width + column;
        if (cover >= 1) pixels[at] = colour;
        else if (cover > 0) pixels[at] = blend(pixels[at], colour, (cover * 256) | 0);
      }
    }
  }
}

export const packed = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** `opacity` is out of 256. Red and blue are mixed in one multiplication. */
function blend(under, over, opacity) {
  const rest = 256 - opacity;
  const redBlue = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, opacity)) >>> 8;
  const green = ((under & 0xff00) * rest + (over & 0xff00) * opacity) >>> 8;
  return (255 << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}
