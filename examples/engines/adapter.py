"""Lets the probe play my_game.py: `referee probe battleship examples/engines/adapter.py`."""

from my_game import SIZES, BadMove, Game


class Engine:
    refusals = (BadMove,)

    def __init__(self):
        self.game = Game()

    def play(self, seat, action):
        player, cells = ["red", "blue"].index(seat), action["xy"]
        x, y = cells[0]
        if action["action"] == "fire":
            return self.game.shoot(player, y, x) if len(cells) == 1 else NotImplemented
        # The game takes one end and a direction, so it cannot be told of any other shape.
        steps = range(SIZES[action["ship"]])
        across, down = [[x + n, y] for n in steps], [[x, y + n] for n in steps]
        if cells not in (across, down):
            return NotImplemented
        return self.game.place(player, action["ship"], y, x, cells == down)

    def over(self):
        return self.game.winner is not None
