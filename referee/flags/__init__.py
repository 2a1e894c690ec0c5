"""The flags that commands share, a plugin's own included. Importing this loads click."""

from referee.flags.common import encoding, house_rule, names, option, plugin, seats, settings
from referee.flags.common import read_terms as read_terms
from referee.flags.common import seat_names as seat_names
from referee.flags.common import terms as terms
from referee.flags.common import unrecorded as unrecorded
from referee.flags.judge import Judge, checking

__all__ = [
    "Judge",
    "checking",
    "encoding",
    "house_rule",
    "names",
    "option",
    "plugin",
    "seats",
    "settings",
]
