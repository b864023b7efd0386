"""Changes to single lines of a note, which can be taken back whatever has been written around them since."""

from collections.abc import Sequence

from secondbrain.vault import sections
from secondbrain.vault.note import Note

LineEdit = tuple[str, str]  # before and after. One is empty where the line was added or removed.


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
        self.edits.append((lines[number - 1], line))
        lines[number - 1 : number] = [line] * bool(line)
        self.text = "\n".join(lines)

    def under(self, heading: str) -> list[tuple[int, str]]:
        """The numbered lines of a section."""
        note = self.note
        found = sections.find_heading(note, heading)
        numbers = range(found.line + 1, sections.section_end(note, found) + 1) if found else ()
        return [(number, note.lines[number - 1]) for number in numbers]


def taken_back(text: str, edits: Sequence[LineEdit]) -> str:
    """A line that has been changed again stays. One that was removed comes back after the last that was restored."""
    lines = text.split("\n")
    place = len(lines) - (not lines[-1])
    for before, after in reversed(edits):
        if not after:
            lines.insert(place, before)
        elif after in lines:
            place = lines.index(after)
            lines[place : place + 1] = [before] * bool(before)
    return "\n".join(lines)
