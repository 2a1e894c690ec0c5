"""Carries out the lines that a record could hold: actions, outcomes, and the header."""

from random import Random

from referee.cli.terminal.seating import Seating
from referee.dice import pick
from referee.errors import Illegal, Unreadable, Violation
from referee.faults import Fault
from referee.hidden import seats_in
from referee.match.match import Match
from referee.record import header_lines, result_of
from referee.records.read import notation
from referee.rules.chance import ChanceRequest
from referee.text import fold, shown, split, unquote
from referee.turns import TABLE


def play(seating: Seating, actor: str, text: str) -> bool:
    """Play an action, or note why not. The reasons go only to whoever may know them."""
    match, words = seating.match, notation.action_and_answer(text)[0]
    try:
        action, answer = match.read(actor, text)
        seating.cell_names.hear(actor, words, action)
        ruling = match.judge(actor, words)
    except Unreadable as error:
        # Suggestions come from the actor's own view, and the table's holds every secret.
        tells_all = actor == TABLE and match.secrecy != "none"
        return _refuse(seating, actor, [str(error).partition(";")[0] if tells_all else str(error)])
    if not ruling.legal:
        # That it is not someone's turn is known to all, and is no reason to hand over.
        private = any(
            each.code not in ("not-your-turn", "side-out", "game-over")
            for each in ruling.violations
        )
        reasons = [_said(seating, actor, each) for each in ruling.violations]
        return _refuse(seating, actor, reasons, private)
    for warning in ruling.warnings:
        seating.note((f"warning: {_said(seating, actor, warning)}", "warning"), actor)
    match.play(actor, action)
    seating.chosen = False
    if actor != TABLE:
        seating.actor = actor
    # The game's own judge of claims sees everything, so a guess could be tried out on it.
    if answer and not match.chance_request and (move := match.last_move) and move.answer != answer:
        problem = f"the answer is {shown(move.answer or '')}, not {shown(answer)}"
        seating.note((problem, "warning"), actor)
    return True


def _refuse(seating: Seating, actor: str, reasons: list[str], private: bool = True) -> bool:
    if private and actor != TABLE and seating.discreet:
        seating.choose(actor)
    for reason in reasons:
        seating.note((reason, "refusal"), actor if private else None)
    return False


def _said(seating: Seating, actor: str, violation: Violation) -> str:
    """The table's checks see everything, so where there are secrets only the rule is cited."""
    rule = seating.match.rules.by_id.get(violation.rule)
    if actor == TABLE and rule is not None and seating.match.secrecy != "none":
        return f"{violation.rule}: {rule.text}"
    return seating.cell_names.say(actor, violation)


def supply(match: Match, text: str, rng: Random) -> None:
    """Give the match the rolls or cards on a line, without ever repeating a secret one."""
    values = split(text)
    if all(word.isdigit() for word in text.split()):
        values = text.split()
    for place, value in enumerate(values):
        request = match.chance_request
        if request is None:
            fault = Fault("not-awaited", "no roll or card is awaited")
            if place:
                problem = "only the first {used} of those {given} were needed, and used"
                fault = Fault("too-many-outcomes", problem, used=place, given=len(values))
            raise _refusal(fault)
        try:
            match.supply(at_random(request, rng) if fold(value) == "random" else _bare(value))
        except Illegal:
            if seats_in(request.seen_by) is None:
                raise
            problem = "that is not a {what} that can come here; type it again"
            fault = Fault("impossible-secret", problem, what=request.what)
            raise _refusal(fault) from None


def _refusal(fault: Fault) -> Illegal:
    return Illegal([Violation("core/chance", str(fault), code=fault.code, facts=fault.facts)])


def _bare(value: str) -> str:
    try:
        ((what, result),) = notation.outcomes(value)
    except Unreadable:
        return unquote(value)
    return f"{what} {result}"


def at_random(request: ChanceRequest, rng: Random) -> str:
    return f"{request.what} {request.possible[pick(rng, range(len(request.possible)))]}"


def agree(match: Match, word: str, text: str) -> None:
    """A piped record's own lines are passed over if they are true of this match."""
    if word in ("tag", "to resume"):
        return
    if word == "result":
        result = result_of(match.outcome) or "unfinished"
        if fold(text) == fold(result):
            return
        problem = "the result is {result:quoted}, not {got:quoted}"
        raise Unreadable(problem, code="other-result", result=result, got=text.strip())
    own = (notation.parts_of(line) for line in header_lines(match.record()))
    known = [parts[1] for parts in own if parts and notation.header_word(parts[0] or "") == word]
    if not any(_same(word, text, each) for each in known):
        problem = "{term:quoted} is not among this match's terms, which the command line sets"
        raise Unreadable(problem, code="not-a-term", term=f"{word}: {text.strip()}")


def _same(word: str, one: str, other: str) -> bool:
    order = sorted if word in ("house rules", "revisions") else list
    return order(map(fold, notation.names(one))) == order(map(fold, notation.names(other)))
