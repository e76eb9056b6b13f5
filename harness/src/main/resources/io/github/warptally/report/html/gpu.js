// What the untimed JVM found. Each function takes a row's sides, and gives nothing where they lack it.

// A stall's place here is its colour, in every row of every report.
const STALLS = ["memory", "shared", "memory.queue", "shared.queue", "barrier", "math", "dependency", "branch", "fetch", "scheduler"];
const LISTED = 12;

function stallBars(sides) {
  const share = (side, name) => side.gpu[`stall.${name}`] ?? 0;
  const stalled = sides.filter((side) => STALLS.some((name) => share(side, name) >= 1));
  const names = STALLS.filter((name) => stalled.some((side) => share(side, name) >= 1));
  const colour = (name) => `stall${STALLS.indexOf(name)}`;
  const [width, left] = [plotWidth(392), 62];
  return names.length > 0 && html("div", { class: "stalls", style: `max-width: ${width}px` }, html("h3", {}, "Why warps wait"),
    figure(width, 26 * stalled.length, "stall reasons", stalled.map((side, row) => {
      let x = left;
      return [svg("text", { x: 0, y: 26 * row + 14 }, side.name), svg("path", { class: "grid", d: `M${left} ${26 * row + 21}H${width}` }),
        names.map((name) => {
          const length = (width - left) * share(side, name) / 100;
          return svg("rect", { class: `mark ${colour(name)}`, x: (x += length) - length, y: 26 * row, width: length, height: 20 },
            svg("title", {}, `${name} ${short(share(side, name))} %`));
        })];
    })),
    html("div", { class: "legend dots" }, names.map((name) =>
      html("span", { class: colour(name) }, `${name} ${stalled.map((side) => Math.round(share(side, name))).join(" → ")} %`))));
}

// On a narrow screen each cell carries its column's name, and a row wraps.
function listing(kind, title, items, columns) {
  const used = Object.entries(columns).filter(([, cell]) => items.some((item) => cell(item)));
  const line = (item) => html("tr", { tabindex: -1 }, used.map(([name, cell]) => html("td", { "data-name": name }, cell(item))));
  const body = html("tbody", {}, items.slice(0, LISTED).map(line));
  const showAll = (event) => {
    body.append(...items.slice(LISTED).map(line));
    body.children[LISTED].focus();
    event.target.remove();
  };
  return items.length > 0 && html("div", { class: kind }, html("h3", {}, title),
    html("table", { class: "listing" }, html("thead", {}, html("tr", {}, used.map(([name]) => html("th", {}, name)))), body),
    items.length > LISTED && html("button", { class: "chip more", onclick: showAll }, `Show the other ${items.length - LISTED}`));
}

// A line that neither side has stands for those that both have.
const codeDiff = (lines) => html("div", { class: "code" }, html("h3", {}, "Machine code, base and head"),
  html("div", { class: "sides", tabindex: 0, role: "group", "aria-label": "Changed instructions" }, lines.map(({ base, head }) => [
    html(base && !head ? "del" : "code", {}, base || (head ? "" : "⋯")),
    html(head && !base ? "ins" : "code", {}, head),
  ])));

const gpuPanes = (sides) => [
  roofline(sides),
  stallBars(sides),
  sides.map((side) => listing("kernels", `${side.name}: kernels`, side.kernels, {
    Kernel: (k) => k.name, "Time/op": (k) => duration(k.nanos), Launches: (k) => short(k.launches), Grid: (k) => k.grid, Block: (k) => k.block,
    Registers: (k) => k.registers, "Shared B": (k) => k.sharedBytes, "Local B": (k) => k.localBytes,
    Occupancy: (k) => k.occupancy && `${Math.round(k.occupancy)} %`, Limiter: (k) => k.limiter,
  })),
  sides.map((side) => listing("hot", `${side.name}: hot lines`, side.hotLines, {
    Line: (line) => line.place, Share: (line) => `${line.share.toFixed(1)} %`, Kernel: (line) => line.kernel,
    Stalls: (line) => line.stalls, Instruction: (line) => line.sass && html("code", {}, line.sass),
  })),
];
