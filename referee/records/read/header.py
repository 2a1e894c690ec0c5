"""The lines at the top of a record, and the rulebook that they ask for."""

from attrs import Factory, define

from referee.continuity import Continuity
from referee.errors import BadSetup, Unreadable
from referee.fleet import read_numbered
from referee.record import FORMAT
from referee.records.read import notation
from referee.rulebook.assembly import assemble
from referee.rulebook.given import GivenTerms
from referee.rulebook.rulebook import Rulebook
from referee.text import fold

WORDS = ("game", "format", "revisions", "seats", "house rules", "option", "to resume")


@define(eq=False, repr=False)
class RecordHeader:
    game: str | None = None
    seats: tuple[str, ...] | None = None
    house_rules: list[str] = Factory(list)
    options: list[tuple[str, str]] = Factory(list)
    revisions: list[tuple[str, int]] = Factory(list)
    continuity: Continuity = Factory(Continuity)
    # The line of each word, and of each option by its folded name.
    lines: dict[str, int] = Factory(dict)

    def read(self, word: str, text: str, line: int) -> None:
        if word == "option":
            name, value = notation.option(text)
            self._once(f"option {fold(name)}", line, name)
            self.options.append((name, value))
        elif word == "house rules":
            self.lines.setdefault(word, line)
            self.house_rules += [name for name in notation.names(text) if fold(name) != "none"]
        elif word == "to resume":
            self.continuity = self.continuity.with_line(notation.free(text.strip()))
        elif word == "revisions":
            self.lines.setdefault(word, line)
            self.revisions += read_numbered(text, f"{self.game} 1")
        else:
            self._once(word, line)
            if word == "game":
                self.game = notation.plain(text)
            elif word == "seats":
                self.seats = tuple(notation.names(text))
            else:
                refuse_later_format(notation.format_number(text))

    def _once(self, key: str, line: int, option: str | None = None) -> None:
        if (first := self.lines.get(key)) is not None:
            twice = " is given twice; the first is on line {first}"
            if option is None:
                raise Unreadable("'{word}:'" + twice, code="line-twice", word=key, first=first)
            problem = "the option {option:quoted}" + twice
            raise Unreadable(problem, code="option-twice", option=option, first=first)
        self.lines[key] = line

    def rulebook(self, given: GivenTerms) -> Rulebook:
        """Raises `Unreadable`, with the line of whatever is at fault."""
        assert self.game is not None
        revisions: dict[str, int] = {}
        for name, revision in self.revisions:
            if revisions.setdefault(fold(name), revision) != revision:
                problem = "{name:quoted} is given two revisions; keep one"
                raise Unreadable(problem, self.lines["revisions"], code="revision-twice", name=name)
        added = {fold(name) for name, _ in given.options}
        options = [option for option in self.options if fold(option[0]) not in added]
        try:
            return assemble(
                self.game,
                self.seats,
                (*self.house_rules, *given.house_rules),
                (*options, *given.options),
                given.plugins,
                tuple(self.revisions),
            )
        except BadSetup as error:
            line = self.lines.get(f"option {fold(error.about)}") or self.lines.get(error.about)
            raise Unreadable(error.fault, line or self.lines["game"]) from None


def refuse_later_format(format: int) -> None:
    if format > FORMAT:
        raise Unreadable(
            "the record is in format {got}, which is later than the format {latest} that "
            "this release reads; upgrade referee",
            code="later-format",
            got=format,
            latest=FORMAT,
        )
