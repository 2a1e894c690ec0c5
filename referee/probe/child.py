"""An engine in any language: a child process that answers the adapter's calls as JSON lines."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, ClassVar, Self, TextIO

from referee.probe.engines import Crash, EngineError
from referee.text import shown

TIMEOUT = 10.0

_LONGEST_LINE = 1 << 20
_SECONDS_TO_LEAVE = 0.5


class Child:
    """One process serves every game. Leaving the `with` block ends it, and all that it started."""

    # The keys with which a reply may fail, and what each raises.
    failures: ClassVar[Mapping[str, type[Exception]]] = {"crash": Crash}

    def __init__(self, command: Sequence[str], timeout: float = TIMEOUT) -> None:
        self.timeout, self.whole_fleets, self.calls = timeout, False, 0
        self.requests: SimpleQueue[bytes | None] = SimpleQueue()
        self.replies: SimpleQueue[bytes] = SimpleQueue()
        pipe = subprocess.PIPE
        try:
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise EngineError(f"cannot run {command[0]}: {error.strerror}") from None
        Thread(target=self._talk, daemon=True).start()
        self._relaying = Thread(target=self._relay, args=(sys.stderr,), daemon=True)
        self._relaying.start()

    def _relay(self, log: TextIO) -> None:
        """Pass on what the engine prints, to wherever the caller has sent standard error."""
        assert self.process.stderr
        with self.process.stderr as printed:
            while line := printed.readline(_LONGEST_LINE):
                with suppress(OSError, ValueError):
                    print(line.decode(errors="replace"), end="", file=log, flush=True)

    def _talk(self) -> None:
        """In a thread, since writing can block as well as reading."""
        stdin, stdout = self.process.stdin, self.process.stdout
        assert stdin and stdout
        with suppress(OSError), stdout, stdin:
            while (request := self.requests.get()) is not None:
                with suppress(OSError):
                    stdin.write(request)
                    stdin.flush()
                self.replies.put(stdout.readline(_LONGEST_LINE))

    def new(self) -> None:
        try:
            said = self.call("new")
        except Crash as crash:
            raise EngineError(f"the engine cannot begin a game: {crash}") from None
        self.whole_fleets = isinstance(said, dict) and bool(said.get("whole_fleets"))

    def call(self, method: str, **arguments: Any) -> Any:
        self.calls += 1
        request = {"id": self.calls, "call": method, **arguments}
        self.requests.put(json.dumps(request).encode() + b"\n")
        try:
            line = self.replies.get(timeout=self.timeout)
        except Empty:
            raise EngineError(
                f"the engine did not answer '{method}' within {self.timeout:g} s; "
                "it must print one line for each call, and flush it"
            ) from None
        if not line:
            raise EngineError(f"the engine {self._fate()} before it answered '{method}'")
        reply = self._read(line, method)
        for key, failure in self.failures.items():
            if key in reply:
                raise failure(str(reply[key]))
        return NotImplemented if reply.get("not_implemented") else reply.get("result")

    def _read(self, line: bytes, method: str) -> dict[str, Any]:
        # The id keeps a stray line from being taken for the answer to another move.
        with suppress(ValueError, RecursionError):
            reply = json.loads(line)
            ours = isinstance(reply, dict) and reply.get("id") == self.calls
            if ours and reply.keys() <= {"id", "result", "not_implemented", *self.failures}:
                return dict(reply)
        raise EngineError(
            f"the engine answered '{method}' with {shown(line.decode(errors='replace').strip())}, "
            f'not with a line such as {{"id": {self.calls}, "result": null}}; '
            "anything else that it prints belongs on standard error"
        )

    def _fate(self) -> str:
        try:
            code = self.process.wait(_SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.requests.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0 if failure else _SECONDS_TO_LEAVE)
        finally:
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self.process.pid)]
                if self.process.poll() is None:
                    subprocess.run(tree, capture_output=True, check=False)
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
            self._relaying.join(_SECONDS_TO_LEAVE)
