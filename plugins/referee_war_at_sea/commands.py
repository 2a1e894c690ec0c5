"""`referee war-at-sea`: one player's jobs at home."""

import json
import sys
from collections.abc import Callable, Iterable
from random import Random, SystemRandom
from typing import Any

import click

from referee import ChanceRequest, Illegal, Unreadable, to_data
from referee.dice import D6, pick
from referee.rules import Fault
from referee.text import count, listing, possessive, printable
from referee_war_at_sea import flags, reports
from referee_war_at_sea.fleets import SEAT, check_fleet, roll_arrival, tally
from referee_war_at_sea.lists import read_list
from referee_war_at_sea.proposals import propose


def _say(lines: Iterable[str], data: object = None) -> None:
    for line in lines if data is None else [json.dumps(data)]:
        click.echo(printable(line))


def _rng(seed: int | None) -> Random:
    return SystemRandom() if seed is None else Random(seed)


class _Command(click.Command):
    """Under `--json`, a failure is an object too."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Illegal as error:
            if ctx.params["as_json"]:
                _say((), {"legal": False, "violations": to_data(error.violations)})
            raise
        except Unreadable as error:
            if ctx.params["as_json"]:
                _say(
                    (), {"error": {"code": error.code, "message": str(error), "facts": error.facts}}
                )
            if error.code != "several-faults":
                raise
            for line in error.message.split("\n"):
                click.echo(f"error: {printable(line)}", err=True)
            sys.exit(2)


@click.group("war-at-sea")
def group() -> None:
    """Roll for, check, propose and bring on a War at Sea fleet.

    A list or a collection is CSV, .xlsx, JSON, or text with lines such as "2x Grey Wolf".
    """


@group.command("roll", cls=_Command)
@flags.roll
@click.option("--seed", type=int, help="Make the roll repeatable.")
@flags.shared
def roll_command(roll: str | None, seed: int | None, as_json: bool, **given: Any) -> None:
    """Roll on the selection table, or look up your own dice."""
    terms, rng = flags.terms_of(given)[0], _rng(seed)
    dice = flags.two_dice(roll) or [pick(rng, D6.faces), pick(rng, D6.faces)]
    figures = tally(terms.rolled(dice).view(SEAT), ())
    data = reports.verdict_data(figures)
    wanted = {key: data[key] for key in ("points", "roll", "quota", "needed")}
    _say([reports.roll_line(figures)], wanted if as_json else None)


@group.command("check", cls=_Command)
@click.argument("fleet", metavar="LIST")
@flags.roll
@flags.collection
@flags.side
@flags.year
@flags.shared
def check_command(fleet: str, roll: str | None, as_json: bool, **given: Any) -> None:
    """Say whether a list is legal for the points and a roll.

    Exits with 0 if it is, 1 if it is not, and 2 if a file cannot be read.
    """
    terms, owned = flags.terms_of(given)
    verdict = check_fleet(terms.rolled(flags.two_dice(roll)), read_list(fleet, owned), owned)
    _say(reports.verdict_lines(verdict), reports.verdict_data(verdict) if as_json else None)
    sys.exit(1 if verdict.violations else 0)


@group.command("propose", cls=_Command)
@click.argument("collection")
@flags.roll
@click.option("--seed", type=int, help="Pick another fleet of the same points.")
@flags.side
@flags.year
@flags.shared
def propose_command(roll: str | None, seed: int | None, as_json: bool, **given: Any) -> None:
    """Print a legal list, as near the points as a collection allows.

    Exits with 0 for a fleet, 1 if none exists, and 2 if house rules made the search give up.
    """
    terms, owned = flags.terms_of(given)
    match = terms.rolled(flags.two_dice(roll))
    proposal = propose(match, owned, seed)
    data: dict[str, Any] = {"proved": proposal.proved, "left_out": list(proposal.left_out)}
    lines = [f"# {line}" for line in proposal.left_out]
    if proposal.fleet:
        verdict = check_fleet(match, proposal.fleet, owned)
        data |= reports.verdict_data(verdict)
        lines += reports.list_lines(verdict)
        lines += [f"# warning: {warning}" for warning in verdict.warnings]
        if not proposal.proved:
            lines.append("# A fleet nearer the points may exist: the search gave up on it.")
    else:
        data |= {"legal": False, "cards": [], "why": proposal.why, "warnings": []}
        found = "exists" if proposal.proved else "was found"
        lines.append(f"No legal fleet {found}: {proposal.why}.")
        lines += reports.torpedo_advice(figures := tally(match.view(SEAT), owned.entries))
        if proposal.proved and figures.quota:
            lines.append("The table may grant you a new roll.")
    _say(lines, data if as_json else None)
    sys.exit(0 if proposal.fleet else 1 if proposal.proved else 2)


@group.command("arrive", cls=_Command)
@click.argument("fleet", metavar="LIST")
@click.option(
    "--embark",
    "embarks",
    multiple=True,
    metavar='"AIRCRAFT on CARRIER"',
    help="Try to embark an aircraft. Repeat it for more, in order.",
)
@click.option("--dice", metavar="3,1,6", help="Real dice: each --embark, then each other card.")
@click.option("--ask", is_flag=True, help="Ask for each real die in turn.")
@click.option("--seed", type=int, help="Make the rolls repeatable.")
@flags.collection
@flags.side
@flags.year
@flags.shared
def arrive_command(
    fleet: str,
    embarks: tuple[str, ...],
    dice: str | None,
    ask: bool,
    seed: int | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Roll a list's arrival, and print its six piles with the rows allowed."""
    if (dice is not None) + ask + (seed is not None) > 1:
        raise click.UsageError("give only one of --dice, --ask and --seed")
    terms, owned = flags.terms_of(given)
    entries, match = read_list(fleet, owned), terms.start(selection="none")
    verdict = check_fleet(match, entries, owned)
    if verdict.violations:
        lines = [
            *reports.note_lines(verdict),
            *map(str, verdict.violations),
            "The fleet is not legal.",
        ]
        _say(lines, reports.verdict_data(verdict) if as_json else None)
        sys.exit(1)
    real = _RealDice(flags.dice_in(dice, "--dice")) if dice is not None else None
    match = roll_arrival(match, entries, embarks, real or (_asked if ask else _thrown(_rng(seed))))
    if real:
        real.refuse_a_wrong_count()
    warnings = (*verdict.warnings, *match.warnings)
    data = {"piles": reports.piles_data(match), "warnings": to_data(warnings)}
    data["notes"] = to_data(verdict.notes)
    lines = [*reports.pile_lines(match), *reports.note_lines(verdict)]
    lines += [f"warning: {warning}" for warning in warnings]
    _say(lines, data if as_json else None)


def _thrown(rng: Random) -> Callable[[ChanceRequest], int | str]:
    return lambda request: pick(rng, [str(face) for face in request.possible])


def _purpose(request: ChanceRequest) -> str:
    return printable(request.why.replace(f"{possessive(SEAT)} ", "", 1))


def _asked(request: ChanceRequest) -> str:
    faces = click.Choice([str(face) for face in request.possible])
    prompt = f"{request.what} for {_purpose(request)}"
    return str(click.prompt(prompt, type=faces, show_choices=False, err=True))


class _RealDice:
    """Hands out the player's dice. Past the last it goes on with 1s, to learn what is missing."""

    def __init__(self, dice: list[int]) -> None:
        self._dice = dice
        self._wanted: list[str] = []

    def __call__(self, request: ChanceRequest) -> int:
        self._wanted.append(_purpose(request))
        return self._dice[len(self._wanted) - 1] if len(self._wanted) <= len(self._dice) else 1

    def refuse_a_wrong_count(self) -> None:
        given, needed = len(self._dice), len(self._wanted)
        if given != needed:
            figures = {"given": given, "needed": needed, "without": self._wanted[given:]}
            raise Unreadable(Fault("wrong-dice-count", _wrong_count, **figures))


def _wrong_count(given: int, needed: int, without: list[str]) -> str:
    lack = f"; there is none for {listing(without, most=3)}" if without else ""
    return f"--dice has {count(given, 'die', 'dice')}, and this arrival takes {needed}{lack}"
