"""A scene as text in a window that may be too short for it, and the part of it to show."""

from collections.abc import Collection, Iterable, Sequence

from referee.drawing.spans import length, written
from referee.drawing.text import laid_out
from referee.drawing.text_board import Strip
from referee.scene import Scene

_MARGIN = 2


class Picture:
    """The `lines` of a scene, and which of them a window should hold."""

    def __init__(self, scene: Scene, width: int, height: int, colour: bool) -> None:
        self._spans, self._strips = laid_out(scene, width)
        if len(self._spans) > height:
            # What would go under a board, and so out of sight, is better squeezed in beside it.
            self._spans, self._strips = laid_out(scene, width, squeezed=True)
        self._colour = colour
        self.lines = [written(line, colour) for line in self._spans]

    def best_top(
        self,
        height: int,
        top: int,
        needed: Collection[str],
        told: Collection[str],
        before: Sequence[str],
    ) -> int:
        """Where a window that starts at `top` should move to, if anywhere.

        It shows first the cells that are `needed` for the next action, then those that were `told`
        of, and then whatever is not among the lines from `before`.
        """
        active = [strip for strip in self._strips if strip.board.active]
        to_use, news = _lines_of(needed, active or self._strips), _lines_of(told, self._strips)
        old = set(before or self.lines)
        changed = {place for place, line in enumerate(self.lines) if line not in old}
        # Where there is more to use than a window holds, half a window of it will do.
        too_wide = bool(to_use) and max(to_use) - min(to_use) >= height
        enough, focus = (height // 2, news or to_use) if too_wide else (height, to_use or news)
        rows = {n for s in self._strips if focus for n in range(s.top - 1, _foot(s) + 1)}
        near = [lines & rows for lines in (changed, _around(focus))]
        by_weight = news & changed, news, *near, to_use, rows, _around(changed)

        def worth(start: int) -> tuple[int, ...]:
            shown = range(start + bool(self._cut_at(start)), start + height)
            counts = [len(lines.intersection(shown)) for lines in by_weight]
            return min(enough, len(to_use.intersection(shown))), *counts, -abs(start - top)

        return max(range(max(0, len(self.lines) - height) + 1), key=worth)

    def window(self, top: int, height: int) -> list[str]:
        """So many lines. A board that is cut off keeps its letters, in place of the first line."""
        shown = self.lines[top : top + height]
        if height > 1 and (cut := self._cut_at(top)):
            letters = {strip.letters for strip in cut}
            line = self._spans[cut[0].top]
            kept = [span if span[0] in letters else (" " * length(span[0]), "") for span in line]
            shown[0] = written(kept, self._colour)
        return shown

    def _cut_at(self, top: int) -> list[Strip]:
        return [s for s in self._strips if s.top < top < _foot(s)]


def _around(lines: set[int]) -> set[int]:
    return {line + by for line in lines for by in range(-_MARGIN, _MARGIN + 1)}


def _foot(strip: Strip) -> int:
    return max(map(strip.line_of, strip.board.grid.cells[-2:]))


def _lines_of(names: Collection[str], strips: Iterable[Strip]) -> set[int]:
    return {
        strip.line_of(cell)
        for strip in strips
        for cell in strip.board.grid.cells
        if cell.column in strip.columns and str(cell) in names
    }
