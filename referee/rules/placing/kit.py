"""The checks, choices and random play for `place`, for a game to take as they are."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from attrs import frozen

from referee.dice import pick
from referee.faults import Fault, says
from referee.fleet import STRAIGHT, Layout, Waters
from referee.fleet.room import Room
from referee.fleet.waters import Announce
from referee.grid import CellSet, Heading, HexGrid
from referee.rules.actions import Action
from referee.rules.checks import Rules
from referee.rules.forms import Field, Form
from referee.rules.placing import checks
from referee.rules.placing.actions import Lift, Place
from referee.rules.placing.at_random import anywhere, leaving_room, needs_care
from referee.rules.placing.checks import Placer
from referee.rules.step import Step
from referee.rules.verbs import Verb
from referee.rules.world import World
from referee.text import count, quote

_EFFORT_TO_WARN = 100_000


@frozen(kw_only=True, eq=False, repr=False)
class Placing:
    """The rules for a seat that hides the game's `fleet` on its square `grid`, in a `Layout`.

    during: the phase in which ships are placed. The game's `Turns` have it in `together`.
    ways: `function(view)` that gives the headings on which a straight ship may lie.
    apart: with True, ships may not touch. If a house rule decides that, give a `function(view)`
        that says whether it does, or None where that is not known.
    """

    during: str = "placing"
    ways: Callable[[Any], tuple[Heading, ...]] = lambda view: STRAIGHT
    apart: bool | Callable[[Any], bool | None] = False

    on_the_field = staticmethod(checks.on_the_field)
    keep_apart = staticmethod(checks.keep_apart)

    def rules(self, *aimed: type[Action], lifts: bool = False) -> Rules:
        """New `Rules` that hold the checks on `Place`, and with `lifts` on `Lift`.

        They keep the cells of the `aimed` actions on the field too.
        """
        rules, shapes = Rules(), "form an unbroken straight line, or the shape that it is drawn in"
        text = "Every cell placed or fired at is on the field."
        rules.check("on-the-field", text, on=(Place, *aimed), basic=True)(checks.on_the_field)
        text = "The ship is one of the fleet's: not placed yet"
        text += " or, to be lifted, on the field." if lifts else "."
        named = (Place, Lift) if lifts else Place
        rules.check("ship-in-fleet", text, on=named, basic=True)(checks.ship_in_fleet)
        text = "A ship has its own number of cells."
        rules.check("ship-length", text, on=Place)(checks.ship_length)
        rules.check("ship-shape", f"A ship's cells {shapes}.", on=Place, basic=True)(self._shape)
        rules.check("no-overlap", "No cell holds two ships.", on=Place)(checks.no_overlap)
        if self.apart is True:
            text = "No ship touches another, even at a corner."
            rules.check("keep-apart", text, on=Place)(checks.keep_apart)
        return rules

    @says("gap", "{cells} have a gap between; for a ship's two ends, write {cells[0]}-{cells[1]}")
    @says("not-a-line", checks.not_a_line)
    @says("wrong-direction", checks.wrong_direction)
    @says("wrong-shape", "{cells} cannot be the {ship}, which is {shape}, turned or mirrored")
    def _shape(self, view: Placer, place: Place) -> Fault | None:
        ships, cells = view.fleet.named(place.ship), place.cells
        if ships and ships[0].shape:
            ship = ships[0]
            is_miscounted = len(cells) != ship.size and view.setup.enforces("ship-length")
            if is_miscounted or ship.can_take(cells):
                return None
            return Fault("wrong-shape", cells=cells, ship=ship.kind, shape=ship.shape)
        if len(cells) == 1 or view.grid.outside(cells):
            return None
        return checks.fault_in_line(cells, self._ways(view))

    def verb(self) -> Verb:
        """The secret verb for `Place`. A seat whose fleet is complete has finished the phase."""

        def place(step: Step[Any, Any, Layout], action: Place) -> None:
            ship = step.private.meant(step.fleet, action.ship)[0]
            step.private = step.private.with_ship(ship, action.cells)
            if not step.private.lacking(step.fleet):
                step.finish(step.seat)

        return Verb(
            Place, place, during=self.during, secret=True, choices=self.forms, draw=self.at_random
        )

    def forms(self, view: Placer) -> Iterator[Form]:
        """A form for each kind that is still to be placed, with the cells that it can take."""
        ships, barred = view.private.lacking(view.fleet), self._barred(view)
        enforces = view.setup.enforces
        room = Room(barred, ships, self._ways(view), apart=False)
        is_usual = all(map(enforces, ("on-the-field", "ship-length", "ship-shape")))
        for ship in {ship.kind: ship for ship in ships}.values():
            if not (free := room.cells_for(ship) if is_usual else view.grid.everywhere - barred):
                continue
            least, most = (ship.size, ship.size) if enforces("ship-length") else (1, len(free))
            line, prompt = enforces("ship-shape") and not ship.shape, count(ship.size, "cell")
            if enforces("ship-shape") and ship.size > 1:
                prompt += " in a line" if line else f" in the shape {ship.shape}"
            cells = Field("cells", "line" if line else "cells", free, least, most)
            yield Form(Place, f"place {quote(ship.kind)} {{cells}}", prompt, (cells,))

    def at_random(self, view: Placer, rng: Random) -> Place | None:
        """A placement that leaves room for the rest of the fleet, if any is found that does."""
        layout, ways, apart = view.private, self._ways(view), self._apart(view)
        if not (left := layout.lacking(view.fleet)):
            return None
        if needs_care(view.fleet, layout, ways, bool(apart)):
            for spaced in (True, False) if apart is None else (apart,):
                if place := leaving_room(Room(layout.cells, left, ways, spaced), rng):
                    return place
        return anywhere(max(left, key=lambda ship: ship.size), self._barred(view), ways, rng)

    def cannot_fit(self, view: Placer) -> bool:
        """Whether a short search proves that the empty field has no room for the fleet."""
        room = Room(view.grid.set_of(), view.fleet, self._ways(view), bool(self._apart(view)))
        return room.is_too_small(_EFFORT_TO_WARN)

    def sample(
        self,
        world: World[Any, Any, Any],
        seat: str,
        waters: Waters[Any],
        announce: Announce = "plain",
    ) -> Layout:
        """A layout for another seat that gives the answers in its waters, for a game's sampler.

        Every one that all the checks on `Place` allow is equally likely. A seat that is still
        placing gets some of its ships. Raises `Undecided` if none is found.
        """
        # Imported here, since a match that is only played has no need of the searches.
        from referee.rules.placing.sampling import AllowedLayouts

        case = world.case(seat)
        terms = self._ways(case.view), bool(self._apart(case.view))
        layouts = AllowedLayouts(case, waters, announce, *terms)
        placed = layouts.at_random(world.rng)
        if world.turn.phase == self.during and seat in world.turn.waiting:
            placed = placed[: pick(world.rng, range(len(placed)))]
        return layouts.layout(placed)

    def _ways(self, view: Placer) -> tuple[Heading, ...]:
        if isinstance(view.grid, HexGrid):
            raise TypeError("Placing is for a grid of squares; on hexes a ship is a Vessel")
        return tuple(self.ways(view))

    def _apart(self, view: Placer) -> bool | None:
        if callable(self.apart):
            return self.apart(view)
        return self.apart and view.setup.enforces("keep-apart")

    def _barred(self, view: Placer) -> CellSet:
        """The cells that the seat's other ships surely bar."""
        taken = view.private.cells
        if self._apart(view):
            return taken.spread()
        return taken if view.setup.enforces("no-overlap") else view.grid.set_of()
