from datetime import date

import pytest

from secondbrain.answers.agenda import agenda_answer
from secondbrain.answers.question import Question

TASKS = """\
- [ ] Renew the passport 📅 2026-03-01
- [ ] Call the plumber 📅 2026-03-12
- [ ] Send the invoice 📅 2026-03-17
- [x] Pay the rent ✅ 2026-03-03
- [x] Sign the contract ✅ 2026-03-11
- [-] Yoga class ❌ 2026-03-04
- [x] Payer le loyer ✅ 2026-01-05
"""


@pytest.fixture
def listed(home):
    home.write("List.md", TASKS)
    return home


@pytest.mark.parametrize(
    ("question", "lines"),
    [
        ("what did I get done last week?", [4]),
        ("Что я сделал на прошлой неделе?", [4]),
        ("¿Qué terminé la semana pasada?", [4]),
        ("Was habe ich letzte Woche erledigt?", [4]),
        ("Qu'est-ce que j'ai terminé la semaine dernière ?", [4]),
        ("what have I finished today?", [5]),
        ("what did I cancel?", [6]),
        ("Ai-je payé le loyer ?", [7]),
        ("what have I got this week?", [1, 2]),
        ("what have I got next week?", [3]),
        ("what have I got on Thursday?", [2]),
        ("what's due by Thursday?", [1, 2]),
    ],
)
def test_the_tasks_of_the_days_are_cited(listed, question, lines):
    assert [source.location for source in listed.brain().answers.ask(question).sources] == [
        f"List.md:{line}" for line in lines
    ]


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("how many tasks are open?", "Open tasks: 3."),
        ("how many tasks did I finish this month?", "Tasks done: 2."),
        ("did I pay the rent?", "Done: Pay the rent, Tue 2026-03-03."),
        ("have I sent the invoice yet?", "Still open: Send the invoice, due Tue 2026-03-17."),
    ],
)
def test_the_answer_comes_first(listed, question, first):
    assert listed.brain().answers.ask(question).sentences[0].text == first


def test_a_free_day_does_not_hide_what_is_due_sooner(listed):
    answer = listed.brain().answers.ask("what have I got on Friday?")
    assert answer.answer == "Nothing is due then (Fri 2026-03-13)."
    assert answer.notices == ["Open tasks that are due before then: 2."]


@pytest.mark.parametrize(
    "question",
    [
        "what did I finish yesterday?",
        "did I pay the invoice?",
        "did I pay the rent yesterday?",
        "did I finish the book?",
        "why did I cancel?",
        "what is open on Sunday?",
    ],
)
def test_where_no_task_bears_the_notes_answer(listed, question):
    assert agenda_answer(listed.workspace(), question, True, False) is None


def test_an_open_box_does_not_overrule_the_day_s_note(listed):
    listed.write("2026-03-10.md", "Sent the invoice at last.\n")
    assert listed.brain().answers.ask("did I send the invoice?").sources[0].location == "2026-03-10.md:1"


def test_a_private_task_is_not_told_outside(home):
    home.write("private/List.md", TASKS)
    outward = home.workspace(private_folders=["private"]).outward
    for question in ("what did I cancel?", "did I pay the rent?"):
        assert agenda_answer(outward, question, True, False) is None


def test_a_new_vault_has_no_goals(standard):
    answer = standard.brain().answers.ask("How am I doing on my goals?")
    assert answer.answer == "You have not written down any goals yet."


@pytest.mark.parametrize(
    ("question", "day"),
    [
        ("What does the note from 10 March 2025 say?", date(2025, 3, 10)),
        ("Was steht in der Notiz vom 10. März 2025?", date(2025, 3, 10)),
        ("can you summarise my day", date(2026, 3, 11)),
        ("résume ma journée", date(2026, 3, 11)),
    ],
)
def test_a_question_that_names_only_a_day_gets_that_day(home, question, day):
    home.write("2025-03-10.md", "Repotted the fig.\n")
    home.write("2026-03-11.md", "Oiled the gate.\n")
    assert [source.date for source in home.brain().answers.ask(question).sources] == [day]


def test_my_day_beside_a_topic_is_no_date():
    asked = Question.read("How do I plan my day?", date(2026, 3, 11), None)
    assert (asked.period, asked.topic) == (None, "How do I plan my day?")
