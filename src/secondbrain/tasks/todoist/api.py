"""Todoist's API v1. Changes go through `/sync`, the one endpoint that recognises a repeated command."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from secondbrain.config import tasks as config
from secondbrain.errors import ConfigError, ServiceError
from secondbrain.network import Service
from secondbrain.tasks.lines import tag_name
from secondbrain.tasks.mirror.remote import Command, RemoteTask, Result
from secondbrain.tasks.todoist.wire import read_task, write_command
from secondbrain.workspace import Workspace

PAGE = 200
COMPLETED_SPAN = timedelta(days=88)  # Todoist answers for three months at a time
CLOCK_SLACK = timedelta(days=1)
LONGEST_WAIT_SECONDS = 10  # a person may be waiting, and the next sync is soon


class _Project(NamedTuple):
    id: str
    name: str
    is_inbox: bool
    is_shared: bool


class _Service(Service):
    def wait_asked(self, response: httpx.Response) -> float | None:
        """Todoist also names a wait in errors that waiting does not cure."""
        if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
            return None
        try:
            asked = super().wait_asked(response) or float(response.json()["error_extra"]["retry_after"])
        except (ValueError, KeyError, TypeError):
            return None
        return asked if asked <= LONGEST_WAIT_SECONDS else float("inf")


class Todoist:
    """See `Remote` for what each method promises."""

    name = "Todoist"

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        settings = workspace.settings
        if not (token := settings[config.TODOIST_TOKEN]):
            raise ConfigError("Todoist needs a token. Set TODOIST_API_TOKEN.")
        root = settings[config.TODOIST_URL].rstrip("/").removesuffix("/api/v1") + "/api/v1"
        self._service = _Service(self.name, root, {"Authorization": f"Bearer {token}"}, timeout=20, attempts=2)
        self._unknown_projects: set[str] = set()

    def close(self) -> None:
        self._service.close()

    def account(self) -> str:
        return self._inbox or ""

    def project_id(self, name: str | None) -> str | None:
        """We make no projects: a name that is not there means the default one."""
        for wanted in filter(None, (name, self._workspace.settings[config.TODOIST_PROJECT])):
            if found := self._project_ids.get(tag_name(wanted).casefold() or wanted):
                return found
            if wanted not in self._unknown_projects:
                self._unknown_projects.add(wanted)
                self._workspace.notify(f"Todoist has no project “{wanted}”, so its tasks go to the default one.")
        return self._inbox

    def is_shared(self, project: str | None) -> bool:
        return any(known.is_shared for known in self._projects if known.id == project)

    def open_tasks(self) -> list[RemoteTask]:
        with _understood():
            return [read_task(item, self._workspace.spoken) for item in self._pages("tasks")]

    def closed_tasks(self, since: datetime | None) -> list[RemoteTask]:
        until = datetime.now(UTC) + CLOCK_SLACK
        first = since - CLOCK_SLACK if since else until - COMPLETED_SPAN
        found = []
        with _understood():
            while until > first:
                start = max(first, until - COMPLETED_SPAN)
                span = {"since": f"{start:%Y-%m-%dT%H:%M:%SZ}", "until": f"{until:%Y-%m-%dT%H:%M:%SZ}"}
                items = self._pages("tasks/completed/by_completion_date", "items", **span)
                found += [read_task(item | {"checked": True}, self._workspace.spoken) for item in items]
                until = start
        return found

    def get(self, task_id: str) -> RemoteTask | None:
        response = self._service.request("GET", f"tasks/{quote(task_id, safe='')}")
        if response.status_code == httpx.codes.NOT_FOUND:
            return None
        with _understood():
            item = self._checked(response).json()
            if item.get("is_deleted"):
                return None
            task = read_task(item, self._workspace.spoken)
            # A task does not say whether it has comments: its `note_count` is always 0.
            return replace(task, annotated=task.annotated or any(self._pages("comments", task_id=task_id)))

    def send(self, commands: list[Command]) -> dict[str, Result]:
        results = {command.uuid: self._reopen(command) for command in commands if command.action == "reopen"}
        zone = self._workspace.zone
        batch = [write_command(command, self.project_id, zone) for command in commands if command.uuid not in results]
        if batch:
            response = self._service.request("POST", "sync", data={"commands": json.dumps(batch)})
            with _understood():
                reply = self._checked(response).json()
                for command in batch:
                    status = reply["sync_status"][command["uuid"]]
                    created = (reply.get("temp_id_mapping") or {}).get(command.get("temp_id"))
                    results[command["uuid"]] = Result(created and str(created)) if status == "ok" else _failure(status)
        return results

    def _reopen(self, command: Command) -> Result:
        """This one is safe to repeat as it is."""
        assert command.target
        response = self._service.request("POST", f"tasks/{quote(command.target.id, safe='')}/reopen")
        if response.status_code in (httpx.codes.BAD_REQUEST, httpx.codes.NOT_FOUND):
            return Result(error=_cause(response))
        self._checked(response)
        return Result()

    @cached_property
    def _projects(self) -> list[_Project]:
        with _understood():
            return [
                _Project(
                    str(item["id"]),
                    str(item["name"]),
                    bool(item.get("inbox_project") or item.get("is_inbox_project")),
                    bool(item.get("is_shared")),
                )
                for item in self._pages("projects")
            ]

    @cached_property
    def _project_ids(self) -> dict[str, str]:
        return {tag_name(project.name).casefold() or project.name: project.id for project in reversed(self._projects)}

    @property
    def _inbox(self) -> str | None:
        return next((project.id for project in self._projects if project.is_inbox), None)

    def _pages(self, path: str, key: str = "results", **query: str) -> Iterator[dict[str, Any]]:
        seen = set()
        while True:
            page = self._checked(self._service.request("GET", path, params=query | {"limit": PAGE})).json()
            # Completed tasks may be left out when there are none, and each one missed is then asked for by its id.
            yield from page.get(key) or () if key == "items" else page[key]
            if not (cursor := page.get("next_cursor")):
                return
            if cursor in seen:
                raise ServiceError("Todoist's list of tasks goes round in a circle.")
            seen.add(cursor)
            query["cursor"] = cursor

    def _checked(self, response: httpx.Response) -> httpx.Response:
        if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            origin = self._workspace.settings.origin(config.TODOIST_TOKEN)
            raise ServiceError(
                f"Todoist refused the token ({origin}). Copy it again from Settings → Integrations → Developer."
            )
        if not response.is_success:
            raise ServiceError(
                f"Todoist answered {response.status_code}: {self._workspace.gate.text(_cause(response))}."
            )
        return response


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ServiceError(f"Todoist's reply was not understood ({type(error).__name__}: {error}).") from error


def _cause(response: httpx.Response) -> str:
    try:
        return str(response.json()["error"])[:200]
    except (ValueError, KeyError, TypeError):
        return response.reason_phrase


def _failure(status: dict[str, Any]) -> Result:
    code = int(status.get("http_code") or 400)
    return Result(error=str(status.get("error") or status)[:200].rstrip("."), final=code < 500 and code != 429)
