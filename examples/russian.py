"""Morskoi Boi in Russian, made from codes, facts and events alone. It reads no English sentence.

Each function takes what `referee.to_data` gives, so a page that gets JSON can do the same.
Run it for a short game: python examples/russian.py
"""

import re

import referee

SHIPS = {"battleship": "линкор", "cruiser": "крейсер", "destroyer": "эсминец", "boat": "катер"}
SEATS = {"red": "Красный", "blue": "Синий", "table": "судья"}
WAYS = {"E": "по горизонтали", "S": "по вертикали", "SE": "по диагонали", "NE": "по диагонали"}
PHASES = {"placing": "идёт расстановка", "firing": "идёт бой"}
CALLS = {"miss": "мимо", "hit": "ранил", "sunk": "убил"}
RESULTS = {"draw": "ничья", "complete": "без победителя", "wins": "побеждает"}
CELLS, SHOTS = ("клетку", "клетки", "клеток"), ("выстрел", "выстрела", "выстрелов")


def count(number, forms):
    """1 выстрел, 2 выстрела, 5 выстрелов, 11 выстрелов, 21 выстрел."""
    last = 0 if 11 <= number % 100 <= 14 else number % 10
    return f"{number} {forms[0 if last == 1 else 1 if 2 <= last <= 4 else 2]}"


def listing(items, last="и"):
    *most, final = [*map(str, items)] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def ship(name):
    kind, dash, number = name.partition("-")
    return SHIPS[kind] + dash + number if kind in SHIPS else name


def fleet(names, last="и"):
    return listing(map(ship, names), last)


def who(seat):
    return SEATS.get(seat, seat)


def notation(text):
    """An answer or a result as a record writes it, such as `hit, miss` or `red wins`."""
    words = CALLS | RESULTS | SHIPS | SEATS | {"none": "мимо", "unfinished": "партия не окончена"}
    return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text or "none")


def ways(allowed):
    return listing(dict.fromkeys(WAYS[way] for way in allowed), "или")


def now(waiting, phase, **_):
    whose = f", ход: {listing(map(who, waiting))}" if waiting else ""
    return PHASES[phase] + whose


def unknown(start, name):
    def sentence(word, known, guess, **_):
        if guess:
            return f"{start} «{word}»; может быть, {name(guess)}?"
        return f"{start} «{word}»; есть {listing(map(name, known))}"

    return sentence


def bad_targets(cells, salvos, times, closed):
    said = {cell: f"по {cell} стрелять нельзя" for cell in closed}
    said |= {cell: f"по {cell} вы уже стреляли (залп № {n})" for cell, n in salvos.items()}
    for cell, n in times.items():
        said[cell] = f"клетка {cell} названа {count(n, ('раз', 'раза', 'раз'))}"
    return "; ".join(said[cell] for cell in cells)


def shots(due, got):
    return f"у вас {count(due, SHOTS)}, а не {got}"


def false_answer(expected, got, **_):
    return f"верный ответ — «{notation(expected)}», а не «{notation(got)}»"


def nothing_fits(seat, lines, cells, **_):
    where = f"; строки: {listing(lines)}" if lines else ""
    where += f"; клетки: {listing(cells)}" if cells else ""
    return f"ответы игрока {who(seat)} не сходятся ни с одной расстановкой{where}"


ENDINGS = {
    "morskoi-boi/fleet-sunk": "потоплен весь флот",
    "shot-limit/out-of-shots": "выстрелы кончились",
    "core/resign": "противник сдался",
    "core/forfeit": "противнику засчитано поражение",
    "core/draw": "по согласию игроков",
    "core/abandon": "партия прервана",
}


def outcome(kind, winners, rule, **_):
    result = f"побеждает {listing(map(who, winners))}" if winners else RESULTS[kind]
    return f"{result}: {ENDINGS[rule]}"


# For each code, a template or a function of its facts.
REFUSALS = {
    "off-the-field": lambda cells, first, last, highest: (
        f"{listing(cells)} — за краем поля: оно идёт от {first} до {last}"
    ),
    "unknown-ship": unknown("во флоте нет корабля", ship),
    "placed-already": lambda ship, left, **_: (
        f"ваш {fleet([ship])} уже стоит на поле; осталось поставить: {fleet(left)}"
    ),
    "all-copies-placed": lambda ship, left, **_: (
        f"все корабли типа «{fleet([ship])}» уже на поле; осталось поставить: {fleet(left)}"
    ),
    "not-placed": lambda ship: f"ваш {fleet([ship])} ещё не поставлен",
    "which-copy": lambda ships: f"уточните, какой корабль снять: {fleet(ships, 'или')}",
    "wrong-length": lambda ship, size, got, **_: (
        f"{fleet([ship])} занимает {count(size, CELLS)}, а не {got}"
    ),
    "gap": "между {cells[0]} и {cells[1]} разрыв; концы корабля пишутся так: {cells[0]}-{cells[1]}",
    "not-a-line": lambda cells, allowed: (
        f"{listing(cells)} не образуют сплошной линии; корабль ставится {ways(allowed)}"
    ),
    "wrong-shape": lambda cells, **_: f"{listing(cells)} не образуют формы этого корабля",
    "wrong-direction": lambda heading, allowed, **_: (
        f"корабль ставится {ways(allowed)}, а не {WAYS[heading]}"
    ),
    "overlap": lambda ships, **_: "; ".join(
        f"на {listing(cells)} уже стоит ваш {ship(name)}" for name, cells in ships.items()
    ),
    "touching": lambda ships, **_: (
        f"корабли не должны касаться друг друга, а рядом "
        f"{'стоит' if len(ships) == 1 else 'стоят'} {fleet(ships)}"
    ),
    "no-room": "по этим правилам флот не помещается на поле {width} на {height}",
    "wrong-shot-count": shots,
    "read-as-numbers": lambda due, got, example, **_: (
        f"{shots(due, got)}: числа прочитаны как номера клеток; пишите, например, {example}"
    ),
    "few-shots-left": lambda due, got: f"{shots(due, got)}: больше не осталось",
    "shots-lost": lambda due, got, ships: f"{shots(due, got)}; потери: {fleet(ships)}",
    "fired-already": bad_targets,
    "named-twice": bad_targets,
    "not-open": bad_targets,
    "bad-targets": bad_targets,
    "only-in-records": "неизвестный флот бывает только в записи партии; расставьте все корабли",
    "no-fleet": lambda seat: f"у игрока {who(seat)} в этой партии нет флота",
    "fleet-given": lambda seat: f"флот игрока {who(seat)} уже задан",
    "partly-placed": lambda seat, ships: (
        f"неизвестным может быть только весь флот, а у игрока {who(seat)} уже на поле: "
        + fleet(ships)
    ),
    # The rules that every game has.
    "not-your-turn": lambda **turn: f"сейчас не ваш ход ({now(**turn)})",
    "side-out": lambda side: f"сторона {side} выбыла из игры",
    "wrong-phase": lambda **turn: f"сейчас так ходить нельзя ({now(**turn)})",
    "table-only": "это может сделать только судья",
    "seats-only": "это может сделать только игрок, а не судья",
    "unknown-seat": unknown("в партии нет игрока", who),
    "not-over": "реванш можно начать только после конца партии",
    "game-over": lambda **end: f"партия окончена, {outcome(**end)}",
    "stale": "пока вы выбирали ход, положение изменилось",
    "too-far": "столько ходов ({steps}) вернуть нельзя: сделано всего {actions}",
    "needs-force": "с тех пор открылось то, что было скрыто: вернуть ход можно лишь принудительно",
    "no-past": "у выдуманной партии нет прошлого, в которое можно вернуться",
    "paused": "игра ждёт результата жребия",
    "not-awaited": "жребий сейчас не нужен",
    "wrong-kind": "«{got}» не подходит: здесь нужен жребий другого вида",
    "no-such-face": "на кости выпадает от {least} до {most}, но не «{got}»",
    "unknown-card": unknown("в колоде нет карты", str),
    "card-gone": "карты {card} в этой стопке больше нет",
    "script-ran-out": "заготовленные результаты жребия кончились",
    "missing": "в записи не хватает результата жребия",
    "left-over": "результат жребия «{outcome}» лишний",
    "answer-count": lambda shots, answers, **_: (
        f"на {count(shots, SHOTS)} нельзя дать {count(answers, ('ответ', 'ответа', 'ответов'))}"
    ),
    "wrong-answer": false_answer,
    "false-answer": false_answer,
    "nothing-fits": nothing_fits,
    "nothing-gives-it": "такого ответа не даёт ни одна расстановка; ошибка могла быть и раньше",
    "false-result": lambda expected, got, **_: (
        f"итог партии — «{notation(expected)}», а не «{notation(got)}»"
    ),
    "unfinished": "запись обрывается до конца партии",
    "not-refused": "ход помечен как отклонённый, но он допустим",
    "other-rule": "ход отклонён, но по другому правилу",
    "uncertain": "итог зависит от неизвестной расстановки, поэтому победитель не назван",
}


def call(result, ship):
    return CALLS[result] + (f" ({fleet([ship])})" if ship else "")


EVENTS = {
    "placed": lambda seat, ship, cells, **_: (
        f"{who(seat)} ставит {fleet([ship])} на {' '.join(cells)}"
    ),
    "moved": lambda seat, ship, cells, **_: (
        f"{who(seat)} переводит {fleet([ship])} на {' '.join(cells)}"
    ),
    "repaired": lambda seat, cell, **_: f"{who(seat)} заделывает пробоину на {cell}",
    "reinforced": lambda seat, ship, **_: f"{who(seat)} вводит в бой {fleet([ship])}",
    "lifted": lambda seat, ship, **_: f"{who(seat)} снимает {fleet([ship])}",
    "fleet-ready": lambda seat, **_: f"{who(seat)}: флот готов к бою",
    "salvo": lambda seat, cells, answer, **_: (
        f"{who(seat)} стреляет по {listing(cells)}: {', '.join(call(**each) for each in answer)}"
    ),
    "fires-again": lambda seat, **_: f"{who(seat)} стреляет ещё раз",
    "fleet-sunk": lambda seat, **_: f"{who(seat)} теряет последний корабль",
    "ended": lambda **event: outcome(**event["outcome"]),
    "put-out": "сторона {side} выбывает из игры",
    "sealed": "{seat}: приказы запечатаны",
    "unsealed": "приказы вскрыты",
    "rolled": "на кости выпало {value}",
    "drew": "вытянута карта {card}",
    # Morskoi Boi says nothing in free text. A house rule that does brings its own words.
    "said": "{sentence}",
    "disclosed": "{sentence}",
}


def _worded(sentence, facts):
    return sentence.format(**facts) if isinstance(sentence, str) else sentence(**facts)


def refusal(data):
    """The sentence for a violation or a warning."""
    return _worded(REFUSALS[data["code"]], data["facts"])


def event(data):
    """The sentence for an event."""
    return _worded(EVENTS[data["event"]], data)


if __name__ == "__main__":
    match = referee.start("morskoi-boi", options={"fleet": "destroyer 2, boat 1"})
    for seat, action in [
        ("red", "place destroyer A1-A3"),
        ("red", "place destroyer A1-A2"),
        ("red", "place boat B3"),
        ("red", "place boat D4"),
        ("blue", "place destroyer C1-D1"),
        ("blue", "place boat F6"),
        ("blue", "fire A1"),
        ("red", "fire C1"),
        ("red", "fire C1"),
        ("red", "fire D1"),
        ("red", "fire F6"),
    ]:
        try:
            print(*map(event, referee.to_data(match.play(seat, action))), sep="\n")
        except referee.Illegal as refused:
            print("Нельзя:", "; ".join(map(refusal, referee.to_data(refused.violations))))
