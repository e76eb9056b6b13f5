// What the untimed JVM found. Each function takes a list of [name, side], and gives nothing where the sides lack it.

function roofline(sides) {
  const points = sides.map(([name, { gpu }]) => {
    const intensity = gpu.flops / (gpu["dram.read"] + gpu["dram.write"]);
    return { name, intensity, rate: intensity * gpu["dram.bandwidth"], gpu };
  }).filter((point) => point.rate > 0 && Number.isFinite(point.rate));
  const gpu = points.at(-1)?.gpu;
  const [bandwidth, peak] = [100 * gpu?.["dram.bandwidth"] / gpu?.["dram.utilization"], gpu?.["flops.peak"]];
  if (!(bandwidth > 0 && peak > 0)) return null;
  const [width, height, left] = [420, 230, 56];
  const [least, most] = extent([...points.map((point) => point.intensity), peak / bandwidth]);
  const across = [least / 8, most * 8];
  const up = [Math.min(across[0] * bandwidth, ...points.map((point) => point.rate / 3)), peak * 2];
  const [x, y] = [scale(across, left, width - 8, true), scale(up, height - 38, 18, true)];
  const [from, to] = [points[0], points.at(-1)].map((point) => [x(point.intensity), y(point.rate)]);
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]) * 180 / Math.PI;
  return html("div", { class: "roofline" }, figure(width, height, "roofline",
    svg("text", { x: 0, y: 10 }, "GFLOP/s"),
    frame(width, height, left, logTicks(up), y, String),
    logTicks(across).map((tick) => svg("text", { x: x(tick), y: height - 22, "text-anchor": "middle" }, short(tick))),
    svg("text", { x: (left + width) / 2, y: height - 5, "text-anchor": "middle" }, "FLOPs for each byte of DRAM traffic, under the FP32 roof"),
    svg("g", { class: "series0" },
      svg("polyline", { class: "curve", points: [across[0], peak / bandwidth, across[1]].map((at) => `${x(at)},${y(Math.min(peak, at * bandwidth))}`).join(" ") })),
    points.length > 1 && svg("g", { class: "arrow series2" },
      svg("path", { class: "span", d: `M${from}L${to}` }),
      svg("path", { class: "mark", d: "M-4 0l-8 -4v8z", transform: `translate(${to}) rotate(${angle})` })),
    points.map((point, i) => svg("circle", { class: `mark series${i < points.length - 1 ? 0 : 1}`, cx: x(point.intensity), cy: y(point.rate), r: 4 },
      svg("title", {}, `${point.name}: ${short(point.rate)} GFLOP/s at ${short(point.intensity)} FLOP/B`)))));
}

function stallBars(sides) {
  const COLOURED = 6;
  const stalled = sides.filter(([, { gpu }]) => Object.keys(gpu).some((name) => name.startsWith("stall.")));
  const most = (name) => Math.max(...stalled.map(([, { gpu }]) => gpu[name] ?? 0));
  const names = [...new Set(stalled.flatMap(([, { gpu }]) => Object.keys(gpu)))]
    .filter((name) => name.startsWith("stall.") && most(name) >= 1).sort((a, b) => most(b) - most(a)).slice(0, COLOURED);
  const [left, full] = [62, 330];
  return names.length > 0 && html("div", { class: "stalls" }, html("h3", {}, "Why warps wait"),
    figure(left + full, 26 * stalled.length, "stall reasons", stalled.map(([side, { gpu }], row) => {
      let x = left;
      return [svg("text", { x: 0, y: 26 * row + 14 }, side), svg("path", { class: "grid", d: `M${left} ${26 * row + 21}h${full}` }),
        names.map((name, i) => {
          const width = full * (gpu[name] ?? 0) / 100;
          return svg("rect", { class: `mark series${(i + 1) % COLOURED}`, x: (x += width) - width, y: 26 * row, width, height: 20 },
            svg("title", {}, `${name.slice(6)} ${short(gpu[name] ?? 0)} %`));
        })];
    })),
    html("div", { class: "legend" }, names.map((name, i) => html("span", { class: `series${(i + 1) % COLOURED}` }, name.slice(6)))));
}

function listing(kind, title, rows, columns) {
  return rows.length > 0 && html("div", { class: kind }, html("h3", {}, title), html("table", { class: "counters" },
    html("tr", {}, Object.keys(columns).map((name) => html("th", {}, name))),
    rows.slice(0, 12).map((row) => html("tr", {}, Object.values(columns).map((cell) => html("td", {}, cell(row)))))));
}

const gpuPanes = (sides) => [
  roofline(sides),
  stallBars(sides),
  sides.map(([name, side]) => listing("kernels", `${name}: kernels`, side.kernels, {
    Kernel: (k) => k.name, "Time/op": (k) => duration(k.nanos), Launches: (k) => short(k.launches), Grid: (k) => k.grid, Block: (k) => k.block,
    Registers: (k) => k.registers, "Shared B": (k) => k.sharedBytes, "Local B": (k) => k.localBytes,
    Occupancy: (k) => k.occupancy && `${Math.round(k.occupancy)} %`, Limiter: (k) => k.limiter,
  })),
  sides.map(([name, side]) => listing("hot", `${name}: hot lines`, side.hotLines.filter((line) => line.share >= 0.5), {
    Share: (line) => `${line.share.toFixed(1)} %`, Line: (line) => line.place, Kernel: (line) => line.kernel,
    Stalls: (line) => line.stalls, Instruction: (line) => html("code", {}, line.sass),
  })),
];
