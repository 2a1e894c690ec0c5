"""What to offer a player."""

from collections.abc import Iterator

from referee.rules import Field, Form
from referee_war_at_sea.actions import Deploy, Drop, Embark, Fire, Reroll, Take
from referee_war_at_sea.cards import MOST_CARDS, Card, written
from referee_war_at_sea.collection import NO_CARDS
from referee_war_at_sea.questions import entry_rows, must_roll, points_allowed, tries_left
from referee_war_at_sea.state import Unit, View
from referee_war_at_sea.units import force_of, pile_of, rows_in_words

_MOST_LISTED = 120
_FURTHEST_ROW = 999_999_999


def rerolls(view: View) -> Iterator[Reroll]:
    return map(Reroll, view.seats)


def points_left(view: View) -> int:
    return points_allowed(view, view.seat) - view.private.roster.points


def takes(view: View) -> Iterator[Take | Form]:
    enforces, left = view.setup.enforces, points_left(view)
    if (
        (enforces("roll-first") and must_roll(view, view.seat))
        or (enforces("points") and enforces("card-facts") and left < 1)
        or (enforces("fleet-size") and len(view.private.roster.cards) >= MOST_CARDS)
    ):
        return
    owned = [entry.card for entry in (view.options["collection"] or NO_CARDS).entries]
    owned = [card for card in owned if card.points <= left or not enforces("points")]
    if len(owned) <= _MOST_LISTED:
        yield from map(Take, owned)
    else:
        names = Field("name", "words", [written(card.name) for card in owned])
        yield Form(Take, "take {name}", "a card of the collection", (names,))
    example = Card("Grey Wolf", "submarine", max(1, min(11, left)), torpedo=True)
    prompt = f"a card with its type, points and marks; points left: {left}"
    yield Form(Take, Take.words, prompt, (Field("card", "text", example=str(example)),))


def drops(view: View) -> Iterator[Drop | Form]:
    labels = view.private.roster.labels()
    if len(labels) <= _MOST_LISTED:
        yield from map(Drop, labels)
    else:
        yield Form(Drop, "drop {name}", "a card of your list", (Field("name", "words", labels),))


def embarkable(view: View) -> tuple[list[str], list[str]]:
    """The aircraft and the carriers that have a try left."""
    aircraft = carriers = list(force_of(view).units)
    if view.setup.enforces("carrier-aircraft"):
        aircraft = [u for u in aircraft if u.card.type == "aircraft" and not u.card.land_based]
        carriers = [unit for unit in carriers if unit.card.type == "carrier"]
    if view.setup.enforces("one-try"):
        aircraft = [unit for unit in aircraft if not unit.tries]
    if view.setup.enforces("carrier-tries"):
        carriers = [unit for unit in carriers if tries_left(view, unit)]
    return _labels(aircraft), _labels(carriers)


def embarkations(view: View) -> Iterator[Embark | Form]:
    aircraft, carriers = embarkable(view)
    if len(aircraft) * len(carriers) <= _MOST_LISTED:
        yield from (Embark(flight, deck) for flight in aircraft for deck in carriers)
    else:
        fields = Field("flight", "words", aircraft), Field("deck", "words", carriers)
        yield Form(Embark, "embark {flight} on {deck}", "an aircraft and a carrier", fields)


def deployments(view: View) -> Iterator[Deploy | Form]:
    units = pile_of(view) if view.setup.enforces("arrival-turn") else force_of(view).units
    by_rows: dict[int | None, list[str]] = {}
    for unit in units:
        by_rows.setdefault(entry_rows(view, unit.card, view.public.turn), []).append(unit.label)
    if units and not view.setup.enforces("entry-row"):
        by_rows = {None: _labels(units), _FURTHEST_ROW: _labels(units)}
    listed = sum(len(labels) * (rows or 1) for rows, labels in by_rows.items()) <= _MOST_LISTED
    for furthest, labels in by_rows.items():
        names, prompt = Field("name", "words", labels), f"a card, on {rows_in_words(furthest)}"
        if listed:
            rows = [None] if furthest is None else range(1, furthest + 1)
            yield from (Deploy(label, row) for label in labels for row in rows)
        elif furthest is None:
            yield Form(Deploy, "deploy {name}", prompt, (names,))
        else:
            depth = Field("depth", "number", least=1, most=furthest)
            yield Form(Deploy, "deploy {name} row {depth}", prompt, (names, depth))


def batteries(view: View) -> Iterator[Fire | Form]:
    units, turn = list(force_of(view).units), view.public.turn
    if view.setup.enforces("shore-battery"):
        units = [u for u in units if u.card.type == "shore-battery" and u.deployed]
        units = [unit for unit in units if (unit.rolled or 0) <= turn and unit.fired != turn]
    if len(units) <= _MOST_LISTED:
        yield from map(Fire, _labels(units))
    else:
        yield Form(Fire, "fire {name}", "a battery", (Field("name", "words", _labels(units)),))


def _labels(units: list[Unit] | tuple[Unit, ...]) -> list[str]:
    return [unit.label for unit in units]
