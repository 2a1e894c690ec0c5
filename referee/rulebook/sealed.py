"""Sealed orders: all write, and then all are shown and carried out."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve

from referee.frozen import FrozenMap
from referee.rules.actions import Action
from referee.rules.events import Sealed, Unsealed
from referee.rules.house import Note
from referee.rules.step import AnyStep
from referee.rules.verbs import Verb
from referee.rules.view import SEALED, AnyView

orders: Note[tuple[Action, ...]] = Note(SEALED, (), "private")


def writing(verb: Verb) -> Verb:
    """The verb as a seat plays it: its effect only writes the order down."""
    return evolve(verb, effect=partial(_write, verb), secret=True) if verb.sealed else verb


def openings(verbs: Iterable[Verb]) -> dict[str, Callable[[AnyStep], None]]:
    """What follows the last order, for each phase that has sealed verbs."""
    effects: dict[str, Callable[..., None]] = {}
    for verb in (verb for verb in verbs if verb.sealed):
        if not verb.during:
            raise ValueError(f"the sealed action {verb.name} needs `during`, to name its phase")
        for phase in verb.during:
            if effects.setdefault(phase, verb.effect) is not verb.effect:
                raise ValueError(f"the sealed actions of the phase {phase} must share one effect")
    return {phase: partial(_open, effect) for phase, effect in effects.items()}


def orders_due(verb: Verb, view: AnyView) -> int:
    return verb.sealed(view) if callable(verb.sealed) else verb.sealed


def _write(verb: Verb, step: AnyStep, action: Action) -> None:
    orders.set(step, (*step.sealed, action))
    if len(step.sealed) >= orders_due(verb, step):
        step.emit(Sealed(step.seat))
        step.finish(step.seat)


def _open(effect: Callable[..., None], step: AnyStep) -> None:
    shown: dict[str, tuple[Action, ...]] = {}
    for seat in step.seats:
        if (written := orders.get(step, seat)) and step.setup.side_of(seat) not in step.out:
            shown[seat] = written
        orders.set(step, (), seat)
    step.emit(Unsealed(FrozenMap({seat: tuple(map(str, own)) for seat, own in shown.items()})))
    effect(step, FrozenMap(shown))
