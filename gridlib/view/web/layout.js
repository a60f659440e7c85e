// Places and sizes a film's panels, once, so that nothing moves with the slider.

const LINE = 16; // the height of a line of a Text, in pixels, as in board.css
const TITLE = 24; // and of a panel's title
const ANSWER = 9; // the lines that an answer to "why?" needs, in place of the small texts
const BESIDE = 4; // the lines of each of a second run's texts, which stand under the boards
const GAP = 20; // between two grids
const NARROWEST = 135; // a grid's panel beside texts, so that a title such as "Reference: room" fits

// The window's height, less JupyterLab's bars and the player's own controls and words.
function roomFor(large, withText) {
  const spare = window.innerHeight - (large || withText ? 345 : 430);
  return large ? Math.max(420, spare) : Math.max(300, Math.min(520, spare));
}

// The height and the width of the grids when they wrap at that width.
function wrapped(grids, cell, width) {
  let [above, tallest, used, widest] = [0, 0, 0, 0];
  for (const grid of grids) {
    const across = Math.max(NARROWEST, cell * grid.across);
    if (across > width) return { height: Infinity, width };
    if (used + across > width) [above, tallest, used] = [above + tallest, 0, 0];
    tallest = Math.max(tallest, cell * grid.down + TITLE);
    widest = Math.max(widest, used + across);
    used += across + GAP;
  }
  return { height: above + tallest, width: widest };
}

// Grids stand in one row, or wrap if a width is given. Then it returns the width that they use.
function sizeGrids(grids, { room, largest, hasValues, width }) {
  const down = most(grids, (grid) => grid.down);
  const legible = hasValues ? Math.min(16, 850 / down) : 6;
  let cell = Math.min(largest, Math.max(hasValues ? legible : 0, room / down));
  while (width && cell > legible && wrapped(grids, cell, width).height > room) cell -= 1;
  for (const grid of grids) {
    grid.node.style.maxWidth = `${cell * grid.across}px`;
    grid.box.style.width = `${Math.max(width ? NARROWEST : 0, cell * grid.across)}px`;
  }
  return width && wrapped(grids, cell, width).width;
}

// Listings above, in the height that the row of small texts under them leaves.
function textColumn(texts, room, least) {
  const listings = texts.filter((text) => text.listing);
  const small = texts.filter((text) => !text.listing);
  const below = Math.max(least, Math.min(12, most(small, (text) => text.height)));
  const above = Math.floor(((room - TITLE) / LINE - below) / listings.length) - 2;
  for (const text of listings) text.node.style.setProperty("--lines", Math.min(text.height + 2, Math.max(9, above)));
  for (const text of small) text.box.style.flexGrow = Math.max(8, Math.min(40, text.letters));
  const row = make("div", { class: "gridlib-small-texts" }, ...small.map((text) => text.box));
  return make("div", { class: "gridlib-texts", style: `--lines: ${Math.max(1, below)}` }, ...listings.map((text) => text.box), row);
}

// The two runs' boards by turns, so that the first of each stand side by side.
function byTurns(panels) {
  const rank = (panel) => panels.filter((other) => other.isBeside === panel.isBeside).indexOf(panel);
  return [...panels].sort((a, b) => rank(a) - rank(b));
}

function besideColumn(paper, [listing, ...small]) {
  const row = make("div", { class: "gridlib-beside-texts" }, ...small.map((text) => text.box));
  return make("div", { class: "gridlib-beside", style: `--lines: ${BESIDE}` }, paper, listing.box, row);
}

function checkbox(grid, onchange) {
  const input = make("input", { type: "checkbox" });
  input.checked = !grid.box.hidden;
  input.onchange = () => {
    grid.box.hidden = !input.checked;
    onchange();
  };
  return make("label", {}, input, grid.name);
}

// A panel under its title. It keeps what it can of the one that an earlier film had in that slot.
function titledPanel(slot, head, frames, old) {
  const versions = [...new Set(frames.map((frame) => frame.panels[slot]))];
  const kind = versions[0].cells ? gridPanel : versions[0].lines ? textPanel : tablePanel;
  const panel = kind(versions, old?.panel);
  const titles = versions.map((version) => version.title);
  const title = old?.title ?? steadyText("title");
  const box = old?.box ?? make("div", { class: "gridlib-panel" });
  title.reserve(titles);
  setChildren(box, [title.node, panel.node]);
  box.hidden = head.hidden?.includes(slot) ?? false;
  let shown;
  function show(frame) {
    if (box.hidden || shown === frame.panels[slot]) return;
    shown = frame.panels[slot];
    setText(title.text, shown.title);
    title.node.title = shown.title; // it may be cut short
    panel.show(shown, head);
  }
  return { ...panel, panel, kind, title, box, show, isBeside: head.beside.includes(slot), name: titles.find(Boolean) ?? `Board ${slot + 1}` };
}

function legendEntry([meaning, tile]) {
  return make("span", {}, make("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, drawn(tile)), meaning);
}

// Everything under the buttons. It lasts from one film to the next.
function makeStage(large) {
  const caption = steadyText("caption");
  caption.text.setAttribute("aria-live", "polite");
  const error = make("div", { class: "gridlib-error", role: "alert" });
  const choices = make("div", { class: "gridlib-choices", role: "group", "aria-label": "Boards to show" });
  const pictures = make("div", { class: "gridlib-panels" });
  const legend = make("div", { class: "gridlib-legend" });
  const paper = make("div", { class: "gridlib-paper" }, pictures, legend);
  const body = make("div");
  const node = make("div", {}, make("div", { class: "gridlib-words" }, caption.node, error), choices, body);
  const tileKeys = new Map(); // a number for each drawing, which all films share
  let panels = [];
  let shown;

  function prepare(tile) {
    const text = JSON.stringify(tile);
    if (!tileKeys.has(text)) tileKeys.set(text, tileKeys.size);
    Object.assign(tile, { key: tileKeys.get(text), node: drawn(tile) });
  }
  function show(frame) {
    shown = frame;
    setText(caption.text, frame.caption);
    for (const panel of panels) panel.show(frame);
  }
  // Makes room for a film, and returns its grids.
  function load(head, frames) {
    head.tiles.forEach(prepare);
    caption.reserve(frames.map((frame) => frame.caption));
    panels = frames[0].panels.map((_, slot) => titledPanel(slot, head, frames, panels[slot]));
    const grids = panels.filter((panel) => panel.kind === gridPanel);
    const texts = panels.filter((panel) => panel.kind === textPanel && !panel.isBeside);
    const besideTexts = panels.filter((panel) => panel.kind === textPanel && panel.isBeside);
    const pictured = byTurns(panels.filter((panel) => panel.kind !== textPanel));
    const room = roomFor(large, texts.length > 0);
    const space = { room, largest: large ? 96 : 50, hasValues: head.tiles.some((tile) => tile.lines) };
    if (texts.length) Object.assign(space, { room: room - TITLE, width: Math.min(440, window.innerWidth - 60) });
    if (besideTexts.length) space.room -= 2 * (BESIDE * LINE + TITLE) + GAP;
    function resize() {
      const used = sizeGrids(byTurns(grids).filter((grid) => !grid.box.hidden), space);
      paper.style.width = used ? `${Math.max(220, used + 16)}px` : ""; // the source gets the rest
      paper.hidden = pictured.every((panel) => panel.box.hidden);
    }
    choices.hidden = !head.hidden || !grids.length;
    if (!choices.hidden) setChildren(choices, grids.map((grid) => checkbox(grid, () => (resize(), show(shown)))));
    setChildren(pictures, pictured.map((panel) => panel.box));
    setChildren(legend, head.legend.map(legendEntry));
    const boards = besideTexts.length ? besideColumn(paper, besideTexts) : paper;
    setChildren(body, texts.length ? [boards, textColumn(texts, room, head.why ? ANSWER : 0)] : [paper]);
    body.classList.toggle("gridlib-split", texts.length > 0);
    resize();
    return grids;
  }
  // Of a trace, whose first texts are its source and its variables.
  function parts() {
    const [listing, variables] = panels.filter((panel) => panel.kind === textPanel);
    const grids = panels.filter((panel) => panel.kind === gridPanel);
    const cell = grids.some((grid) => !grid.isBeside) ? "a cell or " : "";
    const whose = panels.some((panel) => panel.isBeside) ? " of yours" : "";
    const hint = `Click ${cell}a variable${whose} to ask why it has its value.`;
    choices.hidden = false;
    choices.append(make("span", { class: "gridlib-hint" }, hint));
    return { grids, listing, variables, place: (answer) => listing.box.after(answer) };
  }
  return { node, load, show, parts, tell: (words) => setText(caption.text, words), say: (words) => setText(error, words) };
}
