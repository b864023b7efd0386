"""Which model does each job, and what was used today."""

from dataclasses import dataclass

from secondbrain.config import models as config
from secondbrain.local_models import files, supply
from secondbrain.models import usage
from secondbrain.models.choice import JOBS, model_for
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class JobStatus:
    job: str
    model: str | None
    hosted: bool = False
    context: int | None = None
    problem: str | None = None  # found by a check
    is_needed: bool = True  # a model for every job need not be one that sees


@dataclass(frozen=True)
class Status:
    jobs: list[JobStatus]
    today: list[usage.Usage]
    tokens_today: int
    daily_tokens: int | None  # the cap
    local: supply.Supply  # the language model
    for_answers: list[supply.Supply]


def status(workspace: Workspace) -> Status:
    jobs = []
    for job, setting in JOBS.items():
        model, is_needed = model_for(workspace, job), job != "vision" or bool(workspace.settings[setting])
        jobs.append(
            JobStatus(job, model.name, model.hosted, model.context, None, is_needed) if model else JobStatus(job, None)
        )
    cap = workspace.settings[config.DAILY_TOKENS] or None
    local, *for_answers = [supply.look(workspace.settings, model) for model in files.MODELS.values()]
    return Status(jobs, usage.today(workspace), usage.tokens_today(workspace), cap, local, for_answers)
