"""Changes to single lines of a note, which can be taken back whatever has been written around them since."""

from collections.abc import Sequence

from secondbrain.vault import sections
from secondbrain.vault.note import Note

LineEdit = tuple[str, str]  # before and after. A line that was removed is kept with the one above it.


class Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: list[LineEdit] = []

    @property
    def note(self) -> Note:
        return Note("", self.text)

    def add(self, line: str, heading: str = "") -> None:
        """At the end of that section, or of the note."""
        block = f"{line}\n"
        self.text = sections.append_under(self.note, heading, block) if heading else sections.append(self.text, block)
        self.edits.append(("", line))

    def replace(self, number: int, line: str) -> None:
        """An empty `line` removes it."""
        lines = self.text.split("\n")
        above = next((each for each in reversed(lines[: number - 1]) if each.strip()), "")
        self.edits.append((lines[number - 1], line) if line else (f"{above}\n{lines[number - 1]}", above))
        lines[number - 1 : number] = [line] * bool(line)
        self.text = "\n".join(lines)

    def under(self, heading: str) -> list[tuple[int, str]]:
        """The numbered lines of a section."""
        note = self.note
        found = sections.find_heading(note, heading)
        numbers = range(found.line + 1, sections.section_end(note, found) + 1) if found else ()
        return [(number, note.lines[number - 1]) for number in numbers]


def taken_back(text: str, edits: Sequence[LineEdit]) -> str:
    """A line that has been changed again stays."""
    lines = text.split("\n")
    for before, after in reversed(edits):
        if after in lines:
            place = lines.index(after)
            lines[place : place + 1] = before.split("\n") if before else []
    return "\n".join(lines)
