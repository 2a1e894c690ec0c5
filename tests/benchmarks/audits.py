"""Records with no fleets and one false answer each."""

from collections import Counter
from statistics import median

import referee
from tests.benchmarks.false_answers import games_with_a_false_answer
from tests.benchmarks.timing import cpu, show


def run():
    for game in "sea-battle", "battleship", "morskoi-boi":
        reports = []
        texts = games_with_a_false_answer(game, 400, 1)
        times = [cpu(reports.extend, referee.check_text(text)) * 1000 for text in texts]
        statuses = Counter(report.status for report in reports)
        note = ", ".join(f"{number} {status}" for status, number in statuses.most_common())
        show(f"{game}: median of 400", median(times), "ms", most=10, note=f"({note})")
        show(f"{game}: worst", max(times), "ms", most=500)
