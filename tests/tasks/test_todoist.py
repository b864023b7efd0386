"""The user's side of Todoist is played by the official client, so it vouches for the stand-in too."""

from datetime import UTC, date, datetime, timedelta

import pytest
from todoist_api_python._core import endpoints
from todoist_api_python.api import TodoistAPI

from secondbrain.errors import UsageError
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.todoist.wire import repeat_words
from tests.standins.server import Reply
from tests.standins.todoist import TOKEN, Todoist
from tests.support import THOUGHT

LIST = "secondbrain/Tasks.md"


@pytest.fixture
def todoist(home):
    home.write("mine.md", "- [ ] My own checkbox\n")
    with Todoist(page=2) as server:
        home.env |= server.env
        yield server


@pytest.fixture
def app(todoist, monkeypatch):
    monkeypatch.setattr(endpoints, "API_URL", f"{todoist.url}/api/v1")
    with TodoistAPI(TOKEN) as client:
        yield client


@pytest.fixture
def brain(home, todoist):
    return home.brain()


def ours(brain):
    return [(task.title, task.status, str(task.due)) for task in brain.tasks.list(closed_too=True) if task.path == LIST]


def edit(home, old, new):
    assert old in home.read(LIST)
    home.write(LIST, home.read(LIST).replace(old, new))


def test_tasks_arrive_as_the_official_client_reads_them(brain, app):
    brain.tasks.add("Send the deck", "friday at 3pm", priority=1, labels=["client:acme"], project="big launch")
    brain.tasks.add("Check figures", parent="deck")
    brain.tasks.add("Plan", repeat="every week on Monday")
    pages = list(app.get_tasks())
    deck, figures, plan = (task for page in pages for task in page)
    assert len(pages) == 2
    assert (deck.content, deck.priority, deck.labels) == ("Send the deck", 4, ["client:acme"])
    assert deck.due.date == datetime(2026, 3, 13, 15)
    assert deck.project_id == {project.name: project.id for project in next(app.get_projects())}["Big Launch"]
    assert figures.parent_id == deck.id
    assert (plan.due.string, plan.due.is_recurring, plan.due.date) == ("every monday", True, date(2026, 3, 16))
    brain.tasks.complete("deck")
    span = {"since": datetime.now(UTC) - timedelta(days=1), "until": datetime.now(UTC) + timedelta(days=1)}
    assert [task.id for task in next(app.get_completed_tasks_by_completion_date(**span))] == [deck.id, figures.id]


def test_changes_in_the_vault_go_out_and_keep_what_was_added_there(home, brain, todoist, app):
    brain.tasks.add("Call Sam", "friday", labels=["a"])
    app.update_task(todoist.named("Call Sam")["id"], labels=["a", "theirs"])
    brain.tasks.change("Sam", title="Call Samantha", day="none", priority=2)
    edit(home, "#a", "#b #project/Big-Launch")
    brain.backup.sync()
    item = todoist.named("Call Samantha")
    assert (item["due"], item["priority"], item["labels"], item["project_id"]) == (None, 3, ["theirs", "b"], "launch1")


def test_changes_in_todoist_come_into_the_vault_and_are_not_sent_back(home, todoist, app):
    brain = home.brain(timezone="Europe/Berlin")
    for title in ("Done", "Gone", "Moved"):
        brain.tasks.add(title)
    app.complete_task(todoist.named("Done")["id"])
    app.delete_task(todoist.named("Gone")["id"])
    at = datetime(2026, 3, 20, 23, 30, tzinfo=UTC)
    app.update_task(todoist.named("Moved")["id"], content="**Moved** 📅 %% on", due_datetime=at)
    assert len(brain.backup.sync().lines) == 3
    assert [task[1:] for task in ours(brain)] == [("open", "2026-03-21"), ("done", "None"), ("cancelled", "None")]
    assert (brain.backup.sync().lines, todoist.applied) == ([], ["item_add"] * 3)
    assert brain.history.undo().undid.summary == "Added “Moved”"


def test_where_both_sides_changed_a_value_todoist_stands(home, brain, todoist, app):
    brain.tasks.add("Call Sam", "friday")
    app.update_task(todoist.named("Call Sam")["id"], due_date=date(2026, 4, 1))
    brain.tasks.change("Sam", day="tomorrow", priority=1)
    assert (ours(brain), todoist.named("Call Sam")["priority"]) == ([("Call Sam", "open", "2026-04-01")], 4)
    assert home.notices == ["“Call Sam” keeps the date that you gave it in Todoist."]


def test_a_repeating_task_moves_on_once_wherever_it_is_ticked(home, brain, todoist, app):
    brain.tasks.add("Water plants", "friday", repeat="every week")
    item = todoist.named("Water plants")
    brain.tasks.complete("plants")
    app.complete_task(item["id"])
    brain.backup.sync()
    # As the Tasks plugin ticks it: the id stays on the finished line.
    edit(home, "- [ ] Water plants 🔁 every week 📅 2026-03-27", "- [x] Water plants 🔁 every week 📅 2026-03-27")
    edit(home, "# Tasks\n\n", "# Tasks\n\n- [ ] Water plants 🔁 every week 📅 2026-04-03\n")
    brain.backup.sync()
    edit(home, "- [ ]", "- [x]")  # as a plain editor does
    app.complete_task(item["id"])
    brain.backup.sync()
    brain.tasks.reschedule("plants", "2026-04-12")
    assert [task[1:] for task in ours(brain)] == [
        *(("done", day) for day in ("2026-03-13", "2026-03-20", "2026-03-27", "2026-04-03")),
        ("open", "2026-04-12"),
    ]
    assert (item["due"]["date"], item["due"]["is_recurring"]) == ("2026-04-12", True)
    assert todoist.applied == ["item_add", "item_close", "item_close", "item_update"]


@pytest.mark.parametrize("repeat", [None, "every week on Monday"])
def test_a_cancelled_task_leaves_todoists_list_and_comes_back_when_reopened(brain, app, repeat):
    def there():
        return sorted(task.content for page in app.get_tasks() for task in page)

    brain.tasks.add("Plan the trip", repeat=repeat)
    brain.tasks.add("Book the train", parent="trip")
    brain.tasks.cancel("trip")
    assert there() == [] and [status for _, status, _ in ours(brain)] == ["cancelled"] * 2
    brain.tasks.reopen("trip")
    assert there() == ["Book the train", "Plan the trip"] and [status for _, status, _ in ours(brain)] == ["open"] * 2
    brain.conversation.say("cancel the trip task")
    assert there() == []


def test_undo_covers_todoist_and_can_itself_be_undone(brain, todoist):
    brain.inbox.add(THOUGHT)
    brain.filing.process()
    brain.backup.sync()
    [title] = todoist.titles()
    undone = brain.history.undo()
    assert (todoist.items, undone.outside) == ({}, [f"Removed “{title}” from Todoist."])
    brain.history.undo(undone.run)
    brain.tasks.complete(title)
    assert todoist.titles(checked=True) == [title]
    brain.history.undo()
    assert todoist.titles() == [title]


@pytest.mark.parametrize(
    "change",
    [
        lambda app, key: app.update_task(key, content="Call Samantha"),
        lambda app, key: app.update_task(key, description="Ask about the invoice"),
        lambda app, key: app.update_task(key, labels=["phone"]),
        lambda app, key: app.move_task(key, project_id="launch1"),
        lambda app, key: app.add_task("Find the number", parent_id=key),
        lambda app, key: app.complete_task(key),
        lambda app, key: app.add_comment("The number is in the lease", task_id=key),
    ],
)
def test_undo_leaves_alone_a_task_that_the_user_has_changed(brain, todoist, app, change):
    brain.tasks.add("Call Sam")
    key = todoist.named("Call Sam")["id"]
    change(app, key)
    [kept] = brain.history.undo().kept
    brain.backup.sync()
    assert (kept.path, key in todoist.items, ours(brain)) == ("Todoist", True, [])


@pytest.mark.parametrize("is_done", [False, True])
def test_a_comment_on_a_subtask_keeps_it_and_its_parent_but_no_other(home, brain, todoist, app, is_done):
    parent, other = brain.tasks.add("Plan the trip").task, brain.tasks.add("Buy milk").task
    brain.tasks.add("Book the train", parent=parent.id)
    app.add_comment("Seat 41", task_id=todoist.named("Book the train")["id"])
    if is_done:
        brain.tasks.complete("train")
    workspace = home.workspace()
    with workspace.writer.run("correct") as changes:
        for task in (other, parent):
            task_list(workspace).remove(changes, task)
    brain.backup.sync()
    assert sorted(item["content"] for item in todoist.items.values()) == ["Book the train", "Plan the trip"]


def test_cancelling_does_not_delete_a_repeating_task_with_a_comment(brain, todoist, app):
    brain.tasks.add("Water plants", "friday", repeat="every week")
    app.add_comment("Not the cactus", task_id=todoist.named("Water plants")["id"])
    brain.tasks.cancel("plants")
    brain.backup.sync()
    assert todoist.applied == ["item_add", "item_close"]


@pytest.mark.parametrize(
    ("due", "moved"),
    [
        ({"string": "jeden Montag um 9", "lang": "de", "date": "2026-03-16T09:00:00"}, "2026-04-07T09:00:00"),
        ({"string": "каждый день", "lang": "ru", "date": "2026-03-16"}, "2026-04-07"),
        ({"string": "every monday 9am", "lang": "en", "date": "2026-03-16T09:00:00"}, "2026-04-07T09:00:00"),
        (
            {"string": "every day noon", "timezone": "Europe/London", "date": "2026-03-16T12:00:00Z"},
            "2026-04-07T11:00:00Z",
        ),
    ],
)
def test_rescheduling_changes_only_the_date_of_a_repeat_made_in_todoist(home, todoist, due, moved):
    brain = home.brain(timezone="Europe/Berlin")
    item = todoist.items[todoist.item_add({"content": "Bins", "due": due})]
    before = item["due"]
    brain.backup.sync()
    brain.tasks.change("Bins", day="2026-04-07")
    assert item["due"] == before | {"date": moved}
    assert brain.backup.sync().lines == []


def test_a_repeat_of_the_vaults_follows_its_time_until_it_is_reworded_in_todoist(brain, todoist):
    brain.tasks.add("Plan", "monday at 9am", repeat="every week on Monday")
    item = todoist.named("Plan")
    brain.tasks.change("Plan", time="10:30")
    assert item["due"]["string"] == "every monday at 10:30"
    item["due"] |= {"string": "jeden Montag um 10:30", "lang": "de"}
    brain.tasks.change("Plan", day="2026-03-17")
    assert (item["due"]["string"], item["due"]["date"]) == ("jeden Montag um 10:30", "2026-03-17T10:30:00")


def test_a_line_that_the_user_deletes_stays_in_todoist_but_one_that_we_remove_goes(home, brain, todoist):
    mistake = brain.tasks.add("Not a task").task
    brain.tasks.add("Its part", parent=mistake.id)
    kept = brain.tasks.add("Tidied away").task
    edit(home, f"- [ ] Tidied away ^{kept.block}\n", "")
    workspace = home.workspace()
    with workspace.writer.run("correct") as changes:
        task_list(workspace).remove(changes, mistake)
    assert todoist.titles() == ["Tidied away"]


def test_tasks_made_in_todoist_are_listed_and_not_filed_a_second_time(home, brain, todoist, app):
    todoist.shared = {"launch1"}
    app.add_task("A colleague's", project_id="launch1")
    dentist = app.add_task("Call the dentist", due_date=date(2026, 3, 10), priority=4)
    app.add_task("Log in 📅 with password: hunter22x", parent_id=dentist.id)
    assert home.brain(task_import=False).backup.sync().lines == []
    brain.inbox.add("Need to call the dentist")
    report = brain.filing.process()
    assert ([item.new for item in report.items], [task.title for task in report.overdue]) == (
        [False],
        [dentist.content],
    )
    parent, child = (task for task in brain.tasks.list() if task.path == "secondbrain/Todoist.md")
    assert (parent.priority, child.parent) == (1, parent.id)
    assert child.title.startswith("Log in with password: [redacted password ")
    assert (brain.backup.sync().lines, todoist.applied) == ([], [])
    brain.tasks.complete("dentist")
    assert todoist.titles() == ["A colleague's"]


def test_a_task_that_repeats_in_todoist_alone_comes_round_again_in_the_vault(brain, todoist):
    todoist.item_add({"content": "Bins", "due": {"string": "every friday", "date": "2026-03-13"}})
    brain.backup.sync()
    brain.tasks.complete("Bins")
    brain.backup.sync()
    assert (brain.tasks.list()[0].due, todoist.applied) == (date(2026, 3, 20), ["item_close"])


def test_a_copied_task_is_never_deleted_there_sent_back_or_copied_twice(home, brain, todoist, app):
    app.add_task("Stays")
    gone = app.add_task("Goes")
    brain.backup.sync()
    assert len(brain.history.undo(brain.history.log()[0].id).kept) == 2
    for _ in range(2):
        home.brain(exclude="secondbrain/Todoist.md").backup.sync()
    app.delete_task(gone.id)
    home.workspace().state.path.unlink()
    brain.backup.sync()
    copies = [(task.title, task.status) for task in brain.tasks.list(closed_too=True) if task.block]
    assert (copies, todoist.titles()) == ([("Stays", "open"), ("Goes", "cancelled")], ["Stays"])


def test_a_bad_token_is_one_message_and_the_task_waits_in_the_vault(home, brain, todoist):
    brain.inbox.add("Need to call Sam")
    report = home.brain(todoist_token="wrong").filing.process()
    [message] = report.problems
    assert "Todoist refused the token" in message and (len(report.items), home.notices) == (1, [])
    brain.backup.sync()
    assert todoist.titles() == ["Call Sam"]


@pytest.mark.parametrize(
    "reply", [Reply("<html>", 200), Reply({"results": [{}]}), Reply({"error_extra": {"retry_after": 900}}, 429)]
)
def test_a_strange_reply_changes_nothing_in_the_vault(home, brain, todoist, reply):
    brain.tasks.add("Call Sam")
    before, todoist.fault = home.snapshot(), lambda _: reply
    assert len(brain.backup.sync().problems) == 1
    assert home.snapshot() == before


def test_a_refused_task_is_named_holds_up_no_other_and_is_tried_the_next_day(home, brain, todoist):
    todoist.refuse = lambda args: args["content"] == "Bad"
    brain.tasks.add("Bad")
    brain.tasks.add("Good " * 200, project="Nowhere")
    todoist.refuse = lambda args: False
    assert brain.backup.sync().problems == ["Todoist would not add “Bad”: Invalid command."]
    assert any("no project “Nowhere”" in notice for notice in home.notices)
    home.now += timedelta(days=1)
    assert (brain.backup.sync().problems, len(todoist.items)) == ([], 2)


def test_another_account_gets_the_open_tasks_and_cancels_none(brain, todoist):
    brain.tasks.add("Call Sam")
    todoist.items, todoist.projects, todoist.inbox = {}, {"other": "Inbox"}, "other"
    brain.backup.sync()
    assert (ours(brain), todoist.titles()) == ([("Call Sam", "open", "None")], ["Call Sam"])


def test_more_tasks_than_one_request_holds(home):
    home.write("list.md", "".join(f"- [ ] Task {number} ^sb-{number}\n" for number in range(230)))
    with Todoist() as server:
        home.env |= server.env
        assert len(home.brain().backup.sync().lines) == len(server.items) == 230


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("every week on Monday and Thursday", "every monday, thursday"),
        ("every 2 weeks on Friday", "every other friday"),
        ("every month on the last", "every last day"),
        ("every 3 days when done", "every! 3 days"),
    ],
)
def test_repeat_rules_in_todoists_words(rule, words):
    assert repeat_words(rule) == words


def there(app):
    return [task for page in app.get_tasks() for task in page]


def test_a_typed_checkbox_is_sent_by_command_and_kept_in_step(home, brain, app):
    sent = brain.tasks.send("my own checkbox")
    [task] = there(app)
    assert task.content == "My own checkbox"
    assert brain.tasks.send("my own checkbox").run is None
    app.complete_task(task.id)
    task_list(home.workspace()).sync()
    assert home.read("mine.md").startswith("- [x] My own checkbox ✅ ")
    assert home.read("mine.md").endswith(f" ^{sent.task.block}\n")


def test_undoing_the_sending_takes_it_out_of_todoist(home, brain, app):
    brain.history.undo(brain.tasks.send("my own checkbox").run)
    assert (there(app), home.read("mine.md")) == ([], "- [ ] My own checkbox\n")


def test_typed_checkboxes_are_sent_by_their_tag_once(home, todoist, app):
    lines = ["Oil the #Todoist chain #bike 📅 2026-03-14", "Twin #todoist", "Twin #todoist", "Mine #todoist ^own"]
    home.write("jobs.md", "".join(f"- [ ] {line}\n" for line in [*lines, "Theirs #todoist %%[todoist_id:: 7]%%"]))
    home.write("private/jobs.md", "- [ ] Secret #todoist\n- [x] Old #todoist\n")
    for _ in range(2):
        synced = task_list(home.workspace()).sync()
    found = sorted((task.content, task.labels) for task in there(app))
    assert found == [("Oil the chain", ["bike"]), ("Twin", []), ("Twin", [])]
    assert "^own" in synced.refused[0]
    assert "^sb-" not in home.read("private/jobs.md") + home.read("mine.md")


def test_a_tagged_repeat_that_is_ticked_in_obsidian_stays_one_task(home, todoist, app):
    home.write("jobs.md", "- [ ] Bins #todoist 🔁 every week 📅 2026-03-12\n")
    task_list(home.workspace()).sync()
    ticked = home.read("jobs.md").replace("[ ]", "[x]")
    home.write("jobs.md", f"- [ ] Bins #todoist 🔁 every week 📅 2026-03-19\n{ticked}")
    task_list(home.workspace()).sync()
    assert [(task.content, task.due.date) for task in there(app)] == [("Bins", date(2026, 3, 19))]


def test_sending_needs_a_service_and_a_note_that_is_not_private(home, todoist):
    with pytest.raises(UsageError, match="private"):
        home.brain(private_folders="mine.md").tasks.send("my own checkbox")
    with pytest.raises(UsageError, match="no task service"):
        home.brain(task_list="markdown").tasks.send("my own checkbox")


def test_a_yearly_repeat_is_worded_as_dates():
    assert repeat_words("every April and October on the 1st when done") == "every! 1 apr, 1 oct"
