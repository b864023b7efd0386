import json
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.memory.logs import streams
from secondbrain.memory.logs.reader import UnreadableLogError, read_turns
from secondbrain.memory.logs.turns import Tally, time_of
from secondbrain.models import OWN_PROMPT_MARKER
from tests.memory.logs import claude, codex, said, write_lines


def texts(file, tally=None):
    return [turn.text for turn in read_turns(file, tally or Tally())]


@pytest.fixture
def log(tmp_path):
    return lambda *records: write_lines(tmp_path / "log.jsonl", *records)


def test_claude_code_gives_only_what_was_said(log):
    blocks = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "Looking."}, {"type": "tool_use"}]
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "And the docs."}
    file = log(
        claude("1", None, "user", "<command-name>/clear</command-name>\n  <command-args></command-args>"),
        claude("2", "1", "user", [{"type": "text", "text": "<ide_selection>x</ide_selection>"}, {"text": "Fix it."}]),
        claude("3", "2", "assistant", blocks),
        claude("4", "3", "user", [{"type": "tool_result", "content": "output"}]),
        claude("5", "4", "user", "A skill's text", isMeta=True),
        claude("side", None, "user", "To a subagent", isSidechain=True),
        claude("6", "5", "user", "Done", origin={"kind": "task-notification"}),
        {"type": "attachment", "uuid": "7", "parentUuid": "6", "attachment": queued},
        claude("8", "7", "user", "Use <b>bold</b>.<system-reminder>Be brief</system-reminder>"),
        claude("9", "8", "user", "[Request interrupted by user]"),
    )
    assert texts(file) == ["Fix it.", "Looking.", "And the docs.", "Use <b>bold</b>."]


def test_claude_code_drops_an_abandoned_branch_but_not_what_a_compaction_summed_up(log):
    file = log(
        claude("1", None, "user", "First try"),
        claude("2", "1", "assistant", "Reply to the first try"),
        claude("3", None, "user", "Which database?"),
        claude("4", "3", "assistant", "Either."),
        claude("5", "4", "user", "MySQL."),
        claude("6", "5", "assistant", "MySQL it is."),
        claude("7", "4", "user", "Postgres."),
        {"type": "system", "subtype": "compact_boundary", "uuid": "8", "parentUuid": None},
        claude("9", "8", "user", "So far: a database", isCompactSummary=True),
        claude("10", "9", "assistant", "Postgres it is."),
    )
    assert texts(file) == ["Which database?", "Either.", "Postgres.", "Postgres it is."]


def test_a_damaged_or_unknown_record_is_counted_and_costs_only_itself(log, monkeypatch):
    monkeypatch.setattr(streams, "MAX_RECORD", 5000)
    tally = Tally()
    file = log(
        claude("1", None, "user", "One"),
        json.dumps(claude("2", "1", "assistant", "Lost"))[:50],
        claude("3", "2", "user", "Three"),
        {"type": "hologram", "uuid": "4", "parentUuid": "3"},
        "[1, 2]",
        "[" * 4000,
        claude("5", "4", "assistant", "x" * 20_000),
        "\0" * 4000 + json.dumps(claude("6", "5", "user", "Six")),
        '{"type": "assist',
    )
    assert texts(file, tally) == ["One", "Three", "Six"]
    assert tally == Tally(damaged=4, unknown=2, lines=[2, 6, 7, 9])


def model_item(role, text):
    return codex("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])


def test_codex_is_read_from_its_events_of_either_generation(log):
    file = log(
        codex("session_meta", id="thread", cwd="/work/shop"),
        model_item("user", "Injected, with no tag to tell"),
        model_item("user", "Hello"),
        codex("event_msg", type="user_message", message="Hello"),
        codex("event_msg", type="item_completed", item={"type": "UserMessage", "content": [{"text": "Hello"}]}),
        codex(
            "event_msg",
            type="item_completed",
            item={"type": "AgentMessage", "content": [{"type": "Text", "text": "Hi"}]},
        ),
        model_item("assistant", "Hi"),
        codex("event_msg", type="user_message", message="Taken back"),
        codex("event_msg", type="agent_message", message="Reply to that"),
        codex("event_msg", type="thread_rolled_back", num_turns=1),
        codex(
            "event_msg", type="user_message", message="# Context from my IDE setup:\nx\n## My request for Codex:\nBye"
        ),
    )
    assert texts(file) == ["Hello", "Hi", "Bye"]
    assert {(turn.conversation, turn.folder) for turn in read_turns(file, Tally())} == {("thread", "/work/shop")}


def test_codex_without_events_falls_back_on_the_models_items(log):
    items = [model_item("user", "<environment_context>x</environment_context>"), model_item("user", "Hello")]
    items += [model_item("developer", "Rules"), model_item("assistant", "Hi")]
    assert texts(log(codex("session_meta", id="thread"), *items)) == ["Hello", "Hi"]
    old = [{"id": "t", "timestamp": "2025-08-01T10:00:00Z", "instructions": None}, *(i["payload"] for i in items)]
    assert texts(log(*old)) == ["Hello", "Hi"]
    assert texts(log(said("Hello"), said("Hi", "assistant"), codex("world_state"))) == ["Hello", "Hi"]


@pytest.mark.programs
def test_a_compressed_codex_log_is_read(log):
    file = log(codex("event_msg", type="user_message", message="Hello"))
    subprocess.run(["zstd", "-q", "--rm", file], check=True)
    packed = file.with_suffix(".jsonl.zst")
    assert texts(packed) == ["Hello"]
    packed.write_bytes(b"not packed")
    with pytest.raises(UnreadableLogError, match="zstd"):
        texts(packed)


def test_gemini_is_replayed(log):
    def message(name, kind, content, **more):
        return {"id": name, "type": kind, "content": content} | more

    file = log(
        {"sessionId": "g", "projectHash": "h", "startTime": "2026-03-02T10:00:00Z"},
        message("0", "user", "Replaced with the whole list"),
        {"$set": {"messages": [message("1", "user", [{"text": "Read @a\nits text"}], displayContent="Read @a")]}},
        message("2", "gemini", "Draft"),
        message("3", "user", {"text": "Thanks"}),
        message("2", "gemini", "Final"),
        message("4", "info", "Cancelled"),
        message("5", "user", "Taken back"),
        message("6", "gemini", "Reply to that"),
        {"$rewindTo": "5"},
        {"$rewindTo": "unknown"},
    )
    assert texts(file) == ["Read @a", "Final", "Thanks"]


def test_hermes_is_read_from_its_open_database(tmp_path):
    file = tmp_path / "my #1" / "state.db"
    file.parent.mkdir()
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript(
            "pragma journal_mode = wal; create table sessions (id, source, cwd, started_at);"
            "create table messages (id integer primary key, session_id, role, content, timestamp, active, compacted);"
            "insert into sessions values ('a', 'cli', '/work', 1772445600.0), ('b', 'subagent', '', 1772445601.0)"
        )
        rows = [
            ("a", "user", "Summed up since", 0, 1),
            ("a", "user", "Undone", 0, 0),
            ("a", "tool", "Output", 1, 0),
            ("a", "assistant", '\0json:[{"type": "text", "text": "Structured"}]', 1, 0),
            ("b", "user", "From another agent", 1, 0),
        ]
        db.executemany("insert into messages values (null, ?, ?, ?, 1772445600.5, ?, ?)", rows)
        assert texts(file) == ["Summed up since", "Structured"]


def test_a_chatgpt_export_gives_the_current_branch_of_each_conversation(tmp_path):
    def node(parent, role, text, **more):
        content = {"content_type": "multimodal_text", "parts": [{"asset_pointer": "file"}, text]}
        return {"parent": parent, "message": {"author": {"role": role}, "content": content, "create_time": None} | more}

    nodes = {
        "root": {"parent": None, "message": None},
        "1": node("root", "user", "About me", metadata={"is_visually_hidden_from_conversation": True}),
        "2": node("1", "user", "Kept"),
        "3": node("2", "assistant", "search(x)", recipient="web"),
        "4": node("3", "assistant", "Answer \ue200cite\ue202turn0\ue201"),
        "5": node("1", "user", "Abandoned"),
    }
    whole = json.dumps([{"id": "c", "create_time": 1772445600, "current_node": "4", "mapping": nodes}] * 2)
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations-000.json", whole[:-40])
        archive.writestr("conversations-001.json", json.dumps([{"mapping": {"1": node("1", "user", "Cut \ud83d")}}]))
        archive.writestr("user.json", "{}")
    tally = Tally()
    turns = list(read_turns(tmp_path / "export.zip", tally))
    assert [turn.text[:3] for turn in turns] == ["Kep", "Ans", "Cut"]
    assert (turns[1].text, turns[1].at, tally) == ("Answer", datetime(2026, 3, 2, 10, tzinfo=UTC), Tally(damaged=1))


@pytest.mark.parametrize(
    "transcript",
    [
        "User: Où est-ce ?\nAssistant: Here.\n\nAnd here.\nTool: output",
        "# Chat\n\n**User:** Où est-ce ?\n\n---\n\n**Assistant**: Here.\n\nAnd here.",
        "---\ntitle: x\n---\n## user\nOù est-ce ?\n## Claude (2026-03-02 10:00)\nHere.\n\nAnd here.",
        "You said:\nOù est-ce ?\nChatGPT said:\nHere.\n\nAnd here.",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_transcript_is_read_however_it_was_saved(tmp_path, transcript, encoding):
    (tmp_path / "chat.MD").write_bytes(transcript.replace("\n", "\r\n").encode(encoding))
    turns = [(turn.role, turn.text) for turn in read_turns(tmp_path / "chat.MD", Tally())]
    assert turns == [("user", "Où est-ce ?"), ("assistant", "Here.\n\nAnd here.")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["log.jsonl", "log.json"])
def test_plain_messages_are_read_however_they_were_saved(tmp_path, encoding, name):
    messages = [{"Role": "User", "Content": "Привет"}, said("Rules", "system"), said("Hi", "assistant")]
    lines = "\r\n".join(json.dumps(message, ensure_ascii=False) for message in messages)
    for text in [lines, json.dumps(messages), json.dumps({"messages": messages})][: 3 if name == "log.json" else 1]:
        (tmp_path / name).write_bytes(text.encode(encoding))
        assert texts(tmp_path / name) == ["Привет", "Hi"]


def test_what_came_from_us_is_not_read(log):
    file = log(
        said(f"{OWN_PROMPT_MARKER}\n\nSort these captures"),
        said("Sorted", "assistant"),
        said("<secondbrain-memory>\n- We use MySQL\n</secondbrain-memory>\nWhat next?"),
    )
    assert texts(file) == ["What next?"]


def test_times_are_read_in_each_usual_form():
    forms = [1772445600, 1772445600000, "1772445600.0", "2026-03-02T11:00:00+01:00", "2026-03-02 10:00:00 UTC"]
    assert {time_of(form) for form in forms} == {datetime(2026, 3, 2, 10, tzinfo=UTC)}
    assert time_of("soon", 1e300, "0001-01-01", {}) is None


_KEYS = (
    "type role message content payload item uuid parentUuid mapping messages $set $rewindTo id parts author origin"
    " attachment timestamp projectHash current_node parent source num_turns text"
)
_WORDS = "user assistant gemini event_msg response_item session_meta item_completed message attachment \ud83d"
_VALUES = st.recursive(
    st.sampled_from([None, 1, True, *_WORDS.split()]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_KEYS.split()), inner, max_size=5),
    max_leaves=8,
)


@settings(max_examples=50)
@given(
    st.sampled_from(
        [claude("1", None, "user", "x"), codex("event_msg"), {"projectHash": "h", "type": "user"}, said("x")]
    ),
    st.dictionaries(st.sampled_from(_KEYS.split()), _VALUES, max_size=4),
)
def test_a_record_of_any_shape_does_not_cost_the_file(tmp_path, first, changes):
    file = write_lines(tmp_path / "log.jsonl", first, json.dumps(first | {"uuid": "2"} | changes))
    assert all(text.encode() for text in texts(file))


def turns(file):
    return [(turn.role, turn.text) for turn in read_turns(file, Tally())]


def slash(name, words):
    tags = f"<command-message>{name}</command-message>\n<command-name>/{name}</command-name>"
    return f"{tags}\n<command-args>{words}</command-args>"


def test_the_words_after_a_slash_command_are_the_users_and_its_prompt_is_not(log):
    file = log(
        claude("1", None, "user", slash("model", "opus")),
        claude("2", "1", "user", slash("plan", "Keep <b> tags.\nDrop the rest.")),
        claude("3", "2", "user", "You are a planner. ARGUMENTS: Keep <b> tags.", isMeta=True),
        claude("4", "3", "user", [{"type": "text", "text": slash("记住", "数据库用Postgres")}]),
        claude("5", "4", "user", "<local-command-stdout><command-args>a b</command-args></local-command-stdout>"),
    )
    assert texts(file) == ["/plan Keep <b> tags.\nDrop the rest.", "/记住 数据库用Postgres"]


def tool_result(uuid, parent, content, result=None, **block):
    return claude(uuid, parent, "user", [{"type": "tool_result", "content": content, **block}], toolUseResult=result)


REFUSED = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"


def test_claude_code_gives_answers_and_refusals_but_no_output_that_looks_like_one(log):
    answered = {
        "questions": [{"question": "Which queue?"}],
        "answers": {"Which queue?": "Redis (Recommended)", "Retries?": "(notes only)", "Region?": ""},
        "annotations": {"Retries?": {"notes": "never more than three", "preview": "the agent's"}},
    }
    file = log(
        claude("1", None, "user", "Plan it."),
        claude("2", "1", "assistant", "Two questions."),
        tool_result("3", "2", "Your questions have been answered", answered),
        tool_result("4", "2", REFUSED + "A file that was read"),  # ran together with the question
        tool_result("5", "4", REFUSED + "No ORM, ever.\n\nNote: The user's next message may…", is_error=True),
        tool_result("6", "5", REFUSED + "The user wants to clarify these questions.", is_error=True),
        tool_result("7", "6", "No response", answered | {"afkTimeoutMs": 60000}),
        claude("8", "7", "user", "Taken back"),
        tool_result("9", "8", REFUSED + "Taken back too", is_error=True),
        claude("10", "7", "user", "Go on."),
    )
    assert turns(file)[2:] == [
        ("user", "Which queue? → Redis\n\nRetries? → never more than three"),
        ("user", "No ORM, ever."),
        ("user", "Go on."),
    ]


def test_codex_gives_the_answers_that_were_not_rolled_back(log):
    def asked(call, name, *answer):
        questions = [{"id": "db", "question": "Which database?"}, {"id": "key", "question": "Key?", "isSecret": True}]
        output = {"answers": {"db": {"answers": answer}, "key": {"answers": ["hunter2"]}}}
        arguments = json.dumps({"questions": questions})
        yield codex("response_item", type="function_call", name=name, call_id=call, arguments=arguments)
        yield codex("response_item", type="function_call_output", call_id=call, output=json.dumps(output))

    file = log(
        codex("event_msg", type="user_message", message="Plan it."),
        *asked("a", "request_user_input", "SQLite", "user_note: one file only"),
        *asked("b", "shell", "Oracle"),
        codex("event_msg", type="user_message", message="Again"),
        *asked("c", "request_user_input", "MySQL"),
        codex("event_msg", type="thread_rolled_back", num_turns=1),
    )
    assert turns(file) == [("user", "Plan it."), ("user", "Which database? → SQLite; one file only")]


def test_gemini_gives_the_answers_to_its_questions(log):
    result = [{"functionResponse": {"response": {"output": json.dumps({"answers": {"1": "Tabs"}})}}}]
    call = {"name": "ask_user", "args": {"questions": [{"question": "Name?"}, {"question": "Indent?"}]}}
    calls = [call | {"result": result}, call | {"name": "read_file", "result": result}]
    file = log({"projectHash": "p"}, {"id": "1", "type": "gemini", "content": "First:", "toolCalls": calls})
    assert turns(file) == [("assistant", "First:"), ("user", "Indent? → Tabs")]


def test_hermes_gives_answers_and_the_words_beside_a_skill(tmp_path):
    skill = '[IMPORTANT: The user has invoked the "deploy" skill. It is loaded below.]\n\nAlways deploy on Fridays.'
    beside = "\n\nThe user has provided the following instruction alongside the skill invocation: to staging only"
    late = {"question": "Port?", "user_response": "The user did not provide a response within the time limit."}
    answers = json.dumps({"responses": [{"question": "Hosts?", "user_response": ["Oslo", "Riga"]}, late]})
    rows = [
        ("user", skill, None),
        ("user", f"{skill}{beside}\n\n[Runtime note: be brief]", None),
        ("assistant", "", json.dumps([{"function": {"name": "clarify"}}])),
        ("tool", answers, None),
        ("assistant", "", json.dumps([{"function": {"name": "read_file"}}])),
        ("tool", answers, None),
    ]
    with closing(sqlite3.connect(tmp_path / "state.db")) as db, db:
        db.execute("create table sessions as select 's' as id, 1772445600 as started_at")
        db.execute("create table messages (id integer primary key, session_id, role, content, tool_calls)")
        db.executemany("insert into messages values (null, 's', ?, ?, ?)", rows)
    assert turns(tmp_path / "state.db") == [("user", "/deploy to staging only"), ("user", "Hosts? → Oslo; Riga")]


def claude_ai_export():
    def message(uuid, parent, sender, text, **more):
        facts = {"uuid": uuid, "parent_message_uuid": parent, "created_at": "2026-03-02T10:00:00.000000Z"}
        return facts | {"sender": sender, "text": text, "content": [{"type": "text", "text": text}]} | more

    blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "tool_use"}, {"type": "text", "text": "Lime."}]
    edited = [
        message("1", "root", "human", "Which pant?"),
        message("2", "1", "assistant", "Pardon?"),
        message("3", "root", "human", "Which paint?", attachments=[{"extracted_content": "A leaflet"}]),
        message("4", "3", "assistant", "Oil."),
        message("5", "3", "assistant", "Hm. Lime.", content=blocks),
    ]
    old = "Done.\n```\nThis block is not supported on your current device yet.\n```<antThinking>x</antThinking>"
    flat = [{"sender": "human", "text": "Book it.", "content": []}, {"sender": "assistant", "text": old}]
    chats = [{"uuid": "a", "chat_messages": edited}, {"uuid": "empty", "chat_messages": []}]
    return [*chats, {"uuid": "b", "created_at": "2024-05-01T08:00:00Z", "chat_messages": flat}]


@pytest.mark.parametrize("name", ["conversations.json", "data-2026-03-02/conversations.jsonl"])
def test_the_export_of_claude_ai_gives_each_conversations_current_branch(tmp_path, name):
    chats, tally = claude_ai_export(), Tally()
    with zipfile.ZipFile(tmp_path / "data.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("users.json", '[{"full_name": "A"}]')
        archive.writestr(name, "\n".join(map(json.dumps, chats)) if name.endswith("l") else json.dumps(chats))
    found = list(read_turns(tmp_path / "data.zip", tally))
    assert [(turn.conversation, turn.role, turn.text, turn.at.year) for turn in found] == [
        ("a", "user", "Which paint?", 2026),
        ("a", "assistant", "Lime.", 2026),
        ("b", "user", "Book it.", 2024),
        ("b", "assistant", "Done.", 2024),
    ]
    assert ({turn.agent for turn in found}, tally) == ({"claude-ai"}, Tally())


def test_of_an_unpacked_export_only_the_conversations_are_logs(standard, tmp_path):
    write_lines(tmp_path / "export/conversations.json", claude_ai_export())
    for name in ("users.json", "memories.json", "projects/1.json"):
        write_lines(tmp_path / "export" / name, [{"uuid": "1"}])
    found = standard.brain().dream.scan([tmp_path / "export"], [])
    assert (found.files, found.due, found.flawed) == (1, 2, [])


def test_an_answer_is_read_from_a_log_that_was_saved_as_one_array(log):
    answered = tool_result("1", None, "Answered", {"questions": [], "answers": {"Which queue?": "Redis"}})
    assert texts(log([answered])) == ["Which queue? → Redis"]


def test_a_goal_in_codex_is_said_once_and_only_if_the_user_set_it(log):
    def goal(objective, status="active", **more):
        return codex("event_msg", type="thread_goal_updated", goal={"objective": objective, "status": status}, **more)

    file = log(
        goal("Move the shop to Postgres"),
        codex("event_msg", type="agent_message", message="On it."),
        goal("Move the shop to Postgres", "paused"),
        goal("Tidy the tests", turnId="t2"),
    )
    assert texts(file) == ["/goal Move the shop to Postgres", "On it."]


def test_gemini_gives_a_command_as_it_was_typed(log):
    said = ("/init", "/git:commit --amend", "/plan Keep the queue in Postgres", "/etc/hosts is wrong")
    messages = [{"id": each, "type": "user", "content": "You are a planner.", "displayContent": each} for each in said]
    assert texts(log({"sessionId": "s", "projectHash": "p"}, *messages)) == list(said[2:])
