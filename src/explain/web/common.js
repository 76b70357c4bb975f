// What all parts of the page share. page.c writes the trace, and joins the scripts into one, this
// file first. Text from the trace only ever becomes text nodes.
"use strict";

const trace = JSON.parse(document.getElementById("trace").textContent);
const [SUCCESS, SILENCEABLE] = [0, 1];
const TONES = ["good", "wary", "bad"]; // By outcome.
const VERDICT_TONES = ["good", "wary", "wary", "bad"];

const view = { index: 0, listing: "loops", selected: null };

const isBlock = step => step.number === 0;
const isUndoneAlternative = step => isBlock(step) && step.rolledBack && step.catcher === step.parent;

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
  const shown = target || view.selected || { ops: [], places: [] };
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
    view.selected = view.selected === target ? null : target;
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
