// Streamlit's current theme, and colour arithmetic on [red, green, blue].

export function readTheme(root) {
  const style = getComputedStyle(root);
  const [paper, ink] = [style.backgroundColor, style.color].map((colour) =>
    colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number),
  );
  return { paper, ink, font: style.fontFamily };
}

export const fromHex = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
export const toCss = (rgb, alpha = 1) => `rgb(${rgb.join(" ")} / ${alpha})`;
export const mix = (from, to, share) => from.map((c, i) => Math.round(c + (to[i] - c) * share));
export const isLight = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue > 150;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
