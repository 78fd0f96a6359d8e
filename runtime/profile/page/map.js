// The heat map: each router of the torus at its place on the die.
function heat(share) {
  const level = 200 * Math.min(share, 1);
  return level < 100
    ? `color-mix(in srgb, var(--warm) ${level}%, var(--cold))`
    : `color-mix(in srgb, var(--hot) ${level - 100}%, var(--warm))`;
}

function drawMap(view, choose) {
  const PITCH = 52;
  const HALF = 14;
  const { program } = view;
  const centre = (position) => PITCH * (position + 0.7);
  const [width, height] = data.torus;
  const map = svg("svg", { viewBox: `0 0 ${PITCH * (width + 0.4)} ${PITCH * (height + 0.4)}`, role: "img", "aria-label": "Heat map" });
  for (let router = 0; router < width * height; ++router) {
    map.append(svg("circle", { cx: centre(router % width), cy: centre(Math.floor(router / width)), r: 2, style: "fill:var(--rule)" }));
  }

  // NOC 1's links are NOC 0's, turned half round. One that wraps round the torus runs off the edge.
  const shapes = [[HALF, HALF, HALF + 7, HALF + 7], [0, 5, PITCH, 5], [5, 0, 5, PITCH], [HALF, -HALF, HALF + 7, -HALF - 7]];
  const ports = ["port out of", "link along x from", "link along y from", "port into"];
  for (const [noc, x, y, port, busy] of program.links) {
    if (document.getElementById(`noc${noc}`).checked) {
      const [x1, y1, x2, y2] = shapes[port].map((offset, index) => centre(index % 2 ? y : x) + (noc ? -offset : offset));
      const share = Math.min(busy / program.cycles, 1);
      const line = svg("line", { x1, y1, x2, y2, style: `stroke:${heat(share)};stroke-width:${3 + 3 * share}` });
      map.append(withTip(line, () => `NOC ${noc}'s ${ports[port]} router (${x},${y})\n${percent(busy, program.cycles)} busy`));
    }
  }

  for (const node of program.nodes) {
    const tracks = program.tracks.filter((track) => track.core === node.core);
    const busy = node.core ? largest(tracks.map((track) => track.works)) : node.busy;
    const [x, y] = [centre(node.x), centre(node.y)];
    const box = svg("rect", {
      x: x - HALF, y: y - HALF, width: 2 * HALF, height: 2 * HALF, rx: node.core ? 3 : HALF,
      class: tracks.length ? `core${node.core === view.core ? " chosen" : ""}` : "",
      style: `fill:${busy ? heat(busy / program.cycles) : "var(--panel)"}`,
    });
    const works = tracks.map((track) => `${track.processor} ${track.role} works ${percent(track.works, program.cycles)}`);
    withTip(box, () =>
      node.core ? [`core ${node.core}`, ...works].join("\n") : `DRAM bank ${node.bank}\n${percent(busy, program.cycles)} busy`);
    if (tracks.length) {
      box.addEventListener("click", () => choose(node.core === view.core ? null : node.core));
    }
    const label = { x, y: y + 4, style: busy / program.cycles > 0.7 ? "fill:#fff" : "" };
    map.append(box, svg("text", label, node.core ? node.core.slice(1, -1) : `D${node.bank}`));
  }
  return [map, html("p", { class: "hint" }, "0% ", html("span", { class: "scale" }), " 100%")];
}
