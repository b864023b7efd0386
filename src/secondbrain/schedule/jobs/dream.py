"""Distil the chat logs that are due. It is off until asked for, since it sends conversations to a model."""

from secondbrain.config import memory as config
from secondbrain.errors import ServiceError
from secondbrain.schedule.jobs import Job
from secondbrain.workspace import Workspace

LOGS_AT_A_TIME = 25  # so that years of old logs do not hold up the other jobs


def jobs(workspace: Workspace) -> list[Job]:
    # Everywhere, because each machine has logs of its own.
    return [Job("dream", workspace.settings[config.DREAM_TIME], lambda _: _dream(workspace), order=80, everywhere=True)]


def _dream(workspace: Workspace) -> str:
    from secondbrain.memory.dream.pipeline import distil
    from secondbrain.memory.dream.scanner import due

    done = distil(workspace, due(workspace, limit=LOGS_AT_A_TIME, retry=False))
    summary = f"Entries distilled: {done.entries}. Logs read: {len(done.logs)}."
    if done.flawed:
        summary += f" Not read whole: {len(done.flawed)}; `brain dream status` names them."
    if done.failed:
        summary += f" Failed: {done.failed}. {next(log.error for log in done.logs if log.error)}"
        if done.failed == len(done.logs):
            raise ServiceError(summary)
    return summary if done.logs else ""
