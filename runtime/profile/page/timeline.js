// Timelines: one core in detail, and a thin row for each processor of every core.
const MARGIN = 120;
const AXIS = 20;

// The site at which a sample found the processor: -1 if it was running, and undefined once it has ended.
function siteAt(track, step, cycle) {
  if (!track.expanded) {
    track.expanded = new Int32Array(sum(track.samples.filter((_, index) => index % 2)));
    for (let index = 0, at = 0; index < track.samples.length; index += 2) {
      track.expanded.fill(track.samples[index], at, (at += track.samples[index + 1]));
    }
  }
  return track.expanded[Math.floor(cycle / step)];
}

function zoneRows(track) {
  const levels = [];
  const ends = [];
  for (const zone of track.zones) {
    while (ends.length && ends.at(-1) <= zone[1]) {
      ends.pop();
    }
    (levels[ends.length] ??= []).push(zone);
    ends.push(zone[2]);
  }
  return levels.slice(0, 6).map((zones) => ({ zones, height: 16, gap: 1 }));
}

function detailRows(view, core) {
  return PROCESSORS.flatMap((processor) => view.program.tracks.filter((track) => track.core === core && track.processor === processor))
    .flatMap((track) => [{ track, label: `${track.processor} ${track.role}`, height: 20, gap: 5 }, ...zoneRows(track)]);
}

function overviewRows(view) {
  return PROCESSORS.flatMap((processor) => {
    const tracks = view.program.tracks.filter((track) => track.processor === processor);
    const height = Math.max(1, Math.min(16, Math.round(110 / tracks.length)));
    return tracks.map((track, index) => ({ track, label: index ? "" : `${processor} ${track.role}`, height, gap: index ? 0 : 8 }));
  });
}

function paint(canvas, view, rows, [from, to]) {
  let bottom = AXIS;
  rows.forEach((row) => (bottom = (row.top = bottom + row.gap) + row.height));
  const width = canvas.clientWidth;
  canvas.width = width * devicePixelRatio;
  canvas.height = bottom * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  const perPixel = (to - from) / Math.max(width - MARGIN, 1);
  const xOf = (cycle) => Math.max(MARGIN, MARGIN + (cycle - from) / perPixel);
  const [ink, faint, rule] = ["ink", "faint", "rule"].map(colour);
  const colours = data.activities.map((_, index) => colour(`a${index}`));

  const decade = 10 ** Math.floor(Math.log10(Math.max(90 * perPixel, 1)));
  const tick = decade * [1, 2, 5, 10].find((times) => decade * times >= 90 * perPixel);
  pen.fillStyle = faint;
  pen.fillText("cycle", 0, 12);
  for (let cycle = Math.ceil(from / tick) * tick; cycle < to; cycle += tick) {
    pen.fillRect(Math.round(xOf(cycle)), 2, 1, AXIS);
    pen.fillText(xOf(cycle) + 4 + pen.measureText(count(cycle)).width < width ? count(cycle) : "", xOf(cycle) + 4, 12);
  }

  for (const { track, zones, label, top, height } of rows) {
    pen.fillStyle = ink;
    pen.fillText(label ?? "", 0, top + 13);
    for (const [name, begin, end] of zones ?? []) {
      if (end >= from && begin <= to) {
        const length = Math.max(1, Math.min(xOf(end), width) - xOf(begin) - 1);
        pen.fillStyle = rule;
        pen.fillRect(xOf(begin), top, length, height);
        pen.fillStyle = ink;
        pen.fillText(pen.measureText(name).width < length - 4 ? name : "", xOf(begin) + 3, top + 12);
      }
    }
    for (let x = MARGIN, start = x, shown; track && x <= width; ++x) {
      const site = x < width ? siteAt(track, view.program.step, from + (x - MARGIN + 0.5) * perPixel) : undefined;
      const activity = site === undefined ? undefined : site < 0 ? 0 : view.program.sites[site][0];
      if (activity !== shown) {
        if (shown !== undefined) {
          pen.fillStyle = colours[shown];
          pen.fillRect(start, top, x - start, height);
        }
        [start, shown] = [x, activity];
      }
    }
  }
}

function describeAt(view, row, cycle) {
  if (row.zones) {
    const zone = row.zones.find(([, begin, end]) => begin <= cycle && cycle < end);
    return zone ? `${zone[0]}\n${count(zone[2] - zone[1])} cycles` : "";
  }
  const site = siteAt(row.track, view.program.step, cycle);
  const [activity, place] = view.program.sites[site] ?? [0];
  const what = site === undefined ? "ended" : data.activities[activity].name;
  const where = place === undefined ? "" : ` at ${placeName(view, place)}`;
  return `core ${row.track.core} ${row.track.processor}, cycle ${count(cycle)}\n${what}${where}`;
}

function addCanvas(parent, view, rows, range, { zoom, choose }) {
  const canvas = parent.appendChild(html("canvas", { role: "img", "aria-label": "Timeline" }));
  paint(canvas, view, rows, range);
  const cycleAt = (x) => range[0] + ((range[1] - range[0]) * Math.max(0, x - MARGIN)) / (canvas.clientWidth - MARGIN);
  const rowAt = (y) => rows.find((row) => row.top <= y && y < row.top + row.height);
  let pressed = null;
  withTip(canvas, ({ offsetX, offsetY }) => {
    if (pressed !== null) {
      return `zoom to cycles ${count(cycleAt(pressed))} to ${count(cycleAt(offsetX))}`;
    }
    return rowAt(offsetY) && offsetX >= MARGIN ? describeAt(view, rowAt(offsetY), cycleAt(offsetX)) : "";
  });
  canvas.addEventListener("pointerdown", (event) => {
    pressed = event.offsetX;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointerup", (event) => {
    const [first, last] = [pressed ?? event.offsetX, event.offsetX].sort((a, b) => a - b);
    pressed = null;
    showTip(event, "");
    if (last - first > 4) {
      zoom([cycleAt(first), Math.max(cycleAt(last), cycleAt(first) + 10)]);
    } else if (rowAt(event.offsetY)?.track) {
      choose(rowAt(event.offsetY).track.core);
    }
  });
}

// `parent` must be in the document, which gives the canvases their width.
function drawTimeline(parent, view, range, actions) {
  const { tracks, busiest, step } = view.program;
  const core = view.core ?? busiest ?? tracks[0]?.core;
  parent.append(html("h3", {}, `Core ${core ?? "none"}`));
  addCanvas(parent, view, detailRows(view, core), range, actions);
  if (tracks.some((track) => track.core !== core)) {
    parent.append(html("h3", {}, "Every core"));
    addCanvas(parent, view, overviewRows(view), range, actions);
  }
  if (step > 1) {
    parent.append(html("p", { class: "hint" }, `One sample in every ${count(step)} cycles. --trace has each event.`));
  }
}
