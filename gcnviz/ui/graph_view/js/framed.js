// Entry point of a view that has a page to itself, with no server: a notebook's frame, or a file.

import { latestPaints } from "./board.js";
import { isLight, readTheme } from "./theme.js";
import { View } from "./view.js";
import { unpack } from "./wire.js";

const THEME_CHECK_MS = 300;

function mountFramed(root, base64) {
  const [paint, bytes] = unpack(Uint8Array.from(atob(base64), (each) => each.charCodeAt(0)));
  latestPaints.set(paint.key, paint);
  root.view = new View(root);

  // Notebooks share no event for a new theme, but the frame always inherits their text colour.
  const followTheme = () => {
    const dark = frameElement
      ? isLight(readTheme(frameElement).ink)
      : matchMedia("(prefers-color-scheme: dark)").matches;
    const [theme, { dataset }] = [dark ? "dark" : "light", document.documentElement];
    if (dataset.theme === theme) return;
    dataset.theme = theme;
    root.view.update(bytes);
  };
  followTheme();
  setInterval(followTheme, THEME_CHECK_MS);
}

mountFramed(document.querySelector(".view"), document.body.dataset.packed);
