"""Todoist's API v1, with its documented rules. Only a Sync command's uuid deduplicates; `X-Request-Id` does not."""

import json
import re
import threading
from datetime import UTC, date, datetime, timedelta
from itertools import count

from tests.standins.server import Reply, StandIn

TOKEN = "0123456789abcdef0123456789abcdef01234567"
INBOX = "inbox1"
_EVERY = {"en": "every", "de": "jeden", "ru": "каждый"}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()


class Refusal(Exception):
    def __init__(self, status, error):
        tag = error.upper().replace(" ", "_")
        self.body = {"error": error, "error_code": status, "error_tag": tag, "http_code": status}
        self.body["error_extra"] = {"retry_after": 3}  # also where waiting cures nothing


def _stamp():
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


class Todoist(StandIn):
    """`fault(number)` may answer the request of that number with "unheard", "reply lost" or a `Reply`."""

    def __init__(self, page=200):
        super().__init__()
        self.items = {}
        self.comments = []  # which a task's `note_count` does not count: it is always 0
        self.projects = {INBOX: "Inbox", "launch1": "Big Launch"}
        self.inbox = INBOX
        self.shared = set()  # ids of projects
        self.applied = []  # the type of each command that took effect
        self.fault = lambda number: None
        self.refuse = lambda args: False
        self._page = page
        self._uuids = {}
        self._ids = (f"6X{number:04}" for number in count())
        self._lock = threading.Lock()

    @property
    def env(self):
        return {"TODOIST_API_URL": self.url, "TODOIST_API_TOKEN": TOKEN}

    def titles(self, checked=False):
        return sorted(item["content"] for item in self.items.values() if item["checked"] == checked)

    def named(self, title):
        [item] = [item for item in self.items.values() if item["content"] == title]
        return item

    def handle(self, request):
        with self._lock:
            fault = self.fault(len(self.requests))
            if fault not in (None, "reply lost"):
                return None if fault == "unheard" else fault
            try:
                reply = self._route(request)
            except Refusal as refusal:
                reply = Reply(refusal.body, refusal.body["http_code"])
            return None if fault else reply

    def _route(self, request):
        if not request.path.startswith("/api/v1/"):
            return Reply("This endpoint is deprecated.", 410)
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            raise Refusal(401, "Unauthorized")
        if len(request.body) > 2**20:
            raise Refusal(413, "Too large")
        match request.method, request.path.split("/")[3:]:
            case "GET", ["projects"]:
                return self._paged(request, [self._project(key) for key in self.projects])
            case "GET", ["tasks"]:
                return self._paged(request, [item for item in self.items.values() if not item["checked"]])
            case "GET", ["tasks", "completed", "by_completion_date"]:
                return self._completed(request)
            case "GET", ["tasks", key]:
                return Reply(self._item(key))
            case "POST", ["tasks"]:
                return Reply(self.items[self.item_add(_sync_args(request.json))])
            case "POST", ["tasks", key]:
                self.item_update(_sync_args(request.json) | {"id": key})
                return Reply(self.items[key])
            case "POST", ["tasks", key, ("close" | "reopen" | "move") as action]:
                getattr(self, f"item_{action}")({"id": key} | (request.json if action == "move" else {}))
                return Reply(status=204)
            case "DELETE", ["tasks", key]:
                self.item_delete({"id": key})
                return Reply(status=204)
            case "GET", ["comments"]:
                key = self._item(request.query["task_id"])["id"]
                return self._paged(request, [comment for comment in self.comments if comment["item_id"] == key])
            case "POST", ["comments"]:
                said = {"item_id": self._item(request.json["task_id"])["id"], "content": request.json["content"]}
                self.comments.append(said | {"id": next(self._ids), "posted_uid": "1", "posted_at": _stamp()})
                return Reply(self.comments[-1])
            case "POST", ["sync"]:
                return self._sync(json.loads(request.form["commands"]))
        raise Refusal(404, "Not found")

    def _paged(self, request, rows, key="results"):
        limit, start = int(request.query.get("limit", 50)), int(request.query.get("cursor", "at0")[2:])
        if limit > 200:
            raise Refusal(400, "Invalid argument value")
        end = start + min(limit, self._page)
        return Reply({key: rows[start:end], "next_cursor": f"at{end}" if end < len(rows) else None})

    def _completed(self, request):
        if not request.query.keys() >= {"since", "until"}:
            raise Refusal(400, "Argument is missing")
        since, until = (datetime.fromisoformat(request.query[key]) for key in ("since", "until"))
        if until - since > timedelta(days=92):
            raise Refusal(400, "Range is too long")
        done = [item for item in self.items.values() if item["checked"]]
        rows = [item for item in done if since <= datetime.fromisoformat(item["completed_at"]) <= until]
        return self._paged(request, rows, "items") if rows else Reply({})

    def _sync(self, commands):
        if len(commands) > 100:
            raise Refusal(400, "Too many commands")
        statuses, mapping = {}, {}
        for command in commands:
            uuid = command["uuid"]
            if uuid not in self._uuids:  # a replay gives no mapping: none is promised
                args = {key: mapping.get(v, v) if key.endswith("id") else v for key, v in command["args"].items()}
                try:
                    if command["type"][5:] not in ("add", "update", "move", "close", "delete") or self.refuse(args):
                        raise Refusal(400, "Invalid command")
                    if created := getattr(self, command["type"])(args):
                        mapping[command["temp_id"]] = created
                    self.applied.append(command["type"])
                    self._uuids[uuid] = "ok"
                except Refusal as refusal:
                    self._uuids[uuid] = refusal.body
            statuses[uuid] = self._uuids[uuid]
        return Reply({"sync_status": statuses, "temp_id_mapping": mapping})

    def item_add(self, args):
        parent = self._item(args["parent_id"]) if args.get("parent_id") else None
        project = parent["project_id"] if parent else args.get("project_id") or self.inbox
        if project not in self.projects:
            raise Refusal(404, "Project not found")
        item = dict.fromkeys("section_id due deadline duration responsible_uid assigned_by_uid completed_at".split())
        item |= {"id": next(self._ids), "project_id": project, "parent_id": parent and parent["id"], "content": ""}
        item |= {"description": "", "labels": [], "priority": 1, "checked": False, "is_deleted": False}
        item |= {"is_collapsed": False, "child_order": 1, "added_by_uid": "1", "added_at": _stamp(), "note_count": 0}
        self.items[item["id"]] = _changed(item, args)
        return item["id"]

    def item_update(self, args):
        self._item(args["id"]).update(_changed(self._item(args["id"]), args))

    def item_move(self, args):
        self._item(args["id"])["project_id"] = args["project_id"]

    def item_close(self, args):
        item = self._item(args["id"])
        if item["due"] and item["due"]["is_recurring"]:
            item["due"] = item["due"] | {"date": _next_date(item["due"])}
            return
        for each in self._family(item):
            each.update(checked=True, completed_at=each["completed_at"] or _stamp())

    def item_reopen(self, args):
        self._item(args["id"]).update(checked=False, completed_at=None)

    def item_delete(self, args):
        for each in self._family(self._item(args["id"])):
            del self.items[each["id"]]

    def _item(self, key):
        if key not in self.items:
            raise Refusal(404, "Item not found")
        return self.items[key]

    def _family(self, item):
        children = [other for other in self.items.values() if other["parent_id"] == item["id"]]
        return [item, *(each for child in children for each in self._family(child))]

    def _project(self, key):
        flags = dict.fromkeys("is_collapsed is_favorite is_archived can_assign_tasks".split(), False)
        flags["is_shared"] = key in self.shared
        look = {"description": "", "child_order": 0, "color": "grey", "view_style": "list"}
        times = {"created_at": _stamp(), "updated_at": _stamp()}
        return {"id": key, "name": self.projects[key], "inbox_project": key == self.inbox} | flags | look | times


def _sync_args(body):
    due = {"string": body.get("due_string"), "date": body.get("due_date") or body.get("due_datetime")}
    return body | ({"due": None if due["string"] == "no date" else due} if any(due.values()) else {})


def _changed(item, args):
    item = item | {key: args[key] for key in ("content", "description", "labels", "priority") if key in args}
    if not 0 < len(item["content"]) <= 500 or len(item["description"]) > 16_383 or item["priority"] not in (1, 2, 3, 4):
        raise Refusal(400, "Invalid argument value")
    if due := args.get("due"):
        words, day = due.get("string") or "", due.get("date") or f"{date.today()}"
        if not re.fullmatch(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ?)?", day) or len(words) > 150:
            raise Refusal(400, "Invalid date format")
        due = {"date": day, "string": words or day, "lang": due.get("lang") or "en", "timezone": due.get("timezone")}
        due["is_recurring"] = words.startswith(_EVERY[due["lang"]])
        if words.startswith(tuple(_EVERY.values())) and not due["is_recurring"]:  # words are read in `lang` alone
            raise Refusal(400, "Invalid date format")
    return item | {"updated_at": _stamp()} | ({"due": due} if "due" in args else {})


def _next_date(due):
    day, words = date.fromisoformat(due["date"][:10]), due["string"].lower()
    named = [number for number, name in enumerate(_WEEKDAYS) if name in words]
    step = min(((number - day.weekday() - 1) % 7 + 1 for number in named), default=7 if "week" in words else 1)
    return f"{day + timedelta(days=step)}{due['date'][10:]}"
