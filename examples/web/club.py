"""The matches of a store, the links that lead to their seats, and the computer's moves."""

import hmac
from random import SystemRandom

from seat import Seat

import referee
from referee.turns import TABLE


class Club:
    """All that it knows comes from the store, so it is the same club after a restart."""

    def __init__(self, store: referee.Store):
        self.store = store
        self.places = {}  # the match's id and the seat, by link
        self.computers = {}  # the seats that the computer plays, by the match's id
        self.look_for_matches()

    def look_for_matches(self):
        for match_id, stored in self.store.matches().items():
            computers = [tag["value"] for tag in stored["tags"] if tag["name"] == "computer"]
            self.computers[match_id] = computers
            for seat in {*stored["seats"], TABLE} - set(computers):
                self.places[link_of(match_id, seat)] = match_id, seat

    def start(self, game, computers=(), **terms):
        match = referee.start(game, tags=[("computer", seat) for seat in computers], **terms)
        if not set(computers) < set(match.seats):
            raise ValueError(f"the computer takes some, but not all, of: {', '.join(match.seats)}")
        match_id = self.store.add(match)
        self.look_for_matches()
        return match_id

    def rematch(self, link):
        """The same seat's link in the next game, which is one game for all who ask."""
        match_id, seat = self.places[link]
        next_id = self.store.rematch(match_id)
        self.look_for_matches()
        return link_of(next_id, seat)

    def links(self, match_id):
        seats = *self.store.open(match_id).seats, TABLE
        return {s: link_of(match_id, s) for s in seats if s not in self.computers[match_id]}

    def __contains__(self, link):
        return link in self.places

    def seat(self, link):
        match_id, name = self.places[link]
        return Seat(self.store.open(match_id), name)

    def answer_a_move(self, link):
        """Where all act at once, a computer gets one action for each of a person's."""
        match_id, _ = self.places[link]
        if self.store.open(match_id).outcome:
            print(self.store.record(match_id), flush=True)
        else:
            self.give_computers_a_move(match_id)

    def let_computers_catch_up(self, link):
        """They play on for as long as no person has a move."""
        match_id, _ = self.places[link]
        match, people = self.store.open(match_id), self.links(match_id)
        while self.computers[match_id] and not any(map(match.has_move, people)):
            if not self.give_computers_a_move(match_id):
                return

    def give_computers_a_move(self, match_id):
        """Whether any of them had one."""
        match, acted = self.store.open(match_id), False
        for seat in self.computers[match_id]:
            if match.has_move(seat) and (action := match.computer_action(seat, SystemRandom())):
                match.play(seat, action)
                acted = True
        if acted and match.outcome:
            print(self.store.record(match_id), flush=True)
        return acted


def link_of(match_id, seat):
    """A match's id is random and never sent, so one link tells nothing of another."""
    return hmac.new(match_id.encode(), seat.encode(), "sha256").hexdigest()[:32]
