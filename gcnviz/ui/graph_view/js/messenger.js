// Entry point of the component that carries paint to a view.

import { PAINT_EVENT, latestPaints } from "./board.js";
import { unpack } from "./wire.js";

export default function ({ data }) {
  const [paint] = unpack(data);
  latestPaints.set(paint.key, paint);
  window.dispatchEvent(new CustomEvent(PAINT_EVENT, { detail: paint.key }));
}
