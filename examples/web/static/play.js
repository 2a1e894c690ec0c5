// Keeps one selection, has the server judge it after every change, and plays what it spells.
import * as boards from "./boards.js";
import { $, all, buttons, changed, events, justChanged, markCutOff, messages } from "./draw.js";
import * as fields from "./fields.js";
import { ask, queue } from "./server.js";

let state = { offers: [], cursor: "" }; // the server's last word on the match
let offer = ""; // the label of the chosen offer
let answer = {}; // the server's last word on the selection: its `cells`, its `action`, and more
let typed = false; // whether the action in the box is the player's own text
let unanswered; // an action and its token, if it may or may not have been played
let playing = false;

// The state then differs from any that the server has, so the next refresh draws all again.
const later = queue((error) => {
  console.warn(error);
  state = { ...state, heading: "The server does not answer" };
  $("heading").textContent = state.heading;
});

// What the server says

async function refresh() {
  const { events: news, reset, ...now } = await ask(`state?cursor=${state.cursor}`);
  const before = state;
  events(news, reset);
  if (JSON.stringify(now) === JSON.stringify(before)) return;
  state = now;
  document.title = $("heading").textContent = state.heading;
  $("status").textContent = state.status;
  $("wind").textContent = state.wind.join("; ");
  messages("warnings", state.warnings);
  boards.draw(state.columns);
  buttons("endings", state.endings);
  buttons("rematch", state.over ? ["rematch"] : []);
  buttons("actions", state.actions);
  buttons("offers", state.offers.map((each) => each.label));
  const isOffered = state.offers.some((each) => each.label === offer);
  if (!isOffered && selection()) setAside();
  const isNew = state.token !== before.token;
  if (isNew) buttons("meant", []);
  // Play waits too, if what it would play was chosen for a moment that has passed.
  if (isNew) changed($("send"));
  choose(isOffered ? offer : state.offers[0]?.label);
  await judge();
  if (isNew) boards.showLegalCells();
}

function choose(label = "") {
  const chosen = state.offers.find((each) => each.label === label);
  offer = label;
  for (const button of all("#offers button")) button.ariaPressed = button.value === offer;
  $("prompt").textContent = chosen?.prompt ?? "";
  fields.draw(chosen);
}

async function judge(click = {}) {
  try {
    show(await ask("judge", { offer, cells: answer.cells ?? [], values: fields.values(), ...click }));
  } catch (error) {
    show({ ...answer, action: "" }); // it may no longer be what the player has chosen
    throw error;
  }
}

function show(judged) {
  answer = judged;
  choose(answer.offer ?? offer);
  // Play plays only what was chosen. What a form spells before it is touched gets a button.
  const byDefault = answer.action && !selection() && !answer.violations.length;
  buttons("finishes", byDefault ? [answer.action] : answer.finishes ?? []);
  if (!typed) $("action").value = (selection() && answer.action) || "";
  $("count").textContent = answer.count ?? "";
  boards.mark("lit", (owner) => (answer.owners?.includes(owner) ? answer.lit : []));
  boards.mark("legal", (owner) => answer.legal?.[owner]);
  rule(typed || (answer.action && !selection()) ? {} : answer);
  labelPlay();
  markCutOff();
}

function rule({ violations = [], warnings = [] }) {
  const cells = violations.flatMap(({ facts }) => facts?.cells ?? []);
  messages("refusal", violations);
  messages("advice", warnings);
  boards.mark("fault", (owner) => (!owner || answer.owners?.includes(owner) ? cells : []));
}

const notify = (text) => void ($("notice").textContent = text);
const isRetry = () => $("action").value === unanswered?.action;
const labelPlay = () => void ($("play").textContent = isRetry() ? "Try again" : "Play");

// What the player has chosen. None of it is dropped without a question.

const text = () => (typed ? $("action").value.trim() : "");

function selection() {
  if (!answer.cells?.length && !fields.touched()) return "";
  return answer.action || offer.replace("…", () => answer.cells?.join(" ") || "…");
}

function mayDrop(...chosen) {
  const quoted = chosen.filter(Boolean).map((each) => `“${each}”`);
  return !quoted.length || confirm(`You have chosen ${quoted.join(" and ")}, but not played it. Drop it?`);
}

function dropSelection() {
  fields.clear();
  show({ legal: answer.legal, owners: answer.owners });
}

function setText(words) {
  typed = words !== "";
  if (!typed) unanswered = undefined;
  $("action").value = words;
  buttons("meant", []);
  labelPlay();
}

// The game has moved on from a selection, which stays to be read.
function setAside() {
  notify(`“${selection()}” was not played: the game has moved on.`);
  dropSelection();
}

// A click or a field takes the box back from typed text.
function mayTakeBox() {
  if (!mayDrop(text())) return false;
  if (typed) setText("");
  notify("");
  return true;
}

// Playing

// `pick` gives the action once every click so far has been judged, or nothing if there is none.
function play(pick) {
  if (playing) return;
  playing = true;
  const { token } = state;
  later(async () => {
    const action = pick();
    // A retry bears the token of the first try, so the referee cannot play it twice.
    if (action) await send(unanswered?.action === action ? unanswered : { action, token });
  }).then(() => (playing = false));
}

async function send(move) {
  const ruling = await ask("play", move).catch(() => null);
  const facts = ruling?.violations[0]?.facts ?? {};
  for (const id of ["bar", "detail", "send"]) changed($(id));
  unanswered = ruling ? undefined : move;
  if (!ruling) {
    setText(move.action);
    dropSelection();
    return notify(`The server did not confirm “${move.action}”. It is safe to try again.`);
  }
  notify(facts.played ? `That was played: “${move.action}”.` : "");
  if (facts.played || !ruling.violations.length) {
    setText("");
    dropSelection();
    state = { ...state, token: null };
  }
  await refresh();
  rule(facts.played ? {} : ruling);
  buttons("meant", facts.meant ?? []);
  if (facts.meant?.length) $("detail").scrollTop = 0;
  labelPlay();
}

function fromTheBox() {
  const action = $("action").value.trim();
  if (action) return (!typed || action === selection() || mayDrop(selection())) && action;
  const message = answer.missing ? `still to choose: ${answer.missing}` : "there is no action to play yet";
  if (!answer.violations?.length) rule({ violations: [{ message }] });
}

function click(cell) {
  boards.moveCursor(cell);
  later(() => mayTakeBox() && judge({ click: cell.dataset.cell, owner: boards.ownerOf(cell) }));
}

// One press is one action: not the second half of a double click, nor a key that is held down.

const isHasty = (event) => event.detail > 1 || justChanged(event.target);

function onButton(id, act) {
  $(id).onclick = (event) => void (event.target.matches("button") && !isHasty(event) && act(event.target.value));
}

const others = (action) => [text(), selection()].filter((each) => each !== action);
onButton("actions", (action) => play(() => mayDrop(...others(action)) && action));
onButton("finishes", (action) => play(() => mayDrop(text()) && action));
onButton("meant", (action) => play(() => mayDrop(selection()) && action));
onButton("endings", (action) => play(() => confirm(`Really play “${action}”? It cannot be taken back.`) && action));
onButton("rematch", () => later(async () => location.assign(`../${(await ask("rematch", {})).link}/`)));
onButton("offers", (label) => later(async () => {
  if (label === offer || !mayDrop(selection()) || !mayTakeBox()) return;
  dropSelection();
  choose(label);
  await judge();
  boards.showLegalCells(answer.owners);
}));

// Enter in any field clicks this button too.
$("play").onclick = (event) => {
  event.preventDefault();
  if (!isHasty(event)) play(fromTheBox);
};
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);

$("fields").oninput = () => later(() => {
  mayTakeBox();
  return judge();
});
$("action").oninput = () => {
  // To edit the action that a selection spells is to turn the selection into text.
  const isEdit = !typed && selection() && answer.action;
  setText($("action").value);
  notify("");
  later(() => {
    if (isEdit) dropSelection();
    return isEdit ? judge() : rule({});
  });
};
$("scene").onclick = ({ target }) => void (target.dataset.cell && !justChanged($("window")) && click(target));
$("scene").onkeydown = (event) => {
  const cell = event.target, next = cell.dataset.cell && boards.neighbour(cell, event.key);
  if (!next && !(cell.dataset.cell && [" ", "Enter"].includes(event.key))) return;
  event.preventDefault();
  if (next) {
    boards.moveCursor(next);
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (event.repeat) return;
  else if (event.key === "Enter" && cell.classList.contains("lit")) $("play").click();
  else click(cell);
};

// A scroll does not bubble, so it is caught on the way down.
for (const type of ["scroll", "resize"]) {
  addEventListener(type, boards.pinCoordinates, true);
  addEventListener(type, markCutOff, true);
}

const poll = () => later(refresh).then(() => setTimeout(poll, 400));
poll();
