import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.frontends.web.serving import STUDIO, furnish, serving
from tests.standins.ollama import Ollama
from tests.standins.server import Reply

DAILY = "secondbrain/daily/2026-03-11.md"


def file(name, text):
    return {"name": name, "content": base64.encodebytes(text.encode()).decode()}


def test_pbrains_four_calls(api):
    assert api.get("/health").json().items() >= {"status": "ok", "notes": 3, "read_only": False}.items()
    entry = {"kind": "decision", "title": "Stay CLI-first", "content": "Everything runs local.", "tags": ["cli"]}
    # As `curl -d` sends it.
    first = api.post(
        "/entries", content=json.dumps(entry), headers={"Content-Type": "application/x-www-form-urlencoded"}
    )
    again = api.post("/entries", json=entry | {"tags": "cli"})
    assert (first.status_code, again.status_code) == (201, 200)
    assert api.get("/search?q=local CLI").json()["hits"][0]["path"] == first.json()["path"] == again.json()["path"]
    assert "Stay CLI-first" in api.get("/context?recent=10").json()["text"]


def test_a_retried_capture_is_kept_once(api, home):
    def send(number):
        return api.post("/captures", json={"text": f"Thought {number % 4}.", "key": f"phone-{number % 4}"})

    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(send, range(16)))
    assert sorted(reply.status_code for reply in replies) == [200] * 12 + [201] * 4
    assert [home.read(DAILY).count(f"Thought {number}.") for number in range(4)] == [1] * 4
    assert len({reply.json()["id"] for reply in replies}) == 4


def test_a_retried_file_is_kept_once_and_can_be_searched(api, home):
    capture = {"text": "The lease", "file": file("../lease.txt", "The rent is due on the third."), "key": "1"}
    first, again = (api.post("/captures", json=capture) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["attachment"] == again.json()["attachment"] == "secondbrain/attachments/2026-03-11/lease.txt"
    assert home.read(DAILY).count("The lease") == 1
    assert api.get("/search?q=rent").json()["hits"][0]["path"] == first.json()["note"]


def test_a_recording_that_cannot_be_heard_is_kept(api, home):
    kept = api.post("/captures", json={"file": file("memo.m4a", "not sound")}).json()
    assert kept["problems"] and home.read(kept["attachment"]) == "not sound"
    assert "[voice]" in home.read(DAILY)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_as_windows_saves_it(api, home, encoding):
    assert api.post("/captures", content='{"text": "Café ☕"}\r\n'.encode(encoding)).status_code == 201
    assert "Café ☕" in home.read(DAILY)


def test_a_notice_goes_to_the_request_that_caused_it(api, home):
    secret = "ghp_" + "a1" * 18
    assert "GitHub token" in api.post("/captures", json={"text": f"The key is {secret}"}).json()["notices"][0]
    assert api.post("/captures", json={"text": "No key."}).json()["notices"] == []
    assert secret not in home.read(DAILY)


def test_notes_tasks_runs_and_undo(api, home):
    assert api.get("/notes/Projects/Studio.md").json()["text"] == api.get("/notes/studio").json()["text"] == STUDIO
    before = home.snapshot()
    (due,) = api.get("/tasks?due=today").json()["tasks"]
    run = api.post(f"/tasks/{due['id']}/complete").json()["run"]
    assert "+- [x] Insure the press" in api.get(f"/runs/{run}").json()["diff"]
    assert [listed["id"] for listed in api.get("/runs").json()["runs"]] == [run]
    assert api.post(f"/runs/{run}/undo").json()["kept"] == []
    assert home.snapshot() == before

    task = api.post("/tasks", json={"title": "Call the mill", "due": "friday"}).json()["task"]
    changed = api.patch(f"/tasks/{task['id']}", json={"priority": 1}).json()["task"]
    assert (changed["due"], changed["priority"]) == ("2026-03-13", 1)
    assert api.post(f"/tasks/{task['id']}/cancel").json()["task"]["status"] == "cancelled"
    assert api.post(f"/tasks/{task['id']}/reopen").json()["task"] == changed


def test_failures_are_json_with_their_status(api):
    for reply, status, words in [
        (api.post("/captures", json={"text": " "}), 400, "nothing to capture"),
        (api.post("/captures", json={"text": "a", "kye": "b"}), 400, "kye"),
        (api.post("/captures", content="{"), 400, "not valid JSON"),
        (api.get("/search"), 400, "q: Field required"),
        (api.get("/search?q=a&since=whenever"), 400, "whenever"),
        (api.post("/ask", json={"question": "a", "as_of": "whenever", "stream": True}), 400, "whenever"),
        (api.post("/ask", json={"question": "a", "files": [{"name": "a.txt", "content": "é"}]}), 400, "base64"),
        (api.post("/chat", json={"message": "What is this?", "files": [file("a.txt", "")]}), 400, "empty"),
        (api.post("/ask", json={"question": "What is this?", "files": [file("a.txt", "")]}), 400, "empty"),
        (api.get("/notes/Nothing.md"), 404, "Nothing.md"),
        (api.post("/runs/99/undo"), 404, "99"),
        (api.get("/nowhere"), 404, "Not Found"),
        (api.put("/health"), 405, "Not Allowed"),
    ]:
        assert (reply.status_code, words in reply.json()["error"]) == (status, True), reply.text


def test_a_vault_that_has_gone_is_no_empty_vault(api, home):
    home.vault.rename(home.folder / "unmounted")
    assert api.get("/health").status_code == api.post("/captures", json={"text": "Hello."}).status_code == 503


def test_a_question_reads_an_upload_but_no_file_of_the_server(api, home):
    question = {"question": "When is the rent due?"}
    answer = api.post("/ask", json=question | {"files": [file("lease.txt", "The rent is due on the third.")]}).json()
    assert answer["sources"][0]["location"] == "lease.txt:1"
    (home.folder / "lease.txt").write_text("The rent is due on the ninth.")
    refused = api.post("/ask", json=question | {"sources": [f"file {home.folder}/lease.txt"]})
    assert "Only the command line" in refused.json()["error"]


def test_lines_arrive_while_the_model_writes_and_captures_do_not_wait(home):
    seen = threading.Event()

    def pieces():
        def piece(text, done=False):
            return json.dumps({"message": {"role": "assistant", "content": text}, "done": done}).encode() + b"\n"

        yield piece("The press is a Vandercook.\n")
        assert seen.wait(30)
        yield piece("It weighs nine tonnes.") + piece("", done=True)

    with (
        Ollama(Reply(pieces())) as model,
        serving(furnish(home), model="ollama:tiny", ollama_url=model.url) as api,
        api.stream("POST", "/ask", json={"question": "Which press is it?", "stream": True}) as reply,
    ):
        events = map(json.loads, reply.iter_lines())
        assert next(events) == {"line": "The press is a Vandercook. [1]"}
        assert api.post("/captures", json={"text": "Meanwhile."}).status_code == 201
        seen.set()
        line, last = events
    assert line == {"line": "It weighs nine tonnes. [unsupported]"}
    assert [sentence["supported"] for sentence in last["result"]["sentences"]] == [True, False]


def test_chat_acts_once_and_is_remembered(api, home):
    message = {"message": "Add a task to oil the rollers on Friday", "key": "1"}
    assert [api.post("/chat", json=message).json()["repeated"] for _ in range(2)] == [False, True]
    assert home.read("secondbrain/Tasks.md").lower().count("oil the rollers") == 1
    asked = {"message": "When is the rent due?", "files": [file("lease.txt", "The rent is due on the third.")]}
    assert "on the third" in api.post("/chat", json=asked).json()["text"]
    assert len(api.get("/chat").json()["exchanges"]) == api.delete("/chat").json()["forgotten"] == 2
