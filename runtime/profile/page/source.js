// The totals of each processor, and the source with each line's cycles.
const cell = (className, ...children) => html("td", { class: className }, ...children);
const heading = (...cells) => html("tr", {}, cells.map(([className, text]) => html("th", { class: className }, text)));

function drawProcessors(view, longest) {
  const rows = groupsOf(view).map((tracks) => {
    const { cycles, unit } = meanOf(tracks, tracks.length);
    return html("tr", {},
      cell("", `${tracks[0].processor} ${tracks[0].role}`), cell("", tracks[0].kernel), cell("number", count(sum(cycles))),
      cell("number", unit ? percent(unit, view.program.cycles) : ""), cell("wide", bar(cycles, longest)));
  });
  const top = heading(["", ""], ["", "kernel"], ["number", "cycles"], ["number", "unit works"], ["wide", ""]);
  return [html("div", { class: "scroll" }, html("table", {}, top, rows))];
}

// Only the lines near one that has cycles are shown.
function listing(text, byLine, tracks) {
  const NEAR = 4;
  const LONGEST = 300;
  const source = text === null ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  const numbers = new Set();
  for (const line of byLine.keys()) {
    numbers.add(line);
    for (let near = Math.max(1, line - NEAR); line && near <= Math.min(source.length, line + NEAR); ++near) {
      numbers.add(near);
    }
  }
  const own = meanOf(tracks, tracks.length);
  const whole = sum(own.cycles);
  const rows = [heading(["number", "cycles"], ["number", "share"], ["number", own.unit ? "unit" : ""], ["bars", ""], ["number", ""], ["", ""])];
  let last = 0;
  for (const line of [...numbers].sort((a, b) => a - b)) {
    if (last && line > last + 1) {
      rows.push(html("tr", {}, html("td", { colspan: 5 }), cell("idle", "\u22ee")));
    }
    last = line;
    const { cycles, unit } = meanOf(byLine.get(line) ?? [], tracks.length);
    const total = sum(cycles);
    const code = line ? source[line - 1] ?? "(the source cannot be read)" : "(start-up, and code with no line)";
    rows.push(html("tr", {},
      cell("number", total ? count(total) : ""), cell("number", total ? percent(total, whole) : ""),
      cell("number", unit ? count(unit) : ""), cell("bars", total ? bar(cycles, whole) : ""), cell("number line", line || ""),
      cell(line && total + unit ? "code" : "code idle", code.length > LONGEST ? `${code.slice(0, LONGEST)}\u2026` : code)));
  }
  return html("div", { class: "scroll listing" }, html("table", {}, rows));
}

function drawSource(view) {
  return groupsOf(view).flatMap((tracks) => {
    const byFile = new Map();
    for (const item of tracks.flatMap((track) => track.lines)) {
      const [file, line] = view.program.places[item.place];
      const byLine = byFile.get(file) ?? byFile.set(file, new Map()).get(file);
      byLine.has(line) ? byLine.get(line).push(item) : byLine.set(line, [item]);
    }
    const cores = tracks.length > 1 ? `the mean of ${tracks.length} cores` : `core ${tracks[0].core}`;
    return [...byFile].flatMap(([file, byLine]) => [
      html("h3", { title: view.files[file].path }, view.files[file].name,
        html("span", { class: "hint" }, ` on ${tracks[0].processor} (${tracks[0].role}), ${cores}`)),
      listing(view.files[file].text, byLine, tracks),
    ]);
  });
}
