"use strict";
const byId = (id) => document.getElementById(id);
const { parts, steps, start } = JSON.parse(byId("data").textContent);
const last = steps.length - 1;
let current = 0;
let timer = null;

// A step holds only what changed, so every hundredth picture is kept to start from.
const kept = new Map([[-1, []]]);
function picture(step) {
  let known = step;
  while (!kept.has(known)) known--;
  let now = kept.get(known);
  while (known < step) {
    const before = now;
    now = [];
    for (const change of steps[++known][0]) {
      if (!Array.isArray(change)) now.push(change);
      else for (let n = 0; n < change[1]; n++) now.push(before[change[0] + n]);
    }
    if (known % 100 === 0) kept.set(known, now);
  }
  return now.map((part) => parts[part]).join("");
}

const rows = steps.map(([, action, events, faults], step) => {
  const row = byId("log").appendChild(document.createElement("li"));
  const say = (text, className) =>
    row.append(Object.assign(document.createElement("p"), { textContent: text, className }));
  const [head, ...rest] = action ? [action.replace(" -> ", " →\u00a0"), ...events] : events;
  if (head || !faults.length) say(head ?? (step ? "The position changes" : "The start"), "");
  faults.forEach((fault) => say(fault, "fault"));
  rest.forEach((event) => say(event, "event"));
  row.value = step;
  row.classList.toggle("faulty", faults.length > 0);
  row.onclick = () => go(step);
  return row;
});

// A large screen enlarges the picture, by one scale for all steps so that nothing jumps.
const panels = () => [...document.querySelectorAll(".panel")];
function fit() {
  const main = byId("picture");
  main.innerHTML = picture(last);
  main.style.removeProperty("--zoom");
  const columns = [...main.querySelectorAll(".column")];
  const wide = columns.reduce((sum, column) => sum + column.scrollWidth + 28, 20);
  const high = Math.max(...columns.map((column) => column.scrollHeight)) + 100;
  const zoom = Math.min(main.clientWidth / wide, main.clientHeight / high, 1.5);
  main.style.setProperty("--zoom", Math.max(1, zoom));
  show(current);
}

// The part of a scrolling box that the status leaves in sight.
function opening(box) {
  const { left, right, bottom, top } = box.getBoundingClientRect();
  const covered = box.querySelector(".status")?.offsetHeight ?? 0;
  return { left, right, bottom, top: top + covered };
}

// Scrolls a box just far enough to show the marks, or else as many of the first as it can.
function reveal(box, marks, [near, far], scroll) {
  const edge = opening(box);
  let shift = 0;
  for (const mark of [...marks].reverse()) {
    const place = mark.getBoundingClientRect();
    const most = mark.matches(".panel") ? 0 : 30; // room for the coordinates
    const margin = Math.min(most, (edge[far] - edge[near] - (place[far] - place[near])) / 2);
    if (margin < 0) continue;
    shift = Math.max(shift, place[far] - edge[far] + margin);
    shift = Math.min(shift, place[near] - edge[near] - margin);
  }
  box[scroll] += shift;
}

// A board's letters and numbers stay at the edge of the window while any of its cells show.
function pinCoordinates() {
  const main = byId("picture");
  for (const rows of main.querySelectorAll('[data-axis="rows"]')) {
    const columns = rows.nextElementSibling;
    [rows, columns].forEach((axis) => axis.removeAttribute("transform"));
    const [down, across] = [rows, columns].map((axis) => axis.getBoundingClientRect());
    const scale = down.height / rows.getBBox().height;
    const x = (opening(rows.closest(".panel")).left - down.left - 1) / scale;
    const y = Math.min(opening(main).top - across.top - 1, down.height - across.height) / scale;
    if (x > 1) rows.setAttribute("transform", `translate(${x} 0)`);
    if (y > 1) columns.setAttribute("transform", `translate(0 ${y})`);
  }
}

function draw() {
  const main = byId("picture");
  const [top, lefts] = [main.scrollTop, panels().map((panel) => panel.scrollLeft)];
  main.innerHTML = picture(current);
  main.scrollTop = top;
  const wanted = main.querySelector("[data-marked]") ? "[data-marked]" : "[data-latest]";
  panels().forEach((panel, place) => {
    panel.scrollLeft = lefts[place] ?? 0;
    reveal(panel, [...panel.querySelectorAll(wanted)], ["left", "right"], "scrollLeft");
  });
  const marks = [...main.querySelectorAll(wanted)];
  const around = marks.slice(0, 1).map((mark) => mark.closest(".panel"));
  reveal(main, [...marks, ...around], ["top", "bottom"], "scrollTop");
  pinCoordinates();
}

// Browsers ignore an address that changes too often, so it waits for a pause.
let addressing = null;
function address() {
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", `#${current}`), 100);
}

function show(step) {
  rows[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, step));
  const row = rows[current];
  const log = byId("log");
  row.setAttribute("aria-current", "step");
  log.scrollTop = row.offsetTop - Math.max(0, (log.clientHeight - row.offsetHeight) / 2);
  draw();
  address();
  byId("slider").value = current;
  byId("place").value = `${current} of ${last}`;
  // A button that is really disabled would keep the focus, and swallow the keys.
  byId("first").ariaDisabled = byId("back").ariaDisabled = current === 0;
  byId("last").ariaDisabled = byId("next").ariaDisabled = current === last;
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function go(step) {
  pause();
  show(step);
}

function play() {
  if (timer !== null) return pause();
  if (current === last) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(current + 1);
    if (current === last || steps[current][3].length) pause();
  }, 700);
}

const keys = {
  Home: (byId("first").onclick = () => go(0)),
  ArrowLeft: (byId("back").onclick = () => go(current - 1)),
  ArrowRight: (byId("next").onclick = () => go(current + 1)),
  End: (byId("last").onclick = () => go(last)),
  " ": (byId("play").onclick = play),
};
byId("slider").oninput = (event) => go(Number(event.target.value));
onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!(event.repeat && event.key === " ")) keys[event.key]();
};
// Space never presses the button that has the focus. Enter does.
onkeyup = (event) => {
  if (event.key === " ") event.preventDefault();
};
const linked = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : start);
onhashchange = () => go(linked());
// A scroll does not bubble, so those of the panels are caught on the way down.
byId("picture").addEventListener("scroll", pinCoordinates, true);
onresize = fit;
current = Math.min(last, linked());
fit();
