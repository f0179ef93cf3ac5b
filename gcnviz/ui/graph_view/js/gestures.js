// Turns pointers, the wheel and keys into camera moves and picks.

const CLICK_SLOP = 4; // Pixels that a pointer may drift and still click.
const KEY_PAN = 70;
export const ZOOM_STEP = 1.6;

export function attachPointer(stage, view) {
  const pointers = new Map();
  let drag = null;
  const locate = (event) => {
    const box = stage.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const finish = () => {
    drag = null;
    stage.classList.remove("panning");
    view.setLasso(null);
  };

  stage.onpointerdown = (event) => {
    stage.setPointerCapture(event.pointerId);
    const at = locate(event);
    pointers.set(event.pointerId, at);
    const plain = event.button === 0 && !event.shiftKey && pointers.size === 1;
    drag = { start: at, moved: false, clicks: plain, lassoes: plain && view.editing };
    drag.from = plain && view.tool === "link" ? view.nodeAt(at) : null;
    view.setLasso(drag.lassoes ? [view.toGraph(at)] : null);
  };

  stage.onpointermove = (event) => {
    const at = locate(event);
    const last = pointers.get(event.pointerId);
    if (!drag || !last) return view.point(at);
    if (!drag.moved && distance(at, drag.start) <= CLICK_SLOP) return;
    drag.moved = true;
    pointers.set(event.pointerId, at);
    if (drag.from !== null) {
      view.linking.anchor = drag.from;
      return view.point(at);
    }
    view.hover(null);
    if (drag.lassoes) return view.setLasso(view.lasso && [...view.lasso, view.toGraph(at)]);
    stage.classList.add("panning");
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    // A pinch pans with the point midway between the fingers, and zooms about it.
    view.panBy((at[0] - last[0]) / pointers.size, (at[1] - last[1]) / pointers.size);
    if (!other) return;
    const middle = [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2];
    view.zoomAt(middle, distance(at, other) / Math.max(distance(last, other), 1));
  };

  stage.onpointerup = (event) => {
    pointers.delete(event.pointerId);
    if (pointers.size) return;
    if (drag?.clicks && !drag.moved) view.clickAt(drag.start);
    else if (drag && drag.from !== null) view.clickAt(locate(event));
    else if (view.lasso) view.closeLasso();
    finish();
  };
  stage.onpointercancel = () => {
    pointers.clear();
    finish();
  };
  stage.onpointerleave = () => view.hover(null);
  stage.oncontextmenu = (event) => event.preventDefault();

  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad's pinch arrives as small wheel steps with Ctrl held.
    const exponent = -pixels * (event.ctrlKey ? 0.01 : 0.002);
    view.hover(null);
    view.zoomAt(locate(event), Math.exp(Math.max(-0.5, Math.min(exponent, 0.5))));
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}

export function attachKeys(stage, view) {
  const actions = {
    ArrowLeft: () => view.panBy(KEY_PAN, 0),
    ArrowRight: () => view.panBy(-KEY_PAN, 0),
    ArrowUp: () => view.panBy(0, KEY_PAN),
    ArrowDown: () => view.panBy(0, -KEY_PAN),
    "+": () => view.camera.zoomBy(ZOOM_STEP),
    "=": () => view.camera.zoomBy(ZOOM_STEP),
    "-": () => view.camera.zoomBy(1 / ZOOM_STEP),
    0: () => view.fit(),
    "/": () => view.root.querySelector(".search input").focus(),
    Enter: () => view.selected !== null && view.click(view.selected),
    Escape: () => view.escape(),
  };
  stage.onkeydown = (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
}
