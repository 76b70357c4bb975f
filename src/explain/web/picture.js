// The iteration space.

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
  const corner = `${rows.name}\\${columns.name}`;
  return [draw("text", { x: 8, y: 9 }, corner.length <= 3 ? corner : ""),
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

function describeBreak({ rows, columns, certain, after }, [earlier, later]) {
  const name = cell => `(${rows.lower + Math.floor(cell / columns.drawn) * rows.step},\u00a0` +
    `${columns.lower + cell % columns.drawn * columns.step})`;
  return `An arrow is a dependence: iteration ${name(later)} ${certain ? "must" : "may have to"} ` +
    `run after ${name(earlier)}${after ? ", and no longer would" : ""}.`;
}

function legendOf(picture) {
  const { rows, columns } = picture;
  const parts = [geometryOf(picture).size >= 18 ? "Each box is an iteration, numbered as it runs."
    : "Each box is an iteration. They run along the line, from faint to strong."];
  if (picture.after && new Set(picture.after).size < picture.after.length)
    parts.push("A long box is one vector.");
  parts.push(...brokenPairs(picture).slice(0, 1).map(pair => describeBreak(picture, pair)));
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
      make("small", "", `${rows.name || "A row"} counts the outer loop, `, placeLink(rows),
        `, and ${columns.name || "a column"} the inner, `, placeLink(columns))),
    make("div", "figures", ...figures), legendOf(picture));
}
