"""An offer that is a form. Clicks fill its fields of cells, and the page asks for the rest."""

from referee import Unreadable, to_data
from referee.text import quote, unquote

MOST_TRIED = 400


class Blanks:
    def __init__(self, form, seat):
        self.form, self.seat, self.chart = form, seat, seat.chart
        self.kind, self.prompt = form.action, form.prompt
        self.label = form.fill(**{field.name: "…" for field in form.fields})
        if len(form.fields) > 1:
            self.label = "".join(self.label.partition("…")[:2])
        target = unquote(form.template.rpartition("} at ")[2])
        self.owner = target if target in self.chart.owners else None
        self.clicked = [f for f in form.fields if self.chart.cells and f.kind in ("cells", "line")]
        self.fields = [field for field in form.fields if field not in self.clicked]
        # The field that each click goes to. A line takes only its two ends.
        self.slots = [
            field
            for field in self.clicked
            for _ in range(min(field.most, 2) if field.kind == "line" else field.most)
        ]
        self.size = len(self.slots)

    def shares(self, cells):
        """The cells that each field gets. Any too many go to the last."""
        shares = {field.name: [] for field in self.clicked}
        for n, cell in enumerate(cells):
            shares[self.slots[min(n, self.size - 1)].name].append(cell)
        for field in self.clicked:
            if field.kind == "line" and len(ends := shares[field.name]) == 2:
                shares[field.name] = self.chart.line(*ends) or ends
        return shares

    def after(self, cells):
        """The cells that may legally be clicked next."""
        if len(cells) >= self.size:
            return set()
        field, grid = self.slots[len(cells)], self.chart.grid
        free = {self.chart.cells[name] for name in field.options} - set(cells)
        if field.kind == "line" and self.shares(cells)[field.name]:
            lengths = range(field.least, field.most + 1)
            free = {end for end in free if grid.distance(cells[-1], end) + 1 in lengths}
        is_last = 0 < len(cells) == self.size - 1 and not self.fields
        if is_last and len(free) <= MOST_TRIED:
            return {cell for cell in free if self.seat.allows(self.spell([*cells, cell], {}))}
        return free

    def click(self, cells, cell):
        """The selection after a click. A cell joins or leaves a set, and stretches a line."""
        last = self.slots[-1]
        if cell in cells:
            return [each for each in cells if each != cell]
        if len(cells) < self.size or (last.kind == "cells" and last.most > 1):
            return [*cells, cell]
        if last.kind == "line" and last.most > 1:
            line = self.chart.line(cells[-2], cell)
            if cell in self.after(cells[:-1]) or (cells[-1] in line and len(line) <= last.most):
                return [*cells[:-1], cell]
        return [cell]

    def judge(self, cells, values):
        shares = self.shares(cells)
        answer = {"lit": [cell for share in shares.values() for cell in share]}
        for field in self.clicked:
            if field.kind == "cells" and field.most > 1:
                wanted = field.most if field.least == field.most else f"up to {field.most}"
                answer["count"] = f"{len(shares[field.name])} of {wanted} picked"
        try:
            text = self.spell(cells, values)
        except Unreadable as error:
            return answer | {"missing": error.facts["field"].replace("_", " ")}
        try:
            action = self.seat.read(text)
        except Unreadable as error:
            return answer | {"violations": [to_data(error)]}
        ruling = self.seat.ruling(action)
        if 0 < len(cells) < self.size:
            # Too few cells are no fault yet, so drop the rules that as many good ones break too.
            good = sorted(self.after([]))[: len(cells)] or cells
            early = self.seat.ruling(self.spell(good, values))["violations"]
            rules = {violation.get("rule") for violation in early}
            ruling["violations"] = [v for v in ruling["violations"] if v.get("rule") not in rules]
        return answer | ruling | {"action": str(action)}

    def spell(self, cells, values):
        """The form's text. It raises `Unreadable` while a field without a default is empty."""
        given = {name: share for name, share in self.shares(cells).items() if share}
        for field in self.fields:
            words = [word.strip() for word in values.get(field.name, ()) if word.strip()]
            if field.kind == "text":
                # In quotes, a comma or a bracket is part of the name.
                words = [quote(unquote(word), always=not word.isalnum()) for word in words]
            if words or (field.options and not field.least):
                given[field.name] = words
        return self.form.fill(**given)
