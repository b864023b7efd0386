from datetime import datetime

from tests.desk import MONTH, WEEK, YEAR


def test_only_the_users_own_deeds_are_progress(desk):
    deeds = ["Finished a chapter of the book proposal", "Ran 8 km this morning"]
    others = ["Didn't touch the book proposal", "Sam finished a half marathon", "Ran 3 errands"]
    assert [(item.kind, item.goal) for item in desk.with_goals().file(*deeds, *others).items] == [
        ("goal_progress", MONTH),
        ("goal_progress", YEAR),
    ]
    assert f"## {YEAR}\n\n- 2026-03-11: Ran 8 km this morning" in desk.home.read("goals/progress.md")


def test_goals_show_evidence_and_go_idle_after_seven_days(desk):
    desk.with_goals().file("Write copy for the landing page", "Test the landing page", "Ran 8 km")
    desk.home.now = datetime(2026, 3, 12, 9)
    desk.brain.tasks.complete("copy")
    desk.home.now = datetime(2026, 3, 18, 9)
    goals = desk.brain.reports.goals()
    assert [(goal.title, goal.idle_days, goal.idle, [each.text for each in goal.evidence]) for goal in goals] == [
        (WEEK, 6, False, ["Write copy for the landing page"]),
        (MONTH, 9, True, []),
        (YEAR, 7, True, ["Ran 8 km"]),
    ]
    assert [task.title for task in goals[0].open_tasks] == ["Test the landing page"]


def test_a_line_that_the_user_types_is_evidence_too(desk):
    desk.with_goals().file("Ran 8 km")
    desk.home.write("goals/progress.md", desk.home.read("goals/progress.md") + "- 2026-03-20: hills\n")
    desk.home.now = datetime(2026, 3, 21)
    assert desk.brain.reports.goals()[2].idle_days == 1


def test_a_chance_word_ties_no_task_to_a_goal(desk):
    goals = "1. Close the Globex deal\n2. Run three times a week\n3. Read 20 books\n"
    desk.home.write("goals/2-monthly.md", f"## Top 3 Priorities\n{goals}")
    desk.home.write("old.md", "- [ ] Need to book travel\n- [ ] Read two books on clay\n")
    desk.file("Need to deal with the bank", "Buy three lemons", "Call Globex")
    found = [[task.title for task in goal.open_tasks] for goal in desk.brain.reports.goals()]
    assert found == [["Call Globex"], [], ["Read two books on clay"]]
