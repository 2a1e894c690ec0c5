"""What the chart may give, and which ship takes it."""

from attrs import asdict

from referee.rules import Fault, Rules, says
from referee_battle_board.actions import Assign, ReadChart, Target, results_of
from referee_battle_board.chart import TOO_MANY, Results, too_many
from referee_battle_board.checks.names import WHERE
from referee_battle_board.naming import meant
from referee_battle_board.state import CALLED, View

rules = Rules()

_LEFT = "(left: {sunk} sunk, {damaged} damaged, {abort} abort)"


@rules.check("chart-limit", "A chart gives at most 99 results of a kind.", on=ReadChart, basic=True)
@says("too-many-results", TOO_MANY)
def chart_limit(view: View, action: ReadChart) -> Fault | None:
    return too_many(results_of(action))


@rules.check(
    "worst-first",
    "Results are assigned one at a time: sinkings first, then damage, then aborts.",
    on=(Assign, Target),
)
@says("not-next", "the next result is {next}, not {result} " + _LEFT)
def worst_first(view: View, action: Assign | Target) -> Fault | None:
    results = view.public.volleys[0].results or Results()
    if action.result == results.worst:
        return None
    return Fault("not-next", next=results.worst, result=action.result, **asdict(results))


@rules.check(
    "result-given",
    "Only a result that the chart gave is assigned.",
    on=(Assign, Target),
    after="worst-first",
)
@says("no-such-result", "there is no {result} result to assign " + _LEFT)
def result_given(view: View, action: Assign | Target) -> Fault | None:
    results = view.public.volleys[0].results or Results()
    if getattr(results, action.result):
        return None
    return Fault("no-such-result", result=action.result, **asdict(results))


@rules.check(
    "zone-fired-on",
    "A result goes to a ship that is still in the zone that was fired on.",
    on=(Assign, Target),
    after="known-ships",
    basic=True,
)
@says(
    "not-under-fire",
    lambda zone, ship, place: f"the fire was at the {CALLED[zone]}, and {ship} is {WHERE[place]}",
)
def zone_fired_on(view: View, action: Assign | Target) -> Fault | None:
    ship, zone = meant(view, action)[0], view.public.volleys[0].zone
    if ship.place == zone:
        return None
    return Fault("not-under-fire", zone=zone, ship=ship.name, place=ship.place)
