"""Which model does each job, whether it replies, and what was used today."""

from dataclasses import dataclass

from secondbrain.config import models as config
from secondbrain.models import usage
from secondbrain.models.choice import JOBS, model_for
from secondbrain.models.model import Model
from secondbrain.models.provider import ModelError
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class JobStatus:
    job: str
    model: str | None
    hosted: bool = False
    context: int | None = None
    problem: str | None = None  # found by a check


@dataclass(frozen=True)
class Status:
    jobs: list[JobStatus]
    today: list[usage.Usage]
    tokens_today: int
    daily_tokens: int | None  # the cap


def status(workspace: Workspace, check: bool = False) -> Status:
    jobs = []
    problems: dict[str, str | None] = {}
    for job in JOBS:
        if (model := model_for(workspace, job)) is None:
            jobs.append(JobStatus(job, None))
            continue
        if check and model.name not in problems:
            problems[model.name] = _problem(model)
        jobs.append(JobStatus(job, model.name, model.hosted, model.context, problems.get(model.name)))
    cap = workspace.settings[config.DAILY_TOKENS] or None
    return Status(jobs, usage.today(workspace), usage.tokens_today(workspace), cap)


def _problem(model: Model) -> str | None:
    try:
        model.complete("Reply with the one word: ready")
    except ModelError as error:
        return str(error)
    return None
