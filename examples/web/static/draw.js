// Puts the server's data on the page. Text goes in as text, never as markup.
export const $ = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// A press that comes so soon after a change was aimed at what was there before.
const HASTE = 500;
export function changed(box) {
  box.changedAt = performance.now();
  for (const button of all("button", box)) button.animate({ opacity: [0.4, 1] }, HASTE);
}
export const justChanged = (element) =>
  !!element && (performance.now() - element.changedAt < HASTE || justChanged(element.parentElement));

// Redraws an element only if its data has changed, so that typing, scrolling and focus survive.
export function patch(element, data, children) {
  const key = JSON.stringify(data);
  if (element.drawn === key) return false;
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.drawn = key;
  element.replaceChildren(...children(data));
  if (focused) ($(focused.id) ?? element.querySelector("button"))?.focus({ preventScroll: true });
  return true;
}

// New buttons may push their neighbours aside, so the whole of their box counts as changed.
export function buttons(id, texts) {
  const button = (text) => make("button", { id: `${id}:${text}`, value: text }, text);
  if (patch($(id), texts, () => texts.map(button))) changed($(id).parentElement);
}

// A message is for reading. A front end that words its own would use `code` and `facts`.
export function messages(id, said) {
  const paragraph = ({ message, rule }) => make("p", {}, message, " ", make("small", {}, rule ?? ""));
  if (patch($(id), said, () => said.map(paragraph))) $("said").scrollTop = 0;
}

export function events(texts, reset) {
  if (reset) $("events").replaceChildren();
  for (const text of texts) $("events").prepend(make("li", {}, text));
}

// Each box that scrolls says in `data-more` on which sides it is cut off.
export function markCutOff() {
  for (const box of all(".scrolls")) {
    const hidden = {
      top: box.scrollTop,
      right: box.scrollWidth - box.clientWidth - box.scrollLeft,
      bottom: box.scrollHeight - box.clientHeight - box.scrollTop,
      left: box.scrollLeft,
    };
    box.dataset.more = Object.keys(hidden).filter((side) => hidden[side] > 8).join(" ");
  }
}
