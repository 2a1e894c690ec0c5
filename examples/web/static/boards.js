// The scene: its panels, the marks on their cells, and the window through which they are seen.
import { $, all, changed, make, patch } from "./draw.js";

const MARGIN = 30; // room for the coordinates

export const ownerOf = (cell) => cell.closest("[data-owner]").dataset.owner;

export function draw(columns) {
  // A scene that shrank would pull a scrolled window back, and the board with it.
  $("scene").style.minHeight = `${$("window").scrollTop + $("window").clientHeight}px`;
  patch($("scene"), columns.map((panels) => panels.length), (sizes) => sizes.map((length) =>
    make("div", { class: "column" }, ...Array.from({ length }, () => make("div", { class: "panel" })))));
  all(".panel").forEach((panel, n) => patch(panel, columns.flat()[n], (svg) => {
    const drawing = make("div", {});
    drawing.innerHTML = svg; // referee escapes every name in it
    const cursor = panel.querySelector("[tabindex='0']")?.dataset.cell;
    const cells = all("[data-cell]", drawing);
    for (const cell of cells) {
      cell.id = `cell:${n}:${cell.dataset.cell}`;
      cell.setAttribute("role", "button");
      cell.setAttribute("tabindex", -1);
    }
    // Tab stops once on a board, and the arrow keys move within it.
    (cells.find((cell) => cell.dataset.cell === cursor) ?? cells[0])?.setAttribute("tabindex", 0);
    return drawing.childNodes;
  }));
  pinCoordinates();
}

// `namesOn(owner)` gives the cells that are to have the class on that owner's board.
export function mark(kind, namesOn) {
  for (const board of all("[data-owner]")) {
    const names = new Set(namesOn(board.dataset.owner));
    for (const cell of all("[data-cell]", board)) {
      const on = cell.classList.toggle(kind, names.has(cell.dataset.cell));
      if (kind === "lit") cell.ariaPressed = on;
    }
  }
}

// While any legal cell of these owners' boards is in sight, the window stays where it is.
export function showLegalCells(owners) {
  const frame = $("window").getBoundingClientRect();
  const cells = all(".legal").filter((cell) => !owners || owners.includes(ownerOf(cell)));
  let places = cells.map((cell) => cell.getBoundingClientRect());
  if (!places.length) return;
  // Along one axis: far enough to show them all, or else the first. The next axis has those to show.
  const shift = (near, far) => {
    const inSight = (place, by) => place[near] - by >= frame[near] + MARGIN / 2 && place[far] - by <= frame[far];
    const start = Math.min(...places.map((place) => place[near])) - frame[near] - MARGIN;
    const end = Math.max(...places.map((place) => place[far])) - frame[far] + MARGIN;
    const by = places.some((place) => inSight(place, 0)) ? 0 : Math.min(start, Math.max(0, end));
    places = places.filter((place) => inSight(place, by));
    return by;
  };
  const [down, across] = [shift("top", "bottom"), shift("left", "right")];
  if (!down && !across) return;
  $("window").scrollBy(across, down);
  changed($("window"));
  pinCoordinates();
}

// A board's letters and numbers stay at the edge of the window while any of its cells show.
export function pinCoordinates() {
  const frame = $("window").getBoundingClientRect();
  for (const rows of all('[data-axis="rows"]')) {
    const columns = rows.nextElementSibling;
    for (const axis of [rows, columns]) axis.removeAttribute("transform");
    const [down, across] = [rows, columns].map((axis) => axis.getBoundingClientRect());
    const x = Math.min(frame.left - down.left, across.width - down.width);
    const y = Math.min(frame.top - across.top, down.height - across.height);
    if (x > 1) rows.setAttribute("transform", `translate(${x} 0)`);
    if (y > 1) columns.setAttribute("transform", `translate(0 ${y})`);
  }
}

// Squares and hexes alike come row by row.
export function neighbour(cell, key) {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  if (!step) return null;
  const cells = [...cell.parentNode.children], place = cells.indexOf(cell);
  const width = all('[data-axis="columns"] text', cell.closest("[data-owner]")).length;
  const column = (place % width) + step[0];
  return (column >= 0 && column < width && cells[place + step[0] + step[1] * width]) || cell;
}

export function moveCursor(cell) {
  cell.parentNode.querySelector("[tabindex='0']").setAttribute("tabindex", -1);
  cell.setAttribute("tabindex", 0);
  cell.focus({ preventScroll: true });
}
