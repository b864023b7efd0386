"""The user's current goals, from the yearly, monthly and weekly notes in `goals/`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from secondbrain.language.lexicon import Lexicon
from secondbrain.vault import markdown, sections
from secondbrain.vault.files import Vault
from secondbrain.vault.layout import Layout
from secondbrain.vault.note import Note

_PLACEHOLDER = re.compile(r"(?<![\[\]])\[[^\[\]]*\](?![\](])")  # but not a link
_WORDS = Lexicon("notes")
_NUMBERED = _WORDS.compiled(r"\W*{goals.goal}\s*+#?\d*+\s*[:.—–-]\s*(.*)", re.IGNORECASE)
_LEAD_IN = _WORDS.compiled(r"^.*\b{goals.lead_in}\s*:", re.IGNORECASE)
_PRIORITIES = _WORDS.compiled("{goals.priorities}", re.IGNORECASE)
_BIG_THING = _WORDS.compiled("{goals.big_thing}", re.IGNORECASE)


@dataclass(frozen=True)
class Goal:
    level: str  # weekly (the ONE Big Thing), monthly or yearly
    title: str
    path: str
    line: int
    area: str = ""  # of a yearly goal
    detail: str = ""  # what the user wrote under it


def read_goals(vault: Vault, layout: Layout, today: date) -> list[Goal]:
    """The ONE Big Thing, then the month's priorities, then the year's goals. Unfilled placeholders are left out."""
    folder = layout.path("goals")
    names = {name.lower(): name for name in vault.names_in(folder)}
    earlier_years = (f"1-yearly-{year}.md" for year in range(today.year - 1, today.year - 4, -1))
    goals: list[Goal] = []
    for reader, candidates in (
        (_weekly, ["3-weekly.md"]),
        (_monthly, ["2-monthly.md"]),
        (_yearly, [f"1-yearly-{today.year}.md", "1-yearly.md", *earlier_years]),
    ):
        paths = (f"{folder}/{names[name]}" for name in candidates if name in names)
        found = (
            [goal for goal in reader(Note(path, vault.read(path).replace("\u00a0", " "))) if goal.title]
            for path in paths
        )
        goals += next(filter(None, found), [])
    return goals


def _weekly(note: Note) -> Iterator[Goal]:
    lines = [(number, line) for number, line in _section(note, _BIG_THING) if not line.lstrip().startswith("<!--")]
    first = next((index for index, (_, line) in enumerate(lines) if line.lstrip().startswith(">")), None)
    if first is None:  # written without the quote marks
        said = [(number, line) for number, line in lines if _filled(_LEAD_IN.sub("", markdown.plain(line)))][:1]
    else:
        last = next((n for n in range(first, len(lines)) if not lines[n][1].lstrip().startswith(">")), len(lines))
        said = lines[first:last]
    words = [(number, _filled(_LEAD_IN.sub("", markdown.plain(line)))) for number, line in said]
    if filled := [(number, text) for number, text in words if text]:
        yield Goal("weekly", " ".join(text for _, text in filled), note.path, filled[0][0])


def _monthly(note: Note) -> Iterator[Goal]:
    lines = dict(_section(note, _PRIORITIES))
    headings = [heading for heading in note.headings if heading.line in lines]
    for heading in headings:
        if match := _NUMBERED.match(markdown.plain(heading.text)):
            yield Goal("monthly", _filled(match[1]), note.path, heading.line, detail=_detail(note, heading))
    for number, line in lines.items():
        if re.match(r"\d+[.)]\s", line) and (not headings or number < headings[0].line):
            yield Goal("monthly", _filled(markdown.plain(line)), note.path, number)


def _yearly(note: Note) -> Iterator[Goal]:
    area = ""
    for heading in note.headings:
        if match := _NUMBERED.match(markdown.plain(heading.text)):
            yield Goal("yearly", _filled(match[1]), note.path, heading.line, area, _detail(note, heading))
        elif heading.level == 2:
            area = _filled(markdown.plain(heading.text))


def _section(note: Note, title: re.Pattern[str]) -> list[tuple[int, str]]:
    """The numbered lines under the first heading that matches."""
    heading = next((heading for heading in note.headings if title.search(" ".join(heading.text.split()))), None)
    numbers = range(heading.line + 1, sections.section_end(note, heading) + 1) if heading else ()
    return [(number, note.lines[number - 1]) for number in numbers]


def _detail(note: Note, heading: markdown.Heading) -> str:
    lines = (_filled(markdown.plain(line)) for line in note.lines[heading.line : sections.section_end(note, heading)])
    return "\n".join(line for line in lines if line and not line.endswith(":") and not line.startswith(("|", "<!--")))


def _filled(text: str) -> str:
    """`text` without its placeholders, or nothing if no word is left."""
    text = " ".join(_PLACEHOLDER.sub("", text).split())
    return text if re.search(r"[^\W_]", text) else ""
