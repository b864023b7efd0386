"""Copy the tasks that the user made at the service into the vault.

As lines there, they count towards a day's workload, are not filed a second time, and are in the report.
"""

from datetime import date

from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks.lines import Lines
from secondbrain.tasks.mirror.compare import values_of
from secondbrain.tasks.mirror.ledger import Link
from secondbrain.tasks.mirror.remote import RemoteTask
from secondbrain.tasks.task import NewTask
from secondbrain.vault import checkboxes, sections
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace


def bring_in(workspace: Workspace, changes: ChangeSet, service: str, new: list[RemoteTask]) -> dict[str, Link]:
    """Add them to the service's own note. Returns the links of those added, by block id."""
    path, style = workspace.layout.own_note(f"{service}.md", service.lower()), Lines(workspace.vault.obsidian)
    blank = f"---\n{OWNER_PROPERTY}: {service.lower()}\n---\n# {service}\n"
    text = changes.read(path) or blank
    present = checkboxes.our_lines(text)  # the index may be set to leave this note out
    waiting = {task.block: task for task in new if task.block not in present}
    if not waiting:
        return {}
    ids = {task.id for task in waiting.values()}
    children: dict[str | None, list[RemoteTask]] = {}
    for task in waiting.values():
        children.setdefault(task.parent if task.parent in ids else None, []).append(task)

    def family(task: RemoteTask, indent: str) -> str:
        line = style.new(_as_new(workspace, task), indent).text + "\n"
        return line + "".join(family(child, indent + "    ") for child in children.get(task.id, ()))

    text = sections.append(text, "".join(family(task, "") for task in children.get(None, ())))
    changes.write(path, text, blank=blank)
    links = {}
    for added, _ in style.read(Note(path, text)):
        if added.block and (remote := waiting.get(added.block)):
            here = values_of(added, [], workspace)
            links[added.block] = Link(remote.id, here, here | remote.values)
    return links


def _as_new(workspace: Workspace, task: RemoteTask) -> NewTask:
    """A repeat stays the service's business: it moves the date on, and the line follows."""
    day, _, time = (task.values["when"] or "").partition("T")
    title = checkboxes.without_signs(workspace.redact(task.values["title"])) or "(untitled)"
    return NewTask(task.block, title, date.fromisoformat(day) if day else None, time or None, task.values["priority"])
