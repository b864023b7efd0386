from tests.vault.test_daily_notes import configure


def test_init_says_what_it_will_follow_and_changes_nothing(home):
    day = {"enabled": True, "folder": "Tage", "format": "YYYY-MM-DD dddd", "template": "Forms/Tag"}
    statuses = {"customStatuses": [{"symbol": "i", "type": "NON_TASK"}]}
    settings = {
        "community-plugins": ["periodic-notes", "obsidian-tasks-plugin", "obsidian-kanban"],
        "plugins/periodic-notes/data": {"daily": day},
        "plugins/obsidian-tasks-plugin/data": {"globalFilter": "#task", "statusSettings": statuses},
        "plugins/obsidian-reminder-plugin/data": {"settings": {}},
        "app": {"attachmentFolderPath": "Anhang", "userIgnoreFilters": ["Keller/", "Tage/"]},
    }
    configure(home, settings)
    home.write("Forms/Tag.md", "<% tp.file.title %> <% tp.user.wetter() %>")
    for path in ("Tage/2026-03-09 Montag.md", "Keller/alt.md", "Rezepte.enex"):
        home.write(path, "Text")
    before = home.snapshot()
    setup = home.brain().inbox.init()
    assert (setup.daily_note, setup.attachments_folder, setup.notes) == ("Tage/2026-03-11 Mittwoch.md", "Anhang", 1)
    assert setup.found == [
        "Periodic Notes: 1 note in Tage/, named YYYY-MM-DD dddd.",
        "Days are named in the language “de”. daily_language changes that.",
        "A new day's note is made from Forms/Tag.md, without the 1 command that only Obsidian can run.",
        "Obsidian's excluded files are left unread: Keller/, Tage/",
        "Excluded in Obsidian, but read because we write there: Tage/",
        "Tasks: statuses and repeat rules are followed; only checkboxes with #task count; no task is marked [i].",
        "Kanban: cards are tasks, with their dates and columns.",
        "Rezepte.enex looks like an export from Evernote. Obsidian's Importer turns that into proper notes.",
    ]
    printed = home.run("init").stdout
    assert setup.found[0] in printed and "help.obsidian.md/import" in printed
    assert home.snapshot() == before


def test_a_plain_folder_has_nothing_to_follow(home):
    home.write("a.md", "Text")
    assert home.brain().inbox.init().found == []


def test_documents_are_counted(home):
    for path in ("a.md", "letter.txt", "Plan.canvas", "logo.png"):
        home.write(path, "{}")
    assert home.brain().inbox.init().found == [
        "Documents and canvases are searched too: 2. `brain index` reads them now."
    ]
