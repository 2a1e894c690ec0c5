"""The schemas of one rulebook: a game with its house rules."""

from collections.abc import Callable
from typing import Any, get_args, get_origin

from referee.data.kinds import VIEW, is_a
from referee.data.schemas.options import given_schema, value_schema
from referee.data.schemas.shapes import Schema, Shapes, an_object, any_of, hints_of
from referee.rulebook.rulebook import Rulebook
from referee.rules.forms import Form
from referee.rules.view import View
from referee.scene import Scene

_NULL = {"type": "null"}


def game_schemas(book: Rulebook) -> dict[str, Schema]:
    """A document each for the options, an action, an event, a view, the choices and a scene."""
    builders: dict[str, Callable[[Rulebook, Shapes], Schema]] = {
        "options": _options,
        "action": _action,
        "event": lambda book, shapes: any_of(*map(shapes.exactly, book.active.events)),
        "view": _view,
        "choices": _choices,
        "scene": lambda book, shapes: shapes.described(Scene),
    }
    schemas = {}
    for name, build in builders.items():
        shapes = Shapes(given=name == "action")
        schemas[name] = shapes.document(f"{book.game.name} {name}", build(book, shapes))
    return schemas


def _options(book: Rulebook, shapes: Shapes) -> Schema:
    options = {option.name: given_schema(option) for option in book.terms.declared}
    return an_object(options, optional=options)


def _action(book: Rulebook, shapes: Shapes) -> Schema:
    return any_of(*(shapes.exactly(verb.action) for verb in book.active.verbs.values()))


def _choices(book: Rulebook, shapes: Shapes) -> Schema:
    actions = {"type": "array", "items": _action(book, shapes)}
    return an_object({"actions": actions, "forms": shapes.of(list[Form])})


def _view(book: Rulebook, shapes: Shapes) -> Schema:
    settings, public, private = _parts(book, shapes)
    private = any_of(private, _NULL)
    hidden = {
        "private": {"type": "object", "additionalProperties": private},
        "secret": any_of(shapes.like(book.first.secret), _NULL),
        "private_notes": shapes.of(dict[str, dict[str, Any]]),
        "secret_notes": shapes.of(dict[str, Any]),
    }
    options = {
        option.name: any_of(
            value_schema(option) or shapes.like(book.setup.options[option.name]),
            *([_NULL] if option.default is None else []),
        )
        for option in book.terms.declared
    }
    # A name that several owners have stands bare too, beside their full names.
    options |= {name: {} for name in book.setup.options if name not in options}
    properties = {key.removesuffix("?"): shapes.of(kind) for key, kind in VIEW.items()} | {
        "game": {"const": book.game.name},
        "options": an_object(options),
        "settings": settings,
        "public": public,
        "private": private,
        "hidden": {"description": "Only in the view of the table.", **an_object(hidden)},
    }
    return an_object(properties, optional=["hidden"])


def declared_parts(book: Rulebook) -> tuple[Any, ...]:
    """The types that an effect names in `Step[Settings, Public, Private]`, or else `Any`."""
    declared = (
        get_args(hint)
        for verb in book.game.verbs
        for hint in hints_of(verb.effect).values()
        if is_a(View)(get_origin(hint))
    )
    return next((each for each in declared if set(each) != {Any}), (Any, Any, Any))


def _parts(book: Rulebook, shapes: Shapes) -> list[Schema]:
    """The settings, the public part and a private part: as declared, or as they first are."""
    first = [book.setup.settings], [book.first.public], book.first.private.values()
    return [
        any_of(*map(shapes.like, values)) if kind is Any else shapes.of(kind)
        for kind, values in zip(declared_parts(book), first, strict=True)
    ]
