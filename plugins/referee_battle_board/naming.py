"""Which ships an action means."""

from attrs import frozen

from referee.fleet import copies_meant
from referee.text import fold
from referee_battle_board.actions import Advance, Assign, Dismiss, Initiate, Refit, Target
from referee_battle_board.chart import Box
from referee_battle_board.notation import OfOneShip, OfShips
from referee_battle_board.ships import AT_SEA, Ship
from referee_battle_board.state import Force, View, at_hand, enemy_of, own


def force_named(view: View, action: OfShips | OfOneShip) -> Force:
    return enemy_of(view) if isinstance(action, Target) else own(view)


def ships_named(view: View, action: OfShips) -> list[Ship]:
    """The ships of a list. A name without its number is every copy that the action can concern."""
    if isinstance(action, Dismiss | Refit):
        return own(view).all_named(action.ships, (*AT_SEA, "repair pool"))
    if isinstance(action, Advance):
        return own(view).all_named(action.ships, ("screen",))
    return own(view).all_named(action.ships, {ship.place for ship in at_hand(view, view.seat)})


def meant(view: View, action: OfOneShip) -> list[Ship]:
    """The ships that one name can mean. Copies that the action cannot concern are left out."""
    ships = force_named(view, action).named(action.ship)
    if isinstance(action, Initiate):
        return copies_meant(ships, lambda ship: ship.place in AT_SEA and not ship.face_down)
    return copies_meant(ships, lambda ship: ship.place == view.public.volleys[0].zone)


@frozen(eq=False)
class _AssignByAnyName(Assign):
    """Equal to an `assign` of its result under any of the folded `names`."""

    names: tuple[str, ...]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Assign):
            return NotImplemented
        return other.result == self.result and fold(other.ship) in self.names


def only_assignment(force: Force, ship: Ship, result: Box) -> Assign:
    """The forced move for a zone's last ship. If it is a copy, its number may be left out."""
    stem = ship.name.rpartition(" ")[0]
    if not stem or ship not in force.named(stem):
        return Assign(result, ship.name)
    return _AssignByAnyName(result, ship.name, (fold(ship.name), fold(stem)))
