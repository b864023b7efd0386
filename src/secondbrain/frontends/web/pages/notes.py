from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import FileResponse, Response

from secondbrain.config import core
from secondbrain.errors import UsageError
from secondbrain.frontends.web import charts
from secondbrain.frontends.web.addresses import note_url, obsidian_url
from secondbrain.frontends.web.bodies import Body
from secondbrain.frontends.web.guard import POLICY
from secondbrain.frontends.web.renderer import Place, Renderer, media_type
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import TheWords, done, page
from secondbrain.language.words import fold, split

MOST_BACKLINKS = 100
MOST_NEIGHBOURS = 200
Line = Annotated[int, Query(ge=0, le=10**9)]
# An SVG that is opened by itself is a document, and must not run as one of ours.
_FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; media-src 'self'; sandbox"

router = APIRouter()


class Edit(Body):
    path: str
    base: str
    text: str


@router.get("/app/notes/{path:path}")
def note(
    request: Request,
    brain: TheBrain,
    path: str,
    line: Line = 0,
    to: Line = 0,
    quote: str = "",
    at: str = "",
    images: bool = False,
    mark: str = "",
) -> Response:
    renderer = Renderer(brain.reading, load_remote=images)
    with brain.reading.steady():
        note = brain.reading.note(path)
        lines = brain.reading.lines_at(note, at) if at else None
        place = Place(lines[0], lines[at.startswith("^")]) if lines else Place(line, to, quote)
        rendered = renderer.note(note, place)
        is_in_properties = 0 < place.line <= note.properties.lines
        properties = {
            key: [renderer.text(value, note.path) for value in values]
            for key, given in note.properties.values.items()
            if key not in ("title", "tags", "tag", "description") and (values := _texts(given))
        }
        is_listed, is_editable = brain.reading.is_listed(note.path), brain.reading.is_editable(note)
        description = renderer.text(note.description, note.path)
    if not brain.settings[core.READ_ONLY] and is_listed:
        brain.memory.opened(note.path)
    response = page(
        request,
        "note",
        note=note,
        rendered=rendered,
        properties=properties,
        is_listed=is_listed,
        is_editable=is_editable,
        description=description,
        marked=_marked(note.properties.values, mark or quote) if is_in_properties else [],
        missing="" if lines else at,
        waiting_images=0 if images else renderer.remote_images,
        obsidian=obsidian_url(brain.reading.root(), note.path),
    )
    if images:
        response.headers["Content-Security-Policy"] = POLICY.replace("img-src 'self'", "img-src 'self' https: http:")
    return response


@router.get("/app/source")
def source(request: Request, brain: TheBrain, path: str, line: Line, quote: str, title: str = "") -> Response:
    """What stands beside an answer."""
    with brain.reading.steady():
        note = brain.reading.note(path)
        rendered = Renderer(brain.reading).note(note, Place(line, line, quote))
    return page(request, "source", note=note, rendered=rendered, line=line, quote=quote, title=title)


@router.get("/app/around")
def around(request: Request, brain: TheBrain, path: str) -> Response:
    """Fetched once the note is shown, since it takes every link of the vault to work out."""
    with brain.reading.steady():
        note = brain.reading.note(path)
        backlinks = brain.garden.backlinks(note.path)
        quoted = brain.reading.as_shown(backlinks[:MOST_BACKLINKS])
        picture = charts.butterfly(brain.garden.neighbourhood(note.path, limit=MOST_NEIGHBOURS))
    return page(request, "around", note=note, picture=picture, backlinks=quoted, more=len(backlinks[MOST_BACKLINKS:]))


@router.get("/app/edit/{path:path}")
def editor(request: Request, brain: TheBrain, _: TheWords, path: str) -> Response:
    note = brain.reading.note(path)
    if not brain.reading.is_editable(note):
        raise UsageError(_("This cannot be edited here."))
    return page(request, "edit", note=note)


@router.post("/app/edit")
def save(brain: TheBrain, _: TheWords, edit: Edit) -> Response:
    saved = brain.reading.save(edit.path, edit.base, edit.text)
    notices = [_("The note was changed elsewhere meanwhile. Both changes are in it.")] * saved.merged
    if saved.path != edit.path:
        notices = [_("The same lines were changed elsewhere meanwhile. That version stays, and yours is this copy.")]
    return done(_("Saved"), [saved.run], notices, go=note_url(saved.path))


@router.get("/app/files/{path:path}")
def attachment(brain: TheBrain, path: str) -> Response:
    file, kind = brain.reading.attachment(path), media_type(path)
    return FileResponse(
        file,
        headers={"Content-Security-Policy": _FILE_POLICY, "Cache-Control": "private, max-age=60"},
        media_type=kind or "application/octet-stream",
        filename=file.name,
        content_disposition_type="inline" if kind else "attachment",
    )


def _texts(value: object) -> list[str]:
    """A property's values. A map in a list is one value."""
    if isinstance(value, dict):
        return [f"{key}: {text}" for key, item in value.items() if (text := ", ".join(_texts(item)))]
    if isinstance(value, list):
        return [text for item in value if (text := " · ".join(_texts(item)))]
    return [value] if isinstance(value, str) and value.strip() else []


def property_lines(values: dict[str, object]) -> list[str]:
    return [f"{key}: {text}" for key, value in values.items() if (text := ", ".join(_texts(value)))]


def _marked(values: dict[str, object], words: str) -> list[str]:
    """The properties that have any of the words."""
    wanted = set(split(fold(words)))
    return [key for key, value in values.items() if wanted & set(split(fold(" ".join([key, *_texts(value)]))))]
