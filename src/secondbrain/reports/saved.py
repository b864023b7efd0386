"""Answer a saved prompt for the time since it was last answered in full, and queue the result."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from secondbrain.answers import pipeline
from secondbrain.answers.answer import Answer
from secondbrain.answers.entities import read_entities, read_file
from secondbrain.answers.live import LiveAnswer, as_markdown
from secondbrain.answers.reach import Reach
from secondbrain.answers.router import Router
from secondbrain.config import sources
from secondbrain.errors import ConfigError, UsageError
from secondbrain.language.styled import literal
from secondbrain.paths import expanded
from secondbrain.reports import delivery, saved_files
from secondbrain.reports.delivery import Delivery
from secondbrain.reports.delivery.destinations import shown
from secondbrain.reports.saved_files import SavedReport
from secondbrain.runs.state import Schema
from secondbrain.sources.window import zoned
from secondbrain.vault import markdown
from secondbrain.workspace import Workspace

# Kept apart from the schedule's own record, because a partial report is a job done but not a period covered.
SCHEMA = Schema("saved_reports", ["create table covered (name text primary key, until text not null)"])


@dataclass(frozen=True)
class Listed:
    name: str
    file: str
    prompt: str = ""
    when: str = ""
    to: list[str] = field(default_factory=list)
    covered_until: datetime | None = None
    error: str | None = None


@dataclass(frozen=True)
class Issued:
    name: str
    markdown: str  # empty when there was nothing to report
    read: int
    partial: bool
    deliveries: list[Delivery] = field(default_factory=list)


def add(workspace: Workspace, name: str, report: SavedReport) -> Listed:
    """What can be seen to be wrong is refused now, not when nobody is watching."""
    report.check()
    entities = report.entities and str(expanded(report.entities).absolute())
    places = [delivery.check(place) for place in report.to]
    report = replace(report, prompt=workspace.redact(report.prompt), to=places, entities=entities)
    router = Router(workspace, report.prompt, _reach(report), may_use_model=False)
    if entities and report.trusted:
        read_entities(entities, read_file(entities), (), router)
    for request in () if entities else router.route().requests:
        if request.source in ("file", "git"):
            path = request.arguments.model_dump()["path"] or workspace.settings[sources.GIT_REPOSITORY]
            if not expanded(path).is_absolute():
                raise UsageError(f'The schedule runs in no particular folder. Give --source "{request.source} /PATH".')
    saved_files.save(workspace.settings, name, report)
    _cover(workspace, name, None)
    return _listed(workspace, name)


def listed(workspace: Workspace) -> list[Listed]:
    return [_listed(workspace, name) for name in saved_files.names(workspace.settings)]


def run(workspace: Workspace, name: str, dry_run: bool = False) -> Issued:
    """Write it now, and send it unless this is a dry run."""
    if dry_run:
        return _write(workspace, name, saved_files.load(workspace.settings, name), workspace.now())
    workspace.require_writable("nothing can be delivered. --dry-run shows the report")
    key = f"report:{name}:{workspace.now().isoformat()}"
    issued = issue(workspace, name, key)
    tried = delivery.send(workspace)
    ours = {one.to: one for one in (*delivery.waiting(workspace), *tried) if one.key == key}
    return replace(issued, deliveries=list(ours.values()))


def issue(workspace: Workspace, name: str, key: str) -> Issued:
    report, now = saved_files.load(workspace.settings, name), workspace.now()
    issued = _write(workspace, name, report, now)
    # A key that is known was queued by an attempt that was then killed, and that covered less than this one.
    is_told = not issued.markdown or delivery.queue(workspace, key, issued.markdown, _places(workspace, name, report))
    if is_told and not issued.partial:
        _cover(workspace, name, zoned(workspace, now))
    return issued


def _write(workspace: Workspace, name: str, report: SavedReport, now: datetime) -> Issued:
    since, until = _covered(workspace, name), zoned(workspace, now)
    since = since if since and since < until else None  # or the clock was once far ahead
    answer = pipeline.ask(workspace.outward, report.prompt, reach=replace(_reach(report), since=since, until=until))
    partial = isinstance(answer, LiveAnswer) and any(one.error for one in answer.fetched)
    if not (partial or _has_news(answer, since)):
        return Issued(name, "", answer.read, False)
    remarks = [*answer.notices, *["The next report will cover this time again."] * bool(partial and since)]
    footer = markdown.inline(literal(" ".join(remarks)))
    blocks = (
        f"## {markdown.inline(literal(name))}, {now:%Y-%m-%d %H:%M}",
        as_markdown(answer),
        footer and f"*{footer}*",
    )
    return Issued(name, "\n\n".join(filter(None, blocks)), answer.read, partial)


def _has_news(answer: Answer, since: datetime | None) -> bool:
    """A question to the notes turns to other days when its own have nothing."""
    return bool(answer.sentences) and not (since and answer.range and answer.range.widened)


def _reach(report: SavedReport) -> Reach:
    return Reach(report.sources, entities=report.entities, trusted=report.trusted)


def _places(workspace: Workspace, name: str, report: SavedReport) -> list[str]:
    return report.to or delivery.usual(workspace) or [f"note:reports/{name}.md"]


def _listed(workspace: Workspace, name: str) -> Listed:
    file = str(saved_files.folder(workspace.settings) / f"{name}.toml")
    try:
        report = saved_files.load(workspace.settings, name)
    except ConfigError as error:
        return Listed(name, file, error=str(error))
    places, until = [*map(shown, _places(workspace, name, report))], _covered(workspace, name)
    return Listed(name, file, report.prompt, report.when, places, until and workspace.local(until))


def _covered(workspace: Workspace, name: str) -> datetime | None:
    with workspace.state.transaction(SCHEMA) as db:
        row = db.execute("select until from covered where name = ?", (name,)).fetchone()
    return datetime.fromisoformat(row[0]) if row else None


def _cover(workspace: Workspace, name: str, until: datetime | None) -> None:
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("delete from covered where name = ?", (name,))
        if until:
            db.execute("insert into covered values (?, ?)", (name, until.isoformat()))
