from fastapi import APIRouter, Request
from starlette.responses import Response

from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import page
from secondbrain.language.lexicon import USUAL
from secondbrain.language.messages import Messages

# A file is attached, and a page is named in the question. Git reads a folder that only the command line may name.
_NOT_OFFERED = ("file", "web", "git")
_say = Messages("answers", USUAL)  # the language of the page

router = APIRouter()


@router.get("/app/ask")
def ask(request: Request, brain: TheBrain, q: str = "") -> Response:
    """`q` is only typed in: a link from elsewhere must not start a question."""
    sources = [source for source in brain.sources.installed() if source.name not in _NOT_OFFERED]
    return page(request, "ask", mode="ask", typed=q, sources=sources, closest=_say("closest"))


@router.get("/app/chat")
def chat(request: Request) -> Response:
    return page(request, "ask", mode="chat", typed="", closest=_say("closest"))
