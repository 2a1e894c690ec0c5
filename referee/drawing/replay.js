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
  rest.forEach((event) => say(event, "event"));
  faults.forEach((fault) => say(fault, "fault"));
  row.value = step;
  row.classList.toggle("faulty", faults.length > 0);
  row.onclick = () => go(step);
  return row;
});

// One scale suits the largest picture, so that nothing jumps from step to step.
const sizes = parts.map((part) => /^<svg .*? width="(\d+)" height="(\d+)"/.exec(part)).filter(Boolean);
const [wide, high] = [1, 2].map((n) => sizes.reduce((most, size) => Math.max(most, size[n]), 0));
function fit() {
  const narrow = innerWidth <= 820;
  const across = (innerWidth - (narrow ? 16 : 398)) / wide;
  const scale = Math.max(0.4, Math.min(across, 1.5, Math.max(0.75, (innerHeight - 32) / high)));
  const svg = byId("picture").firstChild;
  svg.style.width = `${svg.viewBox.baseVal.width * scale}px`;
  byId("picture").style.width = narrow ? "" : `${wide * scale}px`;
}

function show(step) {
  rows[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, step));
  const row = rows[current];
  const log = byId("log");
  row.setAttribute("aria-current", "step");
  log.scrollTop = row.offsetTop - Math.max(0, (log.clientHeight - row.offsetHeight) / 2);
  byId("picture").innerHTML = picture(current);
  fit();
  byId("slider").value = current;
  byId("place").value = `${current} of ${last}`;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("next").disabled = current === last;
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
  const pressesButton = event.key === " " && event.target.closest("button");
  if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
onhashchange = () => go(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : start);
onresize = fit;
onhashchange();
