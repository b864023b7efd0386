"""Tasks as Todoist's API v1 spells them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, tzinfo
from typing import Any

from secondbrain.tasks.mirror.remote import IMPORTED, Command, RemoteTask
from secondbrain.tasks.recurrence import days_named
from secondbrain.vault.entries import make_id
from secondbrain.vault.moment import format_moment

# The description ties a task to its line in the vault, even when a reply or our ledger is lost.
_DESCRIPTION = "From secondbrain ({})"
_BLOCK = re.compile(r"From secondbrain \((sb-[A-Za-z0-9-]+)\)")


def read_task(item: dict[str, Any], local: Callable[[datetime], datetime]) -> RemoteTask:
    due, description = item.get("due") or {}, str(item.get("description") or "")
    when = due.get("datetime") or due.get("date")
    if when:
        moment = local(datetime.fromisoformat(when))
        when = f"{moment:%Y-%m-%dT%H:%M}" if "T" in when else f"{moment:%Y-%m-%d}"
    block, closed_at = _BLOCK.search(description), item.get("completed_at")
    values = {
        "title": " ".join(str(item["content"]).split()),
        "when": when or None,
        "priority": 5 - min(max(int(item.get("priority") or 1), 1), 4),  # Todoist's 4 is the app's p1
        "closed": bool(item.get("checked", closed_at)),
    }
    extras = any(item.get(name) for name in ("section_id", "deadline", "duration", "responsible_uid"))
    return RemoteTask(
        str(item["id"]),
        block[1] if block else make_id(item["id"]).replace("sb-", IMPORTED),
        values,
        str(due.get("string")) if due.get("is_recurring") else None,
        tuple(item.get("labels") or ()),
        item.get("project_id"),
        item.get("parent_id"),
        extras or not _BLOCK.fullmatch(description.strip()),
        local(datetime.fromisoformat(closed_at)).date() if closed_at else None,
        {name: str(due[name]) for name in ("string", "lang", "timezone") if due.get("is_recurring") and due.get(name)},
    )


def write_command(
    command: Command, project_id: Callable[[str | None], str | None], zone: tzinfo | None
) -> dict[str, Any]:
    values, target = command.values, command.target
    args: dict[str, Any] = {}
    if command.action in ("add", "update"):
        if "title" in values:
            args["content"] = values["title"]
        if "priority" in values:
            args["priority"] = 5 - values["priority"]
        if "when" in values and (values["when"] or command.action == "update"):
            args["due"] = _due(command, zone)
        if "labels" in values:
            theirs = target.labels if target and command.action == "update" else ()
            labels = dict.fromkeys([*theirs, *values["labels"]])
            args["labels"] = [label for label in labels if label not in values.get("dropped_labels", ())]
    written = {"type": f"item_{command.action}", "uuid": command.uuid, "args": args}
    if command.action == "add":
        written["temp_id"] = f"new-{command.uuid}"
        args["description"] = _DESCRIPTION.format(command.block)
    if target:
        args["parent_id" if command.action == "add" else "id"] = target.id
    if (command.action == "move" or not target) and (project := project_id(values["project"])):
        args["project_id"] = project
    return written


def _due(command: Command, zone: tzinfo | None) -> dict[str, Any] | None:
    if not (when := command.values["when"]):
        return None
    time = when.partition("T")[2]
    due: dict[str, Any] = {"date": f"{when}:00" if time else when}
    # A date by itself would end the repeating, so the repeat is sent too.
    rule = command.values.get("repeat", command.repeat)
    words = repeat_words(rule) if rule else ""
    if "repeat" not in command.values:
        theirs = command.target.schedule if command.target else {}
        if not theirs:
            return due
        # Only words that we wrote can be written anew with another time. Any others go back as they came.
        if "timezone" in theirs or not re.fullmatch(rf"{re.escape(words)}( at \d\d:\d\d)?", theirs.get("string", "")):
            due |= theirs | {"is_recurring": True}
            if not time:
                due.pop("timezone", None)
            elif "timezone" in due:  # a time that is fixed to a zone is given in UTC
                due["date"] = f"{datetime.fromisoformat(when).replace(tzinfo=zone).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
            return due
    return due | {"string": f"{words} at {time}" if time else words, "lang": "en"} if words else due


def repeat_words(rule: str) -> str:
    """A rule of the Obsidian Tasks plugin, as Todoist says it."""
    words = " ".join(rule.lower().split())
    named = days_named(re.sub(r"^every (?:year )?| when done$", "", words))
    if named and named.months and named.days and min(named.days) > 0 and not named.weekdays:
        dates = (
            f"{day} {format_moment('MMM', datetime(2000, month, 1))}" for month in named.months for day in named.days
        )
        words = f"every {', '.join(dates).lower()}" + " when done" * words.endswith(" when done")
    words = re.sub(r"^every (?:1 )?(?:week|month) on (?:the )?", "every ", words)
    words = re.sub(r"^every (?:2|other) weeks? on (\w+)", r"every other \1", words)
    words = re.sub(r",? and ", ", ", re.sub(r"^every last(?=$| when)", "every last day", words))
    return words.replace("every", "every!", 1).removesuffix(" when done") if words.endswith(" when done") else words
