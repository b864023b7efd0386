"""The user's current goals, as the yearly, monthly and weekly notes in `goals/` hold them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial

from secondbrain.language.lexicon import Lexicon
from secondbrain.vault import markdown, sections
from secondbrain.vault.files import Vault
from secondbrain.vault.layout import Layout
from secondbrain.vault.line_edits import Editor
from secondbrain.vault.note import Note, read_date
from secondbrain.vault.source_links import unlinked

_PLACEHOLDER = re.compile(r"(?<![\[\]])\[[^\[\]]*\](?![\](])")  # but not a link
_WORDS = Lexicon("notes")
_NUMBERED = _WORDS.compiled(r"\W*{goals.goal}\s*+#?\d*+\s*[:.—–-]\s*(.*)", re.IGNORECASE)
_LEAD_IN = _WORDS.compiled(r"^.*\b{goals.lead_in}\s*:", re.IGNORECASE)
_PRIORITIES = _WORDS.compiled("{goals.priorities}", re.IGNORECASE)
_BIG_THING = _WORDS.compiled("{goals.big_thing}", re.IGNORECASE)
_EARLIER = _WORDS.compiled("^{heading.earlier_weeks}$", re.IGNORECASE)


@dataclass(frozen=True)
class Goal:
    level: str  # weekly (the ONE Big Thing), monthly or yearly
    title: str
    path: str
    line: int
    area: str = ""  # of a yearly goal
    detail: str = ""  # what the user wrote under it
    since: date | None = None  # the day on which it was said, for a week's that was set by speech

    def is_of_week(self, day: date) -> bool:
        return self.since is None or self.since.isocalendar()[:2] == day.isocalendar()[:2]


def read_goals(vault: Vault, layout: Layout, today: date) -> list[Goal]:
    """The ONE Big Thing, then the month's priorities, then the year's goals. Unfilled placeholders are left out."""
    folder = layout.path("goals")
    names = {name.lower(): name for name in vault.names_in(folder)}
    earlier_years = (f"1-yearly-{year}.md" for year in range(today.year - 1, today.year - 4, -1))
    goals: list[Goal] = []
    for reader, candidates in (
        (partial(_weekly, today=today), ["3-weekly.md"]),
        (_monthly, ["2-monthly.md"]),
        (_yearly, [f"1-yearly-{today.year}.md", "1-yearly.md", *earlier_years]),
    ):
        paths = (f"{folder}/{names[name]}" for name in candidates if name in names)
        found = ([goal for goal in reader(_as_read(path, vault.read(path))) if goal.title] for path in paths)
        goals += next(filter(None, found), [])
    return goals


def goals_note(vault: Vault, layout: Layout, level: str, today: date) -> str:
    """Where a new goal goes."""
    folder = layout.path("goals")
    names = {name.lower(): name for name in vault.names_in(folder)}
    *own, usual = {"weekly": ["3-weekly.md"], "monthly": ["2-monthly.md"]}.get(level) or [
        f"1-yearly-{today.year}.md",
        "1-yearly.md",
    ]
    return f"{folder}/{next((names[name] for name in (*own, usual) if name in names), usual)}"


def set_goal(editor: Editor, level: str, title: str, source: str, day: date) -> None:
    """It fills a placeholder, or is added. A week's takes the place of the last, which is kept further down."""
    note, words = _as_read("", editor.text), f"{markdown.as_item(title)} {source}".strip()
    goals = list(_weekly(note, day) if level == "weekly" else _monthly(note) if level == "monthly" else _yearly(note))
    if any(goal.title.casefold() == title.casefold() and goal.is_of_week(day) for goal in goals):
        return None
    if level == "weekly":
        return _set_big_thing(editor, f"{words} ({day})")
    if empty := next((goal.line for goal in goals if not goal.title), None):
        return editor.replace(empty, _PLACEHOLDER.sub(lambda _: words, note.lines[empty - 1], count=1))
    if level == "yearly":
        return editor.add(f"### Goal {len(goals) + 1}: {words}")
    is_headed = goals and note.lines[goals[-1].line - 1].startswith("#")
    lead = f"### Priority {len(goals) + 1}:" if is_headed else f"{len(goals) + 1}."
    return editor.add(f"{lead} {words}", _title(note, _PRIORITIES) or "Top 3 Priorities")


def _set_big_thing(editor: Editor, words: str) -> None:
    note = editor.note
    said = _big_thing(_as_read("", editor.text))
    if any(_filled(_LEAD_IN.sub("", markdown.plain(line))) for _, line in said):
        lines = (note.lines[number - 1].lstrip("> ") for number, _ in said)
        old = " ".join(line[marker.end() :] if (marker := markdown.LIST_MARKER.match(line)) else line for line in lines)
        editor.add(f"- {old}", _title(note, _EARLIER) or _WORDS.spelt("heading.earlier_weeks")[0])
    for number, _ in reversed(said):
        editor.replace(number, f"> {words}" if number == said[0][0] else "")
    if not said:
        editor.add(f"> {words}", _title(note, _BIG_THING) or "ONE Big Thing")


def _as_read(path: str, text: str) -> Note:
    return Note(path, unlinked(text.replace("\u00a0", " ")))


def _weekly(note: Note, today: date) -> Iterator[Goal]:
    """The latest that had been set by `today`."""
    words = [(number, _filled(_LEAD_IN.sub("", markdown.plain(line)))) for number, line in _big_thing(note)]
    filled = [(number, text) for number, text in words if text]
    said = [(filled[0][0], " ".join(text for _, text in filled))] if filled else []
    said += [(n, markdown.plain(line)) for n, line in reversed(_section(note, _EARLIER)) if said and line.strip()]
    for number, text in said:
        dated = re.fullmatch(r"(.*) \((\d{4}-\d\d-\d\d)\)", text)
        since = read_date(dated[2]) if dated else None
        if since is None or since <= today:
            yield Goal("weekly", dated[1] if dated and since else text, note.path, number, since=since)
            return


def _big_thing(note: Note) -> list[tuple[int, str]]:
    lines = [(number, line) for number, line in _section(note, _BIG_THING) if not line.lstrip().startswith("<!--")]
    first = next((index for index, (_, line) in enumerate(lines) if line.lstrip().startswith(">")), None)
    if first is None:  # written without the quote marks
        return [(number, line) for number, line in lines if _filled(_LEAD_IN.sub("", markdown.plain(line)))][:1]
    last = next((n for n in range(first, len(lines)) if not lines[n][1].lstrip().startswith(">")), len(lines))
    return lines[first:last]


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
    heading = sections.find_heading(note, _title(note, title)) if _title(note, title) else None
    numbers = range(heading.line + 1, sections.section_end(note, heading) + 1) if heading else ()
    return [(number, note.lines[number - 1]) for number in numbers]


def _title(note: Note, title: re.Pattern[str]) -> str:
    return next((heading.text for heading in note.headings if title.search(" ".join(heading.text.split()))), "")


def _detail(note: Note, heading: markdown.Heading) -> str:
    lines = (_filled(markdown.plain(line)) for line in note.lines[heading.line : sections.section_end(note, heading)])
    return "\n".join(line for line in lines if line and not line.endswith(":") and not line.startswith(("|", "<!--")))


def _filled(text: str) -> str:
    """`text` without its placeholders, or nothing if no word is left."""
    text = " ".join(_PLACEHOLDER.sub("", text).split())
    return text if re.search(r"[^\W_]", text) else ""
