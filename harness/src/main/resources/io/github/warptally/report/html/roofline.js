// A kernel's rate of arithmetic over its operations for each byte, under the roofs that the GPU sets.

// Gives a side's point and roofs, or the reason why it has none. Rates are in GFLOP/s.
function rooflinePoint({ name, colour, gpu }) {
  const tensor = gpu["tensor.ops"] > (gpu.flops ?? 0);
  const operations = tensor ? gpu["tensor.ops"] : gpu.flops;
  const intensity = operations / (gpu["dram.read"] + gpu["dram.write"]);
  const rate = intensity * gpu["dram.bandwidth"];
  const bandwidth = 100 * gpu["dram.bandwidth"] / gpu["dram.utilization"];
  const lack = operations == null ? "its FLOPs were not counted, which takes metrics=compute or metrics=all"
    : operations === 0 ? "it does no floating-point work"
    : !(rate > 0 && Number.isFinite(rate) && Number.isFinite(bandwidth)) ? "no DRAM traffic was counted" : null;
  if (lack) return { name, lack };
  // The tensor cores' peak depends on the data type, and only the kernel's own utilisation tells which it is.
  const roofs = [["FP32", gpu["flops.peak"]], ["Tensor cores", tensor && 100 * rate / gpu["tensor.utilization"]]]
    .filter(([, peak]) => peak > 0 && Number.isFinite(peak));
  return { name: tensor ? `${name} (tensor)` : name, colour, intensity, rate, bandwidth, roofs };
}

const flopRate = (rate) => (rate >= 1000 ? `${brief(rate / 1000)} TFLOP/s` : `${brief(rate)} GFLOP/s`);

function rooflinePlot(points) {
  const [width, height, left] = [plotWidth(480), 270, 50];
  const bandwidth = points.at(-1).bandwidth;
  // Sides of one data type share a roof.
  const roofs = points.flatMap((point) => point.roofs).reverse().filter(([name, peak], i, all) =>
    all.findIndex(([other, level]) => other === name && Math.abs(Math.log(level / peak)) < 0.3) === i);
  const top = Math.max(...roofs.map(([, peak]) => peak), ...points.map((point) => point.rate));
  const [least, most] = extent([...points.map((point) => point.intensity), ...roofs.map(([, peak]) => peak / bandwidth)]);
  const across = [least / 8, most * 8];
  const up = [Math.min(across[0] * bandwidth, ...points.map((point) => point.rate / 3)), top * 3];
  const [x, y] = [scale(across, left, width - 8, true), scale(up, height - 38, 18, true)];
  const ridge = Math.min(across[1], (roofs.length > 0 ? top : up[1]) / bandwidth);
  const slope = [[x(across[0]), y(across[0] * bandwidth)], [x(ridge), y(ridge * bandwidth)]];
  const degrees = ([from, to]) => Math.atan2(to[1] - from[1], to[0] - from[0]) * 180 / Math.PI;
  const places = points.map((point) => [x(point.intensity), y(point.rate)]);
  const apart = Math.hypot(places[0][0] - places.at(-1)[0], places[0][1] - places.at(-1)[1]) > 16;
  return figure(width, height, "roofline",
    svg("text", { x: 0, y: 10 }, "TFLOP/s"),
    frame(width, height, left, logTicks(up), y, (tick) => short(tick / 1000)),
    logTicks(across).map((tick) => svg("text", { x: x(tick), y: height - 22, "text-anchor": "middle" }, compact(tick))),
    svg("text", { x: (left + width) / 2, y: height - 5, "text-anchor": "middle" }, "FLOPs for each byte of DRAM traffic"),
    svg("g", { class: "roof" },
      svg("path", { d: `M${slope[0]}L${slope[1]}` }),
      svg("text", { x: 8, y: -5, transform: `translate(${slope[0]}) rotate(${degrees(slope)})` }, `DRAM ${brief(bandwidth)} GB/s`)),
    roofs.map(([name, peak]) => svg("g", { class: "roof" },
      svg("path", { d: `M${x(peak / bandwidth)} ${y(peak)}H${width - 8}` }),
      svg("text", { x: width - 8, y: y(peak) - 5, "text-anchor": "end" }, `${name} ${flopRate(peak)}`))),
    apart && svg("g", { class: "arrow series2" },
      svg("path", { class: "span", d: `M${places[0]}L${places[1]}` }),
      svg("path", { class: "mark", d: "M-4 0l-8 -4v8z", transform: `translate(${places[1]}) rotate(${degrees(places)})` })),
    points.map((point, i) => svg("g", { class: `point series${point.colour}` },
      svg("circle", { class: "mark", cx: places[i][0], cy: places[i][1], r: 4.5 }),
      svg("text", { class: "tag", x: places[i][0] + 8, y: places[i][1] + (apart || i === 0 ? 15 : 28) }, point.name.split(" ")[0]))));
}

function roofline(sides) {
  const all = sides.filter((side) => Object.keys(side.gpu).length > 0).map(rooflinePoint);
  const points = all.filter((point) => !point.lack);
  const lacks = [...groupBy(all.filter((point) => point.lack), (point) => point.lack)];
  return all.length > 0 && html("div", { class: "roofline" },
    html("h3", {}, "Roofline"),
    points.length > 0 && rooflinePlot(points),
    html("div", { class: "legend dots" }, points.map((point) =>
      html("span", { class: `series${point.colour}` }, `${point.name}: ${flopRate(point.rate)} at ${brief(point.intensity)} FLOP/B`))),
    lacks.map(([lack, lacking]) => html("p", { class: "hint" }, `No point for ${lacking.map((side) => side.name).join(" or ")}: ${lack}.`)));
}
