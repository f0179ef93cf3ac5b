// Builds elements. Text goes in as text nodes only, so nothing a user names can become markup.

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function swatch(shape, colour) {
  const made = element("span", `swatch ${shape}`);
  if (colour) made.style.setProperty("--colour", colour);
  return made;
}
