// Keeps one selection, has the server judge it after every change, and plays what it spells.
import { $, buttons, input, make, mark, messages, moveCursor, neighbour, patch, scene, squares } from "./draw.js";

let state = { offers: [] }; // the server's last word on the match
let offer = ""; // the label of the chosen offer
let answer = {}; // the server's last word on the selection: its `cells`, its `action`, and more
let typed = false; // whether the action in the box is the player's own text
let unanswered; // an action and its token, if it may or may not have been played
let playing = false;

async function ask(path, data) {
  const post = data && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) };
  const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(60_000), ...post });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

// Requests take turns, so that a slow answer never replaces a newer one.
let queue = Promise.resolve(), jobs = 0;
function later(job) {
  document.body.dataset.jobs = ++jobs;
  return (queue = queue.then(job).catch(offline).finally(() => (document.body.dataset.jobs = --jobs)));
}

// The state now differs from any that the server has, so the next refresh judges all again.
function offline(error) {
  console.warn(error);
  state = { ...state, offline: true };
  $("heading").textContent = "The server does not answer";
}

async function refresh() {
  const before = state;
  state = await ask("state");
  if (JSON.stringify(state) === JSON.stringify(before)) return;
  // The cells were picked for a moment that has passed. What has been typed is kept.
  if (state.token !== before.token) show({});
  const now = state.over ? "the game is over" : state.yours ? "your turn" : "waiting";
  document.title = $("heading").textContent = `${state.seat}: ${now}`;
  $("status").textContent = state.status;
  messages("warnings", state.warnings);
  scene(state.columns);
  buttons("actions", state.actions);
  buttons("endings", state.endings);
  patch($("events"), state.events, (events) => events.map((text) => make("li", {}, text)).reverse());
  await choose(offer);
}

function choose(label) {
  const chosen = state.offers.find((each) => each.label === label) ?? state.offers[0];
  if (offer !== chosen?.label) answer = {};
  offer = chosen?.label ?? "";
  buttons("offers", state.offers.map((each) => each.label), offer);
  $("prompt").textContent = chosen?.prompt ?? "";
  patch($("fields"), [offer, chosen?.fields], () => chosen?.fields.map(input) ?? []);
  return judge();
}

async function judge(click = "") {
  const filled = new FormData($("send"));
  const values = Object.fromEntries([...filled.keys()].map((name) => [name, filled.getAll(name)]));
  try {
    show(await ask("judge", { offer, cells: answer.cells ?? [], values, click }));
  } catch (error) {
    show({ ...answer, action: "" }); // it may no longer be what the player has chosen
    throw error;
  }
}

function show(judged) {
  answer = judged;
  if (!typed) $("action").value = answer.action ?? "";
  mark("lit", answer.lit);
  mark("legal", answer.legal);
  buttons("finishes", answer.finishes ?? []);
  refuse(typed ? [] : answer.violations ?? []);
  messages("advice", typed ? [] : answer.warnings ?? []);
}

function refuse(violations) {
  messages("refusal", violations);
  mark("fault", violations.flatMap(({ facts }) => facts?.cells ?? []));
}

// Without `text`, it plays what the box holds once every click so far has been judged.
function play(text) {
  if (playing) return;
  playing = true;
  const seen = state.token;
  later(async () => {
    const action = text ?? $("action").value.trim();
    if (!action) {
      const message = answer.missing ? `still to choose: ${answer.missing}` : "there is no action to play yet";
      return answer.violations?.length || refuse([{ message }]);
    }
    // A retry bears the token of the first try, so the referee cannot play it twice.
    const again = unanswered?.action === action;
    if (!again) unanswered = { action, token: seen };
    const ruling = await ask("play", unanswered).catch(() => null);
    if (!ruling) {
      const retry = make("button", { value: action }, "Try again");
      return $("failure").replaceChildren(`The server did not confirm “${action}”. It is safe to retry. `, retry);
    }
    unanswered = undefined;
    $("failure").replaceChildren();
    if (!ruling.violations.length || (again && ruling.violations[0].code === "stale")) {
      typed = false;
      $("send").reset();
      show({});
      state = { ...state, token: null };
    }
    await refresh();
    refuse(ruling.violations);
    messages("advice", ruling.warnings);
  }).then(() => (playing = false));
}

function click(square) {
  moveCursor(square);
  if (!squares().includes(square)) return later(() => refuse([{ message: "click the board with the orange frame" }]));
  typed = false;
  later(() => judge(square.dataset.cell));
}

// The second half of a double click would land on whichever button has taken the first one's place.
function onButton(id, act) {
  $(id).onclick = ({ target, detail }) => void (target.matches("button") && detail < 2 && act(target.value));
}

for (const id of ["actions", "finishes", "failure"]) onButton(id, play);
onButton("endings", (action) => confirm(`Really play “${action}”? It cannot be taken back.`) && play(action));
onButton("offers", (label) => {
  typed = false;
  later(() => choose(label));
});
$("fields").oninput = () => {
  typed = false;
  later(() => judge());
};
$("action").oninput = () => {
  typed = true;
  later(() => {
    const hadCells = answer.cells?.length;
    show({ legal: answer.legal });
    return hadCells && judge();
  });
};
$("send").onsubmit = (event) => {
  event.preventDefault();
  play();
};
$("scene").onclick = ({ target }) => void (target.dataset.cell && click(target));
$("scene").onkeydown = (event) => {
  const square = event.target;
  if (!square.dataset.cell) return;
  const next = neighbour(square, event.key);
  if (next) moveCursor(next);
  else if (event.key === " ") click(square);
  else if (event.key === "Enter" && square.classList.contains("lit")) play();
  else if (event.key === "Enter") click(square);
  else return;
  event.preventDefault();
};

const poll = () => later(refresh).then(() => setTimeout(poll, 400));
poll();
