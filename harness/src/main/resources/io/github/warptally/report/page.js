const report = JSON.parse(document.getElementById("data").textContent);
const compares = report.kind === "COMPARISON";
const judges = report.kind !== "RUN";
const PAGE = 200;
const COLOURS = 6;
const MOST_CURVES = 24;
const axis = forestAxis(report.rows);
const view = { words: [], verdict: null, column: null, descending: false, shown: PAGE };
const sideNames = compares ? { base: "Base", head: "Head" } : { base: "Baseline", head: judges ? "Variant" : "Run" };

report.rows.forEach((row, position) => {
  row.position = position;
  row.searched = [row.benchmark, row.group, row.name, ...Object.values(row.params), row.why, row.limit].join(" ").toLowerCase();
});
const groupOrder = new Map([...groupBy(report.rows, (row) => row.group).keys()].map((group, i) => [group, i]));

const badge = (row) => html("span", { class: "badge" }, row.label);
const nameCell = (row) => [
  html("span", { class: "name" }, row.name),
  row.warnings.length > 0 && html("span", { class: "flag", title: row.warnings.join("\n") }, "!"),
  (row.why || row.limit) && html("div", { class: "why" }, row.why || row.limit),
];
const score = (title, side) => ({ title, figure: true, cell: (row) => row[side]?.text, order: (row) => row[side]?.nanos });
const columns = [
  report.kind === "RANKING" && { title: "Rank", figure: true, cell: (row) => String(row.rank), order: (row) => row.rank },
  compares && { title: "Verdict", cell: badge, order: (row) => row.position },
  { title: report.kind === "RANKING" ? "Variant" : "Benchmark", wide: true, cell: nameCell, order: (row) => row.name },
  compares && score("Base", "base"),
  score(compares ? "Head" : "Score", "head"),
  judges && { title: "Time", figure: true, cell: (row) => html("b", {}, row.change), order: (row) => row.ratio },
  { title: forestHeading(axis), plot: true, cell: (row) => forest(row, axis) },
  { title: judges ? "Interval" : "95 % interval", figure: true, cell: (row) => row.interval, order: (row) => row.high / row.low || null },
  report.kind === "RANKING" && { title: "Verdict", cell: badge, order: (row) => row.label },
].filter(Boolean);
const classOf = (column) => (column.figure ? "figure" : column.plot ? "plot" : column.wide ? "wide" : null);

function counters(row) {
  const changed = row.metrics.some((metric) => metric.change != null);
  const size = (metric) => (metric.moved ? Math.abs(Math.log(metric.ratio ?? Infinity)) : 0);
  const titles = changed ? [sideNames.base, sideNames.head, "Change", ""] : ["Value", "95 % interval"];
  return html("table", { class: "counters" },
    html("tr", {}, html("th", {}, "Counter"), titles.map((title) => html("th", { class: "figure" }, title))),
    [...row.metrics].sort((a, b) => size(b) - size(a) || 0).map((metric) =>
      html("tr", { class: metric.gate === "regression" ? "regression" : metric.moved ? "moved" : changed && "still" },
        html("td", {}, metric.name, metric.gate && html("span", { class: "badge" }, `gate: ${metric.gate}`)),
        (changed ? [metric.base, metric.head, metric.change, changeBar(metric.ratio ?? (metric.moved ? Infinity : 1))] : [metric.head ?? metric.base, metric.interval])
          .map((cell) => html("td", { class: "figure" }, cell)))));
}

function details(row) {
  const sides = ["base", "head"].filter((side) => row[side]?.forks.length).map((side) => [sideNames[side], row[side]]);
  return html("tr", { class: "details" }, html("td", { colspan: columns.length },
    html("p", { class: "full" }, `${row.benchmark} · ${row.mode}`, row.threads > 1 && ` · ${row.threads} threads`,
      Object.entries(row.params).map(([name, value]) => ` · ${name}=${value}`)),
    row.limit && html("p", {}, row.limit),
    row.warnings.map((warning) => html("p", { class: "warning" }, warning)),
    html("div", { class: "panes" },
      sides.length > 0 ? forkPlot(sides) : html("p", {}, "The file has no iterations to plot. JMH's JSON has them."),
      row.metrics.length > 0 && counters(row),
      gpuPanes(["base", "head"].filter((side) => row[side]).map((side) => [sideNames[side], row[side]]))),
    row.withheld.map((text) => html("p", { class: "hint" }, text))));
}

function line(row) {
  const toggle = () => {
    row.open = !row.open;
    element.setAttribute("aria-expanded", row.open);
    if (row.open) element.after(details(row));
    else element.nextSibling.remove();
  };
  const element = html("tr", {
    class: `row ${row.verdict ?? ""}`, tabindex: 0, "aria-expanded": String(Boolean(row.open)),
    onclick: () => getSelection().isCollapsed && toggle(),
    onkeydown: (event) => event.key === "Enter" && toggle(),
  }, columns.map((column) => html("td", { class: classOf(column) }, column.cell(row))));
  return [element, row.open && details(row)];
}

const collator = new Intl.Collator(undefined, { numeric: true });
function ordered(a, b) {
  const groups = groupOrder.get(a.group) - groupOrder.get(b.group);
  if (groups || !view.column) return groups;
  const [x, y] = [view.column.order(a), view.column.order(b)];
  if (x == null || y == null) return (x == null) - (y == null);
  return (typeof x === "string" ? collator.compare(x, y) : x - y) * (view.descending ? -1 : 1);
}

function heading(column) {
  const sort = () => draw({ column, descending: view.column === column && !view.descending });
  return html("th", { class: classOf(column), "aria-sort": view.column === column && (view.descending ? "descending" : "ascending") },
    column.order ? html("button", { onclick: sort }, column.title) : column.title);
}

// One plot for each benchmark and numeric parameter, with a line for each value of the other parameters.
function curves(rows) {
  const charts = [];
  for (const family of groupBy(rows, (row) => JSON.stringify([row.benchmark, row.mode, row.threads])).values()) {
    for (const parameter of Object.keys(family[0].params)) {
      const values = family.map((row) => row.params[parameter]);
      if (new Set(values).size < 2 || !values.every((value) => /^-?\d+(\.\d+)?(e\d+)?$/i.test(value))) continue;
      const others = (row) => Object.entries(row.params).filter(([name]) => name !== parameter).map((pair) => pair.join("=")).join(", ");
      const sets = [...groupBy(family, others)];
      for (let first = 0; first < sets.length; first += COLOURS) {
        const lines = sets.slice(first, first + COLOURS).flatMap(([name, members], i) =>
          (compares ? ["base", "head"] : ["head"]).map((side) => ({
            name: [name, compares && side].filter(Boolean).join(", "), dashed: side === "base",
            colour: compares && !name ? Number(side === "head") : (i + 1) % COLOURS,
            points: members.filter((row) => row[side]?.nanos > 0)
              .map((row) => [Number(row.params[parameter]), row[side].nanos]).sort((a, b) => a[0] - b[0]),
          }))).filter((one) => one.points.length > 1);
        if (lines.length > 0) charts.push({ row: family[0], parameter, lines });
      }
    }
  }
  return charts.length > 0 && [
    html("h2", {}, "Time per operation over parameters"),
    html("div", { class: "curves" }, charts.slice(0, MOST_CURVES).map(({ row, parameter, lines }) => html("figure", {},
      html("figcaption", {}, `${row.benchmark.split(".").slice(-2).join(".")} · ${row.mode}`, row.threads > 1 && ` · ${row.threads} threads`),
      curvePlot(parameter, lines),
      html("div", { class: "legend" }, lines.filter((one) => one.name).map((one) =>
        html("span", { class: `series${one.colour} ${one.dashed ? "dashed" : ""}` }, one.name)))))),
    charts.length > MOST_CURVES && html("p", { class: "hint" }, `${charts.length - MOST_CURVES} more plots. Filter to see them.`),
  ];
}

const chips = html("span", { class: "chips" });
const results = html("div");

function draw(change) {
  Object.assign(view, { shown: PAGE }, change);
  const named = report.rows.filter((row) => view.words.every((word) => row.searched.includes(word)));
  const rows = named.filter((row) => !view.verdict || row.label === view.verdict).sort(ordered);
  chips.replaceChildren(...[...groupBy(judges ? report.rows : [], (row) => row.label)].map(([label, members]) =>
    html("button", {
      class: `chip ${members[0].verdict}`, "aria-pressed": String(view.verdict === label),
      onclick: () => draw({ verdict: view.verdict === label ? null : label }),
    }, html("b", {}, String(members.length)), ` ${label}`)));
  results.replaceChildren(html("div", {},
    html("div", { class: "card" }, html("table", { class: "results" },
      html("thead", {}, html("tr", {}, columns.map(heading))),
      html("tbody", {}, rows.slice(0, view.shown).map((row, i) => [
        row.group !== rows[i - 1]?.group && html("tr", { class: "group" }, html("td", { colspan: columns.length }, row.group)),
        line(row),
      ])))),
    rows.length === 0 && html("p", { class: "hint" }, "No benchmark matches."),
    rows.length > view.shown &&
      html("button", { class: "chip more", onclick: () => draw({ shown: view.shown + 5 * PAGE }) }, `Show more of the other ${rows.length - view.shown}`),
    html("p", { class: "hint" }, "Open a row for its forks and counters. ", report.footnote),
    curves(named)));
}

// The worst regression is what the reader came for.
if (compares && report.rows[0]?.verdict === "regression") report.rows[0].open = true;
showPage(report, compares && report.outcome, "Filter by name, parameter or counter", (words) => draw({ words }), chips, results);
draw({});
