"""The server without a process around it, spoken to in bytes as a front end would."""

import json
from functools import partial
from io import BytesIO

from referee.discovery.loading import ExtraPlugins
from referee.server import protocol
from referee.server.dispatch import call
from referee.server.matches import OpenMatches


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params or {}}


def as_lines(*messages):
    return b"".join((m if type(m) is bytes else json.dumps(m).encode()) + b"\n" for m in messages)


class Client:
    def __init__(self, plugins=(), journals=None, store=None):
        self.held = OpenMatches(ExtraPlugins(plugins), journals, store)

    def send(self, *messages, limit=protocol.MESSAGE_BYTES):
        sink = BytesIO()
        protocol.serve(partial(call, self.held), BytesIO(as_lines(*messages)), sink, limit)
        return [json.loads(line) for line in sink.getvalue().splitlines()]

    def __call__(self, method, **params):
        [response] = self.send(request(method, params))
        assert "error" not in response, response
        return response["result"]

    def error(self, method, **params):
        [response] = self.send(request(method, params))
        assert "result" not in response, response
        return response["error"]
