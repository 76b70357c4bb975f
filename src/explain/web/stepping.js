// The list of steps, the keys, and the start.

const ancestry = step => step ? [step, ...ancestry(trace.steps[step.parent])] : [];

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
  view.selected = null;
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
    Escape: () => point(view.selected = null),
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
  if (trace.hidesPictures)
    omissions.push("the pictures of some nests");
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
