"""The one gate for all that leaves this machine: credentials and private notes are held back here.

Whatever sends text asks `admits` of each note that it draws on, and passes the text through `prompt`, `text` or
`message`. Work for a reader outside is done on `Workspace.outward`, which asks `admits` by itself.
tests/test_gate.py names every way out, and fails on a module that opens another.
"""

import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from secondbrain.errors import BrainError
from secondbrain.language import credentials
from secondbrain.language.redaction import Redacted, redact
from secondbrain.vault.files import Listing
from secondbrain.vault.source_links import SOURCE_LINK

if TYPE_CHECKING:
    from secondbrain.workspace import Workspace

PRIVATE = "[private]"
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~n])")  # of Markdown, and of JSON
_LINK = re.compile(r"\[\[([^\[\]|#\\\n/]+/[^\[\]|#\\\n]+)[^\[\]\n]*\]\]")  # with a folder in it
_QUOTED = re.compile(r"(?<=[“«])[^\n]{1,2000}?(?=[”»](?![^“«\n]*[”»]))")


class Gate:
    """Safe to share between threads."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._lock = threading.Lock()
        self._learnt: set[str] = set()
        self._household: set[str] = set()  # such as a Wi-Fi password, which is a note
        self._titles: dict[str, tuple[int, set[str]]] = {}  # of the tasks in each private note, with its stamp

    def admits(self, path: str) -> bool:
        """Whether a note's words may leave."""
        return not self._workspace.is_private(path)

    def prompt(self, text: str) -> Redacted:
        """For a model, which has no use for a link's token either, nor for a link to a private note."""
        unlinked = _LINK.sub(lambda link: link[0] if self.admits(f"{link[1]}.md") else PRIVATE, text)
        return self._redact(unlinked, in_links=True)

    def text(self, text: str) -> str:
        """For a service of the user's own, where a booking's link should still open."""
        return self._redact(text, in_links=False).text

    def message(self, text: str) -> str:
        """Like `text`, for what we have worded. An error or a notice may name a private note, or quote its task."""
        return self.text(self.private_names_in(text)(text))

    def private_names_in(self, whole: str) -> Callable[[str], str]:
        """Gives what takes them out of `whole`, or out of any part of it. The vault is looked at once."""
        plain, listing = _ESCAPE.sub(r"\1", whole), Listing()
        if re.search(r"[/“«]|\.md", plain):
            with suppress(BrainError):  # what is said of a vault that cannot be listed names nothing in it
                listing = self._workspace.vault.scan()
        files = [*listing.notes, *listing.attachments, *(each.path for each in listing.skipped if "." in each.path)]
        # A link leaves the ending out, but a bare name without one may be an everyday word.
        spelt = {path.removesuffix(".md") if "/" in path else path: path for path in files}
        hidden = [name for name, path in spelt.items() if name in plain and not self.admits(path)]
        names = "|".join(map(_however_escaped, sorted(hidden, key=len, reverse=True))) or "(?!)"
        named = re.compile(rf"\[\[(?:{names})(?:[#|\\][^\]\n]*)?\]\]|(?<!\w)(?:{names})(?:\.md)?(?!\w)")
        titles = self._private_titles(listing.notes) if _QUOTED.search(plain) else set()
        return lambda text: _QUOTED.sub(
            lambda said: PRIVATE if _ESCAPE.sub(r"\1", said[0]) in titles else said[0], named.sub(PRIVATE, text)
        )

    def _redact(self, text: str, in_links: bool) -> Redacted:
        learnt, spared = self._from_excerpted_notes()
        known = [*self._workspace.settings.secrets(), *learnt]
        redacted = redact(text, known, in_links=in_links, spared=spared)
        if "\\" not in text:
            return redacted
        # `ghp\_…` is the same token.
        text, kinds = redacted.text, dict[str, str]()
        plain = _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], text)
        again = redact(plain, known, lambda kind, value: kinds.setdefault(value, kind), in_links, spared)
        for value, kind in kinds.items():
            text = re.sub(_however_escaped(value), f"[redacted {kind}]", text)
        return Redacted(text, redacted.found + again.found)

    def _from_excerpted_notes(self) -> tuple[set[str], set[str]]:
        """An excerpt may hold a password without its label, or the Wi-Fi's without that word. Its whole note tells."""
        with self._lock:
            while self._workspace.excerpted:
                with suppress(BrainError):
                    note = self._workspace.note(self._workspace.excerpted.pop()).text
                    self._learnt.update(_values_in(note))
                    self._household.update(credentials.household_codes(note))
            return set(self._learnt), self._household - self._learnt

    def _private_titles(self, notes: dict[str, int]) -> set[str]:
        from secondbrain.vault import checkboxes

        with self._lock:
            for path, stamp in notes.items():
                if self._titles.get(path, (None,))[0] != stamp:
                    boxes = []
                    with suppress(BrainError):
                        boxes = [] if self.admits(path) else checkboxes.find(self._workspace.note(path))
                    # Those that have gone are kept, since an undo names the task that it took out.
                    titles = self._titles.get(path, (0, set()))[1]
                    self._titles[path] = stamp, titles | {title for box in boxes for title in _titles(box.description)}
            return {title for _, titles in self._titles.values() for title in titles}


def _values_in(note: str) -> Iterable[str]:
    """Without plain words, such as the password `postgres`, which would go from every sentence."""
    lines = (line.strip() for found in credentials.find(note) for line in note[found.start : found.end].split("\n"))
    return (line for line in lines if not (line.isalpha() and line.islower()))


def _titles(description: str) -> set[str]:
    from secondbrain.vault.markdown import plain

    words = SOURCE_LINK.sub("", description)
    return {plain(f" {words}"), plain(re.sub(r"(?<!\S)#\S+", "", f" {words}"))}


def _however_escaped(text: str) -> str:
    return "".join(r"(?:\n|\\n)" if each == "\n" else r"\\?" * (not each.isalnum()) + re.escape(each) for each in text)
