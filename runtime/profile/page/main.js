// One column for each case. They share one scale of time.
const views = data.cases.map((each) => {
  const program = each.programs.reduce((longest, other) => (other.cycles > longest.cycles ? other : longest));
  return { ...each, program, core: program.tracks.some((track) => track.core === data.core) ? data.core : null };
});
let range = null;

const longest = () => Math.max(1, ...views.flatMap(({ program }) => [program.cycles, ...program.tracks.map((track) => sum(track.cycles))]));

function change(view, changes) {
  Object.assign(view, changes);
  document.getElementById("tip").hidden = true;
  drawAll();
}

function chooser(label, names, chosen, choose) {
  const select = html("select", {}, names.map((name) => html("option", {}, name)));
  select.selectedIndex = chosen;
  select.addEventListener("change", () => choose(select.selectedIndex));
  return html("label", {}, `${label} `, select);
}

function drawSummary(view) {
  const first = views[0].cycles;
  const against = view === views[0] || !first ? "" : `, ${view.cycles < first ? "" : "+"}${percent(view.cycles - first, first)}`;
  const cores = [null, ...new Set(view.program.tracks.map((track) => track.core))];
  const choosers = [];
  if (view.programCount > 1) {
    const names = view.programs.map((program) => `${program.index}: ${count(program.cycles)} cycles`);
    const label = view.programCount > names.length ? `The longest of ${view.programCount} programs` : "Program";
    choosers.push(chooser(label, names, view.programs.indexOf(view.program), (index) => {
      range = null;
      change(view, { program: view.programs[index], core: null });
    }));
  }
  if (cores.length > 2) {
    const names = cores.map((core) => core ?? "the mean of all");
    choosers.push(chooser("Core", names, cores.indexOf(view.core), (index) => change(view, { core: cores[index] })));
  }
  return [
    html("h1", {}, view.path, html("span", { class: "hint" }, ` ${view.status}`)),
    html("p", { class: "figure" }, `${count(view.cycles)} cycles`,
      html("span", { class: "hint" }, ` ${(view.cycles / data.megahertz).toFixed(2)} \u00b5s${against}`)),
    html("p", {}, view.program.bottleneck),
    html("p", {}, choosers),
  ];
}

function columns(id, draw) {
  const parents = views.map(() => html("div", {}));
  document.getElementById(id).replaceChildren(...parents);
  views.forEach((view, index) => fill(parents[index], {}, draw(view, parents[index]) ?? []));
}

const drawMaps = () => columns("map", (view) => drawMap(view, (core) => change(view, { core })));

function zoom(to) {
  range = to;
  drawTimelines();
}

function drawTimelines() {
  columns("timeline", (view, parent) =>
    drawTimeline(parent, view, range ?? [0, longest()], { zoom, choose: (core) => change(view, { core }) }));
}

function drawAll() {
  const top = scrollY;
  columns("summary", drawSummary);
  columns("processors", (view) => drawProcessors(view, longest()));
  drawMaps();
  columns("source", drawSource);
  drawTimelines();
  scrollTo(scrollX, top);
}

document.title = `${views.map((view) => view.path).join(" and ")} - tensim profile`;
fill(document.getElementById("legend"), {}, data.activities.map(({ name, meaning }, index) =>
  withTip(html("span", {}, html("span", { class: "swatch", style: `background:var(--a${index})` }), name), () => meaning)));
["noc0", "noc1"].forEach((id) => document.getElementById(id).addEventListener("change", drawMaps));
document.getElementById("whole").addEventListener("click", () => zoom(null));
addEventListener("resize", drawTimelines);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawTimelines);
drawAll();
