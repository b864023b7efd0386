from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.errors import ServiceError
from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, safe, show, show_json

if TYPE_CHECKING:
    from secondbrain.models.status import Status

_STATES = {
    "ready": "ready",
    "off": "switched off",
    "fetching": "being fetched",
    "absent": "fetched when first needed",
    "broken": "not usable: see `brain doctor`",
}


@click.command("models")
@click.option("--check", is_flag=True, help="Try each job on a made-up sample, with its real schema and limits.")
@click.option("--fetch", is_flag=True, help="Download the local language model now, or again if it is damaged.")
@json_option
def command(check: bool, fetch: bool, as_json: bool) -> None:
    """Show which model does each job, and the tokens used today."""
    status = open_brain().answers.models(check, fetch)
    show_json(status) if as_json else _show(status, check)
    if fetch and (
        missing := next((each for each in (status.local, *status.for_answers) if each.state != "ready"), None)
    ):
        raise ServiceError(missing.problem or "The local_models setting is off, so nothing was fetched.")
    if problems := dict.fromkeys(job.problem for job in status.jobs if job.problem and job.is_needed):
        raise ServiceError("\n".join(problems))


def _show(status: Status, checked: bool) -> None:
    for local in (status.local, *status.for_answers):
        show(f"On this machine, for {local.job}: {local.name}, {local.megabytes} MB, {_STATES[local.state]}.")
    if not any(job.model for job in status.jobs):
        show("No chat model is set up. To use one that runs on this machine: brain config set model ollama:llama3.2")
        return
    for job in status.jobs:
        about = ["hosted" if job.hosted else "local", f"context {job.context or 0:,}"]
        about += ["fails" if job.problem else "works"] * checked
        show(f"{job.job:<11} " + (f"{safe(job.model)}  {dim(' · '.join(about))}" if job.model else dim("none")))
    if any(job.problem and not job.is_needed for job in status.jobs):
        show("\nPhotos are not described. Set vision_model to a model that sees, or to off.")
    cap = f", of {status.daily_tokens:,} allowed" if status.daily_tokens else ""
    show(f"\nToday: {count(status.tokens_today, 'token')}{cap}.")
    for used in status.today:
        tokens = f"{used.prompt_tokens:,} in, {used.reply_tokens:,} out"
        show(f"  {used.job}, {safe(used.model)}: {count(used.calls, 'call')}, {tokens}")
