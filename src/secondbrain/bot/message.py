"""What passes between the chat and the assistant."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from secondbrain.reports.buttons import Buttons


@dataclass(frozen=True)
class File:
    id: str
    kind: Literal["voice", "audio", "photo", "file"]  # only a voice can ask or instruct
    name: str  # its own, or only an ending such as `.ogg`
    size: int = 0
    unique_id: str = ""  # unlike `id`, the same each time that Telegram names the file


@dataclass(frozen=True)
class Earlier:
    """The message that another one replies to."""

    key: str
    text: str
    author: Literal["user", "bot", "other"]
    buttons: list[str] = field(default_factory=list)  # their data


@dataclass(frozen=True)
class Message:
    key: str  # the same for each delivery of it, and for its edits
    chat: int
    id: int
    at: datetime  # when it was sent
    language: str = ""  # of the sender's app
    text: str = ""  # Markdown
    label: str = ""  # the type of its entry, if it is not the sender's own words: a forward, a location or a contact
    source: str = ""  # Markdown that says where a forward is from
    file: File | None = None
    album: str = ""
    earlier: Earlier | None = None
    edit: str = ""  # tells one edit from another
    digest: str = ""  # of its text as it came
    pressed: str = ""  # a button's data
    skipped: str = ""  # the kind of content that cannot be kept
    # What steps hand on:
    attachment: str = ""
    transcript: str = ""
    is_order: bool = False
    is_saved: bool = False  # its words are in the vault, and its sender has been told so

    @property
    def version(self) -> str:
        return f"{self.key}:{self.edit}" if self.edit else self.key

    @property
    def words(self) -> str:
        return self.transcript or self.text

    @property
    def conversation(self) -> str:
        return f"telegram:{self.chat}"


@dataclass(frozen=True)
class Outgoing:
    """Text, a reaction to the message `about`, or with neither, a sign of typing."""

    chat: int
    about: int | None = None
    html: str = ""  # with a reaction, what to send where reactions are refused
    reaction: str = ""
    buttons: Buttons = field(default_factory=list)
    silent: bool = False
