// A Battleship engine and its adapter: referee probe battleship -- node examples/engines/adapter.mjs
import { createInterface } from "node:readline";

const SIZES = { carrier: 5, battleship: 4, cruiser: 3, submarine: 3, destroyer: 2 };
const OTHER = { red: "blue", blue: "red" };
const onBoard = ([x, y]) => x >= 0 && x < 10 && y >= 0 && y < 10;

class Engine {
  fleets = { red: new Map(), blue: new Map() };
  shots = { red: new Set(), blue: new Set() };
  turn = "red";

  play(seat, { action, ship, xy }) {
    if (this.over() || !xy.every(onBoard)) return false;
    return action === "place" ? this.place(seat, ship, xy) : this.fire(seat, xy);
  }

  place(seat, ship, xy) {
    const [x, y] = xy[0];
    const runs = (dx, dy) => xy.every(([a, b], n) => a === x + n * dx && b === y + n * dy);
    if (this.fleets[seat].has(ship) || xy.length !== SIZES[ship]) return false;
    if (!(runs(1, 0) || runs(0, 1)) || xy.some((cell) => this.shipAt(seat, cell))) return false;
    this.fleets[seat].set(ship, xy.map(String));
    return null;
  }

  fire(seat, xy) {
    const shots = this.shots[seat];
    if (!this.ready() || seat !== this.turn) return false;
    if (xy.length !== 1 || shots.has(String(xy[0]))) return false;
    shots.add(String(xy[0]));
    this.turn = OTHER[seat];
    const [ship, cells] = this.shipAt(OTHER[seat], xy[0]) ?? [];
    if (!ship) return "miss";
    return `${cells.every((cell) => shots.has(cell)) ? "sunk" : "hit"} ${ship}`;
  }

  shipAt(seat, cell) {
    return [...this.fleets[seat]].find(([, cells]) => cells.includes(String(cell)));
  }

  ready() {
    return this.fleets.red.size === 5 && this.fleets.blue.size === 5;
  }

  over() {
    const lost = (seat) =>
      [...this.fleets[seat].values()].flat().every((cell) => this.shots[OTHER[seat]].has(cell));
    return this.ready() && (lost("red") || lost("blue"));
  }
}

// The adapter: one line in, one line out.
let engine;
const calls = {
  new: () => void (engine = new Engine()),
  play: ({ seat, action }) => engine.play(seat, action),
  over: () => engine.over(),
};
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const call = calls[request.call];
  let reply;
  try {
    reply = call ? { result: call(request) ?? null } : { not_implemented: true };
  } catch (error) {
    reply = { crash: String(error) };
  }
  console.log(JSON.stringify({ id: request.id, ...reply }));
}
