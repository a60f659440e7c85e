// One function for each kind of panel in frame.py. Each takes all of a slot's versions, so that it
// can keep room for the largest, and returns a node and the function that shows one version.

const GUTTER = 0.6; // room for the row and column labels, in cells
const TEXT_LISTS = ["lines", "numbers", "flagged"];

function drawn({ shape, parts, label }) {
  // Written large and scaled down, because browsers round a tiny font's size.
  const write = ([line, x, y, size], ink) =>
    make("text", { class: "gridlib-value", style: `fill: ${ink}; font-size: 100px`, transform: `translate(${x} ${y}) scale(${size / 100})` }, line);
  const draw = ([part, fill]) => (typeof part === "string" ? make("path", { d: part, fill }) : write(part, fill));
  return make("g", {}, ...(shape === "value" ? [make("title", {}, label)] : []), ...parts.map(draw));
}

// The old panel serves a new film if it has the same size, and then only changed cells are redrawn.
function gridPanel(versions, old) {
  const height = most(versions, (grid) => grid.cells.length);
  const width = most(versions, (grid) => grid.cells[0].length);
  const gutter = GUTTER * Math.max(1, height / 16);
  const left = versions[0].numbered ? gutter : 0;
  const [labels, cells, marks] = range(3).map(() => make("g"));
  const veil = make("path", { fill: "#fff" }); // fades the cells outside the spotlight
  const viewBox = `${-left} ${-gutter} ${width + left} ${height + gutter}`;
  if (old?.viewBox === viewBox) return old;
  const node = make("svg", { viewBox, role: "img", class: "gridlib-grid" }, labels, cells, veil, marks);
  const at = (row, col) => ({ transform: `translate(${col} ${row})` });
  let shape = "";
  let placed = new Map(); // the marks now drawn

  function reshape(rows, cols, numbered) {
    const every = Math.max(rows, cols) <= 26 ? 1 : 5;
    const size = gutter * (Math.max(rows, cols) <= 10 ? 0.5 : 0.72);
    const label = (x, y, text) => make("text", { x, y, "font-size": size }, text);
    const some = (length) => range(numbered ? length : 0).filter((index) => index % every === 0);
    labels.replaceChildren(
      ...some(rows).map((row) => label(-gutter / 2, row + 0.5, row)),
      ...some(cols).map((col) => label(col + 0.5, -gutter / 2.4, col)),
    );
    const cell = (row, col) => make("g", { ...at(row, col), "data-cell": `${row},${col}` });
    cells.replaceChildren(...range(rows).flatMap((row) => range(cols).map((c) => cell(row, c))));
  }

  function show(grid, { tiles, faded }) {
    const [rows, cols] = [grid.cells.length, grid.cells[0].length];
    if (shape !== `${rows} by ${cols}`) reshape(rows, cols, grid.numbered);
    shape = `${rows} by ${cols}`;
    node.setAttribute("aria-label", `${grid.title || "Board"}, ${shape}`);
    const lit = new Set(grid.lit?.map(([row, col]) => row * cols + col));
    let unlit = "";
    [...cells.children].forEach((cell, index) => {
      const [row, col] = [Math.floor(index / cols), index % cols];
      const tile = tiles[grid.cells[row].charCodeAt(col) - 48];
      if (cell.key !== tile.key) {
        cell.key = tile.key;
        Object.assign(cell.dataset, { label: tile.label, shape: tile.shape });
        cell.replaceChildren(tile.node.cloneNode(true));
      }
      if (grid.lit && !lit.has(index)) unlit += `M${col} ${row}h1v1h-1z`;
    });
    veil.setAttribute("d", unlit);
    veil.setAttribute("fill-opacity", 1 - faded);
    const onTop = ([, , tile]) => Number(tiles[tile].shape === "arrow");
    const mark = ([row, col, tile]) => {
      const key = `${row},${col},${tiles[tile].key}`;
      return [key, placed.get(key) ?? make("g", at(row, col), tiles[tile].node.cloneNode(true))];
    };
    placed = new Map([...grid.marks].sort((a, b) => onTop(a) - onTop(b)).map(mark));
    setChildren(marks, [...placed.values()]);
  }
  return { node, show, viewBox, height, width, across: width + left, down: height + gutter };
}

function tablePanel(versions) {
  const height = most(versions, (table) => table.rows.length);
  const letters = versions[0].header.map((_, col) =>
    most(versions, (table) => most([table.header, ...table.rows], (row) => `${row[col]}`.length)),
  );
  const node = make("div", { class: "gridlib-table", role: "table" });

  function show(table) {
    const line = (row, kind, role = "cell") => {
      const style = (col) => `width: ${letters[col] + 2}ch`;
      const weight = (col) => (col === table.column ? "gridlib-column" : "");
      const cell = (value, col) => make("span", { role, style: style(col), class: weight(col) }, value);
      return make("div", { role: "row", class: kind }, ...row.map(cell));
    };
    const kind = (row) =>
      row === table.chosen ? "gridlib-chosen" : table.struck.includes(row) ? "gridlib-struck" : "";
    node.replaceChildren(
      line(table.header, "gridlib-header", "columnheader"),
      ...range(height).map((row) => line(table.rows[row] ?? [], kind(row))),
    );
  }
  return { node, show };
}

function textPanel(versions) {
  const listing = versions.some((text) => text.numbers.length);
  const distinct = (name) => [...new Set(versions.map((text) => text[name]))];
  const height = most(distinct("lines"), (lines) => lines.length);
  const letters = most(distinct("lines"), (lines) => most(lines, (line) => line.length));
  const digits = most(distinct("numbers"), (numbers) => `${most(numbers, Number)}`.length);
  const marked = versions.some((text) => text.current !== null || text.flagged.length);
  const body = make("div");
  const node = make("div", { class: "gridlib-text", tabindex: 0, role: "group" }, body);
  node.classList.toggle("gridlib-marked", listing || marked);
  node.style.setProperty("--digits", listing ? digits : 0);
  node.classList.toggle("gridlib-wraps", listing);
  let shown = {};
  let decorate = () => {};

  // Not scrollIntoView, which would move the page too.
  function reveal() {
    const line = body.children[shown.current ?? shown.flagged?.[0]];
    if (!line) return;
    const [top, margin] = [line.offsetTop - node.scrollTop, line.offsetHeight];
    if (top < margin || top > node.clientHeight - 2 * margin) {
      node.scrollTop = line.offsetTop - (node.clientHeight - margin) / 2;
    }
  }
  new ResizeObserver(reveal).observe(node); // it has no size until it is on the page

  function show(text) {
    node.setAttribute("aria-label", text.title || "Text");
    if (TEXT_LISTS.some((name) => text[name] !== shown[name])) {
      const line = (words, index) => {
        const indent = words.match(/^\s*/)[0].replaceAll("\t", "    ");
        const attributes = { "data-number": text.numbers[index] ?? "", style: `--indent: ${indent.length}` };
        return make("div", attributes, make("span", {}, indent), words.trimStart());
      };
      if (body.contains(document.activeElement)) node.focus({ preventScroll: true }); // or the keys would be lost
      body.replaceChildren(...text.lines.map(line));
      for (const index of text.flagged) body.children[index]?.classList.add("gridlib-flagged");
      decorate();
    }
    body.children[shown.current]?.removeAttribute("aria-current");
    body.children[text.current]?.setAttribute("aria-current", "step");
    shown = text;
    reveal();
  }
  function remark(indexes, words) {
    decorate = () => indexes.forEach((index) => (body.children[index].dataset.remark = words));
  }
  function onPick(pick) {
    node.classList.add("gridlib-wraps");
    decorate = () => [...body.children].forEach((line, index) => {
      Object.assign(line, { role: "button", tabIndex: 0, onclick: () => pick(index, line.textContent) });
      onKeys(line, { Enter: line.onclick, " ": line.onclick });
    });
  }
  const point = (current) => show({ ...shown, current });
  return { node, show, listing, height, letters, remark, onPick, point };
}
