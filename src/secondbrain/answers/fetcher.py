"""Run requests side by side. One that fails costs only itself."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta

from secondbrain.answers.router import Request
from secondbrain.encoding import clean
from secondbrain.errors import BrainError, ServiceError, UsageError
from secondbrain.language.redaction import notice_of, redact
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document, Upload
from secondbrain.sources.source import load
from secondbrain.workspace import Workspace

SIDE_BY_SIDE = 6
MAX_CHARACTERS = 200_000_000  # of one request


@dataclass
class Result:
    request: Request
    context: Context
    documents: list[Document] = field(default_factory=list)
    error: BrainError | None = None

    @property
    def period(self) -> str:
        """The days that were read, or "" for all time."""
        window = self.context.covered
        if not window or not (window.since or window.until):
            return ""
        last = window.until and self.context.local(window.until - timedelta(seconds=1)).date()
        start = window.since and f"{self.context.local(window.since):%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        return f"from {start} to {last}" if start and last else f"since {start}" if start else f"until {last}"


@contextmanager
def fetching(workspace: Workspace, requests: Sequence[Request], uploads: Sequence[Upload]) -> Iterator[list[Result]]:
    """The block runs while they are fetched. The results are complete after it."""
    results = [Result(request, Context(workspace, request.trusted, uploads)) for request in requests]
    room = threading.Semaphore(SIDE_BY_SIDE)
    secrets = workspace.settings.secrets()
    # Daemons, so that Ctrl-C need not wait for a slow service.
    threads = [threading.Thread(target=_fetch, args=(result, room, secrets), daemon=True) for result in results]
    try:
        for thread in threads:
            thread.start()
        yield results
        for thread in threads:
            thread.join()
    finally:
        for result in results:
            result.context.close()


def _fetch(result: Result, room: threading.Semaphore, secrets: list[str]) -> None:
    request, context = result.request, result.context
    found: list[str] = []

    def safe(text: str) -> str:
        redacted = redact(clean(text), [*secrets, *context.tokens])
        found.extend(redacted.found)
        return redacted.text

    size = 0
    try:
        with room:
            for document in load(request.source).fetch(request.arguments, context):
                if (size := size + len(document.text)) > MAX_CHARACTERS:
                    raise ServiceError(f"Stopped after {MAX_CHARACTERS:,} characters. Ask for a shorter period.")
                title, text, headline = safe(document.title), safe(document.text), safe(document.headline)
                group = safe(document.group) or request.source
                result.documents.append(
                    replace(document, title=title, text=text, headline=headline, group=group, source=request.source)
                )
    except BrainError as error:
        result.error = (UsageError if isinstance(error, UsageError) else ServiceError)(safe(str(error)))
    except Exception as error:  # a plugin's fault, or a reply in a shape that the service does not document
        result.error = ServiceError(safe(f"{request.source} gave what could not be read: {error!r}")[:400])
    context.notices[:] = map(safe, context.notices)  # they may quote a service's refusal
    if found:
        context.notices.append(notice_of(found))
