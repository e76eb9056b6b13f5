const report = JSON.parse(document.getElementById("data").textContent);
const compares = report.kind === "COMPARISON";
const ranks = report.kind === "RANKING";
const judges = compares || ranks;
const PAGE = 200;
const MOST_MATCHES = 3;
const view = { words: [], label: null, column: null, descending: false, shown: PAGE };
const sideNames = compares ? { base: "Base", head: "Head" } : { base: "Baseline", head: judges ? "Variant" : "Run" };
let axis;

report.rows.forEach((row, position) => {
  row.position = position;
  row.searched = [row.benchmark, row.group, row.name, ...Object.values(row.params), row.why, row.limit, ...row.findings].join(" ").toLowerCase();
});
const groupOrder = new Map([...groupBy(report.rows, (row) => row.group).keys()].map((group, i) => [group, i]));

const countersNamed = (row, word) => row.metrics.filter((metric) => metric.name.toLowerCase().includes(word));
const matches = (row) => view.words.every((word) => row.searched.includes(word) || countersNamed(row, word).length > 0);

// A row that was found by a counter shows that counter.
function foundCounters(row) {
  const found = [...new Set(view.words.filter((word) => !row.searched.includes(word)).flatMap((word) => countersNamed(row, word)))];
  return [
    found.slice(0, MOST_MATCHES).map((metric) => html("div", { class: "why found" },
      `${metric.name}: ${[metric.base, metric.head].filter(Boolean).join(" → ")}`, metric.change && ` (${metric.change})`)),
    found.length > MOST_MATCHES && html("div", { class: "why" }, `and ${found.length - MOST_MATCHES} more counters`),
  ];
}

const badge = (row) => html("span", { class: "badge" }, row.label);
const nameCell = (row) => [
  html("button", { class: "name", "data-focus": `row ${row.position}`, "aria-expanded": String(Boolean(row.open)) }, row.name),
  (row.why || row.limit) && html("div", { class: "why" }, row.why || row.limit),
  row.findings.length > 0 && html("div", { class: "why finding" }, row.findings[0]),
  row.nextBetter && html("div", { class: "why" }, row.nextBetter),
  row.warnings.length > 0 && html("div", { class: "flag" }, row.warnings[0], row.warnings.length > 1 && ` (and ${row.warnings.length - 1} more)`),
  foundCounters(row),
];
const score = (title, side) => ({ title, kind: `figure ${side}`, cell: (row) => row[side]?.text, order: (row) => row[side]?.nanos });
const columns = [
  ranks && { title: "Rank", kind: "figure rank", cell: (row) => String(row.rank), order: (row) => row.rank },
  compares && { title: "Verdict", kind: "verdict", cell: badge, order: (row) => row.position },
  { title: ranks ? "Variant" : "Benchmark", kind: "wide", cell: nameCell, order: (row) => row.name },
  compares && score("Base", "base"),
  score(compares ? "Head" : "Score", "head"),
  judges && { title: "Time", kind: "figure change", cell: (row) => html("b", {}, row.change), order: (row) => row.ratio, worstFirst: true },
  { kind: "plot", cell: (row) => forest(row, axis) },
  { title: judges ? "Interval" : "95 % interval", kind: "figure interval", cell: (row) => row.interval, order: (row) => row.high / row.low || null, worstFirst: true },
  ranks && { title: "Verdict", kind: "verdict", cell: badge, order: (row) => row.label },
].filter(Boolean);

function counters(row) {
  const changed = row.metrics.some((metric) => metric.change != null);
  const titles = changed ? [sideNames.base, sideNames.head, "Change", ""] : ["Value", "95 % interval"];
  const size = (metric) => Math.abs(metric.bar ?? 0);
  return html("table", { class: "counters" },
    html("tr", {}, html("th", {}, "Counter"), titles.map((title) => html("th", { class: "figure" }, title))),
    [...row.metrics].sort((a, b) => size(b) - size(a)).map((metric) =>
      html("tr", { class: metric.gate === "regression" ? "regression" : metric.bar ? "moved" : changed && "still" },
        html("td", {}, metric.name, metric.gate && html("span", { class: "badge" }, `gate: ${metric.gate}`)),
        (changed ? [metric.base, metric.head, metric.change, changeBar(metric.bar ?? 0)] : [metric.head ?? metric.base, metric.interval])
          .map((cell) => html("td", { class: "figure" }, cell)))));
}

function details(row) {
  const sides = ["base", "head"].filter((side) => row[side])
    .map((side) => ({ ...row[side], name: sideNames[side], colour: Number(side === "head") }));
  const forked = sides.filter((side) => side.forks.length > 0);
  return html("tr", { class: "details" }, html("td", { colspan: columns.length }, html("div", { class: "inside" },
    html("p", { class: "full" }, `${row.benchmark} · ${row.mode}`, row.threads > 1 && ` · ${row.threads} threads`,
      Object.entries(row.params).map(([name, value]) => ` · ${name}=${value}`)),
    row.limit && html("p", {}, row.limit),
    row.findings.map((finding) => html("p", { class: "finding" }, finding)),
    row.warnings.map((warning) => html("p", { class: "warning" }, warning)),
    row.causes?.length > 0 && html("ul", { class: "causes" }, row.causes.map((text) => html("li", {}, text))),
    row.flames?.map(flameGraph),
    row.code?.length > 0 && codeDiff(row.code),
    html("div", { class: "panes" },
      forked.length > 0 ? forkPlot(forked) : html("p", {}, "The file has no iterations to plot. JMH's JSON has them."),
      row.metrics.length > 0 && counters(row),
      gpuPanes(sides)),
    row.withheld.map((text) => html("p", { class: "hint" }, text)))));
}

function line(row) {
  // A key on the name's button arrives as a click with no count.
  const toggle = (event) => {
    if (event.detail > 0 && !getSelection().isCollapsed) return;
    row.open = !row.open;
    element.querySelector(".name").setAttribute("aria-expanded", row.open);
    if (row.open) element.after(details(row));
    else element.nextSibling.remove();
  };
  const element = html("tr", { class: `row ${row.tone ?? ""}`, onclick: toggle },
    columns.map((column) => html("td", { class: column.kind }, column.cell(row))));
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
  const sorted = view.column === column;
  const sort = () => draw({ column, descending: sorted ? !view.descending : Boolean(column.worstFirst) });
  return html("th", { class: column.kind, "aria-sort": sorted && (view.descending ? "descending" : "ascending") },
    column.order ? html("button", { "data-focus": `sort ${column.title}`, onclick: sort }, column.title) : forestHeading(axis));
}

const chips = html("span", { class: "chips" });
const results = html("div");

function draw(change, focus) {
  Object.assign(view, { shown: PAGE }, change);
  axis = forestAxis(report.rows);
  const named = report.rows.filter(matches);
  const rows = named.filter((row) => !view.label || row.label === view.label).sort(ordered);
  const showMore = () => draw({ shown: view.shown + 5 * PAGE }, `row ${rows[view.shown].position}`);
  keepingFocus(focus, () => {
    chips.replaceChildren(...[...groupBy(judges ? report.rows : [], (row) => row.label)].map(([label, members]) =>
      html("button", {
        class: `chip ${members[0].tone}`, "data-focus": `chip ${label}`, "aria-pressed": String(view.label === label),
        onclick: () => draw({ label: view.label === label ? null : label }),
      }, html("b", {}, String(named.filter((row) => row.label === label).length)), ` ${label}`)));
    results.replaceChildren(html("div", {},
      report.rows.length > 0 && html("div", { class: "card" }, html("table", { class: `results ${report.kind}` },
        html("thead", {}, html("tr", {}, columns.map(heading))),
        html("tbody", {}, rows.slice(0, view.shown).map((row, i) => [
          row.group !== rows[i - 1]?.group && html("tr", { class: "group" }, html("td", { colspan: columns.length }, row.group)),
          line(row),
        ])))),
      rows.length === 0 && report.rows.length > 0 && html("p", { class: "hint" }, "No benchmark matches."),
      rows.length > view.shown && html("button", { class: "chip more", onclick: showMore }, `Show more of the other ${rows.length - view.shown}`),
      rows.length > 0 && html("p", { class: "hint" }, "Open a row for its forks and counters. ", report.footnote),
      curves(named, compares)));
  });
}

// The worst regression is what the reader came for.
if (compares && report.rows[0]?.tone === "regression") report.rows[0].open = true;
showPage(report, compares && report.outcome, "Filter by name, parameter or counter", chips, results, view, draw);
