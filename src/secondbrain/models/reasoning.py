"""Tell a model's reasoning from its reply, where the server leaves both in one text.

Some models print only the closing tag, so until that comes their reasoning looks like a reply. Text is therefore held
back to the end, unless the model has been seen to reply without doing so, or the caller vouches for its first sentence.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress

from secondbrain import atomic
from secondbrain.workspace import Workspace

_TAGS = {f"<{name}>": f"</{name}>" for name in ("think", "thinking", "thought", "seed:think")} | {"[THINK]": "[/THINK]"}
_OPENING = re.compile(rf"\s*({'|'.join(map(re.escape, _TAGS))})")
_FIRST_SENTENCE = re.compile(r"\s*(\S.{0,1000}?)(?:\n|(?<=[.!?]) )")
_LONGEST_TAG = max(map(len, _TAGS.values())) + 1


class Habit:
    """What a model's replies have shown. If this is lost, its next reply is held back."""

    def __init__(self, workspace: Workspace, model: str) -> None:
        self._file = workspace.results_dir / "models" / hashlib.sha256(model.encode()).hexdigest()[:32]
        self._seen = b""
        with suppress(OSError):
            self._seen = self._file.read_bytes()

    @property
    def is_plain(self) -> bool:
        return self._seen == b"plain"

    @property
    def is_known(self) -> bool:
        return bool(self._seen)

    def note(self, unopened: bool) -> None:
        """One reply with unopened reasoning outweighs any number without."""
        seen = b"unopened" if unopened else self._seen or b"plain"
        if seen != self._seen:
            self._seen = seen
            with suppress(OSError):
                atomic.write(self._file, seen, durable=False)


class Sifter:
    """Takes a text piece by piece, and keeps those of the reply."""

    def __init__(self, prompt: str, is_plain: bool, vouches: Callable[[str], bool] | None = None) -> None:
        self._vouches = vouches
        self.text = ""
        self.pieces: list[str] = []
        self.unopened = False  # a closing tag came with no opening one
        self._is_plain, self.is_closed = is_plain, False
        # A reply may quote a tag from the prompt. That one ends reasoning only on a line of its own.
        tags = (rf"\n{re.escape(tag)}\n" if tag in prompt else re.escape(tag) for tag in _TAGS.values())
        self._closing = re.compile("|".join(tags))

    def feed(self, piece: str) -> None:
        start = max(len(self.text) - _LONGEST_TAG, 0)
        self.text += piece
        if not self.is_closed:
            opening = _OPENING.match(self.text)
            closing = re.compile(re.escape(_TAGS[opening[1]])) if opening else self._closing
            if closed := closing.search(self.text, start):
                self.pieces, piece = [], self.text[closed.end() :]
                self.is_closed, self.unopened = True, not opening
            elif opening:
                self.pieces, piece = [], ""
        if piece := piece if self.pieces else piece.lstrip():
            self.pieces.append(piece)
        if self._vouches and self.pieces and (first := _FIRST_SENTENCE.match(self.text)):
            self._is_plain, self._vouches = self._vouches(first[1]), None

    @property
    def is_sure(self) -> bool:
        """Whether `pieces` are known to be the reply."""
        return self.is_closed or (self._is_plain and not any(tag.startswith(self.text.lstrip()) for tag in _TAGS))
