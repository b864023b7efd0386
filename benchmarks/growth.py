"""What each main command costs at ten times the usual size, as a ratio of CPU times within one run.

python -m benchmarks.growth [CASE ...]

A ratio near 10 or below is work in step with the job; one near 100 is quadratic. It exits with 1 past `WORST`.
"""

import argparse
import gc
import json
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import table
from secondbrain import telegram
from secondbrain.bot.message import Message
from secondbrain.bot.store import Store
from secondbrain.brain import Brain
from secondbrain.config import Settings
from secondbrain.frontends.telegram.lanes import Lanes
from secondbrain.index.records import UNSETTLED_SECONDS
from secondbrain.sources import web
from secondbrain.workspace import Workspace
from tests.bot import until
from tests.documents import pdf
from tests.live import Site
from tests.standins.server import Reply
from tests.standins.telegram import OWNER, Telegram

WORST = 20
ROUNDS = 2  # the quickest counts: on a busy machine even CPU time varies twofold
NOW = datetime(2026, 3, 11, 21, 0)
WORDS = ["".join(parts) for parts in product("ba do fi gu ka le mo nu pi ro su ta vo zi".split(), repeat=3)]
Steps = Iterator[tuple[str, Callable[[], object]]]


class Desk:
    """A vault of made-up notes, in the standard layout."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._chance = folder, random.Random(1)
        self.environment = {"BRAIN_HOME": str(folder / "home"), "VAULT_PATH": str(folder / "vault")}
        self.environment |= {"BRAIN_FETCH_LINKS": "off", "BRAIN_LOCAL_MODELS": "off"}
        self.brain().inbox.init()
        self.write("goals/1-yearly.md", "### Goal 1: Run a half marathon\n")

    def brain(self) -> Brain:
        """A new one for each command, as on the command line."""
        return Brain(Settings({}, self.environment), clock=lambda: NOW)

    def write(self, path: str, text: str | bytes) -> None:
        file = self.folder / "vault" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode() if isinstance(text, str) else text)

    def words(self, count: int) -> str:
        return " ".join(self._chance.choices(WORDS, k=count))

    def fact(self) -> str:
        return f"The {self.words(4)} costs {self._chance.randrange(900)} euros."

    def thought(self, number: int) -> str:
        openings = ("Need to send the", "Idea: a", "We decided to use", "Acme asked for the", "Ran 8 km by the", "Nice")
        return f"{openings[number % len(openings)]} {self.words(4)}."

    def day(self, ago: int, thoughts: list[str], mark: str = "") -> None:
        entries = (
            f"## {n // 60 % 24:02}:{n % 60:02} [voice]\n{thought} ^sb-{ago:05}{n:05}\n\n{mark}"
            for n, thought in enumerate(thoughts)
        )
        self.write(f"daily/{NOW - timedelta(days=ago):%Y-%m-%d}.md", "".join(entries))

    def settle(self) -> None:
        """A note that has just been saved is read again by every command."""
        time.sleep(UNSETTLED_SECONDS)
        self.brain().notes.index()


def vault(desk: Desk, size: int) -> Steps:
    """1,000 notes, 200 days, 200 tasks and 50 clients"""
    for n in range(1000 * size):
        links = f"[[note {n // 2:05}]] and [[{'note' if n % 50 else 'notte'} {n // 3:05}]]"
        # Names of one length at both sizes: a typo in a short name is not weighed, which is a smaller job.
        desk.write(
            f"notes/{n % 20}/note {n:05}.md", f"{desk.fact()} See {links}. #{WORDS[n % 30]}\n\n{desk.words(80)}\n"
        )
    for ago in range(1, 200 * size):
        desk.day(ago, [desk.thought(n) for n in range(5)], "<!-- processed -->\n\n")
    for name in ["acme", *WORDS[: 50 * size]]:
        desk.write(f"business/crm/{name}.md", f"# {name.title()} Ltd\n\n## History\n")
    desk.write("Todo.md", "".join(f"- [ ] Buy {desk.words(3)} 📅 2026-03-{n % 28 + 1:02}\n" for n in range(200 * size)))
    desk.write("Rent.md", "The studio rent is 900 euros a month.\n")
    desk.day(0, [desk.thought(n) for n in range(12)])
    time.sleep(UNSETTLED_SECONDS)
    yield "index", lambda: desk.brain().notes.index()
    yield "search", lambda: desk.brain().notes.search(f"{WORDS[7]} costs")
    yield "health", lambda: desk.brain().garden.health()
    yield "add", lambda: desk.brain().inbox.add(desk.thought(0))
    yield "status", lambda: desk.brain().filing.status()
    yield "process", lambda: desk.brain().filing.process()
    yield "undo", lambda: desk.brain().history.undo()
    yield "ask", lambda: desk.brain().answers.ask("What is the studio rent?")
    yield "chat", lambda: desk.brain().conversation.say("What is due today?")
    yield "verify", lambda: desk.brain().checking.verify("The studio rent is 900 euros a month.")
    yield "tasks", lambda: desk.brain().tasks.list()
    yield "goals", lambda: desk.brain().reports.goals()
    yield "week", lambda: desk.brain().reports.week()
    yield "write-entry", lambda: desk.brain().memory.write_entry("note", "Rent", desk.fact())
    yield "context", lambda: desk.brain().memory.context()
    yield "memory decay --write", lambda: desk.brain().memory.decay(write=True)
    desk.settle()
    yield "repair", lambda: desk.brain().garden.repair()
    yield "maps", lambda: desk.brain().garden.maps()


def backlog(desk: Desk, size: int) -> Steps:
    """200 waiting entries"""
    desk.write("business/crm/acme.md", "# Acme\n\n## History\n")
    for ago in range(10 * size):
        desk.day(ago, [desk.thought(n) for n in range(20)])
    desk.settle()
    yield "process", lambda: desk.brain().filing.process()
    yield "report", lambda: desk.brain().reports.last()
    yield "undo", lambda: desk.brain().history.undo()


def recording(desk: Desk, size: int) -> Steps:
    """one capture of 1,000 sentences"""
    text = " ".join(desk.thought(n // 20) if n % 20 == 0 else desk.fact() for n in range(1000 * size))
    yield "add", lambda: desk.brain().inbox.add(text, type="voice")
    yield "process", lambda: desk.brain().filing.process()
    yield "ask", lambda: desk.brain().answers.ask(f"What does the {WORDS[7]} cost?")


def long_day(desk: Desk, size: int) -> Steps:
    """a daily note of 500 entries, with mixed line ends"""
    desk.day(0, [desk.fact() for _ in range(500 * size)], "\r\n")
    yield "add", lambda: desk.brain().inbox.add(desk.thought(0))
    yield "process", lambda: desk.brain().filing.process()
    desk.brain().inbox.add(desk.thought(1))  # so that undo has to merge
    yield "undo", lambda: desk.brain().history.undo()


def long_note(desk: Desk, size: int) -> Steps:
    """a note of 500 sections"""
    sections = (f"## {desk.words(2)}\n{desk.fact()} [[MEMORY]]\n\n- [ ] {desk.words(3)}\n\n" for _ in range(500 * size))
    desk.write("Book.md", "".join(sections))
    desk.settle()
    yield "process --note", lambda: desk.brain().filing.process(note="Book")
    yield "tasks", lambda: desk.brain().tasks.list()
    yield "ask", lambda: desk.brain().answers.ask(f"What does the {WORDS[7]} cost?")
    yield "move", lambda: desk.brain().garden.move("MEMORY", "Profile", apply=True)


def memory(desk: Desk, size: int) -> Steps:
    """200 memory entries"""
    entries = [{"kind": "note", "title": desk.words(3), "content": desk.fact()} for _ in range(200 * size)]
    yield "import", lambda: desk.brain().memory.import_entries(json.dumps(entries))
    desk.settle()
    yield "export", lambda: desk.brain().memory.export_text()
    yield "memory recall", lambda: desk.brain().memory.recall()


def logs(desk: Desk, size: int) -> Steps:
    """100 chat logs"""
    (folder := desk.folder / "logs").mkdir()
    for n in range(100 * size):
        turns = ({"role": "user", "content": desk.fact(), "timestamp": "2026-03-02T10:00"} for _ in range(20))
        (folder / f"{n}.jsonl").write_text("\n".join(map(json.dumps, turns)))
    yield "dream scan", lambda: desk.brain().dream.scan([folder])
    yield "dream due", lambda: desk.brain().dream.due()


def people(desk: Desk, size: int) -> Steps:
    """200 people, a task for each, and 2,000 calendar events in a year"""
    names = [f"{first} {desk.words(1)}".title() for first in WORDS[: 200 * size]]
    for n, name in enumerate(names):
        days = (f"2026-03-{day:02}" for day in range(1, 6))
        history = "".join(f"- {day}: {desk.fact()} [[{day}#^sb-{n:05}|↗]] ^sb-{n:05}{day[-2:]}\n" for day in days)
        desk.write(f"people/{name}.md", f"---\ntype: person\n---\n# {name}\n\n## History\n{history}")
    tasks = (f"- [ ] Send {name} the {desk.words(2)} 📅 2026-03-{n % 28 + 1:02}\n" for n, name in enumerate(names))
    desk.write("Todo.md", "".join(tasks))
    starts = (NOW.replace(hour=8 + n % 9) + timedelta(days=n % 365 - 182) for n in range(2000 * size))
    events = "".join(
        f"BEGIN:VEVENT\nUID:{n}\nDTSTART:{start:%Y%m%dT%H%M%S}\nDURATION:PT1H\n"
        f"SUMMARY:Meet {names[n % len(names)]}\nEND:VEVENT\n"
        for n, start in enumerate(starts)
    )
    (file := desk.folder / "work.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n")
    desk.environment["BRAIN_CALENDARS"] = str(file)
    news = [f"{name} asked for the {desk.words(2)}." for name in names[:6]]
    desk.day(0, [*news, *(f"Need to call {name} on Friday." for name in names[6:12])])
    desk.settle()
    yield "agenda", lambda: desk.brain().agenda.days("this week")
    yield "brief", lambda: desk.brain().agenda.brief()
    yield "people", lambda: desk.brain().agenda.people()
    yield "people NAME", lambda: desk.brain().agenda.people(names[7])
    yield "process", lambda: desk.brain().filing.process()


def cards(desk: Desk, size: int) -> Steps:
    """100 deals, a card with 300 lines of history, and 50 entries that bring news of them"""
    names = [f"{word.title()} Ltd" for word in WORDS[: 100 * size]]
    for n, name in enumerate(names):
        history = "".join(f"- 2026-03-02: {desk.fact()}\n" for _ in range(3 if n else 300 * size))
        properties = f"type: crm\ndeal_status: {('lead', 'negotiation', 'won')[n % 3]}"
        desk.write(f"business/crm/{name}.md", f"---\n{properties}\n---\n# {name}\n\n## History\n{history}")
    desk.day(0, [f"{names[n % 2 * n]} asked for the {desk.words(3)}." for n in range(50 * size)])
    desk.settle()
    yield "deals", lambda: desk.brain().agenda.deals()
    yield "people NAME", lambda: desk.brain().agenda.people(names[0])
    yield "process", lambda: desk.brain().filing.process()
    yield "people --merge", lambda: desk.brain().agenda.merge(names[0], names[1])


def lists(desk: Desk, size: int) -> Steps:
    """a list of 300 things and 300 that are awaited, with 20 orders at either size"""
    things = [desk.words(2) for _ in range(300 * size)]
    desk.write("lists/shopping.md", "---\nsecondbrain: list\n---\n" + "".join(f"- [ ] {each}\n" for each in things))
    owed = (
        f"- [ ] {desk.words(1).title()}: send the {each} 📅 2026-03-{n % 28 + 1:02}\n" for n, each in enumerate(things)
    )
    desk.write("Waiting.md", "---\nsecondbrain: waiting\n---\n" + "".join(owed))
    orders = ((f"Add {desk.words(2)} to", f"Cross {things[n]} off")[n % 2] for n in range(20))
    desk.day(0, [f"{order} the shopping list" for order in orders])
    desk.settle()
    yield "lists", lambda: desk.brain().agenda.lists("shopping")
    yield "waiting", lambda: desk.brain().agenda.waiting()
    yield "brief", lambda: desk.brain().agenda.brief()
    yield "process", lambda: desk.brain().filing.process()
    yield "chat, clear the list", lambda: desk.brain().conversation.say("Clear the shopping list")


def calendar(desk: Desk, size: int) -> Steps:
    """100 weekly events since 2020, each with an exception"""
    events = "".join(
        f"BEGIN:VEVENT\nUID:{n}\nDTSTART;TZID=Europe/Berlin:202001{6 + n % 5:02}T090000\nDURATION:PT1H\n"
        f"RRULE:FREQ=WEEKLY\nEXDATE;TZID=Europe/Berlin:202001{13 + n % 5}T090000\n"
        f"SUMMARY:{desk.words(2)}\nEND:VEVENT\n"
        for n in range(100 * size)
    )
    (file := desk.folder / "work.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n")
    desk.environment["BRAIN_CALENDARS"] = str(file)
    yield "agenda", lambda: desk.brain().agenda.days("this week").events[0]
    yield "brief", lambda: desk.brain().agenda.brief()


def documents(desk: Desk, size: int) -> Steps:
    """50 text files and a PDF of 30 pages"""
    for n in range(50 * size):
        desk.write(f"papers/{n}.txt", "\n\n".join(desk.fact() for _ in range(20)))
    desk.write("papers/Book.pdf", pdf(*("\n".join(desk.fact() for _ in range(20)) for _ in range(30 * size))))
    yield "index", lambda: desk.brain().notes.index(documents_only=True)
    yield "search", lambda: desk.brain().notes.search("costs euros").hits[0]
    (desk.folder / "vault/papers").rename(desk.folder / "vault/archive")
    yield "index, all moved", lambda: desk.brain().notes.index(documents_only=True)


def links(desk: Desk, size: int) -> Steps:
    """50 captures with a link, 200 saved pages, and 5 new pages to fetch"""
    for n in range(200 * size):
        properties = f"secondbrain: link\ntype: link\nurl: https://bread.example/old/{n}\nsite: bread.example"
        desk.write(f"links/Page {n}.md", f"---\n{properties}\n---\n> {desk.fact()}\n")
    for n in range(50 * size):
        desk.brain().inbox.add(f"See https://bread.example/unread/{n}", NOW - timedelta(days=n % 10))
    desk.settle()
    yield "links", lambda: desk.brain().links.recent()[0]
    desk.environment["BRAIN_FETCH_LINKS"] = "on"
    with (
        Site() as site,
        patch.object(web, "public_addresses", {"bread.example": ["127.0.0.1"]}.__getitem__),  # no name is looked up
        patch.object(Workspace, "in_background", lambda *_: None),
    ):
        for n in range(5):
            page = "".join(f"<p>{desk.fact()}</p>" for _ in range(50 * size))
            site.pages[f"/{n}"] = Reply(f"<title>Rye {n}</title>{page}", headers={"Content-Type": "text/html"})
            desk.brain().inbox.add(f"Read {site.url.replace('127.0.0.1', 'bread.example')}/{n}")
        yield "links --fetch", lambda: [link for link in desk.brain().links.fetch() if link.note][4]


def bullets(desk: Desk, size: int) -> Steps:
    """100 days of 10 time-stamped bullets, and 100 today"""
    for ago in range(100 * size):
        lines = (f"- {n // 60 % 20:02}:{n % 60:02} {desk.thought(n)}\n" for n in range(10 if ago else 100 * size))
        desk.write(f"daily/{NOW - timedelta(days=ago):%Y-%m-%d}.md", "".join(lines))
    desk.environment["BRAIN_ENTRY_FORM"] = "bullets"
    yield "index", lambda: desk.brain().notes.index()
    desk.settle()
    yield "add", lambda: desk.brain().inbox.add(desk.thought(0))
    yield "process", lambda: desk.brain().filing.process().items[0]
    yield "undo", lambda: desk.brain().history.undo()


def queue(desk: Desk, size: int) -> Steps:
    """15 messages that have waited for the bot"""
    messages = [Message(f"{OWNER}:{n}", OWNER, n, NOW, text=desk.fact()) for n in range(1, 15 * size + 1)]
    with Telegram() as service:
        desk.environment |= service.env
        workspace = desk.brain().workspace
        lanes = Lanes(workspace, store := Store(workspace), telegram.Telegram(workspace.settings))

        def work_off() -> None:
            lanes.start()
            until(lambda: len(service.reactions) == len(messages) and not store.jobs(), 600)
            lanes.close(5)

        yield "bot, receiving", lambda: lanes.receive(messages)
        yield "bot, keeping", work_off


CASES = {
    case.__name__: case
    for case in (
        *(vault, backlog, recording, long_day, long_note, memory, logs, people),
        *(cards, lists, calendar, documents, links, bullets, queue),
    )
}


def cpu_so_far() -> float:
    """With the processes that have ended, such as those that read notes and documents."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cpu_seconds(case: Callable[[Desk, int], Steps], size: int) -> dict[str, float]:
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for command, step in case(Desk(Path(folder)), size):
            gc.collect()
            started = cpu_so_far()
            step()
            seconds[command] = cpu_so_far() - started
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    rows, worst = [], 0.0
    for name in parser.parse_args().cases or CASES:
        case = CASES[name]
        cpu_seconds(case, 1)  # it pays for the imports
        rounds = [cpu_seconds(case, size) for size in (1, 10) * ROUNDS]
        usual, large = ({name: min(times[name] for times in rounds[n::2]) for name in rounds[0]} for n in (0, 1))
        print(f"Measured {name}.", file=sys.stderr)
        for number, command in enumerate(usual):
            ratio = large[command] / usual[command]
            size = "" if number else case.__doc__
            rows.append([size, f"`{command}`", f"{usual[command]:.2f}", f"{large[command]:.2f}", f"{ratio:.1f}"])
            worst = max(worst, ratio)
    table(["Usual size", "Command", "CPU seconds", "At ten times", "Ratio"], rows)
    sys.exit(worst > WORST)


if __name__ == "__main__":
    main()
