"""A Battleship program such as anyone might have written. It has one bug, for the probe to find."""

SIZES = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}


class BadMove(Exception):
    pass


class Game:
    def __init__(self):
        self.boards = [[[None] * 10 for _ in range(10)] for _ in range(2)]
        self.fired = [[[False] * 10 for _ in range(10)] for _ in range(2)]
        self.health = [{}, {}]
        self.turn, self.winner = 0, None

    def place(self, player, ship, row, column, down):
        cells = [(row + n, column) if down else (row, column + n) for n in range(SIZES[ship])]
        board = self.boards[player]
        if ship in self.health[player]:
            raise BadMove("that ship is placed")
        if not all(0 <= r < 10 and 0 <= c < 10 and board[r][c] is None for r, c in cells):
            raise BadMove("there is no room")
        for r, c in cells:
            board[r][c] = ship
        self.health[player][ship] = len(cells)

    def shoot(self, player, row, column):
        placed = all(len(ships) == len(SIZES) for ships in self.health)
        if not placed or player != self.turn or self.winner is not None:
            raise BadMove("not now")
        if row > 9 or column > 9 or self.fired[player][row][column]:
            raise BadMove("not there")
        self.fired[player][row][column] = True
        self.turn = enemy = 1 - player
        if (ship := self.boards[enemy][row][column]) is None:
            return "miss"
        self.health[enemy][ship] -= 1
        if not any(self.health[enemy].values()):
            self.winner = player
        return "Hit!" if self.health[enemy][ship] else f"You sank my {ship}"
