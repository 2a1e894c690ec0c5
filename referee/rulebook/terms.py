"""Settles the seats, house rules and options that were asked for, or says why they do not go."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from referee.discovery.catalog import Catalog
from referee.discovery.loading import described
from referee.errors import BadSetup, PluginError, Unreadable, crashes
from referee.frozen import FrozenMap
from referee.rules.game import Game
from referee.rules.house import HouseRule
from referee.rules.options import DataText, Option, as_text
from referee.text import CONTROL, count, fold, listing, shown, unknown
from referee.turns import TABLE

HEADERS = (
    "game",
    "seats",
    "house rules",
    "option",
    "tag",
    "chance",
    "result",
    "format",
    "revisions",
)
HEADER_WORDS = {fold(word): word for word in HEADERS} | {
    "houserule": "house rules",
    "revision": "revisions",
}
"""The words that begin a record's own lines, by their folded spelling."""

HouseRules = list[tuple[HouseRule, str]]
"""House rules in the order of their names, each with its plugin."""


def settle_seats(game: Game, seats: Sequence[str] | None) -> tuple[str, ...]:
    if seats is None:
        return game.seats
    seen: dict[str, str] = {}
    for seat in seats:
        key = fold(seat)
        if not key or CONTROL.search(seat):
            problem = "a name needs a letter or a digit, and no line break or control character"
        elif key == TABLE or key in HEADER_WORDS:
            problem = "records use that word"
        elif key in seen:
            problem = f"it is too like {shown(seen[key])}"
        else:
            seen[key] = unicodedata.normalize("NFC", seat)
            continue
        raise BadSetup(f"a seat cannot be called {shown(seat)}: {problem}", "seats")
    allowed = game.seat_counts or (len(game.seats),)
    if len(seen) not in allowed:
        raise BadSetup(
            f"{game.name} is for {listing(allowed, 'or')} seats, not {count(len(seen), 'seat')}",
            "seats",
        )
    return tuple(seen.values())


def settle_house_rules(catalog: Catalog, game: Game, names: Sequence[str]) -> HouseRules:
    found = (catalog.house_rule(name, game) for name in (*game.built_in, *names))
    by_name = {rule.name: (rule, plugin) for rule, plugin in found}
    return [by_name[name] for name in sorted(by_name)]


def settle_revisions(
    catalog: Catalog, game: Game, house_rules: HouseRules, recorded: Sequence[tuple[str, int]]
) -> FrozenMap[str, int]:
    in_force = {game.name: game.revision} | {rule.name: rule.revision for rule, _ in house_rules}
    for name, revision in recorded:
        owner = game if fold(name) == fold(game.name) else catalog.house_rule(name, game)[0]
        if revision > owner.revision:
            raise BadSetup(
                "the record was written under revision {revision} of {name}, which is later "
                "than the installed revision {installed}; upgrade it to judge this record",
                "revisions",
                code="later-revision",
                revision=revision,
                name=name,
                installed=owner.revision,
            )
        if owner.name in in_force:
            in_force[owner.name] = revision
    return FrozenMap(in_force)


def title(rule: HouseRule, plugin: str) -> str:
    return f"the house rule {rule.name}" + ("" if plugin == rule.name else f" (from {plugin})")


class Options:
    """The options of a game and its house rules, with the value of each."""

    def __init__(
        self, game: Game, plugin: str, house_rules: HouseRules, seats: tuple[str, ...]
    ) -> None:
        self._seats = seats
        self.declared = {fold(option.name): option for option in game.options}
        self._plugins = dict.fromkeys(self.declared, plugin)
        self.values: dict[str, Any] = {}
        self.written: dict[str, str] = {}
        for rule, source in house_rules:
            for option in rule.options:
                if (key := fold(option.name)) in self.declared:
                    raise BadSetup(
                        f"{title(rule, source)} adds the option {option.name}, "
                        f"which {self._plugins[key]} has already",
                        "house rules",
                    )
                self.declared[key], self._plugins[key] = option, source

    def find(self, name: str) -> Option:
        if fold(name) not in self.declared:
            names = [option.name for option in self.declared.values()]
            raise BadSetup(unknown("option", name, names), name)
        return self.declared[fold(name)]

    def read(self, option: Option, text: str) -> Any:
        try:
            return option.read(text)
        except Unreadable as error:
            if not option.seats:
                raise BadSetup(f"option {option.name}: {error.message}", option.name) from None
        except crashes() as error:
            plugin = self._plugins[fold(option.name)]
            raise PluginError(plugin, described(error), f"option {option.name}") from error
        for seat in self._seats:
            if fold(seat) == fold(text):
                return seat
        known = [*option.values.split(", ")[:-1], *self._seats]
        raise BadSetup(f"option {option.name}: {unknown('value', text, known)}", option.name)

    def settle(self, given: Sequence[tuple[str, str]], house_rules: HouseRules) -> None:
        chosen: dict[str, str] = {}
        for name, text in given:
            option = self.find(name)
            if option.name in chosen:
                raise BadSetup(f"the option {option.name} is given twice", name)
            chosen[option.name] = self._as_text(option, text)
        defaults = self._changed_defaults(house_rules, chosen)
        for option in self.declared.values():
            typed = chosen.get(option.name, defaults.get(option.name, option.default))
            value = self.values[option.name] = None if typed is None else self.read(option, typed)
            wanted = option.recorded == "always" or option.name in chosen
            if wanted and option.recorded != "never" and value is not None:
                text = self.written[option.name] = option.write(value)
                if CONTROL.search(text):
                    problem = "it cannot hold a line break or a control character"
                    raise BadSetup(f"option {option.name}: {problem}", option.name)

    def _as_text(self, option: Option, text: str) -> str:
        if isinstance(text, DataText) and option.from_data is not None:
            # Data of another shape, such as a list of names, reads as any Python value does.
            with suppress(LookupError, TypeError, ValueError, AttributeError):
                return option.from_data(text.data)
        return str(text)

    def _changed_defaults(self, house_rules: HouseRules, chosen: dict[str, str]) -> dict[str, str]:
        defaults: dict[str, tuple[str, str]] = {}
        for rule, plugin in house_rules:
            for name, value in rule.defaults.items():
                try:
                    option = self.find(name)
                    wanted = self.read(option, as_text(value))
                except BadSetup as error:
                    raise BadSetup(f"{title(rule, plugin)}: {error}", "house rules") from None
                text, other = defaults.setdefault(
                    option.name, (as_text(value), title(rule, plugin))
                )
                if option.name not in chosen and self.read(option, text) != wanted:
                    raise BadSetup(
                        f"{other} and {title(rule, plugin)} give {option.name} different defaults; "
                        "set that option to settle it",
                        "house rules",
                    )
        return {name: text for name, (text, _) in defaults.items()}


def refuse_conflicts(house_rules: HouseRules, options: Options) -> None:
    named = {fold(rule.name): title(rule, plugin) for rule, plugin in house_rules}

    def holds(term: str) -> bool:
        name, equals, value = (part.strip() for part in term.partition("="))
        if not equals:
            return fold(name) in named
        option = options.declared.get(fold(name))
        return option is not None and options.values[option.name] == options.read(option, value)

    for rule, plugin in house_rules:
        for term in rule.conflicts:
            if holds(term):
                other = named.get(fold(term), f"the option {term}")
                raise BadSetup(f"{title(rule, plugin)} conflicts with {other}", "house rules")
        for term in rule.needs:
            if not holds(term):
                other = f"the option {term}" if "=" in term else f"the house rule {term}"
                raise BadSetup(f"{title(rule, plugin)} needs {other} as well", "house rules")
