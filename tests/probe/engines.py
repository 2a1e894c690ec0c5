"""Small engines that use nothing of the referee's, each with the faults that it is given."""

FLEET = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
SMALL = {"cruiser": 3, "submarine": 3, "destroyer": 2}
OTHER = {"red": "blue", "blue": "red"}
PLAIN = {"miss": "miss", "hit": "hit {}", "sunk": "sunk {}"}


class Battleship:
    refusals = (ValueError,)

    def __init__(self, *faults, fleet=SMALL, size=6, words=PLAIN):
        self.faults, self.fleet, self.size, self.words = faults, fleet, size, words
        self.ships = {"red": {}, "blue": {}}
        self.water = {"red": {}, "blue": {}}
        self.shots = {"red": set(), "blue": set()}
        self.turn, self.winner = "red", None

    def need(self, holds, unless=None):
        if not holds and unless not in self.faults:
            raise ValueError("not allowed")

    def cell(self, x, y):
        if "wraps" in self.faults and y < 0:
            y += self.size
        if "index-error" in self.faults and x >= self.size:
            raise IndexError("list index out of range")
        self.need(0 <= x < self.size + ("wide" in self.faults) and 0 <= y < self.size)
        return x, y

    def play(self, seat, action):
        self.need(not self.winner, "plays-on")
        if action["action"] == "place":
            return self.place(seat, action["ship"], action["xy"])
        return self.fire(seat, action["xy"])

    def place(self, seat, ship, xy):
        self.need(ship not in self.ships[seat], "twice" if not self.ready(seat) else None)
        self.need(len(xy) == self.fleet[ship], "any-length")
        cells = sorted(self.cell(x, y) for x, y in xy)
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in zip(xy, xy[1:], strict=False)}  # noqa: RUF007
        diagonal = "diagonal" in self.faults and steps == {(1, 1)}
        self.need(diagonal or steps in (set(), {(1, 0)}, {(0, 1)}))
        for cell in cells:
            self.need(cell not in self.water[seat], "overlap")
            if "ghosts" in self.faults:
                self.water[seat][cell] = ship
        self.water[seat] |= dict.fromkeys(cells, ship)
        self.ships[seat][ship] = set(cells)

    def ready(self, seat):
        return len(self.ships[seat]) == len(self.fleet)

    def fire(self, seat, xy):
        enemy, shots = OTHER[seat], self.shots[seat]
        self.need(self.ready(seat) and self.ready(enemy))
        self.need(len(xy) == 1, "salvo")
        cell = self.cell(*xy[0])
        if "marks-first" in self.faults and seat != self.turn:
            shots.add(cell)
        self.need(seat == self.turn, "any-turn")
        if "loses-turn" in self.faults and cell in shots:
            self.turn = enemy
        ship = self.water[enemy].get(cell)
        self.need(cell not in shots, "repeats-hits" if ship else None)
        self.need("corner" not in self.faults or cell != (0, 0))
        shots.add(cell)
        self.turn = enemy
        if not ship:
            return self.words["miss"]
        afloat = sum(not cells <= shots for cells in self.ships[enemy].values())
        if afloat <= ("early" in self.faults):
            self.winner = seat
        sunk = self.ships[enemy].get(ship, {None}) <= shots
        if sunk and "sinking-crash" in self.faults:
            raise KeyError(ship)
        return self.words["sunk" if sunk and "never-sunk" not in self.faults else "hit"].format(
            ship
        )

    def over(self):
        return self.winner is not None and "endless" not in self.faults


class WholeFleets(Battleship):
    whole_fleets = True

    def __init__(self, *faults, **terms):
        super().__init__(*faults, **terms)
        self.waiting = {"red": {}, "blue": {}}

    def place(self, seat, ship, xy):
        self.waiting[seat][ship] = xy
        if len(self.waiting[seat]) == len(self.fleet):
            for name, cells in self.waiting[seat].items():
                super().place(seat, name, cells)


class OwnFleet(Battleship):
    """It places blue's ships by itself, on other rows in each game."""

    def __init__(self, rng, *faults):
        super().__init__(*faults)
        rows = [0, 0, 1] if "overlap" in faults else rng.sample(range(self.size), len(SMALL))
        self.own = []
        for row, (ship, size) in zip(rows, SMALL.items(), strict=True):
            self.place("blue", ship, [[x, row] for x in range(size)])
            self.own.append(("blue", f"place {ship} A{row + 1} across"))

    def opening(self):
        return self.own


class Pig:
    """The dice game of tests/pig.py."""

    def __init__(self, *faults):
        self.faults, self.points, self.turn = faults, {"ann": 0, "bo": 0}, "ann"

    def play(self, seat, action):
        most = 4 if "four-dice" in self.faults else 3
        if self.over() or seat != self.turn or not 1 <= action["dice"] <= most:
            return False
        rolls = [int(outcome.split()[1]) for outcome in action["chance"]]
        self.points[seat] += sum(rolls[:2] if "drops-a-die" in self.faults else rolls)
        self.turn = "bo" if seat == "ann" else "ann"
        return None

    def over(self):
        return max(self.points.values()) >= 30
