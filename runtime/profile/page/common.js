// The data, and what every view uses. The user's text is only ever put in text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const PROCESSORS = ["NCRISC", "TRISC0", "TRISC1", "TRISC2", "BRISC"];

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const largest = (numbers) => numbers.reduce((most, each) => Math.max(most, each), 0);
const count = (number) => Math.round(number).toLocaleString("en-US");
const percent = (part, whole) => `${((100 * part) / Math.max(whole, 1)).toFixed(1)}%`;
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function fill(node, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  children.flat().forEach((child) => node.append(child));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function showTip(event, text) {
  const tip = document.getElementById("tip");
  tip.hidden = !text;
  tip.textContent = text;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight)}px`;
}

function withTip(node, describe) {
  node.addEventListener("pointermove", (event) => showTip(event, describe(event)));
  node.addEventListener("pointerleave", (event) => showTip(event, ""));
  return node;
}

function breakdown(cycles) {
  return cycles.flatMap((each, index) => (each ? [`${data.activities[index].name}: ${count(each)}`] : [])).join("\n");
}

function bar(cycles, whole) {
  const part = (each, index) =>
    each ? [html("span", { style: `width:${(100 * each) / whole}%;background:var(--a${index})` })] : [];
  return withTip(html("div", { class: "bar" }, cycles.flatMap(part)), () => breakdown(cycles));
}

// A view is one case, with the program and the core that are chosen. No core means the mean of all.
function placeName(view, place) {
  const [file, line] = view.program.places[place];
  return view.files[file].name + (line ? `:${line}` : "");
}

// The chosen cores' tracks, by processor and kernel.
function groupsOf(view) {
  const groups = new Map();
  for (const processor of PROCESSORS) {
    for (const track of view.program.tracks) {
      if (track.processor === processor && (!view.core || track.core === view.core)) {
        const key = `${processor} ${track.source}`;
        groups.has(key) ? groups.get(key).push(track) : groups.set(key, [track]);
      }
    }
  }
  return [...groups.values()];
}

// `items` are tracks or lines, and come from `cores` cores.
function meanOf(items, cores) {
  return {
    cycles: data.activities.map((_, index) => sum(items.map((item) => item.cycles[index])) / cores),
    unit: sum(items.map((item) => item.unit)) / cores,
  };
}
