// Shows the trace that page.c writes. Text from the trace only ever becomes text nodes.
"use strict";

const trace = JSON.parse(document.getElementById("trace").textContent);
const [SUCCESS, SILENCEABLE] = [0, 1];
const TONES = ["good", "wary", "bad"]; // By outcome, and by verdict.
const LISTED_ITEMS = 4;
const DIFF_CONTEXT = 4;
const MAX_ROWS = 3000;

const view = { index: 0, listing: "loops", pinned: null };

// ---- Elements ----

const byId = id => document.getElementById(id);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function codeLine(gutter, text, decorate) {
  const body = text.trimStart();
  const line = make("div", "line", make("span", "gutter", gutter),
    make("span", "text", ...decorate(body)));
  line.style.setProperty("--indent", `${text.length - body.length}ch`);
  return line;
}

const gap = text => make("div", "line gap", text);

function reveal(line) {
  const pane = line && line.closest(".scroll");
  if (pane && (line.offsetTop < pane.scrollTop ||
               line.offsetTop + 2 * line.offsetHeight > pane.scrollTop + pane.clientHeight))
    pane.scrollTop = line.offsetTop - pane.clientHeight / 3;
}

// ---- Pointing: a target is some ops and some source lines ----

const placeKey = at => at.join(":");

function point(target) {
  const shown = target || view.pinned || { ops: [], places: [] };
  const ops = new Set(shown.ops.map(String));
  const places = new Set(shown.places.map(placeKey));
  for (const line of document.querySelectorAll(".line"))
    line.classList.toggle("pointed", ops.has(line.dataset.op) || places.has(line.dataset.at));
  for (const handle of document.querySelectorAll(".handle"))
    handle.classList.toggle("pointed", handle.dataset.handle === String(shown.handle));
  for (const pane of ["source", "payload"])
    reveal(byId(pane).querySelector(".pointed"));
}

// Hovering and focus point for the moment; a click keeps it so.
function makePointer(element, target) {
  element.onmouseenter = element.onfocus = () => point(target);
  element.onmouseleave = element.onblur = () => point(null);
  element.onclick = event => {
    event.stopPropagation();
    view.pinned = view.pinned === target ? null : target;
    point(target);
  };
  return element;
}

function handleElement(number, tag, text) {
  const handle = trace.handles[number];
  const element = make(tag, handle.stale ? "handle stale" : "handle", text || handle.name);
  element.dataset.handle = number;
  element.title = handle.stale ? `Stale: ${handle.stale}` : briefContents(handle);
  return makePointer(element, {
    handle: number,
    ops: handle.items.map(item => item.op),
    places: handle.items.map(item => item.at),
  });
}

function placeLink({ at, op }) {
  if (at[1] === 0)
    return "";
  const file = at[0] > 1 ? `${trace.files[at[0]].name.split("/").pop()}, ` : "";
  return makePointer(make("button", "place", `${file}line ${at[1]}`),
    { ops: op ? [op] : [], places: [at] });
}

function briefContents({ count, items }) {
  if (count <= 1)
    return count === 0 ? "nothing" : items[0].label;
  const isUniform = count === items.length && items.every(item => item.label === items[0].label);
  return isUniform ? `${count} × ${items[0].label}` : `${count} items`;
}

// ---- The schedule and the source ----

const ancestry = step => step ? [step, ...ancestry(trace.steps[step.parent])] : [];
const isWithin = (extent, file, line) =>
  extent.file === file && extent.first <= line && line <= extent.last;

// The lines of every block of transform ops that ran.
const scheduleExtents = [...new Map(trace.steps.filter(step => step.extent).map(step => [
  `${step.at[0]}:${step.extent}`,
  { file: step.at[0], first: step.extent[0], last: step.extent[1] },
])).values()];

function isScheduleLine(file, line, text) {
  const closes = /^\s*\}(\];)?\s*$/.test(text);
  return scheduleExtents.some(extent =>
    isWithin(extent, file, line) || (closes && isWithin(extent, file, line - 1)));
}

// Several sequences may each have a handle of one name: take the nearest one above the line.
function handleNamed(name, file, line, step) {
  const candidates = step.scope.filter(number => {
    const handle = trace.handles[number];
    return handle.name === name && handle.at[0] === file && handle.at[1] <= line + 1 &&
      scheduleExtents.some(extent =>
        isWithin(extent, file, line) && isWithin(extent, file, handle.at[1]));
  });
  return candidates.pop();
}

// The types that end a transform op are noise at first, and can be hidden.
const SIGNATURE = /(?:^|\s)(?::|->) *\(?!transform\.[^{}%/]*$/;

function decorateSchedule(text, file, line, step) {
  const start = text.includes("//") ? -1 : text.search(SIGNATURE);
  if (start >= 0)
    return [...decorateSchedule(text.slice(0, start), file, line, step),
      make("span", "signature", text.slice(start))];
  const tokens = /(\/\/.*|"(?:[^"\\]|\\.)*"|%[\w$.-]+(?:#\d+)?|(?<![!#])transform\.[\w.]+)/;
  return text.split(tokens).map((token, position) => {
    if (position % 2 === 0 || token[0] === '"')
      return token;
    if (token[0] !== "%")
      return make("span", token[0] === "/" ? "comment" : "op", token);
    const number = handleNamed(token, file, line, step);
    return number === undefined ? token : handleElement(number, "span", token);
  });
}

function decorateSource(text) {
  const start = text.search(/(^|\s)\/\//);
  return start < 0 ? [text] : [text.slice(0, start), make("span", "comment", text.slice(start))];
}

function fileLines(file, wantsSchedule, decorate) {
  const rows = [];
  let previous = 0;
  for (const [number, text, isCut] of trace.files[file].lines) {
    if (isScheduleLine(file, number, text) !== wantsSchedule)
      continue;
    const follows = number === previous + 1;
    if (!follows && text.trim() === "")
      continue;
    if (!follows && (previous !== 0 || !wantsSchedule))
      rows.push(gap(`lines ${previous + 1} to ${number - 1} are not shown here`));
    const row = codeLine(number, isCut ? `${text}…` : text, body => decorate(body, file, number));
    row.dataset.at = placeKey([file, number]);
    row.classList.toggle("signature", wantsSchedule && text.trim().search(SIGNATURE) === 0);
    rows.push(row);
    previous = number;
  }
  const needsName = rows.length !== 0 && trace.files.length > 2;
  return needsName ? [gap(trace.files[file].name), ...rows] : rows;
}

function showFiles(pane, wantsSchedule, decorate) {
  const rows = trace.files.flatMap((file, id) => file ? fileLines(id, wantsSchedule, decorate) : []);
  byId(pane).replaceChildren(...rows);
}

const linesAt = at => document.querySelectorAll(`#texts [data-at="${placeKey(at)}"]`);

// A click on a line goes to the next step that stands there.
function goToLine(key) {
  const count = trace.steps.length;
  for (let offset = 1; offset <= count; offset++) {
    const index = (view.index + offset) % count;
    if (placeKey(trace.steps[index].at) === key)
      return go(index);
  }
}

function showTexts(step) {
  showFiles("schedule", true, (text, file, line) => decorateSchedule(text, file, line, step));
  for (const line of byId("source").querySelectorAll(".blamed, .current"))
    line.classList.remove("blamed", "current");
  for (const message of step.outcome === SUCCESS ? [] : step.messages)
    linesAt(message.at).forEach(line => line.classList.add("blamed"));
  for (let line = step.at[1]; line <= step.lastLine; line++)
    linesAt([step.at[0], line]).forEach(row => row.classList.add("current"));
  reveal(byId("schedule").querySelector(".current"));
  const subject = [...step.consumed, ...step.read, ...step.given]
    .flatMap(number => trace.handles[number].items)[0];
  reveal(byId("source").querySelector(".blamed") || (subject && linesAt(subject.at)[0]));
}

function showScope(step) {
  byId("scope").replaceChildren(...step.scope.map(number => {
    const handle = trace.handles[number];
    return make("span", "", handleElement(number, "button"), " ",
      make("span", "faint", handle.stale ? "stale" : briefContents(handle)));
  }));
  byId("scope-panel").hidden = step.scope.length === 0;
}

// ---- What a step did ----

const isBlock = step => step.number === 0;
const isUndoneAlternative = step => isBlock(step) && step.rolledBack && step.catcher === step.parent;

function describeHandle(number) {
  const handle = trace.handles[number];
  const parts = [handleElement(number, "button"), " "];
  handle.items.slice(0, LISTED_ITEMS).forEach((item, position) =>
    parts.push(position ? ", " : "", make("code", "", item.label), " ", placeLink(item)));
  if (handle.count > LISTED_ITEMS)
    parts.push(` and ${handle.count - LISTED_ITEMS} more`);
  return handle.count === 0 ? [...parts, "nothing: the handle is empty"] : parts;
}

function describeStale(number) {
  const { stale, spoiler } = trace.handles[number];
  const link = make("button", "link", `See step ${spoiler}.`);
  link.onclick = () => go(trace.steps.findIndex(step => step.number === spoiler));
  return [handleElement(number, "button"), ` is stale: ${stale}. `, spoiler ? link : ""];
}

// One row for all the handles that went stale for one reason.
function describeInvalidated(numbers) {
  const relationOf = number => trace.handles[number].relation;
  return [...new Set(numbers.map(relationOf))].map(relation => {
    const group = numbers.filter(number => relationOf(number) === relation);
    return [...group.flatMap(number => [handleElement(number, "button"), " "]),
      `which point${group.length === 1 ? "s" : ""} ${relation}`];
  });
}

function describeVerdict(verdict) {
  return [make("span", `badge ${TONES[verdict.verdict]}`, verdict.text), " for ",
    make("code", "", verdict.label), " ", placeLink(verdict)];
}

function describeOutcome(step) {
  const catcher = trace.steps[step.catcher];
  if (isUndoneAlternative(step))
    return "This alternative failed. It worked on a copy, which is thrown away.";
  if (step.outcome === SUCCESS)
    return step.rolledBack ? "It succeeded, but was rolled back with its alternative." : "";
  if (step.outcome !== SILENCEABLE)
    return "Nothing can catch a definite failure, so the schedule ends.";
  return catcher ? `${catcher.title} (step ${catcher.number}) catches the failure and goes on.`
    : "A container could have caught this failure. None does, so the schedule ends.";
}

function summarize(step) {
  if (!isBlock(step))
    return step.summary || "";
  if (step.parent < 0)
    return "A schedule runs one op at a time. Each takes handles, which are lists of the " +
      "program's ops, and finds or rewrites them. Press → to follow along.";
  return `${trace.steps[step.parent].title} runs this block.`;
}

const GLOSSARY = {
  Uses: "A stale handle cannot be used: its ops may be gone.",
  Remedy: "How the schedule can avoid this.",
  Reads: "The op looks at these handles, and they stay valid.",
  Consumes: "The op may destroy what these handles hold, so they cannot be used again.",
  Invalidates: "Other handles to what was consumed, or to anything inside it, go stale too.",
  Verdict: "Whether the rewrite keeps the program's results. It is decided beforehand.",
  Binds: "The handles that this block starts with.",
  Gives: "New handles, for later ops to use.",
  Matchers: "A matcher that fails has only rejected an op.",
  Outcome: "A container can catch a silenceable failure, but not a definite one.",
};

function factsOf(step) {
  const row = (isWanted, text) => isWanted ? [[text]] : [];
  const outcome = isBlock(step) && !isUndoneAlternative(step) ? "" : describeOutcome(step);
  const moreVerdicts = step.judged - step.verdicts.length;
  return [
    ["Uses", step.stale.map(describeStale)],
    ["Reads", step.read.map(describeHandle)],
    ["Consumes", step.consumed.map(describeHandle)],
    ["Invalidates", describeInvalidated(step.invalidated)],
    ["Verdict", [...step.verdicts.map(describeVerdict),
      ...row(moreVerdicts, `and ${plural(moreVerdicts, "more verdict")}`)]],
    [isBlock(step) ? "Binds" : "Gives", step.given.map(describeHandle)],
    ["Matchers", row(step.hiddenRejections, plural(step.hiddenRejections, "more rejection"))],
    ["Outcome", row(outcome, outcome)],
    ["Remedy", row(step.stale.length && step.outcome !== SUCCESS,
      "Use the handle before that step, or find its ops again after it.")],
  ].filter(([, rows]) => rows.length !== 0);
}

function messagesOf(step) {
  const has = severity => step.messages.some(message => message.severity === severity);
  const box = make("div", `messages ${has("error") ? "bad" : has("warning") ? "wary" : "good"}`,
    ...step.messages.map(message =>
      make("div", `message ${message.severity}`, message.text, " ", placeLink(message))));
  if (step.hiddenMessages)
    box.append(`and ${plural(step.hiddenMessages, "more message")}`);
  return step.messages.length ? box : "";
}

function outcomeBadge(step) {
  if (step.rolledBack && (step.outcome === SUCCESS || isBlock(step)))
    return make("span", "badge wary", "rolled back");
  const text = ["success", "silenceable failure", "definite failure"][step.outcome];
  return isBlock(step) ? "" : make("span", `badge ${TONES[step.outcome]}`, text);
}

function showStory(step) {
  const term = label => Object.assign(make("dt", "", label), { title: GLOSSARY[label] });
  const facts = factsOf(step).flatMap(([label, rows]) =>
    [term(label), ...rows.map(parts => make("dd", "", ...parts))]);
  byId("story").replaceChildren(make("h3", "", step.title, outcomeBadge(step)),
    make("p", "", summarize(step)), make("dl", "", ...facts), messagesOf(step));
}

// ---- The payload ----

// A line is [op, version, place, text]. Its key says which line of which op it is.
function keysOf(lines) {
  const counts = new Map();
  return lines.map(([op]) => {
    counts.set(op, (counts.get(op) || 0) + 1);
    return `${op}/${counts.get(op)}`;
  });
}

// Pairs [old, new] of the most lines that have kept their order: a longest rising subsequence.
function keptLines(before, after) {
  const positions = new Map(keysOf(before).map((key, position) => [key, position]));
  const ends = [];
  keysOf(after).forEach((key, fresh) => {
    const old = positions.get(key);
    let [low, high] = [0, ends.length];
    while (old !== undefined && low < high) {
      const middle = (low + high) >> 1;
      [low, high] = ends[middle].old < old ? [middle + 1, high] : [low, middle];
    }
    if (old !== undefined)
      ends[low] = { old, fresh, previous: ends[low - 1] };
  });
  const pairs = [];
  for (let link = ends[ends.length - 1]; link; link = link.previous)
    pairs.push([link.old, link.fresh]);
  return pairs.reverse();
}

function diffLines(before, after) {
  const differs = view.listing === "ir"
    ? (old, fresh) => old[1] !== fresh[1] && !/^\s*\}$/.test(fresh[3])
    : (old, fresh) => old[3].trim() !== fresh[3].trim();
  const rows = [];
  let [old, fresh] = [0, 0];
  for (const [oldEnd, freshEnd] of [...keptLines(before, after), [before.length, after.length]]) {
    before.slice(old, oldEnd).forEach(line => rows.push(["removed", line]));
    after.slice(fresh, freshEnd).forEach(line => rows.push(["added", line]));
    if (freshEnd < after.length && differs(before[oldEnd], after[freshEnd]))
      rows.push(["removed", before[oldEnd]], ["added", after[freshEnd]]);
    else if (freshEnd < after.length)
      rows.push(["", after[freshEnd]]);
    [old, fresh] = [oldEnd + 1, freshEnd + 1];
  }
  return rows;
}

function payloadLine([change, [op, , at, text]]) {
  const line = codeLine({ added: "+", removed: "−" }[change] || "", text, body => [body]);
  line.className = `line ${change}`;
  line.dataset.op = op;
  line.onclick = () => point(view.pinned = { ops: [op], places: [at] });
  return line;
}

function functionRows([before, after]) {
  const listing = number => number < 0 ? { lines: [], hidden: 0 }
    : trace.snapshots[number][view.listing];
  const [old, fresh] = [listing(before), listing(after)];
  if (fresh.hidden && fresh.lines.length === 0)
    return [gap(`a function of ${fresh.hidden} ops is left out; Loops has its outline`)];
  const rows = diffLines(old.hidden && old.lines.length === 0 ? fresh.lines : old.lines,
    fresh.lines).map(payloadLine);
  return fresh.hidden ? [...rows, gap(`${plural(fresh.hidden, "more line")} left out`)] : rows;
}

// Puts each valid handle's name beside the first line of each op that it holds.
function showHolders(step) {
  const lines = new Map([...byId("payload").querySelectorAll("[data-op]:not(.removed)")]
    .reverse().map(line => [Number(line.dataset.op), line]));
  for (const number of step.scope.filter(number => !trace.handles[number].stale))
    for (const { op } of trace.handles[number].items) {
      const holder = handleElement(number, "span");
      holder.classList.add("holder");
      lines.get(op)?.lastChild.append(holder);
    }
}

// A block is shown as it begins, unless what it did was thrown away. Changed functions come first.
function showPayload(step) {
  const showsStart = isBlock(step) && !isUndoneAlternative(step);
  const views = step.views.map(([before, after]) => [before, showsStart ? before : after]);
  const changed = views.filter(([before, after]) => before !== after);
  const rows = [];
  for (const pair of [...changed, ...views.filter(pair => !changed.includes(pair))]) {
    if (rows.length > MAX_ROWS) {
      rows.push(gap("further functions are left out"));
      break;
    }
    rows.push(...functionRows(pair));
  }
  const pane = byId("payload");
  pane.replaceChildren(...rows);
  showHolders(step);
  pane.classList.toggle("undone", Boolean(step.rolledBack));
  const first = pane.querySelector(".added, .removed");
  pane.scrollTop = first ? first.offsetTop - DIFF_CONTEXT * first.offsetHeight : 0;
  byId("payload-note").textContent = payloadNote(step, changed.length !== 0, first !== null);
  for (const name of ["loops", "ir"])
    byId(`show-${name}`).setAttribute("aria-pressed", view.listing === name);
}

function payloadNote(step, hasChanged, isVisible) {
  if (!hasChanged || (!isVisible && view.listing === "ir"))
    return isBlock(step) ? "the program being rewritten" : "this step leaves it as it was";
  if (step.rolledBack)
    return "these changes were rolled back";
  return isVisible ? "what this step changed" : "its outline is the same; IR shows the change";
}

// ---- The iteration space ----

const MARGIN = 18;

function geometryOf({ rows, columns }) {
  const size = Math.max(7, Math.min(26, Math.floor(290 / columns.drawn)));
  const centre = cell => [MARGIN + (cell % columns.drawn + 0.5) * size,
    MARGIN + (Math.floor(cell / columns.drawn) + 0.5) * size];
  return { size, centre, width: MARGIN + columns.drawn * size, height: MARGIN + rows.drawn * size };
}

function drawAxes({ rows, columns }, { size }) {
  const ticks = (axis, every, place) => [...Array(axis.drawn).keys()]
    .filter(n => n % every === 0)
    .map(n => draw("text", place(MARGIN + (n + 0.5) * size), axis.lower + n * axis.step));
  const every = size < 14 ? 4 : 1;
  return [draw("text", { x: 8, y: 9 }, "i\\j"),
    ...ticks(columns, every, x => ({ x, y: 9 })), ...ticks(rows, every, y => ({ x: 8, y }))];
}

// The lanes of a vector share a time, and so share a box.
function drawCells(order, { size, centre }) {
  const last = Math.max(...order);
  const boxes = [];
  order.forEach((time, cell) => {
    const [x, y] = centre(cell);
    const box = boxes[time - 1] || { left: x, top: y };
    boxes[time - 1] = { ...box, right: x, bottom: y };
  });
  const inset = size / 2 - (size < 14 ? 0.25 : 1);
  const middle = box => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const shapes = boxes.map((box, time) => {
    const shape = draw("rect", { class: "cell", x: box.left - inset, y: box.top - inset, rx: size / 6,
      width: box.right - box.left + 2 * inset, height: box.bottom - box.top + 2 * inset });
    shape.style.setProperty("--progress", `${100 * time / last}%`);
    return shape;
  });
  const marks = boxes.map(middle).map(([x, y], time, points) => {
    if (size >= 18)
      return draw("text", { class: "time", x, y }, time + 1);
    const [fromX, fromY] = points[Math.max(time - 1, 0)];
    const isLeap = fromX !== x && fromY !== y;
    return draw("path", { class: isLeap ? "route leap" : "route", d: `M${fromX},${fromY}L${x},${y}` });
  });
  return [...shapes, ...marks];
}

function drawArrow([fromX, fromY], [toX, toY], size, tone) {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const [dx, dy] = [(toX - fromX) / length, (toY - fromY) / length];
  const clearance = size >= 18 ? size * 0.3 : 0;
  const at = (along, aside) => `${fromX + dx * along - dy * aside},${fromY + dy * along + dx * aside}`;
  const tip = length - clearance;
  return draw("path", { class: `dependence ${tone}`,
    d: `M${at(clearance, 0)}L${at(tip, 0)}L${at(tip - 4, 1.6)}L${at(tip - 4, -1.6)}L${at(tip, 0)}` });
}

// The pairs of cells that the dependence links, and that the order asked for would swap.
function brokenPairs({ rows, columns, distance, after }) {
  const pairs = [];
  for (let cell = 0; distance && cell < rows.drawn * columns.drawn; cell++) {
    const row = Math.floor(cell / columns.drawn) + distance[0];
    const column = cell % columns.drawn + distance[1];
    const later = row * columns.drawn + column;
    if (row >= 0 && row < rows.drawn && column >= 0 && column < columns.drawn && later !== cell &&
        (!after || after[later] <= after[cell]))
      pairs.push([cell, later]);
  }
  return pairs;
}

function drawOrder(picture, order, caption, tone) {
  const geometry = geometryOf(picture);
  const { size, centre, width, height } = geometry;
  const spacing = size >= 18 ? 1 : 4;
  const arrows = brokenPairs(picture)
    .filter(([cell]) => (cell % picture.columns.drawn) % spacing === spacing - 1)
    .map(([from, to]) => drawArrow(centre(from), centre(to), size, tone));
  const svg = draw("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption,
    preserveAspectRatio: "xMinYMin meet" },
  ...drawAxes(picture, geometry), ...drawCells(order, geometry), ...arrows);
  return make("figure", "", make("figcaption", "", caption), svg);
}

function legendOf(picture) {
  const { rows, columns, distance } = picture;
  const parts = [geometryOf(picture).size >= 18 ? "Each box is an iteration, numbered as it runs."
    : "Each box is an iteration. They run along the line, from pale to strong."];
  if (picture.after && new Set(picture.after).size < picture.after.length)
    parts.push("A long box is one vector.");
  if (distance)
    parts.push(`An arrow's head ${picture.certain ? "depends" : "may depend"} on its tail, at ` +
      `distance (${distance.join(", ")})${picture.after ? ", but would no longer run after it" : ""}.`);
  if (rows.drawn < rows.trips || columns.drawn < columns.trips)
    parts.push(`These are the first ${rows.drawn}×${columns.drawn} of ${rows.trips}×${columns.trips}.`);
  return make("p", "", parts.join(" "));
}

function showPicture({ picture }) {
  byId("picture").hidden = !picture;
  if (!picture)
    return;
  const { before, after, refused, rows, columns } = picture;
  const isSame = String(before) === String(after);
  const figures = [drawOrder(picture, before, refused ? "As it runs" : "Before", "good")];
  if (after)
    figures.push(drawOrder(picture, after,
      refused ? "As it would run: refused" : isSame ? "After: the same order" : "After", "bad"));
  byId("picture").replaceChildren(
    make("h2", "", "Order of iterations",
      make("small", "", "i counts the outer loop, ", placeLink(rows), ", and j the inner, ",
        placeLink(columns))),
    make("div", "figures", ...figures), legendOf(picture));
}

// ---- Stepping ----

function stepButton(step, index) {
  const name = make("span", "name", step.title.replace(/^transform\./, ""));
  const tone = step.rolledBack ? "wary" : TONES[step.outcome];
  const sign = isUndoneAlternative(step) ? "↺" : step.outcome !== SUCCESS && !isBlock(step) && "✕";
  const button = make("button", `step ${tone}`,
    isBlock(step) ? "" : make("span", "number", step.number), name, make("span", "sign", sign || ""));
  button.classList.toggle("block", isBlock(step));
  button.classList.toggle("undone", Boolean(step.rolledBack));
  button.style.paddingLeft = `${12 + 6 * Math.min(step.depth, 10)}px`;
  button.title = step.title;
  button.tabIndex = -1;
  button.onclick = () => go(index);
  return button;
}

function go(index) {
  view.index = Math.max(0, Math.min(index, trace.steps.length - 1));
  view.pinned = null;
  const step = trace.steps[view.index];
  [...byId("steps").children].forEach((button, position) =>
    button.setAttribute("aria-current", position === view.index));
  reveal(byId("steps").children[view.index]);
  const total = trace.steps.filter(other => !isBlock(other)).length;
  const counted = ancestry(step).find(other => !isBlock(other));
  byId("position").textContent =
    counted ? `Step ${counted.number} of ${total}` : plural(total, "step");
  byId("previous").disabled = view.index === 0;
  byId("next").disabled = view.index === trace.steps.length - 1;
  showStory(step);
  showPicture(step);
  showPayload(step);
  showScope(step);
  showTexts(step);
  point(null);
  history.replaceState(null, "", isBlock(step) ? "#" : `#${step.number}`);
}

function showListing(name) {
  view.listing = name;
  showPayload(trace.steps[view.index]);
  point(null);
}

function switchTypes() {
  byId("show-types").setAttribute("aria-pressed", byId("schedule").classList.toggle("typed"));
}

function onKey(event) {
  const action = {
    ArrowLeft: () => go(view.index - 1),
    ArrowRight: () => go(view.index + 1),
    Home: () => go(0),
    End: () => go(Infinity),
    Escape: () => point(view.pinned = null),
    i: () => showListing(view.listing === "ir" ? "loops" : "ir"),
    t: switchTypes,
  }[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
}

function showHeader() {
  const name = trace.files[1] ? trace.files[1].name : "";
  const failed = trace.steps.some(step => step.parent < 0 && step.outcome !== SUCCESS);
  document.title = `${name} · rrc explain`;
  byId("file").textContent = name;
  byId("result").className = `badge ${failed ? "bad" : trace.steps.length ? "good" : "wary"}`;
  byId("result").textContent =
    failed ? "the schedule fails" : trace.steps.length ? "the schedule succeeds" : "no schedule ran";
  const omissions = [[trace.hiddenSteps, "later step"], [trace.hiddenFunctions, "function"]]
    .filter(([count]) => count !== 0).map(([count, noun]) => plural(count, noun));
  byId("omissions").textContent = omissions.length ? `Left out: ${omissions.join(" and ")}` : "";
}

// The step that the address names, or else the one that ended the schedule, or else the first.
function firstIndex() {
  const named = trace.steps.findIndex(step => !isBlock(step) && `#${step.number}` === location.hash);
  const fatal = trace.steps.map(step => step.outcome !== SUCCESS && step.catcher < 0);
  return named >= 0 ? named : Math.max(fatal.lastIndexOf(true), 0);
}

function start() {
  showHeader();
  showFiles("source", false, decorateSource);
  byId("theme").onclick = switchTheme;
  if (trace.steps.length === 0) {
    for (const id of ["previous", "next", "effects", "schedule-panel", "scope-panel"])
      byId(id).hidden = true;
    return;
  }
  byId("steps").append(...trace.steps.map(stepButton));
  byId("previous").onclick = () => go(view.index - 1);
  byId("next").onclick = () => go(view.index + 1);
  byId("show-loops").onclick = () => showListing("loops");
  byId("show-types").onclick = switchTypes;
  byId("show-ir").onclick = () => showListing("ir");
  byId("schedule").onclick = ({ target }) =>
    target.closest(".line") && goToLine(target.closest(".line").dataset.at);
  window.onhashchange = () => go(firstIndex());
  document.onkeydown = onKey;
  go(firstIndex());
}

start();
