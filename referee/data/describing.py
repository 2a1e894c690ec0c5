"""What is installed, and what a game's rules can say, as JSON-ready data."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.data.schemas import game_schemas, record_schema
from referee.data.schemas.shapes import about
from referee.discovery.catalog import catalog
from referee.errors import own_name
from referee.faults import wordings_of
from referee.rulebook.assembly import rulebook_for
from referee.rulebook.given import given_terms
from referee.rulebook.in_force import rules_in_force, wordings_in
from referee.rulebook.rulebook import Rulebook
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.common import CORE_RULES
from referee.rules.house import HouseRule

RULE_KINDS = {Check: "check", Remark: "warning", Score: "score", Ending: "end"}


def games(*, plugins: Iterable[object] = ()) -> list[dict[str, Any]]:
    """Each game's `name`, `text`, default `seats`, `seat_counts` and `house_rules`."""
    known = catalog(given_terms(plugins, (), None).plugins)
    return [
        {
            "name": game.name,
            "text": game.text,
            "seats": list(game.seats),
            "seat_counts": list(game.seat_counts or [len(game.seats)]),
            "house_rules": [
                {"name": rule.name, "text": rule.text, "built_in": rule.name in game.built_in}
                for rule, _ in known.fitting(game)
            ],
        }
        for game, _ in sorted(known.games, key=lambda found: found[0].name)
    ]


def describe(
    game: str,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    *,
    plugins: Iterable[object] = (),
) -> dict[str, Any]:
    """A game's `rules`, `options`, `actions`, `phases` and `schemas` under these terms, by name.

    A rule has its `kind`, its `text` and its `codes`, each with the names of its facts.
    """
    return description_of(rulebook_for(game, None, house_rules, options, plugins))


def description_of(book: Rulebook) -> dict[str, Any]:
    with book.blaming("the schemas"):
        schemas = {**game_schemas(book), "record": record_schema()}
    return {
        "rules": rules_of(book),
        "options": {
            option.name: {"text": option.text, "default": option.default, "takes": option.values}
            for option in book.terms.declared
        },
        "actions": {
            # A seat and the table may each have an action of one name.
            ("table: " if verb.table else "") + verb.action.keyword(): {
                "text": about(verb.action),
                "usage": verb.action.usage(),
                "table": verb.table,
                "phases": list(verb.during),
            }
            for verb in book.active.verbs.values()
        },
        "phases": book.phases,
        "schemas": schemas,
    }


def rules_of(book: Rulebook) -> dict[str, dict[str, Any]]:
    """Every rule by id, the core's last. A score or an end finds no fault, and so has no code."""
    codes = {
        id: {code: list(wording.facts) for code, wording in declared.items()}
        for id, declared in wordings_in(rules_in_force(book)).items()
    }
    for id in _in_plain_sentences(book):
        codes[id].setdefault(own_name(id), [])
    own = {
        id: ("warning" if getattr(rule, "warns", False) else RULE_KINDS[type(rule)], rule.text)
        for id, rule in book.active.rules.items()
    }
    core = {id: ("check", text) for id, text in CORE_RULES.items()}
    return {
        id: {"kind": kind, "text": text, "codes": codes.get(id, {})}
        for id, (kind, text) in (own | core).items()
    }


def _in_plain_sentences(book: Rulebook) -> list[str]:
    """The rules that speak through a function which declares no fault."""
    rules, verbs = book.active.rules, book.active.verbs.values()
    speakers: list[tuple[str, object]] = [
        *((id, rule.run) for id, rule in rules.items() if isinstance(rule, Check | Remark)),
        *(("core/turn", verb.not_now) for verb in verbs if verb.not_now),
        *(("core/answer", verb.answer.judge) for verb in verbs if verb.answer),
    ]
    return [id for id, function in speakers if function and not wordings_of(function)]
