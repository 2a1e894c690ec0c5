"""What happens in a sea combat. Each sentence shows its arithmetic."""

from attrs import frozen

from referee.rules import Event
from referee.text import count, listing, possessive
from referee_battle_board.chart import BOXES, Box, Results
from referee_battle_board.ships import MOST_SHIPS, Whereabouts, Zone
from referee_battle_board.state import CALLED, Use, Volley

_USES: dict[Use, str] = {
    "rejoin": "to bring its scouts back",
    "avoid": "to avoid the combat",
    "torpedoes": "on a night torpedo attack",
    "target": "to choose a target",
    "shift": "to shift the chart's column",
}
_PLACES: dict[str, str] = {
    "scouts": "the scouts",
    "screened": "the screened ships",
    "screen": "the screen",
    "line": "the line",
    "submarines": "the submarines",
    "unplaced": "the muster",
    "repair pool": "the repair pool",
    "port": "port",
    "sunk this turn": "Sunk this turn",
    "locker": "Davy Jones's Locker",
}


def _all(names: tuple[str, ...]) -> str:
    return listing(names, most=MOST_SHIPS)


@frozen
class StepBegan(Event):
    """A step began. `title` holds the round and the step's number."""

    round: int
    stage: str
    title: str

    def __str__(self) -> str:
        return self.title


@frozen
class Mustered(Event):
    """Ships came to the combat, or came back to it."""

    seat: str
    ships: tuple[str, ...]
    details: str

    def __str__(self) -> str:
        return f"{self.seat} musters {listing(self.ships)} ({self.details})"


@frozen
class Initiated(Event):
    """A side started the combat."""

    seat: str
    ship: str

    def __str__(self) -> str:
        return f"{self.seat} initiates, and flips {self.ship}"


@frozen
class Searched(Event):
    """A side rolled to find the enemy."""

    seat: str
    roll: int
    bonus: int
    search: int
    found: bool

    def __str__(self) -> str:
        total = f"roll {self.roll}"
        if self.bonus:
            sign = "-" if self.bonus < 0 else "+"
            cause = "scouts" if self.bonus in (-2, -4) else "modifier"
            total += f" {sign} {cause} {abs(self.bonus)} = {self.roll + self.bonus}"
        verdict = "finds the enemy" if self.found else "finds nothing"
        return f"{self.seat} {verdict}: {total} against search number {self.search}"


@frozen
class Surprised(Event):
    """Surprise was settled for the round. `seat` is None if the totals were equal."""

    seat: str | None
    points: int
    working: str

    def __str__(self) -> str:
        has = f"{self.seat} has {count(self.points, 'surprise point')}"
        return f"{has if self.seat else 'nobody has surprise'}: {self.working}"


@frozen
class Spent(Event):
    """A side spent surprise points."""

    seat: str
    use: Use
    points: int
    left: int

    def __str__(self) -> str:
        points = count(self.points, "surprise point")
        return f"{self.seat} spends {points} {_USES[self.use]}, and has {self.left} left"


@frozen
class Placed(Event):
    """Ships were placed under seal. Only their owner is told."""

    secret = True
    seat: str
    ships: tuple[str, ...]
    zone: Zone

    def __str__(self) -> str:
        return f"{self.seat} places {_all(self.ships)} in {_PLACES[self.zone]}, under seal"


@frozen
class Deployed(Event):
    """The seals were broken, and this is one zone of one side."""

    reveals = True
    seat: str
    zone: Zone
    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"{possessive(self.seat)} {CALLED[self.zone]}: {_all(self.ships)}"


@frozen
class Moved(Event):
    """Ships went to another place, in the open."""

    seat: str
    ships: tuple[str, ...]
    to: Whereabouts

    def __str__(self) -> str:
        verb = "goes" if len(self.ships) == 1 else "go"
        return f"{possessive(self.seat)} {_all(self.ships)} {verb} to {_PLACES[self.to]}"


@frozen
class Fired(Event):
    """A side fired at an enemy zone."""

    volley: Volley

    def __str__(self) -> str:
        volley = self.volley
        guns = CALLED[volley.guns] if volley.attack else "secondary guns"
        aimed = f"{volley.seat} fires its {guns} at the enemy {CALLED[volley.zone]}"
        return f"{aimed}: {volley}, on the {volley.line} line"


@frozen
class ChartRead(Event):
    """The results of a seat's fire. `column` is None where the table read a printed chart."""

    seat: str
    source: str
    column: str | None
    results: Results

    def __str__(self) -> str:
        chart = {"practice": "the practice chart", "own": "your chart"}.get(self.source)
        where = f"{chart}, in the column for {self.column} factors," if chart else "the table"
        return f"{where} gives {self.seat} {self.results}"


@frozen
class Tested(Event):
    """A ship was tested in a box. `to` is its next box, or the place in which it ends up."""

    seat: str
    ship: str
    box: Box
    roll: int
    defence: int
    failed: bool
    to: Box | Whereabouts

    def __str__(self) -> str:
        to: str = self.to
        if self.to in BOXES:
            to = f"on to the {to.title()} box"
        else:
            to = f"{'to' if self.failed else 'back to'} {_PLACES[self.to]}"
        if self.failed and self.box != "sunk":
            to += ", damaged" if self.box == "damaged" else ", aborted"
        test = f"{'fails' if self.failed else 'passes'} its {self.box.title()} test"
        working = f"{self.roll} against defence {self.defence}"
        return f"{possessive(self.seat)} {self.ship} {test} ({working}): {to}"


@frozen
class Lapsed(Event):
    """Results were left over when a zone was empty."""

    seat: str
    zone: Zone
    results: Results

    def __str__(self) -> str:
        zone = f"{possessive(self.seat)} {CALLED[self.zone]}"
        return f"results lapse, with no ship left of {zone}: {self.results}"


@frozen
class MoraleLost(Event):
    """A side's morale loss was totalled. `assumed` means that some value was not the players'."""

    seat: str
    ships: tuple[tuple[str, int], ...]
    total: int
    assumed: bool

    def __str__(self) -> str:
        if not self.ships:
            return f"{self.seat} loses no morale"
        working = " + ".join(f"{name} ({loss})" for name, loss in self.ships)
        note = "; 1 a ship is this project's own default" if self.assumed else ""
        return f"{self.seat} loses morale: {working} = {self.total}{note}"
