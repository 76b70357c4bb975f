// The schedule, the handles in scope, and the source.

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

function innermostExtent([file, line]) {
  return scheduleExtents.filter(extent => isWithin(extent, file, line))
    .reduce((best, extent) => best && best.first > extent.first ? best : extent, undefined);
}

// Several blocks may each have a handle of one name: take the last that the line can see.
function handleNamed(name, file, line, step) {
  return step.scope.findLast(number => {
    const handle = trace.handles[number];
    const extent = handle.name === name && innermostExtent(handle.at);
    return extent && isWithin(extent, file, line) && handle.at[1] <= line + 1;
  });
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

// A file that holds nothing but a schedule is no part of the program.
const programFiles = new Set([1, ...trace.snapshots.flatMap(({ loops }) =>
  loops.lines.map(([, , [file]]) => file))]);

function showFiles(pane, wantsSchedule, decorate) {
  const rows = trace.files.flatMap((file, id) =>
    file && (wantsSchedule || programFiles.has(id)) ? fileLines(id, wantsSchedule, decorate) : []);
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
