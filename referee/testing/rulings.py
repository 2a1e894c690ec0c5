"""Assertions that read like rulings."""

from collections.abc import Iterable
from typing import Any

from referee import Illegal, Match, Ruling, Violation, resume, to_data
from referee.errors import own_name
from referee.match.sources import Source
from referee.rulebook.in_force import wordings_in
from referee.rules import Action
from referee.text import listing
from referee.turns import TABLE

Snapshot = tuple[dict[str, Any], int]


def position(record: str, *, chance: Source | None = None, plugins: Iterable[object] = ()) -> Match:
    """The match after some lines of notation, which start with `game:` and may be indented."""
    return resume(record, chance=chance, plugins=plugins)


def assert_legal(match: Match, seat: str, action: Action | str) -> Ruling:
    """Assert that an action is legal and can be carried out. The match is left as it is."""
    __tracebackhide__ = True
    ruling = match.judge(seat, action)
    if not ruling.legal:
        raise AssertionError(f"'{seat}: {action}' should be legal, but breaks {ruling}")
    match.fork().play(seat, action)
    return ruling


def assert_breaks(
    match: Match,
    seat: str,
    action: Action | str,
    rule: str,
    *more: str,
    saying: str = "",
    code: str | None = None,
) -> Ruling:
    """Assert that an action breaks just these rules, and that playing it changes nothing.

    An id may lack its prefix. `saying` is text that one of the messages must hold, and `code`
    is the code of one of the faults.
    """
    __tracebackhide__ = True
    ruling, wanted = match.judge(seat, action), (rule, *more)
    found = [v.rule if v.rule in wanted else v.rule.partition("/")[2] for v in ruling.violations]
    if sorted(found) != sorted(wanted):
        verdict = "it is legal" if ruling.legal else f"it breaks {ruling}"
        raise AssertionError(f"'{seat}: {action}' should break {', '.join(wanted)}, but {verdict}")
    if not any(saying in violation.message for violation in ruling.violations):
        raise AssertionError(f"the refusal should say '{saying}', but says: {ruling}")
    codes = [violation.code for violation in ruling.violations]
    if code is not None and code not in codes:
        raise AssertionError(f"the refusal should have the code {code}, but has {', '.join(codes)}")
    check_facts(match, ruling.violations)
    assert_refused(match, seat, action, ruling)
    return ruling


def assert_refused(match: Match, seat: str, action: Action | str, ruling: Ruling) -> None:
    __tracebackhide__ = True
    before = snapshot(match)
    try:
        match.play(seat, action)
    except Illegal as refusal:
        if refusal.violations != ruling.violations:
            raise AssertionError(
                f"judge and play disagree on '{seat}: {action}': {ruling} / {refusal}"
            ) from None
    else:
        raise AssertionError(f"judge refuses '{seat}: {action}' ({ruling}), but play accepts it")
    if snapshot(match) != before:
        raise AssertionError(f"refusing '{seat}: {action}' changed the match")


def check_facts(match: Match, said: Iterable[Violation]) -> None:
    """Assert that what rules say as data is what they declare."""
    for each in said:
        if each.code == own_name(each.rule) and not each.facts:
            continue  # A plain sentence declares nothing.
        fault = f"the fault {each.code} of {each.rule}"
        if (declared := wordings_in(match.rules).get(each.rule, {}).get(each.code)) is None:
            raise AssertionError(f"{fault} is not declared: put @says above the function")
        if set(each.facts) != set(declared.facts):
            raise AssertionError(
                f"{fault} has the facts {listing(each.facts) or 'none'}, "
                f"but @says declares {listing(declared.facts) or 'none'}"
            )


def snapshot(match: Match) -> Snapshot:
    """A deep copy of all that a match holds, which a change in place cannot reach."""
    return to_data(match.view(TABLE)), len(match.events(TABLE))
