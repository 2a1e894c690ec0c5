"""What to offer a player."""

from collections.abc import Iterable, Iterator

from referee.rules import Field, Form, list_or_forms
from referee.text import count
from referee_war_at_sea.actions import Deploy, Drop, Embark, Fire, Reroll, Take
from referee_war_at_sea.cards import LARGEST, MOST_CARDS, written
from referee_war_at_sea.nations import SIDES
from referee_war_at_sea.questions import entry_rows, must_roll, points_allowed, tries_left
from referee_war_at_sea.state import Unit, View
from referee_war_at_sea.unit_types import types_with
from referee_war_at_sea.units import force_of, is_loaded, of_type, pile_of, rows_in_words

_FURTHEST_ROW = 999_999_999
_MARKS = (
    Field("torpedo", "words", ["torpedo"], least=0, default=""),
    Field("squadrons", "words", [count(n, "squadron") for n in range(10)], least=0, default=""),
    Field("land_based", "words", ["land-based"], least=0, default=""),
    Field("rows", "words", [count(n, "row") for n in range(1, 21)], least=0, default=""),
    Field("nation", "text", example="Ruritania", default="", prefix="nation "),
    Field("side", "words", SIDES, least=0, default=""),
    Field("year", "text", example="1939", default="", prefix="year "),
)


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
    owned = [entry.card for entry in view.settings.collection.entries]
    owned = [card for card in owned if card.points <= left or not enforces("points")]
    names = Field("name", "words", [written(card.name) for card in owned])
    copies = Field("copies", "number", most=MOST_CARDS, default="1")
    form = Form(Take, "take {copies} x {name}", "a card of the collection", (names, copies))
    yield from list_or_forms(map(Take, owned), [form])
    prompt = f"a card with its type, points and marks; points left: {left}"
    most = max(1, left) if enforces("points") else LARGEST
    facts = (
        Field("type", "words", types_with(view.settings.collection.types), least=0, default=""),
        Field("points", "number", most=most, default=""),
        *_MARKS,
    )
    blanks = ", ".join(f"{{{each.name}}}" for each in facts)
    fields = Field("card", "text", example="Grey Wolf"), copies, *facts
    yield Form(Take, f"take {{copies}} x {{card}} ({blanks})", prompt, fields)


def drops(view: View) -> Iterable[Drop | Form]:
    labels = view.private.roster.labels()
    form = Form(Drop, "drop {name}", "a card of your list", (Field("name", "words", labels),))
    return list_or_forms(map(Drop, labels), [form])


def embarkable(view: View) -> tuple[list[str], list[str]]:
    """The aircraft and the carriers that have a try left."""
    aircraft = carriers = list(force_of(view).units)
    if view.setup.enforces("carrier-aircraft"):
        aircraft = [unit for unit in of_type(view, "aircraft") if not unit.card.land_based]
        carriers = of_type(view, "carrier")
    if view.setup.enforces("one-try"):
        aircraft = [unit for unit in aircraft if not unit.tries]
    if view.setup.enforces("carrier-tries"):
        carriers = [unit for unit in carriers if tries_left(view, unit)]
    return _labels(aircraft), _labels(carriers)


def embarkations(view: View) -> Iterable[Embark | Form]:
    aircraft, carriers = embarkable(view)
    fields = Field("flight", "words", aircraft), Field("deck", "words", carriers)
    form = Form(Embark, "embark {flight} on {deck}", "an aircraft and a carrier", fields)
    return list_or_forms((Embark(flight, deck) for flight in aircraft for deck in carriers), [form])


def deployments(view: View) -> Iterable[Deploy | Form]:
    units = pile_of(view) if view.setup.enforces("arrival-turn") else force_of(view).units
    by_rows: dict[int | None, list[str]] = {}
    for unit in units:
        by_rows.setdefault(entry_rows(view, unit.card, view.public.turn), []).append(unit.label)
    if units and not view.setup.enforces("entry-row"):
        by_rows = {None: _labels(units), _FURTHEST_ROW: _labels(units)}
    each = (
        Deploy(label, row)
        for furthest, labels in by_rows.items()
        for label in labels
        for row in ([None] if furthest is None else range(1, furthest + 1))
    )
    return list_or_forms(each, map(_deployment_form, by_rows, by_rows.values()))


def _deployment_form(furthest: int | None, labels: list[str]) -> Form:
    names, prompt = Field("name", "words", labels), f"a card, on {rows_in_words(furthest)}"
    if furthest is None:
        return Form(Deploy, "deploy {name}", prompt, (names,))
    depth = Field("depth", "number", least=1, most=furthest)
    return Form(Deploy, "deploy {name} row {depth}", prompt, (names, depth))


def batteries(view: View) -> Iterable[Fire | Form]:
    units = list(force_of(view).units)
    if view.setup.enforces("shore-battery"):
        units = [unit for unit in of_type(view, "shore-battery") if is_loaded(view, unit)]
    form = Form(Fire, "fire {name}", "a battery", (Field("name", "words", _labels(units)),))
    return list_or_forms(map(Fire, _labels(units)), [form])


def _labels(units: Iterable[Unit]) -> list[str]:
    return [unit.label for unit in units]
