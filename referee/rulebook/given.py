"""The plugins, house rules and options that a caller gives from Python, in one plain form."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from referee.discovery.catalog import catalog
from referee.discovery.loading import NO_EXTRA_PLUGINS, ExtraPlugins
from referee.errors import BadSetup
from referee.rules.house import HouseRule
from referee.rules.options import DataText, as_text


@frozen(eq=False, repr=False)
class GivenTerms:
    """What is laid over a game, or over every record: plugins, house rules, and options."""

    plugins: ExtraPlugins = NO_EXTRA_PLUGINS
    house_rules: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()


def given_terms(
    plugins: Iterable[object],
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
) -> GivenTerms:
    """Raises at once for a plugin that does not load, since that is no record's fault."""
    if not isinstance(options, Mapping | None):
        raise BadSetup("options is a mapping from names to values", code="bad-options")
    rules = [house_rules] if isinstance(house_rules, str | HouseRule) else list(house_rules or ())
    objects = [rule for rule in rules if isinstance(rule, HouseRule)]
    added = GivenTerms(
        ExtraPlugins([*ExtraPlugins(plugins).given, *objects])
        if plugins or objects
        else NO_EXTRA_PLUGINS,
        tuple(r.name if isinstance(r, HouseRule) else as_name(r, "house rules") for r in rules),
        given_options(options or {}),
    )
    catalog(added.plugins, game="")
    return added


def given_options(options: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    """Each option with its text. One that is None is left out, and so has its default."""
    return tuple(
        (
            as_name(name, "option"),
            DataText.of(value) if isinstance(value, Mapping | list | tuple) else as_text(value),
        )
        for name, value in options.items()
        if value is not None
    )


def as_name(name: object, about: str) -> str:
    if not isinstance(name, str):
        raise BadSetup(
            "{what}: expected a name, not {got}",
            about,
            code="not-a-name",
            what=about,
            got=repr(name),
        )
    return name
