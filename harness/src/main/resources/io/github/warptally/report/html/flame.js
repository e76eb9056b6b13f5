// A differential flame graph: callers above their callees, as wide as on the heavier side, and coloured by the change.

const FLAME_ROW = 22;

function bytes(count) {
  const step = Math.min(3, Math.max(0, Math.floor(Math.log10(count) / 3)));
  return `${short(count / 1000 ** step)} ${["B", "kB", "MB", "GB"][step]}`;
}

// Gives each frame its caller and its width. What only one side has keeps its room.
function callTree(frames) {
  const path = [];
  const nodes = frames.map((frame) => {
    const node = path[frame.depth] = { ...frame, caller: path[frame.depth - 1], callees: [] };
    node.caller?.callees.push(node);
    return node;
  });
  for (const node of [...nodes].reverse()) {
    const below = (field) => node.callees.reduce((sum, callee) => sum + callee[field], 0);
    node.width = below("width") + Math.max(0, node.base - below("base"), node.head - below("head"));
  }
  return nodes;
}

function flameGraph({ subject, frames }) {
  const nodes = callTree(frames);
  const unit = subject === "TIME" ? duration : bytes;
  const amount = (value) => unit(Number(value.toPrecision(2)));
  const largest = extent(nodes.map((node) => Math.abs(node.head - node.base)))[1] || 1;
  const readout = html("div", { class: "readout", "aria-live": "polite" });
  const graph = html("div", { class: "frames", style: `height: ${FLAME_ROW * (extent(nodes.map((node) => node.depth))[1] + 1)}px` });
  const describe = (node) => (readout.textContent = `${node.name}: from ${amount(node.base)} to ${amount(node.head)}`);

  const place = (node, left, width) => {
    Object.assign(node.element.style, { left: `${left}%`, width: `${width}%` });
    node.element.hidden = false;
  };
  const spread = (node, left, width) => {
    place(node, left, width);
    node.callees.reduce((at, callee) => (spread(callee, at, width * callee.width / node.width), at + width * callee.width / node.width), left);
  };
  const zoom = (chosen) => {
    nodes.forEach((node) => (node.element.hidden = true));
    for (let caller = chosen.caller; caller; caller = caller.caller) place(caller, 0, 100);
    spread(chosen, 0, 100);
    chosen.element.focus({ preventScroll: true });
  };
  // The graph is one stop for the tab key, and the arrows move within it.
  const move = (node, event) => {
    const level = nodes.filter((other) => other.depth === node.depth && !other.element.hidden);
    const next = {
      ArrowUp: node.caller, ArrowDown: node.callees.filter((callee) => !callee.element.hidden).sort((a, b) => b.width - a.width)[0],
      ArrowLeft: level[level.indexOf(node) - 1], ArrowRight: level[level.indexOf(node) + 1],
    }[event.key];
    if (event.key.startsWith("Arrow")) event.preventDefault();
    next?.element.focus();
  };
  for (const node of nodes) {
    graph.append(node.element = html("button", {
      class: node.head > node.base ? "regression" : "improvement", tabindex: node.caller ? -1 : 0,
      style: `top: ${FLAME_ROW * node.depth}px; --strength: ${Math.round(50 * Math.abs(node.head - node.base) / largest)}%`,
      onclick: () => zoom(node), onkeydown: (event) => move(node, event), onfocus: () => describe(node), onpointerenter: () => describe(node),
    }, node.name));
  }
  spread(nodes[0], 0, 100);
  describe(nodes[0]);
  return html("div", { class: "flame" },
    html("h3", {}, subject === "TIME" ? "Time by method" : "Allocation by method"),
    readout, graph,
    html("div", { class: "legend dots" }, html("span", { class: "regression" }, "more in head"), html("span", { class: "improvement" }, "less in head")));
}
