"""Pages from templates, which escape every value, and the replies to their forms."""

import re
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import jinja2
from fastapi import Depends
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from secondbrain.config import core
from secondbrain.frontends.serialise import to_json
from secondbrain.frontends.web import addresses, replies, wording
from secondbrain.frontends.web.renderer import is_a_note, media_type

MAX_DIFF_LINES = 2000

TheWords = Annotated[wording.Words, Depends(wording.words_for)]


def page(request: Request, name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(html(request, name, **values).encode(errors="replace"), status)


def html(request: Request, name: str, /, **values: object) -> str:
    brain, words = request.app.state.brain, wording.words_for(request)
    shared = {
        "_": words,
        "today": brain.today(),
        "writable": not brain.settings[core.READ_ONLY],
        "needs_token": request.app.state.access.needs_token,
        "signed_in": request.app.state.access.is_signed_in(request),
        "notices": replies.notices(),
        "plain": brain.reading.plain,
        "version": "",
    }
    return _TEMPLATES.get_template(f"{name}.html").render(shared | values)


def done(said: str, runs: Iterable[int | None] = (), notices: Iterable[str] = (), **more: object) -> Response:
    """What a form is told: a few words, the runs that its Undo takes back, and what else the user should know."""
    told = wording.for_the_page([*replies.notices(), *notices])
    result = {"said": said, "runs": [run for run in runs if run], "notices": told, **more}
    return Response(to_json(result), media_type="application/json")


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
    return found + [("more", str(len(lines)))] * bool(lines)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "diff_lines": _diff_lines,
    "without_commands": wording.without_commands,
    "of": lambda key, mapping: mapping[key],
    "name": addresses.name_in,
    "folder": lambda path: path.rpartition("/")[0],
}
_TEMPLATES.globals |= {
    "note_url": addresses.note_url,
    "file_url": addresses.file_url,
    "url": addresses.url,
    "media_type": media_type,
    "is_a_note": is_a_note,
    "languages": wording.names,
    "days": timedelta,
}
