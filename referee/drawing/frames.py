"""One step of a record: the position, what led to it, and what is wrong with it."""

from attrs import frozen

from referee.drawing.ink import CARD, EDGE, FAINT, INK, Block, box, paint, paragraph, stacked
from referee.drawing.marking import UNMARKED, Marking
from referee.drawing.spans import wrapped, written
from referee.drawing.svg import svg_parts
from referee.drawing.text import to_text
from referee.scene import Scene


@frozen
class Narration:
    """All that one viewer is told of a step. Any `faults` mark it as faulty."""

    action: str = ""
    events: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    marking: Marking = UNMARKED

    def __bool__(self) -> bool:
        return bool(self.action or self.events or self.faults)


@frozen
class Frame:
    scene: Scene
    narration: Narration


def frame_text(frame: Frame, colour: bool, width: int) -> str:
    words = frame.narration
    lead = ("!! ", "bold red") if words.faults else ("> ", "bold")
    lines = wrapped(lead[0] + words.action, width, lead[1], "   ") if words.action else []
    for event in words.events:
        lines += [[("   ", ""), *line] for line in wrapped(event, width - 3, "", "  ")]
    for fault in words.faults:
        lines += wrapped(f"!! {fault}", width, "red", "   ")
    below = "\n".join(written(line, colour) for line in lines)
    return "\n\n".join(filter(None, [to_text(frame.scene, colour=colour, width=width), below]))


def frame_svg(frame: Frame) -> str:
    words = frame.narration
    parts = svg_parts(frame.scene, footer=lambda room: _footer(words, room), marking=words.marking)
    return "".join(parts) + "\n"


def _footer(words: Narration, room: float) -> Block:
    red, inner = paint("red"), room - 24
    lines = [
        paragraph(words.action, inner, 13, INK, bold=True),
        *(paragraph(event, inner, 13, FAINT) for event in words.events),
        *(paragraph(fault, inner, 13, red.edge, bold=True) for fault in words.faults),
    ]
    content = stacked(lines, 3)
    if not content.height:
        return content
    fill, edge = (red.wash, red.fill) if words.faults else (CARD, EDGE)
    card = box(0.5, 0.5, room - 1, content.height + 17, f'fill="{fill}" stroke="{edge}"', 7)
    return Block(room, content.height + 18, [card, *content.at(12, 9)])
