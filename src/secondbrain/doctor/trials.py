"""Give each job's model a made-up piece of its work, with the job's own instructions, schema and limits.

Nothing of the vault is sent.
"""

import base64
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from secondbrain.answers import prompts
from secondbrain.answers.condenser import COMMIT_TOKENS
from secondbrain.answers.material import Shown
from secondbrain.answers.source_proposals import propose
from secondbrain.answers.written import Options, written_answer
from secondbrain.inbox import pictures
from secondbrain.memory.dream import distiller
from secondbrain.models import JOBS, Image, Job, Model, ModelError, TooLongError, model_for
from secondbrain.models.model import GREETING
from secondbrain.models.status import Status, status
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.prompt import Prompt
from secondbrain.understanding import model_reader
from secondbrain.workspace import Workspace

_BLUE_SQUARE = (
    "iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAAS0lEQVR42u3PQQkAAAgAsetfWiP4FgYrsGqeExAQ"
    "EBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBA4LMf88OL0EKXAAAAAAElFTkSuQmCC"
)


def checked(workspace: Workspace) -> Status:
    """The status of the models, with what each job's trial found."""
    silent: dict[str, str | None] = {}
    problems: dict[str, str | None] = {}
    for job in JOBS:
        if model := model_for(workspace, job):
            if model.name not in silent:  # so that a server that hangs is waited for once
                silent[model.name] = _problem(_greeting, workspace, model)
            problems[job] = silent[model.name] or _problem(_TRIALS[job], workspace, model)
    found = status(workspace)
    return replace(found, jobs=[replace(job, problem=problems.get(job.job)) for job in found.jobs])


def _problem(trial: Callable[[Workspace, Model], None], workspace: Workspace, model: Model) -> str | None:
    try:
        trial(workspace, model)
    except ModelError as error:
        return str(error)
    return None


def _greeting(_: Workspace, model: Model) -> None:
    model.complete(GREETING)


def _answering(workspace: Workspace, model: Model) -> None:
    # With an address, so that no pattern for private notes can match it.
    page = Document("Launch", "https://example.org/launch", "The launch is on Friday. Anna orders the posters.")
    written_answer(workspace, model, "When is the launch?", [Shown(page, page.text)], Options())


def _routing(workspace: Workspace, model: Model) -> None:
    with closing(Context(workspace)) as context:
        propose(model, ["github", "slack"], Prompt("What is new in the repository acme/widgets?"), context)


def _filing(_: Workspace, model: Model) -> None:
    prompt = '# New entries\n{"entry": 1, "said": "Wed 2026-03-11 09:30", "text": "Need to order posters on Friday."}'
    if not model.fits(model_reader.INSTRUCTIONS, prompt):
        raise TooLongError(
            f"The instructions for filing do not fit {model.name}. Raise model_context or model_material."
        )
    model.typed(prompt, model_reader.Proposals, system=model_reader.INSTRUCTIONS)


def _diffs(_: Workspace, model: Model) -> None:
    commit = "Wait longer for the printer\n\n--- printer.py\n-TIMEOUT = 5\n+TIMEOUT = 30"
    model.complete(commit, system=prompts.SUMMARISING_A_COMMIT, max_tokens=COMMIT_TOKENS)


def _vision(_: Workspace, model: Model) -> None:
    square = Image(base64.b64decode(_BLUE_SQUARE), "image/png")
    model.complete(
        "It has no caption.", system=pictures.INSTRUCTIONS, images=[square], max_tokens=pictures.DESCRIPTION_TOKENS
    )


def _distilling(_: Workspace, model: Model) -> None:
    model.typed(
        "[user]\nWe have decided to print on recycled paper.", distiller.Distilled, system=distiller.INSTRUCTIONS
    )


_TRIALS: dict[Job, Callable[[Workspace, Model], None]] = {
    "answering": _answering,
    "routing": _routing,
    "filing": _filing,
    "diffs": _diffs,
    "vision": _vision,
    "distilling": _distilling,
}
