"""What the chart may give, and which ship takes it."""

from referee.rules import Rules
from referee_battle_board.actions import Assign, ReadChart, Target, results_of
from referee_battle_board.chart import Results, too_many
from referee_battle_board.checks.names import whereabouts
from referee_battle_board.naming import meant
from referee_battle_board.state import CALLED, View

rules = Rules()


@rules.check("chart-limit", "A chart gives at most 99 results of a kind.", on=ReadChart, basic=True)
def chart_limit(view: View, action: ReadChart) -> str | None:
    return too_many(results_of(action))


@rules.check(
    "worst-first",
    "Results are assigned one at a time: sinkings first, then damage, then aborts.",
    on=(Assign, Target),
)
def worst_first(view: View, action: Assign | Target) -> str | None:
    results = view.public.volleys[0].results or Results()
    if action.result == results.worst:
        return None
    return f"the next result is {results.worst}, not {action.result} (left: {results})"


@rules.check(
    "result-given",
    "Only a result that the chart gave is assigned.",
    on=(Assign, Target),
    after="worst-first",
)
def result_given(view: View, action: Assign | Target) -> str | None:
    results = view.public.volleys[0].results or Results()
    if getattr(results, action.result):
        return None
    return f"there is no {action.result} result to assign (left: {results})"


@rules.check(
    "zone-fired-on",
    "A result goes to a ship that is still in the zone that was fired on.",
    on=(Assign, Target),
    after="known-ships",
    basic=True,
)
def zone_fired_on(view: View, action: Assign | Target) -> str | None:
    ship, zone = meant(view, action)[0], view.public.volleys[0].zone
    if ship.place == zone:
        return None
    return f"the fire was at the {CALLED[zone]}, and {whereabouts([ship])}"
