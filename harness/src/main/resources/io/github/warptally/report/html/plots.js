const short = (value) => String(Number(value.toPrecision(4)));
const brief = (value) => String(Number(value.toPrecision(3)));
const compact = (value) => (Math.abs(value) >= 1e4 ? COMPACT.format(value) : String(value));
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });
const extent = (values) => values.reduce(([low, high], v) => [Math.min(low, v), Math.max(high, v)], [Infinity, -Infinity]);

// Maps values to pixels. What lies outside stays at the edge.
function scale([low, high], from, to, logarithmic) {
  const f = logarithmic ? Math.log : (value) => value;
  return (value) => from + (to - from) * Math.min(1, Math.max(0, (f(value) - f(low)) / (f(high) - f(low) || 1)));
}

function linearTicks([low, high]) {
  const rough = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

function logTicks([low, high]) {
  if (high / low < 20) return linearTicks([low, high]);
  const ticks = [];
  for (let power = Math.ceil(Math.log10(low)); 10 ** power <= high; power++) ticks.push(10 ** power);
  return ticks;
}

function duration(nanos) {
  const step = Math.min(3, Math.max(0, Math.floor(Math.log10(nanos) / 3)));
  return `${short(nanos / 1000 ** step)} ${["ns", "µs", "ms", "s"][step]}`;
}

// The forest plot: one row's interval on an axis of ratios that all rows share.
function forestAxis(rows) {
  const width = innerWidth <= 900 ? plotWidth(420) : innerWidth < 1240 ? 160 : 260;
  const size = (ratio) => (ratio > 0 ? Math.abs(Math.log(ratio)) : 0);
  // A few very wide intervals must not squeeze all the others into a dot.
  const reaches = rows.map((row) => Math.max(size(row.low), size(row.high))).sort((a, b) => a - b);
  const needed = rows.reduce((most, row) => Math.max(most, size(row.ratio)), reaches[Math.floor(reaches.length * 0.7)] ?? 0);
  const edge = [1.02, 1.05, 1.1, 1.25, 1.5, 2, 4, 10, 25].find((ratio) => Math.log(ratio) >= needed) ?? 100;
  return { edge, width, x: scale([edge ** -1.15, edge ** 1.15], 10, width - 10, true) };
}

function forestHeading({ edge, width, x }) {
  const words = (ratio) =>
    edge >= 2 ? `${short(ratio)}x` : ratio === 1 ? "0" : `${ratio > 1 ? "+" : "−"}${Math.round(100 * Math.abs(ratio - 1))} %`;
  return figure(width, 14, "axis",
    [1 / edge, 1, edge].map((ratio) => svg("text", { x: x(ratio), y: 11, "text-anchor": "middle" }, words(ratio))));
}

function forest(row, { edge, width, x }) {
  const cut = (ratio) => ratio == null || Math.abs(Math.log(ratio)) > 1.15 * Math.log(edge);
  const arrow = (at, way) => svg("path", { class: "mark", d: `M${at + 5 * way} 14l${-6 * way} -4v8z` });
  return figure(width, 28, row.interval || "no interval",
    [1 / edge, 1, edge].map((ratio) => svg("path", { class: ratio === 1 ? "zero" : "grid", d: `M${x(ratio)} 0v28` })),
    row.low != null && [
      svg("path", { class: "span", d: `M${x(row.low)} 14H${x(row.high ?? Infinity)}` }),
      cut(row.low) && row.low < 1 && arrow(x(0), -1),
      cut(row.high) && !(row.high < 1) && arrow(x(Infinity), 1),
    ],
    row.ratio != null && svg("circle", { class: row.low == null ? "hollow" : "mark", cx: x(row.ratio), cy: 14, r: 4 }));
}

function frame(width, height, left, ticks, y, label) {
  return ticks.map((tick) => [
    svg("path", { class: "grid", d: `M${left} ${y(tick)}H${width}` }),
    svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, label(tick)),
  ]);
}

// Every iteration of every fork, in the order in which they ran, with a bar at each fork's mean.
function forkPlot(sides) {
  const [width, height, left] = [plotWidth(520), 210, 56];
  const forks = sides.flatMap((side) => side.forks.map((values) => ({ side, values })));
  const [low, high] = extent(forks.flatMap((fork) => fork.values));
  const padding = (high - low) * 0.08 || high * 0.01 || 1;
  const range = [low - padding, high + padding];
  const y = scale(range, height - 24, 18);
  const slot = (width - left) / forks.length;
  return figure(width, height, "every fork's iterations",
    svg("text", { x: 0, y: 10 }, sides[0].unit),
    frame(width, height, left, linearTicks(range), y, String),
    forks.map(({ side, values }, i) => {
      const x = scale([0, Math.max(1, values.length - 1)], left + slot * (i + 0.2), left + slot * (i + 0.8));
      const mean = values.reduce((sum, value) => sum + value) / values.length;
      return svg("g", { class: `series${side.colour}` },
        svg("title", {}, `${side.name}: mean ${short(mean)} ${side.unit}`),
        svg("path", { class: "points", d: values.map((value, j) => `M${x(j).toFixed(1)} ${y(value).toFixed(1)}h0`).join("") }),
        svg("path", { class: "span", d: `M${left + slot * (i + 0.12)} ${y(mean)}h${slot * 0.76}` }));
    }),
    sides.map((side) => {
      const before = forks.findIndex((fork) => fork.side === side);
      const words = `${side.name}, ${side.forks.length} fork${side.forks.length === 1 ? "" : "s"}`;
      return svg("text", { x: left + slot * (before + side.forks.length / 2), y: height - 6, "text-anchor": "middle" }, words);
    }));
}

// A counter's change, as a bar from the middle that is full at -1 and at 1.
function changeBar(length) {
  return figure(80, 12, "change",
    svg("path", { class: "zero", d: "M40 0v12" }),
    svg("rect", { class: "mark", x: 40 + 40 * Math.min(length, 0), y: 2, width: 40 * Math.abs(length), height: 8, rx: 1 }));
}

// Time per operation over one numeric parameter. Each line is a list of [parameter, nanoseconds].
function curvePlot(parameter, lines) {
  const [width, height, left] = [plotWidth(400), 230, 62];
  const points = lines.flatMap((line) => line.points);
  const xs = [...new Set(points.map(([value]) => value))].sort((a, b) => a - b);
  const [low, high] = extent(points.map(([, nanos]) => nanos));
  const logarithmic = high / low > 8;
  const range = logarithmic ? [low / 1.3, high * 1.3] : [0, high * 1.08];
  const x = scale([xs[0], xs.at(-1)], left + 14, width - 28, xs[0] > 0 && xs.at(-1) / xs[0] > 8);
  const y = scale(range, height - 38, 8, logarithmic);
  let free = -Infinity;
  const labelled = xs.filter((value) => {
    const half = String(value).length * 3.6 + 4;
    return x(value) - half > free && (free = x(value) + half);
  });
  return figure(width, height, `time over ${parameter}`,
    frame(width, height, left, logarithmic ? logTicks(range) : linearTicks(range), y, (tick) => (tick ? duration(tick) : "0")),
    labelled.map((value) => svg("text", { x: x(value), y: height - 22, "text-anchor": "middle" }, String(value))),
    svg("text", { x: (left + width) / 2, y: height - 5, "text-anchor": "middle" }, parameter),
    lines.map((line) => svg("g", { class: `series${line.colour}` },
      svg("polyline", { class: line.dashed ? "curve dashed" : "curve", points: line.points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") }),
      line.points.map(([a, b]) => svg("circle", { class: line.dashed ? "hollow" : "mark", cx: x(a), cy: y(b), r: 3 },
        svg("title", {}, `${line.name}, ${parameter}=${a}: ${duration(b)}`))))));
}
