"""The fleets that fit what a seat was told and that the active rules allow, each as likely."""

from referee.fleet.search import Clues, FairLayouts, Need, Placed
from referee.rules import Case, Undecided
from referee.text import listing
from referee_sea_battle.audit.besides import Besides
from referee_sea_battle.audit.placing import LegalFleets
from referee_sea_battle.audit.shapes import LegalShapes, has_steady_directions


class FairFleets(FairLayouts):
    """The fleets that fit a case. With `whole`, no answer leaves a sinking out."""

    def __init__(self, case: Case, besides: Besides, whole: bool = True) -> None:
        self.case, self.settings = case, case.view.settings
        shapes = LegalShapes(case, True, has_steady_directions(case))
        unknown = list(shapes.unlisted)
        if "no-overlap" in shapes.loosened:
            unknown.append("no-overlap")
        if unknown:
            raise Undecided(f"a house rule changes {listing(unknown)}, so no fleet is drawn fairly")
        self._legal, self._sifted = LegalFleets(case, shapes), not case.foreign
        clues = Clues(shapes, self.settings.announce, shapes.told, case.budget, whole)
        berths, everywhere = shapes.berths, shapes.grid.everywhere.bits
        needs = [Need(berths.through_any(cells)) for cells in besides.held]
        for name, cells in besides.placed:
            kind = shapes.fleet.named(name)[0].kind
            needs.append(Need(clues.of(kind) & ~berths.through_any(everywhere ^ cells), 1, 1))
        super().__init__(shapes, clues, case.budget, besides.clear, needs)

    def legal_order(self, placed: Placed) -> Placed | None:
        return self._legal.order(placed, ())

    def sift(self) -> None:
        """Leave out each berth that a stranger's rule refuses wherever the other ships lie."""
        if not self._sifted:
            self.leave_out(self._legal.never(self.odds.open))
            self._sifted = True
