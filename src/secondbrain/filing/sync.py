"""Keep the vault in step with what lies outside it: the Git remote, the task service and the user's chats.

A filing wraps itself in these, and puts `problems` in its report. None of them raises over a service:

    synced = sync.before(workspace)
    if machine := sync.filed_elsewhere(workspace): ...  # file nothing, and say which machine does
    ...  # the run, of kind "process"
    sync.after(workspace, synced)
"""

from dataclasses import dataclass, field

from secondbrain.backup import filer
from secondbrain.config import backup
from secondbrain.errors import BrainError
from secondbrain.language.plural import count
from secondbrain.reports import delivery
from secondbrain.tasks.lists import task_list
from secondbrain.workspace import Workspace


@dataclass
class SyncReport:
    lines: list[str] = field(default_factory=list)  # a sentence for each thing done
    problems: list[str] = field(default_factory=list)  # each once, however often it was met
    # Of the problems, those that stopped an exchange, by "backup" or "tasks". A later success clears one.
    failures: dict[str, str] = field(default_factory=dict, metadata={"json": False})

    def note(self, part: str, failure: str | None, problems: list[str]) -> None:
        if earlier := self.failures.pop(part, None):
            self.problems.remove(earlier)
        if failure:
            self.failures[part] = failure
        self.problems += [text for text in dict.fromkeys((*problems, failure)) if text and text not in self.problems]


def filed_elsewhere(workspace: Workspace) -> str | None:
    """The name of the machine that files this vault, unless it is this one."""
    return filer.filed_elsewhere(workspace.root)


def before(workspace: Workspace) -> SyncReport:
    done = _bring_in(workspace)
    if workspace.settings[backup.BACKUP]:
        from secondbrain.backup.setup import waiting_conflicts

        # The machine that met a conflict may have no way to reach the user, so each report names it again.
        unnamed = [path for path in waiting_conflicts(workspace) if not any(path in text for text in done.problems)]
        done.problems += [f"A conflict between two machines waits in {path}." for path in unnamed]
    return done


def after(workspace: Workspace, so_far: SyncReport | None = None) -> SyncReport:
    done = with_tasks(workspace, so_far or SyncReport())
    return with_remote(workspace, done, pull="backup" in done.failures)


def everything(workspace: Workspace) -> SyncReport:
    workspace.require_writable("nothing was synced")
    workspace.require_vault()
    done = _bring_in(workspace)
    with_remote(workspace, done, pull="backup" in done.failures)
    for tried in delivery.send(workspace, at_once=True):
        if tried.problem is None:
            done.lines.append(f"Delivered {tried.key} to {tried.to}.")
        elif tried.problem not in done.problems:
            done.problems.append(tried.problem)
    return done


def with_tasks(workspace: Workspace, done: SyncReport) -> SyncReport:
    try:
        synced = task_list(workspace).sync()
    except BrainError as error:
        done.note("tasks", str(error), [])
    else:
        done.lines += synced.sent + synced.received + synced.kept
        held = f"{count(synced.private, 'private task stays', 'private tasks stay')} out of {synced.service}."
        done.lines += [held] if synced.private and held not in done.lines else []
        done.note("tasks", synced.problem, synced.refused)
    return done


def with_remote(workspace: Workspace, done: SyncReport, pull: bool = True, push: bool = True) -> SyncReport:
    if not workspace.settings[backup.BACKUP]:
        return done
    from secondbrain.backup.exchange import HELD_BACK_NAMED, back_up
    from secondbrain.language.styled import literal

    result = back_up(workspace.writer, workspace.settings, pull, push)
    done.lines += result.lines
    done.note("backup", result.error, result.problems)
    # Whichever command met a conflict, the user hears of it where they read their reports.
    for conflict, text in zip(result.conflicts, result.problems, strict=False):
        delivery.warn(workspace, f"conflict:{conflict.kept_in}", literal(text))
    for text in result.held_back[:HELD_BACK_NAMED]:
        delivery.warn(workspace, f"held back:{text.partition(' is not backed up')[0]}", literal(text))
    return done


def _bring_in(workspace: Workspace) -> SyncReport:
    return with_tasks(workspace, with_remote(workspace, SyncReport(), push=False))
