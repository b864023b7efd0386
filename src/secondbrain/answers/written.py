"""An answer written by a model from any documents, and checked sentence by sentence against them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from secondbrain.answers import prompts
from secondbrain.answers.answer import Answer
from secondbrain.answers.citations import Citer, OnSentence
from secondbrain.answers.condenser import Condenser, room_for_material
from secondbrain.answers.material import Shown, render
from secondbrain.answers.verification import as_asked, judge_for
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.models import Model, ModelError, TooLongError, model_for
from secondbrain.workspace import Workspace

MAX_PROMPTS = 100  # of material, for one question
ANSWER_TOKENS = 2000
COMMIT_SOURCES = ("git", "github")


class AllPrivateError(ModelError):
    def __init__(self, model: Model) -> None:
        super().__init__(f"All that was found is private, and {model.name} is a hosted model.")


@dataclass(frozen=True)
class Options:
    strict: bool = False  # drop what is unsupported
    one_by_one: bool = False  # condense each document by itself first, and commits with the `diffs` model
    as_of: date | None = None  # the day that the model is told it is
    on_sentence: OnSentence | None = None


def written_answer(
    workspace: Workspace, model: Model, question: str, material: Sequence[Shown], options: Options
) -> Answer:
    """Give the most important material first: what is past the limit is left out, and counted.

    Raises `ModelError` when the model gives nothing usable. The caller then answers without it, and says why.
    """
    say = Messages("answers", language_of(question))
    allowed = [shown for shown in material if _may_see(model, shown)]
    if material and not allowed:
        raise AllPrivateError(model)
    # Redacted while whole: a credential cut in two would not be recognised.
    taken = [replace(shown, text=model.redact(shown.text)) for shown in _within_limit(model, question, allowed)]
    citer = Citer(taken, judge_for(workspace), options.strict, say, options.on_sentence, as_asked(workspace, question))
    try:
        parts = _write(workspace, model, question, taken, options, citer, shrink=1)
    except TooLongError:
        if citer.sentences:
            raise
        parts = _write(workspace, model, question, taken, options, citer, shrink=2)
    if citer.dropped and not citer.sentences:
        raise ModelError(f"No sentence that {model.name} wrote is supported by the sources.")

    notices = [say("private", model.name, private)] if (private := len(material) - len(allowed)) else []
    counts = {"too much": len(allowed) - len(taken), "condensed": parts, "dropped": citer.dropped}
    notices += [say(key, count) for key, count in counts.items() if count]
    of_notes = all(shown.document and shown.document.source == "vault" for shown in taken)
    text = "\n".join(citer.lines) or say("not in notes" if of_notes else "not in sources")
    omitted = len(material) - len(taken)
    return Answer(text, citer.sentences, citer.sources, len(taken), omitted, notices=notices, model=model.name)


def _write(
    workspace: Workspace,
    model: Model,
    question: str,
    material: list[Shown],
    options: Options,
    citer: Citer,
    shrink: int,
) -> int:
    """Feeds the answer to `citer`, and gives the number of parts that were condensed for it."""
    today = options.as_of or workspace.today()
    condenser = Condenser(workspace, question, today, shrink)
    if options.one_by_one:
        commits = [shown for shown in material if shown.document and shown.document.source in COMMIT_SOURCES]
        others = [shown for shown in material if not (shown.document and shown.document.source in COMMIT_SOURCES)]
        differ = model_for(workspace, "diffs") or model
        differ = differ if all(_may_see(differ, shown) for shown in commits) else model
        material = condenser.one_by_one(differ, commits, True) + condenser.one_by_one(model, others, False)
    if material := condenser.to_fit(model, material):
        prompt = prompts.with_question(render(material), question, today)
        reply = model.complete(
            prompt, system=prompts.ANSWERING, on_text=citer.feed, max_tokens=ANSWER_TOKENS, vouches=citer.bears_out
        )
        citer.finish()
        if not (citer.sentences or citer.dropped or prompts.says_nothing(reply)):
            raise ModelError(f"The reply of {model.name} holds no sentence.")
    return condenser.parts


def _may_see(model: Model, shown: Shown) -> bool:
    return shown.document is None or "://" in shown.document.location or model.may_see(shown.document.location)


def _within_limit(model: Model, question: str, material: list[Shown]) -> list[Shown]:
    taken, left = [], MAX_PROMPTS * room_for_material(model, question)
    for shown in material:
        if (tokens := shown.tokens) <= left:
            taken.append(shown)
            left -= tokens
    if material and not taken:
        raise ModelError(
            f"The material would fill more than {MAX_PROMPTS} prompts of {model.name}. Raise model_context."
        )
    return taken
