"""Checks that what `choices` offers agrees with `judge`."""

from itertools import combinations, islice, product
from random import Random

from referee import Match, Unreadable
from referee.dice import sample
from referee.grid import Cell
from referee.rulebook.rulebook import Rulebook
from referee.rules import Action, Field, Form
from referee.text import fold, unquote

_FEW_FILLINGS = 300


def check_choices(book: Rulebook, match: Match, seat: str, legal: Action, rng: Random) -> None:
    """`legal` is an action known to be legal, which the choices must cover."""
    choices = match.choices(seat)
    for action in sample(rng, choices.actions, 20):
        if not (ruling := match.judge(seat, action)):
            raise AssertionError(f"choices offers '{seat}: {action}', but judge refuses: {ruling}")
        check_spelling(book, seat, action)
    for form in choices.forms:
        fillings = _fillings(form)
        if fillings is not None and not any(_is_legal(match, seat, text) for text in fillings):
            raise AssertionError(
                f"choices offers {seat} the form '{form.template}', "
                "but judge refuses every way to fill it"
            )
    if legal in choices.actions:
        return
    if not any(_covers(form, legal) for form in choices.forms):
        raise AssertionError(f"'{seat}: {legal}' is legal, but choices does not offer it")


def check_spelling(book: Rulebook, seat: str, action: Action) -> None:
    try:
        again: object = book.language.action(seat, str(action))
    except Unreadable as error:
        again = error
    if again != action:
        raise AssertionError(f"{action!r} is written '{action}', which reads back as {again!r}")


def _is_legal(match: Match, seat: str, text: str) -> bool:
    try:
        return match.judge(seat, text).legal
    except Unreadable:
        return False


def _fillings(form: Form) -> list[str] | None:
    """Every way to fill a small form. A line may fairly have no room left, so it is not tried."""
    values: list[list[object]] = []
    for field in form.fields:
        sizes = range(field.least, field.most + 1)
        if field.kind in ("text", "line"):
            return None
        picks = (each for size in sizes for each in combinations(field.options, size))
        values.append(list(islice(sizes if field.kind == "number" else picks, _FEW_FILLINGS + 1)))
    ways = list(islice(product(*values), _FEW_FILLINGS + 1))
    if len(ways) > _FEW_FILLINGS:
        return None
    names = [field.name for field in form.fields]
    return [form.fill(**dict(zip(names, way, strict=True))) for way in ways]


def _covers(form: Form, action: Action) -> bool:
    return form.action is type(action) and all(_holds(field, action) for field in form.fields)


def _holds(field: Field, action: Action) -> bool:
    if field.kind == "text" or not hasattr(action, field.name):
        return True
    value = getattr(action, field.name)
    if field.kind == "number":
        return bool(field.least <= value <= field.most)
    items = value if isinstance(value, tuple) and not isinstance(value, Cell) else [value]
    options = {fold(unquote(option)) for option in field.options}
    return field.least <= len(items) <= field.most and all(
        fold(str(getattr(item, "value", item))) in options for item in items
    )
