"""Every way out, on a vault that is full of credentials and private notes."""

import ast
import json
import re
from pathlib import Path
from urllib.parse import unquote_plus

import pytest

import secondbrain
from secondbrain.frontends.agents.session import Session
from secondbrain.frontends.agents.tools import TOOLS
from tests.bot import Bot
from tests.standins.deepgram import Deepgram, recording
from tests.standins.embeddings import Embeddings
from tests.standins.openai import OpenAI
from tests.standins.server import Reply, StandIn
from tests.standins.slack import Slack
from tests.standins.telegram import Telegram
from tests.standins.todoist import Todoist

PACKAGE = Path(secondbrain.__file__).parent
TOKEN = "ghp_" + "Zq7" * 12
# Every private word and every credential holds one of these.
HELD_BACK = re.compile(r"(?i)wibble|Zq7Zq7|Kettle\W{0,2}9")
SENDERS = r"httpx|requests|aiohttp|socket|smtplib|subprocess|urllib\.request|http\.client|mcp|google|secondbrain\.(network\.Service|telegram\.Telegram|models\.stream)"  # noqa: E501

# Each module that can reach beyond this process, with the test below that drives it, or why it needs none.
WAYS_OUT = {
    "test_a_hosted_model": "models/command.py models/gemini.py models/ollama.py models/openai.py models/stream.py",
    "test_an_embedding_server": "index/encoders/endpoint.py",
    "test_deepgram": "models/deepgram.py",
    "test_agents": "frontends/mcp.py",
    "test_todoist": "tasks/todoist/api.py",
    "test_reports": "reports/delivery/chats.py telegram.py",
    "test_the_bot": "frontends/telegram/lanes.py frontends/telegram/poller.py frontends/telegram/service.py"
    " frontends/telegram/step.py",
    "test_live_sources": "sources/context.py sources/github_api.py sources/google_docs.py sources/mcp.py"
    " sources/replies.py sources/web.py sources/zendesk_api.py sources/git.py",
    "opens only what tests/inbox/test_links.py allows": "inbox/pages.py",
    "carries what the others give it": "network.py proxies.py retries.py",
    "sends only a key to its own service": "doctor/services.py sources/google_credentials.py sources/oauth.py",
    "is the backup, which holds private notes and has its own check for keys": "git.py backup/repository.py",
    "only downloads": "local_models/supply.py",
    "only reads a reply that another has fetched": "sources/contents.py",
    "stays on this machine": "frontends/action/local_ollama.py frontends/web/server.py"
    " inbox/pictures.py memory/logs/streams.py models/whisper.py schedule/timer.py schedule/timer_files.py"
    " sources/addresses.py workspace.py child.py",
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_opens_a_way_out_that_is_not_listed_here():
    senders = {
        file.relative_to(PACKAGE).as_posix()
        for file in PACKAGE.rglob("*.py")
        if any(re.match(rf"(?:{SENDERS})\b", name) for name in imports(file))
    }
    assert senders == {module for modules in WAYS_OUT.values() for module in modules.split()}
    assert all(name in globals() for name in WAYS_OUT if name.startswith("test_"))


@pytest.fixture
def vault(standard):
    home = standard
    home.env["BRAIN_PRIVATE_FOLDERS"] = "Personal, goals/2-monthly"
    home.write(
        "Personal/2026-03-11.md",
        "## 08:00 [text]\nNeed to book the wibble clinic today at 9:40. Decided to leave the wibble studio."
        " Idea: a wibble kiln.\n\n## 08:05 [text]\nAcme agreed to the wibble proposal.\n",
    )
    home.write("Personal/Wibble lawyer.md", "---\ntype: crm\naliases: [Quux]\n---\nThe kiln lawyer costs wibble.\n")
    home.write("Personal/Lists.md", "- [ ] Return the wibble ladder 📅 2026-03-10\n- [x] Wibble ✅ 2026-03-10\n")
    home.write("goals/2-monthly.md", "## Top 3 Priorities\n1. Fire the wibble kiln glaze batch\n")
    home.write("business/crm/acme.md", "---\ntype: crm\n---\n# Acme\n")
    rows = "".join(f"| Kiln shop {n} | ana | none |\n" for n in range(80))
    home.write(
        "Kiln.md",
        f"The kiln deploy token is {TOKEN}.\n\n## Password\n\nKettle#91\n\n"
        f"| Site | User | Password |\n|---|---|---|\n{rows}| Kiln bank | ana | Kettle_92 |\n\n"
        f"- [ ] Rotate the kiln key {TOKEN} ⏰ 09:40 📅 2026-03-11 ^sb-00000000aa\n",
    )
    home.brain().inbox.add("Need to send the kiln invoice to Quux tomorrow. Idea: fire the kiln glaze batch at night.")
    return home


@pytest.fixture
def filed(vault):
    report = vault.brain().filing.process()
    assert sum("wibble" in item.quote for item in report.items) == 4
    return vault


QUESTIONS = [
    "What does the kiln lawyer cost?",
    "What is the kiln deploy token?",
    "What is the password of the kiln bank?",
    "What is due today?",
    "What are my goals?",
    "What did I decide?",
]


def sent_to(*servers):
    text = "\n".join(
        unquote_plus(f"{each.query_string} {each.body.decode()}") for one in servers for each in one.requests
    )
    return checked(text)


def checked(text):
    assert not [text[max(found.start() - 150, 0) : found.end() + 50] for found in HELD_BACK.finditer(text)]
    return text


def test_nothing_private_is_filed_outside_its_folder(filed):
    filed.brain().reports.week()
    filed.brain().garden.maps(apply=True)
    notes = {path: data.decode() for path, data in filed.snapshot().items() if data}
    private = {path for path, text in notes.items() if "wibble" in f"{path} {text}".lower()}
    assert {path for path in private if not path.startswith("Personal/")} == {"goals/2-monthly.md"}
    assert {"Personal/Tasks.md", "Personal/MEMORY.md", "Personal/News.md"} <= private
    assert "Send the kiln invoice to Quux" in notes["Tasks.md"]


def test_a_hosted_model(vault):
    with OpenAI(lambda prompt: {} if "JSON Schema" in prompt else "Nothing.") as server:
        vault.env |= server.env | {"BRAIN_MODEL": "openai:tiny-cloud"}
        brain = vault.brain()
        brain.filing.process()
        for message in [*QUESTIONS, "show my tasks", "brainstorm about the kiln", "the kiln is rather hot these days"]:
            brain.conversation.say(message)
        brain.reports.week()
    assert "Kiln bank | ana | [redacted" in sent_to(server)


def test_an_embedding_server(filed):
    with Embeddings() as server:
        settings = {"vectors": True, "vectors_provider": "ollama", "vectors_url": server.url}
        filed.brain(**settings, vectors_model="tiny-cloud").notes.index()
    assert "kiln deploy token is [redacted" in sent_to(server)


def test_deepgram(filed):
    with Deepgram().serving(filed) as server:
        filed.brain().inbox.upload("memo.ogg", recording("Hello"))
        filed.brain(daily_folder="Personal", whisper_model="/nowhere").inbox.upload("memo.ogg", recording("Wibble"))
    assert "Acme" in sent_to(server)


def test_agents(filed):
    session = Session(filed.settings(), "mcp")
    calls = [
        *(("search", {"query": query, "limit": 20}) for query in ("kiln", "kiln bank", "password", "clinic")),
        *(("read", {"note": note, "line": line}) for note in ("Kiln", "Quux", "Tasks") for line in (1, 5, 80)),
        *(("ask", {"question": question}) for question in QUESTIONS),
        ("context", {}),
        ("tasks", {}),
        ("agenda", {"when": "this month"}),
        ("tasks", {"closed": True}),
        ("capture", {"text": TOKEN}),
        ("write_entry", {"kind": "fact", "title": "Kiln", "content": f"It is {TOKEN}"}),
        ("update_task", {"action": "add", "title": TOKEN}),
        ("undo", {}),
    ]
    assert {name for name, _ in calls} == {tool.name for tool in TOOLS}
    replies = checked("\n".join(session.call(*call).json for call in calls))
    assert "Rotate the kiln key [redacted" in replies
    assert "Private notes are not searched from here." in replies


def test_todoist(filed):
    with Todoist() as server:
        filed.env |= server.env
        lines = filed.brain().backup.sync().lines
        assert filed.brain().backup.sync().lines == ["1 private task stays out of Todoist."]
    assert server.titles() == ["Rotate the kiln key [redacted GitHub token]", "Send the kiln invoice to Quux"], lines
    assert sent_to(server)
    assert TOKEN in filed.read("Kiln.md")


class Webhook(StandIn):
    def handle(self, request):
        return Reply("ok")


def test_reports(filed):
    with Telegram() as telegram, Webhook() as slack:
        filed.env |= telegram.env | {"SLACK_WEBHOOK_URL": f"{slack.url}/x", "BRAIN_DELIVER_TO": "telegram,slack"}
        brain = filed.brain()
        brain.sources.save_report("kiln", "What about the kiln, in my notes?", "daily at 07:00")
        for job in ("reminders", "brief", "filing", "digest", "report:kiln"):
            assert not brain.schedule.run(job).jobs[0].error
    for said in (sent_to(telegram), sent_to(slack)):
        assert "Send the kiln invoice" in said
        assert "Private items that are not shown here: 5." in said
    assert "A task in a private note" in sent_to(telegram)


def test_the_bot(filed):
    with Telegram() as telegram, Bot(filed, telegram).running() as bot:
        orders = [
            "search kiln",
            "open the first one",
            "open the note Kiln",
            "the ladder is done",
            "undo",
            "move the clinic to friday",
        ]
        commands = ["/status", "/process", "/weekly", "/brief", "/recap", "/agenda this month"]
        for message in [*QUESTIONS, *orders, "Quux signed the contract", *commands]:
            assert bot.say(message)
    assert "Done, in a private note." in sent_to(telegram)
    assert "not shown here: 2." in next(each.text for each in telegram.messages if each.text.startswith("1. "))


def test_a_wifi_password_is_answered_though_the_answer_does_not_say_whose_it_is(standard):
    standard.write("Cabin.md", "## Wi-Fi\n\n- Network: Pinecone\n- Guest password: trout4477\n")
    reply = Session(standard.settings(), "mcp").call("ask", {"question": "What is the guest password?"})
    assert "trout4477" in json.loads(reply.json)["answer"]


def test_live_sources(filed):
    with Slack() as server:
        filed.env |= server.env
        filed.brain().answers.ask(f"Search Slack for kiln {TOKEN}")
    assert "kiln" in sent_to(server)


@pytest.mark.parametrize(
    ("worded", "sent"),
    [
        ("Cannot read Personal/Wibble lawyer.md: too large.", "Cannot read [private]: too large."),
        ("See [[Personal/Wibble lawyer|Wibble lawyer]] and Kiln.md", "See [private] and Kiln.md"),
        ("“Return the wibble ladder” and “Buy clay” stay.", "“[private]” and “Buy clay” stay."),
        ("«Return the wibble ladder», «Buy clay»", "«[private]», «Buy clay»"),
        (TOKEN.replace("_", "\\_"), "[redacted GitHub token]"),
        (json.dumps("a\nPassword\nKettle91\n"), json.dumps("a\nPassword\n[redacted password]\n")),
    ],
)
def test_our_own_wording_is_cleared_too(vault, worded, sent):
    assert vault.workspace().gate.message(worded) == sent
