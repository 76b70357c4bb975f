// What a step did, in words.

const LISTED_ITEMS = 4;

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
  return [make("span", `badge ${VERDICT_TONES[verdict.verdict]}`, verdict.text), " for ",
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
  Verdict: "Whether the rewrite keeps the program's results. It is decided beforehand. " +
    "A run-time test is added when the schedule ends. If it fails, the code runs as written.",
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
