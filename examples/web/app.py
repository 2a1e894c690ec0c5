"""Any game in the browser, with a secret link for each seat.

pip install '.[web]'
python examples/web/app.py sea-battle --computer blue
"""

import argparse
import logging
import secrets
import threading
from random import SystemRandom

from flask import Flask, abort, request
from werkzeug.serving import make_server

import referee
from referee.drawing import to_svg


def create_app(match: referee.Match, seats: dict[str, str], computers=()) -> Flask:
    """`seats` gives the seat that each link's token stands for. `computers` play by themselves."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 256 * 1024
    lock = threading.Lock()  # so that all parts of an answer tell of one moment

    def seat_of(token):
        return seats.get(token) or abort(404)

    def let_computers_play():
        # Where all act at once, a computer gets one action for each of a person's.
        while True:
            acted = False
            for seat in computers:
                if seat in match.waiting and (
                    action := match.computer_action(seat, SystemRandom())
                ):
                    match.play(seat, action)
                    acted = True
            if not acted or any(map(match.has_move, seats.values())):
                return

    let_computers_play()

    @app.get("/<token>/")
    def page(token):
        seat_of(token)
        return app.send_static_file("index.html")

    @app.get("/<token>/state")
    def state(token):
        seat = seat_of(token)
        # The table may see everything, but its link is shown only what a spectator sees.
        viewer = None if seat == "table" else seat
        with lock:
            choices = match.choices(seat)
            return {
                "seat": seat,
                "yours": seat in match.waiting,
                "over": match.outcome is not None,
                "picture": to_svg(match.scene(viewer)),
                "events": [str(event) for event in match.events(viewer)[-100:]],
                "actions": [str(action) for action in choices.actions],
                "forms": referee.to_data(choices.forms),
            }

    @app.post("/<token>/play")
    def play(token):
        seat, action = seat_of(token), request.get_data(as_text=True)
        try:
            with lock:
                warnings = match.judge(seat, action).warnings
                match.play(seat, action)
        except (referee.Illegal, referee.Unreadable) as refusal:
            # This is safe to show the seat. A PluginError is not, and stays in the server's log.
            return str(refusal), 422, {"Content-Type": "text/plain; charset=utf-8"}
        with lock:
            let_computers_play()
        if match.outcome:
            print(match.record(), flush=True)
        return "; ".join(map(str, warnings)), {"Content-Type": "text/plain; charset=utf-8"}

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
    seats = {secrets.token_urlsafe(16): seat for seat in people}
    # A log of requests would hold the links.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(
        "127.0.0.1", args.port, create_app(match, seats, args.computer), threaded=True
    )
    for token, seat in seats.items():
        print(f"{seat}: http://127.0.0.1:{server.port}/{token}/", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
