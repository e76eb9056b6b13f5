const COLOURS = 6;
const MOST_CURVES = 24;

// One plot for each benchmark and numeric parameter, with a line for each value of the other parameters.
function curves(rows, compares) {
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
