"""An adapter for OpenSpiel's `battleship`: `referee probe battleship tests/probe/openspiel.py`."""

from tests.sea_battle.openspiel import RESULTS, SEATS, SHIPS, load

GAME = load()


class Engine:
    def __init__(self):
        self.state = GAME.new_initial_state()

    def play(self, seat, action):
        state, cells, player = self.state, action["xy"], SEATS.index(seat)
        (x, y), ply = cells[0], len(state.history())
        if not (0 <= x < 10 and 0 <= y < 10):
            return NotImplemented
        number = y * 10 + x
        if action["action"] == "place":
            # Its seats place in turns, and in the fleet's order.
            ship, size = SHIPS[min(ply // 2, 4)]
            shapes = [[x + n, y] for n in range(size)], [[x, y + n] for n in range(size)]
            if (player, action["ship"]) != (ply % 2, ship) or cells not in shapes:
                return NotImplemented
            number += 100 * (1 + shapes.index(cells))
        elif len(cells) != 1:
            return NotImplemented
        if number not in state.legal_actions(player):
            return False
        state.apply_action(number)
        if number >= 100:
            return None
        return RESULTS[state.information_state_string(player).rpartition(":")[2][0]]

    def over(self):
        return self.state.is_terminal()
