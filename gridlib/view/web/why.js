// Asking why a cell or a variable of a trace has its value. tracing/why.py makes the answers.

const UNKNOWN = -1;
const VERDICTS = {
  true: "was true", false: "was false", looping: "began a pass", finished: "had no pass left",
  called: "made the call", ran: "ran",
};

// The last event that set the part at those keys.
function originIn(log, keys, until) {
  const touches = ([event, marked]) => event <= until && marked.every((key, at) => key === (keys[at] ?? key));
  return most(log.filter(touches), ([event]) => event + 1) - 1;
}

// The next step, or the last one of the call that it is in, if that call is yet to begin.
function stepOver({ steps }, from) {
  let to = from + 1;
  const level = steps[to]?.via;
  if (steps[to]?.depth > level) while (steps[to + 1]?.via > level) to += 1;
  return to;
}

// `player` has index(), go(step), and root, which gets the focus back.
function makeAsker(why, frames, stage, player) {
  const { grids, listing, variables, place } = stage.parts();
  const { lines, numbers } = frames[0].panels[grids.length];
  const node = make("div", { class: "gridlib-why", role: "region", "aria-label": "Why", tabindex: -1 });
  const trail = []; // the questions so far, each with the step at which it was asked
  let answered; // the step that shows the last answer
  const execution = (event) => why.executions[why.executions[event]] ?? why.executions[event];
  const position = (event) => why.positions[execution(event)[0]];
  const lineOf = (event) => `Line ${numbers[position(event)]}`;
  const link = (text, question) => button(text, () => ask(question));

  function row(event, verdict) {
    const [, values, , results] = execution(event);
    const heading = verdict
      ? link(`${lineOf(event)} ${VERDICTS[verdict]}`, { event, said: `${lineOf(event)} ${VERDICTS[verdict]}.` })
      : make("b", {}, lineOf(event));
    const chips = values.map(([words, event]) => link(words, { subject: words, event }));
    chips.push(...results.map(([words, event]) => link(words, { subject: words, event, verb: "returned" })));
    const code = make("code", {}, lines[position(event)].trim());
    return make("div", {}, heading, code, make("span", { class: "gridlib-values" }, ...chips));
  }
  function headline({ subject, event, said, verb = "set" }) {
    if (said) return said;
    if (event === UNKNOWN) return `Why ${subject}? The recording does not show what set it.`;
    const [, , , , isCall] = execution(event);
    if (isCall) return `Why ${subject}? It came with the call of the function on ${lineOf(event).toLowerCase()}.`;
    return `Why ${subject}? ${lineOf(event)} ${verb} it.`;
  }
  function answer() {
    const question = trail.at(-1);
    const { event, from } = question;
    const isKnown = event !== UNKNOWN;
    answered = isKnown ? Math.max(0, why.steps.findLastIndex((step) => step.event <= event)) : from;
    player.go(answered);
    const rows = [];
    if (isKnown) {
      const guards = execution(event)[2].map(([guard, verdict]) => row(guard, verdict));
      rows.push(row(event), ...(guards.length ? [make("i", {}, "On the way there, latest first:"), ...guards] : []));
      listing.point(position(event));
    }
    const note = make("span", {}, isKnown ? "Values are from just before each line. Click one to ask again." : "");
    const leave = button("Close", () => (close(), player.root.focus({ preventScroll: true })));
    node.replaceChildren(make("header", {}, button("‹ Back", back), leave, note), make("section", {}, ...rows));
    for (const grid of grids) grid.node.classList.toggle("gridlib-asked", grid === trail.findLast((one) => one.grid)?.grid);
    stage.tell(headline(question));
    player.root.classList.add("gridlib-asking");
    player.root.classList.toggle("gridlib-between", isKnown && why.steps[answered].event !== event);
    setTimeout(() => node.focus({ preventScroll: true })); // after a click has moved the focus
  }
  function ask(question) {
    trail.push({ ...question, from: player.index() });
    answer();
  }
  function askAtStep(subject, origin, grid) {
    const step = why.steps[player.index()];
    const said = `Why ${subject}? That is not known: answers cover the first ${why.executions.length} lines that ran.`;
    const event = step.variables ? origin(step) : UNKNOWN;
    ask({ subject, event, grid, said: step.variables ? "" : said });
  }
  function close() {
    trail.length = 0;
    player.root.classList.remove("gridlib-asking", "gridlib-between");
    stage.show(frames[player.index()]);
    listing.point(frames[player.index()].panels[grids.length].current);
  }
  function back() {
    const { from } = trail.pop();
    if (trail.length) return answer();
    player.go(from);
    close();
    player.root.focus({ preventScroll: true });
  }

  grids.filter((grid) => !grid.isBeside).forEach((grid, slot) => makeClickable(grid, ([row, col]) => {
    const [name, layer, isFirst] = why.layers[slot];
    const keys = layer === null ? [row, col] : isFirst ? [layer, row, col] : [row, col, layer];
    const cell = grid.node.querySelector(`[data-cell="${row},${col}"]`);
    if (!cell) return;
    const value = cell.dataset.shape === "value" ? ` = ${cell.dataset.label}` : "";
    askAtStep(`${name}[${keys.join("][")}]${value}`, ({ boards }) => {
      const [log, until, widths] = boards[slot] ?? [];
      return why.logs[log] && !(col >= widths?.[row]) ? originIn(why.logs[log], keys, until) : UNKNOWN;
    }, grid);
  }));
  variables.onPick((line, words) => askAtStep(words, (step) => step.variables[line]));
  listing.remark(why.unrun, why.isCut ? "did not run while recorded" : "never ran");
  onKeys(node, { Escape: back });
  place(node);
  return { moved: () => trail.length && player.index() !== answered && close() };
}
