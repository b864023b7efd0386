"""The one conversation. Its replies are laid out here, so that a new one and one of last week look the same."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from secondbrain.config import core
from secondbrain.errors import BrainError, UsageError
from secondbrain.frontends.web import bodies, wording
from secondbrain.frontends.web.bodies import CONVERSATION, Body, Key, Words
from secondbrain.frontends.web.pages.tasks import Count
from secondbrain.frontends.web.replies import TheBrain, answer, explain, notices
from secondbrain.frontends.web.views import TheWords, done, html, page
from secondbrain.language.messages import Messages

if TYPE_CHECKING:
    from secondbrain.answers.answer import Sentence, Source

TURNS_SHOWN = 30
# A file is attached, and a page is named in the question. Git reads a folder that only the command line may name.
_NOT_OFFERED = ("file", "web", "git")
_CITED = re.compile(r"(.*) ((?:\[\d+\])+)")

router = APIRouter()


class Message(Body):
    text: str
    key: Key
    files: list[bodies.File] = Field([], max_length=bodies.MAX_FILES)
    sources: list[Words] = Field([], max_length=20)
    strict: bool = False
    quoted: bool = False


class Line(NamedTuple):
    kind: str  # heading, plain, supported, unsupported, or none for a reply that says that nothing answers
    text: str
    sources: Sequence["Source"] = ()
    reason: str = ""


@router.get("/app/ask")
def ask(q: str = "") -> Response:
    return RedirectResponse(f"/app/chat?{urlencode({'q': q})}", 303)


@router.get("/app/chat")
def chat(request: Request, brain: TheBrain, q: str = "", limit: Count = TURNS_SHOWN) -> Response:
    """`q` is only typed in: a link from elsewhere must not start a question."""
    version, thread = brain.reading.version(), brain.conversation.thread(CONVERSATION, limit + 1)
    sources = [source for source in brain.sources.installed() if source.name not in _NOT_OFFERED]
    found = {"thread": thread[-limit:], "more": 2 * limit if thread[limit:] else 0, "sources": sources}
    # A source of such a name is the file that was sent, and not a note that happens to share it.
    names = {path.rpartition("/")[2] for turn in thread for path in turn.files}
    uploaded = names | {name.removesuffix(".txt") for name in names}
    return page(request, "chat", version=version, uploaded=uploaded, typed=q, lines=lines, **found)


@router.post("/app/chat")
async def say(request: Request, brain: TheBrain, _: TheWords, said: Message) -> Response:
    """A read-only server only answers. It keeps nothing, and so sends the whole turn for the browser to keep."""
    is_read_only = brain.settings[core.READ_ONLY]
    is_a_question = is_read_only or bool(said.sources or said.strict or said.quoted)

    def work(send: Callable[[str], None]) -> object:
        def on_line(line: str) -> None:
            send(html(request, "line", line=_line(line)))

        files = [(file.name, file.data()) for file in said.files]
        if is_a_question:
            if not said.text.strip():
                raise UsageError(_("Write a question."))
            kept = brain.inbox.upload_all(files, "", None, said.key).files if files and not is_read_only else []
            ask = partial(brain.answers.ask, strict=said.strict, quoted=said.quoted, sources=said.sources)
            found = ask(said.text, files=bodies.by_name(said.files), on_sentence=on_line)
            turn = brain.conversation.asked(said.text, found, None if is_read_only else CONVERSATION, said.key, kept)
            return {"html": html(request, "turn", turn=turn, lines=lines, uploaded=dict(files), notices=notices())}
        if files:
            brain.conversation.say_with_files(said.text, CONVERSATION, said.key, files, on_line)
        else:
            brain.conversation.say(said.text, CONVERSATION, key=said.key, on_line=on_line)
        return {"told": wording.for_the_page(notices())}

    def worded(send: Callable[[str], None]) -> object:
        try:
            return work(send)
        except BrainError as error:
            raise HTTPException(explain(error)[0], _.of_core(str(error))) from error

    return await answer(worded, stream=True, always_finish=not is_a_question)


@router.delete("/app/chat")
def forget(brain: TheBrain, _: TheWords) -> Response:
    brain.conversation.forget(CONVERSATION)
    return done(_("Conversation cleared"))


def lines(text: str, sentences: Sequence["Sentence"], sources: Sequence["Source"]) -> list[Line]:
    found = []
    for written in text.split("\n"):
        line = _line(written)
        sentence = next((one for one in sentences if line.text.endswith(one.text)), None)
        if line.kind == "supported":
            ids = [int(number) for number in re.findall(r"\d+", written[len(line.text) :])]
            cited = [source for number in ids for source in sources if source.id == number]
            line = line._replace(sources=cited) if cited else Line("plain", written)  # a note's own "[1]"
        elif line.kind == "unsupported":
            line = line._replace(reason=sentence.reason) if sentence else Line("plain", written)
        found.append(line)
    return found


def _line(written: str) -> Line:
    """By its marks alone, as it is while the answer is still arriving."""
    if heading := re.fullmatch(r"#{1,2} (.*)", written):
        return Line("heading", heading[1])
    if cited := _CITED.fullmatch(written):
        return Line("supported", cited[1])
    for say in (Messages("answers", language) for language in wording.names()):
        if written.endswith(mark := f" {say('unsupported')}"):
            return Line("unsupported", written.removesuffix(mark))
        if written in (say("not in notes"), say("not in sources")):
            return Line("none", written)
    return Line("plain", written)
