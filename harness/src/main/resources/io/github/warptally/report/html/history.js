const past = JSON.parse(document.getElementById("data").textContent);
const PAGE = 30;
const MOST_LISTED = 8;
const view = { words: [], steppedOnly: false, shown: PAGE };

for (const [position, benchmark] of past.benchmarks.entries()) {
  benchmark.position = position;
  const stepped = benchmark.trends.filter((trend) => trend.steps.length > 0);
  benchmark.stepped = stepped.length > 0;
  benchmark.searched = [benchmark.benchmark, benchmark.name,
    ...stepped.flatMap((trend) => trend.steps.map((step) => past.runs[step.run]))].join(" ").toLowerCase();
}

const isNamed = (trend, word) => trend.name.toLowerCase().includes(word);
const matches = (benchmark) =>
  view.words.every((word) => benchmark.searched.includes(word) || benchmark.trends.some((trend) => isNamed(trend, word)));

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
  const labels = Math.min(count, Math.max(2, Math.floor(width / 160)));
  const labelled = Array.from({ length: labels }, (_, i) => Math.round((i * (count - 1)) / Math.max(1, labels - 1)));
  const anchor = (run, half) => (x(run) - half < 0 ? "start" : x(run) + half > width ? "end" : "middle");
  let free = left;

  const cursor = svg("path", { class: "cursor" });
  const plot = figure(width, height, `${trend.name} over the runs`,
    svg("text", { x: 0, y: 10 }, cut(trend.unit, 10)),
    frame(width, height, left, linearTicks(range), y, compact),
    labelled.map((run) => {
      const name = cut(past.runs[run], width < 400 ? 14 : 20);
      return svg("text", { x: x(run), y: height - 5, "text-anchor": anchor(run, name.length * 3.3) }, name);
    }),
    cursor,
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
  const describe = (run) => [`${past.runs[run]}: ${trend.values[run] == null ? "no result" : `${trend.values[run]} ${trend.unit}`}`,
    ...benchmark.setups.filter((setup) => setup.run === run).map((setup) => setup.text)].join(" · ");
  plot.dataset.focus = `plot ${benchmark.position} ${benchmark.trends.indexOf(trend)}`;
  return withReadout(plot, describe, (run) => cursor.setAttribute("d", `M${x(run)} ${top}V${bottom}`),
    (share) => Math.floor((share * width - left) / slot));
}

// Makes a plot a slider over the runs, for the pointer, a finger and the keys. It starts at the newest run.
function withReadout(plot, describe, mark, runAt) {
  const last = past.runs.length - 1;
  const readout = html("div", { class: "readout" });
  let chosen;
  const choose = (run) => {
    chosen = Math.max(0, Math.min(last, run));
    readout.textContent = describe(chosen);
    fill(plot, { "aria-valuenow": chosen, "aria-valuetext": readout.textContent }, []);
    mark(chosen);
  };
  const point = (event) => {
    const box = plot.getBoundingClientRect();
    choose(runAt((event.clientX - box.left) / box.width));
  };
  const press = (event) => {
    const run = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, PageUp: chosen - 10, PageDown: chosen + 10, Home: 0, End: last }[event.key];
    if (run == null) return;
    event.preventDefault();
    choose(run);
  };
  fill(plot, { role: "slider", tabindex: 0, "aria-valuemin": 0, "aria-valuemax": last, onpointermove: point, onpointerdown: point, onkeydown: press }, []);
  choose(last);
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
    html("figure", {}, html("figcaption", {}, trend.name), trendPlot(benchmark, trend, plotWidth(430) - 30, 140), stepLines(trend))));
  const inView = (trend) => trend.steps.length > 0 || view.words.some((word) => !benchmark.searched.includes(word) && isNamed(trend, word));
  const still = counters.filter((trend) => !inView(trend));
  // Thousands of plots would stall the page, so these wait until they are asked for.
  const rest = html("details", { ontoggle: () => rest.children.length === 1 && rest.append(plots(still)) },
    html("summary", {}, `${still.length} counter${still.length === 1 ? "" : "s"} without a step`));
  return html("section", { class: "card trend" },
    html("h3", { title: benchmark.benchmark, tabindex: -1, "data-focus": `card ${benchmark.position}` }, benchmark.name),
    stepLines(score),
    trendPlot(benchmark, score, plotWidth(1240), 170),
    plots(counters.filter(inView)),
    still.length > 0 && rest);
}

const results = html("div");
const steppedCount = html("b");
const chip = html("button", { class: "chip", onclick: () => draw({ steppedOnly: !view.steppedOnly }) }, steppedCount, " stepped");

function draw(change, focus) {
  Object.assign(view, { shown: PAGE }, change);
  const named = past.benchmarks.filter(matches);
  const matching = named.filter((benchmark) => benchmark.stepped || !view.steppedOnly);
  const showMore = () => draw({ shown: view.shown + 3 * PAGE }, `card ${matching[view.shown].position}`);
  chip.setAttribute("aria-pressed", view.steppedOnly);
  steppedCount.textContent = named.filter((benchmark) => benchmark.stepped).length;
  keepingFocus(focus, () => results.replaceChildren(html("div", {},
    matching.slice(0, view.shown).map(card),
    matching.length === 0 && html("p", { class: "hint" }, "No benchmark matches."),
    matching.length > view.shown && html("button", { class: "chip more", onclick: showMore }, `Show more of the other ${matching.length - view.shown}`),
    html("p", { class: "hint" }, "A score's change is in time per operation. A dotted line marks a change of the GPU, the JVM or JMH, "
      + "and a triangle a run beyond the axis. For a run's figure, point at it, tap it, or use the arrow keys."))));
}

showPage(past, null, "Filter by name, run or counter", chip, results, view, draw);
