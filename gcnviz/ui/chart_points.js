// Moves the points of a chart that Streamlit has drawn. charts.py says why.

const DUTY = 8; // Redrawing charts may take one part in this of the time.
const waiting = new Map();
let timer = null;

function drawWaiting() {
  const started = performance.now();
  for (const [name, { frame, x, y, shapes }] of waiting) {
    const chart = document.querySelector(`.st-key-${name} .js-plotly-plot`);
    if (chart?._fullLayout?.meta !== frame) continue; // Streamlit has not drawn it yet.
    waiting.delete(name);
    window.Plotly.update(chart, { x, y }, { shapes });
  }
  const rest = Math.max(DUTY * (performance.now() - started), 30);
  timer = setTimeout(() => (waiting.size ? drawWaiting() : (timer = null)), Math.min(rest, 700));
}

export default function ({ data }) {
  const points = JSON.parse(new TextDecoder().decode(data));
  waiting.set(points.name, points);
  timer ??= setTimeout(drawWaiting);
  return () => waiting.get(points.name) === points && waiting.delete(points.name);
}
