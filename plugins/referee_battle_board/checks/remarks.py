"""The notes that a report carries."""

from collections.abc import Iterator

from referee.rules import Fault, Rules, says
from referee_battle_board.ships import SUNK
from referee_battle_board.state import View, own

rules = Rules()


@rules.remark("practice-chart", "Every report says so when the practice chart is in use.")
@says(
    "practice-chart",
    "results come from the practice chart, which is this project's own and not the published "
    "game's; for the real one, set the option chart to ask or to a spreadsheet",
)
def practice_chart(view: View) -> Fault | None:
    return Fault("practice-chart") if view.settings.chart.source == "practice" else None


@rules.remark("world-map-port", "A ship damaged on the world map must return to a port there.")
@says("world-map-port", "{seat:'s} {ship} must return to a world-map port when it is repaired")
def world_map_port(view: View) -> Iterator[Fault]:
    for seat in view.seats if view.settings.world_map else ():
        for ship in own(view, seat).ships.values():
            if ship.damaged and ship.place not in SUNK:
                yield Fault("world-map-port", seat=seat, ship=ship.name)
