"""A vault in use, every screen of the page, and the browsers that look at them. All names are made up."""

import shutil
from contextlib import contextmanager
from datetime import timedelta

from playwright.sync_api import expect, sync_playwright

from tests.standins.ollama import Ollama

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]
SCREENS = {
    "today": "/",
    "yesterday": "/?day=2026-03-10",
    "tasks": "/app/tasks",
    "projects": "/app/tasks?view=projects",
    "lists": "/app/tasks?view=lists",
    "done": "/app/tasks?view=done",
    "chat": "/app/chat",
    "people": "/app/people",
    "deals": "/app/deals",
    "person": "/app/people/people/Tobias Renner.md",
    "recent": "/app/browse",
    "folders": "/app/browse?folder=Projects",
    "tags": "/app/browse?view=tags",
    "search": "/app/search?q=paper",
    "note": "/app/notes/Projects/Letterpress studio.md?line=12",
    "edit": "/app/edit/Projects/Letterpress studio.md",
    "history": "/app/history",
    "health": "/app/health",
    "connections": "/app/connections",
    "offline": "/app/offline",
    "sign-in": "/app/sign-in",
}
_NOTES = {
    "Projects/Letterpress studio.md": """---
tags: [printing, studio]
description: The garage, as a **studio** for small runs.
opened: 2026-02-01
---
# Letterpress studio

## Equipment
The press is a Vandercook, bought second-hand for 4,200 euros. Its rollers were recast in February.

## Paper
We chose 300 gsm cotton paper because it takes a deep impression. It comes from [[Riverside Mill]].

## Still to do
- [ ] Insure the press ⏫ 📅 2026-03-09
- [ ] Fit a second drying rack
- [x] Paint the floor ✅ 2026-03-10
""",
    "Projects/Spring workshop.md": "#printing\n\nIn the [[Letterpress studio]]. Ask [[Marta Olsn]] to help.\n",
    "Reading/Setting type by hand.md": "#reading\n\nThin spaces matter more than the paper. See [[Kerning]].\n",
    "Waiting.md": "---\nsecondbrain: waiting\n---\n- [ ] Tobias: send the logo files 📅 2026-03-13\n",
    "lists/shopping.md": "---\nsecondbrain: list\n---\n# Shopping\n- [ ] Oat milk\n- [ ] Linen rags\n- [ ] Coffee\n",
    "Calendar.md": "- [ ] Proofs with Tobias Renner #event ⏰ 11:00 📅 2026-03-11\n"
    "- [ ] Dentist #event ⏰ 16:30 📅 2026-03-11\n",
}
_CARDS = [
    ("people/Tobias Renner", "role: Buyer\nfirm: Kestrel Books\nemail: tobias@example.com", "Wants a warmer red."),
    ("people/Marta Olsen", "role: Bookbinder", "Back from Lisbon, and free on Saturdays."),
    ("business/crm/Kestrel Books", "deal_status: negotiation\nprice: 2,400 euros", "Asked for ten percent off."),
    ("business/crm/Oakfield Bakery", "deal_status: lead", "They want menus for the summer."),
    ("business/crm/Harbour Hotel", "deal_status: proposal\nprice: 1,150 euros", "Sent the quote for room cards."),
    ("business/crm/Fern Florists", "deal_status: won\nprice: 680 euros", "Said yes to the gift tags."),
    ("business/network/Riverside Mill", "contact: Ines", "Orders take three weeks to arrive."),
]
_ANSWER = (
    "We chose 300 gsm cotton paper because it takes a deep impression.\nOrders take three weeks to arrive.\n"
    "Delivery is free above 200 euros."
)


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "Run .ci/install/chromium.sh first."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


def visit(page, address):
    page.goto(address)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def live_in(home):
    """The captures are filed by the rules. The model's one answer is scripted, and its checking is real."""
    brain, now = home.brain(), home.now
    brain.inbox.init()
    for path, text in _NOTES.items():
        home.write(path, text)
    for day, (path, properties, news) in enumerate(_CARDS, 3):
        kind, name = "person" if path.startswith("people") else "company", path.rpartition("/")[2]
        history = f"## History\n- 2026-03-{day:02}: {news}\n"
        home.write(f"{path}.md", f"---\ntype: {kind}\n{properties}\n---\n# {name}\n\n{history}")
    home.now = now - timedelta(hours=15)
    brain.tasks.add("Send Tobias the new proofs", "2026-03-11", "10:00", 2, project="Kestrel")
    brain.tasks.add("Order two kilos of warm red", "2026-03-11", project="Kestrel")
    brain.tasks.add("Water the fig tree", "2026-03-11", repeat="every week")
    brain.tasks.add("Post the invoice to Fern Florists", "2026-03-12")
    brain.tasks.add("Book the hall", "2026-03-16", priority=3, project="Workshop")
    brain.tasks.add("Renew the domain")
    brain.inbox.add("Learned that damp paper takes ink far better.")
    for minutes, words in [
        (110, "Idea: a Saturday workshop for beginners."),
        (75, "Paid for the domain."),
        (40, "Need to call the framer on Friday at 3pm."),
    ]:
        home.now = now - timedelta(minutes=minutes)
        brain.inbox.add(words)
    brain.filing.process()
    home.now = now
    brain.inbox.add("The light in the studio is best before nine.")
    brain.conversation.say("What did the drying rack cost?", "web")
    with Ollama(_ANSWER) as model:
        asking = home.brain(model="ollama:tiny", ollama_url=model.url)
        question = "Which paper did we choose, and how long do orders take?"
        asking.conversation.asked(question, asking.answers.ask(question), "web", "paper", [])
    return home
