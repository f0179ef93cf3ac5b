// Entry point of the component that carries paint to a view.

import { PAINT_EVENT, latestPaints, onceDrawn } from "./board.js";
import { unpack } from "./wire.js";

export default function ({ data, setTriggerValue }) {
  const [paint] = unpack(data);
  latestPaints.set(paint.key, paint);
  if (paint.ahead) onceDrawn.set(paint.key, () => setTriggerValue("drawn", true));
  window.dispatchEvent(new CustomEvent(PAINT_EVENT, { detail: paint.key }));
}
