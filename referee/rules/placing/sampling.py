"""Fair layouts for any game that takes the ready-made rules of placing."""

from typing import Any

from referee.budget import Undecided
from referee.fleet import Waters
from referee.fleet.search import Candidates, Clues, FairLayouts, Placed
from referee.fleet.waters import Announce
from referee.grid import Heading
from referee.rules.placing.actions import Place
from referee.rules.solvers import Case
from referee.text import listing

_RULES = "on-the-field", "ship-in-fleet", "ship-length", "ship-shape", "no-overlap"


class AllowedLayouts(FairLayouts):
    """Those that give the answers. Other checks cannot be reasoned about, so they are asked."""

    def __init__(
        self,
        case: Case,
        waters: Waters[Any],
        announce: Announce,
        ways: tuple[Heading, ...],
        apart: bool,
    ) -> None:
        view, budget, self._case = case.view, case.budget, case
        if changed := [rule for rule in _RULES if not view.setup.enforces(rule)]:
            raise Undecided(f"a house rule changes {listing(changed)}, so no fleet is drawn fairly")
        if waters.repairs or waters.joined:
            raise Undecided("a ship was repaired or brought on, so no fleet is drawn fairly")
        told = [(salvo.cells, salvo.answer) for salvo in waters.salvos]
        names = [said.ship for _, answer in told for said in answer if said.ship]
        candidates = Candidates(
            view.grid,
            view.fleet,
            names,
            lambda ship: ship.poses(ways),
            "apart" if apart else "touching",
            budget,
        )
        clues = Clues(candidates, announce, told, budget, whole=True)
        super().__init__(candidates, clues, budget, 0 if waters.afloat else waters.fresh.bits)

    def legal_order(self, placed: Placed) -> Placed | None:
        earlier: tuple[Place, ...] = ()
        for name, berth in self.layout(placed).berths.items():
            if self._case.refuses(earlier, place := Place(name, tuple(berth.cells))):
                return None
            earlier += (place,)
        return placed
