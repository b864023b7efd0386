"""Notes in the forms that Obsidian's Importer writes."""

from datetime import date

import pytest

NOTES = {
    "Google Keep/Camping.md": "---\naliases:\n  - Camping / Lakes\n"
    "tags:\n  - Keep/Color/Teal\n  - Keep/Label/Trips\n---\n"
    "\n\n- [ ] Gas canister\n- [X] Tent pegs\n\n![[1a2b.3c4d.jpg]]![[5e6f.png]]",
    "Google Keep/Old list.md": "---\ntags:\n  - Keep/Archived\n---\n\n\n- [ ] Nappies",
    "Google Keep/2021-06-05T18_02_11.412+02_00.md": "\nThe locker by the sauna sticks.",
    "Google Keep/Assets/1a2b.3c4d.jpg": "",
    "Google Keep/Assets/5e6f.png": "",
    "Evernote/Home/Boiler.md": "---\n\ntags: \n  - house\n\nsource: https://example.org/boiler\n---\n"
    "- [ ] Book the service 📅 2026-04-02 ⏳ 2026-03-30 🔽\n"
    "- [ ] Bleed the radiators 🔼\n\n![[Home/attachments/plate.png]]\n",
    "Evernote/Home/attachments/plate.png": "",
    "Notion/Reading/Middlemarch.md": "---\nDate: 2025-02-03 - 2025-03-01\nStatus: Reading\n"
    'Author:\n  - "[[George Eliot]]"\n'
    "tags:\n  - novel\nnotion-id: 1f0c2b7e9d3a4c58b6e1a2d3c4f5e6a7\n---\nChapter \\#12 drags.\n",
    "Notion/George Eliot.md": "---\nCreated: 2024-11-30T08:15\n---\nPen name.\n",
    "Notion/Romola.md": "---\nCreated time: 2024-12-01T19:40\nLast edited time: 2025-06-02T07:00\n---\nNext.\n",
}


@pytest.fixture
def brain(home):
    for path, text in NOTES.items():
        home.write(path, text)
    return home.brain()


def test_checklists_are_tasks_unless_their_note_was_put_away(brain):
    assert [(task.title, task.due, task.priority) for task in brain.tasks.list()] == [
        ("Book the service", date(2026, 4, 2), 4),
        ("Bleed the radiators", None, 3),
        ("Gas canister", None, 4),
    ]


def test_dates_and_tags_are_read(home, brain):
    notes = [home.workspace().note(path) for path in NOTES if path.endswith(".md")]
    assert [(str(note.date), note.tags) for note in notes] == [
        ("None", ["keep/color/teal", "keep/label/trips"]),
        ("None", ["keep/archived"]),
        ("2021-06-05", []),
        ("None", ["house"]),
        ("2025-02-03", ["novel"]),
        ("2024-11-30", []),
        ("2024-12-01", []),
    ]


def test_every_link_and_attachment_is_found(home, brain):
    workspace = home.workspace()
    links = [(link.target, path) for path in NOTES if path.endswith(".md") for link in workspace.note(path).links]
    assert [workspace.index.resolver().resolve(*link) for link in links] == [
        "Google Keep/Assets/1a2b.3c4d.jpg",
        "Google Keep/Assets/5e6f.png",
        "Evernote/Home/attachments/plate.png",
        "Notion/George Eliot.md",
    ]
