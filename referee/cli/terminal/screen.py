"""What is put before the players, and the two kinds of device that can do it."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence

from attrs import frozen

from referee.match.match import Match

Message = tuple[str, str]
"""Text and its tone: `title`, `refusal`, `warning`, `quiet`, or an empty string."""

Completer = Callable[[str], Sequence[tuple[str, int]]]
"""From what is typed so far to the words that could follow, each with the length it replaces."""


@frozen(kw_only=True)
class Screen:
    """One question to the players. It holds nothing that `viewer` may not know.

    The events are those of `listener`, who is nobody while others may be watching a seat's screen,
    and `say` words each. The picture keeps the `needed` cells in sight, and `page` takes its place.
    A `masked` answer is neither shown nor remembered, and a `barrier` is not passed by an Enter
    that was pressed before it came up.
    """

    viewer: str | None
    listener: str | None
    say: Callable[[object], str]
    prompt: str = ""
    notes: Sequence[Message] = ()
    page: Sequence[Message] = ()
    hints: Sequence[Message] = ()
    needed: Collection[str] = ()
    complete: Completer = lambda typed: ()
    masked: bool = False
    barrier: bool = False


class Device:
    """A terminal, or plain lines. Only one that `can_hide` takes back what it has shown."""

    can_hide: bool

    @abstractmethod
    def ask(self, match: Match, screen: Screen) -> str:
        """The next line. Raises `EOFError` when there is none."""

    def tell(self, match: Match, screen: Screen) -> None:
        """Pass on what has happened, while nobody is being asked."""

    def show(self, match: Match, viewer: str | None) -> None:
        """Show the position, if it is not always shown."""

    def mark_told(self, events: int) -> None:
        """Tell the events from this number on: others were taken back, or are passed over."""

    def close(self) -> None:
        """Leave the terminal as it was found."""
