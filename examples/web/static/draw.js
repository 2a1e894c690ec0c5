// Puts the server's data on the page. Text goes in as text, never as markup.
export const $ = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Redraws an element only if its data has changed, so that typing, scrolling and focus survive.
export function patch(element, data, children) {
  const key = JSON.stringify(data);
  if (element.drawn === key) return;
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.drawn = key;
  element.replaceChildren(...children(data));
  if (focused) ($(focused.id) ?? element.querySelector("button"))?.focus({ preventScroll: true });
}

export function buttons(id, texts, pressed) {
  patch($(id), [texts, pressed], () => texts.map((text) => {
    const choice = pressed === undefined ? {} : { "aria-pressed": text === pressed };
    return make("button", { id: `${id}:${text}`, value: text, ...choice }, text);
  }));
}

// A message is for reading. A front end that words its own would use `code` and `facts`.
export function messages(id, said) {
  patch($(id), said, () =>
    said.map(({ message, rule }) => make("p", {}, message, " ", make("small", {}, rule ?? ""))));
}

export function input({ name, kind, options, least, most, example, default: usual }) {
  const named = { name, form: "send", id: `field:${name}` };
  const title = name.replaceAll("_", " ");
  const words = (option) => option.replace(/^"(.*)"$/, "$1");
  if (kind === "text" || kind === "number") {
    const range = kind === "number" ? { min: least, max: most } : {};
    const placeholder = kind === "number" ? `${least} to ${most}` : example;
    return make("label", {}, title,
      make("input", { ...named, ...range, type: kind, placeholder, value: usual ?? "", autocomplete: "off" }));
  }
  if (most > 1) {
    const box = (value) => make("input", { ...named, id: `field:${name}:${value}`, type: "checkbox", value });
    return make("fieldset", {}, make("legend", {}, `${title}: ${least} to ${most}`),
      ...options.map((option) => make("label", {}, box(option), words(option))));
  }
  const listed = least ? options : ["", ...options];
  return make("label", {}, title, make("select", named,
    ...listed.map((value) => new Option(words(value), value, false, value === usual))));
}

export function scene(columns) {
  patch($("scene"), columns.map((panels) => panels.length), (sizes) => sizes.map((length) =>
    make("div", { class: "column" }, ...Array.from({ length }, () => make("div", { class: "panel" })))));
  all(".panel").forEach((panel, n) => patch(panel, columns.flat()[n], (svg) => {
    const drawing = make("div", {});
    drawing.innerHTML = svg; // referee escapes every name in it
    const cursor = panel.querySelector("[tabindex='0']")?.dataset.cell;
    const squares = all("[data-cell]", drawing);
    for (const square of squares) {
      square.id = `cell:${n}:${square.dataset.cell}`;
      square.setAttribute("role", "button");
      square.setAttribute("tabindex", -1);
    }
    // Tab stops once on a board, and the arrow keys move within it.
    (squares.find((square) => square.dataset.cell === cursor) ?? squares[0])?.setAttribute("tabindex", 0);
    return drawing.childNodes;
  }));
  if (!document.querySelector("[data-active]")) return;
  for (const column of all(".column")) column.classList.toggle("aimed", !!column.querySelector("[data-active]"));
}

// The squares that an action's cells are on: those of the active boards, or else of any.
export function squares() {
  const active = all("[data-active] [data-cell]");
  return active.length ? active : all("[data-cell]");
}

export function mark(kind, cells) {
  const [names, meant] = [new Set(cells), new Set(squares())];
  for (const square of all("[data-cell]")) {
    const on = meant.has(square) && names.has(square.dataset.cell);
    square.classList.toggle(kind, on);
    if (kind === "lit") square.ariaPressed = on;
  }
}

export function neighbour(square, key) {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  if (!step) return null;
  const [x, y, size] = ["x", "y", "width"].map((name) => Number(square.getAttribute(name)));
  return square.parentNode.querySelector(`[x="${x + step[0] * size}"][y="${y + step[1] * size}"]`) ?? square;
}

export function moveCursor(square) {
  square.parentNode.querySelector("[tabindex='0']").setAttribute("tabindex", -1);
  square.setAttribute("tabindex", 0);
  square.focus();
}
