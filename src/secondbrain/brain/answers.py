from collections.abc import Callable, Mapping, Sequence

from secondbrain.answers import pipeline
from secondbrain.answers.answer import Answer
from secondbrain.answers.phrases import UNSUPPORTED
from secondbrain.answers.reach import Reach
from secondbrain.brain.area import Area
from secondbrain.language.periods import read_period
from secondbrain.models.status import Status, status
from secondbrain.sources.document import MAX_FILE_BYTES, Upload

__all__ = ["MAX_FILE_BYTES", "UNSUPPORTED", "Answers"]


class Answers(Area):
    def ask(
        self,
        question: str,
        *,
        strict: bool = False,
        quoted: bool = False,
        as_of: str | None = None,
        on_sentence: Callable[[str], None] | None = None,
        sources: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        entities: str = "",
        only_entities: Sequence[str] = (),
        one_by_one: bool = False,
        trusted: bool = False,
    ) -> Answer:
        """`strict` drops unsupported sentences, `quoted` uses no model, and `as_of` is a date or plain words.

        `on_sentence` gets each line of a model's answer once it is checked. If the model then fails,
        the result is a quoted answer, whose `model` is None.

        `sources` are as `--source` takes them, and `files` are contents by name. Only the user's own command line
        is `trusted`, which lets a question name local files and private addresses.
        """
        day = read_period(as_of, self._workspace.now().date()).last if as_of else None
        uploads = [Upload(name, content) for name, content in (files or {}).items()]
        reach = Reach(sources, uploads, entities, only_entities, trusted, one_by_one=one_by_one)
        return pipeline.ask(
            self._workspace, question, strict=strict, quoted=quoted, as_of=day, on_sentence=on_sentence, reach=reach
        )

    def markdown(self, answer: Answer) -> str:
        """With links for citations, and fetched text escaped."""
        from secondbrain.answers.live import as_markdown

        return as_markdown(answer)

    def models(self, check: bool = False) -> Status:
        """The model of each job, and the tokens used today. `check` sends each model a short prompt."""
        return status(self._workspace, check)
