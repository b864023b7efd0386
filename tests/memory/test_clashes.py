import json

import pytest

from secondbrain.frontends.agents.session import Session

MYSQL = ("Database", "We use MySQL 8 for orders.")
POSTGRES = ("Database", "We moved orders to Postgres 16.")


def write(home, entry, **options):
    return home.brain().memory.write_entry("decision", *entry, **options)


@pytest.mark.parametrize(
    ("old", "new", "clashes"),
    [
        (MYSQL, POSTGRES, True),
        (MYSQL, ("The databases", "Postgres."), True),
        (MYSQL, ("Databse", "Postgres."), True),
        (MYSQL, ("Orders database", "It is Postgres now."), True),
        (("Deploy day", "We deploy the shop on Tuesdays."), ("Releases", "We deploy the shop on Thursdays."), True),
        (("Tests", "Run tests with `pnpm vitest run`."), ("Running the test suite", "Use `pytest -q`."), True),
        (("База данных", "Заказы лежат в MySQL."), ("Базы данных", "Переехали на Postgres."), True),
        (MYSQL, ("Database backups", "A dump is made each night."), False),
        (MYSQL, ("Refunds", "Orders can be refunded for 30 days."), False),
        (("Sprint 12 retro", "Reviews were slow."), ("Sprint 13 retro", "Builds were flaky."), False),
        (("Staging port", "The staging server uses port 81."), ("Demo port", "The demo server uses port 82."), False),
        (("Birthday present for Ann", "Ann wants a kite."), ("Birthday present for Dan", "Dan likes tea."), False),
        (MYSQL, ('"?" -x [a:b]', "…"), False),
    ],
)
def test_what_clashes(home, old, new, clashes):
    first, second = write(home, old), write(home, new)
    assert second.new and [clash.path for clash in second.clashes] == [first.path] * clashes


def test_only_current_entries_of_the_same_project_or_of_none_count(home):
    write(home, MYSQL, project="blog")
    general = write(home, ("Database", "SQLite, unless a project says otherwise."))
    old = write(home, MYSQL, project="shop")
    assert general.clashes == [] and [clash.path for clash in old.clashes] == [general.path]
    new = write(home, POSTGRES, project="shop", supersedes=old.path)
    assert [clash.path for clash in new.clashes] == [general.path]
    last = write(home, ("Database", "Redis."), project="shop")
    assert {clash.path for clash in last.clashes} == {general.path, new.path}


def test_an_agent_can_follow_the_warning_and_is_not_told_of_a_private_entry(home):
    home.write("private/db.md", "---\nsecondbrain: entry\n---\n# Database\n\nOracle, in secret.\n")
    session, old = Session(home.settings(), "mcp"), write(home, MYSQL)
    arguments = {"kind": "decision", "title": POSTGRES[0], "content": POSTGRES[1]}
    written = json.loads(session.call("write_entry", arguments).json)
    [clash] = written["clashes"]
    assert old.path in clash["warning"] and "supersedes" in clash["warning"]
    again = json.loads(session.call("write_entry", arguments | {"supersedes": clash["path"]}).json)
    assert again["path"] == written["path"] and again["clashes"] == []
    assert home.brain().memory.show(old.path).superseded_by


def test_the_command_warns_and_saves(home):
    old = write(home, MYSQL)
    result = home.run("write-entry", "--title", POSTGRES[0], "--content", POSTGRES[1])
    assert result.stdout.startswith("Saved") and old.path in result.stderr
