"""Another try at the recordings whose transcription failed."""

from secondbrain.errors import BrainError
from secondbrain.schedule.jobs import Job
from secondbrain.vault.entries import Entry
from secondbrain.workspace import Workspace


def jobs(workspace: Workspace) -> list[Job]:
    return [Job("recordings", "every 5 minutes", lambda _: _transcribe(workspace), order=15)]


def _transcribe(workspace: Workspace) -> str:
    from secondbrain.inbox import recordings

    done, failures = 0, []
    for entry in recordings.waiting(workspace):
        try:
            _finish(workspace, entry)
            done += 1
        except BrainError as error:  # it may be this recording's alone
            failures.append(error)
    if failures:
        raise BrainError(f"Recordings that still wait to be transcribed: {len(failures)}. {failures[0]}")
    return f"Recordings transcribed: {done}" if done else ""


def _finish(workspace: Workspace, entry: Entry) -> None:
    from secondbrain.bot.transcripts import tell_late_transcript
    from secondbrain.filing.pipeline import file_if_due_today
    from secondbrain.inbox import recordings

    tell_late_transcript(workspace, entry, recordings.transcribe(workspace, entry.path, entry.id))
    file_if_due_today(workspace, entry.id)
