
const PARTS = { system: "System", tools: "Tool definitions", user: "User", model: "Model", results: "Tool results" };
const MOST_CARDS = 200;
const state = { run: -1, step: 0, onlyChanges: false };
const byId = id => document.getElementById(id);
const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const totalOf = step => sum(step.parts) + step.unrecorded;
const within = (index, length) => Math.max(0, Math.min(index, length - 1));
const stepsOfRun = () => data.runs[state.run].steps.map(number => data.steps[number]);

function fill(id, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  byId(id).replaceChildren(fragment);
}

function select(id, index) {
  byId(id).querySelector("[aria-current]")?.removeAttribute("aria-current");
  const chosen = byId(id).children[index];
  chosen?.setAttribute("aria-current", "true");
  if (innerWidth > 850) chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function runButton(run, index) {
  const mark = run.verdict && make("span", run.verdict, run.verdict === "pass" ? "✓ " : "✕ ");
  const element = button("", () => showRun(index), make("div", "", mark, run.title),
    make("div", "muted", run.facts.slice(0, 2).join(" · ")));
  element.style.paddingLeft = `${8 + 14 * Math.min(run.depth, 6)}px`;
  return element;
}

function stepButton(step, index) {
  const line = make("div", "", make("span", "number", String(step.number)),
    make("span", step.failed ? "mono fail" : "mono", step.headline));
  const remark = [step.lane, step.edited && "edited"].filter(Boolean).join(" · ");
  return button(step.lane && "side", () => showStep(index), line, remark && make("div", "muted", remark));
}

function barButton(step, index, top) {
  const tokens = [step.unrecorded, ...step.parts];
  const bar = make("div", "bar", ...["unrecorded", ...Object.keys(PARTS)].map((part, at) => {
    const share = make("div", part);
    share.style.height = `${100 * tokens[at] / top}%`;
    return share;
  }));
  const element = button(step.lane && "side", () => showStep(index), bar, make("div", "tick", String(step.number)));
  element.title = `Step ${step.number}: ${tokensOf(step)}`;
  element.tabIndex = -1;
  return element;
}

function tokensOf(step) {
  const total = totalOf(step);
  return total ? `${step.reported ? "" : "about "}${amount(total)} tokens` : "tokens unknown";
}

function showRun(index, step) {
  state.run = within(index, data.runs.length);
  const run = data.runs[state.run];
  const steps = stepsOfRun();
  const top = steps.reduce((most, each) => Math.max(most, totalOf(each)), 1);
  select("runs", state.run);
  byId("title").textContent = run.title;
  byId("facts").textContent = run.facts.join(" · ");
  fill("about", run.sections.flatMap(([name, text]) => [make("h2", "", name), make("p", "", text)]));
  fill("scale", top > 1 ? [make("span", "", amount(top)), make("span", "", "0")] : []);
  fill("map", steps.map((each, at) => barButton(each, at, top)));
  byId("map").classList.toggle("crowded", steps.length > 50);
  fill("steps", steps.map(stepButton));
  showStep(step ?? (run.fork ?? 1) - 1);
}

function showStep(index) {
  const steps = stepsOfRun();
  state.step = within(index, steps.length);
  const step = steps[state.step];
  const before = data.steps[step?.before];
  select("steps", state.step);
  select("map", state.step);
  byId("show-all").setAttribute("aria-pressed", !state.onlyChanges);
  byId("show-changes").setAttribute("aria-pressed", state.onlyChanges);
  byId("show-changes").textContent = before ? `Changes since step ${before.number}` : "Changes";
  byId("tokens").textContent = step ? tokensOf(step) : "";
  byId("reply-facts").textContent = step ? step.facts.join(" · ") : "";
  byId("status").textContent = [
    step && `Step ${step.number} of ${steps.length}`,
    step?.fidelity,
    data.masked && `${data.masked} likely secret${data.masked === 1 ? "" : "s"} masked`,
  ].filter(Boolean).join(" · ");
  if (!step) {
    fill("saw", [make("p", "muted", "This run has no steps.")]);
    fill("next", []);
    return;
  }
  showContext(step, MOST_CARDS);
  fill("next", step.next.length ? step.next.map(card => cardOf(card)) : [make("p", "muted", "There was no reply.")]);
  byId("next").scrollTop = 0;
  history.replaceState(null, "", `#${state.run + 1}.${step.number}`);
}

function showContext(step, most) {
  const { cards, isNew, gone } = contextOf(step);
  const scale = sum(step.parts) / (sum(cards.map(card => data.cards[card].tokens)) || 1);
  const hasBefore = step.before !== undefined;
  let wanted = cards.map((card, at) => [card, { isNew: hasBefore && isNew[at], scale }]);
  if (state.onlyChanges) {
    wanted = [...gone.map(card => [card, { isGone: true }]), ...wanted.filter((_, at) => isNew[at])];
  }
  const shown = wanted.slice(-most).map(([card, options]) => cardOf(card, options));
  const firstNew = shown.find(card => card.querySelector(".badge.new"));
  if (wanted.length > most) {
    shown.unshift(button("more", () => {
      showContext(step, Infinity);
      byId("saw").scrollTop = 0;
    }, `Show ${amount(wanted.length - most)} earlier blocks`));
  }
  if (!wanted.length) shown.push(make("p", "muted", cards.length ? "Nothing changed." : `${step.fidelity}.`));
  if (step.unrecorded && !state.onlyChanges) shown.unshift(unrecordedCard(step.unrecorded));
  const settings = state.onlyChanges ? [] : step.settings;
  fill("saw", [...step.prelude.map(card => cardOf(card)), ...shown, ...settings.map(card => cardOf(card))]);
  byId("saw").scrollTop = firstNew && !state.onlyChanges ? firstNew.offsetTop - 60 : 0;
}

function showChanges(onlyChanges) {
  state.onlyChanges = onlyChanges;
  showStep(state.step);
}

function followAddress() {
  const [, run, step] = /^#(\d+)\.(\d+)$/.exec(location.hash) ?? [];
  showRun(run ? run - 1 : 0, run ? step - 1 : undefined);
}

const KEYS = {
  ArrowRight: () => showStep(state.step + 1),
  ArrowLeft: () => showStep(state.step - 1),
  j: () => showStep(state.step + 1),
  k: () => showStep(state.step - 1),
  Home: () => showStep(0),
  End: () => showStep(Infinity),
  "]": () => showRun(state.run + 1),
  "[": () => showRun(state.run - 1),
  c: () => showChanges(!state.onlyChanges),
};

addEventListener("keydown", event => {
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!action || isShortcut) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", followAddress);
byId("show-all").addEventListener("click", () => showChanges(false));
byId("show-changes").addEventListener("click", () => showChanges(true));
byId("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
fill("legend", Object.entries(PARTS).map(([part, name]) => make("span", part, name)));
fill("runs", data.runs.map(runButton));
followAddress();
