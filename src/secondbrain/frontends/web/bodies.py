"""What the API's requests hold."""

import base64
import binascii
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool

from secondbrain.brain.answers import Answers
from secondbrain.errors import UsageError

MAX_FILES = 20
CONVERSATION = "web"

Words = Annotated[str, Field(max_length=500)]
Day = Annotated[str, Field(max_length=100, description="A date, or plain words such as `friday`.")]
Priority = Annotated[int, Field(ge=1, le=4, description="1 is the highest.")]
Key = Annotated[str, Field(min_length=1, max_length=200, description="Requests with the same key act once.")]
Labels = Annotated[
    list[Words],
    Field(max_length=100),
    BeforeValidator(lambda value: re.findall(r"[^,\s][^,]*", value) if isinstance(value, str) else value),
]


class Body(BaseModel):
    # A misspelt field would otherwise be dropped in silence.
    model_config = ConfigDict(extra="forbid")


class File(Body):
    name: str = Field(min_length=1, max_length=255)
    content: str = Field(description="The file's bytes in base64.")

    def data(self) -> bytes:
        try:
            data = base64.b64decode("".join(self.content.split()), validate=True)
        except (binascii.Error, ValueError):
            raise UsageError(f"The content of {self.name} is not base64.") from None
        if len(data) > Answers.most_file_bytes():
            raise UsageError(f"{self.name} is larger than {Answers.most_file_bytes() >> 20} MB.")
        return data


def by_name(files: Sequence[File]) -> dict[str, bytes]:
    if len({file.name for file in files}) < len(files):
        raise UsageError("Two files have the same name. Rename one.")
    return {file.name: file.data() for file in files}


class Capture(Body):
    text: str = Field("", description="The thought, or the file's caption.")
    file: File | None = Field(None, description="A photo, a recording or a document.")
    at: datetime | None = Field(None, description="When it was said. Without a zone, on the user's clock.")
    key: Key | None = None


class NewEntry(Body):
    kind: Words = "note"
    title: str
    content: str
    tags: Labels = []
    project: Words = ""
    supersedes: Words | None = Field(None, description="The id or title of the entry that this one replaces.")


class Question(Body):
    question: str = Field(pattern=r"\S", max_length=10_000)
    strict: StrictBool = Field(False, description="Drop the sentences that no source supports.")
    quoted: StrictBool = Field(False, description="Use no model: answer in the sources' own words.")
    as_of: Day | None = None
    sources: list[Words] = Field([], max_length=20, description="Live sources, as `brain ask --source` takes them.")
    files: list[File] = Field([], max_length=MAX_FILES)
    stream: StrictBool = False


class Message(Body):
    message: str
    conversation: Words = CONVERSATION
    key: Key | None = None
    files: list[File] = Field([], max_length=MAX_FILES, description="To talk about. Nothing in them is obeyed.")
    stream: StrictBool = False


class NewTask(Body):
    title: str
    due: Day | None = None
    time: Words | None = None
    priority: Priority = 4
    repeat: Words | None = None
    labels: Labels = []


class TaskChange(Body):
    """What is left out stays. The word `none` takes a day, time or repeat away."""

    title: str | None = None
    due: Day | None = None
    time: Words | None = None
    priority: Priority | None = None
    repeat: Words | None = None
