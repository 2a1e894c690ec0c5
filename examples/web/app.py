"""Any game in the browser, with a secret link for each seat.

pip install '.[web]'
python examples/web/app.py sea-battle --computer blue
"""

import logging
import threading
from pathlib import Path

import cattrs
import click
from attrs import frozen
from clicks import Selection
from club import Club
from flask import Flask, abort, request
from werkzeug.serving import make_server

import referee
from referee import flags


@frozen
class Move:
    """An action's text, and the token that its seat had when it was chosen."""

    action: str
    token: str


def create_app(club: Club) -> Flask:
    app = Flask(__name__, static_folder=Path(__file__).resolve().with_name("static"))
    app.config["MAX_CONTENT_LENGTH"] = 256 * 1024
    lock = threading.Lock()  # so that all parts of an answer tell of one moment

    def known(link):
        return link if link in club else abort(404)

    @app.get("/<link>/")
    def page(link):
        known(link)
        return app.send_static_file("index.html")

    @app.get("/<link>/state")
    def state(link):
        with lock:
            club.let_computers_catch_up(known(link))
            return club.seat(link).state(request.args.get("cursor") or None)

    @app.post("/<link>/judge")
    def judge(link):
        selection = cattrs.structure(request.get_json(), Selection)
        with lock:
            return club.seat(known(link)).judge(selection)

    @app.post("/<link>/play")
    def play(link):
        move = cattrs.structure(request.get_json(), Move)
        with lock:
            ruling = club.seat(known(link)).play(move.action, move.token)
            if not ruling["violations"]:
                club.answer_a_move(link)
        return ruling

    @app.post("/<link>/rematch")
    def rematch(link):
        with lock:
            if not club.seat(known(link)).match.outcome:
                abort(400)
            return {"link": club.rematch(link)}

    @app.errorhandler(cattrs.BaseValidationError)
    def malformed(error):
        return {"problems": cattrs.transform_error(error)}, 400

    # Any other error may quote secrets. Flask logs it for the host, and sends a bare 500.
    return app


@click.command()
@click.argument("game", required=False)
@click.option("--store", "database", default="matches.db", help="A SQLite file, or a URL.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option("--computer", "computers", multiple=True, metavar="SEAT", help="It plays this seat.")
@flags.seats
@flags.terms
def main(game, database, port, computers, seats, house_rules, options, plugins):
    """Start a match of GAME and serve it, along with those that are in the store already."""
    # A log of requests would hold the links.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    try:
        club = Club(referee.Store(database, plugins=plugins))
        server = make_server("127.0.0.1", port, create_app(club), threaded=True)
        shown = list(club.store.matches(finished=False))
        if game or not shown:
            game = game or "sea-battle"
            terms = flags.read_terms(game, house_rules, options, plugins)
            shown = [club.start(game, computers, seats=flags.seat_names(seats), **terms)]
        for match_id in shown:
            club.store.open(match_id)  # A plugin that is missing is told of now, and not in play.
    except (referee.RefereeError, ValueError) as error:
        raise click.UsageError(str(error)) from None
    for match_id in shown:
        for seat, link in club.links(match_id).items():
            print(f"{seat}: http://127.0.0.1:{server.port}/{link}/", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
