"""Carries out the lines that a record could hold: actions, outcomes, and the header."""

from random import Random

from referee.cli.terminal import secrets
from referee.cli.terminal.seating import Seating
from referee.dice import pick
from referee.errors import Illegal, Unreadable, Violation
from referee.faults import Fault
from referee.hidden import seats_in
from referee.match.match import Match, book_of, engine_of
from referee.match.recording import as_move
from referee.record import header_lines
from referee.records.read import notation
from referee.rules.actions import Action
from referee.rules.chance import ChanceRequest
from referee.text import fold, shown, split, unquote
from referee.turns import TABLE


def play(seating: Seating, actor: str, text: str) -> bool:
    """Play an action, or note why not. The reasons go only to whoever may know them."""
    match, language = seating.match, book_of(seating.match).language
    words, answer = notation.action_and_answer(text)
    action = language.action(actor, words)
    claim = None if answer is None else language.answer(action, answer)
    ruling = match.judge(actor, action)
    if not ruling.legal:
        # That it is not someone's turn is known to all, and is no reason to hand over.
        early = actor not in match.waiting and not book_of(match).plans[type(action)].verb.anytime
        if actor != TABLE and not early and seating.discreet:
            seating.choose(actor)
        for violation in ruling.violations:
            seating.note((_said(match, actor, violation), "refusal"), None if early else actor)
        return False
    for warning in ruling.warnings:
        seating.note((f"warning: {_said(match, actor, warning)}", "warning"), actor)
    match.play(actor, action)
    seating.release()
    if actor != TABLE:
        seating.actor = actor
    if claim is not None and match.chance_request is None:
        _compare(seating, actor, action, claim)
    return True


def _said(match: Match, actor: str, violation: Violation) -> str:
    """The table's checks see everything, so where there are secrets only the rule is cited."""
    rule = book_of(match).active.rules.get(violation.rule)
    if actor == TABLE and rule is not None and secrets.table_sees_more(match):
        return f"{violation.rule}: {rule.text}"
    return str(violation)


def _compare(seating: Seating, actor: str, action: Action, claim: object) -> None:
    # The game's own judge of claims sees everything, so a guess could be tried out on it.
    book = book_of(seating.match)
    told = as_move(book, engine_of(seating.match).latest).answer
    typed = book.language.written(action, claim)[1]
    if typed != told:
        seating.note(
            (f"the answer is {shown(told or '')}, not {shown(typed or '')}", "warning"), actor
        )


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
    if word == "tag" or (word == "result" and fold(text) == "unfinished"):
        return
    if word == "result":
        problem = "the result is not {result:quoted}: the game is not over"
        raise Unreadable(problem, code="not-over", result=text.strip())
    own = (notation.parts_of(line) for line in header_lines(match.record()))
    known = [parts[1] for parts in own if parts and notation.header_word(parts[0] or "") == word]
    if not any(_same(word, text, each) for each in known):
        problem = "{term:quoted} is not among this match's terms, which the command line sets"
        raise Unreadable(problem, code="not-a-term", term=f"{word}: {text.strip()}")


def _same(word: str, one: str, other: str) -> bool:
    order = sorted if word in ("house rules", "revisions") else list
    return order(map(fold, notation.names(one))) == order(map(fold, notation.names(other)))
