"""Checks that what `choices` offers agrees with `judge`."""

from random import Random

from referee import Match, Unreadable
from referee.dice import sample
from referee.grid import Cell
from referee.probe.slips import cells_of
from referee.rulebook.filling import every_filling, filled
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
        # A line may fairly have no room left.
        is_line = any(field.kind == "line" for field in form.fields)
        fillings = None if is_line else every_filling(form, book.setup.grid, _FEW_FILLINGS)
        if fillings and not any(_is_legal(match, seat, filled(form, way)) for way in fillings):
            raise AssertionError(
                f"choices offers {seat} the form '{form.template}', "
                "but judge refuses every way to fill it"
            )
    if legal in choices.actions:
        return
    if not any(_covers(form, legal) for form in choices.forms):
        raise AssertionError(f"'{seat}: {legal}' is legal, but choices does not offer it")


def check_off_the_grid(book: Rulebook, match: Match, seat: str, legal: Action) -> None:
    """Random play keeps to the choices, so it never finds that a check on the edge is missing."""
    if book.setup.grid is None or not (outside := book.setup.grid.outside(cells_of(legal))):
        return
    choices = match.choices(seat)
    if legal not in choices.actions and not any(_covers(form, legal) for form in choices.forms):
        raise AssertionError(
            f"'{seat}: {legal}' is legal, though {outside[0]} is off the grid; "
            "add a check that refuses it, or `choices` that offer it"
        )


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
