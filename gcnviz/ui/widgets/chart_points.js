// Moves the points of a chart that Streamlit has drawn. charts.py says why.

const DUTY = 8; // Redrawing charts may take one part in this of the time.
const [SHORTEST_REST, LONGEST_REST] = [50, 700];
const charts = (window.gcnvizCharts ??= { wanted: new Map(), timer: null });

/** Keeps watch, since Streamlit draws a chart late, and may draw it again from its bare frame. */
function keepUp() {
  const started = performance.now();
  for (const [name, points] of charts.wanted) {
    const chart = document.querySelector(`.st-key-${name} .js-plotly-plot`);
    if (chart?._fullLayout?.meta !== points.frame) continue;
    if (points.drawn && chart.data[0].x === points.drawn) continue;
    window.Plotly.update(chart, { x: points.x, y: points.y }, { shapes: points.shapes });
    points.drawn = chart.data[0].x;
  }
  const rest = Math.max(DUTY * (performance.now() - started), SHORTEST_REST);
  charts.timer = charts.wanted.size ? setTimeout(keepUp, Math.min(rest, LONGEST_REST)) : null;
}

export default function ({ data }) {
  const points = JSON.parse(new TextDecoder().decode(data));
  charts.wanted.set(points.name, points);
  charts.timer ??= setTimeout(keepUp);
  return () => charts.wanted.get(points.name) === points && charts.wanted.delete(points.name);
}
