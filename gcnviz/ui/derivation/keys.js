// PageUp and PageDown, which presentation clickers send, turn the slides. They are caught on the
// way down, as a slider that has the focus would otherwise take them to move itself.
if (!window.gcnvizLessonKeys) {
  window.gcnvizLessonKeys = true;
  const turn = (event) => {
    const name = { PageUp: "back", PageDown: "next" }[event.key];
    const presenting = document.querySelector(".lesson-presenting");
    if (!name || !presenting || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    document.querySelector(`.st-key-lesson-${name} button`).click();
  };
  window.addEventListener("keydown", turn, { capture: true });
}
