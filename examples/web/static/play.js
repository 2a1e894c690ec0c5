// Offers whatever `choices` holds, and knows no game.
const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, chosen, onclick) =>
  make("button", { textContent, className: chosen ? "chosen" : "", onclick });
const squares = () => [...document.querySelectorAll("[data-cell]")];
const names = (action, cell) => action.split(/[\s,;-]+/).includes(cell);

let state, shown; // the server's last answer, as data and as text
let form, values; // the form being filled in, and a list of values for each of its fields
let clicked = []; // without a form, the cells that narrow down the listed actions

function choose(chosen, text = "") {
  [form, clicked] = [chosen, []];
  values = Object.fromEntries(form?.fields.map(({ name }) => [name, []]) ?? []);
  $("action").value = text;
  draw();
}

function set(field, list) {
  values[field.name] = list;
  const fill = (whole, name) => (name in values ? values[name].join(" ") : whole);
  $("action").value = form.template.replace(/"[^"]*"|{(\w+)}/g, fill);
}

function toggle(field, value) {
  const list = values[field.name];
  if (list.includes(value)) set(field, list.filter((other) => other !== value));
  else set(field, [...list, value].slice(-field.most));
  draw();
}

// The cells on the straight line between two, found from where they are drawn.
function between(...ends) {
  const at = (square) => [square.x.baseVal.value, square.y.baseVal.value];
  const [[x, y], [X, Y]] = ends.map((end) => at(squares().find((s) => s.dataset.cell === end)));
  const on = ([a, b]) => (a - x) * (Y - y) === (b - y) * (X - x) && (a - x) * (a - X) + (b - y) * (b - Y) <= 0;
  return squares().filter((square) => on(at(square))).map((square) => square.dataset.cell);
}

function click(cell) {
  const fields = form?.fields.filter((field) => field.options.includes(cell)) ?? [];
  const open = ({ name, most }) => values[name].includes(cell) || values[name].length < most;
  const field = fields.find(open) ?? fields.at(-1);
  if (field?.kind === "line" && values[field.name].length === 1) {
    const line = between(values[field.name][0], cell);
    if (line.length === field.most && line.length > 1) return set(field, line), draw();
  }
  if (field) return toggle(field, cell);
  const fitting = (cells) => state.actions.filter((a) => cells.every((c) => names(a, c)));
  const more = [...clicked, cell];
  clicked = clicked.includes(cell) ? clicked.filter((c) => c !== cell) : fitting(more).length ? more : [cell];
  if (clicked.length && fitting(clicked).length === 1) $("action").value = fitting(clicked)[0];
  draw();
}

function inputs(field) {
  const { name, kind, least, most, options } = field;
  if (kind === "number" || kind === "text") {
    const oninput = (event) => set(field, [event.target.value]);
    const placeholder = kind === "text" ? field.example : `${least} to ${most}`;
    return [make("input", { type: kind, min: least, max: most, placeholder, oninput, value: values[name][0] ?? "" })];
  }
  if (kind !== "words" && squares().length) return [`${values[name].length} chosen on the board`];
  return options.map((option) => button(option, values[name].includes(option), () => toggle(field, option)));
}

function draw() {
  const actions = state.actions.filter((action) => clicked.every((cell) => names(action, cell)));
  $("offers").replaceChildren(
    ...state.forms.map((each) => button(each.template.replace(/{\w+}/g, "…"), each === form, () => choose(each))),
    ...actions.map((action) => button(action, action === $("action").value, () => choose(undefined, action))),
  );
  const rows = (form?.fields ?? []).map((field) => {
    const row = make("p", { textContent: `${field.name}: ` });
    row.append(...inputs(field));
    return row;
  });
  $("fields").replaceChildren(make("p", { textContent: form?.prompt ?? "" }), ...rows);
  const chosen = [...clicked, ...$("action").value.split(/[\s,;-]+/)];
  for (const square of squares()) square.classList.toggle("chosen", chosen.includes(square.dataset.cell));
}

async function refresh() {
  const response = await fetch("state", { cache: "no-store" }).catch(() => null);
  if (!response?.ok) return ($("heading").textContent = "The server does not answer"), (shown = null);
  const text = await response.text();
  if (text === shown) return;
  const before = state;
  [shown, state] = [text, JSON.parse(text)];
  const now = state.over ? "the game is over" : state.yours ? "your turn" : "waiting";
  document.title = $("heading").textContent = `${state.seat}: ${now}`;
  $("picture").innerHTML = state.picture; // referee escapes every name in it
  $("events").replaceChildren(...state.events.map((textContent) => make("li", { textContent })).reverse());
  // What another seat does must not wipe out a form that is half filled in.
  if (JSON.stringify(before?.forms) !== JSON.stringify(state.forms)) return choose(state.forms[0]);
  state.forms = before.forms;
  draw();
}

// Requests take turns, so that a slow answer never replaces a newer one.
let queue = Promise.resolve();
const later = (job) => (queue = queue.then(job).catch(console.error));
const poll = () => later(refresh).then(() => setTimeout(poll, 300));
poll();

$("picture").onclick = (event) => event.target.dataset.cell && click(event.target.dataset.cell);
$("send").onsubmit = (event) => {
  event.preventDefault();
  const body = $("action").value;
  $("play").disabled = true;
  later(async () => {
    const response = await fetch("play", { method: "POST", body });
    $("refusal").textContent = response.status < 500 ? await response.text() : "The rules crashed.";
    if (response.ok) await refresh(), choose(state.forms[0]);
  }).then(() => ($("play").disabled = false));
};
