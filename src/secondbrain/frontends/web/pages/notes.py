from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import FileResponse, Response

from secondbrain.config import core
from secondbrain.frontends.web import charts
from secondbrain.frontends.web.addresses import obsidian_url
from secondbrain.frontends.web.guard import POLICY
from secondbrain.frontends.web.renderer import Place, Renderer, media_type
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import page

MOST_BACKLINKS = 100
MOST_NEIGHBOURS = 200
Line = Annotated[int, Query(ge=0, le=10**9)]
# An SVG that is opened by itself is a document, and must not run as one of ours.
_FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; media-src 'self'; sandbox"

router = APIRouter()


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
) -> Response:
    renderer = Renderer(brain.reading, load_remote=images)
    with brain.reading.steady():
        note = brain.reading.note(path)
        lines = brain.reading.lines_at(note, at) if at else None
        place = Place(lines[0], lines[at.startswith("^")]) if lines else Place(line, to, quote)
        rendered = renderer.note(note, place)
        properties = {
            key: [renderer.text(value, note.path) for value in values]
            for key, given in note.properties.values.items()
            if key not in ("title", "tags", "tag", "description") and (values := _texts(given))
        }
    if not brain.settings[core.READ_ONLY]:
        brain.memory.opened(note.path)
    response = page(
        request,
        "note",
        note=note,
        rendered=rendered,
        properties=properties,
        waiting_images=0 if images else renderer.remote_images,
        obsidian=obsidian_url(brain.reading.root(), note.path),
    )
    if images:
        response.headers["Content-Security-Policy"] = POLICY.replace("img-src 'self'", "img-src 'self' https: http:")
    return response


@router.get("/app/source")
def source(request: Request, brain: TheBrain, path: str, line: Line, quote: str) -> Response:
    """What stands beside an answer."""
    with brain.reading.steady():
        note = brain.reading.note(path)
        rendered = Renderer(brain.reading).note(note, Place(line, line, quote))
    return page(request, "source", note=note, rendered=rendered, line=line, quote=quote)


@router.get("/app/around")
def around(request: Request, brain: TheBrain, path: str) -> Response:
    """Fetched once the note is shown, since it takes every link of the vault to work out."""
    with brain.reading.steady():
        note = brain.reading.note(path)
        backlinks = brain.garden.backlinks(note.path)
        picture = charts.butterfly(brain.garden.neighbourhood(note.path, limit=MOST_NEIGHBOURS))
    quoted = [(link, brain.reading.plain(link.text)) for link in backlinks[:MOST_BACKLINKS]]
    return page(request, "around", note=note, picture=picture, backlinks=quoted, total=len(backlinks))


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
    """A property's values, one level deep."""
    if isinstance(value, dict):
        return [f"{key}: {item}" for key, item in value.items() if isinstance(item, str)]
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item.strip()]
