"""A day's captures, and second thoughts about them. The clock of `home` stands on Wednesday 11 March 2026."""

import threading
from datetime import timedelta

import pytest
import uvicorn

from secondbrain.brain.upkeep import Schedule
from secondbrain.frontends.web.server import serve
from tests.documents import pdf
from tests.frontends.web.serving import serving, text_of, upload

DAILY, TASKS = "secondbrain/daily/2026-03-11.md", "secondbrain/Tasks.md"
PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(40)


def filed(api, text):
    kept = api.post("/captures", json={"text": text}).json()
    api.post("/app/process")
    return {"path": kept["path"], "entry": kept["id"], "old": text}


def own_tasks(api):
    return {task["title"]: task for task in api.get("/tasks?closed=true").json()["tasks"] if task["path"] == TASKS}


def undo(api, reply):
    return api.post("/app/undo", json={"runs": " ".join(map(str, reply.json()["runs"]))})


def test_a_capture_shows_its_task_as_it_is_now(api):
    filed(api, "Need to oil the rollers on Friday.")
    assert "Task Oil the rollers Fri 13 Mar" in text_of(api.get("/"))
    task = own_tasks(api)["Oil the rollers"]["id"]
    api.patch(f"/tasks/{task}", json={"due": "2026-03-20", "title": "Oil them"})
    assert "Task Oil them Fri 20 Mar" in text_of(api.get("/"))
    api.post(f"/tasks/{task}/complete")
    assert "Task Oil them Completed" in text_of(api.get("/"))


def test_an_edit_months_later_files_the_new_words_and_is_one_undo(api, home):
    shown = filed(api, "Need to call the plummer on Friday.")
    for _ in range(32):
        home.now += timedelta(days=2)
        home.brain().conversation.say(f"Idea: a poster for {home.now:%j}.")
    before = home.snapshot()
    reply = api.post("/app/entries/edit", json=shown | {"text": "Need to call the plumber on Friday."})
    assert {title: task["due"] for title, task in own_tasks(api).items()} == {"Call the plumber": "2026-03-13"}
    day = text_of(api.get("/?day=2026-03-11"))
    assert "Task Call the plumber" in day and "plummer" not in day
    assert api.post("/app/entries/edit", json=shown | {"text": "From a stale page."}).status_code == 400
    undo(api, reply)
    assert home.snapshot() == before
    assert "Task Call the plummer" in text_of(api.get("/?day=2026-03-11"))
    [item] = home.brain().filing.day(shown_day := home.now.date().replace(month=3, day=11), []).captures[0].results
    api.post("/app/correct", json={"item": item.item.id, "words": "idea"})
    assert own_tasks(api) == {} and "Idea Call the plummer" in text_of(api.get(f"/?day={shown_day}"))


def test_an_edit_leaves_what_came_of_the_other_sentences(api, home):
    shown = filed(api, "Need to buy ink. Need to call Sam.")
    ink = own_tasks(api)["Buy ink"]["id"]
    api.patch(f"/tasks/{ink}", json={"priority": 1})
    api.post("/app/entries/edit", json=shown | {"text": "Need to buy ink. Need to call Pam."})
    assert {title: task["priority"] for title, task in own_tasks(api).items()} == {"Buy ink": 1, "Call Pam": 4}
    assert sorted(item.title for item in home.brain().reports.last().items) == ["Buy ink", "Call Pam"]


@pytest.mark.parametrize("action", ["edit", "delete"])
def test_a_task_that_was_done_stays_and_is_named(api, action):
    shown = filed(api, "Need to call the plummer.")
    api.post(f"/tasks/{own_tasks(api)['Call the plummer']['id']}/complete")
    reply = api.post(f"/app/entries/{action}", json=shown | {"text": "Need to call the plumber."})
    assert reply.json()["notices"] == ["“Call the plummer” has been changed since, so it stays."]
    assert list(own_tasks(api)) == ["Call the plummer"]


@pytest.mark.parametrize("by", ["deleting", "undoing"])
def test_a_filed_capture_goes_with_its_task_its_files_and_their_text(api, home, by):
    api.post("/captures", json={"text": "The first of the day."})
    files = [upload("lease.pdf", pdf("The landlord is Quillfeather.")), upload("door.png", PHOTO)]
    kept = api.post("/app/captures", json={"text": "Need to sign the lease.", "files": files, "key": "1"})
    assert not any("Nothing here can read" in notice for notice in kept.json()["notices"])
    api.post("/app/process")
    first, entry = home.workspace().note(DAILY).entries
    assert all(words in entry.text for words in ("lease.pdf", "door.png", "Need to sign"))
    assert api.get("/search?q=Quillfeather").json()["hits"] and list(own_tasks(api)) == ["Sign the lease"]
    before = home.snapshot()
    if by == "deleting":
        reply = api.post("/app/entries/delete", json={"path": DAILY, "entry": entry.id, "old": entry.text})
    else:
        reply = undo(api, kept)
    assert (reply.json()["notices"], own_tasks(api), api.get("/search?q=Quillfeather").json()["hits"]) == ([], {}, [])
    assert home.read(DAILY).rstrip().endswith(f"^{first.id}\n\n<!-- processed -->")
    assert not [path for path in home.snapshot() if "lease" in path or "door" in path]
    assert "no longer in" not in text_of(api.get("/")) and home.brain().reports.last().items == []
    api.post(f"/runs/{api.get('/runs').json()['runs'][0]['id']}/undo")
    assert home.snapshot() == before


def test_a_filing_that_was_undone_can_be_done_again_and_yesterday_waits_in_sight(api, home):
    kept = api.post("/captures", json={"text": "Need to oil the rollers."}).json()
    undo(api, api.post("/app/process"))
    home.now += timedelta(days=1)
    day = text_of(api.get("/"))
    assert "Not filed, from other days Yesterday Need to oil the rollers." in day and "File again" in day
    api.post("/app/entries/file", json={"path": DAILY, "entry": kept["id"]})
    assert list(own_tasks(api)) == ["Oil the rollers"] and "other days" not in text_of(api.get("/"))


def test_a_capture_that_waited_keeps_its_time_and_is_kept_once(api, home):
    for age in (3 * 86400, 3 * 86400 + 60):
        api.post("/app/captures", json={"text": "Said in a tunnel.", "key": "k", "age": age})
    assert home.read("secondbrain/daily/2026-03-08.md").count("## 09:30 [text]\nSaid in a tunnel.") == 1
    assert len(api.get("/runs").json()["runs"]) == 1


def test_the_layout_of_a_vault_in_use_is_not_undone(home):
    with serving(home) as api:
        assert api.post("/app/captures", json={"text": "A thought.", "key": "1"}).json()["notices"] == []
        before = home.snapshot()
        assert "layout stays" in api.post("/app/undo", json={"runs": "1"}).json()["error"]
        assert home.snapshot() == before and 'name="runs" value="1"' not in api.get("/app/history").text


def test_the_server_keeps_the_schedule_only_while_nothing_else_does(home):
    class OneTick(threading.Event):
        def wait(self, seconds):
            self.set()

    brain = home.brain()
    brain.inbox.add("Need to oil the rollers.")
    [evening] = [job.next for job in brain.schedule.plan().jobs if job.name == "filing"]
    home.now = evening - timedelta(minutes=2)
    brain.schedule.run()  # as a timer does
    home.now = evening + timedelta(minutes=1)
    brain.schedule.stand_by(OneTick())
    assert brain.tasks.list() == []
    home.now = evening + timedelta(minutes=15)
    brain.schedule.stand_by(OneTick())
    assert [task.title for task in brain.tasks.list()] == ["Oil the rollers"]


@pytest.mark.parametrize("is_run", [True, False])
def test_brain_serve_runs_the_schedule_unless_it_is_read_only(home, monkeypatch, is_run):
    ran = threading.Event()
    monkeypatch.setattr(Schedule, "stand_by", lambda self, stop: ran.set())
    monkeypatch.setattr(uvicorn.Server, "run", lambda self, sockets: ran.wait(30 * is_run))
    settings = home.settings(read_only=not is_run)
    serve(settings, "127.0.0.1", 0, None, None, home.notices.append, home.notices.append, lambda *_: None)
    assert ran.is_set() == is_run
