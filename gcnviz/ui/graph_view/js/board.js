// Where the messenger leaves paint for a view. It lives on the window because the two are separate
// scripts, and it keeps the latest paint because either may be mounted first.

export const PAINT_EVENT = "gcnviz-paint";
export const latestPaints = (window.gcnvizPaints ??= new Map());
/** For each view, what to call when its next picture is on screen. */
export const onceDrawn = (window.gcnvizOnceDrawn ??= new Map());
