"""The plugins, house rules and options that a caller gives from Python, in one plain form."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from referee.errors import BadSetup
from referee.rules.discovery import catalog
from referee.rules.house import HouseRule
from referee.rules.loading import NO_EXTRAS, Extras
from referee.rules.options import as_text


@frozen
class Additions:
    """What is laid over a game, or over every record: plugins, house rules, and options."""

    extras: Extras = NO_EXTRAS
    house_rules: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()


def additions(
    plugins: Iterable[object],
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
) -> Additions:
    """Raises at once for a plugin that does not load, since that is no record's fault."""
    if not isinstance(options, Mapping | None):
        raise BadSetup("options is a mapping from names to values")
    rules = [house_rules] if isinstance(house_rules, str | HouseRule) else list(house_rules or ())
    objects = [rule for rule in rules if isinstance(rule, HouseRule)]
    added = Additions(
        Extras([*Extras(plugins).plugins, *objects]) if plugins or objects else NO_EXTRAS,
        tuple(r.name if isinstance(r, HouseRule) else as_name(r, "house rules") for r in rules),
        tuple((as_name(name, "option"), as_text(value)) for name, value in (options or {}).items()),
    )
    catalog(added.extras)
    return added


def as_name(name: object, about: str) -> str:
    if not isinstance(name, str):
        raise BadSetup(f"{about}: expected a name, not {name!r}", about)
    return name
