// Entry point of the view. Streamlit calls it again on reruns, so the view lives on its element.

import { View } from "./view.js";

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".view");
  if (!root?.isConnected) return; // The page moved on while this script was loading.
  root.view ??= new View(root);
  root.view.update(data, setStateValue);
  return () => root.view.close();
}
