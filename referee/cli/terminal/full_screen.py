"""Play on the terminal's alternate screen, of which no scrollback is kept."""

import os
from collections import defaultdict, deque

from attrs import evolve
from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.containers import AnyContainer
from prompt_toolkit.layout.processors import BeforeInput, PasswordProcessor, Processor
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from referee.cli.terminal.fitting import Fitted
from referee.cli.terminal.screen import Completer, Device, Screen
from referee.match.match import Match
from referee.text import count, printable


class FullScreen(Device):
    """Wipes the screen for each question, and keeps a history of its own for each viewer."""

    can_hide = True

    def __init__(self) -> None:
        self._input, self._output = create_input(), create_output()
        if isinstance(self._output, Vt100_Output):
            # Every screen starts at the top, so there is no need to ask where the cursor is.
            self._output.enable_cpr = False
        self._histories: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
        self._latest: dict[tuple[str | None, str | None], Fitted] = {}
        self._pasted: deque[str] = deque()
        self._drawing = False

    def ask(self, match: Match, screen: Screen) -> str:
        if self._pasted:
            if not screen.notes and not screen.page:
                return self._pasted.popleft()
            dropped = f"the paste stopped here, with {count(len(self._pasted), 'line')} unplayed"
            screen = evolve(screen, notes=[*screen.notes, (dropped, "warning")])
            self._pasted.clear()
        if not self._drawing:
            self._drawing = True
            self._output.enter_alternate_screen()
        self._wipe()
        if screen.barrier:
            self._drop_early_enters()
        viewers = screen.viewer, screen.listener
        fitted = Fitted(match, screen, self._latest.get(viewers), not os.environ.get("NO_COLOR"))
        self._latest[viewers] = fitted
        history = [] if screen.masked else self._histories[viewers]
        self._output.write_raw(fitted.title(self._output.get_size().columns - 1))
        self._output.cursor_goto(2, 1)
        try:
            text = self._application(screen, fitted, history).run()
        finally:
            self._wipe()
        lines = [line for line in text.splitlines() if line.strip()]
        # A line that names a seat may be another's, and anyone can sit at a spectator's screen.
        if screen.viewer is not None:
            history += [line for line in lines[:1] if ":" not in line]
        self._pasted += lines[1:]
        return lines[0] if lines else ""

    def close(self) -> None:
        if self._drawing:
            self._drawing = False
            self._wipe()
            self._output.quit_alternate_screen()
            self._output.flush()

    def _wipe(self) -> None:
        # Some terminals save the screen to the scrollback when all of it is erased from the corner.
        # So the title has the first row, and the rest is only ever erased from the second.
        self._output.cursor_goto(2, 1)
        self._output.erase_down()
        self._output.cursor_goto(1, 1)
        self._output.erase_end_of_line()
        self._output.flush()

    def _drop_early_enters(self) -> None:
        with self._input.raw_mode():
            keys = get_typeahead(self._input) + self._input.read_keys()
        while keys and keys[0].key in (Keys.ControlM, Keys.ControlJ):
            del keys[0]
        store_typeahead(self._input, keys)

    def _application(self, screen: Screen, fitted: Fitted, history: list[str]) -> Application[str]:
        """A new one each time, so that nothing that one seat cut or undid is left for the next."""
        buffer = Buffer(history=InMemoryHistory(history), multiline=False)
        tab = _Tab(buffer, screen.complete)
        processors: list[Processor] = [PasswordProcessor()] if screen.masked else []
        processors.append(BeforeInput(printable(screen.prompt), "bold"))

        def above() -> ANSI:
            rows, columns = self._output.get_size()
            return ANSI("\n".join(fitted.lines(columns - 1, rows - 3)))

        typing = Window(BufferControl(buffer, processors), height=1)
        parts: list[AnyContainer] = [
            Window(FormattedTextControl(above), dont_extend_height=True),
            typing,
            Window(
                FormattedTextControl(lambda: "  ".join(tab.offered())), height=1, style="ansicyan"
            ),
        ]
        return Application(
            Layout(HSplit(parts), typing),
            key_bindings=_keys(buffer, tab, fitted),
            erase_when_done=True,
            input=self._input,
            output=self._output,
        )


class _Tab:
    """Completes a word if only one fits, and otherwise steps through those that do."""

    def __init__(self, buffer: Buffer, complete: Completer) -> None:
        self._buffer, self._complete = buffer, complete
        self._words: deque[tuple[str, int]] = deque()
        self._left: Document | None = None

    def offered(self) -> list[str]:
        before = self._buffer.document.text_before_cursor
        stepping = self._buffer.document == self._left
        words = self._words if stepping else self._complete(before) if before else ()
        return [printable(word) for word, _ in words]

    def press(self, direction: int) -> None:
        buffer = self._buffer
        if buffer.document == self._left:
            replaced = len(printable(self._words[0][0]))
            self._words.rotate(-direction)
        else:
            self._words = deque(self._complete(buffer.document.text_before_cursor))
            if not self._words:
                return
            replaced = self._words[0][1]
        several = len(self._words) > 1
        buffer.delete_before_cursor(replaced)
        buffer.insert_text(printable(self._words[0][0]) + ("" if several else " "))
        self._left = buffer.document if several else None


def _keys(buffer: Buffer, tab: _Tab, fitted: Fitted) -> KeyBindings:
    keys = KeyBindings()
    keys.add("enter")(lambda event: event.app.exit(result=buffer.text))
    keys.add("tab")(lambda _: tab.press(1))
    keys.add("s-tab")(lambda _: tab.press(-1))
    keys.add("pageup")(lambda _: fitted.scroll(-1))
    keys.add("pagedown")(lambda _: fitted.scroll(1))

    @keys.add("c-c")
    @keys.add("<sigint>")
    def interrupt(event: KeyPressEvent) -> None:
        event.app.exit(exception=KeyboardInterrupt)

    @keys.add("c-d")
    def delete_or_leave(event: KeyPressEvent) -> None:
        if buffer.text:
            buffer.delete()
        else:
            event.app.exit(exception=EOFError)

    return keys
