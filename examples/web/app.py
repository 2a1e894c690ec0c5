"""Any game in the browser, with a secret link for each seat.

pip install '.[web]'
python examples/web/app.py sea-battle --computer blue
"""

import argparse
import logging
import secrets
import threading
from pathlib import Path
from random import SystemRandom

import cattrs
from attrs import frozen
from flask import Flask, abort, request
from seat import Seat, Selection
from werkzeug.serving import make_server

import referee


@frozen
class Move:
    """An action's text, and the token that its seat had when it was chosen."""

    action: str
    token: str


def create_app(match: referee.Match, links: dict[str, str], computers=()) -> Flask:
    """`links` gives the seat that each secret link stands for. `computers` play by themselves."""
    app = Flask(__name__, static_folder=Path(__file__).resolve().with_name("static"))
    app.config["MAX_CONTENT_LENGTH"] = 256 * 1024
    seats = {link: Seat(match, name) for link, name in links.items()}
    lock = threading.Lock()  # so that all parts of an answer tell of one moment

    def seat_of(link):
        return seats.get(link) or abort(404)

    def let_computers_play():
        # Where all act at once, a computer gets one action for each of a person's.
        while True:
            acted = False
            for seat in computers:
                if match.has_move(seat) and (action := match.computer_action(seat, SystemRandom())):
                    match.play(seat, action)
                    acted = True
            if not acted or any(map(match.has_move, links.values())):
                return

    let_computers_play()

    @app.get("/<link>/")
    def page(link):
        seat_of(link)
        return app.send_static_file("index.html")

    @app.get("/<link>/state")
    def state(link):
        with lock:
            return seat_of(link).state()

    @app.post("/<link>/judge")
    def judge(link):
        seat, selection = seat_of(link), cattrs.structure(request.get_json(), Selection)
        with lock:
            return seat.judge(selection)

    @app.post("/<link>/play")
    def play(link):
        seat, move = seat_of(link), cattrs.structure(request.get_json(), Move)
        with lock:
            ruling = seat.play(move.action, move.token)
            if not ruling["violations"]:
                let_computers_play()
                if match.outcome:
                    print(match.record(), flush=True)
        return ruling

    @app.errorhandler(cattrs.BaseValidationError)
    def bad_request(error):
        return {"problems": cattrs.transform_error(error)}, 400

    # A PluginError may quote secrets. Flask logs it for the host, and sends a bare 500.
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a game in two or more browsers.")
    parser.add_argument("game", nargs="?", default="sea-battle")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--computer", action="append", default=[], metavar="SEAT")
    parser.add_argument("--house-rule", action="append", default=[], metavar="NAME")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--plugin", action="append", default=[], metavar="FILE")
    args = parser.parse_args()
    options = dict(option.partition("=")[::2] for option in args.option)
    try:
        match = referee.start(
            args.game, house_rules=args.house_rule, options=options, plugins=args.plugin
        )
    except referee.RefereeError as error:
        parser.error(str(error))
    if not 0 <= args.port < 65536:
        parser.error("a port is a number from 0 to 65535")
    if not set(args.computer) < set(match.seats):
        parser.error(f"--computer takes some, but not all, of: {', '.join(match.seats)}")
    people = [seat for seat in (*match.seats, "table") if seat not in args.computer]
    links = {secrets.token_urlsafe(16): seat for seat in people}
    # A log of requests would hold the links.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(
        "127.0.0.1", args.port, create_app(match, links, args.computer), threaded=True
    )
    for link, seat in links.items():
        print(f"{seat}: http://127.0.0.1:{server.port}/{link}/", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
