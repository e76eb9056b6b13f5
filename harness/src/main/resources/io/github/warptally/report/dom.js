"use strict";
// Children that are strings become text nodes, so nothing in the data is ever parsed as markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const figure = (width, height, label, ...children) =>
  svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, children);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

// What every page has: its headline, problems and notes, and a filter above its content.
function showPage({ headline, problems, notes }, tone, placeholder, onFilter, tools, content) {
  document.body.append(html("main", {},
    html("header", {},
      html("div", {}, html("div", { class: "brand" }, "warptally"), html("h1", { class: tone }, headline)),
      html("button", { class: "chip", id: "theme", onclick: switchTheme }, "Light / dark")),
    problems.map((problem) => html("p", { class: "problem" }, problem)),
    notes.map((note) => html("p", { class: "note" }, note)),
    html("div", { class: "tools" },
      html("input", {
        type: "search", placeholder, "aria-label": "Filter",
        oninput: (event) => onFilter(event.target.value.toLowerCase().split(/\s+/)),
      }),
      tools),
    content));
}
