"""Help from a seat's choices: a hint, the whole list, and all about one action."""

from collections.abc import Iterator
from itertools import groupby

from referee.cli.reference import usage
from referee.cli.terminal.screen import Message
from referee.data.schemas.shapes import about
from referee.match.match import Match
from referee.rules.actions import Action
from referee.rules.checks import Check
from referee.rules.common import COMMON_VERBS
from referee.rules.forms import Field, Form
from referee.rules.options import Option
from referee.rules.verbs import Verb
from referee.text import fold, listing, unknown
from referee.turns import TABLE

Offer = Action | Form | str
"""Something to play. Text is the mere shape of an action."""

_MOST_HINTED = 4


def offers_to(match: Match, actor: str) -> dict[Verb, list[Offer]]:
    """What an actor may do, by verb. The table's choices would tell secrets, if there are any."""
    if actor == TABLE and match.secrecy != "none":
        return shapes(match, actor)
    verbs = {verb.action: verb for verb in match.rules.verbs}
    offers: dict[Verb, list[Offer]] = {}
    for offer in match.choices(actor):
        kind = offer.action if isinstance(offer, Form) else type(offer)
        offers.setdefault(verbs[kind], []).append(offer)
    return offers


def shapes(match: Match, actor: str) -> dict[Verb, list[Offer]]:
    """The actions of this phase, without asking any rule."""
    phase, verbs = match.view(None).turn.phase, match.rules.verbs
    timely = (verb for verb in verbs if phase in (verb.during or [phase]))
    return {verb: [verb.action.usage()] for verb in timely if verb.table == (actor == TABLE)}


def of_the_game(offers: dict[Verb, list[Offer]]) -> dict[Verb, list[Offer]]:
    """The offers, less resigning and the like, which are always there."""
    common = [verb.action for verb in COMMON_VERBS]
    return {verb: each for verb, each in offers.items() if verb.action not in common}


def in_place_of_phase(match: Match) -> list[Option]:
    """The options that would skip the present phase."""
    phase = match.view(None).turn.phase
    return [o for o in match.rules.game.options if o.skips == phase and not match.outcome]


def hints(offers: dict[Verb, list[Offer]]) -> list[str]:
    parts: list[str] = []
    for verb, each in of_the_game(offers).items():
        if len(each) <= _MOST_HINTED:
            parts += map(_brief, each)
        elif isinstance(each[0], Form):
            parts.append(f"{_brief(each[0])}, or {len(each) - 1} more")
        else:
            parts.append(f"{verb.action.usage()} ({len(each)} ways, such as {each[0]})")
    return parts


def _brief(offer: Offer) -> str:
    if not isinstance(offer, Form):
        return str(offer)
    shape = offer.fill(**{blank.name: blank.name.upper() for blank in offer.fields})
    return f"{shape} ({offer.prompt.rstrip('.')})" if offer.prompt else shape


def listed(offers: list[Offer]) -> Iterator[Message]:
    """A line for each run of actions that differ only in their last word."""
    plain = (str(offer).rpartition(" ") for offer in offers if not isinstance(offer, Form))
    for start, run in groupby(plain, key=lambda parts: parts[0] + parts[1]):
        yield f"  {start}{' | '.join(last for _, _, last in run)}", ""
    for form in (offer for offer in offers if isinstance(offer, Form)):
        yield f"  {form}", ""
        yield from ((f"    {each.name.upper()}: {_takes(each)}", "quiet") for each in form.fields)


def _takes(blank: Field) -> str:
    if blank.kind == "number":
        return f"{blank.least} to {blank.most}"
    if blank.kind == "text":
        return f"such as {blank.example}"
    size = str(blank.most) if blank.least == blank.most else f"{blank.least} to {blank.most}"
    return f"{size} of {listing(blank.options, most=120)}"


def about_action(match: Match, word: str, offers: dict[Verb, list[Offer]]) -> Iterator[Message]:
    verbs = match.rules.verbs
    meant = [verb for verb in verbs if fold(word) in (fold(verb.name), fold(verb.action.keyword()))]
    if not meant:
        yield unknown("action", word, dict.fromkeys(v.action.keyword() for v in verbs)), "refusal"
    for verb in meant:
        yield usage(verb), "title"
        yield about(verb.action), ""
        for rule in match.rules.by_id.values():
            if isinstance(rule, Check) and verb.action in rule.on:
                yield f"  {rule.id}: {rule.text}", ""
        if verb in offers:
            yield "Now:", "title"
            yield from listed(offers[verb])
