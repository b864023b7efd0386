"""Look for what is wrong with this set-up, and say how to put it right. Nothing is changed."""

from collections.abc import Iterator
from dataclasses import replace

from secondbrain.doctor import calendars, installation, routine, services, storage
from secondbrain.doctor.check import Check, Examiner, Finding, failure
from secondbrain.doctor.rehearsal import Rehearsal, rehearsal
from secondbrain.errors import BrainError, ConfigError
from secondbrain.git import without_password
from secondbrain.language.redaction import redact
from secondbrain.workspace import Workspace

__all__ = ["Check", "examine", "unreadable_settings"]

_EXAMINERS: dict[str, Examiner] = {
    "install": installation.version,
    "settings": installation.settings,
    "vault": storage.vault,
    "state": storage.state,
    "index": storage.index,
    "vectors": storage.vectors,
    "models": services.models,
    "local models": installation.local_models,
    "speech": installation.speech,
    "programs": installation.programs,
    "telegram": services.telegram,
    "deepgram": services.deepgram,
    "todoist": services.todoist,
    "github": services.github,
    "slack": services.slack,
    "zendesk": services.zendesk,
    "google": services.google,
    "mcp": services.mcp,
    "calendars": calendars.readable,
    "git": routine.git,
    "schedule": routine.schedule,
    "queues": routine.queues,
}
# What an examiner reads, so that one fault is reported once.
_NEEDS = {
    "index": ("vault",),
    "vectors": ("vault", "index"),
    "git": ("vault",),
    "schedule": ("vault", "state"),
    "queues": ("vault", "state", "index"),
}


def examine(workspace: Workspace) -> Iterator[Check]:
    """Each check as it ends. One that fails stops no other."""
    secrets, unusable = workspace.settings.secrets(), set()
    wrong_settings: list[str] = []
    with rehearsal(workspace) as copy:
        for name, examiner in _EXAMINERS.items():
            cause = next((need for need in _NEEDS.get(name, ()) if need in unusable), None)
            findings = [_skipped(cause)] if cause else _findings(examiner, copy)
            if findings[0].status in ("problem", "skipped"):
                unusable.add(name)
            for finding in findings:
                if name == "settings" and finding.status == "problem":
                    wrong_settings.append(finding.detail)
                elif finding.detail.endswith(tuple(wrong_settings)):
                    finding = _skipped("settings")
                yield _without(secrets, Check(name, finding.status, copy.with_real_paths(finding.detail), finding.fix))


def unreadable_settings(error: BrainError) -> Check:
    """For when not even a workspace can be made."""
    return _without([], Check("settings", *failure(error, "Correct the file in a text editor, or move it away.")))


def _findings(examiner: Examiner, copy: Rehearsal) -> list[Finding]:
    found: list[Finding] = []
    try:
        found.extend(examiner(copy))
    except ConfigError as error:
        found.append(failure(error, "Correct the setting with `brain config set KEY VALUE`."))
    except (BrainError, OSError) as error:
        found.append(failure(error, storage.CHECK_ACCESS))
    except Exception as error:  # a doctor is run when things are already odd
        found.append(Finding("problem", f"The check broke: {error!r}", "Report this as a fault in secondbrain."))
    return found or [Finding("off", "Not set up.")]


def _skipped(cause: str) -> Finding:
    return Finding("skipped", f"Not checked, because of the {cause}.")


def _without(secrets: list[str], check: Check) -> Check:
    def cleaned(text: str) -> str:
        return redact(without_password(text), secrets).text

    return replace(check, detail=cleaned(check.detail), fix=check.fix and cleaned(check.fix))
