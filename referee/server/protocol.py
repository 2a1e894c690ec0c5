"""JSON-RPC 2.0 over lines: requests, notifications and batches. It knows nothing of games."""

import json
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any

from referee import limits
from referee.encoding.json_text import parse_json
from referee.errors import Unreadable, crashes
from referee.faults import Fault
from referee.server.errors import Code, RpcError, rpc_error
from referee.text import printable, shown

Params = dict[str, Any] | list[Any]
Call = Callable[[str, Params], Any]
"""Runs a method, and returns JSON-ready data or raises."""

MESSAGE_BYTES = 16 * 1024 * 1024
BATCH_REQUESTS = 10_000

_BLOCK = 64 * 1024
# Deeper than a request may be, so that one which is too deep is refused under its own id.
_PARSED_DEPTH = 200
_TOO_DEEP = Fault("too-deep", limits.TOO_DEEP, most=limits.JSON_DEPTH)


def serve(call: Call, source: IO[bytes], sink: IO[bytes], limit: int = MESSAGE_BYTES) -> None:
    """Answer each line in turn, until the input ends."""
    for line in _lines(source, limit):
        for piece in _answer(call, line, limit):
            sink.write(piece.encode())
        sink.flush()


def _lines(source: IO[bytes], limit: int) -> Iterator[bytes | None]:
    """The lines that hold something, and None for one that is too long, which is never held."""
    while line := source.readline(limit + 2):
        if len(line.removesuffix(b"\n").removesuffix(b"\r")) > limit:
            while line and not line.endswith(b"\n"):
                line = source.readline(_BLOCK)
            yield None
        elif line.strip(b" \t\r\n\xef\xbb\xbf"):
            yield line


def _answer(call: Call, line: bytes | None, limit: int) -> Iterator[str]:
    try:
        if line is None:
            problem = "the message is past the limit of {most:,} bytes"
            raise RpcError(Code.INVALID_REQUEST, Fault("too-long", problem, most=limit))
        message = _parsed(line)
        if type(message) is list and not 0 < len(message) <= BATCH_REQUESTS:
            fault = Fault("batch-size", "a batch holds 1 to {most:,} requests", most=BATCH_REQUESTS)
            raise RpcError(Code.INVALID_REQUEST, fault)
    except RpcError as error:
        yield _response(None, error=error.data()) + "\n"
        return
    if type(message) is not list:
        if response := _respond(call, message):
            yield response + "\n"
        return
    opening = "["
    for request in message:
        if response := _respond(call, request):
            yield opening + response
            opening = ","
    if opening == ",":
        yield "]\n"


def _parsed(line: bytes) -> Any:
    try:
        return parse_json(line.decode().rstrip("\r\n"), depth=_PARSED_DEPTH)
    except UnicodeDecodeError as error:
        fault = Fault("not-utf-8", "this is not UTF-8, at byte {byte}", byte=error.start + 1)
    except Unreadable as error:
        fault = error.fault
    raise RpcError(Code.PARSE_ERROR, fault)


def _respond(call: Call, request: Any) -> str | None:
    id = request.get("id") if type(request) is dict else None
    if type(id) not in (str, int, float, type(None)):
        problem: Fault | None = Fault("bad-id", "'id' is text, a number or null")
        id = None
    else:
        problem = _flaw(request)
    if problem:
        return _response(id, error=RpcError(Code.INVALID_REQUEST, problem).data())
    try:
        params = request.get("params", {})
        if _is_too_deep(params):
            raise RpcError(Code.INVALID_PARAMS, _TOO_DEEP)
        result = call(request["method"], params)
        return _response(id, result=result) if "id" in request else None
    # One plugin's exit() must not end every other match.
    except crashes() as error:
        fault = rpc_error(error)
    if "id" in request:
        return _response(id, error=fault.data())
    news = f"the notification {shown(request['method'])} failed: {fault.message}"
    print(f"referee: {printable(news)}", file=sys.stderr)
    return None


def _flaw(request: Any) -> Fault | None:
    if type(request) is not dict:
        return Fault("not-a-request", "a request is an object")
    if request.get("jsonrpc") != "2.0":
        return Fault("bad-version", 'a request must hold "jsonrpc": "2.0"')
    if type(request.get("method")) is not str:
        return Fault("no-method", "a request must hold 'method', as text")
    if type(request.get("params", {})) not in (dict, list):
        return Fault("bad-params", "'params' is an object or a list, or is left out")
    return None


def _is_too_deep(params: Params) -> bool:
    level: list[Any] = [params]
    for _ in range(limits.JSON_DEPTH):
        inner = (x for each in level for x in (each.values() if type(each) is dict else each))
        if not (level := [each for each in inner if type(each) in (dict, list)]):
            return False
    return True


def _response(id: object, **outcome: Any) -> str:
    # ASCII, so that no reader finds a line break in a name, whatever its idea of one.
    response = {"jsonrpc": "2.0", "id": id, **outcome}
    return json.dumps(response, separators=(",", ":"), allow_nan=False)
