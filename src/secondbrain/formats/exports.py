"""What other programs export: calendars, tables, Evernote's and Keep's notes, and any other JSON or XML."""

import csv
import datetime
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from secondbrain.encoding import NotTextError
from secondbrain.formats import html
from secondbrain.formats.text import Part, Text, labelled

IMPORTER = "To make notes of your own from such an export, use Obsidian's Importer plugin."


def read_calendar(text: str) -> Text:
    import icalendar

    paragraphs, lost = [], 0
    trimmed = re.sub(r"(?<![ \t])[ \t]++(?=\n[^ \t])", "", text.strip())  # but a folded line may end in a space
    for calendar in icalendar.Calendar.from_ical(trimmed.encode(), multiple=True):
        for event in (each for each in calendar.walk() if each.name in ("VEVENT", "VTODO")):
            lost += len(event.errors)
            start = getattr(event.get("dtstart") or event.get("due"), "dt", None)
            form = "%A %Y-%m-%d" + " %H:%M %Z" * isinstance(start, datetime.datetime)
            rule = event.get("rrule")
            facts = {
                "": event.get("summary"),
                "When": start and start.strftime(form),
                "Repeats": " ".join(rule.get("freq", [])).lower() if isinstance(rule, dict) else "",
                "Where": event.get("location"),
                "Status": "cancelled" * (str(event.get("status")).upper() == "CANCELLED"),
            }
            line = labelled(list(facts), [" ".join(str(value or "").split()) for value in facts.values()])
            paragraphs.append(f"{line}\n{_without_tags(str(event.get('description', '')))}".strip())
    if not paragraphs:
        raise NotTextError("the calendar holds no events")
    notices = [f"Lines of its events that cannot be read: {lost:,}."] if lost else []
    return Text("calendar", [Part("\n\n".join(paragraphs))], notices=notices)


def read_table(text: str) -> Text:
    """The first row of the table's full width names the columns, unless it holds numbers."""
    if text[:4].lower() == "sep=":  # Excel's hint
        text = text.partition("\n")[2]

    def cells(delimiter: str, source: str) -> list[list[str]]:
        rows = (
            [_plain(cell) for cell in row]
            for row in csv.reader(io.StringIO(source), delimiter=delimiter, skipinitialspace=True)
        )
        return [row for row in rows if any(row)]

    def shape(delimiter: str) -> tuple[int, int]:
        """How many of the first rows have one width above 1, and that width."""
        widths = [len(row) for row in cells(delimiter, text[:20_000]) if len(row) > 1]
        return max(((widths.count(width), width) for width in set(widths)), default=(0, 1))

    delimiter = max("\t;,|", key=shape)
    rows, width = cells(delimiter, text), shape(delimiter)[1]
    head = next((n for n, row in enumerate(rows) if len(row) >= width and 2 * sum(map(bool, row)) > width), 0)
    if len(rows) <= head + 1 or width == 1 or any(cell and not any(map(str.isalpha, cell)) for cell in rows[head][:2]):
        lines = [labelled([], row) for row in rows]
    else:
        lines = [labelled([], row) for row in rows[:head]] + [labelled(rows[head], row) for row in rows[head + 1 :]]
    return Text("table", [Part("\n\n".join(lines))])


def read_json(text: str) -> Text:
    value = json.loads(text)
    if isinstance(value, dict) and value.keys() & {"textContent", "listContent"}:
        return _keep_note(value)
    return Text("export", [Part("\n\n".join(_records(value, "")))])


def read_xml(text: str) -> Text:
    from lxml import etree  # type: ignore[import-untyped]

    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, huge_tree=True, remove_comments=True)
    root = etree.fromstring(text.strip().encode(), parser)
    if root.tag != "en-export":
        said = (each for each in root.iter("{*}*") if (each.text or "").strip() or (each.tail or "").strip())
        lines = (f"{etree.QName(each).localname}: {each.text or ''} {each.tail or ''}" for each in said)
        return Text("export", [Part("\n".join(" ".join(line.split()) for line in lines))])
    parts = []
    for note in root.iter("note"):
        content = Text("html", html.sections(note.findtext("content") or ""))
        parts.append(Part(content.plain, note.findtext("title") or "Untitled"))
    files = len(root.findall("note/resource"))
    notices = [f"Files inside its notes, which are not read: {files:,}."] if files else []
    return Text("export", parts, notices=notices, advice=IMPORTER)


def _keep_note(note: dict[str, Any]) -> Text:
    items = (f"- {item['text']}{' (done)' * bool(item.get('isChecked'))}" for item in note.get("listContent", []))
    day = None
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        day = datetime.datetime.fromtimestamp(int(note["userEditedTimestampUsec"]) / 1e6, datetime.UTC).date()
    title = note.get("title") or ""
    return Text(
        "export", [Part("\n".join([note.get("textContent") or "", *items]), title)], title, day, advice=IMPORTER
    )


def _records(value: Any, name: str) -> Iterator[str]:
    """A line for each object, with its plain values by name."""
    if isinstance(value, dict):
        plain = {key: _plain(each) for key, each in value.items() if _is_plain(each)}
        if line := labelled(list(plain), list(plain.values())):
            yield f"{name} — {line}" if name else line
        yield from (line for key, each in value.items() if key not in plain for line in _records(each, key))
    elif _is_plain(value):
        yield labelled([name], [_plain(value)])
    else:
        yield from (line for each in value for line in _records(each, name))


def _without_tags(value: str) -> str:
    """Calendars, flashcards and highlights often keep HTML in a field."""
    is_html = "<" in value and re.search(r"(?i)</(?:[abipu]|div|span|li|em|strong)>|<br ?/?>", value)
    return Text("html", html.sections(value)).plain if is_html else value


def _is_plain(value: Any) -> bool:
    return not any(isinstance(each, dict | list) for each in (value if isinstance(value, list) else [value]))


def _plain(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return (
        ""
        if value is None
        else ("no", "yes")[value]
        if isinstance(value, bool)
        else " ".join(_without_tags(str(value)).split())
    )
