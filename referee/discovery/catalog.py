"""The games and house rules that the plugins offer, found by name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from referee.discovery.loading import (
    NO_EXTRA_PLUGINS,
    RULE_HOOKS,
    ExtraPlugins,
    Plugin,
    PluginSource,
    installed_plugins,
    register,
    run_source,
)
from referee.errors import BadSetup, PluginError
from referee.faults import Fault
from referee.rules.game import Game
from referee.rules.house import HouseRule
from referee.text import fold


class Catalog:
    """The games and house rules of the installed plugins and of some `extra` ones."""

    def __init__(self, extra: Sequence[object], game: str | None) -> None:
        installed, broken = installed_plugins(game)
        # A file stands in for its own installed copy, so that its author can go on working on it.
        files = {Path(given.path).stem for given in extra if isinstance(given, PluginSource)}
        installed = tuple(plugin for plugin in installed if plugin.name not in files)
        self.plugins = list(installed)
        self.broken = list(broken)
        self.games: list[tuple[Game, Plugin]] = []
        self.house_rules: list[tuple[HouseRule, str]] = []
        for plugin in installed:
            try:
                self._add(plugin)
            except PluginError as error:
                self.broken.append((plugin.name, error))
        for given in extra:
            if isinstance(given, HouseRule):
                self._add_house_rule(given, given.name)
                continue
            if isinstance(given, PluginSource):
                name, given = given.path, run_source(given)
            else:
                name = getattr(given, "__name__", type(given).__name__)
            if not any(plugin.manager.is_registered(given) for plugin in self.plugins):
                self.plugins.append(register(name, given))
                self._add(self.plugins[-1])

    def _add(self, plugin: Plugin) -> None:
        games = plugin.call("referee_games", Game)
        house_rules = plugin.call("referee_house_rules", HouseRule)
        for hook in RULE_HOOKS:
            if not games and getattr(plugin.manager.hook, hook).get_hookimpls():
                advice = "it adds no game; to change another plugin's game, add a HouseRule"
                raise PluginError(plugin.name, advice, hook)
        self.games += [(game, plugin) for game in games]
        for rule in house_rules:
            self._add_house_rule(rule, plugin.name)

    def _add_house_rule(self, rule: HouseRule, plugin: str) -> None:
        if not any(rule is known for known, _ in self.house_rules):
            self.house_rules.append((rule, plugin))

    def game(self, name: str) -> tuple[Game, Plugin]:
        found = [(game, plugin) for game, plugin in self.games if fold(game.name) == fold(name)]
        if len(found) > 1:
            plugins = [plugin.name for _, plugin in found]
            problem = "the plugins {plugins} each add a game called {game}"
            raise BadSetup(problem, code="game-clash", plugins=plugins, game=name)
        if not found:
            known = sorted(game.name for game, _ in self.games)
            raise BadSetup(self._missing("game", name, known))
        return found[0]

    def fitting(self, game: Game) -> list[tuple[HouseRule, str]]:
        """The house rules that fit a game, by name."""
        fits = [
            (rule, plugin)
            for rule, plugin in self.house_rules
            if not rule.games or fold(game.name) in map(fold, rule.games)
        ]
        return sorted(fits, key=lambda found: found[0].name)

    def house_rule(self, name: str, game: Game) -> tuple[HouseRule, str]:
        fitting = self.fitting(game)
        found = [(rule, plugin) for rule, plugin in fitting if fold(rule.name) == fold(name)]
        if len(found) > 1:
            problem = "the plugins {plugins} each add a house rule called {rule}"
            fault = Fault("house-rule-clash", problem, plugins=[p for _, p in found], rule=name)
        elif found:
            return found[0]
        elif others := [rule for rule, _ in self.house_rules if fold(rule.name) == fold(name)]:
            fits = [each for rule in others for each in rule.games]
            problem = "the house rule {rule} fits {fits}, not {game}"
            fault = Fault("wrong-game", problem, rule=others[0].name, fits=fits, game=game.name)
        else:
            fault = self._missing("house rule", name, [rule.name for rule, _ in fitting])
        raise BadSetup(fault, "house rules")

    def _missing(self, what: str, name: str, known: list[str]) -> Fault:
        for point, error in self.broken:
            if fold(point) == fold(name):
                raise PluginError(error.plugin, error.message, error.rule)
        fault = Fault.unknown(what, name, known)
        if not fault.facts["guess"]:
            fault = fault.within(
                "{}. If it comes from a plugin, install that, or give its file: --plugin FILE, "
                "plugins=[FILE] in Python, or --referee-plugin FILE in pytest"
            )
        if failed := list(dict.fromkeys(error.plugin for _, error in self.broken)):
            fault = fault.within(
                "{} (not loaded: {failed}; `referee games` says why)", failed=failed
            )
        return fault


@lru_cache(maxsize=32)
def catalog(extra_plugins: ExtraPlugins = NO_EXTRA_PLUGINS, game: str | None = None) -> Catalog:
    """Everything, or for a `game` all but the plugins that are known to be for other games."""
    return Catalog(extra_plugins.given, game)


def catalog_for(extra_plugins: ExtraPlugins, game: str, house_rules: Iterable[str]) -> Catalog:
    """The least that has these, or everything if one is missing, so as to say what is near."""
    few = catalog(extra_plugins, game)
    try:
        found, _ = few.game(game)
        for name in (*found.built_in, *house_rules):
            few.house_rule(name, found)
    except BadSetup:
        return catalog(extra_plugins)
    return few
