"""Where rolls and cards come from."""

from collections.abc import Iterable
from random import Random, SystemRandom

from attrs import field, frozen
from attrs.validators import instance_of

from referee.errors import Unreadable
from referee.faults import Fault
from referee.rules.chance import ChanceRequest, Impossible, outcome_at


@frozen
class SystemDice:
    """Chance from the operating system, which nobody can predict. This is the default."""

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        return outcome_at(request, SystemRandom().randrange(len(request.possible)))


@frozen
class Seeded:
    """Repeatable chance: a match's nth outcome depends only on `seed` and n.

    Whoever knows the seed knows every card to come.
    """

    seed: int | str = field(validator=instance_of((int, str)), repr=False)

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        # random() is the one method whose results Python promises to keep.
        share = Random(f"{self.seed}/{nth}").random()
        return outcome_at(request, int(share * len(request.possible)))


def _outcomes(outcomes: Iterable[int | str]) -> tuple[int | str, ...]:
    if isinstance(outcomes, str):
        return tuple(each for each in outcomes.split(",") if each.strip())
    return tuple(outcomes)


@frozen
class Scripted:
    """Outcomes known beforehand, such as `[4, 2, "QH"]`, starting with the match's next.

    An action that meets an impossible outcome, or the script's end, is refused under `core/chance`.
    """

    outcomes: tuple[int | str, ...] = field(converter=_outcomes)

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        if own >= len(self.outcomes):
            facts = {"kind": request.kind, "what": request.what, "why": request.why}
            raise Impossible(Fault("script-ran-out", **facts))
        return self.outcomes[own]


@frozen
class TableDice:
    """Real dice and cards: the match pauses with a `chance_request` until `supply` answers it."""

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        return None


Source = SystemDice | Seeded | Scripted | TableDice


def source_of(chance: object) -> Source:
    if chance is None:
        return SystemDice()
    if not isinstance(chance, Source):
        raise Unreadable(
            "chance is Seeded(seed), Scripted(outcomes), TableDice() or None, not {got}",
            code="bad-chance",
            got=repr(chance),
        )
    return chance
