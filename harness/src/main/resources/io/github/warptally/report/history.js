const past = JSON.parse(document.getElementById("data").textContent);
const PAGE = 30;
const MOST_LISTED = 8;
const view = { words: [], steppedOnly: false, shown: PAGE };

for (const benchmark of past.benchmarks) {
  const stepped = benchmark.trends.filter((trend) => trend.steps.length > 0);
  benchmark.stepped = stepped.length > 0;
  benchmark.searched = [benchmark.benchmark, benchmark.name,
    ...stepped.flatMap((trend) => [trend.name, ...trend.steps.map((step) => past.runs[step.run])])].join(" ").toLowerCase();
}

const cut = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

// At least 10 % high, so that noise looks like noise. A few far outliers stay at the edge and squeeze nothing.
function rangeOf(trend) {
  const sorted = trend.values.filter((value) => value != null).sort((a, b) => a - b);
  const tail = Math.ceil(sorted.length / 20);
  const usual = sorted.length >= 10 ? sorted.slice(tail, -tail) : sorted;
  const [from, to] = extent([...usual, ...trend.steps.flatMap((step) => [step.before, step.after])]);
  const reach = 2 * Math.max(to - from, Math.abs(to) / 10);
  const [low, high] = [Math.max(sorted[0], from - reach), Math.min(sorted.at(-1), to + reach)];
  const padding = Math.max((high - low) * 0.08, (Math.abs(high) / 10 - (high - low)) / 2) || 1;
  return [low >= 0 ? Math.max(0, low - padding) : low - padding, high + padding];
}

function trendPlot(benchmark, trend, width, height) {
  if (trend.values.every((value) => value == null)) return html("p", { class: "hint" }, "No run has a figure to plot.");
  const [left, top, bottom] = [52, 20, height - 22];
  const count = past.runs.length;
  const slot = (width - left) / count;
  const x = (run) => left + slot * (run + 0.5);
  const range = rangeOf(trend);
  const y = scale(range, bottom, top);
  const runs = [...trend.values.keys()].filter((run) => trend.values[run] != null);
  const at = (run) => `${x(run).toFixed(1)} ${y(trend.values[run]).toFixed(1)}`;
  const outside = (run) => trend.values[run] < range[0] || trend.values[run] > range[1];
  const upright = (run, kind) => svg("path", { class: kind, d: `M${x(run - 0.5)} ${top - 4}V${bottom}` });
  const level = (from, to, value) => svg("path", { class: "level", d: `M${x(from - 0.5)} ${y(value)}H${x(to - 0.5)}` });
  const labels = Math.min(count, Math.floor(width / 160));
  const labelled = Array.from({ length: labels }, (_, i) => Math.round((i * (count - 1)) / Math.max(1, labels - 1)));
  const anchor = (run, half) => (x(run) - half < 0 ? "start" : x(run) + half > width ? "end" : "middle");
  let free = left;

  const readout = html("div", { class: "readout" });
  const plot = figure(width, height, `${trend.name} over the runs`,
    svg("text", { x: 0, y: 10 }, cut(trend.unit, 10)),
    frame(width, height, left, linearTicks(range), y, String),
    labelled.map((run) => {
      const name = cut(past.runs[run], 20);
      return svg("text", { x: x(run), y: height - 5, "text-anchor": anchor(run, name.length * 3.3) }, name);
    }),
    benchmark.setups.map((setup) => upright(setup.run, "setup")),
    svg("path", { class: "trace", d: runs.map((run, i) => (runs[i - 1] === run - 1 ? "L" : "M") + at(run)).join("") }),
    svg("path", {
      class: "runs", "stroke-width": Math.max(2, Math.min(6, slot * 0.6)),
      d: runs.filter((run) => !outside(run)).map((run) => `M${at(run)}h0`).join(""),
    }),
    runs.filter(outside).map((run) => svg("path", { class: "mark", d: `M${at(run)}l-4 ${trend.values[run] > range[1] ? 7 : -7}h8z` })),
    trend.steps.map((step, i) => {
      const fits = x(step.run - 0.5) - 22 > free && (free = x(step.run - 0.5) + 22);
      return svg("g", { class: step.tone },
        i === 0 && level(runs[0], step.run, step.before),
        level(step.run, trend.steps[i + 1]?.run ?? runs.at(-1) + 1, step.after),
        upright(step.run, "step"),
        fits && svg("text", { class: "tag", x: x(step.run - 0.5), y: 11, "text-anchor": anchor(step.run - 0.5, 22) }, step.change));
    }));
  plot.addEventListener("pointermove", (event) => {
    const box = plot.getBoundingClientRect();
    const run = Math.max(0, Math.min(count - 1, Math.floor((((event.clientX - box.left) * width) / box.width - left) / slot)));
    const value = trend.values[run];
    readout.textContent = [`${past.runs[run]}: ${value == null ? "no result" : `${value} ${trend.unit}`}`,
      ...benchmark.setups.filter((setup) => setup.run === run).map((setup) => setup.text)].join(" · ");
  });
  plot.addEventListener("pointerleave", () => readout.replaceChildren());
  return [plot, readout];
}

function stepLines(trend) {
  const hidden = trend.steps.length - MOST_LISTED;
  return [
    hidden > 0 && html("p", { class: "hint" }, `${hidden} earlier steps are only in the plot.`),
    trend.steps.slice(-MOST_LISTED).map((step) =>
      html("p", { class: step.tone }, html("b", {}, step.change), ` at ${past.runs[step.run]}: ${step.levels}`,
        step.setup && html("span", { class: "why" }, ` · ${step.setup}`))),
  ];
}

function card(benchmark) {
  const [score, ...counters] = benchmark.trends;
  const plots = (trends) => html("div", { class: "curves" }, trends.map((trend) =>
    html("figure", {}, html("figcaption", {}, trend.name), trendPlot(benchmark, trend, 400, 140), stepLines(trend))));
  const still = counters.filter((trend) => trend.steps.length === 0);
  // Thousands of plots would stall the page, so these wait until they are asked for.
  const rest = html("details", { ontoggle: () => rest.children.length === 1 && rest.append(plots(still)) },
    html("summary", {}, `${still.length} counter${still.length === 1 ? "" : "s"} without a step`));
  return html("section", { class: "card trend" },
    html("h3", { title: benchmark.benchmark }, benchmark.name),
    stepLines(score),
    trendPlot(benchmark, score, 1240, 170),
    plots(counters.filter((trend) => trend.steps.length > 0)),
    still.length > 0 && rest);
}

const results = html("div");
const chip = html("button", { class: "chip", onclick: () => draw({ steppedOnly: !view.steppedOnly }) },
  html("b", {}, String(past.benchmarks.filter((benchmark) => benchmark.stepped).length)), " stepped");

function draw(change) {
  Object.assign(view, { shown: PAGE }, change);
  const matching = past.benchmarks.filter((benchmark) =>
    (benchmark.stepped || !view.steppedOnly) && view.words.every((word) => benchmark.searched.includes(word)));
  chip.setAttribute("aria-pressed", view.steppedOnly);
  results.replaceChildren(html("div", {},
    matching.slice(0, view.shown).map(card),
    matching.length === 0 && html("p", { class: "hint" }, "No benchmark matches."),
    matching.length > view.shown &&
      html("button", { class: "chip more", onclick: () => draw({ shown: view.shown + 3 * PAGE }) }, `Show more of the other ${matching.length - view.shown}`),
    html("p", { class: "hint" }, "A score's change is in time per operation. A dotted line marks a change of the GPU, the JVM or JMH, "
      + "and a triangle a run beyond the axis. Point at a run for its figure.")));
}

showPage(past, null, "Filter by name, run or counter", (words) => draw({ words }), chip, results);
draw({});
