"""The moves that a typed record may leave out: those that keep the zones as they were."""

from referee.rules import Action
from referee_battle_board.actions import Done, Fire, Hold, Place, Scout, Search
from referee_battle_board.openings import spare_scouts
from referee_battle_board.state import FIRING, PLACEMENT, SCOUTING, View, in_order, own


def implied(view: View, written: tuple[str, Action] | None) -> tuple[str, Action] | None:
    if view.setup.revision < 3:
        return None
    seat, phase = view.turn.waiting[0], view.turn.phase
    writer, action = written or (None, None)
    if phase == SCOUTING and view.public.round > 1:
        # A squadron that is refused is the record's fault, unless its side has yet to be asked.
        is_early = writer != seat == in_order(view)[0] and spare_scouts(view, in_order(view)[1])
        return None if isinstance(action, Scout) and not is_early else (seat, Search())
    if phase == PLACEMENT and view.public.round > 1:
        return None if isinstance(action, Place | Done) else (seat, Done())
    if phase == FIRING and view.public.due[0][1] == "torpedoes":
        is_meant = writer == seat and isinstance(action, Fire) and action.guns == "torpedoes"
        return None if is_meant or own(view, seat).at("screen") else (seat, Hold())
    return None
