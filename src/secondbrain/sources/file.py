"""A file on this machine, or one sent with the question: text, or any document that `formats` reads."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from pydantic import Field

from secondbrain.errors import ServiceError, UsageError
from secondbrain.paths import expanded, is_file
from secondbrain.sources.contents import file_contents
from secondbrain.sources.context import Context
from secondbrain.sources.document import MAX_FILE_BYTES, Document
from secondbrain.sources.prompt import QUOTED, Prompt
from secondbrain.sources.source import BaseArguments, Values

_PATH = r"(?<![\w/:.~-])[\w~./\\-]*\w"


class Arguments(BaseArguments):
    path: str = Field(min_length=1, pattern=r"^[^\x00]*$")


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    if not context.trusted:
        return []
    names = [name for name in prompt.find(f"({QUOTED})", f"({_PATH})") if re.search(r"\.\w|/", name)]
    labelled = prompt.named("{file}", _PATH)
    # A bare `Note.md` is a note. A path that starts at a known place means a file, whether or not it is there.
    return [
        {"path": name}
        for name in names
        if (prompt.asks_to_read and re.match(r"(?:~|\.\.?)?/.*\.\w{1,5}$", name))
        or (is_file(expanded(name)) and (name in labelled or not name.lower().endswith(".md")))
    ]


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    name, day = arguments.path, context.now().date()
    if sent := [upload for upload in context.uploads if upload.name == name]:
        data = sent[0].content
    elif not context.trusted:
        raise UsageError("Only the command line can name a file on this machine. Send the file with the question.")
    else:
        file = expanded(name)
        try:
            if not file.is_file():
                raise ServiceError(f"{name} is not a file." if file.exists() else f"There is no file {name}.")
            with file.open("rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
            day = context.local(datetime.fromtimestamp(file.stat().st_mtime, UTC)).date()
        except OSError as error:
            raise ServiceError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise ServiceError(f"{name} is larger than {MAX_FILE_BYTES >> 20} MB.")
    contents = file_contents(data, name, context)
    title = contents.title or Path(name).name
    yield Document(title, name, contents.text, contents.date or day, "file", title, places=contents.places)
