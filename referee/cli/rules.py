"""`referee rules`."""

import inspect
from collections.abc import Iterator, Sequence

import click

from referee import flags
from referee.cli.output import say, table
from referee.rules import Check, Ending, Remark, Score
from referee.rules.assembly import assemble
from referee.rules.common import CORE_RULES
from referee.rules.discovery import Extras, catalog
from referee.rules.fields import annotations_of
from referee.rules.parts import event_name
from referee.rules.rulebook import Rulebook

Table = tuple[str, Sequence[str], Sequence[Sequence[str]]]

_KINDS = {Check: "check", Remark: "warning", Score: "score", Ending: "end"}


@click.command("rules")
@click.argument("game")
@flags.house_rule
@flags.option
@flags.plugin
def command(
    game: str, house_rules: tuple[str, ...], options: tuple[str, ...], plugins: tuple[str, ...]
) -> None:
    """Print a game's rules, options, actions and house rules."""
    chosen = tuple(flags.settings(options, game, plugins).items())
    book = assemble(game, None, tuple(flags.names(house_rules)), chosen, Extras(plugins))
    say((book.game.name, "bold"), f": {book.game.text}")
    say(f"Seats: {', '.join(book.setup.seats)}")
    say()
    for each in tables(book):
        table(*each)
    table("Rules of every game", ("rule", "holds that"), list(CORE_RULES.items()))


def _about(thing: object) -> str:
    return " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())


def tables(book: Rulebook) -> Iterator[Table]:
    """All that the code says of a rulebook. The manual's tables are made from the same."""
    parts, game = book.parts, book.game
    rules = [
        (id, "warning" if getattr(rule, "warns", False) else _KINDS[type(rule)], rule.text)
        for id, rule in parts.rules.items()
    ]
    yield "Rules", ("rule", "kind", "holds that"), rules
    options = [(o.name, _short(o.default or ""), o.values, o.text) for o in book.terms.declared]
    yield "Options", ("option", "default", "takes", "meaning"), options
    verbs = sorted(parts.verbs.values(), key=lambda verb: parts.plugins[verb.name] == "referee")
    actions = [(("table: " if v.table else "") + v.action.usage(), _about(v.action)) for v in verbs]
    yield "Actions", ("action", "meaning"), actions
    house_rules = [
        (
            rule.name + (" (built in)" if rule.name in game.built_in else ""),
            rule.text
            + "".join(f" Option {o.name} (default {o.default}): {o.text}" for o in rule.options)
            + "".join(f" Needs {other}." for other in rule.needs)
            + "".join(f" Conflicts with {other}." for other in rule.conflicts),
        )
        for rule, _ in catalog(book.terms.extras).fitting(game)
    ]
    yield "House rules", ("house rule", "effect"), house_rules
    questions = [asked.question for asked in game.questions]  # type: ignore[attr-defined]
    asked = [
        (q.name, ", ".join(inspect.signature(q.default).parameters), _about(q.default))
        for q in questions
    ]
    yield "Questions that a house rule may adjust", ("question", "given", "asks"), asked
    events = [
        (event_name(event), ", ".join(annotations_of(event)), _about(event))
        for event in dict.fromkeys(parts.events)
        if not event.__module__.startswith("referee.")
    ]
    yield "Events that a house rule may react to", ("event", "fields", "meaning"), events


def _short(text: str) -> str:
    return text if len(text) <= 130 else text[:40] + "..."
