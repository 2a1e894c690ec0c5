"""The faults of the rules that every game has, with their sentences."""

from referee.errors import Violation, violation
from referee.faults import Fault, Sentence, Wording, unknown_sentence
from referee.text import count, listing, possessive, shown


def _state_of(waiting: list[str], phase: str, prompt: str) -> str:
    who = f"waiting for {listing(waiting)}" if waiting else "nobody can act"
    return f"{who} ({prompt or phase})"


def _not_your_turn(seat: str, waiting: list[str], phase: str, prompt: str) -> str:
    return f"it is not {possessive(seat)} turn: {_state_of(waiting, phase, prompt)}"


def _wrong_phase(action: str, waiting: list[str], phase: str, prompt: str) -> str:
    return f"'{action}' is not played now: {_state_of(waiting, phase, prompt)}"


def _over(kind: str, winners: list[str], reason: str, rule: str) -> str:
    result = f"{listing(winners)} {'wins' if len(winners) == 1 else 'win'}" if winners else kind
    return f"the game is over; {result}: {reason}"


def _left_over(outcome: str, used: int, in_set_up: bool) -> str:
    needed = f"only {used} of these outcomes" if used else "no chance"
    what = "the set-up" if in_set_up else "the action above"
    return f"{shown(outcome)} is left over: {what} uses {needed}"


def _false_answer(expected: str | None, got: str) -> str:
    return (
        f"the true answer is {'nothing' if expected is None else shown(expected)}, not {shown(got)}"
    )


def _nothing_fits(
    what: str, seat: str, answers: int, reason: str, lines: list[int], cells: list[str]
) -> str:
    problem = f"no {what} of {seat}'s fits{' the answers up to here' if answers else ''}: {reason}"
    problem += f" (lines {listing(lines)})" if lines else ""
    return problem + ("; the false answer may lie earlier than this line" if answers > 1 else "")


def _false_result(expected: str, got: str, reason: str | None) -> str:
    return f"the result is '{expected}'{f' ({reason})' if reason else ''}, not '{got}'"


def _stale(seat: str, played: bool) -> str:
    changed = f"{possessive(seat)} situation has changed since this action was chosen"
    return "this has been played already" if played else changed


def _too_far(steps: object, actions: int) -> str:
    return f"cannot take back {steps} of {count(actions, 'action')}"


_SENTENCES: dict[str, dict[str, Sentence]] = {
    "core/turn": {
        "not-your-turn": _not_your_turn,
        "wrong-phase": _wrong_phase,
        "table-only": "only the table may: 'table: {usage}'",
        "seats-only": "only a seat may {action}, not the table",
        "side-out": "{side} is out of the game",
        "unknown-seat": unknown_sentence,
        "not-over": "a rematch starts only once the game is over",
    },
    "core/game-over": {"game-over": _over},
    "core/chance": {
        "paused": "play is paused until the roll or the card is supplied",
        "not-awaited": "no roll or card is awaited",
        "wrong-kind": "a {what} ({why}) is needed here, not {got:quoted}",
        "no-such-face": "a {what} ({why}) shows {least} to {most}, never {got:quoted}",
        "unknown-card": unknown_sentence,
        "card-gone": "a card ({why}) cannot be {card}: none is left in that pile",
        "script-ran-out": "the script has run out, and the game needs to {kind} a {what} ({why})",
        "missing": "an outcome is missing: a 'chance:' line must give a {what} ({why})",
        "left-over": _left_over,
    },
    "core/answer": {
        "false-answer": _false_answer,
        "nothing-fits": _nothing_fits,
        "nothing-gives-it": (
            "no {what} that fits the rest of the game gives this answer; "
            "the false one may lie earlier"
        ),
    },
    "core/result": {
        "false-result": _false_result,
        "unfinished": "the record stops before the game has ended",
        "uncertain": "the result may depend on the unknown {what}, so no winner is given",
    },
    "core/refusal": {
        "not-refused": "this attempt is marked as refused, but it is legal",
        "other-rule": "this attempt breaks {got}, not {expected}",
    },
    "core/stale": {"stale": _stale},
    "core/undo": {
        "too-far": _too_far,
        "no-past": "a sampled match has no consistent past to go back into",
        "needs-force": "a roll, a card or a reveal lies between, so it must be forced (force=True)",
    },
}

# The facts that a sentence does not mention.
_UNSPOKEN = {"unfinished": ["waiting"], "not-refused": ["expected", "got"]}

CORE_WORDINGS = {
    rule: {
        code: Wording.of(sentence, *_UNSPOKEN.get(code, ())) for code, sentence in sentences.items()
    }
    for rule, sentences in _SENTENCES.items()
}


def core_violation(rule: str, fault: Fault) -> Violation:
    return violation(rule, fault, CORE_WORDINGS[rule])
