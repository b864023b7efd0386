import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from secondbrain.frontends.agents.session import MAX_REPLY_CHARACTERS, Session
from secondbrain.frontends.agents.tools import TOOLS
from tests.documents import pdf

CALLS = [
    ("capture", {"text": "The kiln arrives in May."}),
    ("write_entry", {"kind": "decision", "title": "Glaze", "content": "We use a celadon glaze."}),
    ("update_task", {"action": "add", "title": "Order clay", "due": "2030-01-05"}),
    ("tasks", {}),
    ("agenda", {"when": "2030-01-05"}),
    ("undo", {}),
    ("search", {"query": "kilns"}),
    ("read", {"note": "Studio"}),
    ("ask", {"question": "When does the kiln arrive?"}),
    ("context", {}),
]


def check(home, replies):
    assert replies.keys() == {tool.name for tool in TOOLS}
    assert "The kiln arrives in May." in home.read(replies["capture"]["path"])
    assert "celadon" in home.read(replies["write_entry"]["path"])
    assert [(task["title"], task["due"]) for task in replies["tasks"]["tasks"]] == [("Order clay", "2030-01-05")]
    assert replies["agenda"]["tasks"] == replies["tasks"]["tasks"]
    assert replies["undo"] == {"undid": "Added “Order clay”"}
    assert home.brain().tasks.list() == []
    assert replies["search"]["hits"][0]["path"] == replies["capture"]["path"]
    assert replies["read"] == {"path": "Studio.md", "text": "Two wheels."}
    assert replies["ask"]["sources"][0]["quote"] == "The kiln arrives in May."
    assert "celadon" in replies["context"]["text"]


def over_mcp(home, calls, *flags):
    async def talk():
        arguments = ["-m", "secondbrain", "mcp", *flags]
        server = StdioServerParameters(command=sys.executable, args=arguments, env=os.environ | home.env)
        async with Client(server) as client:
            return (await client.list_tools()).tools, {name: await client.call_tool(name, args) for name, args in calls}

    return asyncio.run(talk())


def test_the_official_client_calls_every_tool(home):
    home.write("Studio.md", "Two wheels.")
    tools, results = over_mcp(home, CALLS)
    check(home, {name: json.loads(result.content[0].text) for name, result in results.items()})
    assert sum(len(tool.model_dump_json(by_alias=True, exclude_none=True)) for tool in tools) < 8000
    read_only = {tool.name for tool in tools if tool.annotations.read_only_hint}
    assert read_only == {"search", "read", "ask", "context", "tasks", "agenda"}


def test_a_hit_in_a_document_can_be_read_and_a_private_one_cannot(home):
    home.write("lease.pdf", pdf("Terms.", "The deposit is 900."))
    home.write("private/loan.pdf", pdf("The deposit is 5,000."))
    home.brain().notes.index()
    calls = [("search", {"query": "deposit"}), ("read", {"note": "lease.pdf"}), ("ask", {"question": "The deposit?"})]
    search, read, ask = (json.loads(result.content[0].text) for result in over_mcp(home, calls)[1].values())
    assert [(hit["path"], hit["page"]) for hit in search["hits"]] == [("lease.pdf", 2)]
    assert read["text"].split("\n")[search["hits"][0]["start_line"] - 1] == "The deposit is 900."
    assert [(source["page"], source["quote"]) for source in ask["sources"]] == [(2, "The deposit is 900.")]
    assert over_mcp(home, [("read", {"note": "loan.pdf"})])[1]["read"].is_error


def test_a_read_only_server_has_no_tool_that_writes(home):
    tools, results = over_mcp(home, CALLS[:1], "--read-only")
    assert [tool.name for tool in tools] == ["search", "read", "ask", "context", "tasks", "agenda"]
    assert results["capture"].is_error
    assert home.snapshot() == {}


HERMES = """
import json, sys
from hermes_cli.plugins import discover_plugins
from tools.registry import registry
discover_plugins()
calls = json.loads(sys.argv[1])
print(json.dumps({name: json.loads(registry.dispatch("brain_" + name, args, task_id="1")) for name, args in calls}))
"""


@pytest.mark.programs
def test_hermes_loads_the_plugin_and_its_handlers_answer(home):
    home.write("Studio.md", "Two wheels.")
    (home.folder / "config.yaml").write_text("plugins:\n  enabled: [secondbrain]\n")
    python = Path(__file__).parents[2] / ".tools/hermes/bin/python"
    env = os.environ | home.env | {"HERMES_HOME": str(home.folder), "HOME": str(home.folder)}
    done = subprocess.run([python, "-c", HERMES, json.dumps(CALLS)], env=env, cwd=home.folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    check(home, json.loads(done.stdout.splitlines()[-1]))


@pytest.fixture
def call(home):
    session = Session(home.settings(private_folders="Diary"), "test")
    return lambda name, **arguments: json.loads(session.call(name, arguments).json)


def test_private_notes_are_kept_from_an_agent(home, call):
    home.write("Diary/2026-03-01.md", "My therapist is Quentin.\n\n- [ ] Call Quentin\n")
    home.write("Open.md", "A therapist can help.")
    task = home.brain().tasks.list()[0]
    replies = [
        call("search", query="therapist"),
        call("search", query="Quentim"),
        call("search", query="path:Diary"),
        call("ask", question="Who is my therapist?"),
        call("ask", question="What did I write on 2026-03-01?"),
        call("read", note="Diary/2026-03-01.md"),
        call("tasks"),
        call("update_task", action="complete", id=task.id),
        call("context"),
    ]
    assert "quentin" not in json.dumps(replies).lower()
    assert [hit["path"] for hit in replies[0]["hits"]] == ["Open.md"]
    assert home.brain().tasks.list() == [task]


def test_an_agent_cannot_undo_what_the_user_did(home, call):
    run = home.brain().tasks.add("Order clay").run
    assert "no such change" in call("undo")["error"]
    assert "no such change" in call("undo", run=run)["error"]
    assert len(home.brain().tasks.list()) == 1


def test_a_task_is_changed_and_completed_by_its_id(call):
    task = call("update_task", action="add", title="Order clay")["task"]
    changed = call("update_task", action="change", id=task["id"], priority=1)["task"]
    assert changed["priority"] == 1
    assert call("update_task", action="complete", id=changed["id"])["task"]["status"] == "done"


def test_a_task_is_cancelled_found_among_the_closed_and_reopened(call):
    task = call("update_task", action="add", title="Order clay")["task"]
    assert call("update_task", action="cancel", id=task["id"])["task"]["status"] == "cancelled"
    assert (call("tasks")["tasks"], [each["id"] for each in call("tasks", closed=True)["tasks"]]) == ([], [task["id"]])
    call("update_task", action="reopen", id=task["id"])
    assert [each["id"] for each in call("tasks")["tasks"]] == [task["id"]]


def test_a_long_note_comes_whole_in_pages(home, call):
    text = "\n".join(f"Line {number} of a long note." for number in range(2000))
    home.write("Long.md", text)
    pages = [call("read", note="Long")]
    while "next_line" in pages[-1]:
        pages.append(call("read", note="Long", line=pages[-1]["next_line"]))
    assert len(pages) > 2
    assert "\n".join(page["text"] for page in pages) == text


def test_a_reply_that_is_too_long_is_cut_and_says_so(home, call):
    home.write("Wall.md", "word " * 30_000 + "is the end.")
    reply = call("ask", question="What word is the end?")
    assert reply["truncated"]
    assert len(json.dumps(reply, ensure_ascii=False)) <= MAX_REPLY_CHARACTERS


def test_wrong_arguments_are_named(home, call):
    assert "limit" in call("search", query="x", limit=500)["error"]
    assert "query: Field required" in call("search")["error"]
    (home.folder / "outside.md").write_text("Not a note.")
    assert "no note" in call("read", note=str(home.folder / "outside.md"))["error"]


def test_a_redaction_is_told_to_the_agent(call):
    assert "edacted" in call("capture", text="Key ghp_" + "a1B2" * 9)["notices"][-1]
