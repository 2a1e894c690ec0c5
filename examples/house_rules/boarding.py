"""A warship may board an enemy beside it. Cards decide which of the two loses a mast."""

from attrs import frozen

import referee
from referee.cards import is_red
from referee.rules import Action
from referee.scene import Caption
from referee_broadside import SAILING, damage_ship, draw_card, end_turn

rule = referee.HouseRule("boarding", "Ships side by side may board, by cards.", games="broadside")


@frozen
class Board(Action):
    """End your turn by boarding. Each draws a card a mast, and the boarder needs more red ones."""

    words = "board {ship} {enemy}"
    ship: str
    enemy: str


def boardings(view):
    ships = view.public.ships.values()
    own = [ship for ship in ships if ship.seat in view.turn.waiting and not ship.is_merchant]
    return [Board(ship.name, foe.name) for ship in own for foe in view.public.alongside(ship)]


@rule.check("alongside", "A warship boards an enemy on a neighbouring star.", on=Board)
def alongside(view, board):
    return None if board in boardings(view) else f"you have no {board.ship} beside {board.enemy}"


@rule.action(Board, during=SAILING, choices=boardings)
def fight_on_deck(step, board):
    ships = [step.public.ships[board.ship], step.public.ships[board.enemy]]
    reds = [sum(is_red(draw_card(step, f"for {s}")) for _ in range(s.masts)) for s in ships]
    damage_ship(step, board.enemy if reds[0] > reds[1] else board.ship, 1)
    end_turn(step)


@rule.draws()
def show_boardings(view):
    yield Caption("boarding", tuple(map(str, boardings(view))) or ("nobody alongside",))


@referee.hookimpl
def referee_house_rules():
    return [rule]
