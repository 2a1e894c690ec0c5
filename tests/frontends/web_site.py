"""The web example's server, and matches to put in it."""

import runpy
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from werkzeug.serving import WSGIRequestHandler

import referee

GAMES = [game["name"] for game in referee.games()]
EXAMPLE = Path(__file__).parents[2] / "examples" / "web"
with patch.object(sys, "path", [str(EXAMPLE), *sys.path]):
    APP = runpy.run_path(str(EXAMPLE / "app.py"))
create_app, Club = APP["create_app"], APP["Club"]


def reached(game, phase=None, when=None, **options):
    """A match played at random up to a phase, and a seat that has a move in it."""
    match, seat = _reached(game, phase, when, **options)
    return match.fork(referee.Seeded(2)), seat


@cache
def _reached(game, phase, when, **options):
    # A random game can end before it gets there.
    for seed in range(1, 20):
        match, rng = after(game, chance=referee.Seeded(seed), options=options), Random(seed)
        while match.outcome is None:
            seat = rng.choice(match.waiting)
            in_phase = phase in (None, match.view(seat).turn.phase)
            if in_phase and match.has_move(seat) and (when is None or when(match, seat)):
                return match, seat
            if action := match.random_action(seat, rng):
                match.play(seat, action)
    raise AssertionError(f"no game of {game} gets there")


def after(game, *lines, **terms):
    """A match after some lines of the form `seat: action`."""
    if (plugin := EXAMPLE.parent / "games" / f"{game}.py").exists():
        terms["plugins"] = [str(plugin)]
    match = referee.start(game, **{"chance": referee.Seeded(1)} | terms)
    for line in lines:
        match.play(*line.split(": "))
    return match


def played(match):
    return [move.action for move in match.record().moves]


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@cache
def club_of(match):
    """A club that holds this very match, and the links of its seats."""
    store = referee.Store(":memory:")
    match_id = store.add(match)
    return (club := Club(store)), club.links(match_id)


class Site:
    """`losing` says which half of a request for Play gets lost."""

    def __init__(self, club):
        self.app, self.losing = create_app(club), None

    def __call__(self, environ, respond):
        if not (self.losing and environ["PATH_INFO"].endswith("/play")):
            return self.app(environ, respond)
        if self.losing == "answer":
            list(self.app(environ, lambda *_: None))
        respond("502 Bad Gateway", [])
        return []


class Client:
    """One seat's requests, without a browser."""

    def __init__(self, match, seat):
        club, links = club_of(match)
        self.http, self.link = create_app(club).test_client(), f"/{links[seat]}"

    def state(self, cursor=""):
        return self.http.get(f"{self.link}/state?cursor={cursor}").json

    def post(self, path, data):
        return self.http.post(f"{self.link}/{path}", json=data)

    def judge(self, offer, cells=(), click="", owner="", values=()):
        selection = {"offer": offer, "cells": list(cells), "values": dict(values)}
        return self.post("judge", selection | {"click": click, "owner": owner}).json

    def play(self, action):
        return self.post("play", {"action": action, "token": self.state()["token"]}).json


@contextmanager
def served(folder, *arguments, port=0):
    """The whole program, with its store in the folder."""
    command = [sys.executable, EXAMPLE / "app.py", *arguments, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            links = {}
            while "table" not in links:
                seat, link = server.stdout.readline().split(": ")
                links[seat] = link.strip()
            yield links, server
        finally:
            server.terminate()


def other(match, seat):
    return next(each for each in match.seats if each != seat)


def cruisers(game="sea-battle"):
    """Red is to fire again, and has fired at J1."""
    shots = ["red: fire J1 J2 J3", "blue: fire J1 J2 J3"]
    if game != "sea-battle":
        shots = ["red: fire J1", "blue: fire J1"]
    places = [f"{seat}: place cruiser A1-C1" for seat in ("red", "blue")]
    return after(game, *places, *shots, options={"fleet": "cruiser 3"})


def under_sail():
    """Blue is to sail in Broadside, with the wind blowing east."""
    blue = ["frigate-1 C2", "frigate-2 E2", "merchant C4", "brig E4"]
    places = [f"blue: place {each}" for each in blue]
    return after("broadside", *places, "red: place line-1 A14 N", "red: place line-2 C14 N")
