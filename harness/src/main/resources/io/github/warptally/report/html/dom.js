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

// The widest that a plot inside a card can be, so that its text keeps its size on a small screen.
const plotWidth = (wanted) => Math.min(wanted, document.documentElement.clientWidth - (innerWidth <= 900 ? 46 : 76));

// Drawing replaces elements, so the keyboard's focus goes to the new one with the same data-focus, or to the one named.
function keepingFocus(wanted, redraw) {
  const name = wanted ?? document.activeElement?.dataset.focus;
  redraw();
  if (name) document.querySelector(`[data-focus="${CSS.escape(name)}"]`)?.focus({ preventScroll: !wanted });
}

// What every page has: its headline, problems and notes, and a filter above the content that draw makes.
function showPage({ headline, provenance, problems, notes }, tone, placeholder, tools, content, view, draw) {
  document.body.append(html("main", {},
    html("header", {},
      html("div", { class: "brand" }, "warptally"),
      html("button", { class: "chip", id: "theme", onclick: switchTheme }, "Light / dark")),
    html("h1", { class: tone }, headline),
    provenance && html("p", { class: "note provenance" }, provenance),
    problems.map((problem) => html("p", { class: "problem" }, problem)),
    notes.map((note) => html("p", { class: "note" }, note)),
    html("div", { class: "tools" },
      html("input", {
        type: "search", placeholder, "aria-label": "Filter",
        oninput: (event) => draw({ words: event.target.value.toLowerCase().split(/\s+/).filter(Boolean) }),
      }),
      tools),
    content));
  let drawnAt = innerWidth;
  addEventListener("resize", () => drawnAt !== (drawnAt = innerWidth) && draw({ shown: view.shown }));
  draw({});
}
