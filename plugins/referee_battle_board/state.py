"""What there is to know in a sea combat. Only a placement that is not yet revealed is private."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, TypeAlias

from attrs import evolve, field, frozen

from referee import rules
from referee.fleet import Copies, copies_meant
from referee.frozen import FrozenMap, quick
from referee.text import count, fold
from referee_battle_board.chart import Chart, ChartLine, Results
from referee_battle_board.ships import AT_SEA, SUNK, Ship, Whereabouts, Zone, key_of

MUSTER = "muster"
"""The phase in which both sides bring their ships."""
INITIATIVE = "initiative"
"""The phase in which either side may start the combat."""
SCOUTING = "scouting"
"""The phase in which a side detaches scouts."""
SURPRISE = "surprise"
"""The phase in which a side may spend surprise to rejoin or to avoid."""
PLACEMENT = "placement"
"""The phase in which both sides place their ships in secret."""
FIRING = "firing"
"""The phase in which a side fires or holds."""
SHIFTING = "shifting"
"""The phase in which a side may weaken the enemy's fire."""
LOOK_UP = "look-up"
"""The phase in which the table reads the printed chart."""
TARGETING = "targeting"
"""The phase in which the firer may choose who takes a result."""
ASSIGNING = "assigning"
"""The phase in which the owner chooses who takes a result."""
ABORT = "abort"
"""The phase in which a side withdraws or stays."""
ADVANCE = "advance"
"""The phase in which a side may move its screen into its line."""
END = "end"
"""The phase in which the combat is over."""

PHASES = {
    MUSTER: "Both sides bring their ships.",
    INITIATIVE: "Either side may start the combat.",
    SCOUTING: "A side detaches scouts.",
    SURPRISE: "A side may spend surprise to rejoin or to avoid.",
    PLACEMENT: "Both sides place their ships in secret.",
    FIRING: "A side fires or holds.",
    SHIFTING: "A side may weaken the enemy's fire.",
    LOOK_UP: "The table reads the printed chart.",
    TARGETING: "The firer may choose who takes a result.",
    ASSIGNING: "The owner chooses who takes a result.",
    ABORT: "A side withdraws or stays.",
    ADVANCE: "A side may move its screen into its line.",
    END: "The combat is over.",
}

Guns: TypeAlias = Literal["line", "screen", "torpedoes", "submarines", "ASW"]
Use: TypeAlias = Literal["rejoin", "avoid", "torpedoes", "target", "shift"]
Stage: TypeAlias = Literal[
    "muster",
    "search",
    "placement",
    "lines",
    "screens",
    "torpedoes",
    "submarines",
    "abort",
    "next round",
    "end",
]
Cause: TypeAlias = Literal["unsought", "unfound", "avoided", "withdrawal", "losses"]

TITLES: dict[Stage, str] = {
    "muster": "muster",
    "search": "step 1, search",
    "placement": "step 2, placement",
    "lines": "step 3, battle lines",
    "screens": "step 4, screens",
    "torpedoes": "step 5, torpedoes",
    "submarines": "after step 5, submarines",
    "abort": "step 6, abort",
    "next round": "step 7, next round",
    "end": "step 10, end",
}
CALLED: dict[Guns | Zone, str] = {
    "line": "line",
    "screen": "screen",
    "screened": "screened ships",
    "scouts": "scouts",
    "submarines": "submarines",
    "torpedoes": "torpedoes",
    "ASW": "DD and PC",
}

_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)


@quick
@frozen
class Force:
    """One side: its ships by folded name, its scouting `squadrons`, and this round's `surprise`.

    `lost` names the ships sunk in this combat, since the Locker holds those of earlier ones too.
    """

    ships: FrozenMap[str, Ship]
    search: int | None = None
    squadrons: int = 0
    surprise: int = 0
    lost: tuple[str, ...] = ()

    def at(self, *places: Whereabouts | str) -> list[Ship]:
        """The ships in any of these places."""
        return [ship for ship in self.ships.values() if ship.place in places]

    def named(self, name: str) -> list[Ship]:
        """The ship of that name, or else its numbered copies: `Terrier` is every Terrier."""
        ship = self.ships.get(fold(name))
        return [ship] if ship else list(self._copies.named(name))

    @cached_property
    def _copies(self) -> Copies[Ship]:
        parts = ((ship, *ship.name.rpartition(" ")) for ship in self.ships.values())
        return Copies((s.name, stem, s) for s, stem, _, n in parts if n.isdigit() and fold(stem))

    def spelt_out(self, names: Iterable[str]) -> list[str]:
        """The names, with `A and B` as two unless it is one ship's."""
        return [
            part
            for name in names
            for part in ([name] if self.named(name) else filter(None, _AND.split(name)))
        ]

    def all_named(self, names: Iterable[str], among: Iterable[str]) -> list[Ship]:
        """The ships that the names mean. Copies that are not `among` those places are left out."""
        found = []
        for name in self.spelt_out(names):
            found += copies_meant(self.named(name), lambda ship: ship.place in among)
        return found

    def changed(self, ships: Iterable[Ship]) -> "Force":
        """The force with these ships added, or in the place of those of the same names."""
        new, lost = {key_of(ship.name): ship for ship in ships}, dict.fromkeys(self.lost)
        for key, ship in new.items():
            before = self.ships.get(key)
            was_lost = before is not None and before.name in lost
            if before and was_lost and (ship.place not in SUNK or ship.name != before.name):
                del lost[before.name]
            was_afloat = before is not None and before.place not in SUNK
            if ship.place == "sunk this turn" or (ship.place in SUNK and (was_afloat or was_lost)):
                lost[ship.name] = None
        return evolve(self, ships=FrozenMap(self.ships | new), lost=tuple(lost))


@quick
@frozen
class Volley:
    """One fire of a step. `results` are those still to assign, and None before the look-up.

    `waived` means that the firer has left every remaining target to the owner.
    """

    seat: str
    guns: Guns
    zone: Zone
    line: ChartLine
    attack: int
    secondaries: int
    ships: int
    shift: int = 0
    results: Results | None = None
    waived: bool = False

    @property
    def factors(self) -> int:
        """All that is read on the chart."""
        return self.attack + self.secondaries

    def __str__(self) -> str:
        text = f"{count(self.factors, 'factor')} against {count(self.ships, 'ship')}"
        if self.secondaries:
            text = f"{self.guns} {self.attack} + secondaries {self.secondaries} = {text}"
        if self.shift:
            way = "up" if self.shift > 0 else "down"
            text += f", shifted {count(abs(self.shift), 'column')} {way}"
        return text


@quick
@frozen
class Combat:
    """All that is public.

    In a step of fire, `due` holds who has still to fire, the next first, and `volleys` the fire so
    far. `closed` are the sides whose screen fired on the line this round. `halt` is a cause for
    the combat to end, with the seat that it concerns. `sealed` are the sides that have said `done`
    to a placement that is still open. `detached` has each squadron that left in this round, if
    that is not the first, with its seat.
    """

    forces: FrozenMap[str, Force]
    round: int = 0
    stage: Stage = "muster"
    initiator: str | None = None
    due: tuple[tuple[str, Guns], ...] = ()
    volleys: tuple[Volley, ...] = ()
    closed: tuple[str, ...] = ()
    halt: tuple[Cause, str] | None = None
    sealed: tuple[str, ...] = ()
    detached: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @property
    def title(self) -> str:
        """The round and the step."""
        numbered = self.round and self.stage != "end"
        return f"round {self.round}, {TITLES[self.stage]}" if numbered else TITLES[self.stage]


@frozen
class Settings:
    """The terms of a combat. `morale` holds only the classes that the players have set."""

    chart: Chart
    scale: str
    world_map: bool
    morale: FrozenMap[str, int]
    enemy: FrozenMap[str, str]
    _ships: FrozenMap[str, FrozenMap[str, Ship]]
    _like: FrozenMap[str, str] = field(factory=FrozenMap)

    def ships_of(self, seat: str) -> FrozenMap[str, Ship]:
        """The ships that the options give a seat."""
        return self._ships[seat]

    def plays_as(self, ship: Ship) -> str:
        """The ship's class or, for one that a house rule adds, the class that it is like."""
        return self._like.get(ship.kind, ship.kind)


Plan: TypeAlias = FrozenMap[str, Zone]
"""A seat's sealed placement, by ship's name."""

View: TypeAlias = rules.View[Settings, Combat, Plan]
Step: TypeAlias = rules.Step[Settings, Combat, Plan]
World: TypeAlias = rules.World[Settings, Combat, Plan]


def own(view: View, seat: str | None = None) -> Force:
    """The force of a seat, by default the one that acts."""
    return view.public.forces[seat or view.seat]


def enemy_of(view: View, seat: str | None = None) -> Force:
    return view.public.forces[view.settings.enemy[seat or view.seat]]


def in_order(view: View) -> tuple[str, str]:
    """The initiator, and then the other side."""
    first = view.public.initiator or view.seats[0]
    return first, view.settings.enemy[first]


def at_hand(view: View, seat: str) -> list[Ship]:
    """The ships that may be detached or placed. In a later round they are in zones already."""
    combat = view.public
    # Revision 2 takes the ships off the board before it has them placed again.
    if combat.round < 2 or (view.setup.revision < 3 and combat.stage != "search"):
        return own(view, seat).at("unplaced")
    gone = {name for side, names in combat.detached if side == seat for name in names}
    return [s for s in own(view, seat).at(*AT_SEA) if s.place != "scouts" and s.name not in gone]


def note(step: Step, **changes: Any) -> None:
    step.public = evolve(step.public, **changes)


def note_force(step: Step, seat: str, **changes: Any) -> None:
    note(step, forces=step.public.forces.set(seat, evolve(own(step, seat), **changes)))


def put_ships(step: Step, seat: str, ships: Iterable[Ship], **changes: Any) -> None:
    """Add ships to a force, or replace those of their names, with any changes to each."""
    force = own(step, seat).changed(evolve(ship, **changes) if changes else ship for ship in ships)
    note(step, forces=step.public.forces.set(seat, force))
