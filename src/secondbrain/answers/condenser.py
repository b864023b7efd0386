"""Make material fit one prompt: condense it in parts, and the results again if need be."""

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from secondbrain import atomic
from secondbrain.answers import prompts
from secondbrain.answers.material import Shown, parts, render, size
from secondbrain.models import Model, ModelError, TooLongError, estimate_tokens
from secondbrain.workspace import Workspace

FORMAT = 1  # part of each key, so that no release reads what another form left
KEPT_DAYS = 30


class Cache:
    """A cache that cannot be read or written only costs time."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.results_dir / "condensed"
        with suppress(OSError):
            for file in self._folder.iterdir():
                if time.time() - file.stat().st_mtime > KEPT_DAYS * 86_400:
                    file.unlink()

    def get(self, key: tuple[str, ...], make: Callable[[], str]) -> str:
        file = self._folder / hashlib.sha256(repr((FORMAT, key)).encode()).hexdigest()
        with suppress(OSError, UnicodeError):
            if text := file.read_text(encoding="utf-8"):
                return text
        text = make()
        with suppress(OSError):
            atomic.write(file, text.encode(), durable=False)
        return text


MIN_ROOM = 128  # tokens; with less, a part holds little but its own frame
MAX_ROUNDS = 5
COMMIT_TOKENS = 300
_LONGEST_INSTRUCTIONS = max(map(estimate_tokens, (prompts.ANSWERING, prompts.CONDENSING)))


def room_for_material(model: Model, question: str) -> int:
    room = model.budget - _LONGEST_INSTRUCTIONS - estimate_tokens(prompts.with_question("", question, date.max))
    if room < MIN_ROOM:
        raise TooLongError(f"The question leaves {model.name} no room for notes. Shorten it, or raise model_context.")
    return room


class Condenser:
    """`shrink` divides the size of every prompt, for a server that counts more tokens than we do."""

    def __init__(self, workspace: Workspace, question: str, today: date, shrink: int = 1) -> None:
        self._workspace, self._question, self._today, self._shrink = workspace, question, today, shrink
        self.parts = 0  # how many were condensed

    def to_fit(self, model: Model, material: list[Shown]) -> list[Shown]:
        room = self._room(model)
        for _ in range(MAX_ROUNDS):
            if (before := size(material)) <= room:
                return material
            material = self._condense(model, list(parts(material, room)), is_commit=False)
            if size(material) >= before:
                break
        if size(material) <= room:
            return material
        raise ModelError(f"{model.name} could not condense the material to fit its context. Raise model_context.")

    def one_by_one(self, model: Model, material: Sequence[Shown], are_commits: bool) -> list[Shown]:
        """A commit's summary does not depend on the question, so it serves every later one."""
        room = self._room(model)
        return self._condense(model, [part for shown in material for part in parts([shown], room)], are_commits)

    def _room(self, model: Model) -> int:
        return max(room_for_material(model, self._question) // self._shrink, MIN_ROOM)

    def _condense(self, model: Model, pending: list[list[Shown]], is_commit: bool) -> list[Shown]:
        cache, condensed = Cache(self._workspace), []
        job = "Summarising commits" if is_commit else "Condensing"
        try:
            for done, part in enumerate(pending):
                self._workspace.progress(job, done, len(pending))
                text = self._ask(model, cache, part, is_commit)
                if not prompts.says_nothing(text):
                    condensed.append(replace(part[0], text=text) if len(part) == 1 else Shown(None, text))
        finally:
            self._workspace.progress(job, len(pending), len(pending))
        self.parts += len(pending)
        return condensed

    def _ask(self, model: Model, cache: Cache, part: list[Shown], is_commit: bool) -> str:
        system = prompts.SUMMARISING_A_COMMIT if is_commit else prompts.CONDENSING
        # A live document was already chosen by its date. Without today's, what is made of it serves tomorrow too.
        is_live = all(shown.document and shown.document.source != "vault" for shown in part)
        today = None if is_live else self._today
        prompt = render(part) if is_commit else prompts.with_question(render(part), self._question, today)
        # A third of the room at most, so that each round shrinks the material.
        limit = min(self._room(model) // 3, COMMIT_TOKENS if is_commit else 2000)
        return cache.get((model.name, system, prompt), lambda: model.complete(prompt, system=system, max_tokens=limit))
