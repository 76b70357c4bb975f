// The payload, as a diff of its loops or of its IR.

const DIFF_CONTEXT = 4;
const MAX_ROWS = 3000;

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
  line.onclick = () => point(view.selected = { ops: [op], places: [at] });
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
  return isVisible ? "what this step changed" : "the change is not among these loops; try IR";
}
