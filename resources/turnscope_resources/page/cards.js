"use strict";
// Recorded text only ever becomes text nodes. The page's policy refuses innerHTML outright.

const data = JSON.parse(document.getElementById("data").textContent);
const LONGEST = 1500;
const MOST_LINES = 24;

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  for (const child of children) if (child) element.append(child);
  return element;
}

function button(classes, action, ...children) {
  const element = make("button", classes, ...children);
  element.addEventListener("click", action);
  return element;
}

function amount(number) {
  return Math.round(number).toLocaleString("en");
}

function textOf(text) {
  const start = text.slice(0, LONGEST).split("\n").slice(0, MOST_LINES).join("\n");
  const shown = make("pre", "", start);
  if (start.length === text.length) return shown;
  const more = button("more", () => {
    shown.textContent = text;
    more.remove();
  }, `Show all ${amount(text.length)} characters`);
  return make("div", "", shown, more);
}

function bodyOf(card) {
  if (card.picture !== undefined) {
    return Object.assign(make("img", ""), { src: data.texts[card.picture], alt: "A recorded image" });
  }
  if (!card.edit) return textOf(data.texts[card.text]);
  const tags = { same: "span", added: "ins", removed: "del" };
  const shown = make("pre", "");
  for (const [change, text] of card.edit) shown.append(make(tags[change], "", text));
  return shown;
}

function cardOf(number, { isNew = false, isGone = false, scale = 0 } = {}) {
  const card = data.cards[number];
  const heading = make("div", "line",
    make("strong", "", card.label),
    card.tool && make("span", "mono", card.tool),
    card.call && make("span", "muted", card.call),
    isNew && make("span", "badge new", "new"),
    isGone && make("span", "badge bad", "removed"),
    card.edit && make("span", "badge", "edited"),
    card.flag && make("span", "badge bad", card.flag),
    scale && make("span", "muted end", `~${amount(card.tokens * scale)}`));
  return make("article", card.part, heading, bodyOf(card));
}

function unrecordedCard(tokens) {
  return make("article", "unrecorded", make("div", "line",
    make("strong", "", "Unrecorded"),
    make("span", "muted", "The server counted these tokens, but the log does not hold them."),
    make("span", "muted end", `~${amount(tokens)}`)));
}

// A step lists new cards by number, and stretches of the context before it as [start, end].
function contextOf(step) {
  const chain = [];
  for (let each = step; each; each = data.steps[each.before]) chain.push(each);
  let cards = [];
  let earlier = [];
  for (const each of chain.reverse()) {
    earlier = cards;
    cards = [];
    for (const item of each.context) {
      if (Array.isArray(item)) for (let at = item[0]; at < item[1]; at++) cards.push(earlier[at]);
      else cards.push(item);
    }
  }
  const isNew = step.context.flatMap(item => Array.isArray(item) ? Array(item[1] - item[0]).fill(false) : true);
  return { cards, isNew, gone: step.gone.flatMap(([start, end]) => earlier.slice(start, end)) };
}
