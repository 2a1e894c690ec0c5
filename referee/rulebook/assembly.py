"""Assembles a rulebook from a game, its seats, its options and its house rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from referee.discovery.catalog import Catalog, catalog_for
from referee.discovery.loading import NO_EXTRA_PLUGINS, ExtraPlugins, crash
from referee.errors import BadSetup, PluginError, Unreadable, crashes
from referee.frozen import FrozenMap
from referee.rulebook.active import ActiveRules
from referee.rulebook.answers import answers_under
from referee.rulebook.given import as_name, given_terms
from referee.rulebook.options import Options, bad_value
from referee.rulebook.rulebook import Rulebook, Terms
from referee.rulebook.terms import (
    added_content,
    checked_seats,
    house_rules_named,
    refuse_conflicts,
    revisions_in_force,
    seating_of,
)
from referee.rules.game import Game, PlainSettings
from referee.rules.house import HouseRule
from referee.rules.options import FileText
from referee.rules.view import Setup
from referee.text import fold


def rulebook_for(
    game: str,
    seats: Iterable[str] | None = None,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
) -> Rulebook:
    """The rulebook for the terms that `start` takes."""
    if isinstance(seats, str):
        problem = "seats is a list of names, not the text {got:quoted}"
        raise BadSetup(problem, "seats", code="seats-as-text", got=seats)
    added = given_terms(plugins, house_rules, options)
    names = None if seats is None else tuple(as_name(seat, "seats") for seat in seats)
    return assemble(as_name(game, "game"), names, added.house_rules, added.options, added.plugins)


def assemble(
    name: str,
    seats: tuple[str, ...] | None = None,
    house_rules: tuple[str, ...] = (),
    options: tuple[tuple[str, str], ...] = (),
    extra_plugins: ExtraPlugins = NO_EXTRA_PLUGINS,
    revisions: tuple[tuple[str, int], ...] = (),
) -> Rulebook:
    """The rulebook for those terms. It holds no state, so all matches on them share it.

    `revisions` are a record's. Whatever they leave out is played under its latest.
    """
    if any(isinstance(text, FileText) for _, text in options):
        plugins = catalog_for(extra_plugins, name, house_rules)
        game, _ = plugins.game(name)
        added = added_content(game, house_rules_named(plugins, game, house_rules))
        options = tuple((option, _under(added, option, text)) for option, text in options)
    return _assemble(name, seats, house_rules, options, extra_plugins, revisions)


def _under(added: tuple[object, ...], option: str, text: str) -> str:
    try:
        return text.under(added) if isinstance(text, FileText) else text
    except Unreadable as error:
        raise bad_value(option, error.fault) from None


@lru_cache(maxsize=16)
def _assemble(
    name: str,
    seats: tuple[str, ...] | None,
    house_rules: tuple[str, ...],
    options: tuple[tuple[str, str], ...],
    extra_plugins: ExtraPlugins,
    revisions: tuple[tuple[str, int], ...],
) -> Rulebook:
    named = (*house_rules, *(each for each, _ in revisions if fold(each) != fold(name)))
    plugins = catalog_for(extra_plugins, name, named)
    game, plugin = plugins.game(name)
    chosen = house_rules_named(plugins, game, house_rules)
    seats = checked_seats(game, seating_of(game, chosen), seats)
    in_force = revisions_in_force(plugins, game, chosen, revisions)
    try:
        values = Options(game, plugin.name, chosen, seats)
        _refuse_idle_options(plugins, game, values, options)
        values.choose(options, in_force)
        refuse_conflicts(chosen, values.holds)
        active = ActiveRules(game, plugin, chosen).seeing(values.values_by_owner())
        seating = seating_of(game, chosen).sides or game.sides
        sides = _sides(seating(seats) if seating else {seat: (seat,) for seat in seats}, seats)
        sharing = {
            seat: own if game.private_to == "side" else (seat,)
            for own in sides.values()
            for seat in own
        }
        setup: Setup[Any] = Setup(
            game.name,
            seats,
            sides,
            values.values_for(game.name),
            tuple(rule.name for rule, _ in chosen),
            None,
            answers_under(active),
            active.unchanged,
            in_force,
            added_content(game, chosen),
            sharing,
        )
        if game.prepare:
            setup = attrs.evolve(setup, settings=game.prepare(setup))
        elif game.grid is not None or game.fleet is not None:
            grid = game.grid(setup) if callable(game.grid) else game.grid
            fleet = game.fleet(setup) if callable(game.fleet) else game.fleet
            setup = attrs.evolve(setup, settings=PlainSettings(grid, fleet))
    except (BadSetup, PluginError):
        raise
    except Unreadable as error:
        raise BadSetup(error.fault) from None
    except crashes() as error:
        raise crash(plugin.name, error, "the set-up") from error
    terms = Terms(
        tuple(rule.name for rule, _ in chosen if rule.name not in game.built_in),
        FrozenMap(values.written),
        in_force,
        values.declared,
        tuple(values.given.items()),
        extra_plugins,
        FrozenMap(values.left_out),
    )
    return Rulebook(game, setup, active, terms)


def _sides(
    given: Mapping[str, Sequence[str]], seats: tuple[str, ...]
) -> FrozenMap[str, tuple[str, ...]]:
    sides = FrozenMap({side: tuple(members) for side, members in given.items()})
    if sorted(seat for members in sides.values() for seat in members) != sorted(seats):
        raise ValueError(f"each seat is on one side, unlike in {dict(sides)}")
    return sides


def _refuse_idle_options(
    plugins: Catalog, game: Game, values: Options, given: Sequence[tuple[str, str]]
) -> None:
    """An option of a house rule that is not named is a forgotten house rule, not a misspelling."""
    for name, _ in given:
        if name not in values:
            for rule, _ in plugins.fitting(game):
                if any(fold(option.name) == fold(name) for option in rule.options):
                    problem = "the option {option} needs the house rule {rule} to be named"
                    raise BadSetup(problem, name, code="idle-option", option=name, rule=rule.name)
