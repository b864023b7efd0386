"""Pages from templates, which escape every value."""

import re
from datetime import date, datetime
from pathlib import Path

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse

from secondbrain.config import core
from secondbrain.frontends.web import addresses, replies
from secondbrain.language.plural import count

MAX_DIFF_LINES = 2000


def page(request: Request, name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    brain = request.app.state.brain
    shared = {
        "today": brain.today(),
        "writable": not brain.settings[core.READ_ONLY],
        "needs_token": request.app.state.access.needs_token,
        "signed_in": request.app.state.access.is_signed_in(request),
        "notices": replies.notices(),
    }
    html = _TEMPLATES.get_template(f"{name}.html").render(shared | values)
    return HTMLResponse(html.encode(errors="replace"), status)


def _day(day: date, today: date) -> str:
    day = day.date() if isinstance(day, datetime) else day
    near = {-1: "Yesterday", 0: "Today", 1: "Tomorrow"}.get((day - today).days)
    return near or f"{day.day} {day:%b}{f' {day.year}' * (day.year != today.year)}"


def _diff_lines(diff: str) -> list[tuple[str, str]]:
    """Each with its kind. A file's two header lines become one."""
    found, lines = list[tuple[str, str]](), diff.rstrip("\n").split("\n")
    while lines and len(found) < MAX_DIFF_LINES:
        if header := re.match(r"--- (?:a/)?(.*)\n\+\+\+ (?:b/)?(.*)\n@@ ", "\n".join(lines[:3])):
            found.append(("file", header[1] if header[2] == "/dev/null" else header[2]))
            del lines[:3]
        else:
            line = lines.pop(0)
            kind = {"+": "added", "-": "removed", "@": "gap", " ": "same"}.get(line[:1], "remark")
            found.append((kind, {"gap": "⋯", "remark": line}.get(kind, line[1:])))
    return found + [("remark", f"{count(len(lines), 'more line')}. `brain log` shows them all.")] * bool(lines)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"count": count, "day": _day, "diff_lines": _diff_lines}
_TEMPLATES.globals["note_url"] = addresses.note_url
_TEMPLATES.globals["search_url"] = addresses.search_url
