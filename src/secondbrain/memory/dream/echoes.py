"""Tell news from what the vault already holds, such as an agent repeating what we told it."""

from secondbrain.grounding import disagreement
from secondbrain.index.query import Query
from secondbrain.language import words
from secondbrain.memory.dream.distiller import Grounded
from secondbrain.memory.store import comparable
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

PASSAGES_COMPARED = 8
ECHOED_SHARE = 0.7  # of an item's words


class Known:
    """Make it within `Index.steady`."""

    def __init__(self, workspace: Workspace, source: str) -> None:
        self._index = workspace.index
        notes = self._index.notes()
        self._ended = {note.path: read_date(note.properties.text("superseded_on")) for note in notes}
        # These come into play when the ledger was lost, and the distiller words the same thing anew.
        self._snippets = [
            comparable(snippet)
            for note in notes
            if note.properties.text("source") == source and (snippet := note.properties.text("source_snippet"))
        ]

    def holds(self, item: Grounded) -> bool:
        """An agent's words are an echo if they are close to a note's; the person's only if they are the same."""
        from_agent = item.speech.role == "assistant"
        for hit in self._index.search(Query(f"{item.content} {item.snippet}"), PASSAGES_COMPARED).hits:
            ended = self._ended.get(hit.path)
            if ended and not from_agent and ended < item.speech.at.date():  # the person has gone back to it
                return False
            for text in (item.content, item.snippet):
                same = (
                    _is_close(text, f"{hit.title}. {hit.text}") if from_agent else _wording(text) in _wording(hit.text)
                )
                if same and not disagreement(item.content, f"{hit.title}.\n{hit.text}"):
                    return True
        snippet = comparable(item.snippet)
        return any(snippet in taken or taken in snippet for taken in self._snippets)


def _wording(text: str) -> str:
    return f" {words.bare(text)} "


def _is_close(text: str, passage: str) -> bool:
    stems = set(words.content_stems(text))
    return len(stems.intersection(words.content_stems(passage))) >= max(1, ECHOED_SHARE * len(stems))
