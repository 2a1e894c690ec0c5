"""What the games offer to bots, as arguments of `Game`."""

from typing import Any

FOR_BOTS: dict[str, Any] = {}
