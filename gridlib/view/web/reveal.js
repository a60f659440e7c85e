// Keeps the output of the cell that was just run in view as it grows (running_cell.py).

const REPORT = '.jp-RenderedHTML > div[style*="border-left"]'; // by its coloured edge
const TAKING_OVER = ["wheel", "keydown", "pointerdown"];

// The cell's node, unless the reader has moved on from it or scrolled away.
function justRun(model) {
  const cells = model.widget_manager.context?.model.sharedModel.cells ?? [];
  const index = cells.findIndex((cell) => cell.id === model.get("cell"));
  const active = document.querySelector(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell.jp-mod-active");
  const cell = [active, active?.previousElementSibling].find((near) => near?.dataset.windowedListIndex === `${index}`);
  if (!cell) return null;
  const isAway = cell.getBoundingClientRect().top > window.innerHeight || active.getBoundingClientRect().bottom < 0;
  return isAway ? null : cell;
}

// Where not all fits, each part wins over the one before it.
function reveal(cell) {
  const slider = cell.querySelector(".gridlib")?.closest(".jp-OutputArea-child");
  const report = [...cell.querySelectorAll(REPORT)].at(-1);
  for (const part of [slider, report, report?.firstElementChild]) part?.scrollIntoView({ block: "nearest" });
}

function initialize({ model }) {
  const cell = justRun(model);
  if (!cell) return;
  const growth = new ResizeObserver(() => requestAnimationFrame(() => reveal(cell))); // after JupyterLab's scroll
  function stop() {
    growth.disconnect();
    for (const type of TAKING_OVER) window.removeEventListener(type, stop, true);
  }
  growth.observe(cell);
  for (const type of TAKING_OVER) window.addEventListener(type, stop, { capture: true, passive: true });
  return stop;
}

export default { initialize };
