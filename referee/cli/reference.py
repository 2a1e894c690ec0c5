"""A game's reference tables, made from its code."""

import inspect
import re
from collections.abc import Iterator, Sequence
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from referee.data.describing import rules_of
from referee.data.kinds import keys_of
from referee.data.schemas.game import declared_parts
from referee.data.schemas.shapes import about, hints_of
from referee.discovery.catalog import catalog
from referee.rulebook.rulebook import Rulebook
from referee.rules import Event, Verb
from referee.rules.events import event_name
from referee.rules.questions import Published

TitledRows = tuple[str, Sequence[str], Sequence[Sequence[str]]]


def usage(verb: Verb) -> str:
    return ("table: " if verb.table else "") + verb.action.usage()


def tables(book: Rulebook) -> Iterator[TitledRows]:
    """All that the code says of a rulebook. The manual's tables are made from the same."""
    parts, game = book.active, book.game
    known = rules_of(book)
    rules = [(id, known[id]["kind"], known[id]["text"]) for id in parts.rules]
    yield "Rules", ("rule", "kind", "holds that"), rules
    codes = [(id, _codes(rule["codes"])) for id, rule in known.items() if rule["codes"]]
    yield "Codes", ("rule", "codes (and their facts)"), codes
    options = [(o.name, _short(o.default or ""), o.values, o.text) for o in book.terms.declared]
    yield "Options", ("option", "default", "takes", "meaning"), options
    yield "Phases", ("phase", "what happens"), list(book.phases.items())
    actions = [
        (usage(verb), ", ".join(verb.during) or "any", _fields(verb.action), about(verb.action))
        for verb in parts.verbs.values()
    ]
    yield "Actions", ("action", "phase", "fields", "meaning"), actions
    house_rules = [
        (
            rule.name + (" (built in)" if rule.name in game.built_in else ""),
            rule.text
            + "".join(f" Option {o.name} (default {o.default}): {o.text}" for o in rule.options)
            + "".join(f" Needs {other}." for other in rule.needs)
            + "".join(f" Conflicts with {other}." for other in rule.conflicts),
        )
        for rule, _ in catalog(book.terms.plugins).fitting(game)
    ]
    yield "House rules", ("house rule", "effect"), house_rules
    asked = list(map(_published, parts.moments.questions.values()))
    yield "Questions that a house rule may adjust", ("question", "given", "answer", "asks"), asked
    done = list(map(_published, parts.moments.operations.values()))
    title = "Operations that a house rule may call, or act instead of"
    yield title, ("operation", "given", "answer", "does"), done
    content = [
        (kind.__name__, _fields(kind) if attrs.has(kind) else "", about(kind))
        for kind in game.content
    ]
    yield "Content that a house rule may add", ("class", "fields", "meaning"), content
    events = [
        (event_name(event), _fields(event), about(event))
        for event in dict.fromkeys(parts.events)
        if not event.__module__.startswith("referee.")
    ]
    yield "Events that a house rule may react to", ("event", "fields", "meaning"), events
    yield "What a view holds", ("part or class", "fields", "meaning"), list(_state(book))


def _published(each: Published) -> tuple[str, str, str, str]:
    given, answer = ", ".join(each.signature.parameters), each.signature.return_annotation
    return each.name, given, _type(answer), about(each.default)


def _codes(codes: dict[str, list[str]]) -> str:
    return "; ".join(
        f"{code} ({', '.join(facts)})" if facts else code for code, facts in codes.items()
    )


def _short(text: str) -> str:
    return text if len(text) <= 130 else text[:40] + "..."


def _type(hint: Any) -> str:
    if hint is inspect.Signature.empty:
        return ""
    # Python writes a union in several ways, by its version and by how it was made.
    if get_origin(hint) in (Union, UnionType):
        return " | ".join(map(_type, get_args(hint)))
    if get_origin(hint) not in (None, Literal) and get_args(hint):
        inner = ("..." if part is ... else _type(part) for part in get_args(hint))
        return f"{_type(get_origin(hint))}[{', '.join(inner)}]"
    text = hint.__name__ if isinstance(hint, type) else str(hint)
    text = re.sub(r"Literal\[[^]]{60,}\]", "str", re.sub(r"\b(?:\w+\.)+(?=\w)", "", text))
    return text.replace("NoneType", "None")


def _public(kind: type) -> dict[str, Any]:
    hints = hints_of(kind)
    return {field.name: hints.get(field.name, Any) for field in keys_of(kind).values()}


def _fields(kind: type) -> str:
    return "; ".join(f"{name}: {_type(hint)}" for name, hint in _public(kind).items())


def _state(book: Rulebook) -> Iterator[tuple[str, str, str]]:
    """The three parts of a view, and each of the game's own classes that a rule can meet."""
    first = book.setup.settings, book.first.public, book.first.private[book.setup.seats[0]]
    hints = [type(v) if k is Any else k for k, v in zip(declared_parts(book), first, strict=True)]
    for part, hint in zip(("settings", "public", "private"), hints, strict=True):
        yield f"view.{part}", _type(hint), ""
    carriers = *(verb.action for verb in book.game.verbs), *book.game.events
    hints += [hint for kind in carriers for hint in _public(kind).values()]
    seen = set()
    for hint in hints:
        hints += get_args(hint)
        if isinstance(hint, type) and attrs.has(hint) and hint not in seen:
            seen.add(hint)
            hints += _public(hint).values()
            if not issubclass(hint, Event):
                yield hint.__name__, _fields(hint), about(hint)
